//! Several full segments at once: on a kernel for runs, or else as a batch.

use super::segments::Cipher;
use crate::backend::Guard;
use crate::backend::skinny::{self, MAX_LANES, PLUS_ROUNDS};
use crate::batch::{self, Decrypt, Encrypt};
use crate::mode::{Direction, Message, Status};
use crate::romulus::{M, N, chain, run::Run, side_by_side};
use crate::{Member, Romulus};
use core::array::from_fn;

/// Making a run's keys and wiping its planes, in calls of its kernel.
const SETUP_CALLS: u64 = 2;

/// Takes as many of the first `count` segments of `rest` as suit one pass. It returns them, and how many
/// come before the first forgery, whose ciphertext it leaves in the output.
///
/// It is generic only so that a crate compiles it once, and only if it calls it.
#[inline(never)]
pub(super) fn process_some<'a, C: Cipher>(
    cipher: &Romulus,
    rest: &mut Run<'a>,
    count: usize,
) -> (Run<'a>, usize) {
    let member = C::MEMBER.unwrap_or(cipher.1);
    cipher.0.backend.guard(|guard| {
        let lanes = lanes_worth_using(guard, rest, count).filter(|_| member != Member::T);
        let mut run = rest.take(count.min(lanes.unwrap_or(MAX_LANES)));
        let authentic = guard.mark.outline(|| match lanes {
            Some(lanes) => guard
                .mark
                .outline(|| on_kernel(guard, cipher, lanes, &mut run)),
            None if run.count <= 8 => as_batch::<8>(guard, cipher, &mut run),
            None => as_batch::<MAX_LANES>(guard, cipher, &mut run),
        });
        (run, authentic)
    })
}

#[inline(always)]
fn lanes_worth_using(guard: Guard<'_>, run: &Run<'_>, count: usize) -> Option<usize> {
    let (lanes, pass) = skinny::cheapest_run_kernel(guard, count)?;
    let otherwise =
        skinny::costs(guard).map_or(100 * count as u64, |costs| costs.best_pass(count).cost);
    // A batch absorbs the associated data for every segment.
    let (calls, ad_calls) = (run.len as u64 / 16 + 2, run.ad.len() as u64 / 32);
    let is_cheaper = pass * (calls + SETUP_CALLS) + 100 * ad_calls < otherwise * (calls + ad_calls);
    (count >= lanes || is_cheaper).then_some(lanes)
}

#[inline(always)]
fn on_kernel(guard: Guard<'_>, cipher: &Romulus, lanes: usize, run: &mut Run<'_>) -> usize {
    let (key, is_m) = (&cipher.0.key, cipher.1 == Member::M);
    let authentic = side_by_side::process(guard, (key, is_m), lanes, run);
    if authentic < run.count && run.buffers.input.is_none() {
        let (nonce, tag, output) = (
            run.nonce(authentic),
            run.tag(authentic),
            &mut run.buffers.output,
        );
        let segment = &mut output.bytes[authentic * output.stride..][..run.len];
        let message = &mut Message::to_open(run.ad, segment, &tag);
        message.status = Status::Restoring;
        match is_m {
            false => chain::process::<N<false>, PLUS_ROUNDS>(guard, key, &nonce, message),
            true => chain::process::<M, PLUS_ROUNDS>(guard, key, &nonce, message),
        }
    }
    authentic
}

/// The jobs lie on the stack, so a few are spared making `JOBS` of them.
#[inline(never)]
fn as_batch<const JOBS: usize>(guard: Guard<'_>, cipher: &Romulus, run: &mut Run<'_>) -> usize {
    guard.mark.note();
    run.copy_input();
    let (ad, len, count) = (run.ad, run.len, run.count);
    let nonces: [_; JOBS] = from_fn(|index| (run.nonce(index).into(), run.tag(index).into()));
    let mut segments = run
        .buffers
        .output
        .bytes
        .chunks_mut(run.buffers.output.stride);
    let mut next = |len| {
        segments
            .next()
            .and_then(|rest| rest.get_mut(..len))
            .unwrap_or_default()
    };
    if run.direction == Direction::Encrypt {
        let mut jobs: [_; JOBS] =
            from_fn(|index| Encrypt::attached(cipher, &nonces[index].0, ad, next(len + 16)));
        return batch::encrypt(&mut jobs[..count]).map_or(0, |()| count);
    }
    let mut jobs: [_; JOBS] = from_fn(|index| {
        let (nonce, tag) = &nonces[index];
        Decrypt::new(cipher, nonce, ad, next(len), tag)
    });
    let _asked_below = batch::decrypt(&mut jobs[..count]);
    jobs.iter().take_while(|job| job.is_authentic()).count()
}
