//! The calls that Romulus-T and -H make two at a time. A lane makes them one after the other.

use super::scheduler::Call;
use crate::backend::Block;
use crate::backend::skinny::{Bytes, Encoding, HalfTk1, Unencoded};
use crate::romulus::{Flow, HashCipher, TCipher};

/// The block that is not in the lane: that of the second call, and then the result of the first.
#[derive(Clone, Copy)]
pub(super) struct Pair {
    other: Block,
    progress: Progress,
}

#[derive(Clone, Copy)]
enum Progress {
    /// The lane has the first block, and there is no second call.
    Single,
    /// The lane has the first block. The second call has the same tweakey, or else this TK1.
    First(Option<HalfTk1>),
    Second,
}

impl Pair {
    /// With no call under way, so that [`Self::results`] gives the lane's block and then `other`.
    #[inline(always)]
    pub(super) const fn holding(other: Block) -> Self {
        let progress = Progress::Single;
        Self { other, progress }
    }

    /// The results of both calls, unless the second is still to be made, which this then sets up.
    #[inline(always)]
    pub(super) fn results(&mut self, call: &mut Call<'_>) -> Option<[Bytes; 2]> {
        let (in_lane, other) = (Unencoded.load(call.block()), Unencoded.load(&self.other));
        match self.progress {
            Progress::Single => Some([in_lane, other]),
            Progress::Second => Some([other, in_lane]),
            Progress::First(tk1) => {
                if let Some(tk1) = tk1 {
                    call.set_tk::<1>(tk1.to_block());
                }
                core::mem::swap(call.block(), &mut self.other);
                self.progress = Progress::Second;
                None
            }
        }
    }
}

/// The cipher that notes such calls in a lane. `K` is Romulus-T's long-term key, or nothing.
pub(super) struct NotedPair<'a, 'c, K>(
    pub(super) &'a mut Call<'c>,
    pub(super) &'a mut Pair,
    pub(super) K,
);

impl<K> NotedPair<'_, '_, K> {
    #[inline(always)]
    fn note(
        &mut self,
        blocks: &[Bytes; 2],
        [tk1, tk2, tk3]: [Block; 3],
        progress: Progress,
    ) -> Flow {
        let Self(call, pair, _) = self;
        *call.block() = Unencoded.store(blocks[0]);
        (pair.other, pair.progress) = (Unencoded.store(blocks[1]), progress);
        call.set_tk::<1>(tk1);
        call.set_tk::<2>(tk2);
        call.set_tk::<3>(tk3);
        Flow::Break(())
    }
}

impl<K> HashCipher<Bytes> for NotedPair<'_, '_, K> {
    #[inline(always)]
    fn hash(&mut self, blocks: &mut [Bytes; 2], [tk1, tk2, tk3]: [Bytes; 3]) -> Flow {
        let tweakey = [
            Unencoded.store(tk1),
            Unencoded.store(tk2),
            Unencoded.store(tk3),
        ];
        self.note(blocks, tweakey, Progress::First(None))
    }
}

impl TCipher<Bytes> for NotedPair<'_, '_, &Block> {
    #[inline(always)]
    fn under_key(&mut self, blocks: &mut [Bytes; 2], tk1: HalfTk1, tk2: Bytes) -> Flow {
        self.note(
            blocks,
            [tk1.to_block(), Unencoded.store(tk2), *self.2],
            Progress::Single,
        )
    }

    #[inline(always)]
    fn under_piece_key(
        &mut self,
        blocks: &mut [Bytes; 2],
        tk1: HalfTk1,
        key: Bytes,
        is_last: bool,
    ) -> Flow {
        let progress = match is_last {
            true => Progress::Single,
            false => Progress::First(Some(tk1.in_next_domain())),
        };
        self.note(
            blocks,
            [tk1.to_block(), [0; 16], Unencoded.store(key)],
            progress,
        )
    }
}
