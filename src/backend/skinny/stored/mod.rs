//! Any variant as a block cipher with stored round keys.

pub(super) mod blocks;
pub(super) mod bulk;
mod keys;
mod routes;

pub(crate) use bulk::{Fewest, SliceWork};
pub(crate) use keys::StoredKeys;
