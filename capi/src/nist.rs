//! One message in one call, with the signatures of NIST's lightweight-cryptography project.

use crate::region::{Region, ensure_within_limit};
use crate::{ROMULUS_TAG_BYTES, ensure, status};
use core::ffi::{c_int, c_uchar, c_ulonglong};
use skinny_romulus::aead::{AeadInOut, Error, KeyInit, Result, consts::U16, inout::InOutBuf};
use skinny_romulus::digest::Output;
use skinny_romulus::{Key, Nonce, RomulusH, RomulusM, RomulusN, RomulusT, Tag};

/// Encrypts with Romulus-N, as NIST's `crypto_aead_encrypt`.
///
/// Writes `mlen + 16` bytes to `c`, the ciphertext and then the tag, and that number to `*clen`.
/// `ad` is authenticated but not encrypted. The key `k` and the nonce `npub` have 16 bytes each, and
/// `nsec` is ignored. Never use a nonce twice under one key.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_n_encrypt(
    c: *mut c_uchar,
    clen: *mut c_ulonglong,
    m: *const c_uchar,
    mlen: c_ulonglong,
    ad: *const c_uchar,
    adlen: c_ulonglong,
    nsec: *const c_uchar,
    npub: *const c_uchar,
    k: *const c_uchar,
) -> c_int {
    let _ = nsec;
    // SAFETY: the caller's promise.
    status(|| unsafe { encrypt::<RomulusN>((c, clen), (m, mlen), (ad, adlen), npub, k) })
}

/// Decrypts with Romulus-N, as NIST's `crypto_aead_decrypt`.
///
/// Writes `clen - 16` bytes to `m`, and that number to `*mlen`. `nsec` is ignored. If the tag is
/// wrong it returns -1, with the ciphertext in `m` and 0 in `*mlen`. Until it returns, `m` may hold
/// plaintext that is not verified.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_n_decrypt(
    m: *mut c_uchar,
    mlen: *mut c_ulonglong,
    nsec: *mut c_uchar,
    c: *const c_uchar,
    clen: c_ulonglong,
    ad: *const c_uchar,
    adlen: c_ulonglong,
    npub: *const c_uchar,
    k: *const c_uchar,
) -> c_int {
    let _ = nsec;
    // SAFETY: the caller's promise.
    status(|| unsafe { decrypt::<RomulusN>((m, mlen), (c, clen), (ad, adlen), npub, k) })
}

/// As `romulus_n_encrypt`, with Romulus-M, which survives a repeated nonce.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_m_encrypt(
    c: *mut c_uchar,
    clen: *mut c_ulonglong,
    m: *const c_uchar,
    mlen: c_ulonglong,
    ad: *const c_uchar,
    adlen: c_ulonglong,
    nsec: *const c_uchar,
    npub: *const c_uchar,
    k: *const c_uchar,
) -> c_int {
    let _ = nsec;
    // SAFETY: the caller's promise.
    status(|| unsafe { encrypt::<RomulusM>((c, clen), (m, mlen), (ad, adlen), npub, k) })
}

/// As `romulus_n_decrypt`, with Romulus-M.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_m_decrypt(
    m: *mut c_uchar,
    mlen: *mut c_ulonglong,
    nsec: *mut c_uchar,
    c: *const c_uchar,
    clen: c_ulonglong,
    ad: *const c_uchar,
    adlen: c_ulonglong,
    npub: *const c_uchar,
    k: *const c_uchar,
) -> c_int {
    let _ = nsec;
    // SAFETY: the caller's promise.
    status(|| unsafe { decrypt::<RomulusM>((m, mlen), (c, clen), (ad, adlen), npub, k) })
}

/// As `romulus_n_encrypt`, with Romulus-T, which is designed to resist leakage.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_t_encrypt(
    c: *mut c_uchar,
    clen: *mut c_ulonglong,
    m: *const c_uchar,
    mlen: c_ulonglong,
    ad: *const c_uchar,
    adlen: c_ulonglong,
    nsec: *const c_uchar,
    npub: *const c_uchar,
    k: *const c_uchar,
) -> c_int {
    let _ = nsec;
    // SAFETY: the caller's promise.
    status(|| unsafe { encrypt::<RomulusT>((c, clen), (m, mlen), (ad, adlen), npub, k) })
}

/// As `romulus_n_decrypt`, with Romulus-T, which checks the tag before it decrypts anything.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_t_decrypt(
    m: *mut c_uchar,
    mlen: *mut c_ulonglong,
    nsec: *mut c_uchar,
    c: *const c_uchar,
    clen: c_ulonglong,
    ad: *const c_uchar,
    adlen: c_ulonglong,
    npub: *const c_uchar,
    k: *const c_uchar,
) -> c_int {
    let _ = nsec;
    // SAFETY: the caller's promise.
    status(|| unsafe { decrypt::<RomulusT>((m, mlen), (c, clen), (ad, adlen), npub, k) })
}

