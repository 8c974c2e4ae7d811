//! Streams that are closed, discarded or named twice.

use crate::{example::succeeded, sandbox::*};
use std::fs::File;

fn with_sealed_file() -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("in", sandbox.encrypt("n", b"abc"));
    sandbox
}

#[test]
fn one_stream_cannot_be_the_key_and_the_input() {
    let sandbox = Sandbox::new();
    succeeded(sandbox.shell("mkfifo fifo"));
    for verb in ["encrypt", "decrypt"] {
        for script in [
            "cat key | crypt VERB -k /dev/stdin -o out",
            "cat key | crypt VERB -k /dev/fd/0 -o out /dev/stdin",
            "cat key | crypt VERB -k /dev/fd/3 -o out - 3<&0",
            "crypt VERB -k /dev/stdin -o out <key",
            "crypt VERB -k fifo -o out ./fifo",
        ] {
            let output = sandbox.shell(&script.replace("VERB", verb));
            assert_fails(&output, "both the key file and the input");
            assert_eq!(sandbox.names(), ["fifo", "key"]);
        }
    }
}

#[test]
fn the_key_may_come_from_a_stream_of_its_own() {
    let sandbox = with_sealed_file();
    for script in [
        "cat key | crypt decrypt -k /dev/stdin in",
        "crypt decrypt -k /dev/stdin in <key",
        "cat key | { cat in | crypt decrypt -k /dev/fd/3; } 3<&0",
    ] {
        assert_eq!(succeeded(sandbox.shell(script)), b"abc");
    }
}

#[test]
fn the_output_cannot_be_the_pipe_that_is_read() {
    let sandbox = with_sealed_file();
    succeeded(sandbox.shell("mkfifo fifo"));
    let output = sandbox.shell("crypt encrypt -k key -o fifo 0<>fifo");
    assert_fails(&output, "same file as standard input");
}

#[test]
fn hash_reads_a_file_twice_but_not_a_stream() {
    let sandbox = Sandbox::new();
    for script in [
        "cat key | crypt hash - -",
        "cat key | crypt hash - /dev/stdin",
        "crypt hash - - <key",
    ] {
        let output = sandbox.shell(script);
        assert_fails(&output, "named twice");
        assert_eq!(output.stdout, b"");
    }
    let once = succeeded(sandbox.run("hash key /dev/null"));
    assert_eq!(
        succeeded(sandbox.run("hash key /dev/null key /dev/null")),
        once.repeat(2)
    );
}

#[test]
fn a_closed_stream_is_an_error_where_it_is_needed() {
    let sandbox = with_sealed_file();
    for (script, stream) in [
        ("crypt encrypt -k key in >&-", "output"),
        ("crypt decrypt -k key in <&- >&-", "output"),
        ("crypt keygen - >&-", "output"),
        ("crypt hash in >&-", "output"),
        ("crypt encrypt -k key -o out <&-", "input"),
        ("crypt decrypt -k key -o out <&-", "input"),
        ("crypt hash <&-", "input"),
        ("crypt encrypt -k key -o out /dev/stdin <&-", "input"),
        ("crypt encrypt -k /dev/stdin -o out in <&-", "input"),
        #[cfg(target_os = "linux")]
        ("crypt encrypt -k key -o /dev/fd/1 in >&-", "output"),
    ] {
        assert_fails(&sandbox.shell(script), &format!("standard {stream} closed"));
        assert_eq!(sandbox.names(), ["in", "key"]);
    }
    succeeded(sandbox.shell("crypt decrypt -k key -o out in <&- >&- 2>&-"));
    assert_eq!(sandbox.read("out"), b"abc");
    succeeded(sandbox.shell("crypt encrypt -k key -o /dev/null /dev/null <&- >&-"));
}

#[test]
fn the_null_device_works_however_it_was_opened() {
    let sandbox = Sandbox::new();
    succeeded(sandbox.shell("crypt encrypt -k key </dev/null >/dev/null"));
    // Python's `subprocess.DEVNULL` opens it as Rust's runtime does for a closed stream.
    let null = || {
        File::options()
            .read(true)
            .write(true)
            .open("/dev/null")
            .unwrap()
    };
    for arguments in ["encrypt -k key", "hash", "encrypt -k key -o out"] {
        let mut command = sandbox.command(&CRYPT, arguments);
        succeeded(command.stdin(null()).stdout(null()).output().unwrap());
    }
    assert_eq!(succeeded(sandbox.run("decrypt -k key out")), b"");
}

#[test]
fn a_failed_decryption_takes_back_a_file_that_holds_nothing_else() {
    let sandbox = Sandbox::new();
    let file = sandbox.encrypt("n", &sample(RUN_LEN + 100));
    sandbox.write("in", &file[..file.len() - 1]);
    assert_fails(&sandbox.shell("crypt decrypt -k key in >out"), "truncated");
    assert_eq!(sandbox.read("out"), b"");

    sandbox.write("out", "precious");
    assert_fails(
        &sandbox.shell("crypt decrypt -k key in >>out"),
        "discard the 131072 bytes",
    );
    assert!(sandbox.read("out") == [&b"precious"[..], &sample(RUN_LEN)].concat());
}
