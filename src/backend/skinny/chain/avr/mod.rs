//! The kernel of AVR, which shifts a word one bit at a time, and so works only on bytes.

mod routines;

use super::{cell_keys, nibbles};
use crate::backend::arch::{Block, Integers, Watermark};
use crate::backend::skinny::kernel::{
    BlockKernel, ChainKernel, Encoding, Enter, HalfTk1, PLUS_ROUNDS, RoundKey, copy_into,
};
use crate::backend::skinny::spec::{self, MAX_ROUNDS};
use crate::mode::copy;
use core::ops::BitXor;
use routines::{Room, add_word, decrypt, encrypt, encrypt_with_tk1, replace_word};

#[derive(Clone, Copy)]
pub(crate) struct ByteKernel<'a>(Watermark<'a>);

impl<'a> Enter<'a> for ByteKernel<'a> {
    type Proof = Integers;

    #[inline(always)]
    fn new(_: Integers, mark: Watermark<'a>) -> Self {
        Self(mark)
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Cells(Block);

impl BitXor for Cells {
    type Output = Self;

    #[inline(always)]
    fn bitxor(self, other: Self) -> Self {
        Self((u128::from_ne_bytes(self.0) ^ u128::from_ne_bytes(other.0)).to_ne_bytes())
    }
}

impl Encoding for ByteKernel<'_> {
    type State = Cells;

    #[inline(always)]
    fn load(self, block: &Block) -> Cells {
        Cells(copy(block))
    }

    #[inline(always)]
    fn store(self, state: Cells) -> Block {
        copy(&state.0)
    }

    #[inline(always)]
    fn bytes_of(self, state: &mut Cells) -> Option<&mut Block> {
        Some(&mut state.0)
    }

    #[inline(always)]
    fn output_map(self, mut state: Cells) -> Cells {
        (state.0.iter_mut()).for_each(|cell| *cell = spec::output_map(*cell));
        state
    }
}

pub(crate) struct Schedule<const ROUNDS: usize> {
    tk2: Cells,
    tk3: Cells,
    /// The TK2 whose share the keys have. That of zero is nothing.
    added: Block,
    has_scheduled_tk2: bool,
    room: Room<ROUNDS>,
}

impl ByteKernel<'_> {
    /// Runs `work` on the round keys of TK3 and of those `others` that are not zero.
    #[inline(always)]
    fn with_keys<const ROUNDS: usize, T>(
        self,
        others: Option<[&Block; 2]>,
        tk3: &Block,
        work: impl FnOnce(&[RoundKey; ROUNDS]) -> T,
    ) -> T {
        self.0.outline(|| {
            let room = &mut Room::new();
            let keys = room.keys(tk3);
            if let Some([tk1, tk2]) = others {
                add_word::<0>(keys, tk1);
                add_word::<1>(keys, tk2);
            }
            work(keys)
        })
    }
}

