//! From the `cipher` crate's buffers to one guarded call on bytes.

use crate::backend::skinny::MAX_LANES;
use crate::backend::{Backend, Guard};
use cipher::array::{Array, ArraySize, typenum::Unsigned};
use cipher::{Block, BlockSizeUser, InOut, InOutBuf, consts::U8};

/// A block cipher with its key. The public types are thin wrappers around one of these.
pub(crate) trait KeyedCipher: BlockSizeUser + Sized {
    fn backend(&self) -> Backend;

    /// A plain copy. The public `clone` makes it inside a guard.
    fn unguarded_copy(&self) -> Self;

    /// Works on whole blocks in place. `tweaks` has a tweak for each, or is empty if the cipher takes
    /// none. The guard must be that of [`Self::backend`].
    fn crypt<const DECRYPT: bool>(&self, guard: Guard<'_>, tweaks: &[u8], blocks: &mut [u8]);
}

/// The output, holding a copy of the input, since the kernels work in place. The blocks may be
/// secret, so they are copied inside a guard.
#[inline(always)]
fn in_place<'a, N: ArraySize>(
    _: Guard<'_>,
    mut blocks: InOutBuf<'_, 'a, Array<u8, N>>,
) -> &'a mut [u8] {
    let (input, output) = blocks.reborrow().into_raw();
    if !core::ptr::eq(input, output) {
        for mut block in blocks.reborrow() {
            *block.get_out() = block.clone_in();
        }
    }
    // No slice is longer than this, but the compiler forgets that and would link a panic.
    let (count, blocks) = (blocks.len().min(usize::MAX / N::USIZE), blocks.into_out());
    Array::slice_as_flattened_mut(blocks.get_mut(..count).unwrap_or_default())
}

#[inline]
pub(crate) fn one_block<C: KeyedCipher, const DECRYPT: bool>(
    cipher: &C,
    tweak: &[u8],
    mut block: InOut<'_, '_, Block<C>>,
) {
    cipher.backend().guard(move |guard| {
        *block.get_out() = block.clone_in();
        cipher.crypt::<DECRYPT>(guard, tweak, block.get_out());
    });
}

#[inline]
pub(crate) fn many_blocks<C: KeyedCipher, const DECRYPT: bool>(
    cipher: &C,
    tweaks: &[u8],
    blocks: InOutBuf<'_, '_, Block<C>>,
) {
    let backend = cipher.backend();
    backend.guard(move |guard| cipher.crypt::<DECRYPT>(guard, tweaks, in_place(guard, blocks)));
}

/// The bytes of blocks whose consecutive tweaks are written out at a time: a pass of the widest
/// kernel. Small processors never bitslice tweaks, so they spend stack on one long block's only.
const STRETCH_LEN: usize = match cfg!(any(simd, target_pointer_width = "64")) {
    true if cfg!(avx512) => 2 * 16 * MAX_LANES,
    true => 16 * MAX_LANES,
    false => 16,
};

/// Block `i` gets the tweak `first_tweak + i`.
#[inline]
pub(crate) fn consecutive_blocks<C: KeyedCipher, T: ArraySize, const DECRYPT: bool>(
    cipher: &C,
    first_tweak: &Array<u8, T>,
    blocks: InOutBuf<'_, '_, Block<C>>,
) {
    const { assert!(T::USIZE % 8 == 0 && T::USIZE <= 2 * C::BlockSize::USIZE) };
    cipher.backend().guard(move |guard| {
        let blocks = in_place(guard, blocks);
        let (room, mut index) = (&mut [0; 2 * STRETCH_LEN], 0);
        for stretch in blocks.chunks_mut(STRETCH_LEN) {
            let tweaks = &mut room[..stretch.len() / C::BlockSize::USIZE * T::USIZE];
            for tweak in Array::slice_as_chunks_mut(tweaks).0 {
                write_sum(tweak, first_tweak, index);
                index += 1;
            }
            cipher.crypt::<DECRYPT>(guard, tweaks, stretch);
        }
    });
}

/// Adds to a little-endian integer, and wraps around. `addend` must be below 2^63.
///
/// With so small an addend, a word carries exactly if its top bit falls from one to zero. Finding
/// that by a comparison would be a branch on some processors, and a tweak may be secret.
#[inline(always)]
fn write_sum<T: ArraySize>(sum: &mut Array<u8, T>, integer: &Array<u8, T>, mut addend: u64) {
    let words = Array::<u8, U8>::slice_as_chunks(integer).0;
    for (to, word) in sum.chunks_exact_mut(8).zip(words) {
        let before = u64::from_le_bytes(word.0);
        let after = before.wrapping_add(addend);
        to.copy_from_slice(&after.to_le_bytes());
        addend = (before & !after) >> 63;
    }
}
