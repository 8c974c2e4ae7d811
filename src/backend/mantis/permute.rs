//! MANTIS with one cell in each byte of a vector, on one block or four.

use super::block::{Keys, each_block};
use super::spec::{ALPHA, ROUND_CONSTANTS, SBOX, STATE_PERMUTATION, TWEAK_PERMUTATION};
use crate::backend::arch::{Register, Table, Vector, Watermark};
use crate::backend::cells::{inverse, pack, unpack};

const IDENTITY: [u8; 16] = table!(|cell| cell).0;

/// The three shuffles whose XOR is `before`, MixColumns and `after`.
const fn linear_layer(before: [u8; 16], after: [u8; 16]) -> [Table; 3] {
    const_array!(3, |term| table!(|cell| {
        before[(after[cell as usize] as usize + 4 * (term + 1)) % 16]
    }))
}

const FORWARD: [Table; 3] = linear_layer(STATE_PERMUTATION, IDENTITY);
const MIDDLE: [Table; 3] = linear_layer(IDENTITY, IDENTITY);
const BACKWARD: [Table; 3] = linear_layer(IDENTITY, inverse(STATE_PERMUTATION));

const fn cells(word: u64) -> Table {
    table!(|cell| (word >> (60 - 4 * cell)) as u8 & 0x0f)
}

pub(super) const SUBSTITUTE: &Table = &Table(SBOX);

pub(super) static CONSTANTS: [Table; 8] = const_array!(8, |round| cells(ROUND_CONSTANTS[round]));

#[inline(always)]
fn mix<V: Vector>(state: V, terms: &[Table; 3]) -> V {
    state.gather(&terms[0]) ^ state.gather(&terms[1]) ^ state.gather(&terms[2])
}

#[inline(always)]
pub(super) fn load<V: Vector>(proof: V, word: u64) -> V {
    unpack(proof.broadcast(&(u128::from(word) << 64).to_be_bytes()))
}

/// Works on whole blocks in place, four at a time where there are as many.
#[inline(always)]
pub(super) fn crypt<V: Register>(
    proof: V,
    mark: Watermark<'_>,
    keys: &Keys,
    tweaks: &[u8],
    blocks: &mut [u8],
) {
    outlined!(proof, mark, |proof| {
        let len = blocks.len() / 32 * 32;
        let ((fours, rest), (tweaks, last_tweaks)) =
            (blocks.split_at_mut(len), tweaks.split_at(len));
        for (four, tweaks) in fours.chunks_exact_mut(32).zip(tweaks.chunks_exact(32)) {
            let output = rounds(keys, load_four(proof, tweaks), load_four(proof, four));
            let [first, second] = V::split_quad(pack(output));
            let ([a, b], [c, d]) = (V::split(first), V::split(second));
            for (block, packed) in four.chunks_exact_mut(8).zip([a, b, c, d]) {
                block.copy_from_slice(&packed.to_block()[..8]);
            }
        }
        for (tweak, block) in each_block(last_tweaks, rest) {
            let output = rounds(
                keys,
                load(proof, tweak),
                load(proof, u64::from_be_bytes(*block)),
            );
            block.copy_from_slice(&pack(output).to_block()[..8]);
        }
    });
}

#[inline(always)]
fn load_four<V: Register>(proof: V, bytes: &[u8]) -> V::Quad {
    let mut blocks = [proof; 4];
    unroll!(BLOCK in [0, 1, 2, 3] {
        let mut lane = [0; 16];
        lane[..8].copy_from_slice(&bytes[8 * BLOCK..][..8]);
        blocks[BLOCK] = proof.broadcast(&lane);
    });
    unpack(V::join_pairs(
        blocks[0].join(blocks[1]),
        blocks[2].join(blocks[3]),
    ))
}

#[cfg_attr(not(unoptimized), inline(always))]
fn rounds<V: Vector>(keys: &Keys, mut tweak: V, block: V) -> V {
    let (constants, key) = (CONSTANTS.iter().take(keys.rounds), load(block, keys.core));
    let mut state = block.xor_in_order(load(block, keys.before ^ keys.core) ^ tweak);
    for constant in constants.clone() {
        tweak = tweak.gather(&Table(TWEAK_PERMUTATION));
        let round_key = key.xor_table(constant).xor_in_order(tweak);
        state = mix(state.lookup(SUBSTITUTE) ^ round_key, &FORWARD);
    }
    state = mix(state.lookup(SUBSTITUTE), &MIDDLE).lookup(SUBSTITUTE);
    let key = key.xor_table(const { &cells(ALPHA) });
    for constant in constants.rev() {
        let round_key = key.xor_table(constant).xor_in_order(tweak);
        state = (mix(state, &BACKWARD) ^ round_key).lookup(SUBSTITUTE);
        tweak = tweak.gather(const { &Table(inverse(TWEAK_PERMUTATION)) });
    }
    state ^ (key ^ load(block, keys.after)).xor_in_order(tweak)
}
