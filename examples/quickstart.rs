//! Seals and opens a file as a sealed stream and as one message, with each member of Romulus, and hashes it.
//!
//! ```text
//! cargo run --release --example quickstart -- [FILE]
//! ```

use std::error::Error;
use std::ffi::OsString;
use std::hint::black_box;
use std::io::{self, BufRead, Write};
use std::process::ExitCode;
use std::time::{Duration, Instant};
use std::{env, fmt, fs};

use skinny_romulus::aead::{AeadInOut, Generate, Key, KeyInit, Nonce, Tag};
use skinny_romulus::stream::{self, Options, Reader, Writer};
use skinny_romulus::{Backend, Member, RomulusH, RomulusM, RomulusN, RomulusT};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const USAGE: &str = "Usage: quickstart [FILE]

Seals, opens and hashes FILE, or a built-in sample, in memory. Writes no file.";

/// Authenticated along with the message, but not encrypted.
const ASSOCIATED_DATA: &[u8] = b"quickstart";

/// A stream is fast because it has many segments, so a small file is repeated to this length. A
/// debug build would only take long over it.
const MIN_STREAM_LEN: usize = if cfg!(debug_assertions) { 0 } else { 8 << 20 };

const TOO_LARGE: &str = "the file does not fit in memory twice; the crypt example takes any size";

fn main() -> ExitCode {
    let arguments: Vec<_> = env::args_os().skip(1).collect();
    match run(&arguments, &mut io::stdout()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            // `eprintln!` would panic on a closed pipe.
            let _ = writeln!(io::stderr(), "quickstart: {error}");
            ExitCode::FAILURE
        }
    }
}

fn run(arguments: &[OsString], out: &mut impl Write) -> Result<()> {
    let (name, message) = match arguments {
        [] => ("built-in sample".to_owned(), sample()),
        [flag] if flag == "-h" || flag == "--help" => return Ok(writeln!(out, "{USAGE}")?),
        [path] => {
            // The quoted form escapes control characters, which a terminal would obey.
            let name = format!("{path:?}");
            let message = fs::read(path).map_err(|error| format!("cannot read {name}: {error}"))?;
            (name, message)
        }
        _ => return Err(format!("expected at most one file\n{USAGE}").into()),
    };

    writeln!(out, "input      {name}, {} bytes", message.len())?;
    writeln!(out, "backend    {}", Backend::detect().name())?;
    if cfg!(debug_assertions) {
        writeln!(out, "note       debug build; add --release for real speeds")?;
    }

    let copies = MIN_STREAM_LEN.div_ceil(message.len().max(1));
    let repeated = (copies > 1 && !message.is_empty()).then(|| message.repeat(copies));
    write!(out, "\nAs a sealed stream")?;
    match repeated {
        Some(_) => writeln!(out, ", the input {copies} times over")?,
        None => writeln!(out)?,
    }
    for member in [Member::N, Member::M, Member::T] {
        let report = as_stream(member, repeated.as_ref().unwrap_or(&message))?;
        writeln!(out, "Romulus-{member}  {report}")?;
    }

    writeln!(out, "\nAs one message")?;
    writeln!(out, "Romulus-N  {}", seal_and_open::<RomulusN>(&message)?)?;
    writeln!(out, "Romulus-M  {}", seal_and_open::<RomulusM>(&message)?)?;
    writeln!(out, "Romulus-T  {}", seal_and_open::<RomulusT>(&message)?)?;
    writeln!(out, "Romulus-H  {}", hash(&message))?;
    Ok(())
}

fn sample() -> Vec<u8> {
    b"sensor=17 temperature=21.5 ok=1\n".repeat(32 * 1024)
}

