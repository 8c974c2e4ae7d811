//! This crate's AEADs and hash, each as an [`Implementation`].

use crate::message::{Call, Implementation, Operation, TAG_LEN};
use skinny_romulus::{
    Backend, RomulusH, RomulusM, RomulusN, RomulusT,
    aead::{AeadInOut, array::Array, array::ArraySize, inout::InOutBuf},
    digest::Digest,
    legacy::{RomulusM1, RomulusN1, RomulusN3, SkinnyAeadM1, SkinnyAeadM1Plus},
};
use std::rc::Rc;

pub const AEAD_OPERATIONS: [Operation; 2] = [Operation::Encrypt, Operation::Decrypt];

pub struct Scheme {
    pub name: &'static str,
    pub operations: &'static [Operation],
    pub on: fn(Backend) -> Implementation,
}

macro_rules! aead_scheme {
    ($name:literal, $cipher:ty) => {
        Scheme {
            name: $name,
            operations: &AEAD_OPERATIONS,
            on: |backend| aead(move |key| <$cipher>::with_backend(key, backend)),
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
        on: hash,
    },
    aead_scheme!("Romulus-N1", RomulusN1),
    aead_scheme!("Romulus-M1", RomulusM1),
    aead_scheme!("Romulus-N3", RomulusN3),
    aead_scheme!("SKINNY-AEAD-M1", SkinnyAeadM1),
    aead_scheme!("SKINNY-AEAD-M1+", SkinnyAeadM1Plus),
];

/// Adapts any AEAD with a 16-byte tag, given its constructor.
pub fn aead<A: AeadInOut, N: ArraySize>(
    new: impl Fn(&Array<u8, N>) -> A + 'static,
) -> Implementation {
    Rc::new(move |call: Call<'_>| {
        let cipher = new(prefix(call.key));
        let (nonce, ad) = (prefix(call.nonce), call.associated_data);
        if call.operation == Operation::Encrypt {
            let (body, tag) = call.output.split_at_mut(call.input.len());
            let buffer = InOutBuf::new(call.input, body).expect("equal lengths");
            let result = cipher.encrypt_inout_detached(nonce, ad, buffer);
            result.map(|made| tag.copy_from_slice(&made)).is_ok()
        } else {
            let (body, tag) = call.input.split_at(call.input.len() - TAG_LEN);
            let buffer = InOutBuf::new(body, call.output).expect("equal lengths");
            let result = cipher.decrypt_inout_detached(nonce, ad, buffer, prefix(tag));
            result.is_ok()
        }
    })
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
