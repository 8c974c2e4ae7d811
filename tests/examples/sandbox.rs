//! A directory in which to run an example.

use crate::example::{build_example, succeeded};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::{fs, sync::LazyLock, thread};
use tempfile::TempDir;

pub(crate) const KEY_HEX: &str = "000102030405060708090a0b0c0d0e0f";

pub(crate) const MODES: [&str; 3] = ["n", "m", "t"];

pub(crate) const HEADER_LEN: usize = 70;
/// The plaintext of a full run, and the bytes that it takes in a file.
pub(crate) const RUN_LEN: usize = 128 * 1024;
pub(crate) const STORED_RUN_LEN: usize = 12 + RUN_LEN + 128 * 16;

pub(crate) static CRYPT: LazyLock<PathBuf> = LazyLock::new(|| build_example("crypt"));

/// A scratch directory that starts with the file `key`.
pub(crate) struct Sandbox(TempDir);

impl Sandbox {
    pub(crate) fn new() -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        sandbox.write("key", KEY_HEX);
        sandbox
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    pub(crate) fn names(&self) -> Vec<String> {
        let mut names: Vec<_> = fs::read_dir(self.0.path())
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    pub(crate) fn command(&self, program: &Path, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .args(arguments.split_whitespace())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    pub(crate) fn spawn(&self, arguments: &str) -> Child {
        self.command(&CRYPT, arguments).spawn().unwrap()
    }

    pub(crate) fn run(&self, arguments: &str) -> Output {
        self.pipe(arguments, b"")
    }

    /// Runs a script in which `crypt` is the example.
    #[cfg(unix)]
    pub(crate) fn shell(&self, script: &str) -> Output {
        let mut command = self.command(Path::new("sh"), "-c");
        command.arg(format!(r#"crypt() {{ "$0" "$@"; }}; {script}"#));
        command.arg(&*CRYPT).output().unwrap()
    }

    pub(crate) fn pipe(&self, arguments: &str, input: &[u8]) -> Output {
        let mut child = self.spawn(arguments);
        let mut stdin = child.stdin.take().unwrap();
        thread::scope(|scope| {
            // Odd pieces cause short reads. A child that refuses its input closes the pipe early.
            scope.spawn(move || {
                input
                    .chunks(4099)
                    .try_for_each(|piece| stdin.write_all(piece))
            });
            child.wait_with_output().unwrap()
        })
    }

    /// Returns once the child is writing `out` and waiting for more input.
    pub(crate) fn start_encrypting(&self, configure: impl FnOnce(&mut Command)) -> Child {
        let mut command = self.command(&CRYPT, "encrypt -k key -o out");
        configure(&mut command);
        let mut child = command.spawn().unwrap();
        // More than a pipe holds, so the write returns only after the child has begun to read.
        let stdin = child.stdin.as_mut().unwrap();
        stdin.write_all(&sample(2 << 20)).unwrap();
        assert!(!self.path("out").exists());
        child
    }

    pub(crate) fn encrypt(&self, mode: &str, plaintext: &[u8]) -> Vec<u8> {
        succeeded(self.pipe(&format!("encrypt -k key -m {mode}"), plaintext))
    }

    #[track_caller]
    pub(crate) fn assert_refuses(&self, file: &[u8], message: &str) {
        self.write("in", file);
        let before = self.names();
        assert_fails(&self.run("decrypt -k key -o out in"), message);
        assert_eq!(self.names(), before);
    }
}

#[track_caller]
pub(crate) fn assert_exits(output: &Output, code: i32, message: &str) {
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(code), "{stderr}");
    assert!(stderr.contains(message), "no {message:?} in {stderr:?}");
}

#[track_caller]
pub(crate) fn assert_fails(output: &Output, message: &str) {
    assert_exits(output, 1, message);
}

/// The period is prime, so neighbouring segments differ.
pub(crate) fn sample(len: usize) -> Vec<u8> {
    (0..len).map(|i| (i % 251) as u8).collect()
}

pub(crate) fn flip_bit(file: &[u8], at: usize) -> Vec<u8> {
    let mut file = file.to_vec();
    file[at] ^= 1;
    file
}

pub(crate) fn fixture(name: &str) -> Vec<u8> {
    let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/crypt");
    fs::read(directory.join(name)).unwrap()
}
