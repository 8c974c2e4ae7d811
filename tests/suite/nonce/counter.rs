//! The counter, on a store that does as it is told.

use super::memory::Memory;
use skinny_romulus::nonce::{self, Counter, Direction, Error};

#[test]
fn a_write_covers_a_lease_and_a_reset_skips_the_rest() {
    for (lease, saves, after_reset) in [(0, 10, 10), (1, 10, 10), (4, 3, 12), (10, 1, 10)] {
        let store = Memory::default();
        let mut counter = Counter::create(&store, lease).unwrap();
        for value in 0..10 {
            assert_eq!(counter.take(), Ok(value));
            assert!(store.bound.get() > Some(value));
        }
        assert_eq!(store.saves.get(), 1 + saves);
        let mut counter = Counter::resume(&store, lease).unwrap();
        assert_eq!(counter.take(), Ok(after_reset));
    }
}

#[test]
fn only_create_starts_a_store_and_only_once() {
    let store = Memory::default();
    assert_eq!(Counter::resume(&store, 4).err(), Some(Error::Blank));
    Counter::create(&store, 4).unwrap();
    assert_eq!(Counter::create(&store, 4).err(), Some(Error::InUse));
}

#[test]
fn a_failing_store_gives_nothing_until_it_recovers() {
    let store = Memory::default();
    let mut counter = Counter::create(&store, 4).unwrap();
    store.fails.set(true);
    assert_eq!(Counter::create(&store, 4).err(), Some(Error::Medium(())));
    assert_eq!(Counter::resume(&store, 4).err(), Some(Error::Medium(())));
    assert_eq!(
        [counter.take(), counter.take()],
        [Err(Error::Medium(())); 2]
    );
    store.fails.set(false);
    assert_eq!((counter.take(), store.bound.get()), (Ok(0), Some(4)));
}

#[test]
fn the_values_run_out_and_do_not_wrap() {
    let store = Memory::default();
    store.bound.set(Some(u64::MAX - 1));
    let mut counter = Counter::resume(&store, u32::MAX).unwrap();
    assert_eq!(counter.take(), Ok(u64::MAX - 1));
    assert_eq!(counter.take(), Err(Error::Exhausted));
    let mut counter = Counter::resume(&store, 1).unwrap();
    assert_eq!(counter.take(), Err(Error::Exhausted));
}

#[test]
fn a_nonce_has_the_documented_layout() {
    let (store, device, value) = (Memory::default(), 0x0403_0201, 0x0c0b_0a09_0807_0605);
    assert_eq!(
        nonce::compose(device, value, Direction::FromDevice),
        [1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 0, 0, 0, 0]
    );
    store.bound.set(Some(value));
    let mut counter = Counter::resume(&store, 4).unwrap();
    counter.take().unwrap();
    assert_eq!(
        counter.nonce(device, Direction::ToDevice).unwrap(),
        [1, 2, 3, 4, 6, 6, 7, 8, 9, 10, 11, 12, 1, 0, 0, 0]
    );
}
