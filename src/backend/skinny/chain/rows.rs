//! A block as four words, and bytewise operations on whole words.

use crate::backend::arch::{Block, block_of, rows_of};
use crate::backend::skinny::kernel::{Encoding, HalfTk1};
use core::ops::BitXor;

/// One little-endian word for each row of the grid.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(crate) struct Rows(pub(crate) [u32; 4]);

impl Rows {
    pub(crate) const ZERO: Self = Self([0; 4]);

    #[inline(always)]
    pub(crate) const fn load(block: &Block) -> Self {
        Self(rows_of(block))
    }

    #[inline(always)]
    pub(crate) const fn store(self) -> Block {
        block_of(self.0)
    }
}

/// A kernel whose state is [`Rows`], which saves each such kernel the same three methods.
pub(crate) trait OnRows: Copy {}

impl<K: OnRows> Encoding for K {
    type State = Rows;

    #[inline(always)]
    fn load(self, block: &Block) -> Rows {
        Rows::load(block)
    }

    #[inline(always)]
    fn store(self, state: Rows) -> Block {
        state.store()
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    fn output_map(self, Rows([a, b, c, d]): Rows) -> Rows {
        Rows([output_map(a), output_map(b), output_map(c), output_map(d)])
    }
}

impl From<HalfTk1> for Rows {
    #[inline(always)]
    fn from(tk1: HalfTk1) -> Self {
        Self([tk1.0 as u32, (tk1.0 >> 32) as u32, 0, 0])
    }
}

impl BitXor for Rows {
    type Output = Self;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn bitxor(self, other: Self) -> Self {
        let ([a, b, c, d], [e, f, g, h]) = (self.0, other.0);
        Self([a ^ e, b ^ f, c ^ g, d ^ h])
    }
}

/// The lower bit of every pair.
pub(super) const EVEN: u32 = bytes(0x55);

/// `byte` in each byte of a word.
pub(super) const fn bytes(byte: u8) -> u32 {
    u32::from_le_bytes([byte; 4])
}

#[cfg_attr(not(unoptimized), inline(always))]
const fn output_map(x: u32) -> u32 {
    (x >> 1 & bytes(0x7f)) | ((x ^ x << 7) & bytes(0x80))
}

/// The LFSR of tweakey word `WORD`, counted from 0, on four cells of `BITS` bits.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) const fn lfsr<const BITS: usize, const WORD: usize>(x: u32) -> u32 {
    match (BITS, WORD) {
        (_, 0) => x,
        (8, 1) => (x << 1 & bytes(0xfe)) | ((x ^ x << 2) >> 7 & bytes(0x01)),
        (8, _) => (x >> 1 & bytes(0x7f)) | ((x ^ x << 6) << 1 & bytes(0x80)),
        (_, 1) => (x << 1 & bytes(0x0e)) | ((x ^ x << 1) >> 3 & bytes(0x01)),
        (_, _) => (x >> 1 & bytes(0x07)) | ((x ^ x << 3) & bytes(0x08)),
    }
}

/// Exchanges the bits of `b` under `mask` with those of `a` under `mask << shift`.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) const fn swap_bits(a: u32, b: u32, mask: u32, shift: u32) -> [u32; 2] {
    let difference = (a >> shift ^ b) & mask;
    [a ^ difference << shift, b ^ difference]
}

/// ShiftRows and MixColumns.
#[inline(always)]
pub(super) fn mix(Rows([a, b, c, d]): Rows) -> Rows {
    let (b, c, d) = (b.rotate_left(8), c.rotate_left(16), d.rotate_left(24));
    Rows([a ^ c ^ d, a, b ^ c, a ^ c])
}

#[inline(always)]
pub(super) fn unmix(Rows([a, b, c, d]): Rows) -> Rows {
    let (a, b, c, d) = (b, b ^ c ^ d, b ^ d, a ^ d);
    Rows([a, b.rotate_right(8), c.rotate_right(16), d.rotate_right(24)])
}
