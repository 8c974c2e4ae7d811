//! Runs the `crypt` and `quickstart` examples as a user would.

// Miri cannot start a process.
#![cfg(not(miri))]

#[path = "common/example.rs"]
mod example;

use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Output, Stdio};
use std::sync::LazyLock;
use std::thread;

use example::{build_example, succeeded};
use skinny_romulus::aead::{Aead, KeyInit, Payload};
use skinny_romulus::digest::Digest;
use skinny_romulus::{Backend, RomulusH, RomulusM, RomulusN, RomulusT};
use tempfile::TempDir;

const KEY_HEX: &str = "000102030405060708090a0b0c0d0e0f";
const MODES: [&str; 3] = ["n", "m", "t"];
const HEADER_LEN: usize = 41;
const CHUNK_LEN: usize = 65536;
const STORED_CHUNK_LEN: usize = 4 + CHUNK_LEN + 16;

static CRYPT: LazyLock<PathBuf> = LazyLock::new(|| build_example("crypt"));
static QUICKSTART: LazyLock<PathBuf> = LazyLock::new(|| build_example("quickstart"));

/// A scratch directory that starts with the file `key`.
struct Sandbox(TempDir);

impl Sandbox {
    fn new() -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        sandbox.write("key", KEY_HEX);
        sandbox
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn names(&self) -> Vec<String> {
        let mut names: Vec<_> = fs::read_dir(self.0.path())
            .unwrap()
            .map(|entry| entry.unwrap().file_name().into_string().unwrap())
            .collect();
        names.sort();
        names
    }

    fn command(&self, program: &Path, arguments: &str) -> Command {
        let mut command = Command::new(program);
        command
            .current_dir(self.0.path())
            .args(arguments.split_whitespace())
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command
    }

    fn spawn(&self, arguments: &str) -> Child {
        self.command(&CRYPT, arguments).spawn().unwrap()
    }

    fn run(&self, arguments: &str) -> Output {
        self.pipe(arguments, b"")
    }

