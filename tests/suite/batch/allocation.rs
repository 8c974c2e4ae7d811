//! A batch never touches the heap.

use super::packets::{Field, Packet, Traffic, on};
use skinny_romulus::{Backend, Key, RomulusH, batch};
use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
    hint::black_box,
};

thread_local! {
    /// Per thread, because other tests run at the same time.
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: `System` does the work, and the counter itself never allocates.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: passed on to the caller.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: passed on to the caller.
        unsafe { System.dealloc(pointer, layout) }
    }
}

fn allocations_in(work: impl FnOnce()) -> usize {
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn batch_allocates_nothing() {
    assert_eq!(
        allocations_in(|| drop(black_box(Box::new(0)))),
        1,
        "the count is blind"
    );
    let traffic = Traffic::taking_every_path();
    let count = traffic.plain.len();
    for backend in Backend::available() {
        let [mut plain, mut sealed] =
            [&traffic.plain, &traffic.sealed].map(|packets| on(backend, packets).packets);
        sealed
            .iter_mut()
            .step_by(2)
            .for_each(|packet| packet.forge(Field::Tag, 0));
        let (mut encryptions, mut decryptions) =
            (Vec::with_capacity(count), Vec::with_capacity(count));
        let allocations = allocations_in(|| {
            encryptions.extend(plain.iter_mut().map(Packet::encryption));
            batch::encrypt(&mut encryptions).unwrap();
            assert_eq!(
                encryptions.into_iter().flat_map(|job| job.finish()).count(),
                count
            );
            decryptions.extend(sealed.iter_mut().map(Packet::decryption));
            batch::decrypt(&mut decryptions).unwrap_err();
            assert_eq!(
                decryptions.into_iter().flat_map(|job| job.finish()).count(),
                count / 2
            );
        });
        assert_eq!(allocations, 0, "{}", backend.name());
    }
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn hashes_and_derivations_allocate_nothing() {
    let (messages, mut keys) = ([[7; 40]; 70], [Key::default(); 70]);
    for backend in Backend::available() {
        let prefix = RomulusH::with_backend(backend);
        let mut jobs = (messages.each_ref()).map(|message| batch::Hash::after(&prefix, message));
        assert_eq!(allocations_in(|| batch::hash(&mut jobs)), 0);
    }
    let derive = || batch::derive_keys(&[1; 32], &messages, &mut keys).unwrap();
    assert_eq!(allocations_in(derive), 0);
}
