//! Prints the backend and checks known answers, with nothing but `core`.
//!
//! The variable `PART` says at compile time which answers, since an AVR cannot hold them all.

#![no_std]
#![no_main]

mod platform;

use platform::{exit, print};
use skinny_romulus::{Backend, RomulusN};
use skinny_romulus_bare_metal::known_answers::{self, aead, romulus, skinny};

const CHECK: fn() = match option_env!("PART") {
    None => known_answers::check,
    Some(part) => match part.as_bytes() {
        b"romulus" => || romulus::MEMBERS.iter().for_each(|member| member()),
        b"skinny" => || skinny::VARIANTS.iter().for_each(|variant| variant()),
        b"others" => known_answers::check_others,
        // This must fail, as the answers are those of another member.
        b"control" => || aead::check_aead::<RomulusN>(&romulus::T),
        _ => panic!("no such part"),
    },
};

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
