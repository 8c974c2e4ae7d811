//! All SKINNY variants.

use super::cells::{Cells, gather, map_columns, pack, unpack};
use std::array::from_fn;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Skinny {
    block_len: usize,
    tweakey_len: usize,
    rounds: usize,
    tweak_present: bool,
}

pub(crate) const SKINNY_64_64: Skinny = Skinny::new(64, 64, 32);
pub(crate) const SKINNY_64_128: Skinny = Skinny::new(64, 128, 36);
pub(crate) const SKINNY_64_192: Skinny = Skinny::new(64, 192, 40);
pub(crate) const SKINNY_128_128: Skinny = Skinny::new(128, 128, 40);
pub(crate) const SKINNY_128_256: Skinny = Skinny::new(128, 256, 48);
pub(crate) const SKINNY_128_384: Skinny = Skinny::new(128, 384, 56);
pub(crate) const SKINNY_128_384_PLUS: Skinny = Skinny::new(128, 384, 40);

const TWEAKEY_PERMUTATION: [usize; 16] = [9, 15, 8, 13, 10, 14, 12, 11, 0, 1, 2, 3, 4, 5, 6, 7];
const SHIFT_ROWS: [usize; 16] = [0, 1, 2, 3, 7, 4, 5, 6, 10, 11, 8, 9, 13, 14, 15, 12];
const UNSHIFT_ROWS: [usize; 16] = [0, 1, 2, 3, 5, 6, 7, 4, 10, 11, 8, 9, 15, 12, 13, 14];

static S4: [u8; 16] = [12, 6, 9, 0, 1, 10, 2, 11, 3, 8, 5, 13, 4, 14, 7, 15];
static S8: [u8; 256] = s8_table();

impl Skinny {
    const fn new(block_bits: usize, tweakey_bits: usize, rounds: usize) -> Self {
        Self {
            block_len: block_bits / 8,
            tweakey_len: tweakey_bits / 8,
            rounds,
            tweak_present: false,
        }
    }

    /// With the paper's optional "tweak present" bit.
    pub(crate) const fn flagged(self) -> Self {
        Self {
            tweak_present: true,
            ..self
        }
    }

    pub(crate) fn encrypt(self, tweakey: &[u8], block: &[u8]) -> Vec<u8> {
        assert_eq!(block.len(), self.block_len);
        let mut state = unpack(block);
        for addend in self.round_addends(tweakey) {
            state = from_fn(|i| self.sbox()[usize::from(state[i])] ^ addend[i]);
            state = shift_and_mix(state);
        }
        pack(state, self.block_len)
    }

    pub(crate) fn decrypt(self, tweakey: &[u8], block: &[u8]) -> Vec<u8> {
        let mut preimage = [0; 256];
        for (x, &y) in self.sbox().iter().enumerate() {
            preimage[usize::from(y)] = x as u8;
        }
        assert_eq!(block.len(), self.block_len);
        let mut state = unpack(block);
        for addend in self.round_addends(tweakey).iter().rev() {
            state = map_columns(state, |[a, b, c, d]| [b, b ^ c ^ d, b ^ d, a ^ d]);
            state = gather(state, &UNSHIFT_ROWS);
            state = from_fn(|i| preimage[usize::from(state[i] ^ addend[i])]);
        }
        pack(state, self.block_len)
    }

    /// What follows the last S-box layer, apart from the additions.
    pub(crate) fn linear_layer(self, block: &[u8]) -> Vec<u8> {
        pack(shift_and_mix(unpack(block)), self.block_len)
    }

    /// What each round XORs into the state: its constants and its round tweakey.
    fn round_addends(self, tweakey: &[u8]) -> Vec<Cells> {
        assert_eq!(tweakey.len(), self.tweakey_len);
        let mut words = [[0; 16]; 3];
        for (word, bytes) in words.iter_mut().zip(tweakey.chunks(self.block_len)) {
            *word = unpack(bytes);
        }
        let [mut tk1, mut tk2, mut tk3] = words;
        let mut constant = 0;
        let mut addends = vec![[0; 16]; self.rounds];
        for addend in &mut addends {
            constant = ((constant << 1) & 0x3f) | (bit(constant, 5) ^ bit(constant, 4) ^ 1);
            addend[0] = constant & 0x0f;
            addend[2] = if self.tweak_present { 0x02 } else { 0 };
            addend[4] = constant >> 4;
            addend[8] = 0x02;
            for i in 0..8 {
                addend[i] ^= tk1[i] ^ tk2[i] ^ tk3[i];
            }
            tk1 = gather(tk1, &TWEAKEY_PERMUTATION);
            tk2 = gather(tk2, &TWEAKEY_PERMUTATION);
            tk3 = gather(tk3, &TWEAKEY_PERMUTATION);
            for i in 0..8 {
                tk2[i] = self.lfsr2(tk2[i]);
                tk3[i] = self.lfsr3(tk3[i]);
            }
        }
        addends
    }

    fn has_nibble_cells(self) -> bool {
        self.block_len == 8
    }

    fn sbox(self) -> &'static [u8] {
        if self.has_nibble_cells() { &S4 } else { &S8 }
    }

    fn lfsr2(self, x: u8) -> u8 {
        if self.has_nibble_cells() {
            ((x << 1) & 0x0f) ^ bit(x, 3) ^ bit(x, 2)
        } else {
            (x << 1) ^ bit(x, 7) ^ bit(x, 5)
        }
    }

    fn lfsr3(self, x: u8) -> u8 {
        if self.has_nibble_cells() {
            (x >> 1) ^ ((bit(x, 0) ^ bit(x, 3)) << 3)
        } else {
            (x >> 1) ^ ((bit(x, 0) ^ bit(x, 6)) << 7)
        }
    }
}

fn shift_and_mix(state: Cells) -> Cells {
    map_columns(gather(state, &SHIFT_ROWS), |[a, b, c, d]| {
        [a ^ c ^ d, a, b ^ c, a ^ c]
    })
}

const fn bit(x: u8, index: u8) -> u8 {
    (x >> index) & 1
}

const fn s8_table() -> [u8; 256] {
    let mut table = [0; 256];
    let mut input = 0;
    while input < 256 {
        let mut x = input as u8;
        let mut layer = 0;
        while layer < 4 {
            x ^= (1 ^ (bit(x, 7) | bit(x, 6))) << 4;
            x ^= 1 ^ (bit(x, 3) | bit(x, 2));
            x = match layer {
                3 => move_bits(x, [7, 6, 5, 4, 3, 1, 2, 0]),
                _ => move_bits(x, [2, 1, 7, 6, 4, 0, 3, 5]),
            };
            layer += 1;
        }
        table[input] = x;
        input += 1;
    }
    table
}

/// `sources` names the old position of each new bit, most significant first.
const fn move_bits(x: u8, sources: [u8; 8]) -> u8 {
    let mut moved = 0;
    let mut i = 0;
    while i < 8 {
        moved = (moved << 1) | bit(x, sources[i]);
        i += 1;
    }
    moved
}
