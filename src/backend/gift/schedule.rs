//! The round keys and constants, each in the layout that holds after its round.
//!
//! The key is four words, X(0) to X(3) from its end, and X(n + 4) is one step from X(n). Round `r`
//! of GIFT-64 takes the halves of X(r), and that of GIFT-128 takes X(r) and X(r + 2).

use super::slices::{position_of, swap_within, words_of};
use super::spec::{self, cell_at, key_source};
use crate::backend::arch::{Block, Watermark};
use crate::backend::planes::swap_bits;

/// The words for the two slices that take a key. That of slice 1 is inverted.
pub(super) type RoundKey = [u32; 2];

/// What a round adds to each slice.
#[inline(always)]
pub(super) fn addends<const BITS: usize>(&[low, high]: &RoundKey, constant: u32) -> [u32; 4] {
    match BITS {
        64 => [low, high, 0, constant],
        _ => [0, low, high, constant],
    }
}

/// What a round adds to slice 3, inverted.
const fn constant(bits: usize, round: usize) -> u32 {
    let (plain, mut word, mut bit) = (spec::constant(bits, round), 0, 0);
    while bit < 32 {
        word |= (plain >> cell_at(bits, round + 1, position_of(bits, bit)) & 1) << bit;
        bit += 1;
    }
    !word
}

const CONSTANTS_64: [u32; 28] = const_array!(28, |round| constant(64, round));
pub(super) const CONSTANTS_128: [u32; 40] = const_array!(40, |round| constant(128, round));

#[inline(always)]
pub(super) fn constants<const BITS: usize>() -> &'static [u32] {
    match BITS {
        64 => &CONSTANTS_64,
        _ => &CONSTANTS_128,
    }
}

/// Works in place, since returning the keys would take a second copy of them on the stack.
#[cfg_attr(any(large_cpu, unoptimized), inline(never))]
#[cfg_attr(not(any(large_cpu, unoptimized)), inline(always))]
pub(super) fn expand<const BITS: usize, const ROUNDS: usize>(
    mark: Watermark<'_>,
    key: &Block,
    keys: &mut [RoundKey; ROUNDS],
) {
    const { assert!(ROUNDS == spec::rounds(BITS)) };
    mark.note();
    let words = words_of(u128::from_be_bytes(*key));
    match const { BITS } {
        64 => expand_64(words, keys),
        _ => expand_128(words, keys),
    }
}

#[cfg_attr(not(unoptimized), inline(always))]
fn expand_64(words: [u32; 4], keys: &mut [RoundKey]) {
    unroll!(PHASE in [0, 1, 2, 3] {
        let mut word = to_layout::<64, PHASE>(words[PHASE]);
        for cycle in keys.chunks_exact_mut(4) {
            // The halves lie as two blocks would, and each must go to both blocks.
            let (low, high) = swap_bits::<u32, 4>(word, word, 0x0f0f_0f0f);
            cycle[PHASE] = [low, !high];
            word = step::<64, PHASE, 1>(word);
        }
    });
}

#[cfg_attr(not(unoptimized), inline(always))]
fn expand_128(words: [u32; 4], keys: &mut [RoundKey]) {
    // The plain words wait in place of the first ten keys, which spares firmware's stack.
    unroll!(N in [0, 1, 2, 3] {
        // The last layout of a cycle is the specification's.
        let stepped = step::<128, 4, 1>(words[N]);
        let plain = [words[N], stepped, step::<128, 4, 1>(stepped)];
        unroll!(STEPS in [0, 1, 2] {
            let index = N + 4 * STEPS;
            if index < 10 {
                keys[index][0] = plain[STEPS];
            }
            if let Some(round) = index.checked_sub(2) {
                keys[round][1] = plain[STEPS];
            }
        });
    });
    unroll!(PHASE in [0, 1, 2, 3, 4] {
        unroll!(CYCLE in [0, 1] {
            if let Some(keys) = keys[5 * CYCLE + PHASE..].first_chunk_mut() {
                expand_every_tenth::<PHASE>(keys);
            }
        });
    });
}

