//! What the images in `src/bin` share.

#![no_std]
#![cfg_attr(target_arch = "avr", feature(asm_experimental_arch))]

#[cfg(target_arch = "avr")]
pub mod avr;
#[cfg(feature = "board")]
pub mod board;
pub mod known_answers;
