//! What every block cipher shares: the `cipher` crate's traits, and our methods on slices.

pub(crate) mod calls;
pub(crate) mod traits;
pub(crate) mod untweaked;

pub(crate) use calls::KeyedCipher;
pub(crate) use traits::{common_traits, tweak_traits};
pub(crate) use untweaked::untweaked_traits;
