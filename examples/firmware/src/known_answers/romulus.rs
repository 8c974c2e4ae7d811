//! Known answers for all four Romulus members.

use super::{Aligned, LONGEST, hex};
use skinny_romulus::aead::{AeadInOut, KeyInit, consts::U16, inout::InOutBuf};
use skinny_romulus::{Key, Nonce, RomulusH, RomulusM, RomulusN, RomulusT, Tag, digest::Digest};

/// A test for each member.
pub const MEMBERS: [fn(); 4] = [
    || check_aead::<RomulusN>(&N),
    || check_aead::<RomulusM>(&M),
    || check_aead::<RomulusT>(&T),
    check_hash,
];

/// What one authenticated cipher must give.
pub struct Answers {
    /// The last vector of its official known-answer file.
    official: [u8; 48],
    /// Sums up many lengths. It is not official: the host's test checks it against the backends there.
    sweep: [u8; 16],
}

/// For Romulus-N.
pub const N: Answers = Answers {
    official: hex(
        "1a9b58442bbd18f7f5ea1b1d243be2277d08abab0a47ac4ab11386bbdcada04a\
     47b9e1731e9679190165412401bd62ab",
    ),
    sweep: hex("6d3059fee087c18475b60dd33f9cc8f7"),
};

/// For Romulus-M.
pub const M: Answers = Answers {
    official: hex(
        "a617e429c7dd351098375900ea5ec8ca23df17b8deea71ea0e8c49a46e01ffeb\
     7c7ea84d0540657671018b9248ea9bd7",
    ),
    sweep: hex("dab213cefa9d4bfe1bc3238f78ea35db"),
};

/// For Romulus-T.
pub const T: Answers = Answers {
    official: hex(
        "14431457c1b573058a16b8a10880fe96ef6acae8259e14586009309d7816b6e8\
     d1c9e3827dff2aab68428a4025727dc0",
    ),
    sweep: hex("22889cfc1a8cbdf1171b3c9d38076085"),
};

const H_OFFICIAL: [u8; 32] =
    hex("b9a5149fec9595a92c835839f0390010ddbea008040917bd0280165c04aa90ea");
const H_SWEEP: [u8; 32] = hex("55c40cbbe62bf15dbe4b618d4674c001041e1c6c26a53f7e9805ca134d52497e");

const LENGTHS: [usize; 8] = [0, 1, 15, 16, 17, 32, 47, 49];

/// Romulus-N, -M or -T.
pub trait Member: KeyInit<KeySize = U16> + AeadInOut<NonceSize = U16, TagSize = U16> {}
impl<A: KeyInit<KeySize = U16> + AeadInOut<NonceSize = U16, TagSize = U16>> Member for A {}

/// One authenticated cipher, at every alignment.
#[inline(never)]
pub fn check_aead<A: Member>(answers: &Answers) {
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

/// The hash, at every alignment and in uneven pieces.
#[inline(never)]
fn check_hash() {
    let (mut input, mut hasher) = (Aligned::BLANK, RomulusH::new());
    for offset in 0..4 {
        assert_eq!(
            RomulusH::digest(input.counting(offset, LONGEST)),
            H_OFFICIAL
        );
        for len in LENGTHS {
            hasher.update(input.counting(offset, len));
            hasher.update(hasher.clone().finalize());
        }
    }
    assert_eq!(hasher.finalize(), H_SWEEP);
}

/// Seals from `input` to `output`, then opens in place: with a wrong tag, and with the right one.
fn official<A: Member>(input: &[u8], output: &mut [u8], expected: &[u8; 48]) {
    let (key_and_nonce, data) = (input[..16].try_into().unwrap(), &input[..32]);
    let cipher = A::new(key_and_nonce);
    let (body, tag) = output.split_at_mut(32);
    let tag: &mut Tag = tag.try_into().unwrap();
    let separate = InOutBuf::new(data, body).unwrap();
    *tag = cipher
        .encrypt_inout_detached(key_and_nonce, data, separate)
        .unwrap();
    assert_eq!(tag[..], expected[32..]);

    tag[15] ^= 1;
    cipher
        .decrypt_inout_detached(key_and_nonce, data, body.into(), tag)
        .unwrap_err();
    assert_eq!(*body, expected[..32]);
    tag[15] ^= 1;
    cipher
        .decrypt_inout_detached(key_and_nonce, data, body.into(), tag)
        .unwrap();
    assert_eq!(body, data);
}

/// Returns the next key, which is the tag with the ciphertext folded in, so that the last key
/// depends on every output. A hash would not fit beside the cipher on the smallest processors.
fn round_trip<A: Member>(key: &Key, ad: &[u8], message: &mut [u8]) -> Key {
    let (cipher, nonce) = (A::new(key), Nonce::from_fn(|index| !key[15 - index]));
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
