//! The block ciphers, plain and tweakable, behind one interface.

use crate::timing::Work;
use skinny_romulus::{
    Backend,
    camellia::{Camellia128, Camellia256},
    cipher::{
        Block, BlockCipherDecrypt, BlockCipherEncrypt, BlockSizeUser, Key, KeySizeUser,
        consts::{U8, U16, U32},
        tweak::{Tweak, TweakBlockCipherDecrypt, TweakBlockCipherEncrypt},
        typenum::Unsigned,
    },
    gift::{Gift64, Gift128},
    mantis::{Mantis5, Mantis6, Mantis7, Mantis8},
    skinny::{
        Skinny64_64, Skinny64_128, Skinny64_192, Skinny128_128, Skinny128_256, Skinny128_384,
        Skinny128_384Plus, Tweakable,
    },
};
use std::hint::black_box;

#[derive(Clone, Copy)]
pub enum Direction {
    Encrypt,
    Decrypt,
}

/// What one call does, and to how many blocks. A tweakable cipher gets a tweak for each.
#[derive(Clone, Copy)]
pub enum Task {
    /// Each block is the output of the one before, so this measures latency.
    Chain(Direction, usize),
    /// Independent blocks, one call each.
    Loop(Direction, usize),
    /// Independent blocks, all in one call.
    Slice(Direction, usize),
}

impl Task {
    pub fn count(self) -> usize {
        let (Self::Chain(_, count) | Self::Loop(_, count) | Self::Slice(_, count)) = self;
        count
    }
}

pub struct BlockCipher {
    pub name: &'static str,
    pub block_len: usize,
    /// The key is set up beforehand.
    pub work: fn(Backend, Task) -> Work,
    pub key_setup: fn(Backend) -> Work,
}

trait Cipher: BlockSizeUser + KeySizeUser + Sized + 'static {
    type Tweak: Clone + Default;

    fn on(backend: Backend, key: &Key<Self>) -> Self;

    fn block(&self, direction: Direction, tweak: &Self::Tweak, block: &mut Block<Self>);

    fn blocks(&self, direction: Direction, tweaks: &[Self::Tweak], blocks: &mut [Block<Self>]);
}

macro_rules! methods {
    (plain) => {
        type Tweak = ();

        #[inline]
        fn block(&self, direction: Direction, (): &(), block: &mut Block<Self>) {
            match direction {
                Direction::Encrypt => self.encrypt_block(block),
                Direction::Decrypt => self.decrypt_block(block),
            }
        }

        fn blocks(&self, direction: Direction, _: &[()], blocks: &mut [Block<Self>]) {
            match direction {
                Direction::Encrypt => self.encrypt_blocks(blocks),
                Direction::Decrypt => self.decrypt_blocks(blocks),
            }
        }
    };
    (tweakable) => {
        fn blocks(&self, direction: Direction, tweaks: &[Self::Tweak], blocks: &mut [Block<Self>]) {
            let result = match direction {
                Direction::Encrypt => self.encrypt_blocks(tweaks, blocks),
                Direction::Decrypt => self.decrypt_blocks(tweaks, blocks),
            };
            result.expect("a tweak for each block");
        }

        type Tweak = Tweak<Self>;

        #[inline]
        fn block(&self, direction: Direction, tweak: &Self::Tweak, block: &mut Block<Self>) {
            match direction {
                Direction::Encrypt => self.encrypt_block(tweak, block),
                Direction::Decrypt => self.decrypt_block(tweak, block),
            }
        }
    };
}

macro_rules! block_ciphers {
    ($list:ident: $($name:literal: $kind:ident $cipher:ty;)*) => {
        $(impl Cipher for $cipher {
            methods!($kind);

            #[inline]
            fn on(backend: Backend, key: &Key<Self>) -> Self {
                Self::with_backend(key, backend)
            }
        })*

        pub static $list: &[BlockCipher] = &[$(BlockCipher {
            name: $name,
            block_len: <$cipher as BlockSizeUser>::BlockSize::USIZE,
            work: work::<$cipher>,
            key_setup: key_setup::<$cipher>,
        }),*];
    };
}

// A name ends in the tweakey words that hold the tweak.
block_ciphers! {
    BLOCK_CIPHERS:
    "SKINNY-64-64": plain Skinny64_64;
    "SKINNY-64-128": plain Skinny64_128;
    "SKINNY-64-192": plain Skinny64_192;
    "SKINNY-64-192 TK1": tweakable Tweakable<Skinny64_192, U8>;
    "SKINNY-64-192 TK12": tweakable Tweakable<Skinny64_192, U16>;
    "SKINNY-128-128": plain Skinny128_128;
    "SKINNY-128-256": plain Skinny128_256;
    "SKINNY-128-384": plain Skinny128_384;
    "SKINNY-128-384+": plain Skinny128_384Plus;
    "SKINNY-128-384+ TK1": tweakable Tweakable<Skinny128_384Plus, U16>;
    "SKINNY-128-384+ TK12": tweakable Tweakable<Skinny128_384Plus, U32>;
    "MANTIS-5": tweakable Mantis5;
    "MANTIS-6": tweakable Mantis6;
    "MANTIS-7": tweakable Mantis7;
    "MANTIS-8": tweakable Mantis8;
}

block_ciphers! {
    OTHER_CIPHERS:
    "GIFT-64": plain Gift64;
    "GIFT-128": plain Gift128;
    "Camellia-128": plain Camellia128;
    "Camellia-256": plain Camellia256;
}

// The ciphers are constant-time, so zeros behind `black_box` are as good as any input.
fn work<C: Cipher>(backend: Backend, task: Task) -> Work {
    let count = task.count();
    let cipher = C::on(backend, &Key::<C>::default());
    let tweaks = vec![C::Tweak::default(); count];
    let mut blocks = vec![Block::<C>::default(); count];
    Box::new(move || {
        let (cipher, tweaks, blocks) = black_box((&cipher, &tweaks[..], &mut blocks[..]));
        match task {
            Task::Chain(direction, _) => {
                for tweak in tweaks {
                    cipher.block(direction, tweak, &mut blocks[0]);
                }
            }
            Task::Loop(direction, _) => {
                for (tweak, block) in tweaks.iter().zip(blocks) {
                    cipher.block(direction, tweak, block);
                }
            }
            Task::Slice(direction, _) => cipher.blocks(direction, tweaks, blocks),
        }
    })
}

fn key_setup<C: Cipher>(backend: Backend) -> Work {
    let key = Key::<C>::default();
    Box::new(move || {
        black_box(&C::on(backend, black_box(&key)));
    })
}
