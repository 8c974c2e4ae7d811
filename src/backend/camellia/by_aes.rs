//! The S-boxes by way of AES's, which is the same inversion between other affine maps. Two shuffles on
//! each side make up the difference.
//!
//! The instructions also do ShiftRows, which among many blocks only moves them around. So the right half is
//! kept in the order that this gives, and goes through the inverse instruction, which moves them back.

use super::network::{Half, Rounds, Sboxes, State};
use super::sliced::{Bytes, SlicedSboxes};
use super::spec::{Pair, ROTATIONS_AFTER, ROTATIONS_BEFORE, Subkey};
use crate::backend::arch::aes::Aes;
use crate::backend::arch::{Nibbles, Register, Table, WordVector};

/// The first S-box is `TO_FIELD`, the constant 0x0b, inversion in AES's field, `FROM_FIELD` and 0x6e. The
/// maps are linear, and given by the image of each bit.
const TO_FIELD: [u8; 8] = [0xb8, 0x03, 0xd9, 0x17, 0x0d, 0x59, 0x84, 0xee];
const FROM_FIELD: [u8; 8] = [0x14, 0x46, 0xfc, 0x7e, 0x66, 0x22, 0x25, 0x3b];

const fn image(map: [u8; 8], byte: u8) -> u8 {
    let [a, b, c, d, e, f, g, h] = const_array!(8, |bit| map[bit] * (byte >> bit & 1));
    a ^ b ^ c ^ d ^ e ^ f ^ g ^ h
}

/// What the instruction must be given. AES's S-box has an affine map after its inversion, so its inverse has to
/// be given that map to undo.
const fn before(is_inverse: bool, rotation: u32, byte: u8) -> u8 {
    let x = image(TO_FIELD, byte.rotate_left(rotation)) ^ 0x0b;
    match is_inverse {
        false => x,
        true => {
            x ^ x.rotate_left(1) ^ x.rotate_left(2) ^ x.rotate_left(3) ^ x.rotate_left(4) ^ 0x63
        }
    }
}

const fn after(is_inverse: bool, rotation: u32, x: u8) -> u8 {
    let inverted = match is_inverse {
        false => x.rotate_left(1) ^ x.rotate_left(3) ^ x.rotate_left(6) ^ 0x05,
        true => x,
    };
    (image(FROM_FIELD, inverted) ^ 0x6e).rotate_left(rotation)
}

/// The two lookups, of the low and the high nibbles, whose XOR is one of those affine maps.
macro_rules! lookups {
    ($nibbles:expr, $map:ident($is_inverse:expr, $rotation:expr)) => {{
        let low = const { &table!(|nibble| $map($is_inverse, $rotation, nibble)) };
        let high = const {
            &table!(|nibble| $map($is_inverse, $rotation, nibble << 4)
                ^ $map($is_inverse, $rotation, 0))
        };
        ($nibbles.low.lookup(low), $nibbles.high.lookup(high))
    }};
}

/// ShiftRows gives each place the byte from five times its number, and 13 times 5 is 1, modulo 16.
const fn shifted_from(undo: bool, place: u8) -> u8 {
    place * if undo { 13 } else { 5 } % 16
}

#[derive(Clone, Copy)]
pub(super) struct ManyBlocks<A>(pub(super) A);

impl<W: WordVector, A: Aes<W>> Sboxes<Bytes<W>> for ManyBlocks<A> {
    #[inline(always)]
    fn substitute<const IS_RIGHT: bool>(self, mut half: Half<Bytes<W>>) -> Half<Bytes<W>> {
        unroll!(BYTE in [0, 1, 2, 3, 4, 5, 6, 7] {
            let input = Nibbles::of(half[BYTE / 4][BYTE % 4]);
            let (low, high) = lookups!(input, before(IS_RIGHT, ROTATIONS_BEFORE[BYTE]));
            let output = Nibbles::of(self.0.substitute::<IS_RIGHT>(low, high));
            let (low, high) = lookups!(output, after(IS_RIGHT, ROTATIONS_AFTER[BYTE]));
            half[BYTE / 4][BYTE % 4] = low ^ high;
        });
        half
    }
}

