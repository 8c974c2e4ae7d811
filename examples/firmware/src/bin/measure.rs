//! Runs every Romulus member for `.ci/firmware-budgets`, key set-up included.
//!
//! Each run is one bracket for the counting plugin, and prints a line: member, operation, size and
//! peak stack in bytes.

#![no_std]
#![no_main]

#[path = "../board.rs"]
mod board;
#[path = "../../../../checks/src/bracket.rs"]
mod checks;

use board::{entry, exit, println};
use core::{arch::asm, hint::black_box};
use skinny_romulus::{
    Key, Nonce, RomulusH, RomulusM, RomulusN, RomulusT, Tag,
    aead::{AeadInOut, KeyInit, consts::U16},
    digest::Digest,
};

/// Bytes of associated data, and again of message. The hash takes both.
const SIZES: [(&str, usize); 3] = [("short", 16), ("ragged", 21), ("long", 2048)];

#[entry]
fn main() -> ! {
    let mut memory = [3; 4096];
    for (size, len) in SIZES {
        let (ad, buffer) = memory[..2 * len].split_at_mut(len);
        aead::<RomulusN>("N", size, ad, buffer);
        aead::<RomulusM>("M", size, ad, buffer);
        aead::<RomulusT>("T", size, ad, buffer);
        measure(["H", "hash", size], &mut || {
            black_box(RomulusH::digest(black_box(&memory[..2 * len])));
        });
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

/// Paints the free stack, runs `work`, and finds the lowest word that changed. The result includes
/// the frames of `bracket` and of `work` itself.
#[inline(never)]
fn measure([member, operation, size]: [&str; 3], work: &mut dyn FnMut()) {
    const PAINT: u32 = 0xa5c3_5a3c;
    const WORDS: usize = 1024;
    let top: *mut u32;
    // SAFETY: this only reads the stack pointer.
    unsafe {
        #[cfg(target_arch = "arm")]
        asm!("mov {}, sp", out(reg) top);
        #[cfg(target_arch = "riscv32")]
        asm!("mv {}, sp", out(reg) top);
    }
    // The loops are `while`, since a call that was not inlined would write to the painted area.
    let mut depth = 0;
    while depth < WORDS {
        depth += 1;
        // SAFETY: the board has this much RAM below the stack pointer, and no interrupt uses it.
        unsafe { top.sub(depth).write_volatile(PAINT) };
    }
    checks::bracket(work);
    // SAFETY: as above.
    while depth > 0 && unsafe { top.sub(depth).read_volatile() } == PAINT {
        depth -= 1;
    }
    assert!(depth < WORDS, "the stack outgrew the painted area");
    println!("{member} {operation} {size} {}", 4 * depth);
}
