//! Romulus-H behind the `digest` traits.

use super::compress::{HashInput, compress_all, halves};
use super::padding::pad;
use crate::backend::{Backend, Block, Guard, skinny::on_kernel};
use crate::wipe::wipe;
use digest::block_api::{
    self, BlockSizeUser, Buffer, BufferKindUser, Eager, FixedOutputCore, OutputSizeUser, Reset,
    UpdateCore,
};
use digest::common::hazmat::{DeserializeStateError, SerializableState, SerializedState};
use digest::{FixedOutputReset, HashMarker, Output, Update, consts::U32};

digest::buffer_fixed!(
    /// Romulus-H, a hash with a 32-byte digest.
    ///
    /// ```
    /// use skinny_romulus::{RomulusH, digest::Digest};
    ///
    /// let mut hasher = RomulusH::new();
    /// hasher.update("firmware ");
    /// hasher.update("image");
    /// assert_eq!(hasher.finalize_reset(), RomulusH::digest("firmware image"));
    /// ```
    ///
    /// `finalize_reset` wipes the hasher in place. The traits' methods that take it by value, such as
    /// `finalize`, move it, and Rust may leave up to 31 bytes of input where it was.
    ///
    /// A state saved with [`SerializableState`] is the same on every target and backend, and
    /// later releases will read it. Its 64 bytes are the two halves of the chaining value, the
    /// number of buffered bytes, and those bytes padded with zeros. A restored hasher uses
    /// [`Backend::detect`].
    pub struct RomulusH(RomulusHCore);
    // The macro's `Update`, `Clone` and `Reset` would copy input outside a guard, or leave it in the
    // buffer, so those are written out below.
    impl: Debug BlockSizeUser OutputSizeUser CoreProxy FixedOutput AlgorithmName Default HashMarker
        SerializableState;
);

impl RomulusH {
    /// The digest of `data`. Unlike [`Digest::digest`](digest::Digest::digest), which this stands in
    /// for, it leaves no copy of `data` behind.
    #[inline]
    #[must_use]
    pub fn digest(data: impl AsRef<[u8]>) -> Output<Self> {
        let mut digest = Output::<Self>::default();
        Self::digest_into(data.as_ref(), &mut digest);
        digest
    }

    #[cfg_attr(on_demand, inline)]
    fn digest_into(data: &[u8], digest: &mut Output<Self>) {
        let backend = Backend::detect();
        backend.guard(move |guard| {
            let mut core = RomulusHCore::new(backend);
            let (blocks, rest) = block_api::Block::<Self>::slice_as_chunks(data);
            core.compress(guard, blocks, false);
            core.finish(guard, rest, digest);
        });
    }

    /// Like `new`, on the given backend.
    #[must_use]
    pub fn with_backend(backend: Backend) -> Self {
        Self {
            core: RomulusHCore::new(backend),
            buffer: Buffer::<RomulusHCore>::default(),
        }
    }

    #[inline]
    pub(crate) fn backend(&self) -> Backend {
        self.core.backend
    }

    #[inline]
    pub(crate) fn chain(&self) -> &[Block; 2] {
        &self.core.chain
    }

    /// The input that is not in the chaining value yet.
    #[inline]
    pub(crate) fn buffered(&self) -> &[u8] {
        self.buffer.get_data()
    }
}

impl Update for RomulusH {
    #[cfg_attr(on_demand, inline)]
    fn update(&mut self, data: &[u8]) {
        let Self { core, buffer } = self;
        core.backend.guard(move |guard| {
            buffer.digest_blocks(data, |blocks| core.compress(guard, blocks, false));
        });
    }
}

impl Reset for RomulusH {
    #[inline]
    fn reset(&mut self) {
        self.core.reset();
        self.buffer.set(Default::default(), 0);
        zeroize::optimization_barrier(&self.buffer);
    }
}

impl FixedOutputReset for RomulusH {
    #[inline]
    fn finalize_into_reset(&mut self, out: &mut Output<Self>) {
        self.core.finalize_fixed_core(&mut self.buffer, out);
        self.reset();
    }
}

