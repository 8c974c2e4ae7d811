//! What `measure` is for the boards, with cycles in place of instructions.
//!
//! No plugin can watch simavr, so this also checks that no secret changes the cycles, or stays on the stack.

#![no_std]
#![no_main]

use core::fmt::Write;
use core::hint::black_box;
use skinny_romulus::aead::{AeadInOut, KeyInit, consts::U16};
use skinny_romulus::cipher::tweak::{TweakBlockCipherDecrypt, TweakBlockCipherEncrypt};
use skinny_romulus::cipher::{BlockCipherDecrypt, BlockCipherEncrypt};
use skinny_romulus::{
    Key, Nonce, RomulusH, RomulusM, RomulusN, RomulusT, Tag, skinny::Skinny128_128,
};
use skinny_romulus::{camellia::Camellia128, mantis::Mantis7, skinny::Skinny64_128};
use skinny_romulus_bare_metal::avr;

struct Port;

impl Write for Port {
    fn write_str(&mut self, text: &str) -> core::fmt::Result {
        avr::print(text);
        Ok(())
    }
}

#[panic_handler]
fn panic(info: &core::panic::PanicInfo<'_>) -> ! {
    _ = writeln!(Port, "failed: {}", info.message());
    avr::exit()
}

#[unsafe(no_mangle)]
extern "C" fn main() -> ! {
    let memory = &mut [3; 4096];
    for (size, len) in [("short", 16), ("long", 2048)] {
        let memory = &mut memory[..2 * len];
        measure(["H", "hash", size], &mut || {
            _ = black_box(RomulusH::digest(&*memory))
        });
        aead::<RomulusN>("N", size, memory);
        aead::<RomulusM>("M", size, memory);
        aead::<RomulusT>("T", size, memory);
    }
    let (cipher, block) = (&Skinny128_128::new(&[1; 16].into()), &mut [2; 16].into());
    measure(["block", "encrypt", "one"], &mut || {
        black_box(cipher).encrypt_block(block)
    });
    measure(["block", "decrypt", "one"], &mut || {
        black_box(cipher).decrypt_block(block)
    });

    check_block_cipher::<Skinny128_128>("SKINNY-128");
    check_block_cipher::<Skinny64_128>("SKINNY-64");
    check_block_cipher::<Camellia128>("Camellia");
    check_secrets("MANTIS", &mut |key| {
        let (cipher, block) = (Mantis7::new(key), &mut [5; 8].into());
        cipher.encrypt_block(&[4; 8].into(), black_box(block));
        cipher.decrypt_block(&[4; 8].into(), block);
    });

    let controls = [
        differs_by_secret(&mut |key| (0..key[0]).for_each(|step| _ = black_box(step)))[0],
        differs_by_secret(&mut |key| _ = black_box(*key))[1],
    ];
    assert!(controls == [true; 2], "a control was not noticed");
    avr::print("done\n");
    avr::exit()
}

#[inline(never)]
fn aead<A>(member: &str, size: &str, memory: &mut [u8])
where
    A: KeyInit<KeySize = U16> + AeadInOut<NonceSize = U16, TagSize = U16>,
{
    let (ad, buffer) = memory.split_at_mut(memory.len() / 2);
    let (key, nonce) = (Key::from([1; 16]), Nonce::from([2; 16]));
    let (key, nonce, ad) = black_box((&key, &nonce, &*ad));
    measure([member, "encrypt", size], &mut || {
        black_box(&A::new(key).encrypt_inout_detached(nonce, ad, buffer.into()));
    });
    if size == "short" {
        // Refusing a forgery makes every kind of call, and has no result that may depend on the key.
        check_secrets(member, &mut |key| {
            let (ad, buffer, tag) = (&[4; 37], &mut [5; 21][..], &Tag::default());
            assert!(
                A::new(key)
                    .decrypt_inout_detached(nonce, ad, buffer.into(), tag)
                    .is_err()
            );
        });
    }
}

/// Decrypting again leaves no result that may depend on the key.
fn check_block_cipher<C>(name: &str)
where
    C: KeyInit<KeySize = U16> + BlockCipherEncrypt + BlockCipherDecrypt,
{
    check_secrets(name, &mut |key| {
        let (cipher, block) = (&C::new(key), &mut Default::default());
        cipher.encrypt_block(black_box(block));
        cipher.decrypt_block(block);
    });
}

fn check_secrets(name: &str, work: &mut dyn FnMut(&Key)) {
    let [in_time, on_stack] = differs_by_secret(work);
    assert!(!in_time, "a secret changes the cycles of {name}");
    assert!(
        !on_stack || cfg!(skinny_romulus_no_wipe),
        "{name} leaves a secret"
    );
}

/// Whether the cycles depend on the key, and whether what is left on the stack does.
fn differs_by_secret(work: &mut dyn FnMut(&Key)) -> [bool; 2] {
    // From a register, the index or a result could be saved to the stack, and pass for a secret.
    let (key, results) = (&mut Key::default(), &mut [(0, 0); 3]);
    #[inline(never)]
    fn observe(work: &mut dyn FnMut()) -> (u32, u32) {
        let sum = avr::stack(work).1;
        (avr::cycles(work), sum)
    }
    let mut run = 0;
    while *black_box(&mut run) < 3 {
        *key = Key::from_fn(|index| [0, 0xff, 1 + 29u8.wrapping_mul(index as u8)][run]);
        let result = observe(&mut || work(black_box(key)));
        black_box(&mut *results)[run] = result;
        run += 1;
    }
    let [a, b, c] = *results;
    [a.0 != b.0 || a.0 != c.0, a.1 != b.1 || a.1 != c.1]
}

/// Prints a case, and then its cycles as the plugin would print its instructions.
#[inline(never)]
fn measure([member, operation, size]: [&str; 3], work: &mut dyn FnMut()) {
    let cycles = avr::cycles(work) - avr::cycles(black_box(&mut || {}));
    let (stack, _) = avr::stack(work);
    _ = writeln!(
        Port,
        "{member} {operation} {size} {stack}\nbracket {cycles} - -"
    );
}
