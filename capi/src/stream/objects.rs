//! The main crate's sealers and openers as trait objects, so that firmware links only the members that
//! it initialises.

use super::failure::Outcome;
use super::{OpenerStorage, SealerStorage};
use crate::region::Region;
use crate::storage::{Holds, Storage};
use crate::{ROMULUS_M, ROMULUS_N, ROMULUS_T};
use core::ffi::c_int;
use skinny_romulus::stream::{Cipher, Opener, Sealer};
use skinny_romulus::{Romulus, RomulusM, RomulusN, RomulusT};

pub(crate) trait Seals {
    fn sealed_len(&self, len: usize) -> usize;
    fn seal(&mut self, input: &[u8], output: &mut [u8], ends: bool) -> Outcome<usize>;
    fn seal_in_place(&mut self, buffer: &mut [u8], len: usize) -> Outcome<usize>;
}

impl<C: Cipher> Seals for Sealer<C> {
    fn sealed_len(&self, len: usize) -> usize {
        self.sealed_len(len)
    }

    fn seal(&mut self, input: &[u8], output: &mut [u8], ends: bool) -> Outcome<usize> {
        let seal = if ends { Self::finish } else { Self::seal };
        Ok(seal(self, input, output)?)
    }

    fn seal_in_place(&mut self, buffer: &mut [u8], len: usize) -> Outcome<usize> {
        Ok(self.seal_in_place(buffer, len)?)
    }
}

/// The caller's buffer, which is borrowed only during a call, since C reads it in between.
pub(super) struct Lent(Region);

impl Lent {
    /// # Safety
    ///
    /// Whenever `as_mut` is called, the memory must be fit for [`Region::bytes_mut`].
    pub(super) unsafe fn new(buffer: Region) -> Self {
        Self(buffer)
    }
}

impl AsMut<[u8]> for Lent {
    fn as_mut(&mut self) -> &mut [u8] {
        // SAFETY: the caller of `new` vouches for it.
        unsafe { self.0.bytes_mut() }
    }
}

pub(super) struct Opening<C: Cipher> {
    pub(super) opener: Opener<C, Lent>,
    /// An opener does not show its buffer, and each call must check its arguments against that.
    pub(super) buffer: Region,
}

pub(crate) trait Opens {
    fn buffer(&self) -> Region;
    /// Returns the bytes of plaintext that it has put at the start of the buffer.
    fn open(&mut self, input: &mut &[u8]) -> Outcome<usize>;
    fn is_complete(&self) -> bool;
    fn finish(&mut self) -> Outcome;
}

impl<C: Cipher> Opens for Opening<C> {
    fn buffer(&self) -> Region {
        self.buffer
    }

    fn open(&mut self, input: &mut &[u8]) -> Outcome<usize> {
        Ok(self.opener.open(input)?.len())
    }

    fn is_complete(&self) -> bool {
        self.opener.is_complete()
    }

    fn finish(&mut self) -> Outcome {
        Ok(self.opener.finish()?)
    }
}

impl Storage for SealerStorage {
    type Object = dyn Seals;
    const KIND: u64 = 0xa85e_27c3_d16b_9400;
}

impl Storage for OpenerStorage {
    type Object = dyn Opens;
    const KIND: u64 = 0xd463_b90f_7a2e_5100;
}

macro_rules! held_in {
    ($storage:ty, $object:ident: $($member:ty = $id:expr),+) => {$(
        impl Holds<$object<$member>> for $storage {
            const MEMBER: c_int = $id;

            fn as_object(object: *mut $object<$member>) -> *mut Self::Object {
                object
            }
        }
    )+};
}

const ANY_MEMBER: c_int = b'*' as c_int;

held_in!(SealerStorage, Sealer: RomulusN = ROMULUS_N, RomulusM = ROMULUS_M, RomulusT = ROMULUS_T);
held_in!(OpenerStorage, Opening: RomulusN = ROMULUS_N, RomulusM = ROMULUS_M, RomulusT = ROMULUS_T);
held_in!(OpenerStorage, Opening: Romulus = ANY_MEMBER);
