//! GIFT-COFB.

use super::{Aead, Direction, gift::GIFTB_128, pad, pieces, xor};

pub(crate) struct GiftCofb;

impl Aead for GiftCofb {
    fn seal(&self, key: &[u8], nonce: &[u8], ad: &[u8], message: &[u8]) -> Vec<u8> {
        let (ciphertext, tag) = run(key, nonce, ad, message, Direction::Encrypt);
        [ciphertext, tag].concat()
    }

    fn open(&self, key: &[u8], nonce: &[u8], ad: &[u8], sealed: &[u8]) -> Option<Vec<u8>> {
        let (ciphertext, tag) = sealed.split_at(sealed.len().checked_sub(16)?);
        let (message, expected_tag) = run(key, nonce, ad, ciphertext, Direction::Decrypt);
        (tag == expected_tag).then_some(message)
    }
}

/// Returns the output and the tag.
fn run(
    key: &[u8],
    nonce: &[u8],
    ad: &[u8],
    input: &[u8],
    direction: Direction,
) -> (Vec<u8>, Vec<u8>) {
    let cipher = GIFTB_128.under(key);
    let feed = |y: &[u8], piece: &[u8], mask: u64| {
        let feedback = [number(&y[8..]) ^ mask, number(&y[..8]).rotate_left(1)];
        let feedback = feedback.map(u64::to_be_bytes).concat();
        cipher.encrypt(&xor(&pad(piece), &feedback))
    };

    let mut y = cipher.encrypt(nonce);
    let mut mask = number(&y[..8]);
    for (piece, is_last) in pieces(ad, 16) {
        mask = next_mask(mask, piece, is_last);
        if is_last && input.is_empty() {
            mask = triple(triple(mask));
        }
        y = feed(&y, piece, mask);
    }

    let mut output = Vec::new();
    for (piece, is_last) in pieces(input, 16).filter(|_| !input.is_empty()) {
        let result = xor(piece, &y);
        let plaintext = match direction {
            Direction::Encrypt => piece,
            Direction::Decrypt => &result,
        };
        mask = next_mask(mask, piece, is_last);
        y = feed(&y, plaintext, mask);
        output.extend(result);
    }
    (output, y)
}

fn next_mask(mask: u64, piece: &[u8], is_last: bool) -> u64 {
    match (is_last, piece.len()) {
        (false, _) => double(mask),
        (true, 16) => triple(mask),
        (true, _) => triple(triple(mask)),
    }
}

fn double(mask: u64) -> u64 {
    (mask << 1) ^ if mask >> 63 == 1 { 0x1b } else { 0 }
}

fn triple(mask: u64) -> u64 {
    double(mask) ^ mask
}

fn number(half: &[u8]) -> u64 {
    u64::from_be_bytes(half.try_into().unwrap())
}
