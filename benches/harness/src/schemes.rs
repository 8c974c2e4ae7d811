//! This crate's AEADs and hash, each as an [`Implementation`].

use crate::message::{Call, Implementation, Operation, TAG_LEN};
use aes::{Aes128Enc, Aes256Enc};
use skinny_romulus::{
    Backend, RomulusH, RomulusM, RomulusN, RomulusT,
    aead::{
        AeadInOut, KeyInit, TagPosition,
        array::{Array, ArraySize},
        consts::{U8, U15, U16},
        inout::InOutBuf,
    },
    digest::Digest,
    gift::{GiftCofb, SundaeGift0, SundaeGift96},
    legacy::{RomulusM1, RomulusN1, RomulusN3, SkinnyAeadM1, SkinnyAeadM1Plus},
    saeaes::Saeaes,
};
use std::rc::Rc;

pub const AEAD_OPERATIONS: [Operation; 2] = [Operation::Encrypt, Operation::Decrypt];

pub struct Scheme {
    pub name: &'static str,
    pub operations: &'static [Operation],
    /// If not, `on` ignores its argument.
    pub has_backends: bool,
    pub on: fn(Backend) -> Implementation,
}

macro_rules! aead_scheme {
    ($name:literal, $cipher:ty) => {
        Scheme {
            name: $name,
            operations: &AEAD_OPERATIONS,
            has_backends: true,
            on: |backend| aead(move |key| <$cipher>::with_backend(key, backend)),
        }
    };
}

macro_rules! saeaes_scheme {
    ($name:literal, $aes:ty, $ad_block:ty) => {
        Scheme {
            name: $name,
            operations: &AEAD_OPERATIONS,
            has_backends: false,
            on: |_| aead(Saeaes::<$aes, $ad_block, U16>::new),
        }
    };
}

pub static SCHEMES: [Scheme; 9] = [
    aead_scheme!("Romulus-N", RomulusN),
    aead_scheme!("Romulus-M", RomulusM),
    aead_scheme!("Romulus-T", RomulusT),
    Scheme {
        name: "Romulus-H",
        operations: &[Operation::Hash],
        has_backends: true,
        on: hash,
    },
    aead_scheme!("Romulus-N1", RomulusN1),
    aead_scheme!("Romulus-M1", RomulusM1),
    aead_scheme!("Romulus-N3", RomulusN3),
    aead_scheme!("SKINNY-AEAD-M1", SkinnyAeadM1),
    aead_scheme!("SKINNY-AEAD-M1+", SkinnyAeadM1Plus),
];

/// Those that are not built on SKINNY. The members left out cost what a neighbour here does.
pub static OTHER_SCHEMES: [Scheme; 6] = [
    aead_scheme!("GIFT-COFB", GiftCofb),
    aead_scheme!("SUNDAE-GIFT-0", SundaeGift0),
    aead_scheme!("SUNDAE-GIFT-96", SundaeGift96),
    saeaes_scheme!("SAEAES128_64_128", Aes128Enc, U8),
    saeaes_scheme!("SAEAES128_120_128", Aes128Enc, U15),
    saeaes_scheme!("SAEAES256_64_128", Aes256Enc, U8),
];

/// Adapts any AEAD with a 16-byte tag, given its constructor.
pub fn aead<A: AeadInOut, N: ArraySize>(
    new: impl Fn(&Array<u8, N>) -> A + 'static,
) -> Implementation {
    Rc::new(move |call: Call<'_>| {
        let cipher = new(prefix(call.key));
        let (nonce, ad) = (prefix(call.nonce), call.associated_data);
        if call.operation == Operation::Encrypt {
            let (body, tag) = match A::TAG_POSITION {
                TagPosition::Postfix => call.output.split_at_mut(call.input.len()),
                TagPosition::Prefix => swapped(call.output.split_at_mut(TAG_LEN)),
            };
            let buffer = InOutBuf::new(call.input, body).expect("equal lengths");
            let result = cipher.encrypt_inout_detached(nonce, ad, buffer);
            result.map(|made| tag.copy_from_slice(&made)).is_ok()
        } else {
            let (body, tag) = match A::TAG_POSITION {
                TagPosition::Postfix => call.input.split_at(call.output.len()),
                TagPosition::Prefix => swapped(call.input.split_at(TAG_LEN)),
            };
            let buffer = InOutBuf::new(body, call.output).expect("equal lengths");
            let result = cipher.decrypt_inout_detached(nonce, ad, buffer, prefix(tag));
            result.is_ok()
        }
    })
}

fn swapped<T>((first, second): (T, T)) -> (T, T) {
    (second, first)
}

fn hash(backend: Backend) -> Implementation {
    Rc::new(move |call: Call<'_>| {
        let mut hasher = RomulusH::with_backend(backend);
        hasher.update(call.input);
        call.output.copy_from_slice(&hasher.finalize());
        true
    })
}

fn prefix<N: ArraySize>(bytes: &[u8]) -> &Array<u8, N> {
    bytes[..N::USIZE].try_into().expect("N bytes")
}
