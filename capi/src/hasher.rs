//! Romulus-H in pieces.

use crate::ROMULUS_H;
use crate::storage::{self, Holds, Storage, call};
use core::ffi::c_int;
use skinny_romulus::{RomulusH, digest::Digest};

/// Storage for hashing in pieces: init, any number of updates, finish.
///
/// A call that fails wipes it, as do finish and `romulus_wipe`. Then, before init, and in another
/// process, every function but init fails. A copy goes on from the same point, so messages can share
/// the work on a prefix.
#[repr(C)]
pub struct HasherStorage {
    opaque: [u64; 16],
}

impl Storage for HasherStorage {
    type Object = RomulusH;
    const KIND: u64 = 0xe29b_d470_18c5_6f00;
}

impl Holds<RomulusH> for HasherStorage {
    const MEMBER: c_int = ROMULUS_H;

    fn as_object(object: *mut RomulusH) -> *mut Self::Object {
        object
    }
}

/// Starts a Romulus-H hash, whatever `state` held.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_hasher_init(state: *mut HasherStorage) -> c_int {
    // SAFETY: the caller's promise.
    unsafe { call(state, || storage::init(state, &[], RomulusH::new)) }
}

/// Takes the next `len` bytes of the message.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_hasher_update(
    state: *mut HasherStorage,
    r#in: *const u8,
    len: usize,
) -> c_int {
    let update = |hasher: &mut RomulusH, piece: &[u8]| {
        hasher.update(piece);
        Ok(())
    };
    // SAFETY: the caller's promise.
    unsafe { call(state, || storage::read(state, r#in, len, update)) }
}

/// Writes the 32 bytes of the digest, and wipes `state`.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_hasher_finish(
    state: *mut HasherStorage,
    digest: *mut u8,
) -> c_int {
    let finish = RomulusH::finalize_into_reset;
    // SAFETY: the caller's promise.
    unsafe { call(state, || storage::finish_into(state, digest.cast(), finish)) }
}
