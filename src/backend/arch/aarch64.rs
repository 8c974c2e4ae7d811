//! NEON on 64-bit Arm.
//!
//! This module is built only for targets that have NEON, so its intrinsics are always sound.
#![allow(unsafe_code)]

use core::arch::aarch64::*;
use core::{arch::asm, mem::transmute, ops::BitXor};

use super::{
    Block, Doubled, Gates, Integers, Outline, Register, Sink, Table, Two, Vector, WordVector,
};

#[derive(Clone, Copy)]
pub(crate) struct Neon(pub(crate) uint8x16_t);

/// The build proves NEON, so there is nothing to detect.
impl From<Integers> for Neon {
    #[inline(always)]
    fn from(_: Integers) -> Self {
        Self::zero()
    }
}

/// Whether the processor has the SHA3 extension, whose `eor3` and `bcax` each do the work of two gates.
#[cfg(not(miri))]
#[inline(always)]
pub(crate) fn has_sha3() -> bool {
    cpufeatures::new!(sha3, "sha3");
    sha3::get()
}

impl Outline for Neon {
    /// Making the proof anew spares the call an argument.
    #[inline(always)]
    fn outline<T>(self, mark: super::Watermark<'_>, work: impl FnOnce(Self) -> T) -> T {
        mark.outline(
            #[inline(always)]
            move || work(Self::zero()),
        )
    }
}

impl Neon {
    #[inline(always)]
    pub(crate) fn zero() -> Self {
        Self::new(&[0; 16])
    }

    intrinsics! {
        pub(crate) fn new(bytes: &Block) -> Self = Self(vld1q_u8(bytes.as_ptr()));
        pub(crate) fn bytes(self) -> Block = transmute::<uint8x16_t, Block>(self.0);
        pub(crate) fn top_bits(self) -> Self = Self(vandq_u8(self.0, vdupq_n_u8(0x80)));
        pub(crate) fn rotate_bytes_right(self) -> Self =
            Self(vsliq_n_u8::<7>(vshrq_n_u8::<1>(self.0), self.0));
    }
}

#[cfg(not(miri))]
#[inline(always)]
pub(super) fn prefetch(address: *const u8) {
    // SAFETY: the instruction is only a hint, and never faults.
    unsafe {
        asm!("prfm pldl2keep, [{}]", in(reg) address, options(readonly, nostack, preserves_flags))
    };
}

/// Gives `make` a copy of `key` in a register that is known, and zeroes that register afterwards.
#[cfg(all(wipes, not(unoptimized)))]
#[inline(always)]
pub(crate) fn through_register<T>(key: &Block, make: impl FnOnce(Block) -> T) -> T {
    struct Clear;

    impl Drop for Clear {
        #[inline(always)]
        fn drop(&mut self) {
            // SAFETY: there is no instruction; the compiler only has to put zero in the register.
            unsafe { asm!("", in("v0") Neon::zero().0, options(nostack, preserves_flags)) };
        }
    }

    let (mut key, _afterwards) = (Neon::new(key), Clear);
    // SAFETY: likewise.
    unsafe { asm!("", inout("v0") key.0, options(nostack, preserves_flags)) };
    make(key.bytes())
}

impl BitXor for Neon {
    type Output = Self;

    intrinsics! {
        fn bitxor(self, other: Self) -> Self = Self(veorq_u8(self.0, other.0));
    }
}