    fn pipe(&self, arguments: &str, input: &[u8]) -> Output {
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
    fn start_encrypting(&self) -> Child {
        let mut child = self.spawn("encrypt -k key -o out");
        // More than a pipe holds, so the write returns only after the child has begun to read.
        let stdin = child.stdin.as_mut().unwrap();
        stdin.write_all(&sample(2 << 20)).unwrap();
        assert!(self.names().iter().any(|name| name.ends_with(".partial")));
        child
    }

    fn encrypt(&self, mode: &str, plaintext: &[u8]) -> Vec<u8> {
        succeeded(self.pipe(&format!("encrypt -k key -m {mode}"), plaintext))
    }

    #[track_caller]
    fn assert_refuses(&self, file: &[u8], message: &str) {
        self.write("in", file);
        let before = self.names();
        assert_fails(&self.run("decrypt -k key -o out in"), message);
        assert_eq!(self.names(), before);
    }
}

#[track_caller]
fn assert_exits(output: &Output, code: i32, message: &str) {
    let stderr = String::from_utf8_lossy(&output.stderr);
    assert_eq!(output.status.code(), Some(code), "{stderr}");
    assert!(stderr.contains(message), "no {message:?} in {stderr:?}");
}

#[track_caller]
fn assert_fails(output: &Output, message: &str) {
    assert_exits(output, 1, message);
}

/// The period is prime, so neighbouring chunks differ.
fn sample(len: usize) -> Vec<u8> {
    (0..len).map(|i| (i % 251) as u8).collect()
}

fn fixture(name: &str) -> Vec<u8> {
    let directory = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/crypt");
    fs::read(directory.join(name)).unwrap()
}

fn flip_bit(file: &[u8], at: usize) -> Vec<u8> {
    let mut file = file.to_vec();
    file[at] ^= 1;
    file
}

/// Builds a file from `docs/crypt.md` alone, without `aead-stream` or the example's code.
fn file_as_documented<A: Aead + KeyInit>(mode: u8, prefix: &[u8], plaintext: &[u8]) -> Vec<u8> {
    let cipher = A::new_from_slice(&hex::decode(KEY_HEX).unwrap()).unwrap();
    let aad = &[b"ROMCRYPT", &[1, mode][..], prefix].concat();
    let seal = |number: usize, is_last: bool, msg: &[u8]| {
        let nonce = [prefix, &(number as u32).to_be_bytes(), &[is_last.into()]].concat();
        let nonce = nonce.as_slice().try_into().unwrap();
        cipher.encrypt(nonce, Payload { msg, aad }).unwrap()
    };
    let mut file = [aad.clone(), seal(0, false, b"")].concat();
    file.extend_from_slice(&RomulusH::digest(&file)[..4]);
    for index in 0..=plaintext.len() / CHUNK_LEN {
        let chunk = &plaintext[index * CHUNK_LEN..plaintext.len().min((index + 1) * CHUNK_LEN)];
        file.extend((chunk.len() as u32).to_be_bytes());
        file.extend(seal(index + 1, chunk.len() < CHUNK_LEN, chunk));
    }
    file
}

#[test]
fn files_round_trip_quietly_with_a_generated_key() {
    let sandbox = Sandbox::new();
    sandbox.write("plain", sample(100_000));
    for arguments in [
        "keygen new.key",
        "encrypt --key new.key --output sealed plain",
        "decrypt sealed -k new.key -o opened",
    ] {
        let output = sandbox.run(arguments);
        assert_eq!(String::from_utf8_lossy(&output.stderr), "");
        assert_eq!(succeeded(output), b"");
    }
    assert!(sandbox.read("opened") == sample(100_000));
    assert_eq!(sandbox.read("sealed")[9], b'N');
    assert_eq!(
        sandbox.names(),
        ["key", "new.key", "opened", "plain", "sealed"]
    );
}

#[test]
fn pipes_carry_the_documented_format_around_chunk_boundaries() {
    let sandbox = Sandbox::new();
    for len in [0, 1, CHUNK_LEN - 1, CHUNK_LEN, CHUNK_LEN + 1, 2 * CHUNK_LEN] {
        let plaintext = sample(len);
        for mode in MODES {
            let file = sandbox.encrypt(mode, &plaintext);
            let prefix = &file[10..21];
            let documented = match mode {
                "n" => file_as_documented::<RomulusN>(b'N', prefix, &plaintext),
                "m" => file_as_documented::<RomulusM>(b'M', prefix, &plaintext),
                _ => file_as_documented::<RomulusT>(b'T', prefix, &plaintext),
            };
            assert!(file == documented, "mode {mode}, {len} bytes");
            let opened = succeeded(sandbox.pipe("decrypt -k key -o - -", &file));
            assert!(opened == plaintext, "mode {mode}, {len} bytes");
        }
    }
}

/// Users have files like these. Never regenerate them: a new format gets a new version.
#[test]
fn stored_version_1_files_still_open() {
    let sandbox = Sandbox::new();
    for mode in MODES {
        let file = fixture(&format!("v1-{mode}.bin"));
        assert_eq!(file[8..10], [1, mode.as_bytes()[0].to_ascii_uppercase()]);
        let opened = succeeded(sandbox.pipe("decrypt -k key", &file));
        assert_eq!(opened, b"Stored files must open in every later release.\n");
    }
}

#[test]
fn keys_and_nonces_are_fresh() {
    let sandbox = Sandbox::new();
    let keygen = || succeeded(sandbox.run("keygen -"));
    assert_ne!(keygen(), keygen());
    assert_ne!(sandbox.encrypt("n", b""), sandbox.encrypt("n", b""));
}

#[test]
fn a_wrong_key_is_named() {
    let sandbox = Sandbox::new();
    sandbox.write("key", KEY_HEX.replace('f', "e"));
    for mode in MODES {
        sandbox.assert_refuses(&fixture(&format!("v1-{mode}.bin")), "wrong key");
    }
}

#[test]
fn every_altered_byte_is_refused_and_never_blamed_on_the_key() {
    let sandbox = Sandbox::new();
    for mode in MODES {
        let file = sandbox.encrypt(mode, b"abc");
        for at in 0..file.len() {
            let message = match at {
                0..8 => "not written by crypt",
                8 => "format version 0",
                9..HEADER_LEN => "header is damaged",
                _ => "chunk 1 (at byte 41)",
            };
            sandbox.assert_refuses(&flip_bit(&file, at), message);
        }
    }
}

#[test]
fn a_rewritten_header_is_refused_despite_a_correct_checksum() {
    let sandbox = Sandbox::new();
    let original = sandbox.encrypt("n", b"abc");
    for (at, byte, message) in [
        (9, b'M', "rewritten header"),
        (9, b'X', "unknown mode 0x58"),
        (10, !original[10], "rewritten header"),
    ] {
        let mut file = original.clone();
        file[at] = byte;
        let checksum = RomulusH::digest(&file[..37]);
        file[37..HEADER_LEN].copy_from_slice(&checksum[..4]);
        sandbox.assert_refuses(&file, message);
    }
}

#[test]
fn every_truncation_is_named() {
    let sandbox = Sandbox::new();
    let file = sandbox.encrypt("n", b"abc");
    sandbox.assert_refuses(b"", "empty");
    for len in 1..file.len() {
        sandbox.assert_refuses(&file[..len], "truncated");
    }
}

#[test]
fn damage_to_a_long_file_names_its_kind_and_chunk() {
    let sandbox = Sandbox::new();
    let plaintext = sample(2 * CHUNK_LEN + 100);
    for mode in MODES {
        let file = sandbox.encrypt(mode, &plaintext);
        let (header, body) = file.split_at(HEADER_LEN);
        let (first, rest) = body.split_at(STORED_CHUNK_LEN);
        let (second, last) = rest.split_at(STORED_CHUNK_LEN);
        let foreign_header = &sandbox.encrypt(mode, b"")[..HEADER_LEN];
        let altered = &flip_bit(second, 1000)[..];
        let cases: [(&[&[u8]], &str); 9] = [
            (&[header, first, second], "truncated: chunk 3"),
            (&[header, first, &second[..9]], "truncated: chunk 2"),
            (&[&file, b"\n"], "extended: data follows the final chunk 3"),
            (&[&file, &file], "extended"),
            (
                &[header, second, first, last],
                "2 stands in place of chunk 1",
            ),
            (
                &[header, first, first, last],
                "1 stands in place of chunk 2",
            ),
            (&[header, first, last], "3 stands in place of chunk 2"),
            (
                &[header, first, altered, last],
                "2 (at byte 65597) was altered",
            ),
            (&[foreign_header, body], "1 (at byte 41) was altered"),
        ];
        for (pieces, message) in cases {
            sandbox.assert_refuses(&pieces.concat(), message);
        }
    }
}

#[test]
fn a_pipe_receives_only_authentic_chunks_and_a_warning() {
    let sandbox = Sandbox::new();
    let file = sandbox.encrypt("n", &sample(CHUNK_LEN + 100));
    let output = sandbox.pipe("decrypt -k key", &flip_bit(&file, file.len() - 20));
    assert_fails(&output, "discard the 65536 bytes");
    assert!(output.stdout == sample(CHUNK_LEN));
}

#[test]
fn key_files_are_read_as_people_save_them() {
    let utf16 = |text: &str, to_bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        text.encode_utf16().flat_map(to_bytes).collect()
    };
    let windows = format!("\u{feff}{KEY_HEX}\r\n");
    let bytes: Vec<_> = (0..16).map(|byte| format!("{byte:02x}")).collect();
    let sandbox = Sandbox::new();
    for spelling in [
        KEY_HEX.to_uppercase().into(),
        format!("\n\t {KEY_HEX}\u{a0} \n\n").into(),
        format!("0x{KEY_HEX}").into(),
        format!("0x{}", bytes.join(", 0x")).into(),
        bytes.join(" ").into(),
        bytes.join(":").into(),
        bytes.join("-").into(),
        bytes.join("\r\n").into(),
        utf16(&windows, u16::to_le_bytes),
        utf16(&windows, u16::to_be_bytes),
        utf16(KEY_HEX, u16::to_le_bytes),
        utf16(KEY_HEX, u16::to_be_bytes),
        windows.into(),
    ] {
        sandbox.write("key", &spelling);
        let output = sandbox.pipe("decrypt -k key", &fixture("v1-n.bin"));
        assert!(output.status.success(), "{spelling:?}: {output:?}");
    }
}

