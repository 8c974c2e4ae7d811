//! SAEAES. The length of the key says which AES.

use super::{Aead, Direction, aes::Aes, pieces, xor};

pub(crate) struct Saeaes {
    pub(crate) ad_block_len: usize,
    pub(crate) tag_len: usize,
}

impl Aead for Saeaes {
    fn seal(&self, key: &[u8], nonce: &[u8], ad: &[u8], message: &[u8]) -> Vec<u8> {
        let aes = Aes::under(key);
        let (ciphertext, tag) =
            self.run(&|s| aes.encrypt(s), nonce, ad, message, Direction::Encrypt);
        [ciphertext, tag].concat()
    }

    fn open(&self, key: &[u8], nonce: &[u8], ad: &[u8], sealed: &[u8]) -> Option<Vec<u8>> {
        let aes = Aes::under(key);
        let (ciphertext, tag) = sealed.split_at(sealed.len().checked_sub(self.tag_len)?);
        let (message, expected_tag) = self.run(
            &|s| aes.encrypt(s),
            nonce,
            ad,
            ciphertext,
            Direction::Decrypt,
        );
        (tag == expected_tag).then_some(message)
    }
}

impl Saeaes {
    /// The mode over any cipher. Returns the output and the tag.
    pub(crate) fn run(
        &self,
        encrypt: &dyn Fn([u8; 16]) -> [u8; 16],
        nonce: &[u8],
        ad: &[u8],
        input: &[u8],
        direction: Direction,
    ) -> (Vec<u8>, Vec<u8>) {
        let step = |mut s: [u8; 16], piece: &[u8], block_len: usize, is_last: bool| {
            s.iter_mut().zip(piece).for_each(|(s, byte)| *s ^= byte);
            if is_last && piece.len() == block_len {
                s[15] ^= 0x01;
            } else if is_last {
                s[piece.len()] ^= 0x80;
                s[15] ^= 0x02;
            }
            encrypt(s)
        };

        let mut s = [0; 16];
        for (piece, is_last) in pieces(ad, self.ad_block_len) {
            s = step(s, piece, self.ad_block_len, is_last);
        }
        s = encrypt(xor(&s, &[nonce, &[0x03]].concat()).try_into().unwrap());

        let mut output = Vec::new();
        for (piece, is_last) in pieces(input, 8) {
            let result = xor(piece, &s);
            let plaintext = match direction {
                Direction::Encrypt => piece,
                Direction::Decrypt => &result,
            };
            s = step(s, plaintext, 8, is_last);
            output.extend(result);
        }
        (output, s[..self.tag_len].to_vec())
    }
}