impl Vector for Neon {
    intrinsics! {
        fn broadcast(self, bytes: &Block) -> Self = Self(vld1q_u8(bytes.as_ptr()));
        fn load_half(self, words: &[u32; 2]) -> Self =
            Self(vcombine_u8(vld1_u8(words.as_ptr().cast()), vdup_n_u8(0)));
        fn and(self, other: Self) -> Self = Self(vandq_u8(self.0, other.0));
        fn add(self, other: Self) -> Self = Self(vaddq_u8(self.0, other.0));
        fn high_nibbles(self) -> Self = Self(vshrq_n_u8::<4>(self.0));
        fn shuffle(self, indexes: Self) -> Self = Self(vqtbl1q_u8(self.0, indexes.0));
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
    fn xor_in_order(self, other: Self) -> Self {
        let Self(mut sum) = self ^ other;
        if !cfg!(miri) {
            // SAFETY: the template is only a comment.
            unsafe {
                asm!("/* {0:v} */", inout(vreg) sum, options(pure, nomem, nostack, preserves_flags))
            };
        }
        Self(sum)
    }

    #[cfg(feature = "camellia")]
    #[inline(always)]
    fn offer_aes(self, work: impl super::aes::AesWork<Self>) {
        match AesExtension::detect() {
            Some(aes) => work.with_aes(aes),
            None => work.without_aes(),
        }
    }
}

/// Proof of the AES instructions.
#[cfg(feature = "camellia")]
#[derive(Clone, Copy)]
pub(super) struct AesExtension(());

#[cfg(feature = "camellia")]
impl AesExtension {
    #[inline(always)]
    pub(super) fn detect() -> Option<Self> {
        cpufeatures::new!(has_aes, "aes");
        (!cfg!(miri) && has_aes::get()).then_some(Self(()))
    }
}

#[cfg(feature = "camellia")]
impl super::aes::Aes<Neon> for AesExtension {
    /// As assembly, this needs no function that is compiled for the extension.
    #[inline(always)]
    fn substitute<const INVERSE: bool>(self, Neon(mut a): Neon, b: Neon) -> Neon {
        // SAFETY: `self` proves the instructions, which have only their operands.
        unsafe {
            asm!(".arch_extension aes",
                ".if {inverse}", "aesd {0:v}.16b, {1:v}.16b", ".else", "aese {0:v}.16b, {1:v}.16b", ".endif",
                inout(vreg) a, in(vreg) b.0, inverse = const INVERSE as u8,
                options(pure, nomem, nostack, preserves_flags));
        }
        Neon(a)
    }
}

impl Register for Neon {
    super::vector::pair_of_two_vectors!();

    intrinsics! {
        fn to_block(self) -> Block = transmute::<uint8x16_t, Block>(self.0);
        fn to_halves(self) -> [[u32; 2]; 2] = transmute::<uint8x16_t, [[u32; 2]; 2]>(self.0);
        fn load_halves(self, halves: &[[u32; 2]; 2]) -> Self = Self(vld1q_u8(halves.as_ptr().cast()));
    }
}

/// Applies `$operation` to vectors seen as elements of 32 or 64 bits.
macro_rules! on_elements {
    (32, $($rest:tt)+) => { on_elements!(vreinterpretq_u32_u8, vreinterpretq_u8_u32, $($rest)+) };
    (64, $($rest:tt)+) => { on_elements!(vreinterpretq_u64_u8, vreinterpretq_u8_u64, $($rest)+) };
    ($to:ident, $from:ident, $operation:expr, $($vector:expr),+) => {
        Neon($from($operation($($to($vector.0)),+)))
    };
}

impl Gates for Neon {
    const SPLATS_AS_IT_LOADS: bool = true;

    intrinsics! {
        fn splat(self, group: u32) -> Self = Self(vreinterpretq_u8_u32(vdupq_n_u32(group)));
        fn or(self, other: Self) -> Self = Self(vorrq_u8(self.0, other.0));
        fn and_not(self, other: Self) -> Self = Self(vbicq_u8(self.0, other.0));
        fn shift_left<const BITS: i32>(self) -> Self = on_elements!(32, vshlq_n_u32::<BITS>, self);
        fn shift_right<const BITS: i32>(self) -> Self = on_elements!(32, vshrq_n_u32::<BITS>, self);
        fn insert(self, other: Self, mask: u32) -> Option<Self> =
            Some(Self(vbslq_u8(self.splat(mask).0, other.0, self.0)));
    }

    /// Through the intrinsic, LLVM makes three instructions of this one.
    #[inline(always)]
    fn spread_bit(self, index: usize) -> Self {
        let Self(mut bits) = self.splat(0x0101_0101 << index);
        // SAFETY: the target has NEON, and the instruction has only its operands.
        unsafe {
            match cfg!(miri) {
                true => bits = vtstq_u8(self.0, bits),
                false => {
                    asm!("cmtst {0:v}.16b, {1:v}.16b, {2:v}.16b", lateout(vreg) bits, in(vreg) self.0,
                    in(vreg) bits, options(pure, nomem, nostack, preserves_flags))
                }
            }
        }
        Self(bits)
    }
}

impl WordVector for Neon {
    #[inline(always)]
    fn store(self, sink: &mut impl Sink, first: usize) {
        sink.set_lane(first, &self.bytes());
    }

    intrinsics! {
        fn zip32(self, other: Self) -> [Self; 2] =
            [on_elements!(32, vzip1q_u32, self, other), on_elements!(32, vzip2q_u32, self, other)];
        fn zip64(self, other: Self) -> [Self; 2] =
            [on_elements!(64, vzip1q_u64, self, other), on_elements!(64, vzip2q_u64, self, other)];
    }
}