/// Puts the first key in its layout, and derives the others of that layout. Ten rounds on, each
/// word is a few steps from the other, which is cheaper than changing the layout of a new word.
///
/// Inlined on a small processor, its ten calls would be interleaved and spill their words.
#[cfg_attr(large_cpu, inline)]
#[cfg_attr(not(large_cpu), inline(never))]
fn expand_every_tenth<const PHASE: usize>(keys: &mut [RoundKey; 31]) {
    let [v, u] = keys[0];
    let (mut v, mut u) = (to_layout::<128, PHASE>(v), to_layout::<128, PHASE>(u));
    keys[0] = [!v, u];
    unroll!(ROUND in [10, 20, 30] {
        (v, u) = (step::<128, PHASE, 2>(u), step::<128, PHASE, 3>(v));
        keys[ROUND] = [!v, u];
    });
}

/// For each bit of a key word after round `phase`, the bit of the plain word that it is.
const fn layout(bits: usize, phase: usize) -> [usize; 32] {
    const_array!(32, |bit| {
        let half = if bits == 64 { bit / 4 % 2 } else { 0 };
        16 * half + cell_at(bits, phase + 1, position_of(bits, bit))
    })
}

/// The bits under `mask`, and how far to the left they go.
#[derive(Clone, Copy)]
struct Shift {
    mask: u32,
    distance: u32,
}

impl Shift {
    const NONE: Self = Self {
        mask: 0,
        distance: 0,
    };
}

#[cfg_attr(not(unoptimized), inline(always))]
fn to_layout<const BITS: usize, const PHASE: usize>(mut word: u32) -> u32 {
    unroll!(SWAP in [0, 1, 2, 3, 4] {
        let Shift { mask, distance } = const { swaps(layout(BITS, PHASE))[SWAP] };
        word = swap_within(word, mask, distance);
    });
    word
}

/// A layout only reorders and inverts the five bits of a bit's number, and one swap within the word
/// puts one of those right.
const fn swaps(wanted: [usize; 32]) -> [Shift; 5] {
    /// The bit of the index on which bit `digit` of an entry depends.
    const fn cause(sources: &[usize; 32], digit: usize) -> usize {
        let mut cause = 1;
        while (sources[cause] ^ sources[0]) >> digit & 1 == 0 {
            cause *= 2;
        }
        cause
    }
    let (mut sources, mut swaps, mut digit) = (const_array!(32, |bit| bit), [Shift::NONE; 5], 0);
    while digit < 5 {
        let (is, should_be) = (cause(&sources, digit), cause(&wanted, digit));
        let inverts = (sources[0] ^ wanted[0]) >> digit & 1 == 1;
        let (before, mut bit) = (sources, 0);
        while bit < 32 {
            let differ = (bit & is == 0) != (bit & should_be == 0);
            let partner = bit ^ if differ != inverts { is | should_be } else { 0 };
            sources[bit] = before[partner];
            if partner > bit {
                swaps[digit].mask |= 1 << bit;
                swaps[digit].distance = (partner - bit) as u32;
            }
            bit += 1;
        }
        digit += 1;
    }
    swaps
}

const MOST_ROTATIONS: usize = 8;

/// `STEPS` of the key schedule, on a word that stays in the layout after round `PHASE`.
#[cfg_attr(not(unoptimized), inline(always))]
fn step<const BITS: usize, const PHASE: usize, const STEPS: usize>(word: u32) -> u32 {
    let mut stepped = 0;
    unroll!(TERM in [0, 1, 2, 3, 4, 5, 6, 7] {
        let Shift { mask, distance } = const { rotations(layout(BITS, PHASE), STEPS)[TERM] };
        stepped |= (word & mask).rotate_left(distance);
    });
    stepped
}

/// Groups the bits by the rotation that takes them to their new place.
const fn rotations(layout: [usize; 32], steps: usize) -> [Shift; MOST_ROTATIONS] {
    let (mut terms, mut to) = ([Shift::NONE; MOST_ROTATIONS], 0);
    while to < 32 {
        let (mut from, mut term) = (0, 0);
        while layout[from] != key_source(steps, layout[to]) {
            from += 1;
        }
        let distance = ((32 + to - from) % 32) as u32;
        while terms[term].mask != 0 && terms[term].distance != distance {
            term += 1;
        }
        let mask = terms[term].mask | 1 << from;
        terms[term] = Shift { mask, distance };
        to += 1;
    }
    terms
}
