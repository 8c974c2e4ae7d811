//! Words for bitslicing, in which each bit belongs to another block.

#[cfg(isa = "x86")]
use super::x86::Token;
use super::{Block, Guard, Isa, Outline, Table, Watermark};
use core::ops::BitXor;

/// One or more *groups* of 32 bits, each worked on by itself.
///
/// A bitsliced kernel is a circuit of gates, so it runs on anything that has AND and XOR, and gains
/// in proportion to the width. It gives each block a *lane*: one bit of every byte of a group. So
/// `u32` has 8 lanes, a 128-bit vector 32, and a 512-bit vector 128.
///
/// With AVX-512, the compiler makes one instruction of each gate that has three inputs.
pub(crate) trait Word: Outline + BitXor<Output = Self> {
    const GROUPS: usize;
    const LANES: usize = 8 * Self::GROUPS;
    /// Whether 32 of these stay in registers while gates work on them, which takes 32 registers and
    /// gates that need no other.
    const HOLDS_32: bool = false;

    /// `group` in every group. `self` serves only as the proof.
    fn splat(self, group: u32) -> Self;

    fn and(self, other: Self) -> Self;

    fn or(self, other: Self) -> Self;

    /// `self & !other`.
    fn and_not(self, other: Self) -> Self;

    #[inline(always)]
    fn xor3(self, a: Self, b: Self) -> Self {
        self ^ a ^ b
    }

    #[inline(always)]
    fn xor_and(self, a: Self, b: Self) -> Self {
        self ^ a.and(b)
    }

    #[inline(always)]
    fn xor_or(self, a: Self, b: Self) -> Self {
        self ^ a.or(b)
    }

    #[inline(always)]
    fn xor_and_not(self, a: Self, b: Self) -> Self {
        self ^ a.and_not(b)
    }

    fn shift_left<const BITS: i32>(self) -> Self;

    fn shift_right<const BITS: i32>(self) -> Self;

    /// Each byte filled with its bit `index`.
    fn spread_bit(self, index: usize) -> Self;

    /// Each group rotated left by `COLUMNS` bytes.
    fn rotate_columns<const COLUMNS: usize>(self) -> Self;

    /// The four rows, of four bytes each, of `GROUPS` lanes: one lane to a group.
    fn load_rows(self, source: &impl Source, first: usize) -> [Self; 4];

    fn store_rows(rows: [Self; 4], sink: &mut impl Sink, first: usize);

    /// Brings the matching groups of two words side by side, for [`Self::shuffle_interleaved`]. It
    /// is a step of its own since a kernel may shuffle the same words many times.
    fn interleave(words: [Self; 2]) -> [Self; 2];

    /// Rearranges the eight bytes of each two matching groups, and separates the words again.
    fn shuffle_interleaved(words: [Self; 2], shuffle: &Shuffle8) -> [Self; 2];
}

/// A permutation of eight bytes, laid out as a vector needs it: two interleaved pairs of groups in,
/// and the first group of both pairs and then the second of both out.
#[derive(Clone, Copy)]
pub(crate) struct Shuffle8(pub(super) Table);

impl Shuffle8 {
    /// Byte `i` of the result is byte `sources[i]`.
    pub(crate) const fn new(sources: [u8; 8]) -> Self {
        Self(table!(|byte| {
            let (word, pair, column) = (byte / 8, byte / 4 % 2, byte % 4);
            8 * pair + sources[(4 * word + column) as usize]
        }))
    }
}

/// Where the lanes' blocks come from. Every lane is asked for, so idle ones give filler.
pub(crate) trait Source {
    fn lane(&self, index: usize) -> Block;

    /// The lanes from `first` on, as far as they lie side by side. A wide vector loads them at once.
    #[cfg_attr(not(any(isa = "x86", all(simd, test))), expect(dead_code))]
    #[inline(always)]
    fn lanes_from(&self, _first: usize) -> &[u8] {
        &[]
    }
}

/// Where they go. Those of idle lanes are dropped.
pub(crate) trait Sink {
    fn set_lane(&mut self, index: usize, block: &Block);

    /// See [`Source::lanes_from`].
    #[cfg_attr(not(any(isa = "x86", all(simd, test))), expect(dead_code))]
    #[inline(always)]
    fn lanes_from_mut(&mut self, _first: usize) -> &mut [u8] {
        &mut []
    }
}

