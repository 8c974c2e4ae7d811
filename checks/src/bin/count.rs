//! Runs every Romulus member once per bracket, key set-up included, for `.ci/run count`. The
//! last bracket is 16 KiB of GIFT-64, under a key that is ready.
//!
//! Prints a line for each bracket: backend, member, operation, size and bytes processed.

use skinny_romulus::{
    Backend, Key, Nonce, RomulusH, RomulusM, RomulusN, RomulusT, Tag,
    aead::{AeadInOut, KeyInit, consts::U16},
    batch,
    cipher::BlockCipherEncrypt,
    gift::Gift64,
};
use skinny_romulus_probe::bracket;
use std::hint::black_box;

/// Bytes of associated data, and again of message. The hash takes both.
/// The last two are what the cycle model extrapolates from.
const SIZES: [(&str, usize); 4] = [("long", 2048), ("short", 16), ("near", 64), ("far", 128)];

fn main() {
    // Detecting here also keeps the first, uncached detection out of the brackets.
    let backend = Backend::detect().name();
    for (size, len) in SIZES {
        let measure = |member: &str, operation: &str, work: &mut dyn FnMut()| {
            println!("{backend} {member} {operation} {size} {}", 2 * len);
            bracket(work);
        };
        aead::<RomulusN>(len, |operation, work| measure("N", operation, work));
        aead::<RomulusM>(len, |operation, work| measure("M", operation, work));
        aead::<RomulusT>(len, |operation, work| measure("T", operation, work));
        let message = vec![1; 2 * len];
        measure("H", "hash", &mut || {
            black_box(RomulusH::digest(black_box(&message)));
        });
    }
    for count in [2, 12, 64] {
        packets(count, |operation, work| {
            println!("{backend} N {operation} {count} {}", count * (16 + 64));
            bracket(work);
        });
    }
    let (cipher, mut blocks) = (Gift64::new(&[1; 16].into()), vec![[2; 8].into(); 2048]);
    println!("{backend} GIFT-64 encrypt bulk {}", 8 * blocks.len());
    bracket(&mut || black_box(&cipher).encrypt_blocks(black_box(&mut blocks)));
}

/// Packets of 16 + 64 bytes, encrypted one by one and then as a batch.
fn packets(count: usize, measure: impl Fn(&str, &mut dyn FnMut())) {
    let (cipher, nonce, ad) = (RomulusN::new(&[1; 16].into()), Nonce::default(), [3; 16]);
    let (cipher, nonce, ad) = black_box((&cipher, &nonce, &ad[..]));
    let (mut looped, mut batched) = (vec![[4; 64]; count], vec![[4; 64]; count]);
    measure("loop", &mut || {
        for packet in &mut looped {
            let sealed =
                cipher.encrypt_inout_detached(nonce, ad, black_box(&mut packet[..]).into());
            black_box(sealed.is_ok());
        }
    });
    measure("batch", &mut || {
        let jobs = batched
            .iter_mut()
            .map(|packet| batch::Encrypt::new(cipher, nonce, ad, packet));
        batch::encrypt(&mut jobs.collect::<Vec<_>>()).expect("the lengths are within the limits");
    });
    assert_eq!(looped, batched);
}

fn aead<A>(len: usize, measure: impl Fn(&str, &mut dyn FnMut()))
where
    A: KeyInit<KeySize = U16> + AeadInOut<NonceSize = U16, TagSize = U16>,
{
    let (key, nonce) = (Key::from([1; 16]), Nonce::from([2; 16]));
    let (ad, plaintext) = (vec![3; len], vec![4; len]);
    let (key, nonce, ad) = black_box((&key, &nonce, &ad[..]));
    let mut buffer = plaintext.clone();
    let mut tag = Tag::default();

    measure("encrypt", &mut || {
        let sealed = A::new(key).encrypt_inout_detached(nonce, ad, buffer.as_mut_slice().into());
        tag = sealed.expect("the lengths are within the limits");
    });
    measure("decrypt", &mut || {
        A::new(key)
            .decrypt_inout_detached(nonce, ad, buffer.as_mut_slice().into(), &tag)
            .expect("the tag is genuine");
    });
    assert_eq!(buffer, plaintext);
}
