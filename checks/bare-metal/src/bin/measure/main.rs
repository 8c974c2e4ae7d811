//! Runs every Romulus member for `.ci/run firmware-budgets`, key set-up included.
//!
//! Each run is one bracket for the counting plugin, and prints a line: member, operation, size and
//! peak stack in bytes. With the feature `gift` it runs GIFT-COFB instead, and with `streams` the
//! sealed stream, since more calls in one image would change what is inlined there.

#![no_std]
#![no_main]

mod streams;

use core::hint::black_box;
use skinny_romulus::{
    Key, Nonce, RomulusH, RomulusM, RomulusN, RomulusT, Tag,
    aead::{AeadInOut, KeyInit, consts::U16},
    incremental::{Decryptor, Encryptor, Verifier},
};
use skinny_romulus_bare_metal::board::{entry, exit, println};
use skinny_romulus_probe::{bracket, stack};

/// Bytes of associated data, and again of message. The hash takes both.
const SIZES: [(&str, usize); 3] = [("short", 16), ("ragged", 21), ("long", 2048)];

#[entry]
fn main() -> ! {
    if cfg!(feature = "streams") {
        streams::run();
        exit(0)
    }
    let mut memory = [3; 4096];
    for (size, len) in SIZES {
        let (ad, buffer) = memory[..2 * len].split_at_mut(len);
        #[cfg(feature = "gift")]
        aead::<skinny_romulus::gift::GiftCofb>("COFB", size, ad, buffer);
        if cfg!(feature = "gift") {
            continue;
        }
        aead::<RomulusN>("N", size, ad, buffer);
        aead::<RomulusM>("M", size, ad, buffer);
        aead::<RomulusT>("T", size, ad, buffer);
        measure(["H", "hash", size], &mut || {
            black_box(RomulusH::digest(black_box(&memory[..2 * len])));
        });
    }
    if !cfg!(feature = "gift") {
        in_pieces(&mut memory);
    }
    exit(0)
}

fn aead<A>(member: &str, size: &str, ad: &[u8], buffer: &mut [u8])
where
    A: KeyInit<KeySize = U16> + AeadInOut<NonceSize = U16, TagSize = U16>,
{
    let (key, nonce) = (Key::from([1; 16]), Nonce::from([2; 16]));
    let (key, nonce, ad, buffer) = black_box((&key, &nonce, ad, buffer));
    let mut tag = Tag::default();

    measure([member, "encrypt", size], &mut || {
        tag = A::new(key)
            .encrypt_inout_detached(nonce, ad, buffer.into())
            .expect("the lengths are within the limits");
    });
    for (operation, tag, genuine) in [("reject", &Tag::default(), false), ("decrypt", &tag, true)] {
        let mut accepted = !genuine;
        measure([member, operation, size], &mut || {
            let verdict = A::new(key).decrypt_inout_detached(nonce, ad, buffer.into(), tag);
            accepted = verdict.is_ok();
        });
        assert_eq!(accepted, genuine);
    }
}

/// The long size in pieces of 256 bytes. The object is on the stack, and so part of that figure.
fn in_pieces(memory: &mut [u8; 4096]) {
    let (key, nonce) = (Key::from([1; 16]), Nonce::from([2; 16]));
    let (key, nonce, (ad, buffer)) = black_box((&key, &nonce, memory.split_at_mut(2048)));
    let (cipher, mut tag) = (RomulusN::new(key), Tag::default());
    macro_rules! fed {
        ($object:ident.$method:ident $(, $tag:expr)?) => {{
            let mut object = $object::new(&cipher, nonce);
            let mut taken = ad
                .chunks(256)
                .all(|piece| object.associated_data(piece).is_ok());
            taken &= buffer
                .chunks_mut(256)
                .all(|piece| object.$method(piece).is_ok());
            assert!(taken);
            object.finish($($tag)?)
        }};
    }
    measure(["pieces", "encrypt", "long"], &mut || {
        tag = fed!(Encryptor.encrypt)
    });
    measure(["pieces", "verify", "long"], &mut || {
        assert!(fed!(Verifier.ciphertext, &tag).is_ok())
    });
    measure(["pieces", "decrypt", "long"], &mut || {
        assert!(fed!(Decryptor.decrypt_unverified, &tag).is_ok())
    });
}

/// The stack that is printed includes the frames of `bracket` and of `work` itself.
#[inline(never)]
fn measure([member, operation, size]: [&str; 3], work: &mut dyn FnMut()) {
    // SAFETY: the board has megabytes of RAM, and no interrupt is enabled.
    let used = unsafe { stack::observe(32 << 10, &mut || bracket(work), &mut []) };
    println!("{member} {operation} {size} {}", used.len());
}
