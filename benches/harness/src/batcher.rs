//! Seals or opens packets as one batch, key set-up included.

use crate::message::Operation;
use crate::packets::{Aead, Packets, body_and_tag};
use skinny_romulus::{Backend, Key, Romulus, RomulusM, RomulusN, RomulusT, Tag, batch};
use std::{hint::black_box, mem};

/// An AEAD that a batch can hold.
pub trait Member: Aead + batch::Cipher + Sized + 'static {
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

members!(RomulusN: "Romulus-N", RomulusM: "Romulus-M", RomulusT: "Romulus-T");

/// A fleet of all three members. Keys are random, so a key's first byte can choose its member.
impl Member for Romulus {
    const NAME: &str = "N, M and T mixed";

    fn on(backend: Backend) -> impl Fn(&Key) -> Self + Copy {
        use skinny_romulus::Member::{M, N, T};
        move |key| Self::with_backend([N, M, T][usize::from(key[0] % 3)], key, backend)
    }
}

/// The result keeps its allocations from batch to batch, as a server would, and returns how many
/// jobs succeeded.
pub(crate) fn batcher<A: Member>(backend: Backend) -> impl FnMut(&mut Packets) -> usize {
    let (mut ciphers, mut tags) = (Vec::new(), Vec::<Tag>::new());
    let mut encryptions = Vec::<batch::Encrypt<'static>>::new();
    let mut decryptions = Vec::<batch::Decrypt<'static>>::new();
    move |packets| {
        black_box(&mut *packets).restore();
        ciphers.clear();
        ciphers.extend(packets.keys().map(A::on(backend)));
        if packets.operation == Operation::Decrypt {
            let mut jobs = mem::take(&mut decryptions);
            jobs.extend(packets.iter().zip(&ciphers).map(|(packet, cipher)| {
                let (body, tag) = body_and_tag(packet.output);
                batch::Decrypt::new(cipher, packet.nonce, packet.associated_data, body, tag)
            }));
            let _ = batch::decrypt(&mut jobs);
            let opened = jobs.drain(..).flat_map(batch::Decrypt::finish).count();
            decryptions = recycled(jobs);
            return opened;
        }
        let mut jobs = mem::take(&mut encryptions);
        jobs.extend(packets.iter().zip(&ciphers).map(|(packet, cipher)| {
            let (body, _) = body_and_tag(packet.output);
            batch::Encrypt::new(cipher, packet.nonce, packet.associated_data, body)
        }));
        let _ = batch::encrypt(&mut jobs);
        tags.clear();
        tags.extend(jobs.drain(..).flat_map(batch::Encrypt::finish));
        encryptions = recycled(jobs);
        for (packet, tag) in packets.iter().zip(&tags) {
            *body_and_tag(packet.output).1 = *tag;
        }
        tags.len()
    }
}

/// Frees an empty vector from its borrows. Collecting in place keeps the allocation.
fn recycled<T, U>(empty: Vec<T>) -> Vec<U> {
    empty.into_iter().map(|_| unreachable!()).collect()
}
