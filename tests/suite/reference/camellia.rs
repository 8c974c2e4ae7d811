//! Camellia, by the `camellia` crate, which uses the specification's tables.

use super::Direction;
use camellia::cipher::{Block, BlockCipherDecrypt, BlockCipherEncrypt, KeyInit};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Camellia {
    pub(crate) key_len: usize,
}

impl Camellia {
    pub(crate) fn run(self, direction: Direction, key: &[u8], block: &[u8]) -> Vec<u8> {
        match self.key_len {
            16 => run::<camellia::Camellia128>(direction, key, block),
            24 => run::<camellia::Camellia192>(direction, key, block),
            _ => run::<camellia::Camellia256>(direction, key, block),
        }
    }
}

fn run<C>(direction: Direction, key: &[u8], block: &[u8]) -> Vec<u8>
where
    C: KeyInit + BlockCipherEncrypt + BlockCipherDecrypt,
{
    let cipher = C::new_from_slice(key).unwrap();
    let mut block = Block::<C>::try_from(block).unwrap();
    match direction {
        Direction::Encrypt => cipher.encrypt_block(&mut block),
        Direction::Decrypt => cipher.decrypt_block(&mut block),
    }
    block.to_vec()
}
