//! The files that `crypt` writes, and what it makes of damaged ones.

use crate::{example::succeeded, sandbox::*};
use skinny_romulus::stream::{self, Options, Writer};
use skinny_romulus::{Key, Member};
use std::io::Write;

fn key() -> Key {
    hex::decode(KEY_HEX).unwrap()[..].try_into().unwrap()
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
fn the_library_opens_what_crypt_seals_around_run_boundaries() {
    let sandbox = Sandbox::new();
    for len in [0, 1, RUN_LEN - 1, RUN_LEN, RUN_LEN + 1, 2 * RUN_LEN] {
        let plaintext = sample(len);
        for mode in MODES {
            let file = sandbox.encrypt(mode, &plaintext);
            assert_eq!(file[8..10], [2, mode.as_bytes()[0].to_ascii_uppercase()]);
            // A flush would make it longer, and show how the pipe's data had arrived.
            assert_eq!(file.len(), Options::new().sealed_len(len));
            assert!(stream::open(&key(), b"", &file).unwrap() == plaintext);
            let opened = succeeded(sandbox.pipe("decrypt -k key -o - -", &file));
            assert!(opened == plaintext, "mode {mode}, {len} bytes");
        }
    }
}

#[test]
fn crypt_opens_what_the_library_seals_with_any_options() {
    let (sandbox, plaintext) = (Sandbox::new(), sample(RUN_LEN + 100));
    for (member, segment_len) in [(Member::N, 7), (Member::M, 1024), (Member::T, 65536)] {
        let options = Options::new().member(member).segment_len(segment_len);
        let mut writer = Writer::with_options(Vec::new(), &key(), b"", options).unwrap();
        for piece in plaintext.chunks(70_000) {
            writer.write_all(piece).unwrap();
            writer.flush().unwrap();
        }
        let file = writer.finish().unwrap();
        assert!(succeeded(sandbox.pipe("decrypt -k key", &file)) == plaintext);
    }
}

#[test]
fn keys_and_salts_are_fresh() {
    let sandbox = Sandbox::new();
    let keygen = || succeeded(sandbox.run("keygen -"));
    assert_ne!(keygen(), keygen());
    assert_ne!(sandbox.encrypt("n", b""), sandbox.encrypt("n", b""));
}

#[test]
fn a_wrong_key_is_named() {
    let sandbox = Sandbox::new();
    let file = sandbox.encrypt("n", b"abc");
    sandbox.write("key", KEY_HEX.replace('f', "e"));
    sandbox.assert_refuses(&file, "in: wrong key");
}

#[test]
fn every_altered_byte_is_refused() {
    let sandbox = Sandbox::new();
    for mode in MODES {
        let file = sandbox.encrypt(mode, b"abc");
        for at in 0..file.len() {
            let message = match at {
                0..8 => "not written by crypt",
                8 => "format version 3",
                9..HEADER_LEN => "damaged header",
                // A run whose length has grown looks the same as one that was cut.
                78..82 => "in: the stream",
                _ => "altered",
            };
            sandbox.assert_refuses(&flip_bit(&file, at), message);
        }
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
fn damage_to_a_long_file_names_its_kind() {
    let sandbox = Sandbox::new();
    let file = sandbox.encrypt("n", &sample(2 * RUN_LEN + 100));
    let (header, body) = file.split_at(HEADER_LEN);
    let (first, rest) = body.split_at(STORED_RUN_LEN);
    let (second, last) = rest.split_at(STORED_RUN_LEN);
    let foreign_header = &sandbox.encrypt("n", b"")[..HEADER_LEN];
    let cases: [(&[&[u8]], &str); 7] = [
        (&[header, first, second], "truncated"),
        (&[&file, b"\n"], "extended"),
        (&[&file, &file], "extended"),
        (&[header, second, first, last], "altered"),
        (&[header, first, first, last], "131072"),
        (&[header, first, last], "131072"),
        (&[foreign_header, body], "altered"),
    ];
    for (pieces, message) in cases {
        sandbox.assert_refuses(&pieces.concat(), message);
    }
}

#[test]
fn a_pipe_receives_only_authentic_segments_and_a_warning() {
    let sandbox = Sandbox::new();
    let file = sandbox.encrypt("n", &sample(RUN_LEN + 1100));
    let output = sandbox.pipe("decrypt -k key", &flip_bit(&file, file.len() - 20));
    assert_fails(&output, "discard the 132096 bytes");
    assert!(output.stdout == sample(RUN_LEN + 1024));
}
