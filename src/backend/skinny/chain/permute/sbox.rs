//! What the rounds need of an S-box.

use super::tables::{CellCode, Tables};
use crate::backend::arch::Vector;

/// One way to compute an S-box with shuffles.
///
/// Each way is cheapest with a cell's bits in a certain linear encoding. The state, the round keys
/// and every table stay in that encoding, so the tables belong to the S-box too.
pub(crate) trait Sbox: Copy {
    /// The size of a cell.
    const BITS: usize;
    const CODE: CellCode;

    /// Those for this size and code, from a static.
    fn tables() -> &'static Tables;

    /// Applies [`CellCode::map`] to each byte: it encodes plain cells, and decodes encoded ones.
    fn recode<V: Vector>(cells: V) -> V;

    fn substitute<V: Vector>(cells: V) -> V;

    /// Undoes [`Self::substitute`], and adds `key`, for which the circuit has a gap.
    fn unsubstitute<V: Vector>(cells: V, key: V) -> V;
}
