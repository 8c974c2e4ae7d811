//! What the rounds need of an S-box.

use super::schedule::Tables;
use crate::backend::arch::{ByteMap, Vector};

/// One way to compute an S-box with shuffles.
///
/// Each way is cheapest with a cell's bits in a certain linear encoding. The state, the round keys
/// and every table stay in that encoding, so the tables belong to the S-box too.
pub(crate) trait Sbox: Copy {
    /// The size of a cell.
    const BITS: usize;
    const CODE: CellCode;

    /// Those of `Tables::new::<Self>`, from a static.
    fn tables() -> &'static Tables;

    /// Applies [`CellCode::map`] to each byte: it encodes plain cells, and decodes encoded ones.
    fn recode<V: Vector>(cells: V) -> V;

    fn substitute<V: Vector>(cells: V) -> V;

    /// Undoes [`Self::substitute`], and adds `key`, for which the circuit has a gap.
    fn unsubstitute<V: Vector>(cells: V, key: V) -> V;
}

pub(crate) struct CellCode {
    /// The encoding, which is its own inverse.
    pub(super) map: ByteMap,
    /// The bits of [`Sbox::substitute`]'s result that are inverted. The round constants put them
    /// right, which costs nothing.
    pub(super) inverted: u8,
}
