//! One long plaintext in segments, from memory to memory: through `stream`, or in a loop over an AEAD.

use crate::batcher::Member;
use crate::message::{Buffer, Call, Implementation, Operation, TAG_LEN};
use crate::{schemes::aead, timing::Work};
use skinny_romulus::Backend;
use skinny_romulus::stream::{Reader, Writer};
use std::hint::black_box;
use std::io::{Read, Write};

const KEY: [u8; 16] = [0x11; 16];
const PREFIX: [u8; 11] = [0x22; 11];

#[derive(Clone, Copy)]
pub struct Segments {
    pub count: usize,
    pub len: usize,
    pub ad_len: usize,
}

impl Segments {
    pub fn total_len(self) -> usize {
        self.count * self.len
    }

    /// One call for each segment, straight from the input to the output.
    pub fn by_loop(self, implementation: &Implementation, operation: Operation) -> Work {
        let implementation = implementation.clone();
        let (input, mut output) = self.buffers(&implementation, operation);
        Box::new(move || self.run_loop(&implementation, operation, &input, &mut output))
    }

    /// Making the writer or reader and wiping its buffer are included. It is checked against a loop.
    pub fn by_stream<A: Member>(self, backend: Backend, operation: Operation) -> Work {
        let (input, expected) = self.buffers(&aead(A::on(backend)), operation);
        let ad = self.associated_data();
        let run = move |mut output: &mut [u8]| {
            let (cipher, input) = (A::on(backend)(&KEY.into()), black_box(input.bytes()));
            if operation == Operation::Encrypt {
                let mut writer =
                    Writer::headerless(&mut output, cipher, &PREFIX, ad.bytes(), self.len)?;
                writer.write_all(input)?;
                writer.finish().map(drop)
            } else {
                let mut reader = Reader::headerless(input, cipher, &PREFIX, ad.bytes(), self.len)?;
                reader.read_exact(output)?;
                reader.read(&mut [0]).map(|count| assert_eq!(count, 0))
            }
        };
        let mut output = vec![0; expected.bytes().len()];
        run(&mut output).expect("an honest stream");
        assert!(output == expected.bytes(), "a stream agrees with a loop");
        Box::new(move || run(black_box(&mut output)).expect("it worked before"))
    }

    fn associated_data(self) -> Buffer {
        Buffer::patterned(self.ad_len, 0x33)
    }

    /// The input of `operation`, and its output.
    fn buffers(self, implementation: &Implementation, operation: Operation) -> (Buffer, Buffer) {
        let plain = Buffer::patterned(self.total_len(), 0x44);
        let mut sealed = Buffer::patterned(self.count * (self.len + TAG_LEN), 0x55);
        self.run_loop(implementation, Operation::Encrypt, &plain, &mut sealed);
        match operation {
            Operation::Encrypt => (plain, sealed),
            _ => (sealed, plain),
        }
    }

    fn run_loop(self, run: &Implementation, operation: Operation, from: &Buffer, to: &mut Buffer) {
        let (ad, key) = (self.associated_data(), [KEY; 2]);
        let (from, to) = (black_box(from.bytes()), to.bytes_mut());
        let inputs = from.chunks(from.len() / self.count);
        let outputs = to.chunks_mut(to.len() / self.count);
        let mut nonce = [0; 16];
        nonce[..11].copy_from_slice(&PREFIX);
        for (number, (input, output)) in inputs.zip(outputs).enumerate() {
            nonce[11..15].copy_from_slice(&(number as u32).to_be_bytes());
            nonce[15] = u8::from(number + 1 == self.count);
            assert!(run(Call {
                operation,
                key: key.as_flattened(),
                nonce: &nonce,
                associated_data: ad.bytes(),
                input,
                output,
            }));
        }
    }
}