fn as_stream(member: Member, data: &[u8]) -> Result<String> {
    // There is no nonce to look after: each stream draws a salt, and stores it in its header.
    let key = skinny_romulus::Key::try_generate()?;
    let options = Options::new().member(member);
    let mut sealed = Vec::new();
    (sealed.try_reserve_exact(options.sealed_len(data.len()))).map_err(|_| TOO_LARGE)?;

    let (mut sealing, mut opening) = (Meter::new(data.len()), Meter::new(data.len()));
    while !sealing.has_enough() {
        sealed.clear();
        sealing.time(|| {
            let mut writer = Writer::with_options(&mut sealed, &key, ASSOCIATED_DATA, options)?;
            writer.write_all(data)?;
            writer.finish().map(drop)
        })?;
        if !opening.time(|| yields(Reader::new(&sealed[..], &key, ASSOCIATED_DATA)?, data))? {
            return Err("the opened stream differs from the original".into());
        }
    }

    sealed.pop();
    let cut = Reader::new(&sealed[..], &key, ASSOCIATED_DATA)?;
    match yields(cut, data).map_err(io::Error::downcast) {
        Err(Ok(stream::Error::Truncated)) => Ok(format!(
            "seal {sealing}   open {opening}   round trip ok, cut stream refused"
        )),
        _ => Err("a cut went unnoticed".into()),
    }
}

/// Whether `reader` gives exactly `expected`.
fn yields(mut reader: impl BufRead, mut expected: &[u8]) -> io::Result<bool> {
    loop {
        let piece = reader.fill_buf()?;
        let len = piece.len();
        match expected.strip_prefix(piece) {
            Some(rest) if len > 0 => expected = rest,
            _ => return Ok(len == 0 && expected.is_empty()),
        }
        reader.consume(len);
    }
}

fn seal_and_open<A: AeadInOut + KeyInit>(message: &[u8]) -> Result<String> {
    let cipher = A::new(&Key::<A>::try_generate()?);
    let mut buffer = Vec::new();
    buffer
        .try_reserve_exact(message.len() + size_of::<Tag<A>>())
        .map_err(|_| TOO_LARGE)?;
    buffer.extend_from_slice(message);

    let mut sealing = Meter::new(message.len());
    let mut opening = Meter::new(message.len());
    while !sealing.has_enough() {
        // Never use a nonce twice with one key. It is not secret: send it with the ciphertext.
        let nonce = Nonce::<A>::try_generate()?;
        sealing.time(|| cipher.encrypt_in_place(&nonce, ASSOCIATED_DATA, &mut buffer))?;
        opening.time(|| cipher.decrypt_in_place(&nonce, ASSOCIATED_DATA, &mut buffer))?;
    }
    if buffer != message {
        return Err("the opened message differs from the original".into());
    }

    let nonce = Nonce::<A>::try_generate()?;
    cipher.encrypt_in_place(&nonce, ASSOCIATED_DATA, &mut buffer)?;
    // The tag is there even when the message is empty.
    buffer[0] ^= 1;
    match cipher.decrypt_in_place(&nonce, ASSOCIATED_DATA, &mut buffer) {
        Ok(()) => Err("a flipped bit went unnoticed".into()),
        Err(_) => Ok(format!(
            "seal {sealing}   open {opening}   round trip ok, flipped bit refused"
        )),
    }
}

fn hash(message: &[u8]) -> String {
    let mut hashing = Meter::new(message.len());
    loop {
        let digest = hashing.time(|| RomulusH::digest(black_box(message)));
        if hashing.has_enough() {
            return format!("hash {hashing}   {}", hex::encode(digest));
        }
    }
}

/// Averages over repeated runs, since one run on a small file is too short to time.
struct Meter {
    bytes_per_run: usize,
    runs: u32,
    elapsed: Duration,
}

impl Meter {
    fn new(bytes_per_run: usize) -> Self {
        Self {
            bytes_per_run,
            runs: 0,
            elapsed: Duration::ZERO,
        }
    }

    fn time<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = black_box(work());
        self.elapsed += start.elapsed();
        self.runs += 1;
        result
    }

    fn has_enough(&self) -> bool {
        self.elapsed >= Duration::from_millis(50)
    }
}

impl fmt::Display for Meter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = self.elapsed.as_secs_f64() / f64::from(self.runs);
        match self.bytes_per_run {
            0 => write!(f, "{:6.0} ns", seconds * 1e9),
            bytes => write!(f, "{:6.1} MB/s", bytes as f64 / seconds / 1e6),
        }
    }
}
