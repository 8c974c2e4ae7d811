//! Sealing a stream in pieces.

use super::failure::{Outcome, call};
use super::parameters::{Salt, check_segment_len, len_or_zero, random_salt};
use crate::region::{Region, ensure_outputs_apart};
use crate::storage::{self, Holds};
use crate::{ROMULUS_M, ROMULUS_N, ROMULUS_T, ensure};
use core::ffi::c_int;
use skinny_romulus::stream::{Cipher, Sealer};
use skinny_romulus::{Key, RomulusM, RomulusN, RomulusT, aead};

/// Storage for sealing a stream in pieces: init, any number of updates, finish. Store or send the
/// output of each, in order. It is wiped, refused and moved as a `romulus_encryptor` is, and going on
/// with two copies repeats nonces.
#[repr(C)]
pub struct SealerStorage {
    opaque: [u64; 32],
}

/// Starts a stream with a random salt, whatever `state` held. On firmware it fails.
///
/// `member` is `ROMULUS_N`, `ROMULUS_M` or `ROMULUS_T`, and `segment_len` is usually
/// `ROMULUS_SEGMENT_BYTES`. `ad` says what the stream is for, and the key has 16 bytes.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_sealer_init(
    state: *mut SealerStorage,
    member: c_int,
    segment_len: usize,
    ad: *const u8,
    ad_len: usize,
    key: *const u8,
) -> c_int {
    // SAFETY: the caller's promise, and the salt outlives its use.
    unsafe {
        call(state, || {
            let init = match member {
                ROMULUS_N => init::<RomulusN>,
                ROMULUS_M => init::<RomulusM>,
                ROMULUS_T => init::<RomulusT>,
                _ => return Err(aead::Error.into()),
            };
            init(
                state,
                segment_len,
                &random_salt()?,
                (ad, ad_len),
                key.cast(),
            )
        })
    }
}

/// As `romulus_sealer_init`, for firmware: it links only Romulus-N and -H, and draws no randomness.
///
/// The 24 bytes of `salt` must never repeat under one key. They are random, or a whole nonce from a
/// counter that survives resets and then 8 zeros. They are not secret.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_n_sealer_init_with_salt(
    state: *mut SealerStorage,
    segment_len: usize,
    salt: *const u8,
    ad: *const u8,
    ad_len: usize,
    key: *const u8,
) -> c_int {
    // SAFETY: the caller's promise.
    unsafe {
        call(state, || {
            init::<RomulusN>(state, segment_len, salt.cast(), (ad, ad_len), key.cast())
        })
    }
}

/// As `romulus_n_sealer_init_with_salt`, with Romulus-M.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_m_sealer_init_with_salt(
    state: *mut SealerStorage,
    segment_len: usize,
    salt: *const u8,
    ad: *const u8,
    ad_len: usize,
    key: *const u8,
) -> c_int {
    // SAFETY: the caller's promise.
    unsafe {
        call(state, || {
            init::<RomulusM>(state, segment_len, salt.cast(), (ad, ad_len), key.cast())
        })
    }
}

/// As `romulus_n_sealer_init_with_salt`, with Romulus-T.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_t_sealer_init_with_salt(
    state: *mut SealerStorage,
    segment_len: usize,
    salt: *const u8,
    ad: *const u8,
    ad_len: usize,
    key: *const u8,
) -> c_int {
    // SAFETY: the caller's promise.
    unsafe {
        call(state, || {
            init::<RomulusT>(state, segment_len, salt.cast(), (ad, ad_len), key.cast())
        })
    }
}

/// The room that the next update or finish needs for `len` bytes. It is 0 if there is no sealer, or
/// no buffer could be so long.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_sealer_sealed_len(state: *mut SealerStorage, len: usize) -> usize {
    // SAFETY: the caller's promise.
    let sealer = unsafe { storage::or_discard(state, storage::object(state, &[])) };
    sealer.map_or(0, |sealer| len_or_zero(sealer.sealed_len(len)))
}

/// Seals the next `len` bytes, any number, and holds none back. `*out_len` gets the bytes written.
///
/// `out` has `room` bytes, at least `romulus_sealer_sealed_len(state, len)`. It may start at `in`.
/// Each call adds at least 28 bytes to what it seals, and is fastest with 128 segments or more.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_sealer_update(
    state: *mut SealerStorage,
    out: *mut u8,
    room: usize,
    out_len: *mut usize,
    r#in: *const u8,
    len: usize,
) -> c_int {
    // SAFETY: the caller's promise.
    unsafe {
        call(state, || {
            seal(state, (out, room), out_len, (r#in, len), false)
        })
    }
}

/// As `romulus_sealer_update`, but it ends the stream and wipes `state`. `len` may be 0, and `out`
/// may not overlap `in`. Without this call, the stream is truncated.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_sealer_finish(
    state: *mut SealerStorage,
    out: *mut u8,
    room: usize,
    out_len: *mut usize,
    r#in: *const u8,
    len: usize,
) -> c_int {
    // SAFETY: the caller's promise.
    unsafe {
        call(state, || {
            seal(state, (out, room), out_len, (r#in, len), true)?;
            Ok(storage::finish(state, Region::EMPTY, |_| Ok(()))?)
        })
    }
}

/// # Safety
///
/// The caller's promise.
unsafe fn init<C: Cipher>(
    state: *mut SealerStorage,
    segment_len: usize,
    salt: *const Salt,
    (ad, ad_len): (*const u8, usize),
    key: *const Key,
) -> Outcome
where
    SealerStorage: Holds<Sealer<C>>,
{
    let ad = Region::new(ad, ad_len)?;
    let inputs = [Region::of(salt, 1)?, ad, Region::of(key, 1)?];
    check_segment_len(segment_len)?;
    // SAFETY: every pointer has been checked, and `init` refuses storage that overlaps them.
    unsafe {
        storage::init(state, &inputs, || {
            Sealer::new(&*key, ad.bytes(), &*salt, segment_len)
        })?
    };
    Ok(())
}

/// # Safety
///
/// The caller's promise.
unsafe fn seal(
    state: *mut SealerStorage,
    (out, room): (*mut u8, usize),
    out_len: *mut usize,
    (input, len): (*const u8, usize),
    ends: bool,
) -> Outcome {
    let (out, input) = (Region::new(out, room)?, Region::new(input, len)?);
    let (written, is_in_place) = (
        Region::of(out_len, 1)?,
        !ends && len > 0 && out.start() == input.start(),
    );
    ensure_outputs_apart(&[written], &[out, input])?;
    ensure(is_in_place || out.avoids(input))?;
    // SAFETY: every pointer has been checked, `object` refuses storage that overlaps one, and the input
    // is borrowed only if it lies apart from the output.
    unsafe {
        let sealer = storage::object(state, &[out, written, input])?;
        out_len.write(match is_in_place {
            true => sealer.seal_in_place(out.bytes_mut(), len)?,
            false => sealer.seal(input.bytes(), out.bytes_mut(), ends)?,
        });
    }
    Ok(())
}
