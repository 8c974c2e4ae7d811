//! Several full segments at once: on a kernel for runs, or else as a batch.

use super::segments::Cipher;
use crate::backend::Guard;
use crate::backend::skinny::{self, MAX_LANES, PLUS_ROUNDS};
use crate::batch::{self, Decrypt, Encrypt};
use crate::mode::{Direction, Message, Status};
use crate::romulus::{M, N, chain, run::Run, side_by_side};
use crate::{Member, Nonce, Romulus};
use core::array::from_fn;

/// Takes as many of the first `count` segments of `rest` as suit one pass. It returns them, and how many
/// come before the first forgery, whose ciphertext it leaves in the output.
///
/// It is generic only so that a crate compiles it once, and only if it calls it.
#[inline(never)]
pub(super) fn process_some<'a, C: Cipher>(
    guard: Guard<'_>,
    cipher: &Romulus,
    rest: &mut Run<'a>,
    count: usize,
) -> (Run<'a>, usize) {
    let member = C::MEMBER.unwrap_or(cipher.1);
    let lanes = lanes_worth_using(guard, rest, count).filter(|_| member != Member::T);
    let mut run = rest.take(count.min(lanes.unwrap_or(MAX_LANES)));
    let authentic = match (lanes, run.count) {
        (Some(lanes), _) => guard
            .mark
            .outline(|| on_kernel(guard, cipher, lanes, &mut run)),
        (None, ..=4) => as_batch::<4>(guard, cipher, &mut run),
        (None, 5..=20) => as_batch::<20>(guard, cipher, &mut run),
        (None, _) => as_batch::<MAX_LANES>(guard, cipher, &mut run),
    };
    (run, authentic)
}

#[inline(always)]
fn lanes_worth_using(guard: Guard<'_>, run: &Run<'_>, count: usize) -> Option<usize> {
    let (lanes, pass) = skinny::cheapest_run_kernel(guard, count)?;
    let otherwise =
        skinny::costs(guard).map_or(100 * count as u64, |costs| costs.best_pass(count).cost);
    // A batch spends about a call on starting each job, and absorbs the associated data for each.
    let (calls, ad_calls) = (run.len as u64 / 16 + 2, run.ad.len() as u64 / 32);
    let is_cheaper = pass * calls + 100 * ad_calls < otherwise * (calls + 1 + ad_calls);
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

/// The jobs lie on the stack, so a few segments are spared making all that a batch could take.
#[inline(never)]
fn as_batch<const JOBS: usize>(guard: Guard<'_>, cipher: &Romulus, run: &mut Run<'_>) -> usize {
    guard.mark.note();
    run.copy_input();
    let (len, count, opens) = (run.len, run.count, run.direction == Direction::Decrypt);
    let mut inputs = [[Nonce::default(); 2]; JOBS];
    for (index, [nonce, tag]) in inputs.iter_mut().enumerate().take(count) {
        nonce.0 = run.nonce(index);
        if opens {
            tag.0 = run.tag(index);
        }
    }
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
    // Without optimisation, a frame for each spares the stack having room for both kinds of job.
    match opens {
        false => guard.mark.outline(|| {
            let seal =
                |index: usize| Encrypt::attached(cipher, &inputs[index][0], run.ad, next(len + 16));
            batch::encrypt(&mut from_fn::<_, JOBS, _>(seal)[..count]).map_or(0, |()| count)
        }),
        true => guard.mark.outline(|| {
            let jobs = &mut from_fn::<_, JOBS, _>(|index| {
                let [nonce, tag] = &inputs[index];
                Decrypt::new(cipher, nonce, run.ad, next(len), tag)
            });
            let _asked_below = batch::decrypt(&mut jobs[..count]);
            jobs.iter().take_while(|job| job.is_authentic()).count()
        }),
    }
}
