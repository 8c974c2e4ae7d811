//! How each kind of algorithm is called, through the public API only.

use super::{Buffers, Workload, as_batch};
use core::{array, hint::black_box, ptr};
use skinny_romulus::aead::array::{Array, ArraySize, typenum::Unsigned};
use skinny_romulus::aead::{AeadInOut, KeyInit, inout::InOutBuf};
use skinny_romulus::cipher::tweak::{TweakBlockCipherDecrypt, TweakBlockCipherEncrypt};
use skinny_romulus::cipher::{BlockCipherDecrypt, BlockCipherEncrypt, Key};
use skinny_romulus::{Backend, RomulusH, RomulusM, RomulusN, RomulusT, batch, digest::Digest};
use skinny_romulus::{legacy::*, mantis::*, skinny::*};

/// `with_backend`, which belongs to no trait of the library.
pub(super) trait OnBackend: KeyInit {
    fn on(key: &Key<Self>, backend: Backend) -> Self;
}

macro_rules! on_backend {
    ($($type:ty),+) => {$(
        impl OnBackend for $type {
            #[inline(always)]
            fn on(key: &Key<Self>, backend: Backend) -> Self {
                Self::with_backend(key, backend)
            }
        }
    )+};
}

on_backend!(RomulusN, RomulusM, RomulusT);
on_backend!(
    RomulusN1,
    RomulusM1,
    RomulusN3,
    SkinnyAeadM1,
    SkinnyAeadM1Plus
);
on_backend!(Skinny64_64, Skinny64_128, Skinny64_192);
on_backend!(
    Skinny128_128,
    Skinny128_256,
    Skinny128_384,
    Skinny128_384Plus
);
on_backend!(Mantis5, Mantis6, Mantis7, Mantis8);

/// The first array in `bytes`, where it lies.
pub(super) fn first<N: ArraySize>(bytes: &[u8]) -> &Array<u8, N> {
    &Array::slice_as_chunks(bytes).0[0]
}

pub(super) fn arrays<N: ArraySize>(bytes: &mut [u8]) -> &mut [Array<u8, N>] {
    Array::slice_as_chunks_mut(bytes).0
}

pub(super) fn aead<A: OnBackend + AeadInOut>(family: &'static str, name: &'static str) -> Workload {
    Workload {
        nonce_len: A::NonceSize::USIZE,
        tags: 1,
        ..Workload::new(family, name, |backend, decrypt, buffers| {
            let cipher = A::on(first(buffers.key), backend);
            let data = (&mut *buffers.data).into();
            run_aead(
                &cipher,
                decrypt,
                [buffers.tweaks, buffers.ad],
                data,
                buffers.tags,
            )
        })
    }
}

/// From the first half of the data to the second, which is then copied back.
pub(super) fn aead_apart<A: OnBackend + AeadInOut>(
    family: &'static str,
    name: &'static str,
) -> Workload {
    Workload {
        call: |backend, decrypt, buffers| {
            let cipher = A::on(first(buffers.key), backend);
            let (input, output) = buffers.data.split_at_mut(buffers.data.len() / 2);
            let data = InOutBuf::new(input, output).unwrap();
            let refused = run_aead(
                &cipher,
                decrypt,
                [buffers.tweaks, buffers.ad],
                data,
                buffers.tags,
            );
            for (to, from) in input.iter_mut().zip(output) {
                // SAFETY: it is a reference. Being volatile keeps the copy out of the vector
                // registers, which must stay as the library left them.
                unsafe { ptr::from_mut(to).write_volatile(*from) };
            }
            refused
        },
        ..aead::<A>(family, name)
    }
}

#[inline(always)]
fn run_aead<A: AeadInOut>(
    cipher: &A,
    decrypt: bool,
    [nonce, ad]: [&[u8]; 2],
    data: InOutBuf<'_, '_, u8>,
    tag: &mut [u8],
) -> usize {
    let verdict = match decrypt {
        true => cipher.decrypt_inout_detached(first(nonce), ad, data, first(tag)),
        false => cipher
            .encrypt_inout_detached(first(nonce), ad, data)
            .map(|made| tag.copy_from_slice(&made)),
    };
    verdict.is_err().into()
}

/// From the first half of the data to the second.
pub(super) fn plain_apart<C>(family: &'static str, name: &'static str) -> Workload
where
    C: OnBackend + BlockCipherEncrypt + BlockCipherDecrypt,
{
    Workload {
        call: |backend, decrypt, buffers| {
            let cipher = C::on(first(buffers.key), backend);
            let blocks = arrays(buffers.data);
            let (input, output) = blocks.split_at_mut(blocks.len() / 2);
            match decrypt {
                false => cipher.encrypt_blocks_b2b(input, output).unwrap(),
                true => cipher.decrypt_blocks_b2b(input, output).unwrap(),
            }
            0
        },
        ..plain::<C>(family, name)
    }
}

