//! The calls that QEMU's plugin watches: to count their instructions, and to compare their traces.

use crate::generator::Generator;
use crate::member::Member;
use core::hint::black_box;
use skinny_romulus::{Key, Nonce};
use skinny_romulus_bare_metal::board::println;
use skinny_romulus_probe::{bracket, stack};

const OPERATIONS: [&str; 3] = ["encrypt", "decrypt", "reject"];

/// Prints what the program `measure` does for the unmasked types.
pub fn measure<A: Member>() {
    for (size, len) in [("short", 16), ("long", 2048)] {
        for operation in OPERATIONS {
            with_call::<A>(operation, len, 1, &mut |call| {
                // SAFETY: the board has megabytes of RAM, and no interrupt is enabled.
                let used = unsafe { stack::observe(8 << 10, &mut || bracket(call), &mut []) };
                println!("{} {operation} {size} {}", A::NAME, used.len());
            });
        }
    }
}

/// Runs each call on different keys, masks and inputs, and with each byte of a forged tag wrong.
pub fn traces<A: Member>() {
    for len in [0, 16, 37] {
        for operation in OPERATIONS {
            let runs = if operation == "reject" { 16 } else { 3 };
            println!("armv7m masked {}-{operation}-{len} {runs}", A::NAME);
            for seed in 0..runs {
                with_call::<A>(operation, len, seed, &mut |call| bracket(call));
            }
        }
    }
}

/// A load from an address that depends on a mask, which the comparison must notice.
pub fn control() {
    println!("armv7m control secret-index 2");
    for seed in 0..2 {
        let index = usize::from(Generator::new(seed).bytes::<1>()[0]);
        bracket(&mut || {
            black_box(black_box(&[0u8; 256])[black_box(index)]);
        });
    }
}

/// No word that a call leaves on the stack depends on the masks.
pub fn residue<A: Member>() {
    for operation in OPERATIONS {
        // Both runs use one buffer, since the caller's saved registers may hold its address.
        let [first, second] = [1, 2].map(|seed| {
            let mut left = [0; 1024];
            with_masks::<A>(operation, 37, [1, seed], &mut |call| {
                // SAFETY: as above.
                unsafe { stack::observe(4 << 10, call, &mut left) };
            });
            left
        });
        // Without wiping this is its own control.
        let is_wiped = first == second;
        assert_eq!(
            is_wiped,
            cfg!(not(skinny_romulus_no_wipe)),
            "{} {operation}",
            A::NAME
        );
    }
}

type Watcher<'a> = &'a mut dyn FnMut(&mut dyn FnMut());

fn with_call<A: Member>(operation: &str, len: usize, seed: u32, watch: Watcher<'_>) {
    with_masks::<A>(operation, len, [seed; 2], watch);
}

/// Hands `watch` one operation on `len` bytes of associated data and as many of message, key set-up
/// included. The seeds are for the inputs and for the masks.
// One copy, so that every run has its buffers at the same addresses.
#[inline(never)]
fn with_masks<A: Member>(operation: &str, len: usize, seeds: [u32; 2], watch: Watcher<'_>) {
    let [inputs, rng] = &mut seeds.map(Generator::new);
    let (key, mask): ([u8; 16], [u8; 16]) = (inputs.bytes(), rng.bytes());
    let shares = [Key::from_fn(|at| key[at] ^ mask[at]), mask.into()];
    // `Masks` is moved, which leaves copies. They say nothing of a key, so then only its shares differ.
    if A::RANDOM_LEN > 32 {
        *rng = Generator::new(seeds[0]);
    }
    let (nonce, mut memory) = (Nonce::from(inputs.bytes()), inputs.bytes::<4096>());
    let (ad, buffer) = memory[..2 * len].split_at_mut(len);
    let (shares, header, buffer) = black_box((&shares, (&nonce, &*ad), buffer));

    let mut tag = A::from_shares(shares).seal(rng, header, buffer).unwrap();
    let (encrypts, is_forged) = (operation == "encrypt", operation == "reject");
    tag[seeds[0] as usize % 16] ^= u8::from(is_forged);
    let mut failed = !is_forged;
    watch(&mut || {
        let cipher = &mut A::from_shares(shares);
        failed = match encrypts {
            true => black_box(cipher.seal(rng, header, buffer)).is_err(),
            false => cipher.open(rng, header, buffer, &tag).is_err(),
        };
    });
    assert_eq!(failed, is_forged);
}
