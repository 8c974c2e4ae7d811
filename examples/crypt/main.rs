//! Encrypts, decrypts and hashes files and pipes of any size in constant memory.
//!
//! `docs/crypt.md` describes the commands and the file format.

mod cli;
#[cfg(unix)]
mod closed;
mod container;
mod draft;
mod header;
mod identity;
mod input;
mod interrupt;
mod key_file;
mod name;
mod output;
mod stdio;
mod version_1;

use std::fmt::Display;
use std::io::{self, Write};
use std::path::Path;
use std::process::ExitCode;

use digest_io::IoWrapper;
use skinny_romulus::digest::Digest;
use skinny_romulus::{Member, RomulusH};

use crate::cli::{Command, Files};
use crate::identity::{Identity, Kind};
use crate::input::Input;
use crate::key_file::SecretKey;
use crate::output::Output;

/// Every error ends as a message to the user, so none needs a type of its own.
type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const EXIT_USAGE: u8 = 2;

fn main() -> ExitCode {
    #[cfg(unix)]
    interrupt::forbid_core_dumps();
    let command = match cli::parse(lexopt::Parser::from_env()) {
        Ok(command) => command,
        Err(error) => {
            report(format_args!("{error}\nTry 'crypt --help'."));
            return ExitCode::from(EXIT_USAGE);
        }
    };
    let outcome = match command {
        Command::Help => print(cli::HELP.as_bytes()),
        Command::Version => print(cli::VERSION.as_bytes()),
        Command::Keygen { key } => keygen(key.as_deref()),
        Command::Encrypt { mode, files } => encrypt(mode, &files),
        Command::Decrypt { files } => decrypt(&files),
        Command::Hash { inputs } => hash_each(&inputs),
    };
    match outcome {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            report(error);
            ExitCode::FAILURE
        }
    }
}

fn keygen(path: Option<&Path>) -> Result<()> {
    let mut output = Output::create(path, &[])?;
    output.write_all(&SecretKey::generate()?.to_hex_line()?)?;
    output.commit()
}

fn encrypt(mode: Member, files: &Files) -> Result<()> {
    let (key, mut input, mut output) = open(files)?;
    if output.is_terminal() {
        return Err("refusing to write ciphertext to a terminal; use --output or a pipe".into());
    }
    input.show_progress("encrypting");
    container::encrypt(mode, &key, &mut input, &mut output)?;
    output.commit()
}

fn decrypt(files: &Files) -> Result<()> {
    let (key, mut input, mut output) = open(files)?;
    if !output.is_terminal() {
        input.show_progress("decrypting");
    }
    if let Err(error) = container::decrypt(&key, &mut input, &mut output) {
        return Err(match output.abandon() {
            0 => error,
            bytes => format!("{error}; discard the {bytes} bytes already written").into(),
        });
    }
    output.commit()
}

fn open(files: &Files) -> Result<(SecretKey, Input, Output)> {
    let input_path = files.input.as_deref();
    let refuse_same = |key: Option<&Identity>, input: Option<&Identity>| {
        if key.is_none() || key != input {
            return Ok(());
        }
        let name = name::shown(&files.key);
        Err(format!(
            "{name} is both the key file and the input; name another input or key file"
        ))
    };
    // Opening a FIFO for the second time could wait for ever, so the names are compared first.
    let key_ahead = Identity::of_path(&files.key);
    refuse_same(key_ahead.as_ref(), Input::identify(input_path).as_ref())?;
    let mut key_file = SecretKey::open_file(&files.key)?;
    let input = Input::open(input_path)?;
    refuse_same(key_file.identity(), input.identity())?;
    let key = SecretKey::read(&mut key_file)?;
    let output = Output::create(files.output.as_deref(), &[&input, &key_file])?;
    Ok((key, input, output))
}

/// Carries on past an unreadable file, as `sha256sum` does.
fn hash_each(paths: &[cli::PathOrStdio]) -> Result<()> {
    refuse_repeated_streams(paths)?;
    // A closed output is reported before the work, not after it.
    print(b"")?;
    let mut failures = 0;
    for path in paths {
        let name = path.as_deref().unwrap_or(Path::new("-"));
        match hash(path.as_deref()) {
            Ok(digest) => print(&name::checksum_line(&digest, name))?,
            Err(error) if paths.len() == 1 => return Err(error),
            Err(error) => {
                report(error);
                failures += 1;
            }
        }
    }
    match failures {
        0 => Ok(()),
        _ => Err(format!("{failures} of {} files could not be read", paths.len()).into()),
    }
}

/// The second reading of a stream would give the digest of nothing.
fn refuse_repeated_streams(paths: &[cli::PathOrStdio]) -> Result<()> {
    let mut streams = Vec::new();
    for path in paths {
        let identity = Input::identify(path.as_deref());
        let stream = identity.filter(|it| matches!(it.kind, Kind::Pipe | Kind::Socket));
        // With no identity, the entry stands for a standard input that is a file or a device.
        if stream.is_none() && path.is_some() {
            continue;
        }
        if streams.contains(&stream) {
            let name = path.as_deref().map_or("standard input".into(), name::shown);
            return Err(format!("{name} is named twice, but can be read only once").into());
        }
        streams.push(stream);
    }
    Ok(())
}

fn hash(path: Option<&Path>) -> Result<String> {
    let mut input = Input::open(path)?;
    input.show_progress("hashing");
    let mut hasher = IoWrapper(RomulusH::new());
    io::copy(&mut input, &mut hasher)?;
    Ok(hex::encode(hasher.0.finalize_reset()))
}

// `print!` and `eprint!` panic on a closed pipe, hence these two.

fn print(text: &[u8]) -> Result<()> {
    Ok(Output::create(None, &[])?.write_all(text)?)
}

fn report(error: impl Display) {
    let _ = writeln!(io::stderr(), "crypt: {error}");
}
