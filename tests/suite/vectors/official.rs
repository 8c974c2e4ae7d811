//! The designers' known-answer files (`LWC_AEAD_KAT_*.txt`, `LWC_HASH_KAT_256.txt`), which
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
        "gift-cofb" => "934e102dd868bf6094cce35c5cb1051f05c7a2adbce1d4488abc47408b7fb386",
        "sundae-gift-0" => "cd4980ae820325c8a11e01d9e57ffec28a4f0261feda13fd95cead4547615d66",
        "sundae-gift-64" => "db4eb9d783284c97eb8f9b03693863a97deca724627c09767f33e54277ce5b36",
        "sundae-gift-96" => "d823e79b34be6ef01167df97bbf0d811f2a8592122a71677308215458d766356",
        "sundae-gift-128" => "396384c821e08e6548135a763369deac235ed4acf3decf094149f41378770a52",
        "saeaes128-64-64" => "3487db1c663cc7a919ffd1d578f45ab23cb6ee202b8d56ad38a0feeb0796787c",
        "saeaes128-64-128" => "b45c58062084735e1f9a9eeef4f320f212227fe53b7bbccf9c647bc0cda190cd",
        "saeaes128-120-64" => "2a31e397bcd1c9ec56b8fc4e35a84e89fe41503f343d254fba7a5e466abea6a5",
        "saeaes128-120-128" => "39bf6ac9c874c951b127417bca46c643e3e10fea531a243cca7e471ea60c1d63",
        "saeaes192-64-64" => "3f03189835f263759210558aa748378bfb7ec1dabf4d80e433a7429d01529dbd",
        "saeaes192-64-128" => "420176c37efbc46ddab0b3fb5cbd7ba54968d5998152ea9dc2a8adc08f22d7d5",
        "saeaes192-120-128" => "bcb018e4c321600b7494ab272a4b70397530c44e3d66b7eab0abda9c0974251e",
        "saeaes256-64-64" => "0545ad16ca59de8cb2ca9361620a02bb628bbaf7e5a3439814afc33e449b7159",
        "saeaes256-64-128" => "e3c4282e82c2be040e9a58c5d6ae77d3295c661098db992c478771746f614626",
        "saeaes256-120-128" => "b59c81d26e6d93280c8614bd7a8893e90c20bb78022ac81fd8910250e852df4c",
        _ => panic!("no known-answer file for {scheme}"),
    }
}

test_each_aead! {
    [skinny, others, nonceless, siblings]:
    #[cfg_attr(miri, ignore = "too slow")]
    aead_file_is_reproduced,
}

fn aead_file_is_reproduced<A: Scheme>() {
    let expected = official_sha256(A::NAME);
    let file = aead_file::<A>(Case::seal_by_reference::<A>);
    assert_eq!(sha256_hex(file), expected, "reference");
    for backend in A::backends() {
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
            key: counting(A::KEY_LEN),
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
