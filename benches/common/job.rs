//! One unit of work, in a form that Rust crates and C libraries can both run.

use std::{fmt, hint::black_box};

pub(crate) const TAG_LEN: usize = 16;
pub(crate) const DIGEST_LEN: usize = 32;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Operation {
    Encrypt,
    Decrypt,
    Hash,
}

impl fmt::Display for Operation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Encrypt => "encrypt",
            Self::Decrypt => "decrypt",
            Self::Hash => "hash",
        })
    }
}

pub(crate) trait Implementation {
    /// Sets up the key and fills the job's output. Returns false on refusal or failure.
    fn run(&self, job: &mut Job) -> bool;
}

/// Bytes with spare room after them, because some C code reads or writes a little too far.
pub(crate) struct Buffer(Vec<u8>);

impl Buffer {
    const SPARE: usize = 64;

    pub(crate) fn patterned(len: usize, seed: u8) -> Self {
        let byte = |i: usize| (i % 251) as u8 ^ seed;
        Self((0..len + Self::SPARE).map(byte).collect())
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        &self.0[..self.0.len() - Self::SPARE]
    }

    pub(crate) fn bytes_mut(&mut self) -> &mut [u8] {
        let len = self.bytes().len();
        &mut self.0[..len]
    }
}

pub(crate) struct Job {
    pub(crate) operation: Operation,
    /// Long enough for every scheme; each takes the prefix it needs. So is the nonce.
    pub(crate) key: Buffer,
    pub(crate) nonce: Buffer,
    pub(crate) associated_data: Buffer,
    /// A ciphertext, as input or output, is followed by its tag.
    pub(crate) input: Buffer,
    pub(crate) output: Buffer,
}

impl Job {
    /// Prepares a job and runs it once. Returns `None` if `implementation` cannot do it.
    pub(crate) fn new(
        implementation: &dyn Implementation,
        operation: Operation,
        ad_len: usize,
        message_len: usize,
    ) -> Option<Self> {
        let message = Buffer::patterned(message_len, 0x44);
        let (input, output_len) = match operation {
            Operation::Encrypt => (message, message_len + TAG_LEN),
            Operation::Decrypt => {
                let sealing = Self::new(implementation, Operation::Encrypt, ad_len, message_len)?;
                (sealing.output, message_len)
            }
            Operation::Hash => (message, DIGEST_LEN),
        };
        let mut job = Self {
            operation,
            key: Buffer::patterned(32, 0x11),
            nonce: Buffer::patterned(32, 0x22),
            associated_data: Buffer::patterned(ad_len, 0x33),
            input,
            output: Buffer::patterned(output_len, 0x55),
        };
        implementation.run(&mut job).then_some(job)
    }

    /// The call to time. The compiler can hoist nothing out of it, key set-up included.
    pub(crate) fn repeat(&mut self, implementation: &dyn Implementation) {
        assert!(implementation.run(black_box(self)));
    }
}
