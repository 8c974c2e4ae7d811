//! SUNDAE-GIFT. The length of the nonce says which member.

use super::{
    Aead,
    gift::{GIFTB_128, KeyedGift},
    pad, pieces, xor,
};

pub(crate) struct SundaeGift;

impl Aead for SundaeGift {
    fn seal(&self, key: &[u8], nonce: &[u8], ad: &[u8], message: &[u8]) -> Vec<u8> {
        let cipher = &GIFTB_128.under(key);
        let tag = mac(cipher, nonce, ad, message);
        let ciphertext = stream(cipher, &tag, message);
        [tag, ciphertext].concat()
    }

    fn open(&self, key: &[u8], nonce: &[u8], ad: &[u8], sealed: &[u8]) -> Option<Vec<u8>> {
        let cipher = &GIFTB_128.under(key);
        let (tag, ciphertext) = sealed.split_at_checked(16)?;
        let message = stream(cipher, tag, ciphertext);
        (tag == mac(cipher, nonce, ad, &message)).then_some(message)
    }
}

fn mac(cipher: &KeyedGift, nonce: &[u8], ad: &[u8], message: &[u8]) -> Vec<u8> {
    let mut first = [0; 16];
    first[0] = match nonce.len() {
        0 => 0x00,
        8 => 0x90,
        12 => 0xa0,
        16 => 0xb0,
        len => unreachable!("no member has a nonce of {len} bytes"),
    };
    first[0] |= if ad.is_empty() { 0 } else { 0x80 };
    first[0] |= if message.is_empty() { 0 } else { 0x40 };

    let mut v = cipher.encrypt(&first);
    for input in [&[nonce, ad].concat(), message] {
        for (piece, is_last) in pieces(input, 16).filter(|_| !input.is_empty()) {
            v = xor(&v, &pad(piece));
            v = cipher.encrypt(&match (is_last, piece.len()) {
                (false, _) => v,
                (true, 16) => times2(times2(v)),
                (true, _) => times2(v),
            });
        }
    }
    v
}

fn times2(mut v: Vec<u8>) -> Vec<u8> {
    v.rotate_left(1);
    for i in [10, 12, 14] {
        v[i] ^= v[15];
    }
    v
}

fn stream(cipher: &KeyedGift, tag: &[u8], input: &[u8]) -> Vec<u8> {
    let mut v = tag.to_vec();
    let crypt = |piece| {
        v = cipher.encrypt(&v);
        xor(piece, &v)
    };
    input.chunks(16).flat_map(crypt).collect()
}
