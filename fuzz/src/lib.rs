//! What the fuzz targets check. docs/testing.md says how to run them.

pub mod aead;
pub mod batch;
pub mod block;
pub mod crypt_header;
mod fault;
pub mod hash;
pub mod incremental;
mod input;
pub mod sealed;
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
    #[path = "sealed/model.rs"]
    pub(crate) mod model;
    pub(crate) mod reference;
}

/// The suite's table of ciphers names this, but the rest of that module is tests.
mod wiping {
    pub(crate) fn memory_around_drop<T, U>(_: T) -> U {
        unreachable!("no target checks wiping")
    }
}

pub use input::Input;
use suite::{aeads, block_case, case, ciphers, model, reference};
