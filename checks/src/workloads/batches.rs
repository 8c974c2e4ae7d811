//! How each kind of batch is run.

use super::calls::{OnBackend, arrays, first};
use super::{Buffers, Workload, as_batch};
use core::{array, hint::black_box};
use skinny_romulus::{Backend, Key, RomulusH, RomulusM, RomulusN, RomulusT, batch, digest::Digest};

/// The first `MEMBERS` of Romulus-N, -M and -T in turn, each job with its own key and lengths.
pub(super) fn aead<const JOBS: usize, const MEMBERS: usize>() -> Workload {
    Workload {
        key_len: 16 * JOBS,
        nonce_len: 16,
        tags: JOBS,
        ..Workload::new(
            if JOBS > 3 { "lanes" } else { "batch" },
            ["N", "N,M", "N,M,T"][MEMBERS - 1],
            run_aead::<JOBS, MEMBERS>,
        )
    }
}

type Members = (RomulusN, RomulusM, RomulusT);

#[inline(always)]
fn members(key: &Key, backend: Backend) -> Members {
    (
        RomulusN::on(key, backend),
        RomulusM::on(key, backend),
        RomulusT::on(key, backend),
    )
}

#[inline(never)]
fn set_key(ciphers: &mut Members, key: &Key, backend: Backend) {
    *black_box(ciphers) = members(black_box(key), backend);
}

fn run_aead<const JOBS: usize, const MEMBERS: usize>(
    backend: Backend,
    decrypt: bool,
    buffers: &mut Buffers<'_>,
) -> usize {
    let blank = black_box(&[0; 16]).into();
    let mut ciphers: [_; JOBS] = array::from_fn(|_| members(blank, backend));
    for (each, key) in ciphers.iter_mut().zip(arrays(buffers.key)) {
        set_key(each, key, backend);
    }
    // Moving a cipher into a table leaves a copy, which is the caller's doing. This replaces it.
    set_key(&mut members(blank, backend), blank, backend);
    let (nonce, tags) = (first(buffers.tweaks), arrays(buffers.tags));
    let (mut ad, mut data) = (&*buffers.ad, &mut *buffers.data);
    // The first job starts where the buffers do, and the last ends where they do.
    let mut inputs = |index: usize| {
        let shares = JOBS - index;
        let less = if shares == 1 { 0 } else { 7 * index % 50 };
        let ad = ad.split_off(..(ad.len() / shares).saturating_sub(less));
        let data = data.split_off_mut(..(data.len() / shares).saturating_sub(less));
        (ad.unwrap(), data.unwrap())
    };
    macro_rules! jobs {
        ($job:ident $(, $tags:ident)?) => {
            array::from_fn::<_, JOBS, _>(|index| {
                let ((n, m, t), (ad, data)) = (&ciphers[index], inputs(index));
                match index % MEMBERS {
                    0 => batch::$job::new(n, nonce, ad, data $(, &$tags[index])?),
                    1 => batch::$job::new(m, nonce, ad, data $(, &$tags[index])?),
                    _ => batch::$job::new(t, nonce, ad, data $(, &$tags[index])?),
                }
            })
        };
    }
    if decrypt {
        let mut jobs = jobs!(Decrypt, tags);
        as_batch(&mut || _ = batch::decrypt(&mut jobs));
        jobs.into_iter()
            .filter_map(|job| job.finish().err())
            .count()
    } else {
        let mut jobs = jobs!(Encrypt);
        as_batch(&mut || batch::encrypt(&mut jobs).unwrap());
        for (job, tag) in jobs.into_iter().zip(tags) {
            *tag = job.finish().unwrap();
        }
        0
    }
}

/// Overlapping parts of `bytes`, of which the first is all of them.
fn tails<const JOBS: usize>(bytes: &[u8]) -> [&[u8]; JOBS] {
    array::from_fn(|index| &bytes[7 * index % bytes.len()..])
}

/// Each message follows a key, as in HMAC.
pub(super) fn hash<const JOBS: usize>() -> Workload {
    Workload {
        key_len: 37,
        tags: 2 * JOBS,
        ..Workload::new("lanes", "hash", |backend, _, buffers| {
            let mut prefix = RomulusH::with_backend(backend);
            prefix.update(&*buffers.key);
            let mut jobs =
                tails::<JOBS>(buffers.data).map(|tail| batch::Hash::after(&prefix, tail));
            as_batch(&mut || batch::hash(&mut jobs));
            for (job, digest) in jobs.into_iter().zip(arrays(buffers.tags)) {
                *digest = job.finish().unwrap();
            }
            0
        })
    }
}

/// This takes no backend, and so always runs on the fastest.
pub(super) fn derive_keys<const JOBS: usize>() -> Workload {
    Workload {
        key_len: 32,
        ..Workload::new("lanes", "derive_keys", |_, _, buffers| {
            let (prk, infos) = (
                buffers.key.first_chunk().unwrap(),
                tails::<JOBS>(buffers.ad),
            );
            as_batch(&mut || batch::derive_keys(prk, &infos, arrays(buffers.data)).unwrap());
            0
        })
    }
}
