//! How each kind of algorithm is called, through the public API only.

use super::Workload;
use core::ptr;
use skinny_romulus::aead::array::{Array, ArraySize, typenum::Unsigned};
use skinny_romulus::aead::{
    AeadInOut, KeyInit,
    consts::{U8, U15, U16},
    inout::InOutBuf,
};
use skinny_romulus::cipher::{BlockCipherDecrypt, BlockCipherEncrypt, Key};
use skinny_romulus::{
    Backend, RomulusH, RomulusM, RomulusN, RomulusNShortTag, RomulusT, digest::Digest,
};
use skinny_romulus::{camellia::*, gift::*, legacy::*, mantis::*, saeaes::Saeaes, skinny::*};

/// `with_backend`, which belongs to no trait of the library.
pub(super) trait OnBackend: KeyInit {
    fn on(key: &Key<Self>, backend: Backend) -> Self;
}

macro_rules! on_backend {
    ($($type:ty),+) => {$(
        impl OnBackend for $type {
            #[inline(always)]
            fn on(key: &Key<Self>, backend: Backend) -> Self {
                Self::with_backend(key, backend)
            }
        }
    )+};
}

on_backend!(RomulusN, RomulusM, RomulusT, RomulusNShortTag<U8>);
on_backend!(
    RomulusN1,
    RomulusM1,
    RomulusN3,
    SkinnyAeadM1,
    SkinnyAeadM1Plus
);
on_backend!(Skinny64_64, Skinny64_128, Skinny64_192);
on_backend!(
    Skinny128_128,
    Skinny128_256,
    Skinny128_384,
    Skinny128_384Plus
);
on_backend!(Mantis7);
on_backend!(Camellia128, Camellia192, Camellia256);
on_backend!(Gift64, Gift128, GiftCofb);
on_backend!(SundaeGift0, SundaeGift64, SundaeGift96, SundaeGift128);

/// Two members that differ in the block of associated data and in the tag.
pub(super) type Saeaes128_64_128 = Saeaes<aes::Aes128, U8, U16>;
pub(super) type Saeaes128_120_64 = Saeaes<aes::Aes128Enc, U15, U8>;

/// The `aes` crate chooses its own code.
macro_rules! on_any_backend {
    ($($type:ty),+) => {$(
        impl OnBackend for $type {
            #[inline(always)]
            fn on(key: &Key<Self>, _: Backend) -> Self {
                Self::new(key)
            }
        }
    )+};
}

on_any_backend!(Saeaes128_64_128, Saeaes128_120_64);

/// The first array in `bytes`, where it lies.
pub(super) fn first<N: ArraySize>(bytes: &[u8]) -> &Array<u8, N> {
    bytes[..N::USIZE].try_into().unwrap()
}

pub(super) fn arrays<N: ArraySize>(bytes: &mut [u8]) -> &mut [Array<u8, N>] {
    Array::slice_as_chunks_mut(bytes).0
}

pub(super) fn aead<A: OnBackend + AeadInOut>(family: &'static str, name: &'static str) -> Workload {
    Workload {
        nonce_len: A::NonceSize::USIZE,
        tags: 1,
        ..Workload::new(family, name, |backend, decrypt, buffers| {
            let cipher = A::on(first(buffers.key), backend);
            let data = (&mut *buffers.data).into();
            run_aead(
                &cipher,
                decrypt,
                [buffers.tweaks, buffers.ad],
                data,
                buffers.tags,
            )
        })
    }
}

/// From the first half of the data to the second, which is then copied back.
pub(super) fn aead_apart<A: OnBackend + AeadInOut>(
    family: &'static str,
    name: &'static str,
) -> Workload {
    Workload {
        call: |backend, decrypt, buffers| {
            let cipher = A::on(first(buffers.key), backend);
            let (input, output) = buffers.data.split_at_mut(buffers.data.len() / 2);
            let data = InOutBuf::new(input, output).unwrap();
            let refused = run_aead(
                &cipher,
                decrypt,
                [buffers.tweaks, buffers.ad],
                data,
                buffers.tags,
            );
            for (to, from) in input.iter_mut().zip(output) {
                // SAFETY: it is a reference. Being volatile keeps the copy out of the vector
                // registers, which must stay as the library left them.
                unsafe { ptr::from_mut(to).write_volatile(*from) };
            }
            refused
        },
        ..aead::<A>(family, name)
    }
}