/// Writes the 32 bytes of the Romulus-H digest of `in` to `out`, as NIST's `crypto_hash`.
#[must_use]
#[unsafe(no_mangle)]
pub unsafe extern "C" fn romulus_h_hash(
    out: *mut c_uchar,
    r#in: *const c_uchar,
    inlen: c_ulonglong,
) -> c_int {
    status(|| {
        let (out, message) = (out.cast::<Output<RomulusH>>(), Region::new(r#in, inlen)?);
        ensure(Region::of(out, 1)?.replaces_or_avoids(message))?;
        // SAFETY: the caller's promise. The message is read to its end before the digest is written.
        unsafe { out.write(RomulusH::digest(message.bytes())) };
        Ok(())
    })
}

/// Bytes to read, and how many.
type Input = (*const u8, c_ulonglong);
/// Where to write bytes, and where to write how many.
type Outputs = (*mut u8, *mut c_ulonglong);

trait Member: KeyInit<KeySize = U16> + AeadInOut<NonceSize = U16, TagSize = U16> {}
impl<A: KeyInit<KeySize = U16> + AeadInOut<NonceSize = U16, TagSize = U16>> Member for A {}

/// # Safety
///
/// The caller's promise.
#[inline(always)]
unsafe fn encrypt<A: Member>(
    (c, clen): Outputs,
    m: Input,
    ad: Input,
    nonce: *const u8,
    key: *const u8,
) -> Result<()> {
    let (m, ad) = (Region::new(m.0, m.1)?, Region::new(ad.0, ad.1)?);
    let c = Region::new(c, m.len() + ROMULUS_TAG_BYTES)?;
    let (nonce, key) = (nonce.cast::<Nonce>(), key.cast::<Key>());
    ensure_within_limit(ad.len(), m.len())?;
    ensure_apart(c, clen, m, ad, nonce, key)?;
    // SAFETY: every pointer has been checked, and no output overlaps what is borrowed. `InOutBuf`
    // allows its two buffers to be one, and `c` has room for the tag after the message.
    unsafe {
        let buffer = InOutBuf::from_raw(m.as_ptr(), c.as_ptr(), m.len());
        let tag = A::new(&*key).encrypt_inout_detached(&*nonce, ad.bytes(), buffer)?;
        c.as_ptr().add(m.len()).cast::<Tag>().write(tag);
        clen.write(c.len() as c_ulonglong);
    }
    Ok(())
}

/// # Safety
///
/// The caller's promise.
#[inline(always)]
unsafe fn decrypt<A: Member>(
    (m, mlen): Outputs,
    c: Input,
    ad: Input,
    nonce: *const u8,
    key: *const u8,
) -> Result<()> {
    let (c, ad) = (Region::new(c.0, c.1)?, Region::new(ad.0, ad.1)?);
    let m = Region::new(m, c.len().checked_sub(ROMULUS_TAG_BYTES).ok_or(Error)?)?;
    let (nonce, key) = (nonce.cast::<Nonce>(), key.cast::<Key>());
    ensure_within_limit(ad.len(), m.len())?;
    ensure_apart(m, mlen, c, ad, nonce, key)?;
    // SAFETY: every pointer has been checked, and no output overlaps what is borrowed: even in
    // place, `m` ends where the tag begins. `InOutBuf` allows its two buffers to be one.
    unsafe {
        let buffer = InOutBuf::from_raw(c.as_ptr(), m.as_ptr(), m.len());
        let tag = &*c.as_ptr().add(m.len()).cast::<Tag>();
        let verdict = A::new(&*key).decrypt_inout_detached(&*nonce, ad.bytes(), buffer, tag);
        mlen.write(verdict.map_or(0, |()| m.len() as c_ulonglong));
        verdict
    }
}

/// Checks the pointers to fixed sizes, and that neither output overlaps what it may not.
#[inline(always)]
fn ensure_apart(
    output: Region,
    output_len: *mut c_ulonglong,
    input: Region,
    ad: Region,
    nonce: *const Nonce,
    key: *const Key,
) -> Result<()> {
    let (len, nonce, key) = (
        Region::of(output_len, 1)?,
        Region::of(nonce, 1)?,
        Region::of(key, 1)?,
    );
    ensure(output.replaces_or_avoids(input) && len.avoids(input) && len.avoids(output))?;
    ensure(output.avoids(ad) && output.avoids(nonce) && output.avoids(key))?;
    ensure(len.avoids(ad) && len.avoids(nonce) && len.avoids(key))
}
