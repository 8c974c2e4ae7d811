//! Known answers for all four Romulus members.

use super::{Aligned, LONGEST, hex};
use skinny_romulus::aead::{AeadInOut, KeyInit, consts::U16, inout::InOutBuf};
use skinny_romulus::{RomulusH, RomulusM, RomulusN, RomulusT, Tag, digest::Digest};

// The last vector of each member's official known-answer file.
const N: [u8; 48] = hex(
    "1a9b58442bbd18f7f5ea1b1d243be2277d08abab0a47ac4ab11386bbdcada04a\
     47b9e1731e9679190165412401bd62ab",
);
const M: [u8; 48] = hex(
    "a617e429c7dd351098375900ea5ec8ca23df17b8deea71ea0e8c49a46e01ffeb\
     7c7ea84d0540657671018b9248ea9bd7",
);
const T: [u8; 48] = hex(
    "14431457c1b573058a16b8a10880fe96ef6acae8259e14586009309d7816b6e8\
     d1c9e3827dff2aab68428a4025727dc0",
);
const H: [u8; 32] = hex("b9a5149fec9595a92c835839f0390010ddbea008040917bd0280165c04aa90ea");

/// Not official: the host's test checks it against the backends there.
const SWEEP: [u8; 32] = hex("9a752e2f416af43e9608e10dd7336941755828265cf93ccc767d2f1f9c25f48c");

trait Member: KeyInit<KeySize = U16> + AeadInOut<NonceSize = U16, TagSize = U16> {}
impl<A: KeyInit<KeySize = U16> + AeadInOut<NonceSize = U16, TagSize = U16>> Member for A {}

pub(super) fn check() {
    let (mut input, mut output) = (Aligned::BLANK, Aligned::BLANK);
    for offset in 0..4 {
        let input = input.counting(offset, LONGEST);
        let output = output.counting(3 - offset, 48);
        official::<RomulusN>(input, output, &N);
        official::<RomulusM>(input, output, &M);
        official::<RomulusT>(input, output, &T);
        assert_eq!(RomulusH::digest(&input), H);
    }

    let mut transcript = RomulusH::new();
    let lengths = [0, 1, 15, 16, 17, 32, 47, 49];
    let pairs = lengths
        .iter()
        .flat_map(|&ad| lengths.map(|message| (ad, message)));
    for (index, (ad_len, len)) in pairs.chain([(LONGEST - 1, LONGEST - 1)]).enumerate() {
        let ad = input.counting(index % 4, ad_len);
        let message = output.counting(index / 4 % 4, len);
        round_trip::<RomulusN>(ad, message, &mut transcript);
        round_trip::<RomulusM>(ad, message, &mut transcript);
        round_trip::<RomulusT>(ad, message, &mut transcript);
    }
    assert_eq!(transcript.finalize(), SWEEP);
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

/// Adds the ciphertext and tag to `transcript`, which also supplies the key and the nonce.
fn round_trip<A: Member>(ad: &[u8], message: &mut [u8], transcript: &mut RomulusH) {
    let (key, nonce) = transcript.clone().finalize().split::<U16>();
    let cipher = A::new(&key);
    let tag = cipher
        .encrypt_inout_detached(&nonce, ad, message.into())
        .unwrap();
    transcript.update(&message);
    transcript.update(tag);
    cipher
        .decrypt_inout_detached(&nonce, ad, message.into(), &tag)
        .unwrap();
    assert!(
        (0..)
            .zip(message)
            .all(|(index, byte): (usize, _)| *byte == index as u8)
    );
}
