//! Permissions, signals, FIFOs and links.

use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;

use signal_hook::consts::{SIGINT, SIGTERM};

use crate::{example::succeeded, sandbox::*};
use std::{fs, path::Path, thread};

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
