//! How the objects of `incremental` are called.

use super::calls::{OnBackend, aead, first};
use super::{Buffers, Workload};
use skinny_romulus::aead::AeadInOut;
use skinny_romulus::incremental::{Cipher, Decryptor, Encryptor, OnePass, Verifier};

/// Longer than a block, so that some blocks come whole and others in two parts.
const PIECE_LEN: usize = 37;

/// The verifier and the decryptor each check the tag, and compare their first tag with their last.
const VERDICTS_PER_TAG: usize = 4;

/// Gives the input to an object, as the example of `incremental` does.
macro_rules! feed {
    ($type:ident::$new:ident $arguments:tt, $method:ident, $buffers:ident $(, $tag:ident)?) => {{
        let mut object = $type::$new $arguments;
        for piece in $buffers.ad.chunks(PIECE_LEN) {
            object.associated_data(piece).unwrap();
        }
        for piece in $buffers.data.chunks_mut(PIECE_LEN) {
            object.$method(piece).unwrap();
        }
        object.finish($($tag)?)
    }};
}

pub(super) fn one_pass<C: OnBackend + AeadInOut + OnePass>(
    family: &'static str,
    name: &'static str,
) -> Workload {
    Workload {
        call: |backend, decrypt, buffers| {
            let cipher = &C::on(first(buffers.key), backend);
            if decrypt {
                return open(cipher, buffers);
            }
            let tag = feed!(
                Encryptor::new(cipher, first(buffers.tweaks)),
                encrypt,
                buffers
            );
            buffers.tags.copy_from_slice(&tag);
            0
        },
        verdicts_per_tag: VERDICTS_PER_TAG,
        ..aead::<C>(family, name)
    }
}

/// It is sealed by one call.
pub(super) fn two_passes<C: OnBackend + AeadInOut + Cipher>(
    family: &'static str,
    name: &'static str,
) -> Workload {
    Workload {
        call: |backend, decrypt, buffers| match decrypt {
            true => open(&C::on(first(buffers.key), backend), buffers),
            false => (aead::<C>("", "").call)(backend, false, buffers),
        },
        verdicts_per_tag: VERDICTS_PER_TAG,
        ..aead::<C>(family, name)
    }
}

/// Returns the number of tags refused.
#[inline(always)]
fn open(cipher: &impl Cipher, buffers: &mut Buffers<'_>) -> usize {
    let (nonce, tag) = (first(buffers.tweaks), first(buffers.tags));
    let verified = feed!(
        Verifier::with_tag(cipher, nonce, tag),
        ciphertext,
        buffers,
        tag
    );
    let decrypted = feed!(
        Decryptor::with_tag(cipher, nonce, tag),
        decrypt_unverified,
        buffers,
        tag
    );
    assert!(verified == decrypted);
    verified.is_err().into()
}
