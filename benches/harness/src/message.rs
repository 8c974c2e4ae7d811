//! One message, in a form that Rust crates and C libraries can both work on.

use crate::{lengths::Lengths, timing::Work};
use std::{fmt, hint::black_box, rc::Rc};

pub const TAG_LEN: usize = 16;
const DIGEST_LEN: usize = 32;

#[derive(Clone, Copy, PartialEq)]
pub enum Operation {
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

/// Sets up the key and fills the call's output. Returns false on refusal or failure.
pub type Implementation = Rc<dyn Fn(Call<'_>) -> bool>;

/// The arguments of one call. Only this crate makes them, and the associated data, the input and
/// the output always lie in a [`Buffer`].
#[non_exhaustive]
pub struct Call<'a> {
    pub operation: Operation,
    /// At least as long as the scheme needs, which takes a prefix. So is the nonce.
    pub key: &'a [u8],
    pub nonce: &'a [u8],
    pub associated_data: &'a [u8],
    /// A ciphertext, as input or output, comes with its tag, in the order of its scheme.
    pub input: &'a [u8],
    pub output: &'a mut [u8],
}

/// Bytes with spare room after them, because some C code reads or writes a little too far.
pub struct Buffer(Vec<u8>);

impl Buffer {
    const SPARE: usize = 64;

    pub(crate) fn patterned(len: usize, seed: u8) -> Self {
        let byte = |i: usize| (i % 251) as u8 ^ seed;
        Self((0..len + Self::SPARE).map(byte).collect())
    }

    pub fn bytes(&self) -> &[u8] {
        &self.0[..self.0.len() - Self::SPARE]
    }

    pub(crate) fn bytes_mut(&mut self) -> &mut [u8] {
        let len = self.bytes().len();
        &mut self.0[..len]
    }
}

#[derive(Clone, Copy)]
pub struct Message {
    operation: Operation,
    lengths: Lengths,
}

impl Message {
    pub fn new(operation: Operation, lengths: Lengths) -> Self {
        Self { operation, lengths }
    }

    /// Returns `None` if `implementation` cannot do it.
    pub fn output(self, implementation: &Implementation) -> Option<Buffer> {
        let (run, mut output) = self.prepare(implementation)?;
        run(output.bytes_mut()).then_some(output)
    }

    /// The compiler can hoist nothing out of the result, key set-up included.
    pub fn work(self, implementation: &Implementation) -> Work {
        let (run, mut output) = self.prepare(implementation).expect("it can encrypt");
        Box::new(move || assert!(run(output.bytes_mut())))
    }

    /// Returns a closure that holds the inputs, and an output buffer for it.
    fn prepare(
        self,
        implementation: &Implementation,
    ) -> Option<(impl Fn(&mut [u8]) -> bool + use<>, Buffer)> {
        let (ad_len, len) = self.lengths;
        let (input, output_len) = match self.operation {
            Operation::Encrypt => (Buffer::patterned(len, 0x44), len + TAG_LEN),
            Operation::Hash => (Buffer::patterned(len, 0x44), DIGEST_LEN),
            Operation::Decrypt => {
                let sealing = Self::new(Operation::Encrypt, self.lengths);
                (sealing.output(implementation)?, len)
            }
        };
        let (key, nonce) = (Buffer::patterned(32, 0x11), Buffer::patterned(32, 0x22));
        let associated_data = Buffer::patterned(ad_len, 0x33);
        let implementation = Rc::clone(implementation);
        let run = move |output: &mut [u8]| {
            implementation(black_box(Call {
                operation: self.operation,
                key: key.bytes(),
                nonce: nonce.bytes(),
                associated_data: associated_data.bytes(),
                input: input.bytes(),
                output,
            }))
        };
        Some((run, Buffer::patterned(output_len, 0x55)))
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.operation, self.lengths) {
            (Operation::Hash, (_, len)) => write!(f, "hash {len}"),
            (operation, (ad_len, len)) => write!(f, "{operation} {ad_len}+{len}"),
        }
    }
}
