//! The key of one sealed stream, and how it comes from the user's.

use super::Error;
use super::grid::{Head, Place};
use super::header::{self, FIELDS_LEN, Header};
use super::segments::{self, Cipher, Segments, Sides};
use crate::backend::{Backend, Block};
use crate::mode::{Keyed, copy, tags_match};
use crate::romulus::{Joined, hmac::Hmac, run::Nonces};
use crate::{Key, Member, Romulus, wipe::wipe};
use core::{marker::PhantomData, ops::Deref};

/// It follows the key in HKDF's pseudorandom key. Padded with zeros instead, that would be the key of
/// any HMAC that the user computes under the same 16 bytes.
const LABEL: &Block = b"ROMCRYPT stream2";

/// It starts with the user's key, which the stream's replaces in place once the header is known.
pub(super) struct Keys<C> {
    cipher: Romulus,
    prefix: [u8; 8],
    ad_digest: [Block; 2],
    member: PhantomData<fn() -> C>,
}

impl<C: Cipher> Keys<C> {
    /// `wrap` makes the caller's object inside the guard, since doing so afterwards would leave a copy.
    #[inline(always)]
    pub(super) fn wrapped<T>(key: &Key, associated_data: &[u8], wrap: impl FnOnce(Self) -> T) -> T {
        let backend = Backend::detect();
        backend.guard(move |guard| {
            let mut ad_digest = [[0; 16]; 2];
            Joined([&[], associated_data, &[]]).hash_alone(guard, &mut ad_digest);
            // Hiding the pointer stops LLVM from loading the key in the caller.
            let key = copy(core::hint::black_box(&key.0));
            let cipher = Romulus(Keyed { key, backend }, Member::N);
            wrap(Self {
                cipher,
                prefix: [0; 8],
                ad_digest,
                member: PhantomData,
            })
        })
    }

    /// Takes the stream's key and prefix from HKDF-Expand, and lets `use_check` see the key check.
    /// That gets the header back, so a sealer needs no copy of it on the stack.
    #[inline(never)]
    fn derive<H: Deref<Target = Header>, T>(
        &mut self,
        header: H,
        use_check: impl FnOnce(H, &[u8]) -> T,
    ) -> T {
        self.cipher.0.backend.guard(move |guard| {
            let hmac = &Hmac::new(guard, &[copy(&self.cipher.0.key), *LABEL]);
            let mut info = [0; FIELDS_LEN + 32];
            info[..FIELDS_LEN].copy_from_slice(&header[..FIELDS_LEN]);
            info[FIELDS_LEN..].copy_from_slice(self.ad_digest.as_flattened());
            let first = hmac.of(guard, Joined([&[], &info, &[1]]));
            let second = hmac.of(guard, Joined([first.as_flattened(), &info, &[2]]));
            self.cipher.0.key = first[0];
            self.prefix.copy_from_slice(&first[1][..8]);
            use_check(
                header,
                &[first[1], second[0], second[1]].as_flattened()[8..40],
            )
        })
    }

    /// Completes the header of a new stream.
    #[inline]
    pub(super) fn start_sealing(&mut self, member: Member, header: &mut Header) {
        self.cipher.1 = member;
        self.derive(header, |header, check| {
            header[FIELDS_LEN..].copy_from_slice(check)
        });
    }

    /// Checks a header, whose start has passed [`header::check_start`], and gives the first run's place.
    /// It can be tried only once.
    #[inline]
    pub(super) fn start_opening(&mut self, header: &Header) -> Result<Place, Error> {
        if !self.derive(header, |header, check| {
            checks_match(check, &header[FIELDS_LEN..])
        }) {
            return Err(Error::WrongKey);
        }
        let start;
        (self.cipher.1, start) = header::parse(header)?;
        match C::MEMBER.is_none_or(|only| only == self.cipher.1) {
            true => Ok(start),
            false => Err(Error::OtherMember),
        }
    }

    /// Seals or opens the segments of the run `head` that hold `len` bytes, from byte `skipped` on. See
    /// [`segments::process`].
    #[inline]
    pub(super) fn process(
        &self,
        (place, head): (Place, Head),
        (skipped, len): (u32, u32),
        sides: Sides<'_>,
    ) -> Result<(), usize> {
        let (first, step) = (head.offset + u64::from(skipped), place.segment_len().into());
        let segments = Segments {
            ad: &head.to_bytes(),
            nonces: Nonces {
                prefix: &self.prefix,
                first,
                step,
                last_flag: false,
            },
            segment_len: place.segment_len() as usize,
            len: len as usize,
        };
        segments::process::<C>(&self.cipher, segments, sides)
    }

    /// Runs `work` inside a guard, which clears the registers that the plaintext has passed through.
    #[inline(always)]
    pub(super) fn moving_plaintext(&self, work: impl FnOnce()) {
        self.cipher.0.backend.guard(|_| work());
    }

    #[inline]
    pub(super) fn set_backend(&mut self, backend: Backend) {
        self.cipher.0.backend = backend;
    }

    /// For an object that has ended, and may yet live on.
    #[inline]
    pub(super) fn wipe(&mut self) {
        wipe(&mut self.cipher.0.key, [0; 16]);
        wipe(&mut self.prefix, [0; 8]);
    }
}

/// Compares in constant time, and gives out only the one verdict.
#[inline(always)]
fn checks_match(derived: &[u8], found: &[u8]) -> bool {
    let mut differences = [0; 16];
    for (index, (derived, found)) in derived.iter().zip(found).enumerate() {
        differences[index % 16] |= derived ^ found;
    }
    tags_match(differences, &[0; 16])
}

/// The cipher wipes the key. The prefix comes from the key too, and is never sent.
impl<C> Drop for Keys<C> {
    #[inline]
    fn drop(&mut self) {
        wipe(&mut self.prefix, [0; 8]);
    }
}
