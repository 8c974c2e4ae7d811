//! Many packets, each under its own key, lying end to end as in a receive buffer.

use crate::lengths::{Lengths, key_and_nonce};
use crate::message::{Buffer, Call, Operation, TAG_LEN};
use skinny_romulus::aead::{AeadInOut, consts::U16};
use skinny_romulus::{Key, Nonce, Tag};
use std::{hint::black_box, mem};

pub trait Aead: AeadInOut<NonceSize = U16, TagSize = U16> {}

impl<A: AeadInOut<NonceSize = U16, TagSize = U16>> Aead for A {}

pub(crate) struct Packet<'a> {
    key: &'a Key,
    pub(crate) nonce: &'a Nonce,
    pub(crate) associated_data: &'a [u8],
    /// The body and then the tag, as is the output.
    input: &'a [u8],
    pub(crate) output: &'a mut [u8],
}

pub(crate) fn body_and_tag(packet: &mut [u8]) -> (&mut [u8], &mut Tag) {
    let (body, tag) = packet.split_last_chunk_mut::<TAG_LEN>().expect("a tag");
    (body, tag.into())
}

pub(crate) struct Packets {
    pub(crate) operation: Operation,
    headers: Vec<((Key, Nonce), Lengths)>,
    associated_data: Buffer,
    input: Buffer,
    pub(crate) output: Buffer,
}

impl Packets {
    pub(crate) fn to_seal(jobs: &[Lengths]) -> Self {
        let ad_len = jobs.iter().map(|(ad_len, _)| ad_len).sum();
        let len = jobs.iter().map(|(_, len)| len + TAG_LEN).sum();
        Self {
            operation: Operation::Encrypt,
            headers: (0..).map(key_and_nonce).zip(jobs.iter().copied()).collect(),
            associated_data: Buffer::patterned(ad_len, 0x33),
            input: Buffer::patterned(len, 0x44),
            output: Buffer::patterned(len, 0x55),
        }
    }

    /// `forged` of the packets, evenly spread, get a wrong tag.
    pub(crate) fn to_open<A: Aead>(
        new: impl Fn(&Key) -> A,
        jobs: &[Lengths],
        forged: usize,
    ) -> Self {
        let mut packets = Self::to_seal(jobs);
        packets.run_loop(new);
        for (index, packet) in packets.iter().enumerate() {
            body_and_tag(packet.output).1[0] ^= u8::from(index * forged % jobs.len() < forged);
        }
        mem::swap(&mut packets.input, &mut packets.output);
        packets.operation = Operation::Decrypt;
        packets
    }

    /// Work in place has to start from the input again.
    pub(crate) fn restore(&mut self) {
        self.output.bytes_mut().copy_from_slice(self.input.bytes());
    }

    pub(crate) fn keys(&self) -> impl Iterator<Item = &Key> {
        self.headers.iter().map(|((key, _), _)| key)
    }

    pub(crate) fn iter(&mut self) -> impl Iterator<Item = Packet<'_>> {
        let mut ads = self.associated_data.bytes();
        let (mut inputs, mut outputs) = (self.input.bytes(), self.output.bytes_mut());
        self.headers
            .iter()
            .map(move |((key, nonce), (ad_len, len))| {
                let (associated_data, input, output);
                (associated_data, ads) = ads.split_at(*ad_len);
                (input, inputs) = inputs.split_at(len + TAG_LEN);
                (output, outputs) = mem::take(&mut outputs).split_at_mut(len + TAG_LEN);
                Packet {
                    key,
                    nonce,
                    associated_data,
                    input,
                    output,
                }
            })
    }

    /// Works in place, and returns how many succeeded.
    pub(crate) fn run_loop<A: Aead>(&mut self, new: impl Fn(&Key) -> A) -> usize {
        black_box(&mut *self).restore();
        let operation = self.operation;
        let verdicts = self.iter().map(|packet| {
            let (cipher, nonce, ad) = (new(packet.key), packet.nonce, packet.associated_data);
            let (body, tag) = body_and_tag(packet.output);
            match operation {
                Operation::Decrypt => cipher.decrypt_inout_detached(nonce, ad, body.into(), tag),
                _ => {
                    (cipher.encrypt_inout_detached(nonce, ad, body.into())).map(|made| *tag = made)
                }
            }
        });
        verdicts.flatten().count()
    }

    /// Opens from the input into the output, so nothing is restored. Returns how many succeeded.
    pub(crate) fn open_each(&mut self, open: impl Fn(Call<'_>) -> bool) -> usize {
        let verdicts = self.iter().map(|packet| {
            open(Call {
                operation: Operation::Decrypt,
                key: packet.key,
                nonce: packet.nonce,
                associated_data: packet.associated_data,
                input: packet.input,
                output: body_and_tag(packet.output).0,
            })
        });
        verdicts.filter(|&opened| opened).count()
    }
}
