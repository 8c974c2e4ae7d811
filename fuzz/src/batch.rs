//! Batches of mixed members, lengths and forgeries, against one call for each message.

use crate::{fault, input::Input};
use skinny_romulus::aead::{self, AeadInOut};
use skinny_romulus::{Backend, Key, Nonce, RomulusM, RomulusN, Tag, batch};

/// More than twice the widest kernel's lanes.
const MAX_JOBS: usize = 150;

#[derive(Clone)]
enum Cipher {
    N(RomulusN),
    M(RomulusM),
}

macro_rules! with_cipher {
    ($packet:ident, $cipher:ident => $call:expr) => {
        match &$packet.cipher {
            Cipher::N($cipher) => $call,
            Cipher::M($cipher) => $call,
        }
    };
}

#[derive(Clone)]
struct Packet {
    cipher: Cipher,
    nonce: Nonce,
    ad: Vec<u8>,
    buffer: Vec<u8>,
    tag: Tag,
}

impl Packet {
    fn new(input: &mut Input<'_>, backend: Backend, usual_len: usize, rare_len: usize) -> Self {
        let is_m = input.one_in(2);
        let [ad_len, message_len] = [(); 2].map(|()| input.length(usual_len, rare_len));
        let key = Key::try_from(&input.bytes(16)[..]).unwrap();
        Self {
            cipher: match is_m {
                true => Cipher::M(RomulusM::with_backend(&key, backend)),
                false => Cipher::N(RomulusN::with_backend(&key, backend)),
            },
            nonce: Nonce::try_from(&input.bytes(16)[..]).unwrap(),
            ad: input.bytes(ad_len),
            buffer: input.bytes(message_len),
            tag: Tag::default(),
        }
    }

    fn encrypt(&mut self) -> aead::Result<Tag> {
        let buffer = self.buffer.as_mut_slice().into();
        self.tag =
            with_cipher!(self, c => c.encrypt_inout_detached(&self.nonce, &self.ad, buffer))?;
        Ok(self.tag)
    }

    fn decrypt(&mut self) -> aead::Result<()> {
        let buffer = self.buffer.as_mut_slice().into();
        with_cipher!(self, c => c.decrypt_inout_detached(&self.nonce, &self.ad, buffer, &self.tag))
    }

    fn encrypt_job(&mut self) -> batch::Encrypt<'_> {
        with_cipher!(self, c => batch::Encrypt::new(c, &self.nonce, &self.ad, &mut self.buffer))
    }

    fn decrypt_job(&mut self) -> batch::Decrypt<'_> {
        let Self { nonce, ad, tag, .. } = self;
        with_cipher!(self, c => batch::Decrypt::new(c, nonce, ad, &mut self.buffer, tag))
    }

    fn forge(&mut self, input: &mut Input<'_>) {
        match input.below(4) {
            0 => input.flip_a_bit(&mut self.nonce),
            1 => input.flip_a_bit(&mut self.ad),
            2 => input.flip_a_bit(&mut self.buffer),
            _ => input.flip_a_bit(&mut self.tag),
        }
    }
}

pub fn check(input: &mut Input<'_>) {
    let (backend, count) = (input.backend(), input.below(MAX_JOBS + 1));
    let (usual_len, rare_len) = (input.below(100), input.pick(&[0, 100, 1000]));
    let forgery_odds = input.pick(&[1, 2, 16, 256]);
    // These jobs get a batch of their own first, and must not be run again.
    let early_start = input.below(count + 1);
    let early = early_start..early_start + input.length(0, count - early_start);

    let mut single: Vec<_> = (0..count)
        .map(|_| Packet::new(input, backend, usual_len, rare_len))
        .collect();
    let mut batched = single.clone();
    let mut jobs: Vec<_> = batched.iter_mut().map(Packet::encrypt_job).collect();
    batch::encrypt(&mut jobs[early.clone()]);
    batch::encrypt(&mut jobs);
    let tags = jobs.into_iter().map(batch::Encrypt::finish);
    assert!(
        tags.eq(single.iter_mut().map(Packet::encrypt)),
        "batch: tags"
    );
    assert_same_buffers(&batched, &single);

    for packet in &mut single {
        if input.one_in(forgery_odds) {
            packet.forge(input);
        }
    }
    let mut batched = single.clone();
    let mut jobs: Vec<_> = batched.iter_mut().map(Packet::decrypt_job).collect();
    batch::decrypt(&mut jobs[early]);
    batch::decrypt(&mut jobs);
    // Gives two jobs in the same lane each other's verdict.
    if fault::is_on("batch") && count > 64 {
        jobs.swap(0, 64);
    }
    let verdicts = jobs.into_iter().map(|job| job.finish().map(drop));
    assert!(
        verdicts.eq(single.iter_mut().map(Packet::decrypt)),
        "batch: verdicts"
    );
    assert_same_buffers(&batched, &single);
}

fn assert_same_buffers(batched: &[Packet], single: &[Packet]) {
    for (index, (batched, single)) in batched.iter().zip(single).enumerate() {
        assert_eq!(batched.buffer, single.buffer, "batch: job {index}");
    }
}
