//! MANTIS on the sixteen nibbles of a 64-bit word.

use super::block::Keys;
use super::spec::{ALPHA, ROUND_CONSTANTS, STATE_PERMUTATION, TWEAK_PERMUTATION};
use crate::backend::arch::Watermark;
use crate::backend::cells::{inverse, join_bits, split_bits};

#[cfg_attr(not(unoptimized), inline(always))]
fn substitute(state: u64) -> u64 {
    let [d, c, b, a] = split_bits(state);
    join_bits([
        c & !(a & b) | d & (a ^ b),
        !a & (b | d) | b & d,
        !(a | d) | c & (b | a & d),
        !(a | c & d) | !(b | c),
    ])
}

/// Each cell becomes the XOR of the other three in its column.
#[cfg_attr(not(unoptimized), inline(always))]
fn mix(state: u64) -> u64 {
    let pairs = state ^ state.rotate_left(16);
    state ^ pairs ^ pairs.rotate_left(32)
}

macro_rules! permute {
    ($word:expr, $permutation:expr) => {{
        let (word, mut moved) = ($word, 0u64);
        unroll!(CELL in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] {
            let distance = const { (16 + $permutation[CELL] as u32 - CELL as u32) % 16 };
            moved |= word.rotate_left(4 * distance) & 0xf << (60 - 4 * CELL);
        });
        moved
    }};
}

#[inline(never)]
pub(super) fn encrypt(mark: Watermark<'_>, keys: &Keys, mut tweak: u64, block: u64) -> u64 {
    mark.note();
    let constants = ROUND_CONSTANTS.iter().take(keys.rounds);
    let mut state = block ^ keys.before ^ keys.core ^ tweak;
    for constant in constants.clone() {
        tweak = permute!(tweak, TWEAK_PERMUTATION);
        state = mix(permute!(
            substitute(state) ^ constant ^ keys.core ^ tweak,
            STATE_PERMUTATION
        ));
    }
    state = substitute(mix(substitute(state)));
    let key = keys.core ^ ALPHA;
    for constant in constants.rev() {
        state =
            substitute(permute!(mix(state), inverse(STATE_PERMUTATION)) ^ constant ^ key ^ tweak);
        tweak = permute!(tweak, inverse(TWEAK_PERMUTATION));
    }
    state ^ key ^ tweak ^ keys.after
}

#[cfg(test)]
mod tests {
    use crate::backend::mantis::spec::SBOX;

    #[test]
    fn the_circuit_is_the_sbox() {
        let table = SBOX
            .iter()
            .fold(0, |word, &cell| word << 4 | u64::from(cell));
        assert_eq!(super::substitute(0x0123_4567_89ab_cdef), table);
    }
}
