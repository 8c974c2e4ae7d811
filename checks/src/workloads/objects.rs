//! Objects that are made or cloned, and then not used.
//!
//! A cipher call clears the registers and the stack below it, which would hide what came before.

use super::Workload;
use super::calls::{OnBackend, arrays, first};
use core::hint::black_box;
use skinny_romulus::cipher::{KeyInit, consts::U16, typenum::Unsigned};
use skinny_romulus::incremental::Verifier;
use skinny_romulus::skinny::{Skinny128_256, Tweakable};
use skinny_romulus::{Member, Romulus, RomulusH, RomulusN, digest::Digest};

/// Keeps the object in place, as a program that went on to use it would.
macro_rules! keep {
    ($object:expr) => {{
        let object = $object;
        black_box(&object);
        0
    }};
}

pub(super) fn made<C: OnBackend>(family: &'static str, name: &'static str) -> Workload {
    Workload {
        key_len: C::KeySize::USIZE,
        ..Workload::new(family, name, |_, _, buffers| {
            keep!(C::new(first(buffers.key)))
        })
    }
}

pub(super) fn cloned<C: OnBackend + Clone>(family: &'static str, name: &'static str) -> Workload {
    Workload {
        call: |backend, _, buffers| {
            let cipher = C::on(first(buffers.key), backend);
            keep!(black_box(&cipher).clone())
        },
        ..made::<C>(family, name)
    }
}

pub(super) const OTHERS: [Workload; 6] = [
    Workload::new("cloned", "Romulus", |backend, _, buffers| {
        let cipher = Romulus::with_backend(Member::M, first(buffers.key), backend);
        keep!(black_box(&cipher).clone())
    }),
    Workload::new("cloned", "Tweakable", |_, _, buffers| {
        let cipher = Tweakable::<Skinny128_256, U16>::new(first(buffers.key));
        keep!(black_box(&cipher).clone())
    }),
    Workload::new("made", "Verifier", |backend, _, buffers| {
        let cipher = RomulusN::on(first(buffers.key), backend);
        keep!(Verifier::new(&cipher, first(buffers.data)))
    }),
    Workload::new("cloned", "Verifier", |backend, _, buffers| {
        let cipher = RomulusN::on(first(buffers.key), backend);
        let verifier = Verifier::new(&cipher, first(buffers.data));
        keep!(black_box(&verifier).clone())
    }),
    Workload::new("made", "RomulusH", |backend, _, buffers| {
        let mut hasher = RomulusH::with_backend(backend);
        hasher.update(&*buffers.key);
        black_box(&hasher);
        0
    }),
    Workload::new("cloned", "RomulusH", |backend, _, buffers| {
        let mut hasher = RomulusH::with_backend(backend);
        hasher.update(&*buffers.key);
        keep!(black_box(&hasher).clone())
    }),
];

/// A key of a block and a half, hashed in one call.
pub(super) const DIGEST: Workload = Workload {
    key_len: 48,
    tags: 2,
    ..Workload::new("hash", "digest", |_, _, buffers| {
        arrays(buffers.tags)[0] = RomulusH::digest(&*buffers.key);
        0
    })
};
