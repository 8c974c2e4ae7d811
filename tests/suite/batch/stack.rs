//! A batch keeps to its documented stack. A small thread cannot show that, as some systems round
//! its size up to 128 KiB.

use super::packets::{Traffic, on, some_forgeries};
use skinny_romulus::{Backend, Key, RomulusH, batch};
use std::hint::black_box;

const DOCUMENTED_BOUND: usize = 32 << 10;
const PAINTED_LEN: usize = 4 * DOCUMENTED_BOUND;
const PAINT: u8 = 0xa5;

/// Paints the stack below the caller's frame, and returns the lowest address.
#[inline(never)]
fn paint() -> usize {
    black_box(&mut [PAINT; PAINTED_LEN])
        .as_ptr()
        .expose_provenance()
}

#[inline(never)]
fn stack_used_by(work: &mut dyn FnMut()) -> usize {
    let lowest = std::ptr::with_exposed_provenance::<u8>(paint());
    black_box(work)();
    // SAFETY: this thread's stack stays mapped. Rust counts a finished frame as gone; being
    // volatile, the reads return what memory holds, and that is what is tested.
    let is_painted = |&offset: &usize| unsafe { lowest.add(offset).read_volatile() } == PAINT;
    PAINTED_LEN - (0..PAINTED_LEN).take_while(is_painted).count()
}

#[test]
#[cfg_attr(miri, ignore = "reads finished frames")]
#[cfg_attr(
    all(unoptimized, not(miri)),
    ignore = "the bound is for optimised builds"
)]
fn batch_keeps_to_its_documented_stack() {
    let too_much = stack_used_by(&mut || _ = black_box(&mut [0_u8; DOCUMENTED_BOUND + 1024]));
    assert!(too_much > DOCUMENTED_BOUND, "the scan is blind");
    let traffic = Traffic::taking_every_path();
    let bodies: Vec<_> = traffic.plain.iter().map(|packet| &packet.body).collect();
    let assert_fits_on = |backend: Backend, work: &mut dyn FnMut()| {
        let used = stack_used_by(work);
        println!("{used} bytes on {}", backend.name());
        assert!(used <= DOCUMENTED_BOUND);
    };
    for backend in Backend::available() {
        let assert_fits = |work: &mut dyn FnMut()| assert_fits_on(backend, work);
        traffic.assert_encrypts(on(backend, &traffic.plain), |jobs| {
            assert_fits(&mut || batch::encrypt(jobs).unwrap());
        });
        traffic.assert_decrypts(on(backend, &traffic.sealed), some_forgeries, |jobs| {
            assert_fits(&mut || assert!(batch::decrypt(jobs).is_err()));
        });
        let prefix = RomulusH::with_backend(backend);
        let mut jobs: Vec<_> =
            (bodies.iter().map(|body| batch::Hash::after(&prefix, body))).collect();
        assert_fits(&mut || batch::hash(&mut jobs));
    }
    let mut keys = vec![Key::default(); bodies.len()];
    assert_fits_on(Backend::detect(), &mut || {
        batch::derive_keys(&[1; 32], &bodies, &mut keys).unwrap();
    });
}
