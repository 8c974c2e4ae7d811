//! What the fuzz targets check. docs/testing.md says how to run them.

pub mod aead;
pub mod batch;
pub mod block;
pub mod crypt_header;
mod fault;
pub mod hash;
pub mod incremental;
mod input;
pub mod stream;

#[allow(
    dead_code,
    unused_imports,
    unused_macros,
    reason = "the suite uses more of it"
)]
#[path = "../../tests/suite"]
mod suite {
    pub(crate) mod aeads;
    pub(crate) mod block_case;
    pub(crate) mod case;
    pub(crate) mod ciphers;
    pub(crate) mod reference;
}

pub use input::Input;
use suite::{aeads, block_case, case, ciphers, reference};
