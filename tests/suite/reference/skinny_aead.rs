//! SKINNY-AEAD M1, and M1+ with fewer rounds.

use super::{
    Aead, Direction, pad,
    skinny::{SKINNY_128_384, SKINNY_128_384_PLUS, Skinny},
    xor,
};
use std::iter::successors;

pub(crate) struct SkinnyAead(Skinny);

pub(crate) const SKINNY_AEAD_M1: SkinnyAead = SkinnyAead(SKINNY_128_384);
pub(crate) const SKINNY_AEAD_M1_PLUS: SkinnyAead = SkinnyAead(SKINNY_128_384_PLUS);

impl Aead for SkinnyAead {
    fn seal(&self, key: &[u8], nonce: &[u8], ad: &[u8], message: &[u8]) -> Vec<u8> {
        let (ciphertext, tag) = self.run(key, nonce, ad, message, Direction::Encrypt);
        [ciphertext, tag].concat()
    }

    fn open(&self, key: &[u8], nonce: &[u8], ad: &[u8], sealed: &[u8]) -> Option<Vec<u8>> {
        let (ciphertext, tag) = sealed.split_at(sealed.len().checked_sub(16)?);
        let (message, expected_tag) = self.run(key, nonce, ad, ciphertext, Direction::Decrypt);
        (tag == expected_tag).then_some(message)
    }
}

impl SkinnyAead {
    /// Returns the output and the tag.
    fn run(
        &self,
        key: &[u8],
        nonce: &[u8],
        ad: &[u8],
        input: &[u8],
        direction: Direction,
    ) -> (Vec<u8>, Vec<u8>) {
        let counters: Vec<_> = counters()
            .take(ad.len().max(input.len()) / 16 + 2)
            .collect();
        let tweakey =
            |domain, i: usize| [&counters[i][..], &[0; 7], &[domain], nonce, key].concat();
        let encrypt = |domain, i, block: &[u8]| self.0.encrypt(&tweakey(domain, i), block);

        let mut auth = vec![0; 16];
        for (j, piece) in ad.chunks(16).enumerate() {
            let domain = if piece.len() == 16 { 0x02 } else { 0x03 };
            auth = xor(&auth, &encrypt(domain, j, &pad(piece)));
        }

        let (mut output, mut sum) = (Vec::new(), vec![0; 16]);
        for (j, piece) in input.chunks(16).enumerate() {
            let result = match (piece.len(), direction) {
                (16, Direction::Encrypt) => encrypt(0x00, j, piece),
                (16, Direction::Decrypt) => self.0.decrypt(&tweakey(0x00, j), piece),
                _ => xor(piece, &encrypt(0x01, j, &[0; 16])),
            };
            let plaintext = if direction == Direction::Encrypt {
                piece
            } else {
                &result
            };
            sum = xor(&sum, &pad(plaintext));
            output.extend(result);
        }

        let domain = 0x04 | u8::from(input.len() % 16 > 0);
        (
            output,
            xor(&encrypt(domain, input.len().div_ceil(16), &sum), &auth),
        )
    }
}

fn counters() -> impl Iterator<Item = [u8; 8]> {
    let step = |x: &u64| Some((x << 1) ^ if x >> 63 == 1 { 0x1b } else { 0 });
    successors(Some(1), step).map(u64::to_le_bytes)
}
