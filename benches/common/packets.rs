//! Many packets, each under its own key, and the ways to seal or open them all.
//!
//! Every way includes key set-up, and leaves the same bytes in the output.

use crate::job::{Buffer, Operation, TAG_LEN};
use skinny_romulus::{
    Backend, Key, Nonce, RomulusH, RomulusM, RomulusN, Tag,
    aead::{AeadInOut, consts::U16},
    batch,
    digest::Digest,
};
use std::{hint::black_box, mem};

pub(crate) trait Aead: AeadInOut<NonceSize = U16, TagSize = U16> {}

impl<A: AeadInOut<NonceSize = U16, TagSize = U16>> Aead for A {}

pub(crate) trait Member: Aead + batch::Cipher + Sized + 'static {
    const NAME: &str;

    fn on(backend: Backend) -> impl Fn(&Key) -> Self + Copy;
}

macro_rules! members {
    ($($cipher:ty: $name:literal),+) => {$(
        impl Member for $cipher {
            const NAME: &str = $name;

            fn on(backend: Backend) -> impl Fn(&Key) -> Self + Copy {
                move |key| Self::with_backend(key, backend)
            }
        }
    )+};
}

members!(RomulusN: "Romulus-N", RomulusM: "Romulus-M");

/// The lengths of associated data and message.
#[derive(Clone, Copy)]
pub(crate) enum Shape {
    Typical,
    Empty,
    Mixed,
    FewLong,
}

impl Shape {
    pub(crate) const ALL: [Self; 4] = [Self::Typical, Self::Empty, Self::Mixed, Self::FewLong];

    pub(crate) fn name(self) -> &'static str {
        match self {
            Self::Typical => "16+64",
            Self::Empty => "empty",
            Self::Mixed => "mixed",
            Self::FewLong => "few long",
        }
    }

    fn lengths(self, index: usize, random: &[u8]) -> (usize, usize) {
        match self {
            Self::Empty => (0, 0),
            Self::Mixed => {
                let ad_len = u16::from_le_bytes([random[0], random[1]]) % 33;
                (ad_len.into(), random[2].into())
            }
            Self::FewLong if index % 16 == 7 => (16, 2048),
            Self::Typical | Self::FewLong => (16, 64),
        }
    }
}

struct Header {
    key: Key,
    nonce: Nonce,
    ad_len: usize,
    message_len: usize,
}

impl Header {
    /// Random, and the same in every run.
    fn seeded(shape: Shape, index: usize) -> Self {
        let (key, nonce) = RomulusH::digest((index as u64).to_le_bytes()).split::<U16>();
        let (ad_len, message_len) = shape.lengths(index, &nonce);
        Self {
            key,
            nonce,
            ad_len,
            message_len,
        }
    }
}

/// All of its slices have spare room after them.
pub(crate) struct Packet<'a> {
    pub(crate) key: &'a Key,
    pub(crate) nonce: &'a Nonce,
    pub(crate) associated_data: &'a [u8],
    /// The body and then the tag, as is the output.
    pub(crate) input: &'a [u8],
    pub(crate) output: &'a mut [u8],
}

fn body_and_tag(packet: &mut [u8]) -> (&mut [u8], &mut Tag) {
    let (body, tag) = packet.split_last_chunk_mut::<TAG_LEN>().expect("a tag");
    (body, tag.into())
}

/// The packets lie end to end, as in a receive buffer.
pub(crate) struct Packets {
    operation: Operation,
    headers: Vec<Header>,
    associated_data: Buffer,
    input: Buffer,
    output: Buffer,
}

impl Packets {
    pub(crate) fn new<A: Aead>(
        new_cipher: impl Fn(&Key) -> A,
        operation: Operation,
        shape: Shape,
        count: usize,
    ) -> Self {
        let headers: Vec<_> = (0..count)
            .map(|index| Header::seeded(shape, index))
            .collect();
        let ad_len = headers.iter().map(|header| header.ad_len).sum();
        let len = headers
            .iter()
            .map(|header| header.message_len + TAG_LEN)
            .sum();
        let mut packets = Self {
            operation: Operation::Encrypt,
            headers,
            associated_data: Buffer::patterned(ad_len, 0x33),
            input: Buffer::patterned(len, 0x44),
            output: Buffer::patterned(len, 0x55),
        };
        if operation == Operation::Decrypt {
            packets.run_loop(new_cipher);
            mem::swap(&mut packets.input, &mut packets.output);
            packets.operation = operation;
        }
        packets
    }

