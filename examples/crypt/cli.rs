//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;

use lexopt::prelude::*;
use lexopt::{Error, Parser};
use skinny_romulus::Member;

pub(crate) const VERSION: &str = concat!("crypt ", env!("CARGO_PKG_VERSION"), "\n");

pub(crate) const HELP: &str = "\
Encrypts, decrypts and hashes files and pipes with Romulus.

Usage:
  crypt keygen KEYFILE
  crypt encrypt -k KEYFILE [-m MODE] [-o OUTPUT] [INPUT]
  crypt decrypt -k KEYFILE [-o OUTPUT] [INPUT]
  crypt hash [INPUT]...

Options:
  -k, --key KEYFILE    A file of 32 hex digits, as keygen writes it
  -m, --mode MODE      n: Romulus-N, the fastest (default)
                       m: Romulus-M, tolerates a faulty source of randomness
                       t: Romulus-T, designed to limit side-channel leakage
  -o, --output OUTPUT  A new file; crypt never replaces an existing one
  -h, --help           Show this text
  -V, --version        Show the version

INPUT and OUTPUT default to standard input and output, which '-' also names.
Exit status: 0 on success, 1 on failure, 2 for a wrong command line.
";

/// `None` stands for standard input or output.
pub(crate) type PathOrStdio = Option<PathBuf>;

pub(crate) enum Command {
    Help,
    Version,
    Keygen { key: PathOrStdio },
    Encrypt { mode: Member, files: Files },
    Decrypt { files: Files },
    Hash { inputs: Vec<PathOrStdio> },
}

pub(crate) struct Files {
    pub(crate) key: PathBuf,
    pub(crate) input: PathOrStdio,
    pub(crate) output: PathOrStdio,
}

#[derive(Clone, Copy, PartialEq)]
enum Verb {
    Keygen,
    Encrypt,
    Decrypt,
    Hash,
}

pub(crate) fn parse(mut parser: Parser) -> Result<Command, Error> {
    const EXPECTED: &str = "expected keygen, encrypt, decrypt or hash";
    let verb = match parser.next()? {
        Some(Short('h') | Long("help")) => return Ok(Command::Help),
        Some(Short('V') | Long("version")) => return Ok(Command::Version),
        Some(Value(word)) => match word.to_str() {
            Some("help") => return Ok(Command::Help),
            Some("keygen") => Verb::Keygen,
            Some("encrypt") => Verb::Encrypt,
            Some("decrypt") => Verb::Decrypt,
            Some("hash") => Verb::Hash,
            _ => return Err(format!("unknown command {word:?}: {EXPECTED}").into()),
        },
        _ => return Err(format!("the command comes first: {EXPECTED}").into()),
    };

    let takes_key = matches!(verb, Verb::Encrypt | Verb::Decrypt);
    let (mut key, mut mode, mut output) = (None, None, None);
    let mut paths = Vec::new();
    while let Some(argument) = parser.next()? {
        match argument {
            Short('h') | Long("help") => return Ok(Command::Help),
            Short('V') | Long("version") => return Ok(Command::Version),
            Short('k') | Long("key") if takes_key => set_once(&mut key, "--key", parser.value()?)?,
            Short('o') | Long("output") if takes_key => {
                set_once(&mut output, "--output", path_or_stdio(parser.value()?)?)?;
            }
            Short('m') | Long("mode") if verb == Verb::Encrypt => {
                set_once(&mut mode, "--mode", parser.value()?.parse_with(parse_mode)?)?;
            }
            Short('m') | Long("mode") if verb == Verb::Decrypt => {
                return Err("decrypt takes no --mode: the file names its own".into());
            }
            Value(path) if paths.is_empty() || verb == Verb::Hash => {
                paths.push(path_or_stdio(path)?);
            }
            Value(path) if takes_key => {
                let hint = "name the key file with --key and the output with --output";
                return Err(format!("unexpected second input {path:?}; {hint}").into());
            }
            _ => return Err(argument.unexpected()),
        }
    }

    let files = |input: Option<PathOrStdio>| -> Result<Files, Error> {
        let key = key.ok_or("missing --key KEYFILE; 'crypt keygen KEYFILE' makes one")?;
        Ok(Files {
            key: path_or_stdio(key)?.ok_or("--key needs a file, not '-'")?,
            input: input.flatten(),
            output: output.flatten(),
        })
    };
    Ok(match verb {
        Verb::Keygen => Command::Keygen {
            key: paths.pop().ok_or("missing KEYFILE; '-' prints the key")?,
        },
        Verb::Encrypt => Command::Encrypt {
            mode: mode.unwrap_or(Member::N),
            files: files(paths.pop())?,
        },
        Verb::Decrypt => Command::Decrypt {
            files: files(paths.pop())?,
        },
        Verb::Hash if paths.is_empty() => Command::Hash { inputs: vec![None] },
        Verb::Hash => Command::Hash { inputs: paths },
    })
}

fn set_once<T>(slot: &mut Option<T>, option: &str, value: T) -> Result<(), Error> {
    match slot.replace(value) {
        None => Ok(()),
        Some(_) => Err(format!("{option} is given twice").into()),
    }
}

fn path_or_stdio(argument: OsString) -> Result<PathOrStdio, Error> {
    if argument.is_empty() {
        return Err("a file name is empty".into());
    }
    Ok((argument != "-").then(|| argument.into()))
}

fn parse_mode(name: &str) -> Result<Member, &'static str> {
    let name = name.to_ascii_lowercase();
    match name.strip_prefix("romulus-").unwrap_or(&name) {
        "n" => Ok(Member::N),
        "m" => Ok(Member::M),
        "t" => Ok(Member::T),
        _ => Err("the modes are n, m and t"),
    }
}