#[test]
fn bad_key_files_are_explained_without_being_quoted() {
    let sandbox = Sandbox::new();
    let cases: [(Vec<u8>, &str); 7] = [
        (vec![], "it has 0"),
        (KEY_HEX[..31].into(), "it has 31"),
        (KEY_HEX.repeat(2).into(), "it has 64"),
        ("\n0x00010203 O4".into(), "line 2, column 12"),
        (vec![0x80; 16], "not UTF-8"),
        (vec![0xff, 0xfe, b'0'], "not UTF-8"),
        (vec![b'0'; 5000], "longer than"),
    ];
    for (contents, message) in cases {
        sandbox.write("key", contents);
        let output = sandbox.run("encrypt -k key -o out");
        assert_fails(&output, message);
        assert!(!String::from_utf8_lossy(&output.stderr).contains("010203"));
        assert_eq!(sandbox.names(), ["key"]);
    }
}

#[test]
fn existing_files_are_never_replaced() {
    let sandbox = Sandbox::new();
    sandbox.write("in", fixture("v1-n.bin"));
    sandbox.write("other", "precious");
    for name in ["in", "key", "other"] {
        let before = sandbox.read(name);
        for command in ["keygen", "encrypt -k key in -o", "decrypt -k key in -o"] {
            assert_fails(&sandbox.run(&format!("{command} {name}")), "already exists");
            assert_eq!(sandbox.read(name), before);
        }
    }
    assert_eq!(sandbox.names(), ["in", "key", "other"]);
}

