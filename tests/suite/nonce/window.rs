//! The replay window, against a plain set.

use super::memory::Memory;
use crate::properties::check_cases;
use proptest::{collection::vec, prelude::*};
use skinny_romulus::nonce::{Error, ReplayWindow};
use std::collections::BTreeSet;

#[test]
fn a_window_takes_24_bytes() {
    assert_eq!(size_of::<ReplayWindow>(), 24);
}

#[test]
fn only_create_starts_a_window_and_only_once() {
    let store = &mut &Memory::default();
    assert_eq!(ReplayWindow::resume(store, 4).err(), Some(Error::Blank));
    assert!(ReplayWindow::create(store, 4).unwrap().is_fresh(0));
    assert_eq!(ReplayWindow::create(store, 4).err(), Some(Error::InUse));
}

#[test]
fn windows_that_share_a_store_by_mistake_let_no_replay_through() {
    let store = &mut &Memory::default();
    let mut ahead = ReplayWindow::create(store, 4).unwrap();
    let mut behind = ReplayWindow::resume(store, 4).unwrap();
    assert_eq!(
        [ahead.record(store, 1000), behind.record(store, 1)],
        [Ok(()); 2]
    );
    assert!(!ReplayWindow::resume(store, 4).unwrap().is_fresh(1000));
}

#[test]
fn a_window_agrees_with_a_set_through_restarts_and_failures() {
    let start = prop_oneof![Just(0), any::<u64>(), u64::MAX - 300..];
    let lease = prop_oneof![0..20_u32, Just(100), Just(u32::MAX)];
    let step = prop_oneof![-4..5_i64, -70..70_i64, 62..67_i64, -66..-61_i64];
    let events = vec((step, 0..20), 0..150);
    check_cases(200, (start, lease, events), |(start, lease, events)| {
        let store = &mut &Memory::default();
        let mut window = ReplayWindow::create(store, lease).unwrap();
        let (mut accepted, mut floor, mut bound) = (BTreeSet::new(), 0, 0);
        for (step, event) in events {
            if event == 0 {
                store.fails.set(false);
                (window, floor) = (ReplayWindow::resume(store, lease).unwrap(), bound);
                assert!(accepted.iter().all(|&value| !window.is_fresh(value)));
            }
            store.fails.set(event == 1);
            let newest = accepted.last().copied();
            let value = newest.unwrap_or(start).saturating_add_signed(step);
            let is_fresh = (floor..u64::MAX).contains(&value)
                && !accepted.contains(&value)
                && newest.unwrap_or(0).saturating_sub(value) < ReplayWindow::LEN;
            assert_eq!(window.is_fresh(value), is_fresh);

            let outcome = window.record(store, value);
            if !is_fresh {
                assert_eq!(outcome, Err(Error::Replayed));
            } else if value >= bound && store.fails.get() {
                assert_eq!(outcome, Err(Error::Medium(())));
            } else {
                assert_eq!(outcome, Ok(()));
                accepted.insert(value);
                if value >= bound {
                    bound = value.saturating_add(lease.max(1).into());
                }
            }
            assert_eq!(store.bound.get(), Some(bound));
        }
    });
}