impl<W: WordVector, A: Aes<W>> SlicedSboxes<W> for ManyBlocks<A> {
    #[inline(always)]
    fn reorder_right<const UNDO: bool>(self, word: W) -> W {
        word.gather(const { &table!(|place| shifted_from(UNDO, place)) })
    }
}

/// One block, with a half in the first eight bytes of a vector. The linear layer is shuffles too.
#[derive(Clone, Copy)]
pub(super) struct OneBlock<V, A>(pub(super) V, pub(super) A);

/// Where a vector has a half's byte, and the reverse, since quarters are little-endian there.
const fn place_of(byte: u8) -> u8 {
    byte ^ 3
}

/// For each byte that the linear layer gives, the bytes that it sums: the first as the top bit.
const MIXED: [u8; 8] = [0xb7, 0xdb, 0xed, 0x7e, 0xc7, 0x6b, 0x3d, 0x9e];

/// Picks, for each byte of the sum, two of its terms that have this rotation, after the first `skipped` such:
/// one into each half of the vector. They are found where ShiftRows has put them.
const fn terms(rotation: u32, skipped: u8) -> Table {
    table!(|place| {
        let (mut to_skip, mut byte) = (skipped + place / 8, 0);
        loop {
            if byte == 8 {
                break Table::NONE;
            }
            let is_term = MIXED[place_of(place % 8) as usize] << byte >= 0x80;
            if is_term && ROTATIONS_AFTER[byte as usize] == rotation {
                if to_skip == 0 {
                    break shifted_from(true, place_of(byte));
                }
                to_skip -= 1;
            }
            byte += 1;
        }
    })
}

impl<V: Register, A: Aes<V>> OneBlock<V, A> {
    /// `sum` with the round function of `half` added.
    #[inline(always)]
    fn round(self, sum: V, half: V, key: &Subkey) -> V {
        const fn rotated_by(bits: u32) -> Table {
            table!(|place| 0xff * (ROTATIONS_BEFORE[place_of(place % 8) as usize] == bits) as u8)
        }
        let input = Nibbles::of(half ^ half.load_half(key));
        let (plain, rotated) = (
            lookups!(input, before(false, 0)),
            lookups!(input, before(false, 1)),
        );
        let output = Nibbles::of(self.1.substitute::<false>(
            (plain.0 ^ plain.1).and(half.broadcast(const { &rotated_by(0).0 })),
            (rotated.0 ^ rotated.1).and(half.broadcast(const { &rotated_by(1).0 })),
        ));
        let [plain, left, right] = [
            lookups!(output, after(false, 0)),
            lookups!(output, after(false, 1)),
            lookups!(output, after(false, 7)),
        ];
        let (plain, left, right) = (plain.0 ^ plain.1, left.0 ^ left.1, right.0 ^ right.1);
        let halves = (plain.gather(const { &terms(0, 0) }) ^ plain.gather(const { &terms(0, 2) }))
            .xor_in_order(
                left.gather(const { &terms(1, 0) }) ^ right.gather(const { &terms(7, 0) }),
            );
        sum.xor3_in_order(halves, halves.gather(const { &table!(|place| place ^ 8) }))
    }
}

impl<V: Register, A: Aes<V>> Rounds<u32> for OneBlock<V, A> {
    #[inline(always)]
    fn run(self, state: &mut State<u32>, keys: &[Pair]) {
        let (mut left, mut right) = (self.0.load_half(&state[0]), self.0.load_half(&state[1]));
        for [first, second] in keys {
            right = self.round(right, left, first);
            left = self.round(left, right, second);
        }
        *state = [left.to_halves()[0], right.to_halves()[0]];
    }
}
