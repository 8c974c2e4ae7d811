//! Everything runs on a 64 KiB stack. The hard case is opt-level 0, where inlined kernels get huge
//! frames: `CARGO_PROFILE_TEST_OPT_LEVEL=0 cargo test --test suite small_stack`.

use crate::{
    aeads::{Scheme, test_each_aead},
    batch::packets::{self, Traffic, on, some_forgeries},
    case::{Case, Placement, random_bytes},
    ciphers::VARIANTS,
    consecutive_tweaks::counting_from,
    hash::digest_on,
    reference::romulus,
};
use skinny_romulus::stream::{Opener, Options, Sealer};
use skinny_romulus::{Backend, Member, Romulus};
use std::thread;

/// An overflow aborts the process, with a message that names the thread.
fn on_small_stack(scheme: &str, work: &(dyn Fn(Backend) + Sync)) {
    for backend in Backend::available() {
        let name = format!("{scheme} on {}", backend.name());
        let builder = thread::Builder::new().name(name).stack_size(64 << 10);
        thread::scope(|scope| {
            builder.spawn_scoped(scope, || work(backend)).unwrap();
        });
    }
}

test_each_aead! {
    #[cfg_attr(miri, ignore = "Miri has no stack limit")]
    aead_fits,
}

fn aead_fits<A: Scheme>() {
    // Enough for a parallel mode to use its widest kernel.
    let case = Case::of_lengths::<A>(1100, 1100);
    let expected = case.seal_by_reference::<A>();
    let mut forged = expected.clone();
    forged[0] ^= 1;
    on_small_stack(A::NAME, &|backend| {
        for placement in Placement::ALL {
            assert_eq!(case.round_trip::<A>(backend, placement), expected);
            assert!(case.open::<A>(backend, placement, &forged).0.is_err());
        }
    });
}

#[test]
#[cfg_attr(miri, ignore = "Miri has no stack limit")]
fn hash_fits() {
    let message = random_bytes(0, 300);
    let expected = romulus::hash(&message);
    on_small_stack("romulus-h", &|backend| {
        assert_eq!(digest_on(backend, &message), expected)
    });
}

#[test]
#[cfg_attr(miri, ignore = "Miri has no stack limit")]
fn block_ciphers_fit() {
    for variant in VARIANTS {
        // A full width, a half width and a single block.
        let count = 3 * variant.widest() / 2 + 1;
        let case = counting_from(variant, &random_bytes(2, variant.tweak_len), count);
        on_small_stack(variant.name, &|backend| case.assert_holds_on(backend));
    }
}

#[test]
#[cfg_attr(miri, ignore = "Miri has no stack limit")]
fn batches_fit() {
    let traffic = Traffic::taking_every_path();
    on_small_stack("batch", &|backend| {
        traffic.assert_encrypts(on(backend, &traffic.plain), packets::encrypt);
        traffic.assert_decrypts(
            on(backend, &traffic.sealed),
            some_forgeries,
            packets::decrypt,
        );
    });
}

#[test]
#[cfg_attr(miri, ignore = "Miri has no stack limit")]
fn streams_fit() {
    // A full run for the widest kernel, and then a few segments for a batch.
    let (key, plain) = (&[1; 16].into(), &random_bytes(3, 20 * (128 + 14) + 1));
    for member in [Member::N, Member::M, Member::T] {
        on_small_stack("stream", &|backend| {
            let options = Options::new().member(member).segment_len(20);
            let mut sealed = vec![0; options.sealed_len(plain.len())];
            let mut sealer = Sealer::with_options(key, b"", &[2; 24], options);
            sealer.set_backend(backend);
            sealer.finish(plain, &mut sealed).unwrap();
            let mut opener = Opener::<Romulus, _>::new(key, b"", vec![0; 128 * 36]);
            opener.set_backend(backend);
            let (mut rest, mut opened) = (&sealed[..], Vec::new());
            while !rest.is_empty() {
                opened.extend_from_slice(opener.open(&mut rest).unwrap());
            }
            assert_eq!(&opened, plain);
        });
    }
}
