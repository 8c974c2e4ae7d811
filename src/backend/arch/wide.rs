//! What a 512-bit vector adds: moving its elements across the borders of its four blocks.

use super::WordVector;

/// Eight constant elements of 64 bits.
#[derive(Clone, Copy)]
#[repr(C, align(64))]
pub(crate) struct WideTable(pub(crate) [u64; 8]);

impl WideTable {
    pub(crate) const fn of_words(words: [u16; 32]) -> Self {
        Self(const_array!(8, |element| {
            let [a, b, c, d] = const_array!(4, |word| words[4 * element + word] as u64);
            a | b << 16 | c << 32 | d << 48
        }))
    }
}

pub(crate) trait Wide: WordVector {
    /// `self` serves only as the proof.
    fn load_table(self, table: &WideTable) -> Self;

    /// The 16-bit element `i` becomes element `sources[i]`.
    fn permute16(self, sources: Self) -> Self;

    /// The same for 64-bit elements.
    fn permute64(self, sources: Self) -> Self;

    /// `!(self ^ a ^ b)`.
    fn xnor3(self, a: Self, b: Self) -> Self;
}
