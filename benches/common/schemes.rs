//! The Rust implementations, adapted to [`Job`].

use crate::job::{Implementation, Job, Operation, TAG_LEN};
use skinny_romulus::{
    Backend, RomulusH, RomulusM, RomulusN, RomulusT,
    aead::{AeadInOut, Key, KeySizeUser, array::Array, array::ArraySize, inout::InOutBuf},
    digest::Digest,
    legacy::{RomulusM1, RomulusN1, RomulusN3, SkinnyAeadM1, SkinnyAeadM1Plus},
};
use std::marker::PhantomData;

pub(crate) struct Member {
    pub(crate) name: &'static str,
    pub(crate) operations: &'static [Operation],
    pub(crate) on: fn(Backend) -> Box<dyn Implementation>,
}

macro_rules! aead_member {
    ($name:literal, $cipher:ty) => {
        Member {
            name: $name,
            operations: &[Operation::Encrypt, Operation::Decrypt],
            on: |backend| aead::<$cipher>(move |key| <$cipher>::with_backend(key, backend)),
        }
    };
}

pub(crate) static MEMBERS: [Member; 4] = [
    aead_member!("Romulus-N", RomulusN),
    aead_member!("Romulus-M", RomulusM),
    aead_member!("Romulus-T", RomulusT),
    Member {
        name: "Romulus-H",
        operations: &[Operation::Hash],
        on: |backend| Box::new(Hasher(backend)),
    },
];

static LEGACY_MEMBERS: [Member; 5] = [
    aead_member!("Romulus-N1", RomulusN1),
    aead_member!("Romulus-M1", RomulusM1),
    aead_member!("Romulus-N3", RomulusN3),
    aead_member!("SKINNY-AEAD-M1", SkinnyAeadM1),
    aead_member!("SKINNY-AEAD-M1+", SkinnyAeadM1Plus),
];

pub(crate) fn all_members() -> impl Iterator<Item = &'static Member> {
    MEMBERS.iter().chain(&LEGACY_MEMBERS)
}

/// Adapts any AEAD with a 16-byte tag, given its constructor.
pub(crate) fn aead<A: AeadInOut + KeySizeUser + 'static>(
    new: impl Fn(&Key<A>) -> A + 'static,
) -> Box<dyn Implementation> {
    Box::new(Aead(new, PhantomData))
}

struct Aead<A, F>(F, PhantomData<A>);

impl<A: AeadInOut + KeySizeUser, F: Fn(&Key<A>) -> A> Implementation for Aead<A, F> {
    fn run(&self, job: &mut Job) -> bool {
        let cipher = self.0(prefix(job.key.bytes()));
        let nonce = prefix(job.nonce.bytes());
        let ad = job.associated_data.bytes();
        let (input, output) = (job.input.bytes(), job.output.bytes_mut());
        match job.operation {
            Operation::Encrypt => {
                let (body, tag) = output.split_at_mut(input.len());
                let buffer = InOutBuf::new(input, body).expect("equal lengths");
                let result = cipher.encrypt_inout_detached(nonce, ad, buffer);
                result
                    .map(|computed| tag.copy_from_slice(&computed))
                    .is_ok()
            }
            Operation::Decrypt => {
                let (body, tag) = input.split_at(input.len() - TAG_LEN);
                let buffer = InOutBuf::new(body, output).expect("equal lengths");
                let result = cipher.decrypt_inout_detached(nonce, ad, buffer, prefix(tag));
                result.is_ok()
            }
            Operation::Hash => false,
        }
    }
}

struct Hasher(Backend);

impl Implementation for Hasher {
    fn run(&self, job: &mut Job) -> bool {
        if job.operation != Operation::Hash {
            return false;
        }
        let mut hasher = RomulusH::with_backend(self.0);
        hasher.update(job.input.bytes());
        job.output.bytes_mut().copy_from_slice(&hasher.finalize());
        true
    }
}

fn prefix<N: ArraySize>(bytes: &[u8]) -> &Array<u8, N> {
    bytes[..N::USIZE].try_into().expect("N bytes")
}