impl Clone for RomulusH {
    #[inline]
    fn clone(&self) -> Self {
        self.core.backend.copy_secret(self, |this| Self {
            core: RomulusHCore { ..this.core },
            buffer: this.buffer.clone(),
        })
    }
}

#[cfg(not(skinny_romulus_no_wipe))]
impl zeroize::ZeroizeOnDrop for RomulusH {}

/// [`RomulusH`] without its input buffer, for generic code such as `hmac`.
pub struct RomulusHCore {
    chain: [Block; 2],
    backend: Backend,
}

impl RomulusHCore {
    fn new(backend: Backend) -> Self {
        let chain = [[0; 16]; 2];
        Self { chain, backend }
    }

    #[inline(always)]
    fn compress(&mut self, guard: Guard<'_>, blocks: &[block_api::Block<Self>], is_last: bool) {
        let (chain, blocks) = (&mut self.chain, Blocks { blocks, is_last });
        on_kernel!(guard, |kernel| compress_all(kernel, chain, blocks));
    }

    /// `rest` is what follows the last whole block.
    #[inline(always)]
    fn finish(&mut self, guard: Guard<'_>, rest: &[u8], digest: &mut Output<Self>) {
        self.compress(guard, &[pad::<32>(rest).into()], true);
        digest.copy_from_slice(self.chain.as_flattened());
    }
}

impl Clone for RomulusHCore {
    #[inline]
    fn clone(&self) -> Self {
        self.backend.copy_secret(self, |this| Self { ..*this })
    }
}

struct Blocks<'a> {
    blocks: &'a [block_api::Block<RomulusHCore>],
    /// Whether `blocks` is the one padded block that ends the message.
    is_last: bool,
}

impl HashInput for Blocks<'_> {
    #[inline(always)]
    fn block(&mut self, index: usize) -> Option<([Block; 2], bool)> {
        Some((halves(&self.blocks.get(index)?.0), self.is_last))
    }
}

impl HashMarker for RomulusHCore {}

impl BlockSizeUser for RomulusHCore {
    type BlockSize = U32;
}

impl BufferKindUser for RomulusHCore {
    type BufferKind = Eager;
}

impl OutputSizeUser for RomulusHCore {
    type OutputSize = U32;
}

impl UpdateCore for RomulusHCore {
    #[cfg_attr(on_demand, inline)]
    fn update_blocks(&mut self, blocks: &[block_api::Block<Self>]) {
        self.backend
            .guard(|guard| self.compress(guard, blocks, false));
    }
}

impl FixedOutputCore for RomulusHCore {
    #[cfg_attr(on_demand, inline)]
    fn finalize_fixed_core(&mut self, buffer: &mut Buffer<Self>, out: &mut Output<Self>) {
        self.backend
            .guard(|guard| self.finish(guard, buffer.get_data(), out));
    }
}

impl Default for RomulusHCore {
    fn default() -> Self {
        Self::new(Backend::detect())
    }
}

impl Reset for RomulusHCore {
    fn reset(&mut self) {
        self.chain = [[0; 16]; 2];
        zeroize::optimization_barrier(&self.chain);
    }
}

impl SerializableState for RomulusHCore {
    type SerializedStateSize = U32;

    fn serialize(&self) -> SerializedState<Self> {
        let mut saved = SerializedState::<Self>::default();
        saved.copy_from_slice(self.chain.as_flattened());
        saved
    }

    fn deserialize(saved: &SerializedState<Self>) -> Result<Self, DeserializeStateError> {
        Ok(Self {
            chain: halves(&saved.0),
            backend: Backend::detect(),
        })
    }
}

algorithm_name!([] RomulusHCore, "Romulus-H");
holds_secret!([] RomulusHCore);

impl Drop for RomulusHCore {
    fn drop(&mut self) {
        wipe(&mut self.chain, [[0; 16]; 2]);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// No digest shows this, and the tests of each backend rely on it.
    #[test]
    fn hasher_stays_on_the_given_backend() {
        for backend in Backend::available() {
            let mut hasher = RomulusH::with_backend(backend);
            hasher.reset();
            assert_eq!(hasher.core.backend.name(), backend.name());
        }
    }
}