pub(super) fn plain<C>(family: &'static str, name: &'static str) -> Workload
where
    C: OnBackend + BlockCipherEncrypt + BlockCipherDecrypt,
{
    Workload {
        key_len: C::KeySize::USIZE,
        unit: C::BlockSize::USIZE,
        ..Workload::new(family, name, |backend, decrypt, buffers| {
            let cipher = C::on(first(buffers.key), backend);
            match (arrays(buffers.data), decrypt) {
                ([block], false) => cipher.encrypt_block(block),
                ([block], true) => cipher.decrypt_block(block),
                (blocks, false) => cipher.encrypt_blocks(blocks),
                (blocks, true) => cipher.decrypt_blocks(blocks),
            }
            0
        })
    }
}

/// A macro, since the bulk methods belong to no trait.
macro_rules! tweaked {
    ($type:ty) => {{
        use calls::{arrays, first};
        use skinny_romulus::cipher::{Block, Key, tweak::*};
        Workload {
            key_len: size_of::<Key<$type>>(),
            unit: size_of::<Block<$type>>(),
            tweak_len: size_of::<Tweak<$type>>(),
            ..Workload::new("tweaked", stringify!($type), |backend, decrypt, buffers| {
                let cipher = <$type>::with_backend(first(buffers.key), backend);
                let tweaks = arrays(buffers.tweaks);
                match (arrays(buffers.data), decrypt) {
                    ([block], false) => cipher.encrypt_block(&tweaks[0], block),
                    ([block], true) => cipher.decrypt_block(&tweaks[0], block),
                    (blocks, false) => cipher.encrypt_blocks(tweaks, blocks).unwrap(),
                    (blocks, true) => cipher.decrypt_blocks(tweaks, blocks).unwrap(),
                }
                0
            })
        }
    }};
}
pub(super) use tweaked;

pub(super) fn mantis<C>(family: &'static str, name: &'static str) -> Workload
where
    C: OnBackend + TweakBlockCipherEncrypt + TweakBlockCipherDecrypt,
{
    Workload {
        unit: 8,
        tweak_len: 8,
        ..Workload::new(family, name, |backend, decrypt, buffers| {
            let cipher = C::on(first(buffers.key), backend);
            for (tweak, block) in arrays(buffers.tweaks).iter().zip(arrays(buffers.data)) {
                match decrypt {
                    false => cipher.encrypt_block(tweak, block),
                    true => cipher.decrypt_block(tweak, block),
                }
            }
            0
        })
    }
}

/// Hashes a key and then more, as HMAC does.
pub(super) fn hash() -> Workload {
    Workload {
        key_len: 32,
        tags: 2,
        ..Workload::new("hash", "RomulusH", |backend, _, buffers| {
            let mut hasher = RomulusH::with_backend(backend);
            for input in [&buffers.key, &buffers.ad, &buffers.data] {
                hasher.update(input);
            }
            hasher.finalize_into_reset(&mut arrays(buffers.tags)[0]);
            0
        })
    }
}

/// Romulus-N and -M mixed, each job with its own key and lengths.
pub(super) fn batch<const JOBS: usize>() -> Workload {
    Workload {
        key_len: 16 * JOBS,
        nonce_len: 16,
        tags: JOBS,
        ..Workload::new(
            if JOBS > 3 { "lanes" } else { "batch" },
            "RomulusN,RomulusM",
            run_batch::<JOBS>,
        )
    }
}

fn run_batch<const JOBS: usize>(
    backend: Backend,
    decrypt: bool,
    buffers: &mut Buffers<'_>,
) -> usize {
    // Assigned in place: an array that is built and then moved would leave its keys on the stack.
    let blank = black_box(&[0; 16]).into();
    let mut ciphers: [_; JOBS] =
        array::from_fn(|_| (RomulusN::on(blank, backend), RomulusM::on(blank, backend)));
    for (both, key) in ciphers.iter_mut().zip(arrays(buffers.key)) {
        // SAFETY: these are references. An assignment would call `drop` on the blank cipher, and
        // this function would save the new key in its own frame during that call.
        unsafe {
            ptr::write(&mut both.0, RomulusN::on(key, backend));
            ptr::write(&mut both.1, RomulusM::on(key, backend));
        }
    }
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
                let ((n, m), (ad, data)) = (&ciphers[index], inputs(index));
                match index % 4 {
                    0 | 3 => batch::$job::new(n, nonce, ad, data $(, &$tags[index])?),
                    _ => batch::$job::new(m, nonce, ad, data $(, &$tags[index])?),
                }
            })
        };
    }
    if decrypt {
        let mut jobs = jobs!(Decrypt, tags);
        as_batch(&mut || batch::decrypt(&mut jobs));
        jobs.into_iter()
            .filter_map(|job| job.finish().err())
            .count()
    } else {
        let mut jobs = jobs!(Encrypt);
        as_batch(&mut || batch::encrypt(&mut jobs));
        for (job, tag) in jobs.into_iter().zip(tags) {
            *tag = job.finish().unwrap();
        }
        0
    }
}