impl ChainKernel for ByteKernel<'_> {
    type Schedule<const ROUNDS: usize> = Schedule<ROUNDS>;

    #[inline(always)]
    fn schedule<const ROUNDS: usize>(self, tk2: Cells, tk3: Cells) -> Schedule<ROUNDS> {
        Schedule {
            tk2,
            tk3,
            added: [0; 16],
            has_scheduled_tk2: false,
            room: Room::new(),
        }
    }

    #[inline(always)]
    fn encrypt<const ROUNDS: usize>(
        self,
        schedule: &mut Schedule<ROUNDS>,
        tk1: HalfTk1,
        tk2: Option<Cells>,
        block: &mut Cells,
    ) {
        self.0.note();
        let keys = schedule.room.keys(&schedule.tk3.0);
        if tk2.is_some() || !schedule.has_scheduled_tk2 {
            schedule.has_scheduled_tk2 = tk2.is_none();
            let wanted = tk2.as_ref().unwrap_or(&schedule.tk2);
            replace_word::<1>(keys, &wanted.0, Some(&mut schedule.added));
        }
        encrypt_with_tk1(keys, tk1, &mut block.0);
    }

    #[inline(always)]
    fn encrypt_once(self, [tk1, tk2, tk3]: &mut [Cells; 3], block: &mut Cells) {
        self.with_keys::<PLUS_ROUNDS, _>(Some([&tk1.0, &tk2.0]), &tk3.0, |keys| {
            encrypt(keys, &mut block.0);
        });
    }

    #[inline(always)]
    fn encrypt_two_blocks(self, [tk1, tk2, tk3]: &mut [Cells; 3], blocks: &mut [Cells; 2]) {
        self.with_keys::<PLUS_ROUNDS, _>(Some([&tk1.0, &tk2.0]), &tk3.0, |keys| {
            (blocks.iter_mut()).for_each(|block| encrypt(keys, &mut block.0));
        });
    }

    #[inline(always)]
    fn encrypt_two_domains(self, tk1: HalfTk1, tk3: Cells, [first, second]: &mut [Cells; 2]) {
        self.with_keys::<PLUS_ROUNDS, _>(None, &tk3.0, |keys| {
            encrypt_with_tk1(keys, tk1, &mut first.0);
            encrypt_with_tk1(keys, tk1.in_next_domain(), &mut second.0);
        });
    }
}

impl BlockKernel for ByteKernel<'_> {
    #[inline(always)]
    fn expand<const BITS: usize, const ROUNDS: usize>(
        self,
        tweakey: &[Block; 3],
    ) -> [RoundKey; ROUNDS] {
        let [tk1, tk2, tk3] = tweakey;
        match BITS {
            4 => cell_keys::expand::<4, ROUNDS>(self.0, tweakey),
            _ => self.with_keys(Some([tk1, tk2]), tk3, |keys| *keys),
        }
    }

    /// asm/avr/macros.s has the form of a key.
    #[inline(always)]
    fn convert<const BITS: usize, const TO_CELLS: bool>(self, keys: &mut [RoundKey]) {
        for (round, key) in keys.iter_mut().enumerate().filter(|_| BITS == 8) {
            let (from, mut to) = (key.map(u32::to_le_bytes), [[0; 4]; 2]);
            for (cell, plane) in (0..64).map(|index| (index / 8, index % 8)) {
                let (row, column) = (cell / 4, cell % 4);
                let place = (2 * column + row * (1 + round % 2 * 4)) % 8;
                let [(byte, bit), (to_byte, to_bit)] = match TO_CELLS {
                    true => [(plane, place), (cell, plane)],
                    false => [(cell, plane), (plane, place)],
                };
                let value = spec::bit(from.as_flattened()[byte], bit as u32) ^ row as u8;
                to.as_flattened_mut()[to_byte] |= value << to_bit;
            }
            *key = to.map(u32::from_le_bytes);
        }
    }

    #[inline(always)]
    fn crypt<const BITS: usize, const DECRYPT: bool>(
        self,
        keys: &[RoundKey],
        tweak: Option<&[Block; 2]>,
        block: &Block,
    ) -> Block {
        let under = |keys: &[RoundKey]| {
            let mut block = copy(block);
            match DECRYPT {
                false => encrypt(keys, &mut block),
                true => decrypt(keys, &mut block),
            }
            block
        };
        match tweak {
            _ if BITS == 4 => cell_keys::with_tweak::<4>(self.0, keys, tweak, |keys| {
                nibbles::crypt::<DECRYPT>(keys, block)
            }),
            None => under(keys),
            Some([tk1, tk2]) => self.0.outline(|| {
                let buffer = &mut [[0; 2]; MAX_ROUNDS];
                let keys = copy_into(buffer, keys);
                add_word::<0>(keys, tk1);
                add_word::<1>(keys, tk2);
                under(keys)
            }),
        }
    }
}
