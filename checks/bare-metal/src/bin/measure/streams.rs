//! Seals or opens a stream of Romulus-N, as the argument `sealer` or `opener` says.
//!
//! The object is on the stack, and so part of that figure. The buffers are not.

use super::measure;
use core::hint::black_box;
use semihosting::experimental::env;
use skinny_romulus::stream::{Opener, Sealer};
use skinny_romulus::{Key, RomulusN};

const LEN: usize = 2048;
const SEGMENT_LEN: usize = 256;

pub(crate) fn run() {
    let (key, mut stream, mut len) = (Key::from([1; 16]), [0; 2 * LEN], 0);
    let (key, ad, salt) = black_box((&key, &[2; 16][..], &[3; 24]));
    let (plaintext, segment_len) = black_box((&[4; LEN][..], SEGMENT_LEN));
    let mut seal = || {
        let mut sealer = Sealer::<RomulusN>::new(key, ad, salt, segment_len);
        for piece in plaintext.chunks(SEGMENT_LEN) {
            len += sealer.seal(piece, &mut stream[len..]).unwrap();
        }
        len += sealer.finish(&[], &mut stream[len..]).unwrap();
    };

    let arguments = env::args::<1024>().expect("the command line is too long");
    if (&arguments)
        .last()
        .is_some_and(|last| last.is_ok_and(|name| name == "sealer"))
    {
        return measure(["N", "seal", "long"], &mut seal);
    }
    seal();

    let mut buffer = [0; SEGMENT_LEN + 16];
    let buffer = black_box(&mut buffer[..]);
    for (operation, is_genuine) in [("open", true), ("reject", false)] {
        stream[len / 2] ^= u8::from(!is_genuine);
        measure(["N", operation, "long"], &mut || {
            let mut opener = Opener::<RomulusN, _>::new(key, ad, &mut *buffer);
            for mut packet in stream[..len].chunks(64) {
                while !packet.is_empty() && black_box(opener.open(&mut packet)).is_ok() {}
            }
            assert!(opener.finish().is_ok() == is_genuine);
        });
    }
}
