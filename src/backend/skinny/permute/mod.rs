//! SKINNY with one block in one vector, written once over `Vector`.
//!
//! The approach is that of Adomnicai, Minematsu and Shigeri, "Fast Skinny-128 SIMD Implementations
//! for Sequential Modes of Operation", with a shorter round. A round is [`Sbox::substitute`] and
//! then `layout::Mix::apply`, in the chains of `chains` and under the stored keys of `stored` alike.

mod chains;
mod layout;
pub(super) mod planes;
mod sbox;
#[cfg(any(isa = "x86", test))]
mod sbox_carry;
mod sbox_nibble;
#[cfg(any(avx512, test))]
mod sbox_whole;
#[cfg(isa = "aarch64")]
mod sbox_window;
mod schedule;
mod stored;

use super::kernel::Job;
use crate::backend::arch::{self, Register, Watermark};
use chains::Permute;
use sbox::Sbox;
#[cfg(any(avx512, test))]
pub(super) use sbox_whole::Whole;

/// A vector and the circuit for the 8-bit S-box that suits its instructions.
pub(super) trait WithSbox: Register {
    type Sbox: Sbox;
}

#[cfg(isa = "x86")]
impl WithSbox for arch::x86::Xmm<arch::x86::Ssse3> {
    type Sbox = sbox_carry::Carry;
}

#[cfg(isa = "x86")]
impl WithSbox for arch::x86::Xmm<arch::x86::Avx2> {
    type Sbox = sbox_carry::Carry;
}

#[cfg(avx512)]
impl WithSbox for arch::x86::Xmm<arch::x86::Avx512> {
    type Sbox = sbox_carry::Carry;
}

#[cfg(test)]
impl WithSbox for arch::model::Model<1> {
    type Sbox = sbox_carry::Carry;
}

#[cfg(isa = "aarch64")]
impl WithSbox for arch::aarch64::Neon {
    type Sbox = sbox_window::Window;
}

#[inline(always)]
pub(super) fn run<V: WithSbox, J: Job>(proof: V, mark: Watermark<'_>, job: J) -> J::Output {
    run_with::<V::Sbox, V, J>(proof, mark, job)
}

/// [`run`] with an S-box other than the vector's own.
#[inline(always)]
pub(super) fn run_with<S: Sbox, V: Register, J: Job>(
    proof: V,
    mark: Watermark<'_>,
    job: J,
) -> J::Output {
    proof.outline(
        mark,
        #[inline(always)]
        move |proof| job.run(Permute::<V, S>::new(proof)),
    )
}
