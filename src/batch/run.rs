//! The fast path for long messages: a *run* of passes in which every lane only takes the next whole
//! piece of its message. The state then stays bitsliced, and no lane needs its mode consulted.

use super::lane::Lane;
use super::task::AsTask;
use crate::backend::arch::{Block, MAX_LANES, prefetch};
use crate::backend::skinny::{Calls, Pieces, SlicedLanes};
use crate::mode::Direction;
use aead::{array::Array, consts::U16};

/// For fewer pieces than this, gathering the buffers costs more than a run saves.
const SHORTEST: usize = 3;

/// The pieces that are copied from each buffer at a time: a cache line's worth. The kernel then finds
/// a pass's pieces side by side, and buffers that share a cache set do not evict each other.
const STAGED: usize = 4;

/// Goes on from the kernel's last pass for as many more as every lane allows.
#[inline]
pub(super) fn run_if_possible<'a>(
    jobs: &mut [impl AsTask<'a>],
    lanes: &mut [(usize, Lane)],
    calls: &mut Calls,
    kernel: &mut dyn SlicedLanes,
) {
    let mut pieces = usize::MAX;
    for (job, lane) in &mut *lanes {
        let Some((cursor, _)) = lane.feeding() else {
            return;
        };
        // The last piece is left to the mode.
        let whole = jobs[*job].task().message.buffer.len().saturating_sub(1) / 16;
        pieces = pieces.min(whole.saturating_sub(cursor.index));
        if pieces < SHORTEST {
            return;
        }
    }
    run(jobs, lanes, calls, kernel, pieces);
}

#[inline(never)]
fn run<'a>(
    jobs: &mut [impl AsTask<'a>],
    lanes: &mut [(usize, Lane)],
    calls: &mut Calls,
    kernel: &mut dyn SlicedLanes,
    pieces: usize,
) {
    let Some((job, lane)) = lanes.first_mut() else {
        return;
    };
    // A round of a batch only seals, only opens or only restores, so any job knows the direction.
    let decrypts = jobs[*job].task().message.direction() == Direction::Decrypt;
    let Some((&mut mut shared, domain)) = lane.feeding() else {
        return;
    };

    let (mut starts, mut in_step) = ([0; MAX_LANES], true);
    for ((_, lane), start) in lanes.iter_mut().zip(&mut starts) {
        if let Some((cursor, own_domain)) = lane.feeding() {
            *start = cursor.index;
            in_step &= (cursor.index, own_domain) == (shared.index, domain);
        }
    }

    let staged = &mut [Pieces([[0; 16]; MAX_LANES]); STAGED];
    for done in (0..pieces).step_by(STAGED) {
        let count = STAGED.min(pieces - done);
        for (lane, ((job, _), start)) in lanes.iter().zip(&starts).enumerate() {
            let ahead = pieces_from(&mut jobs[*job], start + done);
            // The hardware does not follow this many streams.
            if let Some(later) = ahead.get(2 * STAGED) {
                prefetch(later);
            }
            for_first(count, ahead, |index, piece| staged[index].0[lane] = *piece);
        }
        for pieces in &mut staged[..count] {
            kernel.feed(pieces, decrypts);
            if in_step {
                shared.advance();
                kernel.encrypt_again_under(shared.counter.tk1(domain));
            } else {
                advance_each(lanes, calls);
                kernel.encrypt_again(calls);
            }
        }
        for (lane, ((job, _), start)) in lanes.iter().zip(&starts).enumerate() {
            let ahead = pieces_from(&mut jobs[*job], start + done);
            for_first(count, ahead, |index, piece| *piece = staged[index].0[lane]);
        }
    }

    for (_, lane) in lanes {
        if let (true, Some((cursor, _))) = (in_step, lane.feeding()) {
            *cursor = shared;
        }
    }
}

#[inline(always)]
fn pieces_from<'j, 'a: 'j>(job: &'j mut impl AsTask<'a>, first: usize) -> &'j mut [Array<u8, U16>] {
    &mut Array::slice_as_chunks_mut(job.task_mut().message.buffer).0[first..]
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
        if let Some((cursor, domain)) = lane.feeding() {
            cursor.advance();
            call.tweakey[0] = cursor.counter.tk1(domain).to_block();
        }
    }
}
