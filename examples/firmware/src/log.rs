//! The sensor's log: a sealed stream of its reports, which starts anew at each boot.

use crate::packet::Header;
use skinny_romulus::{Key, RomulusN, stream::Sealer};

pub const PURPOSE: &[u8] = b"log";
const SEGMENT_LEN: usize = 256;

/// `fresh` has a value of the counter that nothing else gets, so the salt never repeats. The log may
/// share the key of the packets, since a stream seals only under a key that it derives.
pub fn start(key: &Key, fresh: Header) -> Sealer<RomulusN> {
    let mut salt = [0; 24];
    salt[..16].copy_from_slice(&fresh.nonce());
    Sealer::new(key, PURPOSE, &salt, SEGMENT_LEN)
}
