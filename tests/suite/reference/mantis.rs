//! MANTIS, after section 6 of the SKINNY paper.

use super::cells::{Cells, gather, map_columns, pack, unpack};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Mantis {
    /// On each side of the middle layer.
    pub(crate) rounds: usize,
}

const SBOX: [u8; 16] = [12, 10, 13, 3, 14, 11, 15, 7, 8, 9, 1, 5, 0, 2, 4, 6];
const PERMUTE: [usize; 16] = [0, 11, 6, 13, 10, 1, 12, 7, 5, 14, 3, 8, 15, 4, 9, 2];
const UNPERMUTE: [usize; 16] = [0, 5, 15, 10, 13, 8, 2, 7, 11, 14, 4, 1, 6, 3, 9, 12];
const TWEAK_PERMUTATION: [usize; 16] = [6, 5, 14, 15, 0, 1, 2, 3, 7, 12, 13, 4, 8, 9, 10, 11];
const ALPHA: u64 = 0x243f_6a88_85a3_08d3;
const ROUND_CONSTANTS: [u64; 8] = [
    0x1319_8a2e_0370_7344,
    0xa409_3822_299f_31d0,
    0x082e_fa98_ec4e_6c89,
    0x4528_21e6_38d0_1377,
    0xbe54_66cf_34e9_0c6c,
    0xc0ac_29b7_c97c_50dd,
    0x3f84_d5b5_b547_0917,
    0x9216_d5d9_8979_fb1b,
];

impl Mantis {
    pub(crate) fn encrypt(self, key: &[u8], tweak: &[u8], block: &[u8]) -> Vec<u8> {
        let [k0, k0_prime, k1] = subkeys(key);
        self.core([k0, k0_prime, k1], tweak, block)
    }

    pub(crate) fn decrypt(self, key: &[u8], tweak: &[u8], block: &[u8]) -> Vec<u8> {
        let [k0, k0_prime, k1] = subkeys(key);
        self.core([k0_prime, k0, k1 ^ ALPHA], tweak, block)
    }

    fn core(self, [k_in, k_out, k]: [u64; 3], tweak: &[u8], block: &[u8]) -> Vec<u8> {
        let mut tweaks = vec![unpack(tweak)];
        for i in 0..self.rounds {
            tweaks.push(gather(tweaks[i], &TWEAK_PERMUTATION));
        }
        let rounds = ROUND_CONSTANTS.iter().zip(&tweaks[1..]);

        let mut state = add(unpack(block), k_in ^ k, tweaks[0]);
        for (constant, &tweak) in rounds.clone() {
            state = add(substitute(state), constant ^ k, tweak);
            state = mix(gather(state, &PERMUTE));
        }
        state = substitute(mix(substitute(state)));
        for (constant, &tweak) in rounds.rev() {
            state = gather(mix(state), &UNPERMUTE);
            state = substitute(add(state, constant ^ k ^ ALPHA, tweak));
        }
        pack(add(state, k_out ^ k ^ ALPHA, tweaks[0]), 8)
    }
}

fn subkeys(key: &[u8]) -> [u64; 3] {
    let [k0, k1] = [&key[..8], &key[8..]].map(|half| u64::from_be_bytes(half.try_into().unwrap()));
    [k0, k0.rotate_right(1) ^ (k0 >> 63), k1]
}

fn add(state: Cells, word: u64, tweak: Cells) -> Cells {
    let word = unpack(&word.to_be_bytes());
    std::array::from_fn(|i| state[i] ^ word[i] ^ tweak[i])
}

fn substitute(state: Cells) -> Cells {
    state.map(|cell| SBOX[usize::from(cell)])
}

fn mix(state: Cells) -> Cells {
    map_columns(state, |[a, b, c, d]| {
        [b ^ c ^ d, a ^ c ^ d, a ^ b ^ d, a ^ b ^ c]
    })
}
