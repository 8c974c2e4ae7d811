//! The fast path for long messages: a *run* of passes in which every lane only takes the next whole
//! piece of its message. The state then stays bitsliced, and no lane needs its mode consulted.

use super::lane::Lane;
use super::task::AsTask;
use crate::backend::arch::{MAX_LANES, prefetch};
use crate::backend::skinny::{Calls, Pieces, SlicedLanes};
use crate::mode::Direction;
use aead::array::Array;
use core::mem;

/// For fewer pieces than this, gathering the buffers costs more than a run saves.
const SHORTEST: usize = 3;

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

    // The buffers leave their jobs for the run, which is how safe code can hold all of them at once.
    let mut buffers: [&'a mut [u8]; MAX_LANES] = core::array::from_fn(|_| Default::default());
    let mut ahead: Pieces<'_> = core::array::from_fn(|_| Default::default());
    let mut in_step = true;
    for (((job, lane), buffer), ahead) in lanes.iter_mut().zip(&mut buffers).zip(&mut ahead) {
        *buffer = mem::take(&mut jobs[*job].task_mut().message.buffer);
        if let Some((cursor, own_domain)) = lane.feeding() {
            *ahead = &mut Array::slice_as_chunks_mut(buffer).0[cursor.index..];
            in_step &= (cursor.index, own_domain) == (shared.index, domain);
        }
    }

    for piece in 0..pieces {
        kernel.feed(&mut ahead, piece, decrypts);
        // The hardware does not follow this many streams. A cache line lasts four passes, so each
        // pass asks for the next line of a quarter of the lanes.
        for lane in (piece % 4..lanes.len()).step_by(4) {
            if let Some(later) = ahead[lane].get(piece + 8) {
                prefetch(later);
            }
        }
        if in_step {
            shared.advance();
            kernel.encrypt_again_under(shared.counter.tk1(domain));
            continue;
        }
        for ((_, lane), call) in lanes.iter_mut().zip(&mut *calls) {
            if let Some((cursor, domain)) = lane.feeding() {
                cursor.advance();
                call.tweakey[0] = cursor.counter.tk1(domain).to_block();
            }
        }
        kernel.encrypt_again(calls);
    }

    for ((job, lane), buffer) in lanes.iter_mut().zip(&mut buffers) {
        jobs[*job].task_mut().message.buffer = mem::take(buffer);
        if let (true, Some((cursor, _))) = (in_step, lane.feeding()) {
            *cursor = shared;
        }
    }
}
