//! Bytes that must never change: the vectors in docs/stream.md, and files from a release.

use super::openers::by_all;
use super::*;
use crate::reference::romulus;
use skinny_romulus::Romulus;
use skinny_romulus::stream::{self, Reader, Sealer};
use std::io::Read;

const PAGE: &str = include_str!("../../../docs/stream.md");

/// The hexadecimal that follows `name` in the page's block of vectors, with its indented lines.
fn vector(name: &str) -> String {
    let block = PAGE.split_once("### Test vectors").unwrap().1;
    let mut lines = block.split_once(&format!("\n{name} ")).unwrap().1.lines();
    let first = lines.next().into_iter();
    let lines = first.chain(lines.take_while(|line| line.starts_with(' ')));
    lines.flat_map(str::split_whitespace).collect()
}

fn counting(len: usize) -> Vec<u8> {
    (0..len).map(|i| (i % 251) as u8).collect()
}

/// Seals with the reference Romulus, and checks that the library agrees in both directions.
fn sealed(member: Member, segment_len: usize, len: usize, flushes: &[usize]) -> Vec<u8> {
    let (key, salt) = (
        Key::try_from(&counting(16)[..]).unwrap(),
        counting(24).try_into().unwrap(),
    );
    let (model, plaintext) = (
        Model::new(&key, b"ad", member, segment_len, &counting(24)).naive(),
        counting(len),
    );
    let expected = model.seal(&plaintext, flushes);
    assert!(model.open(&expected).is_whole);
    let sealer = Sealer::with_options(&key, b"ad", &salt, options(member, segment_len));
    assert_eq!(
        writers::by_sealer(sealer, &plaintext, flushes, false),
        expected
    );
    assert_eq!(stream::open(&key, b"ad", &expected), Ok(plaintext));
    expected
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn the_vectors_of_the_page() {
    for (name, member) in ["N", "M", "T"].into_iter().zip(MEMBERS) {
        assert_eq!(hex::encode(sealed(member, 2, 3, &[])), vector(name));
    }
    let long = sealed(Member::N, 1, 130, &[1]);
    assert_eq!((long.len(), &long[2253..2258]), (2321, &[0; 5][..]));
    assert_eq!(hex::encode(romulus::hash(&long)), vector("grid"));
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn associated_data_of_any_length() {
    for len in [0, 31, 32, 33, 65_536] {
        let ad = counting(len);
        let sealed = stream::seal(&KEY, &ad, b"abc").unwrap();
        assert_eq!(model::open(&KEY, &ad, &sealed).plaintext, b"abc");
        assert_eq!(by_all(&sealed, 1024).1, Err(Error::WrongKey));
    }
}

/// Version 0.1.0 wrote these, when its only stream was the one without a header.
#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn streams_of_the_first_release_still_open() {
    let files: [&[u8]; 3] = [
        include_bytes!("../../fixtures/stream/headerless-n.bin"),
        include_bytes!("../../fixtures/stream/headerless-m.bin"),
        include_bytes!("../../fixtures/stream/headerless-t.bin"),
    ];
    for (member, file) in MEMBERS.into_iter().zip(files) {
        let (cipher, mut found) = (Romulus::new(member, &[0x42; 16].into()), Vec::new());
        let mut reader = Reader::headerless(file, &cipher, b"only a test", b"fixture", 5).unwrap();
        reader.read_to_end(&mut found).unwrap();
        assert_eq!(found, counting(653));
        let mut writer =
            Writer::headerless(Vec::new(), &cipher, b"only a test", b"fixture", 5).unwrap();
        writer.write_all(&found).unwrap();
        assert_eq!(writer.finish().unwrap(), file);
        assert_eq!(stream::open(&KEY, AD, file), Err(Error::NotAStream));
    }
}