/// Work for any [`Word`]. It is a trait since a closure cannot be generic; see [`Outline`] for what
/// `run` must inline.
pub(crate) trait WordJob {
    fn run<W: Word>(self, proof: W, mark: Watermark<'_>);
}

impl Guard<'_> {
    /// Runs `job` on this backend's word of that many `lanes`, a number from its tuning.
    #[inline(always)]
    pub(in crate::backend) fn run_on_words(self, lanes: usize, job: impl WordJob) {
        match (self.isa, lanes) {
            #[cfg(isa = "x86")]
            (Isa::Avx2(avx2), 32) => self.run_on(avx2.xmm(), job),
            #[cfg(avx512)]
            (Isa::Avx512(avx512, _), 32) => self.run_on(avx512.avx2().xmm(), job),
            #[cfg(avx512)]
            (Isa::Avx512(avx512, _), 64) => self.run_on(avx512.ymm(), job),
            #[cfg(avx512)]
            (Isa::Avx512(avx512, _), _) => self.run_on(avx512.zmm(), job),
            _ => self.run_on_batch_words(job),
        }
    }

    /// The same on the widest word whose lanes a batch has room for.
    #[inline(always)]
    pub(in crate::backend) fn run_on_batch_words(self, job: impl WordJob) {
        match self.isa {
            Isa::Soft => self.run_on(0u32, job),
            #[cfg(isa = "x86")]
            Isa::Ssse3(ssse3) => self.run_on(ssse3.xmm(), job),
            #[cfg(isa = "x86")]
            Isa::Avx2(avx2) => self.run_on(avx2.ymm(), job),
            #[cfg(avx512)]
            Isa::Avx512(avx512, _) => self.run_on(avx512.avx2().ymm(), job),
            #[cfg(isa = "aarch64")]
            Isa::Neon => self.run_on(super::aarch64::Neon::zero(), job),
            #[cfg(isa = "armv7a")]
            Isa::Armv7Neon(_) => self.run_on(0u32, job),
        }
    }

    #[inline(always)]
    fn run_on<W: Word, J: WordJob>(self, proof: W, job: J) {
        proof.outline(
            self.mark,
            #[inline(always)]
            move |proof| job.run(proof, self.mark),
        );
    }
}

impl Outline for u32 {}

impl Word for u32 {
    const GROUPS: usize = 1;

    #[inline(always)]
    fn splat(self, group: u32) -> Self {
        group
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self & other
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self | other
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        self & !other
    }

    #[inline(always)]
    fn shift_left<const BITS: i32>(self) -> Self {
        self << BITS
    }

    #[inline(always)]
    fn shift_right<const BITS: i32>(self) -> Self {
        self >> BITS
    }

    /// Subtracts each bit from 0x80, which cannot borrow from the next byte. The shorter
    /// `(bits << 8) - bits` becomes a product, and some multipliers end early on small operands.
    #[inline(always)]
    fn spread_bit(self, index: usize) -> Self {
        0x8080_8080_u32.wrapping_sub(self >> index & 0x0101_0101) ^ 0x8080_8080
    }

    #[inline(always)]
    fn rotate_columns<const COLUMNS: usize>(self) -> Self {
        self.rotate_left(8 * COLUMNS as u32)
    }

    #[inline(always)]
    fn load_rows(self, source: &impl Source, first: usize) -> [Self; 4] {
        rows_of(&source.lane(first))
    }

    #[inline(always)]
    fn store_rows(rows: [Self; 4], sink: &mut impl Sink, first: usize) {
        sink.set_lane(first, &block_of(rows));
    }

    #[inline(always)]
    fn interleave(words: [Self; 2]) -> [Self; 2] {
        words
    }

    #[inline(always)]
    fn shuffle_interleaved([first, second]: [Self; 2], shuffle: &Shuffle8) -> [Self; 2] {
        let bytes = (u64::from(first) | u64::from(second) << 32).to_le_bytes();
        let mut moved = [[0; 4]; 2];
        unroll!(BYTE in [0, 1, 2, 3, 4, 5, 6, 7] {
            let source = shuffle.0.0[BYTE / 4 * 8 + BYTE % 4];
            moved[BYTE / 4][BYTE % 4] = bytes[usize::from(source % 8)];
        });
        [u32::from_le_bytes(moved[0]), u32::from_le_bytes(moved[1])]
    }
}

/// A block as four little-endian words. Going through an integer keeps `memcpy` out of firmware.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) const fn rows_of(block: &Block) -> [u32; 4] {
    let all = u128::from_le_bytes(*block);
    let (low, high) = (all as u64, (all >> 64) as u64);
    [
        low as u32,
        (low >> 32) as u32,
        high as u32,
        (high >> 32) as u32,
    ]
}

#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) const fn block_of([a, b, c, d]: [u32; 4]) -> Block {
    (a as u128 | (b as u128) << 32 | (c as u128) << 64 | (d as u128) << 96).to_le_bytes()
}
