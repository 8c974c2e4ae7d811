//! Prints the backend and checks known answers, with nothing but `core`.
//!
//! The variable `PART` says at compile time which answers, since an ATmega644 cannot hold them all:
//! `r0` is the first member of Romulus, `s0` the first variant of SKINNY, and `g0` the first
//! scheme on GIFT.

#![no_std]
#![no_main]
#![cfg_attr(target_arch = "avr", feature(asm_experimental_arch))]

mod platform;

use platform::{exit, print};
use skinny_romulus::{Backend, RomulusN};
use skinny_romulus_bare_metal::known_answers::{self, aead, romulus, skinny};

const CHECK: fn() = match option_env!("PART") {
    None => known_answers::check,
    Some(part) => match part.as_bytes() {
        [b'r', digit] => romulus::MEMBERS[(*digit - b'0') as usize],
        [b's', digit] => skinny::VARIANTS[(*digit - b'0') as usize],
        #[cfg(feature = "gift")]
        [b'g', digit] => known_answers::gift::SCHEMES[(*digit - b'0') as usize],
        #[cfg(feature = "saeaes")]
        b"saeaes" => known_answers::saeaes::check,
        // This must fail, as the answers are those of another member.
        b"control" => || aead::check_aead::<RomulusN>(&romulus::T),
        _ => panic!("no such part"),
    },
};

#[cfg(feature = "gift")]
const _: () = assert!(
    romulus::MEMBERS.len() == 4
        && skinny::VARIANTS.len() == 7
        && known_answers::gift::SCHEMES.len() == 4,
    "list the new part in .ci/steps/known-answers.sh"
);

extern "C" fn run() -> ! {
    print("backend ");
    print(Backend::detect().name());
    print("\n");
    CHECK();
    print("known answers ok\n");
    exit()
}

#[cfg(not(feature = "board"))]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    print("wrong answer\n");
    exit()
}
