//! The SKINNY block ciphers, from "The SKINNY Family of Block Ciphers and its Low-Latency Variant
//! MANTIS" by Beierle et al.
//!
//! **These are building blocks.** To protect messages, use [`RomulusN`](crate::RomulusN).
//!
//! For the plain types the whole tweakey is the key. [`Tweakable`] makes its first words a tweak.
//!
//! ```
//! use skinny_romulus::cipher::{BlockCipherDecrypt, BlockCipherEncrypt, KeyInit};
//! use skinny_romulus::skinny::Skinny128_128;
//!
//! let cipher = Skinny128_128::new(&[0x42; 16].into());
//! let mut blocks = [[7; 16].into(); 100];
//! cipher.encrypt_blocks(&mut blocks); // much faster than a block at a time
//! cipher.decrypt_block(&mut blocks[0]);
//! assert_eq!(blocks[0], [7; 16]);
//! ```
//!
//! # In-between tweakey sizes
//!
//! A key of any other length is an error. For a tweakey between two sizes, the paper pads it with
//! zeros and takes the larger variant:
//!
//! ```
//! use skinny_romulus::{cipher::KeyInit, skinny::Skinny128_256};
//!
//! let key = [0x42; 24];
//! assert!(Skinny128_256::new_from_slice(&key).is_err());
//!
//! let mut tweakey = [0; 32];
//! tweakey[..24].copy_from_slice(&key);
//! let cipher = Skinny128_256::new(&tweakey.into());
//! ```

mod plain;
mod tweakable;

pub use plain::{
    Skinny64_64, Skinny64_128, Skinny64_192, Skinny128_128, Skinny128_256, Skinny128_384,
    Skinny128_384Plus,
};
pub use tweakable::{FlaggedTweakable, TweakSplit, Tweakable};
