//! AES encryption as FIPS 197 gives it, so that SAEAES is not checked against the `aes` crate that
//! it runs on.

use std::{array::from_fn, sync::LazyLock};

/// The inverse in the field, and then the affine map.
static SBOX: LazyLock<[u8; 256]> = LazyLock::new(|| {
    let affine = |b: u8| (0..5).fold(0x63, |sum, count| sum ^ b.rotate_left(count));
    // The powers of 3 are every element but zero, and the inverse of 3^i is 3^(255 - i).
    let mut powers = [1; 256];
    (1..256).for_each(|i| powers[i] = powers[i - 1] ^ xtime(powers[i - 1]));
    let mut sbox = [affine(0); 256];
    (0..255).for_each(|i| sbox[usize::from(powers[i])] = affine(powers[255 - i]));
    sbox
});

fn xtime(byte: u8) -> u8 {
    (byte << 1) ^ if byte >> 7 == 1 { 0x1b } else { 0 }
}

pub(crate) struct Aes {
    round_keys: Vec<u8>,
}

impl Aes {
    /// The length of the key says which AES.
    pub(crate) fn under(key: &[u8]) -> Self {
        let (key_words, mut w, mut rcon) = (key.len() / 4, key.to_vec(), 1);
        let substitute = |word: [u8; 4]| word.map(|byte| SBOX[usize::from(byte)]);
        for i in key_words..4 * (key_words + 7) {
            let mut word = *w.last_chunk().unwrap();
            if i % key_words == 0 {
                word = substitute(word);
                word.rotate_left(1);
                word[0] ^= rcon;
                rcon = xtime(rcon);
            } else if key_words == 8 && i % key_words == 4 {
                word = substitute(word);
            }
            for byte in word {
                w.push(byte ^ w[w.len() - key.len()]);
            }
        }
        Self { round_keys: w }
    }

    pub(crate) fn encrypt(&self, block: [u8; 16]) -> [u8; 16] {
        let (mut s, sbox) = (block, &*SBOX);
        let last_round = self.round_keys.len() / 16 - 1;
        for (round, round_key) in self.round_keys.chunks(16).enumerate() {
            if round > 0 {
                // SubBytes and ShiftRows. Byte `i` is in row `i % 4`.
                s = from_fn(|i| sbox[usize::from(s[(i + 4 * (i % 4)) % 16])]);
            }
            if round > 0 && round < last_round {
                s = from_fn(|i| {
                    let below = |rows: usize| s[i / 4 * 4 + (i + rows) % 4];
                    xtime(below(0)) ^ xtime(below(1)) ^ below(1) ^ below(2) ^ below(3)
                });
            }
            s = from_fn(|i| s[i] ^ round_key[i]);
        }
        s
    }
}
