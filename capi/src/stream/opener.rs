//! Opening a stream in pieces.

use super::failure::{Outcome, call};
use super::objects::{Lent, Opening};
use crate::region::{Region, ensure_outputs_apart};
use crate::storage::{self, Holds};
use core::ffi::c_int;
use skinny_romulus::stream::{Cipher, Opener};
use skinny_romulus::{Key, Romulus, RomulusM, RomulusN, RomulusT};

/// Storage for opening a stream in pieces: init, any number of updates, finish. It gives out only
/// authentic plaintext, but until finish succeeds that may be only the start of the stream. It is
/// wiped, refused and moved as a `romulus_encryptor` is.
#[repr(C)]
pub struct OpenerStorage {
    opaque: [u64; 32],
}

/// Starts opening a stream of any member, whatever `state` held. The key has 16 bytes.
///
/// The opener keeps `buffer`, which must stay in place until it ends, and which you may only read.
/// It must hold a segment and 16 bytes; `ROMULUS_OPENER_BUFFER_BYTES` are many times faster on a
/// large processor. It is an output, so wiping it is left to you.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_opener_init(
    state: *mut OpenerStorage,
    buffer: *mut u8,
    buffer_len: usize,
    ad: *const u8,
    ad_len: usize,
    key: *const u8,
) -> c_int {
    // SAFETY: the caller's promise.
    unsafe {
        call(state, || {
            init::<Romulus>(state, (buffer, buffer_len), (ad, ad_len), key.cast())
        })
    }
}

/// As `romulus_opener_init`, for firmware: it links only Romulus-N and -H, and refuses other members.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_n_opener_init(
    state: *mut OpenerStorage,
    buffer: *mut u8,
    buffer_len: usize,
    ad: *const u8,
    ad_len: usize,
    key: *const u8,
) -> c_int {
    // SAFETY: the caller's promise.
    unsafe {
        call(state, || {
            init::<RomulusN>(state, (buffer, buffer_len), (ad, ad_len), key.cast())
        })
    }
}

/// As `romulus_n_opener_init`, with Romulus-M.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_m_opener_init(
    state: *mut OpenerStorage,
    buffer: *mut u8,
    buffer_len: usize,
    ad: *const u8,
    ad_len: usize,
    key: *const u8,
) -> c_int {
    // SAFETY: the caller's promise.
    unsafe {
        call(state, || {
            init::<RomulusM>(state, (buffer, buffer_len), (ad, ad_len), key.cast())
        })
    }
}

/// As `romulus_n_opener_init`, with Romulus-T.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_t_opener_init(
    state: *mut OpenerStorage,
    buffer: *mut u8,
    buffer_len: usize,
    ad: *const u8,
    ad_len: usize,
    key: *const u8,
) -> c_int {
    // SAFETY: the caller's promise.
    unsafe {
        call(state, || {
            init::<RomulusT>(state, (buffer, buffer_len), (ad, ad_len), key.cast())
        })
    }
}

/// Takes bytes from the `*in_len` at `*in`, and moves both past them. Call it until `*in_len` is 0.
///
/// `*out_len` gets the bytes of plaintext, perhaps 0, that lie at the start of the buffer until the
/// next call. The input may not overlap the buffer. If the stream is refused, `*out_len` is 0. With
/// `ROMULUS_ERROR_ALTERED`, from here or from finish, the sum of those lengths so far is the offset
/// of the first byte of plaintext that is not authentic.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_opener_update(
    state: *mut OpenerStorage,
    out_len: *mut usize,
    r#in: *mut *const u8,
    in_len: *mut usize,
) -> c_int {
    // SAFETY: the caller's promise.
    unsafe { call(state, || update(state, out_len, r#in, in_len)) }
}

/// Returns 1 if the stream has ended, and otherwise 0. To open a stream that other bytes follow, as in
/// erased flash, stop updating as soon as it has.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_opener_is_complete(state: *mut OpenerStorage) -> c_int {
    // SAFETY: the caller's promise.
    let opener = unsafe { storage::or_discard(state, storage::object(state, &[])) };
    opener.is_ok_and(|opener| opener.is_complete()).into()
}

/// Returns 0 if the stream was whole. Whole or not, it wipes `state`.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_opener_finish(state: *mut OpenerStorage) -> c_int {
    // SAFETY: the caller's promise.
    unsafe {
        call(state, || {
            storage::object(state, &[])?.finish()?;
            Ok(storage::finish(state, Region::EMPTY, |_| Ok(()))?)
        })
    }
}

/// # Safety
///
/// The caller's promise.
unsafe fn init<C: Cipher>(
    state: *mut OpenerStorage,
    (buffer, buffer_len): (*mut u8, usize),
    (ad, ad_len): (*const u8, usize),
    key: *const Key,
) -> Outcome
where
    OpenerStorage: Holds<Opening<C>>,
{
    let (buffer, ad) = (Region::new(buffer, buffer_len)?, Region::new(ad, ad_len)?);
    let arguments = [buffer, ad, Region::of(key, 1)?];
    ensure_outputs_apart(&[buffer], &arguments[1..])?;
    // SAFETY: every pointer has been checked, and `init` refuses storage that overlaps them. Only
    // `update` lets the opener borrow its buffer, after checking it against the arguments of that call.
    unsafe {
        storage::init(state, &arguments, || Opening {
            opener: Opener::new(&*key, ad.bytes(), Lent::new(buffer)),
            buffer,
        })?;
    }
    Ok(())
}

/// # Safety
///
/// The caller's promise.
unsafe fn update(
    state: *mut OpenerStorage,
    out_len: *mut usize,
    start: *mut *const u8,
    len: *mut usize,
) -> Outcome {
    let numbers = [
        Region::of(out_len, 1)?,
        Region::of(start, 1)?,
        Region::of(len, 1)?,
    ];
    // SAFETY: both pointers have been checked.
    let input = unsafe { Region::new(start.read(), len.read())? };
    // SAFETY: the caller's promise.
    let buffer = unsafe { storage::object(state, &[])?.buffer() };
    // The storage is among these, since it may have been moved onto its buffer.
    let outputs = [
        numbers[0],
        numbers[1],
        numbers[2],
        buffer,
        Region::of(state, 1)?,
    ];
    ensure_outputs_apart(&outputs, &[input])?;
    // SAFETY: every pointer has been checked, and nothing that is written overlaps anything else.
    unsafe {
        let (opener, mut rest) = (storage::object(state, &[])?, input.bytes());
        out_len.write(0);
        // The header and the heads of runs give no plaintext, and need not cost the caller a turn.
        let mut opened = opener.open(&mut rest)?;
        while opened == 0 && !rest.is_empty() && !opener.is_complete() {
            opened = opener.open(&mut rest)?;
        }
        out_len.write(opened);
        start.write(start.read().wrapping_add(input.len() - rest.len()));
        len.write(rest.len());
    }
    Ok(())
}
