//! A message in pieces.
//!
//! Each member has its own `init`, and the other functions reach the object through a trait. So
//! firmware links only the members that it initialises.

use crate::ensure;
use crate::objects::{Checks, Transforms};
use crate::region::Region;
use crate::storage::{self, Holds, Storage, call};
use core::ffi::c_int;
use skinny_romulus::aead::{KeyInit, Result, consts::U16};
use skinny_romulus::incremental::{Decryptor, Encryptor, Verifier};
use skinny_romulus::{Key, Nonce, RomulusM, RomulusN, RomulusT, Tag};

/// Storage for encrypting one message in pieces: init, any associated data, the message, finish.
///
/// It holds a copy of the key until a call fails, it is finished, or it is given to `romulus_wipe`.
/// Then, before init, and in another process, every function but init fails. It may be moved, but
/// going on with two copies repeats a nonce.
#[repr(C)]
pub struct EncryptorStorage {
    opaque: [u64; 32],
}

/// Storage for checking a tag in pieces, without decrypting. It is used as a `romulus_encryptor` is.
#[repr(C)]
pub struct VerifierStorage {
    opaque: [u64; 32],
}

/// Storage for decrypting one message in pieces. It is used as a `romulus_encryptor` is.
#[repr(C)]
pub struct DecryptorStorage {
    opaque: [u64; 32],
}

/// Starts encrypting with Romulus-N, whatever `state` held. The nonce and the key have 16 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_n_encryptor_init(
    state: *mut EncryptorStorage,
    nonce: *const u8,
    key: *const u8,
) -> c_int {
    // SAFETY: the caller's promise.
    unsafe {
        call(state, || {
            init(state, nonce, key, Encryptor::<RomulusN>::new)
        })
    }
}

/// As `romulus_n_encryptor_init`, with Romulus-T.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_t_encryptor_init(
    state: *mut EncryptorStorage,
    nonce: *const u8,
    key: *const u8,
) -> c_int {
    // SAFETY: the caller's promise.
    unsafe {
        call(state, || {
            init(state, nonce, key, Encryptor::<RomulusT>::new)
        })
    }
}

/// Adds associated data. It fails once the message has begun.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_encryptor_ad(
    state: *mut EncryptorStorage,
    ad: *const u8,
    len: usize,
) -> c_int {
    // SAFETY: the caller's promise.
    unsafe {
        call(state, || {
            storage::read(state, ad, len, |it, ad| it.associated_data(ad))
        })
    }
}

/// Encrypts the next `len` bytes of the message, any number, from `in` to `out`.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_encryptor_update(
    state: *mut EncryptorStorage,
    out: *mut u8,
    r#in: *const u8,
    len: usize,
) -> c_int {
    // SAFETY: the caller's promise.
    unsafe { call(state, || transform(state, out, r#in, len)) }
}

/// Writes the 16 bytes of the tag, and wipes `state`.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_encryptor_finish(
    state: *mut EncryptorStorage,
    tag: *mut u8,
) -> c_int {
    // SAFETY: the caller's promise.
    unsafe {
        call(state, || {
            storage::finish_into(state, tag.cast(), |it, tag| *tag = it.finish())
        })
    }
}

/// Starts verifying with Romulus-N, whatever `state` held. The nonce and the key have 16 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_n_verifier_init(
    state: *mut VerifierStorage,
    nonce: *const u8,
    key: *const u8,
) -> c_int {
    // SAFETY: the caller's promise.
    unsafe { call(state, || init(state, nonce, key, Verifier::<RomulusN>::new)) }
}

/// As `romulus_n_verifier_init`, with Romulus-M, which needs the 16 bytes of the tag first. Finish
/// fails unless it gets the same tag.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_m_verifier_init(
    state: *mut VerifierStorage,
    tag: *const u8,
    nonce: *const u8,
    key: *const u8,
) -> c_int {
    // SAFETY: the caller's promise.
    unsafe {
        call(state, || {
            init_with_tag(state, tag, nonce, key, Verifier::<RomulusM>::with_tag)
        })
    }
}

/// As `romulus_n_verifier_init`, with Romulus-T.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_t_verifier_init(
    state: *mut VerifierStorage,
    nonce: *const u8,
    key: *const u8,
) -> c_int {
    // SAFETY: the caller's promise.
    unsafe { call(state, || init(state, nonce, key, Verifier::<RomulusT>::new)) }
}

/// Adds associated data. It fails once the message has begun.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_verifier_ad(
    state: *mut VerifierStorage,
    ad: *const u8,
    len: usize,
) -> c_int {
    // SAFETY: the caller's promise.
    unsafe {
        call(state, || {
            storage::read(state, ad, len, |it, ad| it.associated_data(ad))
        })
    }
}

/// Takes the next `len` bytes of the ciphertext, which does not include the tag.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_verifier_update(
    state: *mut VerifierStorage,
    r#in: *const u8,
    len: usize,
) -> c_int {
    // SAFETY: the caller's promise.
    unsafe {
        call(state, || {
            storage::read(state, r#in, len, |it, piece| it.ciphertext(piece))
        })
    }
}

/// Returns 0 if the 16 bytes of `tag` are right for all that was given. Right or wrong, it wipes
/// `state`.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_verifier_finish(
    state: *mut VerifierStorage,
    tag: *const u8,
) -> c_int {
    // SAFETY: the caller's promise.
    unsafe { call(state, || check(state, tag)) }
}