    pub(crate) fn forge_all(&mut self) {
        self.restore();
        for packet in self.iter() {
            body_and_tag(packet.output).1[0] ^= 1;
        }
        mem::swap(&mut self.input, &mut self.output);
    }

    pub(crate) fn output(&self) -> &[u8] {
        self.output.bytes()
    }

    /// Work in place has to start from the input again.
    pub(crate) fn restore(&mut self) {
        self.output.bytes_mut().copy_from_slice(self.input.bytes());
    }

    pub(crate) fn iter(&mut self) -> impl Iterator<Item = Packet<'_>> {
        let mut ads = self.associated_data.bytes();
        let (mut inputs, mut outputs) = (self.input.bytes(), self.output.bytes_mut());
        self.headers.iter().map(move |header| {
            let len = header.message_len + TAG_LEN;
            let (associated_data, input, output);
            (associated_data, ads) = ads.split_at(header.ad_len);
            (input, inputs) = inputs.split_at(len);
            (output, outputs) = mem::take(&mut outputs).split_at_mut(len);
            Packet {
                key: &header.key,
                nonce: &header.nonce,
                associated_data,
                input,
                output,
            }
        })
    }

    /// Returns how many succeeded.
    pub(crate) fn run_loop<A: Aead>(&mut self, new_cipher: impl Fn(&Key) -> A) -> usize {
        black_box(&mut *self).restore();
        let operation = self.operation;
        let verdicts = self.iter().map(|packet| {
            let (cipher, ad) = (new_cipher(packet.key), packet.associated_data);
            let (body, tag) = body_and_tag(packet.output);
            match operation {
                Operation::Decrypt => {
                    cipher.decrypt_inout_detached(packet.nonce, ad, body.into(), tag)
                }
                _ => cipher
                    .encrypt_inout_detached(packet.nonce, ad, body.into())
                    .map(|made| *tag = made),
            }
        });
        verdicts.flatten().count()
    }
}

/// Keeps its allocations from batch to batch, as a server would.
pub(crate) struct Batcher<A> {
    backend: Backend,
    ciphers: Vec<A>,
    tags: Vec<Tag>,
    encryptions: Vec<batch::Encrypt<'static>>,
    decryptions: Vec<batch::Decrypt<'static>>,
}

impl<A: Member> Batcher<A> {
    pub(crate) fn new(backend: Backend) -> Self {
        Self {
            backend,
            ciphers: Vec::new(),
            tags: Vec::new(),
            encryptions: Vec::new(),
            decryptions: Vec::new(),
        }
    }

    /// Returns how many succeeded.
    pub(crate) fn run(&mut self, packets: &mut Packets) -> usize {
        black_box(&mut *packets).restore();
        let keys = packets.headers.iter().map(|header| &header.key);
        self.ciphers.clear();
        self.ciphers.extend(keys.map(A::on(self.backend)));
        match packets.operation {
            Operation::Decrypt => self.decrypt(packets),
            _ => self.encrypt(packets),
        }
    }

    fn encrypt(&mut self, packets: &mut Packets) -> usize {
        let mut jobs = mem::take(&mut self.encryptions);
        jobs.extend(packets.iter().zip(&self.ciphers).map(|(packet, cipher)| {
            let (body, _) = body_and_tag(packet.output);
            batch::Encrypt::new(cipher, packet.nonce, packet.associated_data, body)
        }));
        batch::encrypt(&mut jobs);
        self.tags.clear();
        self.tags
            .extend(jobs.drain(..).flat_map(batch::Encrypt::finish));
        self.encryptions = recycled(jobs);
        for (packet, tag) in packets.iter().zip(&self.tags) {
            *body_and_tag(packet.output).1 = *tag;
        }
        self.tags.len()
    }

    fn decrypt(&mut self, packets: &mut Packets) -> usize {
        let mut jobs = mem::take(&mut self.decryptions);
        jobs.extend(packets.iter().zip(&self.ciphers).map(|(packet, cipher)| {
            let (body, tag) = body_and_tag(packet.output);
            batch::Decrypt::new(cipher, packet.nonce, packet.associated_data, body, tag)
        }));
        batch::decrypt(&mut jobs);
        let opened = jobs.drain(..).flat_map(batch::Decrypt::finish).count();
        self.decryptions = recycled(jobs);
        opened
    }
}

/// Frees an empty vector from its borrows. Collecting in place keeps the allocation.
fn recycled<T, U>(empty: Vec<T>) -> Vec<U> {
    empty.into_iter().map(|_| unreachable!()).collect()
}
