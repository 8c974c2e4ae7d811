//! The designers' known-answer files (`LWC_AEAD_KAT_128_*.txt`, `LWC_HASH_KAT_256.txt`), which
//! are rebuilt from our output and compared by SHA-256.

use super::sha256_hex;
use crate::{
    aeads::{Scheme, test_each_aead},
    case::{Case, Placement},
    hash::digest_on,
    reference::romulus,
};
use skinny_romulus::{Backend, aead::array::typenum::Unsigned};
use std::fmt::Write;

fn official_sha256(scheme: &str) -> &'static str {
    match scheme {
        "romulus-n" => "98b2ca3b1c985bfaaab1c92219f4dbf14b5e4c517f84209365ad9010b682da19",
        "romulus-m" => "611a190ffe24b5ff91d396e8e5b14f85bd0d4bbcb043bd9a21938072df1f4f88",
        "romulus-t" => "b8a2584f79a111e256a57d4957681dd763328c923a26166c602acdb356fdb689",
        "romulus-h" => "62353f4292a3432265a3e3a74911cd37f5a8377fddad749eb5e52e4092834387",
        "romulus-n1" => "1c1661260cebb4b54228dc4fc6eac5f5c6fe98b31eef1831b6e26357405a1376",
        "romulus-m1" => "155ea4aaf0a24d4d7f1165c64c80d6161e651906bc619809547c3e494d045e18",
        "romulus-n3" => "2efaae9821597bec8e55fefb306d16a0a874e8e5b8adeb7980198d28f138347d",
        "skinny-aead-m1" => "29099addda06d00962d98e1aedd76bb855e0407ac7d1bac4fd2136e8b6fa19b5",
        // Not official: Adomnicai's code gives this, as does the designers' M1 cut to 40 rounds.
        "skinny-aead-m1-plus" => "2942ff7c34cc673b55e42ddbdc93b594fbae7b00e12e6eb975056ccc507283ab",
        _ => panic!("no known-answer file for {scheme}"),
    }
}

test_each_aead! {
    #[cfg_attr(miri, ignore = "too slow")]
    aead_file_is_reproduced,
}

fn aead_file_is_reproduced<A: Scheme>() {
    let expected = official_sha256(A::NAME);
    let file = aead_file::<A>(Case::seal_by_reference::<A>);
    assert_eq!(sha256_hex(file), expected, "reference");
    for backend in Backend::available() {
        let file = aead_file::<A>(|case| case.round_trip::<A>(backend, Placement::InPlace));
        assert_eq!(sha256_hex(file), expected, "{}", backend.name());
    }
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn hash_file_is_reproduced() {
    let expected = official_sha256("romulus-h");
    assert_eq!(sha256_hex(hash_file(romulus::hash)), expected, "reference");
    for backend in Backend::available() {
        let file = hash_file(|message| digest_on(backend, message));
        assert_eq!(sha256_hex(file), expected, "{}", backend.name());
    }
}

fn aead_file<A: Scheme>(seal: impl Fn(&Case) -> Vec<u8>) -> String {
    let mut file = String::new();
    for index in 0..33 * 33 {
        let case = Case {
            key: counting(A::KeySize::USIZE),
            nonce: counting(A::NonceSize::USIZE),
            ad: counting(index % 33),
            message: counting(index / 33),
        };
        let fields = [
            ("Key", &case.key),
            ("Nonce", &case.nonce),
            ("PT", &case.message),
            ("AD", &case.ad),
            ("CT", &seal(&case)),
        ];
        write_record(&mut file, index, &fields);
    }
    file
}

fn hash_file(hash: impl Fn(&[u8]) -> Vec<u8>) -> String {
    let mut file = String::new();
    for len in 0..=1024 {
        let message = counting(len);
        write_record(
            &mut file,
            len,
            &[("Msg", &message), ("MD", &hash(&message))],
        );
    }
    file
}

fn write_record(file: &mut String, index: usize, fields: &[(&str, &Vec<u8>)]) {
    writeln!(file, "Count = {}", index + 1).unwrap();
    for (name, value) in fields {
        writeln!(file, "{name} = {}", hex::encode_upper(value)).unwrap();
    }
    file.push('\n');
}

fn counting(len: usize) -> Vec<u8> {
    (0..=u8::MAX).cycle().take(len).collect()
}
