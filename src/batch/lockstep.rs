//! The fast path for long messages: passes in *lockstep*, in which every lane only takes the next whole
//! piece of its message. The state then stays bitsliced, and no lane needs its mode consulted.

use super::lane::Lane;
use super::message_job::AsMessageJob;
use crate::backend::arch::{Block, prefetch};
use crate::backend::skinny::{Calls, MAX_LANES, Pieces, SlicedLanes};
use crate::mode::Direction;
use crate::romulus::Feeding;
use aead::{array::Array, consts::U16};

/// For fewer pieces than this, gathering the buffers costs more than it saves.
const SHORTEST: usize = 3;

/// The pieces that are copied from each buffer at a time: a cache line's worth. The kernel then finds
/// a pass's pieces side by side, and buffers that share a cache set do not evict each other.
const STAGED: usize = 4;

/// Goes on from the kernel's last pass for as many more as every lane allows.
#[inline]
pub(super) fn if_possible<'a>(
    jobs: &mut [impl AsMessageJob<'a>],
    lanes: &mut [(usize, Lane)],
    calls: &mut Calls,
    kernel: &mut dyn SlicedLanes,
) {
    let mut pieces = usize::MAX;
    for (job, lane) in &mut *lanes {
        let message = &jobs[*job].common().message;
        pieces = pieces.min(
            lane.feeding()
                .map_or(0, |it| it.pieces_left(message.buffer)),
        );
        if pieces < SHORTEST {
            return;
        }
    }
    passes(jobs, lanes, calls, kernel, pieces);
}

#[inline(never)]
fn passes<'a>(
    jobs: &mut [impl AsMessageJob<'a>],
    lanes: &mut [(usize, Lane)],
    calls: &mut Calls,
    kernel: &mut dyn SlicedLanes,
    pieces: usize,
) {
    let Some((job, lane)) = lanes.first_mut() else {
        return;
    };
    // A round of a batch only seals, only opens or only restores, so any job knows the direction.
    let decrypts = jobs[*job].common().message.direction() == Direction::Decrypt;
    let Some(Feeding { cursor, domain }) = lane.feeding() else {
        return;
    };
    // If all lanes have come equally far, one cursor serves them all until the end.
    let cursor = &mut { *cursor };
    let (mut shared, mut is_shared) = (Feeding { cursor, domain }, true);
    let mut starts = [0; MAX_LANES];
    for ((_, lane), start) in lanes.iter_mut().zip(&mut starts) {
        if let Some(own) = lane.feeding() {
            *start = own.cursor.index;
            is_shared &= (own.cursor.index, own.domain) == (shared.cursor.index, domain);
        }
    }

    let staged = &mut [Pieces([[0; 16]; MAX_LANES]); STAGED];
    for done in (0..pieces).step_by(STAGED) {
        let count = STAGED.min(pieces - done);
        for (lane, ((job, _), start)) in lanes.iter().zip(&starts).enumerate() {
            let ahead = pieces_from(&mut jobs[*job], start + done);
            // The hardware does not follow this many streams.
            if let Some(later) = ahead.get(2 * STAGED) {
                prefetch(later.as_ptr());
            }
            for_first(count, ahead, |index, piece| staged[index].0[lane] = *piece);
        }
        for pieces in &mut staged[..count] {
            kernel.feed(calls, pieces, decrypts);
            if !is_shared {
                advance_each(lanes, calls);
            }
            kernel.encrypt_again(calls, is_shared.then(|| shared.next_tk1()));
        }
        for (lane, ((job, _), start)) in lanes.iter().zip(&starts).enumerate() {
            let ahead = pieces_from(&mut jobs[*job], start + done);
            for_first(count, ahead, |index, piece| *piece = staged[index].0[lane]);
        }
    }

    for (_, lane) in lanes {
        if let (true, Some(own)) = (is_shared, lane.feeding()) {
            *own.cursor = *shared.cursor;
        }
    }
}

#[inline(always)]
fn pieces_from<'j, 'a: 'j>(
    job: &'j mut impl AsMessageJob<'a>,
    first: usize,
) -> &'j mut [Array<u8, U16>] {
    &mut Array::slice_as_chunks_mut(job.common_mut().message.buffer).0[first..]
}

/// Visits the first `count` pieces, of at most [`STAGED`]. The constant bound unrolls the loop.
#[inline(always)]
fn for_first(
    count: usize,
    pieces: &mut [Array<u8, U16>],
    mut visit: impl FnMut(usize, &mut Block),
) {
    let pieces = &mut pieces[..count];
    for index in 0..STAGED {
        if let Some(piece) = pieces.get_mut(index) {
            visit(index, &mut piece.0);
        }
    }
}

/// Gives each lane the TK1 of its next piece.
#[inline(always)]
fn advance_each(lanes: &mut [(usize, Lane)], calls: &mut Calls) {
    for ((_, lane), call) in lanes.iter_mut().zip(calls) {
        if let Some(mut feeding) = lane.feeding() {
            call.tweakey[0] = feeding.next_tk1().to_block();
        }
    }
}
