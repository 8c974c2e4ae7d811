//! Encrypts memory with each block's index as its tweak.
//!
//! ```text
//! cargo run --example memory_encryption
//! ```
//!
//! The ciphertext is no larger than the data, any block can be read or written alone, and equal
//! data at different addresses looks unrelated. Nothing is authenticated: a changed block decrypts
//! to noise, an old one can be put back, and an observer sees when a block regains an earlier
//! value. Where there is room for a nonce and a tag, use Romulus instead.

use std::error::Error;
use std::io::{self, Write};
use std::ops::Range;

use skinny_romulus::aead::Generate;
use skinny_romulus::cipher::{self, Key, KeyInit, consts::U16, tweak::Tweak};
use skinny_romulus::skinny::{Skinny128_256, Tweakable};

/// A 16-byte tweak, which leaves 16 bytes of the tweakey for the key.
type Cipher = Tweakable<Skinny128_256, U16>;
type Block = cipher::Block<Cipher>;
type Result<T> = std::result::Result<T, Box<dyn Error>>;

const BLOCK_LEN: usize = size_of::<Block>();
const PAGE_LEN: usize = 4096;

struct EncryptedMemory {
    cipher: Cipher,
    stored: Vec<Block>,
}

impl EncryptedMemory {
    /// Blocks read as noise until they are written.
    fn new(key: &Key<Cipher>, len: usize) -> Self {
        Self {
            cipher: Cipher::new(key),
            stored: vec![Block::default(); len / BLOCK_LEN],
        }
    }

    fn write(&mut self, address: usize, data: &[u8]) -> Result<()> {
        let span = self.span(address, data.len())?;
        let (blocks, _) = Block::slice_as_chunks(data);
        // One call for all the blocks lets the bitsliced kernel take them together.
        self.cipher
            .encrypt_consecutive_b2b(&tweak(span.start), blocks, &mut self.stored[span])?;
        Ok(())
    }

    fn read(&self, address: usize, data: &mut [u8]) -> Result<()> {
        let span = self.span(address, data.len())?;
        let (blocks, _) = Block::slice_as_chunks_mut(data);
        self.cipher
            .decrypt_consecutive_b2b(&tweak(span.start), &self.stored[span], blocks)?;
        Ok(())
    }

    /// The indices of the blocks that an access covers.
    fn span(&self, address: usize, len: usize) -> Result<Range<usize>> {
        if address % BLOCK_LEN != 0 || len % BLOCK_LEN != 0 {
            return Err("an access must cover whole blocks".into());
        }
        let span = address / BLOCK_LEN..address / BLOCK_LEN + len / BLOCK_LEN;
        if span.end > self.stored.len() {
            return Err("the access ends outside the memory".into());
        }
        Ok(span)
    }
}

fn tweak(index: usize) -> Tweak<Cipher> {
    (index as u128).to_le_bytes().into()
}

fn main() -> Result<()> {
    let out = &mut io::stdout();
    let mut memory = EncryptedMemory::new(&Key::<Cipher>::try_generate()?, 2 * PAGE_LEN);

    let page = b"sixteen bytes...".repeat(PAGE_LEN / BLOCK_LEN);
    memory.write(PAGE_LEN, &page)?;
    writeln!(out, "A page of equal blocks is stored as:")?;
    for index in memory.span(PAGE_LEN, 3 * BLOCK_LEN)? {
        writeln!(
            out,
            "  {:#06x}  {}",
            index * BLOCK_LEN,
            hex::encode(memory.stored[index])
        )?;
    }

    let (address, mut block) = (PAGE_LEN + BLOCK_LEN, [0; BLOCK_LEN]);
    memory.read(address, &mut block)?;
    writeln!(
        out,
        "Read alone, {address:#06x} holds \"{}\".",
        block.escape_ascii()
    )?;

    memory.stored[0] = memory.stored[address / BLOCK_LEN];
    memory.read(0, &mut block)?;
    writeln!(
        out,
        "Its ciphertext, moved to 0x0000, reads as {}.",
        hex::encode(block)
    )?;
    Ok(())
}