#[test]
fn a_file_that_appears_meanwhile_is_not_replaced() {
    let sandbox = Sandbox::new();
    let child = sandbox.start_encrypting();
    sandbox.write("out", "precious");
    assert_fails(&child.wait_with_output().unwrap(), "already exists");
    assert_eq!(sandbox.read("out"), b"precious");
    assert_eq!(sandbox.names(), ["key", "out"]);
}

#[test]
fn standard_output_may_not_append_to_the_input_or_key() {
    let sandbox = Sandbox::new();
    sandbox.write("in", "precious");
    for name in ["in", "key"] {
        let before = sandbox.read(name);
        let file = File::options().append(true).open(sandbox.path(name));
        let mut command = sandbox.command(&CRYPT, "encrypt -k key in");
        assert_fails(
            &command.stdout(file.unwrap()).output().unwrap(),
            "same file",
        );
        assert_eq!(sandbox.read(name), before);
    }
}

#[test]
fn a_closed_pipe_is_an_error_and_not_a_panic() {
    let sandbox = Sandbox::new();
    sandbox.write("in", sample(2 << 20));
    let mut child = sandbox.spawn("encrypt -k key in");
    child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
    assert_fails(
        &child.wait_with_output().unwrap(),
        "cannot write standard output",
    );
}

#[test]
fn unusable_paths_are_named() {
    let sandbox = Sandbox::new();
    for (arguments, message) in [
        ("encrypt -k absent -o out", "cannot open absent"),
        ("encrypt -k key -o out absent", "cannot open absent"),
        (
            "encrypt -k key -o out key",
            "both the key file and the input",
        ),
        ("encrypt -k key -o absent/out", "directory does not exist"),
        ("encrypt -k key -o .", "is a directory"),
    ] {
        assert_fails(&sandbox.run(arguments), message);
        assert_eq!(sandbox.names(), ["key"]);
    }
}

#[test]
fn hash_matches_the_library_and_continues_past_a_missing_file() {
    let sandbox = Sandbox::new();
    let data = sample(CHUNK_LEN + 7);
    let digest = hex::encode(RomulusH::digest(&data));
    let piped = succeeded(sandbox.pipe("hash", &data));
    assert_eq!(piped, format!("{digest}  -\n").as_bytes());

    sandbox.write("data", data);
    let output = sandbox.run("hash absent data");
    assert_fails(&output, "cannot open absent");
    assert_eq!(output.stdout, format!("{digest}  data\n").as_bytes());
}

