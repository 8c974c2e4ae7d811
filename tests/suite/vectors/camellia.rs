//! The vectors of RFC 3713.

use super::block_ciphers::assert_vector_holds;
use crate::{ciphers::Reference, reference::camellia::Camellia};

/// Each key is a prefix of this, and so is the plaintext.
const KEY: &str = "0123456789abcdeffedcba987654321000112233445566778899aabbccddeeff";

#[test]
fn camellia_matches_its_specification() {
    for (key_len, ciphertext) in [
        (16, "67673138549669730857065648eabe43"),
        (24, "b4993401b3e996f84ee5cee7d79b09b9"),
        (32, "9acc237dff16d76c20ef7c919e3a7509"),
    ] {
        let fields = [&KEY[..2 * key_len], &KEY[..32], ciphertext];
        assert_vector_holds(Reference::Camellia(Camellia { key_len }), fields);
    }
}
