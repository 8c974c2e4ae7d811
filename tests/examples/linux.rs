//! New files on Linux: with and without unnamed files, and on a disk that fails.

use crate::{example::succeeded, sandbox::*};
use libc::*;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::{CommandExt, ExitStatusExt};
use std::{fs, io, io::Write, mem::offset_of, process::Command};

/// Plays a file system in which `call` gives `error` whenever `argument & mask == value`.
fn fail_call(
    command: &mut Command,
    call: c_long,
    (argument, mask, value): (usize, c_int, c_int),
    error: c_int,
) {
    let step = |code: u32, k: u32, jf: u8| sock_filter {
        code: code as u16,
        jt: 0,
        jf,
        k,
    };
    let load = |offset: usize| step(BPF_LD | BPF_W | BPF_ABS, offset as u32, 0);
    let low_half = if cfg!(target_endian = "big") { 4 } else { 0 };
    let mut filter = [
        load(offset_of!(seccomp_data, nr)),
        step(BPF_JMP | BPF_JEQ, call as u32, 4),
        load(offset_of!(seccomp_data, args) + 8 * argument + low_half),
        step(BPF_ALU | BPF_AND, mask as u32, 0),
        step(BPF_JMP | BPF_JEQ, value as u32, 1),
        step(BPF_RET, SECCOMP_RET_ERRNO | error as u32, 0),
        step(BPF_RET, SECCOMP_RET_ALLOW, 0),
    ];
    // SAFETY: `prctl` may be called between fork and exec, and `program` outlives the call.
    unsafe {
        command.pre_exec(move || {
            let program = sock_fprog {
                len: filter.len() as u16,
                filter: filter.as_mut_ptr(),
            };
            let (on, unused): (c_ulong, c_ulong) = (1, 0);
            prctl(PR_SET_NO_NEW_PRIVS, on, unused, unused, unused);
            match prctl(PR_SET_SECCOMP, c_ulong::from(SECCOMP_MODE_FILTER), &program) {
                0 => Ok(()),
                _ => Err(io::Error::last_os_error()),
            }
        });
    }
}

fn without_unnamed_files(command: &mut Command) {
    fail_call(command, SYS_openat, (2, O_TMPFILE, O_TMPFILE), EOPNOTSUPP);
}

#[test]
fn a_killed_decryption_leaves_no_plaintext() {
    let sandbox = Sandbox::new();
    let file = sandbox.encrypt("n", &sample(8 * RUN_LEN));
    let mut child = sandbox.spawn("decrypt -k key -o out");
    // This is more than a run and a pipe hold, so plaintext has been written when it returns.
    child
        .stdin
        .as_mut()
        .unwrap()
        .write_all(&file[..file.len() - 1])
        .unwrap();
    assert_eq!(sandbox.names(), ["key"]);
    child.kill().unwrap();
    assert_eq!(child.wait().unwrap().signal(), Some(SIGKILL));
    assert_eq!(sandbox.names(), ["key"]);
}

#[test]
fn no_core_file_can_hold_the_key() {
    let sandbox = Sandbox::new();
    let child = sandbox.start_encrypting(|_| {});
    let limits = fs::read_to_string(format!("/proc/{}/limits", child.id())).unwrap();
    let line = limits
        .lines()
        .find_map(|line| line.strip_prefix("Max core file size"));
    assert!(
        line.unwrap().split_whitespace().eq(["0", "0", "bytes"]),
        "{limits}"
    );
    succeeded(child.wait_with_output().unwrap());
}

#[test]
fn a_partial_file_becomes_the_output_but_replaces_nothing() {
    let sandbox = Sandbox::new();
    let child = sandbox.start_encrypting(without_unnamed_files);
    assert!(sandbox.names()[0].ends_with(".partial"));
    succeeded(child.wait_with_output().unwrap());
    assert!(succeeded(sandbox.run("decrypt -k key out")) == sample(2 << 20));
    let permissions = fs::metadata(sandbox.path("out")).unwrap().permissions();
    assert_eq!(permissions.mode() & 0o777, 0o600);

    fs::remove_file(sandbox.path("out")).unwrap();
    let child = sandbox.start_encrypting(without_unnamed_files);
    sandbox.write("out", "precious");
    assert_fails(&child.wait_with_output().unwrap(), "already exists");
    assert_eq!(sandbox.read("out"), b"precious");
    assert_eq!(sandbox.names(), ["key", "out"]);
}

#[test]
fn a_signal_removes_the_partial_file() {
    let timers = [SIGALRM, SIGVTALRM, SIGPROF, SIGXCPU];
    for number in [SIGHUP, SIGINT, SIGQUIT, SIGTERM, SIGUSR1, SIGUSR2, SIGXFSZ]
        .into_iter()
        .chain(timers)
    {
        let sandbox = Sandbox::new();
        let mut child = sandbox.start_encrypting(|command| {
            without_unnamed_files(command);
            crate::unix::set_action(command, number, SIG_DFL);
        });
        let _still_open = child.stdin.take();
        assert!(sandbox.names()[0].ends_with(".partial"));
        succeeded(sandbox.shell(&format!("kill -{number} {}", child.id())));
        assert_eq!(child.wait().unwrap().signal(), Some(number));
        assert_eq!(sandbox.names(), ["key"]);
    }
}

/// Lets `fsync` fail for one descriptor after another, to see which ones matter.
#[test]
fn the_file_is_synced_before_it_has_a_name_and_the_directory_after() {
    for arguments in [
        "keygen out",
        "encrypt -k key -o out in",
        "decrypt -k key -o out in",
    ] {
        let mut failures = Vec::new();
        for descriptor in 3..32 {
            let sandbox = Sandbox::new();
            sandbox.write("in", fixture("v1-n.bin"));
            let mut command = sandbox.command(&CRYPT, arguments);
            fail_call(&mut command, SYS_fsync, (0, !0, descriptor), EIO);
            let output = command.output().unwrap();
            if !output.status.success() {
                let is_named = sandbox.path("out").exists();
                assert_fails(
                    &output,
                    if is_named {
                        "directory was not synced"
                    } else {
                        "cannot write out"
                    },
                );
                failures.push(is_named);
            }
        }
        failures.sort();
        assert_eq!(failures, [false, true], "{arguments}");
    }
}
