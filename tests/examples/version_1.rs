//! The files of format version 1, which `crypt` only opens.

use crate::example::succeeded;
use crate::sandbox::{KEY_HEX, MODES, Sandbox, assert_fails, fixture, flip_bit, sample};
use skinny_romulus::aead::{Aead, KeyInit, Payload};
use skinny_romulus::{RomulusH, RomulusM, RomulusN, RomulusT};

const PREFIX: [u8; 11] = [7; 11];
const HEADER_LEN: usize = 41;
const CHUNK_LEN: usize = 65536;
const STORED_CHUNK_LEN: usize = 4 + CHUNK_LEN + 16;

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

fn seal(mode: &str, prefix: &[u8], plaintext: &[u8]) -> Vec<u8> {
    match mode {
        "n" => file_as_documented::<RomulusN>(b'N', prefix, plaintext),
        "m" => file_as_documented::<RomulusM>(b'M', prefix, plaintext),
        _ => file_as_documented::<RomulusT>(b'T', prefix, plaintext),
    }
}

#[test]
fn the_documented_format_opens_around_chunk_boundaries() {
    let sandbox = Sandbox::new();
    for len in [0, 1, CHUNK_LEN - 1, CHUNK_LEN, CHUNK_LEN + 1, 2 * CHUNK_LEN] {
        let plaintext = sample(len);
        for mode in MODES {
            let file = seal(mode, &PREFIX, &plaintext);
            let opened = succeeded(sandbox.pipe("decrypt -k key", &file));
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
        // So the other tests here are of files that the released program could have written.
        assert_eq!(seal(mode, &file[10..21], &opened), file);
    }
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
        let file = seal(mode, &PREFIX, b"abc");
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
    let original = seal("n", &PREFIX, b"abc");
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
    let file = seal("n", &PREFIX, b"abc");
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
        let file = seal(mode, &PREFIX, &plaintext);
        let (header, body) = file.split_at(HEADER_LEN);
        let (first, rest) = body.split_at(STORED_CHUNK_LEN);
        let (second, last) = rest.split_at(STORED_CHUNK_LEN);
        let foreign_header = &seal(mode, &[8; 11], b"")[..HEADER_LEN];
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
    let file = seal("n", &PREFIX, &sample(CHUNK_LEN + 100));
    let output = sandbox.pipe("decrypt -k key", &flip_bit(&file, file.len() - 20));
    assert_fails(&output, "discard the 65536 bytes");
    assert!(output.stdout == sample(CHUNK_LEN));
}
