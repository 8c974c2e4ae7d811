//! How the library's stores write a bound: as itself and then its complement.
//!
//! A write or an erase that is cut short leaves bits wrong in only one direction. Unlike a
//! checksum, the complement shows every such error.

pub(super) const LEN: usize = 16;

pub(super) fn encode(bound: u64) -> [u8; LEN] {
    (u128::from(bound) | u128::from(!bound) << 64).to_le_bytes()
}

pub(super) fn decode(record: [u8; LEN]) -> Option<u64> {
    let record = u128::from_le_bytes(record);
    let (bound, complement) = (record as u64, (record >> 64) as u64);
    (bound == !complement).then_some(bound)
}
