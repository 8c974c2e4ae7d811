//! Known answers, for the library and for the reference that the other tests trust.

mod block_ciphers;
#[cfg(feature = "camellia")]
mod camellia;
#[cfg(feature = "gift")]
mod gift;
mod long;
mod official;

use sha2::{Digest, Sha256};

fn sha256_hex(bytes: impl AsRef<[u8]>) -> String {
    hex::encode(Sha256::digest(bytes))
}
