//! A whole stream in one call.

use super::failure::status;
use super::parameters::{len_or_zero, random_salt};
use crate::region::{Region, ensure_outputs_apart};
use crate::wipe::then_erase_stack;
use core::ffi::c_int;
use skinny_romulus::Key;
use skinny_romulus::stream::{self, Error, Options, Sealer};

/// The bytes that `romulus_stream_seal` makes of `len`, or 0 if no buffer could hold them.
#[must_use]
#[unsafe(no_mangle)]
pub extern "C" fn romulus_stream_sealed_len(len: usize) -> usize {
    len_or_zero(Options::new().sealed_len(len))
}

/// Seals `len` bytes as a stream, with Romulus-N, the usual segments and a random salt.
///
/// `out` has `room` bytes, at least `romulus_stream_sealed_len(len)`, and may not overlap `in`.
/// `*out_len` gets the bytes written. `ad` says what the stream is for, and the key has 16 bytes.
/// Firmware has no randomness, so there this fails: use a sealer with a salt.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_stream_seal(
    out: *mut u8,
    room: usize,
    out_len: *mut usize,
    r#in: *const u8,
    len: usize,
    ad: *const u8,
    ad_len: usize,
    key: *const u8,
) -> c_int {
    status(|| {
        let (out, input) = (Region::new(out, room)?, Region::new(r#in, len)?);
        let (ad, key) = (Region::new(ad, ad_len)?, key.cast::<Key>());
        ensure_outputs_apart(
            &[out, Region::of(out_len, 1)?],
            &[input, ad, Region::of(key, 1)?],
        )?;
        let salt = random_salt()?;
        // SAFETY: every pointer has been checked, and no output overlaps another argument.
        unsafe {
            out_len.write(then_erase_stack(|| {
                Sealer::with_options(&*key, ad.bytes(), &salt, Options::new())
                    .finish(input.bytes(), out.bytes_mut())
            })?);
        }
        Ok(())
    })
}

/// Opens a whole stream of any member, whatever sealed it. On firmware it links all three members.
///
/// `out` has `room` bytes, of which `len` are always enough, and may not overlap `in`. `*out_len`
/// gets the bytes written. If the stream is refused or `room` is too small, that is 0, and all that
/// was written has been zeroed. With `ROMULUS_ERROR_ALTERED`, `*altered_at` gets the offset of the
/// first byte of plaintext that is not authentic, unless `altered_at` is null.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_stream_open(
    out: *mut u8,
    room: usize,
    out_len: *mut usize,
    altered_at: *mut u64,
    r#in: *const u8,
    len: usize,
    ad: *const u8,
    ad_len: usize,
    key: *const u8,
) -> c_int {
    status(|| {
        let (out, input) = (Region::new(out, room)?, Region::new(r#in, len)?);
        let (ad, key) = (Region::new(ad, ad_len)?, key.cast::<Key>());
        let place = Region::of(altered_at, usize::from(!altered_at.is_null()))?;
        ensure_outputs_apart(
            &[out, Region::of(out_len, 1)?, place],
            &[input, ad, Region::of(key, 1)?],
        )?;
        // SAFETY: every pointer has been checked, and no output overlaps another argument.
        unsafe {
            let opened = then_erase_stack(|| {
                stream::open_into(&*key, ad.bytes(), input.bytes(), out.bytes_mut())
            });
            out_len.write(opened.unwrap_or(0));
            if let (Err(Error::Altered { offset }), false) = (opened, altered_at.is_null()) {
                altered_at.write(offset);
            }
            opened?;
        }
        Ok(())
    })
}
