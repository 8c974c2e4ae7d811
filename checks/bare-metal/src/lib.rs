//! What the images in `src/bin` share.

#![no_std]

#[cfg(feature = "board")]
pub mod board;
pub mod known_answers;
