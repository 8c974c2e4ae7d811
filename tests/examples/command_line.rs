//! The paths and arguments of `crypt`.

use crate::{example::succeeded, sandbox::*};
use skinny_romulus::RomulusH;
use std::fs::File;
use std::io::Read;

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
    let child = sandbox.start_encrypting(|_| {});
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
        ("encrypt -k key -o absent/", "directory does not exist"),
        ("encrypt -k key -o .", "is a directory"),
    ] {
        assert_fails(&sandbox.run(arguments), message);
        assert_eq!(sandbox.names(), ["key"]);
    }
}

#[test]
fn hash_matches_the_library_and_continues_past_a_missing_file() {
    let sandbox = Sandbox::new();
    let data = sample(65536 + 7);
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
    for arguments in ["--version", "decrypt -V"] {
        let version = concat!("crypt ", env!("CARGO_PKG_VERSION"), "\n");
        assert_eq!(succeeded(sandbox.run(arguments)), version.as_bytes());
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
