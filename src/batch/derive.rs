//! HKDF-Expand in lanes.
//!
//! A 16-byte key is the start of HKDF's first block, which is HMAC(prk, info ‖ 0x01). That is two
//! hashes, each after a first block that all keys share.

use super::hash::Hashing;
use super::plan::Cost;
use super::scheduler::{self, Call, Jobs};
use crate::Key;
use crate::backend::{Backend, Guard};
use crate::romulus::{Joined, halves, hmac::Hmac};

/// Fills each of `keys` as `Hkdf::<RomulusH>::from_prk(prk)` would `expand` the matching one of
/// `infos`.
///
/// `prk` is a pseudorandom key: what `Hkdf::extract` returned, or 32 random bytes. It is not a
/// password.
///
/// ```
/// use skinny_romulus::{Key, RomulusH, batch};
///
/// let (prk, hkdf) = hkdf::Hkdf::<RomulusH>::extract(None, b"the fleet's master secret");
/// let devices = [7u32, 8, 9].map(u32::to_le_bytes);
/// let mut keys = [Key::default(); 3];
/// batch::derive_keys(&prk.into(), &devices, &mut keys)?;
///
/// let mut expected = Key::default();
/// hkdf.expand(&devices[1], &mut expected).unwrap();
/// assert_eq!(keys[1], expected);
/// # Ok::<(), skinny_romulus::aead::Error>(())
/// ```
///
/// # Errors
///
/// If the slices differ in length. Nothing is written then.
#[inline]
pub fn derive_keys(
    prk: &[u8; 32],
    infos: &[impl AsRef<[u8]>],
    keys: &mut [Key],
) -> aead::Result<()> {
    if infos.len() != keys.len() {
        return Err(aead::Error);
    }
    derive_on(Backend::detect(), prk, &|index| infos[index].as_ref(), keys);
    Ok(())
}

#[cfg_attr(on_demand, inline)]
fn derive_on<'a>(
    backend: Backend,
    prk: &[u8; 32],
    info: &dyn Fn(usize) -> &'a [u8],
    keys: &mut [Key],
) {
    if keys.is_empty() {
        return;
    }
    backend.guard(|guard| {
        let hmac = Hmac::new(guard, &halves(prk));
        scheduler::process(guard, &mut Derivations { hmac, info, keys });
    });
}

struct Derivations<'a, 'i> {
    hmac: Hmac,
    info: &'a dyn Fn(usize) -> &'i [u8],
    keys: &'a mut [Key],
}

impl<'i> Derivations<'_, 'i> {
    #[inline(always)]
    fn inner_input(&self, job: usize) -> Joined<'i> {
        Joined([&[], (self.info)(job), &[1]])
    }
}

impl Jobs for Derivations<'_, '_> {
    /// The hash under way, and whether that is the outer one.
    type Progress = (Hashing, bool);

    #[inline(always)]
    fn idle() -> Self::Progress {
        (Hashing::idle(), false)
    }

    #[inline(always)]
    fn len(&self) -> usize {
        self.keys.len()
    }

    #[inline(always)]
    fn cost(&self, job: usize) -> Option<Cost> {
        Some(Cost::of_pairs(
            self.inner_input(job).blocks() + Hmac::outer_input(&self.hmac.outer).blocks(),
        ))
    }

    #[inline]
    fn process_alone(&mut self, guard: Guard<'_>, job: usize) {
        self.keys[job].0 = self.hmac.of(guard, self.inner_input(job))[0];
    }

    #[inline(always)]
    fn start(&mut self, _: usize, progress: &mut Self::Progress, call: &mut Call<'_>) {
        *progress = (Hashing::start(&self.hmac.inner, call), false);
    }

    #[inline(always)]
    fn advance(&mut self, job: usize, progress: &mut Self::Progress, call: &mut Call<'_>) -> bool {
        // The outer hash takes all of the inner digest in its first call, and later needs only its
        // length. So no lane has to keep it.
        let ((hashing, is_outer), mut inner_digest) = (progress, [[0; 16]; 2]);
        if !*is_outer {
            let Some(digest) = hashing.advance(|| self.inner_input(job), call) else {
                return true;
            };
            (inner_digest, *is_outer) = (digest, true);
            *hashing = Hashing::start(&self.hmac.outer, call);
        }
        let digest = hashing.advance(|| Hmac::outer_input(&inner_digest), call);
        if let Some([key, _]) = digest {
            self.keys[job].0 = key;
        }
        digest.is_none()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The public function cannot be given a backend.
    #[test]
    fn every_backend_derives_the_keys_of_hkdf() {
        let (prk, bytes) = (
            [7; 32],
            core::array::from_fn::<_, 100, _>(|index| index as u8),
        );
        let hkdf = hkdf::Hkdf::<crate::RomulusH>::from_prk(&prk).unwrap();
        for (backend, count) in
            Backend::available().flat_map(|backend| [1, 6, 70].map(|count| (backend, count)))
        {
            let (keys, mut expected) = (&mut [Key::default(); 70][..count], Key::default());
            derive_on(backend, &prk, &|index| &bytes[..index], keys);
            for (index, key) in keys.iter().enumerate() {
                hkdf.expand(&bytes[..index], &mut expected).unwrap();
                assert_eq!(*key, expected, "key {index} of {count} on {backend:?}");
            }
        }
    }
}
