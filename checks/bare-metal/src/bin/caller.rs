//! Prints the most stack that Romulus-N takes together with a typical caller, whose frame holds
//! the cipher, the nonce and the result.
//!
//! This is an image of its own because more calls in `measure` would change what is inlined there.

#![no_std]
#![no_main]

use core::hint::black_box;
use skinny_romulus::aead::{AeadInOut, KeyInit};
use skinny_romulus::{Key, Nonce, RomulusN, Tag};
use skinny_romulus_bare_metal::board::{entry, exit, println};
use skinny_romulus_probe::{bracket, stack};

#[entry]
fn main() -> ! {
    // Whole blocks and then a part of one, so that every path is taken.
    let (key, ad, mut buffer) = (Key::from([1; 16]), [3; 53], [4; 53]);
    let (key, ad, buffer) = black_box((&key, &ad[..], &mut buffer[..]));
    let mut tag = Tag::default();

    let mut deepest = stack_of(&mut || {
        let nonce = Nonce::from([2; 16]);
        let sealed =
            RomulusN::new(key).encrypt_inout_detached(black_box(&nonce), ad, buffer.into());
        tag = black_box(&sealed).expect("the lengths are within the limits");
    });
    for (tag, genuine) in [(&Tag::default(), false), (&tag, true)] {
        deepest = deepest.max(stack_of(&mut || {
            let (cipher, nonce) = (RomulusN::new(key), Nonce::from([2; 16]));
            let opened = cipher.decrypt_inout_detached(black_box(&nonce), ad, buffer.into(), tag);
            assert!(black_box(&opened).is_ok() == genuine);
        }));
    }
    println!("{deepest}");
    exit(0)
}

/// With the frame of `bracket`, as in the figures of `measure`.
fn stack_of(work: &mut dyn FnMut()) -> usize {
    // SAFETY: the board has megabytes of RAM, and no interrupt is enabled.
    unsafe { stack::observe(32 << 10, &mut || bracket(work), &mut []) }.len()
}
