//! GIFT-64, GIFT-128 and GIFTb-128, one cell to a byte.

use std::array::from_fn;

const SBOX: [u8; 16] = [1, 10, 4, 12, 6, 15, 3, 9, 2, 13, 11, 7, 5, 0, 8, 14];

/// GIFT-64 uses only the first 16.
type Cells = [u8; 32];

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Gift {
    cells: usize,
    rounds: usize,
    /// Whether a block is its four slices, one after another, and not its cells.
    is_sliced: bool,
}

pub(crate) const GIFT_64: Gift = Gift {
    cells: 16,
    rounds: 28,
    is_sliced: false,
};
pub(crate) const GIFT_128: Gift = Gift {
    cells: 32,
    rounds: 40,
    is_sliced: false,
};
pub(crate) const GIFTB_128: Gift = Gift {
    is_sliced: true,
    ..GIFT_128
};

/// A cipher under one key. The modes keep one for a whole message, which halves their time.
pub(crate) struct KeyedGift {
    gift: Gift,
    /// What each round adds to the cells, the constant included.
    round_keys: Vec<Cells>,
    /// For each cell and each of its bits, the cell to which a round moves that bit.
    destinations: Vec<[usize; 4]>,
}

impl Gift {
    pub(crate) fn under(self, key: &[u8]) -> KeyedGift {
        let quarter = self.cells / 4;
        let destinations = |i: usize| from_fn(|j| i / 4 + quarter * ((j + 4 - i % 4) % 4));
        KeyedGift {
            gift: self,
            round_keys: self.round_keys(key),
            destinations: (0..self.cells).map(destinations).collect(),
        }
    }

    fn round_keys(self, key: &[u8]) -> Vec<Cells> {
        let key = u128::from_be_bytes(key.try_into().unwrap());
        let mut k: [u16; 8] = from_fn(|i| (key >> (16 * i)) as u16);
        let mut c = 0_u32;
        let next_round_key = |_| {
            c = ((c << 1) & 0x3f) | (((c >> 5) ^ (c >> 4) ^ 1) & 1);
            let [k0, k1, _, _, k4, k5, _, _] = k.map(u32::from);
            let constant = c ^ (1 << (self.cells - 1));
            let slices = match self.cells {
                16 => [k0, k1, 0, constant],
                _ => [0, (k1 << 16) | k0, (k5 << 16) | k4, constant],
            };
            k.rotate_left(2);
            (k[6], k[7]) = (k[6].rotate_right(12), k[7].rotate_right(2));
            from_fn(|i| {
                let [b0, b1, b2, b3] = slices;
                let bit = |slice: u32, j: usize| ((slice >> i) as u8 & 1) << j;
                bit(b0, 0) | bit(b1, 1) | bit(b2, 2) | bit(b3, 3)
            })
        };
        (0..self.rounds).map(next_round_key).collect()
    }

    /// Each bit of each cell, as `(cell, bit, position)`. The position is its place in the block,
    /// when that is read as one big-endian integer.
    fn bits(self) -> impl Iterator<Item = (usize, usize, usize)> {
        (0..4 * self.cells).map(move |n| match (n / 4, n % 4) {
            (i, j) if self.is_sliced => (i, j, 32 * (3 - j) + i),
            (i, j) => (i, j, 4 * i + j),
        })
    }

    fn unpack(self, block: &[u8]) -> Cells {
        assert_eq!(2 * block.len(), self.cells);
        let mut cells = [0; 32];
        for (i, j, position) in self.bits() {
            cells[i] |= ((block[block.len() - 1 - position / 8] >> (position % 8)) & 1) << j;
        }
        cells
    }

    fn pack(self, cells: Cells) -> Vec<u8> {
        let mut block = vec![0; self.cells / 2];
        for (i, j, position) in self.bits() {
            block[self.cells / 2 - 1 - position / 8] |= ((cells[i] >> j) & 1) << (position % 8);
        }
        block
    }
}

impl KeyedGift {
    pub(crate) fn encrypt(&self, block: &[u8]) -> Vec<u8> {
        let mut cells = self.gift.unpack(block);
        for round_key in &self.round_keys {
            let mut next = *round_key;
            for (&cell, &[to0, to1, to2, to3]) in cells.iter().zip(&self.destinations) {
                let substituted = SBOX[usize::from(cell)];
                next[to0] ^= substituted & 1;
                next[to1] ^= substituted & 2;
                next[to2] ^= substituted & 4;
                next[to3] ^= substituted & 8;
            }
            cells = next;
        }
        self.gift.pack(cells)
    }

    pub(crate) fn decrypt(&self, block: &[u8]) -> Vec<u8> {
        let mut cells = self.gift.unpack(block);
        for round_key in self.round_keys.iter().rev() {
            let moved: Cells = from_fn(|i| cells[i] ^ round_key[i]);
            for (cell, to) in cells.iter_mut().zip(&self.destinations) {
                let substituted: u8 = (0..4).map(|j| moved[to[j]] & (1 << j)).sum();
                *cell = SBOX.iter().position(|&y| y == substituted).unwrap() as u8;
            }
        }
        self.gift.pack(cells)
    }
}
