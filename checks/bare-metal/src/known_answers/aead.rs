//! How an authenticated cipher is tested.

use super::{Aligned, LENGTHS, LONGEST};
use skinny_romulus::aead::{AeadInOut, KeyInit, Nonce, consts::U16, inout::InOutBuf};
use skinny_romulus::{Key, Tag};

/// What one authenticated cipher must give.
pub struct Answers {
    /// The last vector of its official known-answer file: the ciphertext, and then the tag.
    pub(super) official: [u8; 48],
    /// Sums up many lengths. It is not official: the host's test checks it against the backends there.
    pub(super) sweep: [u8; 16],
}

/// An authenticated cipher whose tag can serve as its next key.
pub trait Scheme: KeyInit<KeySize = U16> + AeadInOut<TagSize = U16> {}
impl<A: KeyInit<KeySize = U16> + AeadInOut<TagSize = U16>> Scheme for A {}

/// One authenticated cipher, at every alignment.
#[inline(never)]
pub fn check_aead<A: Scheme>(answers: &Answers) {
    let (mut input, mut output) = (Aligned::BLANK, Aligned::BLANK);
    for offset in 0..4 {
        let (input, output) = (input.counting(offset, 32), output.counting(3 - offset, 48));
        official::<A>(input, output, &answers.official);
    }

    let mut key = Key::default();
    let pairs = LENGTHS
        .iter()
        .flat_map(|&ad| LENGTHS.map(|message| (ad, message)));
    for (index, (ad_len, len)) in pairs.chain([(LONGEST - 1, LONGEST - 1)]).enumerate() {
        let ad = input.counting(index % 4, ad_len);
        key = round_trip::<A>(&key, ad, output.counting(index / 4 % 4, len));
    }
    assert_eq!(key, answers.sweep);
}

/// Seals from `input` to `output`, then opens in place: with a wrong tag, and with the right one.
fn official<A: Scheme>(input: &[u8], output: &mut [u8], expected: &[u8; 48]) {
    let (key, data) = (input[..16].try_into().unwrap(), &input[..32]);
    let nonce = input[..size_of::<Nonce<A>>()].try_into().unwrap();
    let cipher = A::new(key);
    let (body, tag) = output.split_at_mut(32);
    let tag: &mut Tag = tag.try_into().unwrap();
    let separate = InOutBuf::new(data, body).unwrap();
    *tag = cipher
        .encrypt_inout_detached(nonce, data, separate)
        .unwrap();
    assert_eq!(tag[..], expected[32..]);

    tag[15] ^= 1;
    cipher
        .decrypt_inout_detached(nonce, data, body.into(), tag)
        .unwrap_err();
    assert_eq!(*body, expected[..32]);
    tag[15] ^= 1;
    cipher
        .decrypt_inout_detached(nonce, data, body.into(), tag)
        .unwrap();
    assert_eq!(body, data);
}

/// Returns the next key, which is the tag with the ciphertext folded in, so that the last key
/// depends on every output. A hash would not fit beside the cipher on the smallest processors.
fn round_trip<A: Scheme>(key: &Key, ad: &[u8], message: &mut [u8]) -> Key {
    let (cipher, nonce) = (A::new(key), Nonce::<A>::from_fn(|index| !key[15 - index]));
    let tag = cipher
        .encrypt_inout_detached(&nonce, ad, message.into())
        .unwrap();
    let mut next = tag;
    for (index, &byte) in message.iter().enumerate() {
        next[index % 16] = next[index % 16].wrapping_mul(3).wrapping_add(byte);
    }
    cipher
        .decrypt_inout_detached(&nonce, ad, message.into(), &tag)
        .unwrap();
    assert!(
        (0..)
            .zip(message)
            .all(|(index, byte): (usize, _)| *byte == index as u8)
    );
    next
}
