//! `crypt` gathers chunks into batches, which must show neither in its files nor as a delay.

use crate::{example::succeeded, sandbox::*};
use std::io::{Read, Write};
use std::{sync::mpsc, thread, time::Duration};

#[test]
fn a_file_of_several_batches_opens_up_to_its_first_bad_chunk() {
    let (sandbox, plaintext) = (Sandbox::new(), sample(66 * CHUNK_LEN));
    sandbox.write("plain", &plaintext);
    let mut file = succeeded(sandbox.run("encrypt -k key plain"));
    assert!(succeeded(sandbox.pipe("decrypt -k key", &file)) == plaintext);

    let start_of = |number: usize| HEADER_LEN + (number - 1) * STORED_CHUNK_LEN;
    sandbox.assert_refuses(&file[..start_of(65)], "truncated: chunk 65");
    for number in [66, 64, 30] {
        file[start_of(number) + 4] ^= 1;
        sandbox.write("sealed", &file);
        let output = sandbox.run("decrypt -k key sealed");
        assert_fails(&output, &format!("but chunk {number} ("));
        assert!(output.stdout == plaintext[..(number - 1) * CHUNK_LEN]);
    }
}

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
    outcome.expect("the chunk was held back");
    stdin.write_all(&input[pause..]).unwrap();
    drop(stdin);
    assert!(child.wait().unwrap().success());
    collector.join().unwrap()
}

#[test]
fn a_full_chunk_comes_out_while_the_pipe_is_silent() {
    let (plaintext, stored) = (sample(2 * CHUNK_LEN + 5), HEADER_LEN + STORED_CHUNK_LEN);
    for ahead in [0, 1000] {
        let file = with_pause("encrypt -k key", &plaintext, CHUNK_LEN + ahead, stored);
        assert!(with_pause("decrypt -k key", &file, stored + ahead, CHUNK_LEN) == plaintext);
    }
}
