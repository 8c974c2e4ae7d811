//! The `ctr`, `cbc`, `cmac` and `xts-mode` crates over our ciphers, against the same modes written out.

use crate::{
    case::random_bytes,
    ciphers::{Direction, Variant, arrays_mut},
    reference::xor,
    scale::{scaled, thinned},
};
use cmac::{Cmac, Mac, block_api::CmacCipher};
use ctr::{Ctr32BE, CtrCore, CtrFlavor, flavors};
#[cfg(feature = "camellia")]
use skinny_romulus::camellia::{Camellia128, Camellia256};
#[cfg(feature = "gift")]
use skinny_romulus::gift::{Gift64, Gift128};
use skinny_romulus::{
    Backend,
    cipher::{
        BlockCipherDecrypt, BlockModeDecrypt, BlockModeEncrypt, InnerIvInit, Key, KeySizeUser,
        StreamCipher, common::InnerInit,
    },
    skinny::{
        Skinny64_64, Skinny64_128, Skinny64_192, Skinny128_128, Skinny128_256, Skinny128_384,
        Skinny128_384Plus,
    },
};

/// A mode gets up to 1,024 bytes at a time, so this is two such groups and a remainder.
const MESSAGE_LEN: usize = scaled(2 * 1024, 1024) + 48;

struct ByHand {
    variant: &'static Variant,
    key: Vec<u8>,
}

impl ByHand {
    fn encrypt(&self, block: &[u8]) -> Vec<u8> {
        self.variant
            .reference
            .run(Direction::Encrypt, &self.key, &[], block)
    }

    /// The last four bytes of the block count, big-endian.
    fn ctr(&self, iv: &[u8], message: &[u8]) -> Vec<u8> {
        let (nonce, first) = iv.split_last_chunk().unwrap();
        let counters = (0..).map(|i| u32::from_be_bytes(*first).wrapping_add(i).to_be_bytes());
        let pieces = message.chunks(iv.len()).zip(counters);
        pieces
            .flat_map(|(piece, counter)| xor(piece, &self.encrypt(&[nonce, &counter].concat())))
            .collect()
    }

    fn cbc(&self, iv: &[u8], message: &[u8]) -> Vec<u8> {
        let mut previous = iv.to_vec();
        let chain = |block| {
            previous = self.encrypt(&xor(block, &previous));
            previous.clone()
        };
        message.chunks(iv.len()).flat_map(chain).collect()
    }

    /// NIST SP 800-38B.
    fn cmac(&self, message: &[u8]) -> Vec<u8> {
        let block_len = self.variant.block_len;
        let zero = vec![0; block_len];
        let mut subkey = double(&self.encrypt(&zero));
        let mut padded = message.to_vec();
        if message.is_empty() || message.len() % block_len != 0 {
            padded.push(0x80);
            padded.resize(padded.len().next_multiple_of(block_len), 0);
            subkey = double(&subkey);
        }
        let last = padded.len() - block_len;
        let masked = [&padded[..last], &xor(&padded[last..], &subkey)].concat();
        self.cbc(&zero, &masked).split_off(last)
    }
}

fn double(block: &[u8]) -> Vec<u8> {
    let carry = |i: usize| block.get(i + 1).map_or(0, |next| next >> 7);
    let mut doubled: Vec<_> = (0..block.len())
        .map(|i| (block[i] << 1) | carry(i))
        .collect();
    if block[0] >> 7 == 1 {
        doubled[block.len() - 1] ^= if block.len() == 8 { 0x1b } else { 0x87 };
    }
    doubled
}

fn modes_match<C>(name: &str, with_backend: fn(&Key<C>, Backend) -> C)
where
    C: CmacCipher + BlockCipherDecrypt + KeySizeUser + Clone,
    flavors::Ctr32BE: CtrFlavor<C::BlockSize>,
{
    let variant = Variant::named(name);
    let by_hand = ByHand {
        variant,
        key: random_bytes(1, variant.key_len),
    };
    let (iv, message) = (
        random_bytes(2, variant.block_len),
        random_bytes(3, MESSAGE_LEN),
    );
    let (streamed, chained) = (by_hand.ctr(&iv, &message), by_hand.cbc(&iv, &message));
    let iv = iv[..].try_into().unwrap();

    for backend in Backend::available() {
        let cipher = with_backend(by_hand.key[..].try_into().unwrap(), backend);
        for piece_len in thinned([5, 515, MESSAGE_LEN]) {
            let mut ctr = Ctr32BE::from_core(CtrCore::inner_iv_init(cipher.clone(), iv));
            let mut buffer = message.clone();
            buffer
                .chunks_mut(piece_len)
                .for_each(|piece| ctr.apply_keystream(piece));
            assert_eq!(
                buffer,
                streamed,
                "CTR by {piece_len} bytes on {}",
                backend.name()
            );
        }

        let mut buffer = message.clone();
        cbc::Encryptor::inner_iv_init(cipher.clone(), iv).encrypt_blocks(arrays_mut(&mut buffer));
        assert_eq!(buffer, chained, "CBC encryption on {}", backend.name());
        cbc::Decryptor::inner_iv_init(cipher.clone(), iv).decrypt_blocks(arrays_mut(&mut buffer));
        assert_eq!(buffer, message, "CBC decryption on {}", backend.name());

        for len in thinned([0, 1, 16, 41, 48]) {
            let mac = Cmac::inner_init(cipher.clone()).chain_update(&message[..len]);
            let (tag, expected) = (mac.finalize().into_bytes(), by_hand.cmac(&message[..len]));
            assert_eq!(
                tag[..],
                expected,
                "CMAC of {len} bytes on {}",
                backend.name()
            );
        }
    }
}

macro_rules! test_modes {
    ($($test:ident: $cipher:ident,)*) => {$(
        #[test]
        fn $test() {
            modes_match(stringify!($cipher), $cipher::with_backend);
        }
    )*};
}

test_modes! {
    skinny_64_64: Skinny64_64,
    skinny_64_128: Skinny64_128,
    skinny_64_192: Skinny64_192,
    skinny_128_128: Skinny128_128,
    skinny_128_256: Skinny128_256,
    skinny_128_384: Skinny128_384,
    skinny_128_384_plus: Skinny128_384Plus,
}

#[cfg(feature = "gift")]
test_modes! {
    gift_64: Gift64,
    gift_128: Gift128,
}

#[cfg(feature = "camellia")]
test_modes! {
    camellia_128: Camellia128,
    camellia_256: Camellia256,
}

#[test]
#[cfg(feature = "camellia")]
fn xts_over_camellia_matches_that_over_tables() {
    use skinny_romulus::cipher::KeyInit;
    use xts_mode::{Xts128, get_tweak_default};

    let keys =
        [1, 2].map(|seed| Key::<Camellia128>::try_from(&random_bytes(seed, 16)[..]).unwrap());
    // The last block is short, which makes the mode steal ciphertext.
    let (sector, tweak) = (random_bytes(3, 520), get_tweak_default(7));
    let mut expected = sector.clone();
    let [data, tweaks] = keys.each_ref().map(camellia::Camellia128::new);
    Xts128::new(data, tweaks).encrypt_sector(&mut expected, tweak);
    for backend in Backend::available() {
        let [data, tweaks] = keys.map(|key| Camellia128::with_backend(&key, backend));
        let (xts, mut buffer) = (Xts128::new(data, tweaks), sector.clone());
        xts.encrypt_sector(&mut buffer, tweak);
        assert_eq!(buffer, expected, "{backend:?}");
        xts.decrypt_sector(&mut buffer, tweak);
        assert_eq!(buffer, sector, "{backend:?}");
    }
}
