//! How a block cipher is tested.

use super::Aligned;
use skinny_romulus::cipher::{Block, BlockCipherDecrypt, BlockCipherEncrypt, Key, KeyInit};

/// Odd, so that kernels which take blocks in groups also meet a remainder.
const BLOCKS: usize = 5;

/// One vector, in both directions and at every alignment.
#[inline(never)]
pub(super) fn vector<C>(tweakey: &[u8], plaintext: &[u8], ciphertext: &[u8])
where
    C: KeyInit + BlockCipherEncrypt + BlockCipherDecrypt,
{
    let (mut plain, mut encrypted) = (Block::<C>::default(), Block::<C>::default());
    plain.copy_from_slice(plaintext);
    encrypted.copy_from_slice(ciphertext);

    let mut memory = Aligned::BLANK;
    for offset in 0..4 {
        let key = memory.counting(offset, size_of::<Key<C>>());
        key.copy_from_slice(tweakey);
        let cipher = C::new_from_slice(key).unwrap();

        let bytes = memory.counting(offset, BLOCKS * plain.len());
        let (blocks, _) = Block::<C>::slice_as_chunks_mut(bytes);
        blocks.fill(plain.clone());
        cipher.encrypt_blocks(blocks);
        assert!(blocks.iter().all(|block| *block == encrypted));
        cipher.decrypt_blocks(blocks);
        assert!(blocks.iter().all(|block| *block == plain));
        cipher.encrypt_block(&mut blocks[0]);
        assert_eq!(blocks[0], encrypted);
        cipher.decrypt_block(&mut blocks[0]);
        assert_eq!(blocks[0], plain);
    }
}
