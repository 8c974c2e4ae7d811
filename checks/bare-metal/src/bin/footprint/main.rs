//! The image whose size `.ci/run firmware-budgets` reads. It is linked but never run.
//!
//! Without features it is empty, so that whatever a feature adds is counted: `memcpy` too. A
//! release build links only if no path leads to a panic.

#![no_std]
#![no_main]

#[cfg(target_arch = "arm")]
use cortex_m_rt::entry;
#[cfg(target_arch = "riscv32")]
use riscv_rt::entry;

#[cfg(feature = "link-counter")]
mod counter;

use core::hint::black_box;

/// The generator is the program's own, so it is hidden behind a pointer and not counted.
#[cfg(any(feature = "link-masked-n", feature = "link-masked-t"))]
macro_rules! masked_both_directions {
    ($member:ident) => {{
        use skinny_romulus::{aead::rand_core::TryCryptoRng, masked::$member};
        type Generator = dyn TryCryptoRng<Error = core::fmt::Error>;
        if let Some((rng, shares, nonce, tag)) = black_box(None::<(&mut Generator, _, _, _)>) {
            let mut cipher = $member::from_shares(shares);
            black_box(&cipher.encrypt(rng, nonce, unknown(), unknown()));
            black_box(&cipher.decrypt(rng, nonce, unknown(), unknown(), tag));
        }
    }};
}

#[cfg_attr(not(target_arch = "avr"), entry)]
#[cfg_attr(target_arch = "avr", unsafe(no_mangle))]
fn main() -> ! {
    loop {
        #[cfg(feature = "link-n")]
        both_directions::<skinny_romulus::RomulusN>();
        #[cfg(feature = "link-all")]
        {
            use skinny_romulus::{RomulusH, RomulusM, RomulusT, digest::Digest};
            both_directions::<RomulusM>();
            both_directions::<RomulusT>();
            let hasher = RomulusH::new().chain_update(unknown());
            black_box(hasher.chain_update(unknown()).finalize());
        }
        #[cfg(feature = "link-cofb")]
        both_directions::<skinny_romulus::gift::GiftCofb>();
        #[cfg(feature = "link-gift")]
        both_directions::<skinny_romulus::gift::SundaeGift96>();
        #[cfg(feature = "link-camellia")]
        {
            use skinny_romulus::cipher::{Array, BlockCipherDecrypt, KeyInit};
            let cipher = skinny_romulus::camellia::Camellia256::new(black_box(&[0; 32].into()));
            cipher.decrypt_blocks(Array::slice_as_chunks_mut(unknown()).0);
        }
        #[cfg(feature = "link-masked-n")]
        masked_both_directions!(RomulusN);
        #[cfg(feature = "link-masked-t")]
        masked_both_directions!(RomulusT);
        #[cfg(feature = "link-sealer")]
        seal_stream::<skinny_romulus::RomulusN>();
        #[cfg(feature = "link-opener")]
        open_stream::<skinny_romulus::RomulusN>();
        #[cfg(feature = "link-counter")]
        counter::count();
        #[cfg(feature = "link-panic")]
        black_box(unknown()[0]);
        black_box(unknown());
    }
}

/// A buffer of which the compiler knows nothing, not even its alignment.
fn unknown() -> &'static mut [u8] {
    black_box(&mut [])
}

#[cfg(any(feature = "link-n", feature = "link-cofb"))]
fn both_directions<A: skinny_romulus::aead::KeyInit + skinny_romulus::aead::AeadInOut>() {
    let (Ok(key), Ok(nonce), Ok(tag)) = (
        (&*unknown()).try_into(),
        (&*unknown()).try_into(),
        (&*unknown()).try_into(),
    ) else {
        return;
    };
    // Hiding the buffers also hides whether input and output are the same.
    let cipher = A::new(key);
    black_box(&cipher.encrypt_inout_detached(nonce, unknown(), black_box(unknown().into())));
    black_box(&cipher.decrypt_inout_detached(nonce, unknown(), black_box(unknown().into()), tag));
}

#[cfg(feature = "link-sealer")]
fn seal_stream<C: skinny_romulus::stream::Cipher>() {
    let (Ok(key), Ok(salt)) = ((&*unknown()).try_into(), (&*unknown()).try_into()) else {
        return;
    };
    let mut sealer = skinny_romulus::stream::Sealer::<C>::new(key, unknown(), salt, black_box(0));
    while black_box(true) {
        black_box(&sealer.seal(unknown(), unknown()));
        // The image that must not panic has everything, and the one that is measured does not.
        if cfg!(feature = "link-all") {
            black_box(&sealer.seal_in_place(unknown(), black_box(0)));
        }
    }
    black_box(&sealer.finish(unknown(), unknown()));
}

#[cfg(feature = "link-opener")]
fn open_stream<C: skinny_romulus::stream::Cipher>() {
    let Ok(key) = (&*unknown()).try_into() else {
        return;
    };
    let mut opener = skinny_romulus::stream::Opener::<C, _>::new(key, unknown(), unknown());
    while black_box(true) {
        black_box(&opener.open(&mut &*unknown()));
    }
    black_box(&opener.finish());
}

/// Without optimisation, every check of bounds or overflow stays in the image.
#[cfg(debug_assertions)]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    loop {}
}

#[cfg(not(debug_assertions))]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    unsafe extern "C" {
        // Defined nowhere, so the linker fails unless it can discard this handler.
        safe fn a_panic_path_is_linked() -> !;
    }
    a_panic_path_is_linked()
}
