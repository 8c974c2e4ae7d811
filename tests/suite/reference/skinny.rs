//! All SKINNY variants, one cell to a byte.

use std::array::from_fn;

type Cells = [u8; 16];

#[derive(Clone, Copy, Debug)]
pub(crate) struct Skinny {
    block_len: usize,
    tweakey_len: usize,
    rounds: usize,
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
        }
    }

    pub(crate) fn encrypt(self, tweakey: &[u8], block: &[u8]) -> Vec<u8> {
        let mut state = self.unpack(block);
        for addend in self.round_addends(tweakey) {
            state = from_fn(|i| self.sbox()[usize::from(state[i])] ^ addend[i]);
            state = gather(state, &SHIFT_ROWS);
            state = map_columns(state, |[a, b, c, d]| [a ^ c ^ d, a, b ^ c, a ^ c]);
        }
        self.pack(state)
    }

    pub(crate) fn decrypt(self, tweakey: &[u8], block: &[u8]) -> Vec<u8> {
        let preimage = |y| self.sbox().iter().position(|&entry| entry == y).unwrap() as u8;
        let mut state = self.unpack(block);
        for addend in self.round_addends(tweakey).iter().rev() {
            state = map_columns(state, |[a, b, c, d]| [b, b ^ c ^ d, b ^ d, a ^ d]);
            state = gather(state, &UNSHIFT_ROWS);
            state = from_fn(|i| preimage(state[i] ^ addend[i]));
        }
        self.pack(state)
    }

    /// What each round XORs into the state: its constants and its round tweakey.
    fn round_addends(self, tweakey: &[u8]) -> Vec<Cells> {
        assert_eq!(tweakey.len(), self.tweakey_len);
        let mut words = [[0; 16]; 3];
        for (word, bytes) in words.iter_mut().zip(tweakey.chunks(self.block_len)) {
            *word = self.unpack(bytes);
        }
        let [mut tk1, mut tk2, mut tk3] = words;
        let mut constant = 0;
        let mut addends = vec![[0; 16]; self.rounds];
        for addend in &mut addends {
            constant = ((constant << 1) & 0x3f) | (bit(constant, 5) ^ bit(constant, 4) ^ 1);
            addend[0] = constant & 0x0f;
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

    fn unpack(self, bytes: &[u8]) -> Cells {
        assert_eq!(bytes.len(), self.block_len);
        if self.has_nibble_cells() {
            from_fn(|i| [bytes[i / 2] >> 4, bytes[i / 2] & 0x0f][i % 2])
        } else {
            from_fn(|i| bytes[i])
        }
    }

    fn pack(self, cells: Cells) -> Vec<u8> {
        if self.has_nibble_cells() {
            cells.chunks(2).map(|two| (two[0] << 4) | two[1]).collect()
        } else {
            cells.to_vec()
        }
    }
}

fn gather(cells: Cells, permutation: &[usize; 16]) -> Cells {
    from_fn(|i| cells[permutation[i]])
}

fn map_columns(mut s: Cells, mix: impl Fn([u8; 4]) -> [u8; 4]) -> Cells {
    for c in 0..4 {
        [s[c], s[c + 4], s[c + 8], s[c + 12]] = mix([s[c], s[c + 4], s[c + 8], s[c + 12]]);
    }
    s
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
