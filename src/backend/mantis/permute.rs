//! MANTIS with one cell in each byte of a vector.

use super::nibbles::{pack, unpack};
use super::vector::{Register, Table, Vector};
use crate::backend::block_kernel::MantisCall;
use crate::backend::mantis_spec::{
    ALPHA, ROUND_CONSTANTS, SBOX, STATE_PERMUTATION, TWEAK_PERMUTATION,
};
use crate::backend::spec::inverse;

const IDENTITY: [u8; 16] = table!(|cell| cell).0;

/// The three shuffles whose XOR is `before`, MixColumns and `after`.
const fn linear_layer(before: [u8; 16], after: [u8; 16]) -> [Table; 3] {
    let mut terms = [Table::ZERO; 3];
    let mut term = 0;
    while term < 3 {
        terms[term] = table!(|cell| before[(after[cell as usize] as usize + 4 * (term + 1)) % 16]);
        term += 1;
    }
    terms
}

const FORWARD: [Table; 3] = linear_layer(STATE_PERMUTATION, IDENTITY);
const MIDDLE: [Table; 3] = linear_layer(IDENTITY, IDENTITY);
const BACKWARD: [Table; 3] = linear_layer(IDENTITY, inverse(STATE_PERMUTATION));

const fn cells(word: u64) -> Table {
    table!(|cell| (word >> (60 - 4 * cell)) as u8 & 0x0f)
}

static CONSTANTS: [Table; 8] = {
    let mut constants = [Table::ZERO; 8];
    let mut round = 0;
    while round < 8 {
        constants[round] = cells(ROUND_CONSTANTS[round]);
        round += 1;
    }
    constants
};

#[inline(always)]
fn mix<V: Vector>(state: V, terms: &[Table; 3]) -> V {
    state.gather(&terms[0]) ^ state.gather(&terms[1]) ^ state.gather(&terms[2])
}

#[inline(always)]
fn load<V: Vector>(proof: V, word: u64) -> V {
    unpack(proof.broadcast(&(u128::from(word) << 64).to_be_bytes()))
}

#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn encrypt<V: Register>(proof: V, call: &MantisCall) -> u64 {
    const SUBSTITUTE: &Table = &Table(SBOX);
    let constants = CONSTANTS.iter().take(call.rounds);
    let (key, mut tweak) = (load(proof, call.key), load(proof, call.tweak));
    let mut state = load(proof, call.block) ^ key ^ tweak;
    for constant in constants.clone() {
        tweak = tweak.gather(&Table(TWEAK_PERMUTATION));
        let round_key = key.xor_table(constant).xor_now(tweak);
        state = mix(state.lookup(SUBSTITUTE) ^ round_key, &FORWARD);
    }
    state = mix(state.lookup(SUBSTITUTE), &MIDDLE).lookup(SUBSTITUTE);
    let key = key.xor_table(const { &cells(ALPHA) });
    for constant in constants.rev() {
        let round_key = key.xor_table(constant).xor_now(tweak);
        state = (mix(state, &BACKWARD) ^ round_key).lookup(SUBSTITUTE);
        tweak = tweak.gather(const { &Table(inverse(TWEAK_PERMUTATION)) });
    }
    (u128::from_be_bytes(pack(state ^ key ^ tweak).to_block()) >> 64) as u64
}
