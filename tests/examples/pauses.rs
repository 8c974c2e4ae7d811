//! `crypt` holds back at most a run while its input is silent.

use crate::sandbox::*;
use std::io::{Read, Write};
use std::{sync::mpsc, thread, time::Duration};

/// Feeds `input` up to `pause`, and the rest only after `due` bytes have come out.
fn with_pause(arguments: &str, input: &[u8], pause: usize, due: usize) -> Vec<u8> {
    let sandbox = Sandbox::new();
    let mut child = sandbox.spawn(arguments);
    let (mut stdin, mut stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
    let (sender, arrival) = mpsc::channel();
    let collector = thread::spawn(move || {
        let mut output = vec![0; due];
        stdout.read_exact(&mut output).unwrap();
        sender.send(()).unwrap();
        stdout.read_to_end(&mut output).unwrap();
        output
    });
    stdin.write_all(&input[..pause]).unwrap();
    // Far above the real delay, so that a busy machine cannot fail the test.
    let outcome = arrival.recv_timeout(Duration::from_secs(10));
    outcome.expect("the run was held back");
    stdin.write_all(&input[pause..]).unwrap();
    drop(stdin);
    assert!(child.wait().unwrap().success());
    collector.join().unwrap()
}

#[test]
fn a_full_run_comes_out_while_the_pipe_is_silent() {
    let (plaintext, stored) = (sample(2 * RUN_LEN + 5), HEADER_LEN + STORED_RUN_LEN);
    for ahead in [1, 1000] {
        let file = with_pause("encrypt -k key", &plaintext, RUN_LEN + ahead, stored);
        assert!(with_pause("decrypt -k key", &file, stored + ahead - 1, RUN_LEN) == plaintext);
    }
}
