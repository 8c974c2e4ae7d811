//! Romulus-H in pieces.

use crate::status;
use crate::storage::{self, Holds, Storage};
use core::ffi::c_int;
use skinny_romulus::aead::Error;
use skinny_romulus::{RomulusH, digest::Digest};

/// Storage for hashing in pieces: init, any number of updates, finish.
///
/// Before init, and after finish or `romulus_wipe`, every other function fails. A copy goes on from
/// the same point, so messages can share the work on a prefix.
#[repr(C)]
pub struct HasherStorage {
    opaque: [u64; 16],
}

impl Storage for HasherStorage {
    type Object = Option<RomulusH>;
    const KIND: u64 = 0xe29b_d470_18c5_6f3d;
}

impl Holds<RomulusH> for HasherStorage {
    fn as_object(slot: *mut Option<RomulusH>) -> *mut Self::Object {
        slot
    }
}

/// Starts a Romulus-H hash, whatever `state` held.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_hasher_init(state: *mut HasherStorage) -> c_int {
    // SAFETY: the caller's promise.
    status(|| unsafe { storage::init(state, &[], RomulusH::new) })
}

/// Takes the next `len` bytes of the message.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_hasher_update(
    state: *mut HasherStorage,
    r#in: *const u8,
    len: usize,
) -> c_int {
    let update = |hasher: &mut Option<RomulusH>, piece: &[u8]| {
        hasher.as_mut().ok_or(Error)?.update(piece);
        Ok(())
    };
    // SAFETY: the caller's promise.
    status(|| unsafe { storage::read(state, r#in, len, update) })
}

/// Writes the 32 bytes of the digest, and wipes `state`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_hasher_finish(
    state: *mut HasherStorage,
    digest: *mut u8,
) -> c_int {
    let finish = |hasher: &mut Option<RomulusH>| Ok(hasher.take().ok_or(Error)?.finalize());
    // SAFETY: the caller's promise.
    status(|| unsafe { storage::finish_into(state, digest.cast(), finish) })
}
