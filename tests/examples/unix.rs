//! Permissions, signals, FIFOs and links.

use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
use std::os::unix::process::{CommandExt, ExitStatusExt};

use libc::{SIG_DFL, SIG_IGN, SIGHUP, SIGINT, SIGQUIT, SIGTERM, c_int, sighandler_t};

use crate::{example::succeeded, sandbox::*};
use std::{fs, io::Write, process::Child, process::Command, thread};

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

/// Even the default action has to be set, since the tests may run with the signal ignored.
pub(crate) fn set_action(command: &mut Command, signal: c_int, action: sighandler_t) {
    // SAFETY: `signal` may be called between fork and exec, and no test's action is a handler.
    unsafe {
        command.pre_exec(move || {
            libc::signal(signal, action);
            Ok(())
        });
    }
}

fn signalled_while_encrypting(sandbox: &Sandbox, signal: c_int, action: sighandler_t) -> Child {
    let child = sandbox.start_encrypting(|command| set_action(command, signal, action));
    succeeded(sandbox.shell(&format!("kill -{signal} {}", child.id())));
    child
}

#[test]
fn an_ignored_signal_stays_ignored() {
    for signal in [SIGHUP, SIGINT, SIGQUIT, SIGTERM] {
        let sandbox = Sandbox::new();
        let mut child = signalled_while_encrypting(&sandbox, signal, SIG_IGN);
        child.stdin.as_mut().unwrap().write_all(b"more").unwrap();
        succeeded(child.wait_with_output().unwrap());
        assert!(succeeded(sandbox.run("decrypt -k key out")).ends_with(b"more"));
    }
}

// Other systems refuse a name that is not UTF-8.
#[cfg(target_os = "linux")]
#[test]
fn hash_names_any_file_on_one_line() {
    use skinny_romulus::RomulusH;
    use std::{ffi::OsStr, os::unix::ffi::OsStrExt};

    let sandbox = Sandbox::new();
    let digest = hex::encode(RomulusH::digest(""));
    let cases: [(&[u8], &str, &[u8]); 4] = [
        (b"a\nb", r"\", br"a\nb"),
        (b"a\\n\r", r"\", br"a\\n\r"),
        (b"caf\xe9\t'", "", b"caf\xe9\t'"),
        (b"\xff\n", r"\", b"\xff\\n"),
    ];
    for (name, marker, shown) in cases {
        let name = OsStr::from_bytes(name);
        fs::write(sandbox.path("").join(name), "").unwrap();
        let output = sandbox.command(&CRYPT, "hash").arg(name).output().unwrap();
        let line = [format!("{marker}{digest}  ").as_bytes(), shown, b"\n"].concat();
        assert_eq!(succeeded(output), line);
    }
}

#[test]
fn a_signal_leaves_no_file() {
    for signal in [SIGHUP, SIGINT, SIGTERM] {
        let sandbox = Sandbox::new();
        let mut child = signalled_while_encrypting(&sandbox, signal, SIG_DFL);
        let _still_open = child.stdin.take();
        assert_eq!(child.wait().unwrap().signal(), Some(signal));
        assert_eq!(sandbox.names(), ["key"]);
    }
}

#[test]
fn a_fifo_is_written_to_and_not_replaced() {
    let sandbox = Sandbox::new();
    succeeded(sandbox.shell("mkfifo fifo"));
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

#[test]
fn a_name_in_a_message_cannot_steer_the_terminal() {
    let sandbox = Sandbox::new();
    for arguments in ["hash", "keygen", "encrypt -k"] {
        let mut command = sandbox.command(&CRYPT, arguments);
        let output = command.arg("é\n\x1b[2J/x").output().unwrap();
        assert_fails(&output, r"é\n\u{1b}[2J/x");
    }
}