/// The tag is the XOR of the two halves of its buffer, so that a change to any byte forges it.
pub(super) fn short_tag<A>(family: &'static str, name: &'static str) -> Workload
where
    A: OnBackend + AeadInOut<TagSize = U8>,
{
    Workload {
        call: |backend, decrypt, buffers| {
            let cipher = A::on(first(buffers.key), backend);
            let (tag, rest) = buffers.tags.split_at_mut(8);
            for (byte, other) in tag.iter_mut().zip(rest) {
                *byte ^= core::mem::take(other);
            }
            let data = (&mut *buffers.data).into();
            run_aead(&cipher, decrypt, [buffers.tweaks, buffers.ad], data, tag)
        },
        ..aead::<A>(family, name)
    }
}

#[inline(always)]
fn run_aead<A: AeadInOut>(
    cipher: &A,
    decrypt: bool,
    [nonce, ad]: [&[u8]; 2],
    data: InOutBuf<'_, '_, u8>,
    tag: &mut [u8],
) -> usize {
    let verdict = match decrypt {
        true => cipher.decrypt_inout_detached(first(nonce), ad, data, first(tag)),
        false => cipher
            .encrypt_inout_detached(first(nonce), ad, data)
            .map(|made| tag.copy_from_slice(&made)),
    };
    verdict.is_err().into()
}

/// From the first half of the data to the second.
pub(super) fn plain_apart<C>(family: &'static str, name: &'static str) -> Workload
where
    C: OnBackend + BlockCipherEncrypt + BlockCipherDecrypt,
{
    Workload {
        call: |backend, decrypt, buffers| {
            let cipher = C::on(first(buffers.key), backend);
            let blocks = arrays(buffers.data);
            let (input, output) = blocks.split_at_mut(blocks.len() / 2);
            match decrypt {
                false => cipher.encrypt_blocks_b2b(input, output).unwrap(),
                true => cipher.decrypt_blocks_b2b(input, output).unwrap(),
            }
            0
        },
        ..plain::<C>(family, name)
    }
}

pub(super) fn plain<C>(family: &'static str, name: &'static str) -> Workload
where
    C: OnBackend + BlockCipherEncrypt + BlockCipherDecrypt,
{
    Workload {
        key_len: C::KeySize::USIZE,
        unit: C::BlockSize::USIZE,
        ..Workload::new(family, name, |backend, decrypt, buffers| {
            let cipher = C::on(first(buffers.key), backend);
            match (arrays(buffers.data), decrypt) {
                ([block], false) => cipher.encrypt_block(block),
                ([block], true) => cipher.decrypt_block(block),
                (blocks, false) => cipher.encrypt_blocks(blocks),
                (blocks, true) => cipher.decrypt_blocks(blocks),
            }
            0
        })
    }
}

/// A macro, since the bulk methods belong to no trait.
macro_rules! tweaked {
    ($type:ty) => {{
        use calls::{arrays, first};
        use skinny_romulus::cipher::{Block, Key, tweak::*};
        Workload {
            key_len: size_of::<Key<$type>>(),
            unit: size_of::<Block<$type>>(),
            tweak_len: size_of::<Tweak<$type>>(),
            ..Workload::new("tweaked", stringify!($type), |backend, decrypt, buffers| {
                let cipher = <$type>::with_backend(first(buffers.key), backend);
                let tweaks = arrays(buffers.tweaks);
                match (arrays(buffers.data), decrypt) {
                    ([block], false) => cipher.encrypt_block(&tweaks[0], block),
                    ([block], true) => cipher.decrypt_block(&tweaks[0], block),
                    (blocks, false) => cipher.encrypt_blocks(tweaks, blocks).unwrap(),
                    (blocks, true) => cipher.decrypt_blocks(tweaks, blocks).unwrap(),
                }
                0
            })
        }
    }};
}
pub(super) use tweaked;

/// The first tweak is that of the first block.
pub(super) fn consecutive() -> Workload {
    type Cipher = Tweakable<Skinny128_256, U16>;
    Workload {
        unit: 16,
        nonce_len: 16,
        ..Workload::new("tweaked", "consecutive", |backend, decrypt, buffers| {
            let cipher = Cipher::with_backend(first(buffers.key), backend);
            let (tweak, blocks) = (first(buffers.tweaks), arrays(buffers.data));
            match decrypt {
                false => cipher.encrypt_consecutive(tweak, blocks),
                true => cipher.decrypt_consecutive(tweak, blocks),
            }
            0
        })
    }
}

/// Hashes a key and then more, as HMAC does.
pub(super) fn hash() -> Workload {
    Workload {
        key_len: 32,
        tags: 2,
        ..Workload::new("hash", "RomulusH", |backend, _, buffers| {
            let mut hasher = RomulusH::with_backend(backend);
            for input in [&buffers.key, &buffers.ad, &buffers.data] {
                hasher.update(input);
            }
            arrays(buffers.tags)[0] = hasher.finalize_reset();
            0
        })
    }
}
