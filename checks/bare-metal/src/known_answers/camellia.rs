//! The vectors of RFC 3713.

use super::block::vector;
use hex_literal::hex;
use skinny_romulus::camellia::{Camellia128, Camellia192};

const KEY: [u8; 24] = hex!("0123456789abcdeffedcba98765432100011223344556677");

/// One key of each of the two schedules.
pub fn check() {
    vector::<Camellia128>(
        &KEY[..16],
        &KEY[..16],
        &hex!("67673138549669730857065648eabe43"),
    );
    vector::<Camellia192>(&KEY, &KEY[..16], &hex!("b4993401b3e996f84ee5cee7d79b09b9"));
}
