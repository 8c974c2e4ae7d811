//! The length limits of Romulus-N3, the only ones that fit in memory.
//!
//! The buffers are zeroed allocations of which only the ends are touched, so they cost no time.

use crate::aeads::TAG_LEN;
use skinny_romulus::{
    Backend,
    aead::{AeadInOut, KeyInit, inout::InOutBuf},
    legacy::RomulusN3,
};

/// The 24-bit counter may take 2^24 - 2 steps, one for each piece.
const MAX_PIECES: usize = (1 << 24) - 2;
const MAX_MESSAGE_LEN: usize = 16 * MAX_PIECES;
const MAX_AD_LEN: usize = (16 + 12) * (MAX_PIECES / 2);

const KEY: [u8; 16] = [1; 16];
const NONCE: [u8; 12] = [2; 12];
const END_LEN: usize = 32;

fn marked(len: usize, mark: u8) -> Vec<u8> {
    // With room for a tag, so that claiming it copies nothing.
    let mut bytes = vec![0; len + TAG_LEN];
    bytes.truncate(len);
    bytes[..END_LEN].fill(mark);
    bytes[len - END_LEN..].fill(mark);
    bytes
}

fn is_marked(bytes: &[u8], mark: u8) -> bool {
    let mut ends = bytes[..END_LEN]
        .iter()
        .chain(&bytes[bytes.len() - END_LEN..]);
    ends.all(|&byte| byte == mark)
}

fn assert_refused_untouched(ad_len: usize, message_len: usize) {
    let (nonce, tag, ad) = (&NONCE.into(), &[3; TAG_LEN].into(), &vec![0; ad_len]);
    let (input, mut output) = (marked(message_len, 0x11), marked(message_len, 0x22));
    let mut sealed = marked(message_len + TAG_LEN, 0x33);
    for backend in Backend::available() {
        let cipher = RomulusN3::with_backend(&KEY.into(), backend);
        for separate in [true, false] {
            for decrypting in [false, true] {
                let buffer = match separate {
                    true => InOutBuf::new(&input, &mut output).unwrap(),
                    false => output[..].as_mut().into(),
                };
                let result = match decrypting {
                    true => cipher.decrypt_inout_detached(nonce, ad, buffer, tag),
                    false => cipher.encrypt_inout_detached(nonce, ad, buffer).map(drop),
                };
                let context = format!("separate: {separate}, decrypting: {decrypting}");
                assert!(result.is_err(), "accepted; {context}");
                assert!(is_marked(&output, 0x22), "written; {context}");
            }
        }

        assert!(cipher.encrypt_in_place(nonce, ad, &mut output).is_err());
        assert!(output.len() == message_len && is_marked(&output, 0x22));
        assert!(cipher.decrypt_in_place(nonce, ad, &mut sealed).is_err());
        assert!(sealed.len() == message_len + TAG_LEN && is_marked(&sealed, 0x33));
    }
}

#[test]
#[cfg_attr(miri, ignore = "Miri would fill the buffers")]
fn message_past_the_limit_is_refused_untouched() {
    assert_refused_untouched(0, MAX_MESSAGE_LEN + 1);
}

#[test]
#[cfg_attr(miri, ignore = "Miri would fill the buffers")]
fn associated_data_past_the_limit_is_refused_untouched() {
    assert_refused_untouched(MAX_AD_LEN + 1, 2 * END_LEN);
}

#[test]
#[ignore = "slow: encrypts 500 MB; only needed when the limits change"]
fn both_inputs_may_reach_their_limits() {
    let (ad, mut message) = (vec![0; MAX_AD_LEN], marked(MAX_MESSAGE_LEN, 0x11));
    RomulusN3::new(&KEY.into())
        .encrypt_in_place(&NONCE.into(), &ad, &mut message)
        .unwrap();
}
