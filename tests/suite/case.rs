//! The inputs of one AEAD call, and the ways to run them.

use crate::aeads::Scheme;
use skinny_romulus::{
    Backend,
    aead::{self, Nonce, array::typenum::Unsigned, inout::InOutBuf},
};

/// The splitmix64 generator's output as little-endian bytes, which is how `long.txt` is defined.
pub(crate) fn byte_stream(seed: u64) -> impl Iterator<Item = u8> {
    (1..).flat_map(move |step: u64| {
        let state = seed.wrapping_add(step.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let z = (state ^ (state >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let z = (z ^ (z >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        (z ^ (z >> 31)).to_le_bytes()
    })
}

pub(crate) fn random_bytes(seed: u64, len: usize) -> Vec<u8> {
    byte_stream(seed).take(len).collect()
}

#[derive(Clone, Debug)]
pub(crate) struct Case {
    pub(crate) key: Vec<u8>,
    pub(crate) nonce: Vec<u8>,
    pub(crate) ad: Vec<u8>,
    pub(crate) message: Vec<u8>,
}

/// Where the input is, relative to the output.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Placement {
    InPlace,
    Separate,
}

impl Placement {
    pub(crate) const ALL: [Self; 2] = [Self::InPlace, Self::Separate];

    pub(crate) fn buffer<'a>(self, input: &'a [u8], output: &'a mut [u8]) -> InOutBuf<'a, 'a, u8> {
        match self {
            Self::InPlace => {
                output.copy_from_slice(input);
                output.into()
            }
            Self::Separate => {
                // Noise, so that reading the output in place of the input gives a wrong result.
                for (byte, noise) in output.iter_mut().zip(byte_stream(u64::MAX)) {
                    *byte = noise;
                }
                InOutBuf::new(input, output).unwrap()
            }
        }
    }
}

impl Case {
    pub(crate) fn from_seed<A: Scheme>(seed: u64, ad_len: usize, message_len: usize) -> Self {
        let mut stream = byte_stream(seed);
        let mut take = |len| stream.by_ref().take(len).collect();
        Self {
            key: take(A::KEY_LEN),
            nonce: take(A::NonceSize::USIZE),
            ad: take(ad_len),
            message: take(message_len),
        }
    }

    /// Random bytes, which differ from one pair of lengths to another.
    pub(crate) fn of_lengths<A: Scheme>(ad_len: usize, message_len: usize) -> Self {
        Self::from_seed::<A>(
            ((ad_len as u64) << 32) | message_len as u64,
            ad_len,
            message_len,
        )
    }

    pub(crate) fn nonce<A: Scheme>(&self) -> &Nonce<A> {
        self.nonce[..].try_into().unwrap()
    }

    pub(crate) fn seal_by_reference<A: Scheme>(&self) -> Vec<u8> {
        A::REFERENCE.seal(&self.key, &self.nonce, &self.ad, &self.message)
    }

    /// Returns the ciphertext and the tag, in the scheme's order.
    pub(crate) fn seal<A: Scheme>(&self, backend: Backend, placement: Placement) -> Vec<u8> {
        let mut output = vec![0; self.message.len()];
        let buffer = placement.buffer(&self.message, &mut output);
        let cipher = A::on(backend, &self.key);
        let tag = cipher.encrypt_inout_detached(self.nonce::<A>(), &self.ad, buffer);
        A::join(&output, &tag.unwrap())
    }

    /// Returns the verdict and what is left in the output buffer.
    pub(crate) fn open<A: Scheme>(
        &self,
        backend: Backend,
        placement: Placement,
        sealed: &[u8],
    ) -> (aead::Result<()>, Vec<u8>) {
        let (ciphertext, tag) = A::split(sealed);
        let mut output = vec![0; ciphertext.len()];
        let verdict = A::on(backend, &self.key).decrypt_inout_detached(
            self.nonce::<A>(),
            &self.ad,
            placement.buffer(ciphertext, &mut output),
            tag.try_into().unwrap(),
        );
        (verdict, output)
    }

    /// Seals, after checking that the result opens again.
    pub(crate) fn round_trip<A: Scheme>(&self, backend: Backend, placement: Placement) -> Vec<u8> {
        let sealed = self.seal::<A>(backend, placement);
        let (verdict, opened) = self.open::<A>(backend, placement, &sealed);
        let context = self.describe(backend, placement);
        assert!(opened == self.message, "wrong plaintext: {context}");
        assert!(verdict.is_ok(), "refused: {context}");
        sealed
    }

    /// Checks both directions on every backend, in place and separate.
    pub(crate) fn assert_matches_reference<A: Scheme>(&self) {
        let expected = self.seal_by_reference::<A>();
        for backend in A::backends() {
            for placement in Placement::ALL {
                let sealed = self.round_trip::<A>(backend, placement);
                assert_eq!(sealed, expected, "{}", self.describe(backend, placement));
            }
        }
    }

    pub(crate) fn describe(&self, backend: Backend, placement: Placement) -> String {
        let (ad_len, message_len) = (self.ad.len(), self.message.len());
        format!(
            "{ad_len} + {message_len} bytes, {placement:?}, on {}",
            backend.name()
        )
    }
}
