//! `Romulus` with each member and `RomulusNShortTag` with each size, which `Scheme` cannot describe.
//!
//! They are trait objects, so that one batch can mix them and no test is compiled once for each.

use crate::{
    case::{Case, Placement},
    reference::{Aead, romulus::*},
};
use skinny_romulus::{
    Backend, Key, Member, Nonce, Romulus, RomulusN, RomulusNShortTag,
    aead::{self, AeadInOut, consts::*, inout::InOutBuf},
    batch::{Decrypt, Encrypt},
};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    Full(Member),
    /// With the length of its tag.
    Short(usize),
}

impl Kind {
    pub(crate) const FULL: [Self; 3] = [
        Self::Full(Member::N),
        Self::Full(Member::M),
        Self::Full(Member::T),
    ];

    pub(crate) fn short() -> impl Iterator<Item = Self> {
        (4..=16).map(Self::Short)
    }

    pub(crate) fn all() -> Vec<Self> {
        Self::FULL.into_iter().chain(Self::short()).collect()
    }

    pub(crate) fn tag_len(self) -> usize {
        match self {
            Self::Full(_) => 16,
            Self::Short(len) => len,
        }
    }

    /// Returns the ciphertext followed by the tag.
    pub(crate) fn seal_by_reference(self, case: &Case) -> Vec<u8> {
        let mode = match self {
            Self::Full(Member::N) | Self::Short(_) => ROMULUS_N,
            Self::Full(Member::M) => ROMULUS_M,
            Self::Full(Member::T) => ROMULUS_T,
            Self::Full(member) => unreachable!("{member:?} has no reference"),
        };
        let mut sealed = mode.seal(&case.key, &case.nonce, &case.ad, &case.message);
        sealed.truncate(case.message.len() + self.tag_len());
        sealed
    }
}

/// The methods take the nonce and the associated data from a [`Case`], and ignore the rest of it.
pub(crate) trait AnyKind {
    /// Returns the tag.
    fn seal(&self, case: &Case, buffer: InOutBuf<'_, '_, u8>) -> Vec<u8>;
    fn open(&self, case: &Case, buffer: InOutBuf<'_, '_, u8>, tag: &[u8]) -> aead::Result<()>;
    fn encryption<'a>(&'a self, case: &'a Case, frame: &'a mut [u8]) -> Encrypt<'a>;
    fn decryption<'a>(&'a self, case: &'a Case, frame: &'a mut [u8]) -> Decrypt<'a>;
    fn retry<'a>(&'a self, job: &mut Decrypt<'a>);
}

fn nonce(case: &Case) -> &Nonce {
    case.nonce::<RomulusN>()
}

/// Attached jobs take a private trait, so no `impl` can be generic over their ciphers.
macro_rules! any_kind {
    ($cipher:ty) => {
        impl AnyKind for $cipher {
            fn seal(&self, case: &Case, buffer: InOutBuf<'_, '_, u8>) -> Vec<u8> {
                let tag = self.encrypt_inout_detached(nonce(case), &case.ad, buffer);
                tag.unwrap().to_vec()
            }

            fn open(
                &self,
                case: &Case,
                buffer: InOutBuf<'_, '_, u8>,
                tag: &[u8],
            ) -> aead::Result<()> {
                self.decrypt_inout_detached(nonce(case), &case.ad, buffer, tag.try_into().unwrap())
            }

            fn encryption<'a>(&'a self, case: &'a Case, frame: &'a mut [u8]) -> Encrypt<'a> {
                Encrypt::attached(self, nonce(case), &case.ad, frame)
            }

            fn decryption<'a>(&'a self, case: &'a Case, frame: &'a mut [u8]) -> Decrypt<'a> {
                Decrypt::attached(self, nonce(case), &case.ad, frame)
            }

            fn retry<'a>(&'a self, job: &mut Decrypt<'a>) {
                job.retry(self);
            }
        }
    };
}

macro_rules! kinds {
    ($($len:literal: $size:ty),+) => {
        any_kind!(Romulus);
        $(any_kind!(RomulusNShortTag<$size>);)+

        impl Kind {
            pub(crate) fn on(self, backend: Backend, key: &[u8]) -> Box<dyn AnyKind> {
                let key: &Key = key.try_into().unwrap();
                match self {
                    Self::Full(member) => Box::new(Romulus::with_backend(member, key, backend)),
                    $(Self::Short($len) => {
                        Box::new(RomulusNShortTag::<$size>::with_backend(key, backend))
                    })+
                    Self::Short(len) => unreachable!("no tag has {len} bytes"),
                }
            }
        }
    };
}

kinds! {
    4: U4, 5: U5, 6: U6, 7: U7, 8: U8, 9: U9, 10: U10,
    11: U11, 12: U12, 13: U13, 14: U14, 15: U15, 16: U16
}

impl Case {
    /// Returns the verdict and what is left in the output buffer.
    pub(crate) fn open_as(
        &self,
        kind: Kind,
        backend: Backend,
        placement: Placement,
        sealed: &[u8],
    ) -> (bool, Vec<u8>) {
        let (ciphertext, tag) = sealed.split_at(sealed.len() - kind.tag_len());
        let mut output = vec![0; ciphertext.len()];
        let buffer = placement.buffer(ciphertext, &mut output);
        let verdict = kind.on(backend, &self.key).open(self, buffer, tag);
        (verdict.is_ok(), output)
    }

    /// Returns the ciphertext followed by the tag.
    pub(crate) fn seal_as(&self, kind: Kind, backend: Backend, placement: Placement) -> Vec<u8> {
        let mut output = vec![0; self.message.len()];
        let buffer = placement.buffer(&self.message, &mut output);
        let tag = kind.on(backend, &self.key).seal(self, buffer);
        [output, tag].concat()
    }
}