/// Starts decrypting with Romulus-N, whatever `state` held. The nonce and the key have 16 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_n_decryptor_init(
    state: *mut DecryptorStorage,
    nonce: *const u8,
    key: *const u8,
) -> c_int {
    // SAFETY: the caller's promise.
    unsafe {
        call(state, || {
            init(state, nonce, key, Decryptor::<RomulusN>::new)
        })
    }
}

/// As `romulus_n_decryptor_init`, with Romulus-M, which needs the 16 bytes of the tag first. Finish
/// fails unless it gets the same tag.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_m_decryptor_init(
    state: *mut DecryptorStorage,
    tag: *const u8,
    nonce: *const u8,
    key: *const u8,
) -> c_int {
    // SAFETY: the caller's promise.
    unsafe {
        call(state, || {
            init_with_tag(state, tag, nonce, key, Decryptor::<RomulusM>::with_tag)
        })
    }
}

/// As `romulus_n_decryptor_init`, with Romulus-T.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_t_decryptor_init(
    state: *mut DecryptorStorage,
    nonce: *const u8,
    key: *const u8,
) -> c_int {
    // SAFETY: the caller's promise.
    unsafe {
        call(state, || {
            init(state, nonce, key, Decryptor::<RomulusT>::new)
        })
    }
}

/// Adds associated data. It fails once the message has begun.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_decryptor_ad(
    state: *mut DecryptorStorage,
    ad: *const u8,
    len: usize,
) -> c_int {
    // SAFETY: the caller's promise.
    unsafe {
        call(state, || {
            storage::read(state, ad, len, |it, ad| it.associated_data(ad))
        })
    }
}

/// Decrypts the next `len` bytes of the ciphertext from `in` to `out`.
///
/// The output may be forged. Do not act on it or let it out until `romulus_decryptor_finish` returns
/// 0, and erase it otherwise: the library cannot take it back.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_decryptor_update_unverified(
    state: *mut DecryptorStorage,
    out: *mut u8,
    r#in: *const u8,
    len: usize,
) -> c_int {
    // SAFETY: the caller's promise.
    unsafe { call(state, || transform(state, out, r#in, len)) }
}

/// Returns 0 if the 16 bytes of `tag` are right for all that was given. Right or wrong, it wipes
/// `state`.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_decryptor_finish(
    state: *mut DecryptorStorage,
    tag: *const u8,
) -> c_int {
    // SAFETY: the caller's promise.
    unsafe { call(state, || check(state, tag)) }
}

/// # Safety
///
/// The caller's promise.
#[inline(always)]
unsafe fn init<S: Holds<T>, C: KeyInit<KeySize = U16>, T>(
    state: *mut S,
    nonce: *const u8,
    key: *const u8,
    new: impl FnOnce(&C, &Nonce) -> T,
) -> Result<()> {
    let (nonce, key) = (nonce.cast::<Nonce>(), key.cast::<Key>());
    let inputs = [Region::of(nonce, 1)?, Region::of(key, 1)?];
    // SAFETY: both pointers have been checked, and `init` refuses storage that overlaps them.
    unsafe { storage::init(state, &inputs, || new(&C::new(&*key), &*nonce)) }
}

/// # Safety
///
/// The caller's promise.
#[inline(always)]
unsafe fn init_with_tag<S: Holds<T>, T>(
    state: *mut S,
    tag: *const u8,
    nonce: *const u8,
    key: *const u8,
    new: impl FnOnce(&RomulusM, &Nonce, &Tag) -> T,
) -> Result<()> {
    let tag = tag.cast::<Tag>();
    ensure(Region::of(state, 1)?.avoids(Region::of(tag, 1)?))?;
    // SAFETY: the tag has been checked, and lies outside the storage.
    unsafe { init(state, nonce, key, |cipher, nonce| new(cipher, nonce, &*tag)) }
}

/// # Safety
///
/// The caller's promise.
#[inline(always)]
unsafe fn transform<S: Storage<Object: Transforms>>(
    state: *mut S,
    output: *mut u8,
    input: *const u8,
    len: usize,
) -> Result<()> {
    let (output, input) = (Region::new(output, len)?, Region::new(input, len)?);
    ensure(output.replaces_or_avoids(input))?;
    // SAFETY: the buffers are one or apart, and `object` refuses storage that overlaps either.
    unsafe { storage::object(state, &[output, input])?.transform(output.filled_from(input)) }
}

/// # Safety
///
/// The caller's promise.
unsafe fn check<S: Storage<Object: Checks>>(state: *mut S, tag: *const u8) -> Result<()> {
    let tag = tag.cast::<Tag>();
    // SAFETY: the tag is checked first, and `finish` refuses storage that overlaps it.
    unsafe { storage::finish(state, Region::of(tag, 1)?, |object| object.finish(&*tag)) }
}
