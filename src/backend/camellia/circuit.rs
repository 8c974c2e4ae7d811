//! The S-boxes as gates, for any processor.
//!
//! The designers define the inversion over GF(16), where it takes three products and an inversion of
//! four bits. A byte is `high * b + low`, for a fixed `b` with `b * b = b + 9`. Its product with
//! `high * b + high + low` lies in GF(16), and is called its *norm*.

use super::network::{Half, Sboxes};
use super::sliced::{Bytes, join_bits};
use super::spec::{ROTATIONS_AFTER, ROTATIONS_BEFORE};
use crate::backend::arch::{Watermark, Word};
use crate::backend::planes::{Planes, swap_bits, transpose};

/// An element of GF(16), modulo x^4 + x + 1, least significant plane first.
type Nibble<W> = [W; 4];

#[cfg_attr(not(unoptimized), inline(always))]
fn multiply<W: Word>([a0, a1, a2, a3]: Nibble<W>, b: Nibble<W>) -> Nibble<W> {
    // These are the planes of `a` times x, x^2 and x^3.
    let (a03, a23, a12) = (a0 ^ a3, a2 ^ a3, a1 ^ a2);
    let mut product = [
        [a0, a3, a2, a1],
        [a1, a03, a23, a12],
        [a2, a1, a03, a23],
        [a3, a2, a1, a03],
    ];
    unroll!(BIT in [0, 1, 2, 3] {
        let [w, x, y, z] = product[BIT];
        product[0][BIT] = w.and(b[0]).xor_and(x, b[1]).xor_and(y, b[2]).xor_and(z, b[3]);
    });
    product[0]
}

#[cfg_attr(not(unoptimized), inline(always))]
fn invert<W: Word>([a0, a1, a2, a3]: Nibble<W>) -> Nibble<W> {
    let (a01, a23) = (a0 ^ a1, a2 ^ a3);
    [
        (a01 ^ a23).xor_and(a2, a0.or(a1).xor_and(a1, a3)),
        a3.xor_and(a2, a01).xor_and(a1, a0.or(a3)),
        a23.xor_and(a0, a1.xor_or(a2, a3)),
        (a1 ^ a23).xor_and(a3, a0.xor_or(a1, a2)),
    ]
}

/// The first S-box. The planes that are XORed with ones add its two constants.
#[cfg_attr(not(unoptimized), inline(always))]
fn first_sbox<W: Word>([x0, x1, x2, x3, x4, x5, x6, x7]: Planes<W>) -> Planes<W> {
    let ones = x0.splat(!0);
    let low @ [l0, l1, l2, l3] = [x2 ^ x4 ^ ones, x0 ^ x7, x3 ^ x6 ^ ones, x1 ^ x4];
    let x05 = x0 ^ x5 ^ ones;
    let high @ [h0, h1, h2, h3] = [x05, x05 ^ x3, x1 ^ x7 ^ ones, x2 ^ x6];

    let sum = [l0 ^ h0, l1 ^ h1, l2 ^ h2, l3 ^ h3];
    let [n0, n1, n2, n3] = multiply(low, sum);
    // The norm also has 9 times the square of `high`, which is linear.
    let scale = invert([n0 ^ h0, n1 ^ h1 ^ h3, n2 ^ h3, n3 ^ h0 ^ h2]);
    let ([y0, y1, y2, y3], [y4, y5, y6, y7]) = (multiply(scale, sum), multiply(scale, high));

    let (not_y7, not_y1, y26) = (y7 ^ ones, y1 ^ ones, y2 ^ y6);
    let [s0, s1, s2, s3] = [y2 ^ y5, y3 ^ not_y7, y0 ^ not_y7, not_y1 ^ y5];
    [s0, s1, s2, s3, y0 ^ y6, not_y1 ^ y4, y26 ^ ones, y26 ^ y3]
}

/// Each byte rotated left by 0, 1 or 7 bits.
#[inline(always)]
fn rotate<W: Word>(bytes: W, bits: u32) -> W {
    match bits {
        0 => bytes,
        1 => join_bits::<W, 1, 7>(bytes, bytes),
        _ => join_bits::<W, 7, 1>(bytes, bytes),
    }
}

#[derive(Clone, Copy)]
pub(super) struct Circuit;

/// The eight words of a half transpose into planes, so that one circuit serves them all.
impl<W: Word> Sboxes<Bytes<W>> for Circuit {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn substitute<const IS_RIGHT: bool>(self, mut half: Half<Bytes<W>>) -> Half<Bytes<W>> {
        let mut planes = [half[0][0]; 8];
        unroll!(BYTE in [0, 1, 2, 3, 4, 5, 6, 7] {
            planes[BYTE] = rotate(half[BYTE / 4][BYTE % 4], ROTATIONS_BEFORE[BYTE]);
        });
        transpose(&mut planes);
        planes = first_sbox(planes);
        transpose(&mut planes);
        unroll!(BYTE in [0, 1, 2, 3, 4, 5, 6, 7] {
            half[BYTE / 4][BYTE % 4] = rotate(planes[BYTE], ROTATIONS_AFTER[BYTE]);
        });
        half
    }
}

/// For one block, a plane has a byte's bit at the bottom of each nibble, and junk above it.
#[derive(Clone, Copy)]
pub(super) struct OnIntegers<'a>(pub(super) Watermark<'a>);

impl Sboxes<u32> for OnIntegers<'_> {
    #[inline(always)]
    fn substitute<const IS_RIGHT: bool>(self, half: Half<u32>) -> Half<u32> {
        substitute_one(self.0, half[0], half[1])
    }
}

/// The rounds share this, which keeps firmware small.
#[cfg_attr(large_cpu, inline(always))]
#[cfg_attr(not(large_cpu), inline(never))]
fn substitute_one(mark: Watermark<'_>, left: u32, right: u32) -> Half<u32> {
    if const { cfg!(not(large_cpu)) } {
        mark.note();
    }
    const NIBBLES: u32 = 0x0f0f_0f0f;
    let [left, right] = rotate_each([left, right], ROTATIONS_BEFORE);
    let (a, b) = swap_bits::<u32, 4>(left, right, NIBBLES);
    let planes = first_sbox([a, a >> 1, a >> 2, a >> 3, b, b >> 1, b >> 2, b >> 3]);
    let mut nibbles = [0; 2];
    unroll!(BIT in [0, 1, 2, 3, 4, 5, 6, 7] {
        nibbles[BIT / 4] |= (planes[BIT] & 0x1111_1111) << (BIT % 4);
    });
    let (left, right) = swap_bits::<u32, 4>(nibbles[0], nibbles[1], NIBBLES);
    rotate_each([left, right], ROTATIONS_AFTER)
}

#[inline(always)]
fn rotate_each(half: Half<u32>, rotations: [u32; 8]) -> Half<u32> {
    let mut rotated = [0; 2];
    unroll!(BYTE in [0, 1, 2, 3, 4, 5, 6, 7] {
        rotated[BYTE / 4] |= rotate(half[BYTE / 4], rotations[BYTE]) & 0xff00_0000 >> (BYTE % 4 * 8);
    });
    rotated
}
