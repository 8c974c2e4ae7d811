//! Romulus's feedback, on planes.

use super::planes::Planes;
use super::sbox::{invert, inverted};
use crate::backend::{arch::Word, skinny::spec::feed};

/// Turns `data` into its output, and adds its plaintext to `state`.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn feed_planes<W: Word>(state: &mut Planes<W>, data: &mut Planes<W>, decrypts: bool) {
    // On planes, the output map is a renaming and one XOR.
    let [s0, s1, s2, s3, s4, s5, s6, s7] = invert(*state, inverted(8));
    let keystream = [s1, s2, s3, s4, s5, s6, s7, s0 ^ s7];
    unroll!(PLANE in [0, 1, 2, 3, 4, 5, 6, 7] {
        let [output, plaintext] = feed(keystream[PLANE], data[PLANE], decrypts);
        (data[PLANE], state[PLANE]) = (output, state[PLANE] ^ plaintext);
    });
}