#[test]
fn the_command_line_explains_itself() {
    let sandbox = Sandbox::new();
    for arguments in ["--help", "help", "encrypt -h"] {
        let help = String::from_utf8(succeeded(sandbox.run(arguments))).unwrap();
        assert!(help.contains("Usage:"));
    }
    for (arguments, message) in [
        ("", "expected keygen"),
        ("seal", "unknown command"),
        ("keygen", "missing KEYFILE"),
        ("encrypt", "missing --key"),
        ("encrypt -k -", "needs a file"),
        ("encrypt -k key -k key", "given twice"),
        ("encrypt -k key -m x", "n, m and t"),
        ("encrypt -k key in out", "--output"),
        ("decrypt -k key -m n", "takes no --mode"),
        ("hash --key key", "--key"),
    ] {
        assert_exits(&sandbox.run(arguments), 2, message);
    }
}

#[test]
fn quickstart_handles_a_file_an_empty_file_and_none() {
    let sandbox = Sandbox::new();
    let run = |arguments| sandbox.command(&QUICKSTART, arguments).output().unwrap();
    sandbox.write("empty", "");
    for (arguments, expected) in [
        ("", "built-in sample".to_owned()),
        ("key", hex::encode(RomulusH::digest(KEY_HEX))),
        ("empty", hex::encode(RomulusH::digest(""))),
    ] {
        let report = String::from_utf8(succeeded(run(arguments))).unwrap();
        assert!(report.contains(&expected), "{report}");
        assert!(Backend::available().any(|backend| report.contains(backend.name())));
        assert_eq!(report.matches("flipped bit refused").count(), 3);
    }
    assert_fails(&run("absent"), "cannot read absent");
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
    use std::os::unix::process::ExitStatusExt;

    use signal_hook::consts::{SIGINT, SIGTERM};

    use super::*;

    fn shell(sandbox: &Sandbox, script: &str) {
        let mut command = sandbox.command(Path::new("sh"), "-c");
        succeeded(command.arg(script).output().unwrap());
    }

    #[test]
    fn keys_and_plaintext_are_private() {
        let sandbox = Sandbox::new();
        succeeded(sandbox.run("keygen new.key"));
        succeeded(sandbox.pipe("decrypt -k key -o plain", &fixture("v1-n.bin")));
        for name in ["new.key", "plain"] {
            let permissions = fs::metadata(sandbox.path(name)).unwrap().permissions();
            assert_eq!(permissions.mode() & 0o777, 0o600);
        }
    }

    #[test]
    fn a_signal_leaves_no_file() {
        for signal in [SIGINT, SIGTERM] {
            let sandbox = Sandbox::new();
            let mut child = sandbox.start_encrypting();
            let _still_open = child.stdin.take();
            shell(&sandbox, &format!("kill -{signal} {}", child.id()));
            assert_eq!(child.wait().unwrap().signal(), Some(signal));
            assert_eq!(sandbox.names(), ["key"]);
        }
    }

    #[test]
    fn a_fifo_is_written_to_and_not_replaced() {
        let sandbox = Sandbox::new();
        shell(&sandbox, "mkfifo fifo");
        let fifo = sandbox.path("fifo");
        let reader = thread::spawn(move || fs::read(fifo).unwrap());
        succeeded(sandbox.pipe("encrypt -k key -o fifo", b"abc"));
        assert!(
            fs::metadata(sandbox.path("fifo"))
                .unwrap()
                .file_type()
                .is_fifo()
        );
        let file = reader.join().unwrap();
        assert_eq!(succeeded(sandbox.pipe("decrypt -k key", &file)), b"abc");
    }

    #[test]
    fn symbolic_links_are_not_replaced_or_written_through() {
        let sandbox = Sandbox::new();
        for (target, link) in [("key", "link"), ("absent", "dangling")] {
            symlink(target, sandbox.path(link)).unwrap();
            assert_fails(&sandbox.run(&format!("keygen {link}")), "already exists");
        }
        assert_eq!(sandbox.read("key"), KEY_HEX.as_bytes());
        assert_eq!(sandbox.names(), ["dangling", "key", "link"]);
    }
}
