//! HKDF-Expand in lanes.
//!
//! A 16-byte key is the start of HKDF's first block, which is HMAC(prk, info ‖ 0x01). That is two
//! hashes, each after a first block that all keys share.

use super::hash::Hashing;
use super::plan::Cost;
use super::scheduler::{self, Call, Jobs};
use crate::Key;
use crate::backend::{Backend, Block, Guard};
use crate::romulus::{Joined, chain_after};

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
        let [inner, outer] =
            [0x36, 0x5c].map(|pad| chain_after(guard, &prk.map(|byte| byte ^ pad)));
        scheduler::process(
            guard,
            &mut Derivations {
                inner,
                outer,
                info,
                keys,
            },
        );
    });
}

struct Derivations<'a, 'i> {
    /// The chaining values of HMAC's two hashes, after their first blocks.
    inner: [Block; 2],
    outer: [Block; 2],
    info: &'a dyn Fn(usize) -> &'i [u8],
    keys: &'a mut [Key],
}

impl<'i> Derivations<'_, 'i> {
    #[inline(always)]
    fn inner_input(&self, job: usize) -> Joined<'i> {
        Joined([&[], (self.info)(job), &[1]])
    }
}

#[inline(always)]
fn outer_input(inner_digest: &[Block; 2]) -> Joined<'_> {
    Joined([&[], inner_digest.as_flattened(), &[]])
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
            self.inner_input(job).blocks() + outer_input(&self.outer).blocks(),
        ))
    }

    #[inline]
    fn process_alone(&mut self, guard: Guard<'_>, job: usize) {
        let (mut inner, mut outer) = (self.inner, self.outer);
        self.inner_input(job).hash_alone(guard, &mut inner);
        outer_input(&inner).hash_alone(guard, &mut outer);
        self.keys[job].0 = outer[0];
    }

    #[inline(always)]
    fn start(&mut self, _: usize, progress: &mut Self::Progress, call: &mut Call<'_>) {
        *progress = (Hashing::start(&self.inner, call), false);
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
            *hashing = Hashing::start(&self.outer, call);
        }
        let digest = hashing.advance(|| outer_input(&inner_digest), call);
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
