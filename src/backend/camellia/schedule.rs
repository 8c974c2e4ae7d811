//! The key schedule.

use super::circuit::OnIntegers;
use super::network::{Rounds, Through, xor};
use super::spec::{LONG_KEY_SOURCES, MIXED_PAIR, Pair, SHORT_KEY_SOURCES, SIGMA, pair_of};
use crate::backend::arch::Watermark;

/// Fills in the subkeys in the order of encryption, and in that of decryption.
#[inline(never)]
pub(super) fn expand(mark: Watermark<'_>, key: &[u8], [forwards, backwards]: [&mut [Pair]; 2]) {
    mark.note();
    let (left, rest) = key.split_first_chunk().unwrap_or((&[0; 16], &[]));
    let right = match (rest.first_chunk(), rest.first_chunk().copied()) {
        (Some(whole), _) => u128::from_be_bytes(*whole),
        (_, Some(half)) => {
            let half = u64::from_be_bytes(half);
            u128::from(half) << 64 | u128::from(!half)
        }
        _ => 0,
    };
    let (left, right) = (pair_of(u128::from_be_bytes(*left)), pair_of(right));
    let (mut values, mut state) = ([left, right, left, left], left);
    // Each step adds a part of the key and runs two rounds. A short key has no use for the last.
    for (step, sigma) in SIGMA.chunks(1).enumerate().take(2 + rest.len().min(1)) {
        let part = if step == 1 { left } else { right };
        state = [xor(state[0], part[0]), xor(state[1], part[1])];
        Through(OnIntegers(mark)).run(&mut state, sigma);
        values[2 + step / 2 % 2] = state;
    }

    let sources = match rest {
        [] => SHORT_KEY_SOURCES,
        _ => LONG_KEY_SOURCES,
    };
    for (pair, &source) in forwards.iter_mut().zip(sources) {
        *pair = cut(&values, source);
    }
    if let ([], Some(pair)) = (rest, forwards.get_mut(MIXED_PAIR.0)) {
        pair[1] = cut(&values, MIXED_PAIR.1)[1];
    }
    // The pairs at both ends are added to the whole block, so they keep their order within.
    for (index, (to, &[a, b])) in backwards.iter_mut().rev().zip(&*forwards).enumerate() {
        let is_end = index == 0 || index + 1 == forwards.len();
        *to = if is_end { [a, b] } else { [b, a] };
    }
}

/// This goes by quarters, since small processors call a routine to shift 128 bits.
#[inline(always)]
fn cut(values: &[Pair; 4], (value, rotation): (u8, u8)) -> Pair {
    let (quarters, bits) = (values[usize::from(value % 4)].as_flattened(), rotation % 32);
    let quarter = |index: usize| {
        let from = index + usize::from(rotation / 32);
        quarters[from % 4] << bits | quarters[(from + 1) % 4] >> 1 >> (31 - bits)
    };
    [[quarter(0), quarter(1)], [quarter(2), quarter(3)]]
}
