//! NEON on 64-bit Arm.
//!
//! This module is built only for targets that have NEON, so its intrinsics are always sound.
#![allow(unsafe_code)]

use core::arch::aarch64::*;
use core::{arch::asm, ops::BitXor};

use super::block_kernel::BlockJob;
use super::simd::{Doubled, Permute, Register, Slicing, Table, Two, Vector};
use super::wide::{Sink, Source, WideJob};
use super::{Block, Job};

#[inline(never)]
pub(super) fn run<J: Job>(job: J) -> J::Output {
    job.run(Permute(Neon::new(&[0; 16])))
}

#[inline(never)]
pub(super) fn run_blocks<J: BlockJob>(job: J) -> J::Output {
    job.run(Permute(Neon::new(&[0; 16])))
}

#[inline(never)]
pub(super) fn run_wide(job: impl WideJob) {
    job.run(Neon::new(&[0; 16]));
}

#[derive(Clone, Copy)]
struct Neon(uint8x16_t);

impl Neon {
    #[inline(always)]
    fn new(bytes: &Block) -> Self {
        // SAFETY: it reads the 16 bytes of `bytes`, at any alignment.
        Self(unsafe { vld1q_u8(bytes.as_ptr()) })
    }
}

impl BitXor for Neon {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { veorq_u8(self.0, other.0) })
    }
}

impl Vector for Neon {
    #[inline(always)]
    fn broadcast(self, bytes: &Block) -> Self {
        Self::new(bytes)
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vandq_u8(self.0, other.0) })
    }

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vaddq_u8(self.0, other.0) })
    }

    #[inline(always)]
    fn high_nibbles(self) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vshrq_n_u8::<4>(self.0) })
    }

    #[inline(always)]
    fn shuffle(self, indexes: Self) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vqtbl1q_u8(self.0, indexes.0) })
    }

    #[inline(always)]
    fn lookup32(self, [first, second]: &[Table; 2]) -> Self {
        if cfg!(miri) {
            let less_16 = self.add(Self::new(&[0xf0; 16]));
            return self.lookup(first) ^ less_16.lookup(second);
        }
        let table = uint8x16x2_t(Self::new(&first.0).0, Self::new(&second.0).0);
        // SAFETY: the target has NEON.
        Self(unsafe { vqtbl2q_u8(table, self.0) })
    }

    /// Out-of-order Cortex-A cores take half as long for a 64-bit result. Through the intrinsic,
    /// LLVM adds moves that cost more than that gains.
    #[inline(always)]
    fn gather_first_half(self, sources: &Doubled) -> Self {
        if cfg!(miri) {
            return self.gather_doubled(sources);
        }
        let gathered;
        // SAFETY: the instruction has only its operands, and zeroes the second half of its result.
        unsafe {
            asm!("tbl {0:v}.8b, {{{1:v}.16b}}, {2:v}.8b", lateout(vreg) gathered, in(vreg) self.0,
                in(vreg) Self::new(&sources.0[0].0).0, options(pure, nomem, nostack, preserves_flags));
        }
        Self(gathered)
    }

    #[inline(always)]
    fn xor_now(self, other: Self) -> Self {
        let Self(mut sum) = self ^ other;
        if !cfg!(miri) {
            // SAFETY: the template is only a comment.
            unsafe {
                asm!("/* {0:v} */", inout(vreg) sum, options(pure, nomem, nostack, preserves_flags))
            };
        }
        Self(sum)
    }
}

impl Register for Neon {
    type Pair = Two<Self>;

    #[inline(always)]
    fn to_block(self) -> Block {
        let mut block = [0; 16];
        // SAFETY: it writes the 16 bytes of `block`, at any alignment.
        unsafe { vst1q_u8(block.as_mut_ptr(), self.0) };
        block
    }

    #[inline(always)]
    fn join(self, second: Self) -> Two<Self> {
        Two(self, second)
    }

    #[inline(always)]
    fn split(pair: Two<Self>) -> [Self; 2] {
        [pair.0, pair.1]
    }
}

/// Views a vector as 32-bit or 64-bit elements, for one operation.
macro_rules! as_elements {
    ($to:ident, $from:ident, $operation:expr, $($vector:expr),+) => {
        // SAFETY: the target has NEON.
        Neon(unsafe { $from($operation($($to($vector.0)),+)) })
    };
}

impl Slicing for Neon {
    const BLOCKS: usize = 1;

    #[inline(never)]
    fn apart(self, work: impl FnOnce()) {
        work();
    }

    #[inline(always)]
    fn load(self, source: &impl Source, first: usize) -> Self {
        Self::new(&source.lane(first))
    }

    #[inline(always)]
    fn store(self, sink: &mut impl Sink, first: usize) {
        sink.set_lane(first, &self.to_block());
    }

    #[inline(always)]
    fn splat32(self, value: u32) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vreinterpretq_u8_u32(vdupq_n_u32(value)) })
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vorrq_u8(self.0, other.0) })
    }

    #[inline(always)]
    fn and_not(self, other: Self) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vbicq_u8(self.0, other.0) })
    }

    #[inline(always)]
    fn shift_left32<const BITS: i32>(self) -> Self {
        as_elements!(
            vreinterpretq_u32_u8,
            vreinterpretq_u8_u32,
            vshlq_n_u32::<BITS>,
            self
        )
    }

    #[inline(always)]
    fn shift_right32<const BITS: i32>(self) -> Self {
        as_elements!(
            vreinterpretq_u32_u8,
            vreinterpretq_u8_u32,
            vshrq_n_u32::<BITS>,
            self
        )
    }

    #[inline(always)]
    fn test_bit(self, mask: u8) -> Self {
        // SAFETY: the target has NEON.
        Self(unsafe { vtstq_u8(self.0, vdupq_n_u8(mask)) })
    }

    #[inline(always)]
    fn zip32(self, other: Self) -> [Self; 2] {
        [
            as_elements!(
                vreinterpretq_u32_u8,
                vreinterpretq_u8_u32,
                vzip1q_u32,
                self,
                other
            ),
            as_elements!(
                vreinterpretq_u32_u8,
                vreinterpretq_u8_u32,
                vzip2q_u32,
                self,
                other
            ),
        ]
    }

    #[inline(always)]
    fn zip64(self, other: Self) -> [Self; 2] {
        [
            as_elements!(
                vreinterpretq_u64_u8,
                vreinterpretq_u8_u64,
                vzip1q_u64,
                self,
                other
            ),
            as_elements!(
                vreinterpretq_u64_u8,
                vreinterpretq_u8_u64,
                vzip2q_u64,
                self,
                other
            ),
        ]
    }
}
