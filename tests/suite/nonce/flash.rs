//! The store in flash: its layout, its wear, and faults other than power cuts.

use super::chip::{Chip, TEARS};
use crate::scale::{scaled, thinned};
use embedded_storage::nor_flash::NorFlashErrorKind::Other;
use skinny_romulus::nonce::{Error, FlashStore};

const PAGE: usize = 128;
type Small = Chip<1, 4, PAGE>;

fn after_taking(pages: usize, values: u64) -> Small {
    let mut chip = Small::new(pages);
    let mut counter = chip.create().unwrap();
    (0..values).for_each(|value| assert_eq!(counter.take(), Ok(value)));
    chip
}

#[test]
fn a_range_must_be_two_or_more_whole_pages_of_the_flash() {
    let refusal = |start, end| FlashStore::new(Small::new(2), start..end).err();
    assert_eq!([refusal(0, 256), refusal(128, 512)], [None; 2]);
    for (start, end) in [(0, 0), (0, 128), (256, 0), (4, 260), (0, 260), (384, 640)] {
        assert_eq!(refusal(start, end), Some(Error::Layout));
    }
    let too_wide = FlashStore::new(Chip::<1, 8192, 16384>::new(0), 0..32768);
    assert_eq!(too_wide.err(), Some(Error::Layout));
    let mut widest = Chip::<1, 4096, 8192>::new(2);
    assert_eq!(widest.create().unwrap().take(), Ok(0));
}

#[test]
fn neither_blank_nor_damaged_flash_is_taken_for_zero() {
    assert_eq!(Small::new(2).resume().err(), Some(Error::Blank));
    let (mut zeroed, mut garbled) = (Small::new(2), after_taking(2, 1));
    zeroed.bytes.fill(0);
    garbled.bytes.iter_mut().step_by(16).for_each(|b| *b ^= 1);
    for mut chip in [zeroed, garbled] {
        let before = chip.bytes.clone();
        assert_eq!(chip.resume().err(), Some(Error::Damaged));
        assert_eq!(chip.create().err(), Some(Error::Damaged));
        assert_eq!(chip.bytes, before);
    }
}

#[test]
fn a_first_use_that_left_only_its_first_two_slots_torn_may_be_tried_again() {
    for (torn_slots, refusal) in [(1, None), (2, None), (3, Some(Error::Damaged))] {
        let mut chip = Small::new(2);
        (0..torn_slots).for_each(|slot| chip.bytes[PAGE + 16 * slot] = 0);
        assert_eq!(chip.resume().err(), refusal.or(Some(Error::Blank)));
        assert_eq!(chip.create().err(), refusal);
    }
}

#[test]
fn damage_within_one_page_loses_nothing_and_allows_no_new_start() {
    for (pages, values) in thinned([(2, 0), (2, 3), (2, 4), (3, 6), (4, 9)]) {
        let chip = after_taking(pages, values);
        let check = |damage: &dyn Fn(&mut [u8])| {
            let mut chip = chip.clone();
            damage(&mut chip.bytes);
            assert_eq!(chip.create().err(), Some(Error::InUse));
            assert_eq!(chip.resume().unwrap().take(), Ok(values));
            assert_eq!(chip.resume().unwrap().take(), Ok(values + 1));
        };
        for index in thinned(chip.range()) {
            check(&|bytes| bytes[index] ^= 1 << (index % 8));
        }
        for page in chip.range().step_by(PAGE) {
            check(&|bytes| bytes[page..][..PAGE].fill(0));
            check(&|bytes| bytes[page..][..PAGE].fill(0xff));
        }
    }
}

#[test]
fn two_damaged_pages_do_not_fall_back_on_older_ones() {
    let mut chip = after_taking(4, 5);
    assert_eq!(chip.clone().resume().unwrap().take(), Ok(5));
    chip.bytes[3 * PAGE..5 * PAGE].fill(0);
    assert_eq!(chip.resume().err(), Some(Error::Damaged));
}

#[test]
fn cuts_and_then_a_damaged_page_never_bring_back_an_old_bound() {
    for (pages, first_cut) in
        thinned((2..=4).flat_map(|pages| (0..14).map(move |cut| (pages, cut))))
    {
        for second_cut in 0..6 {
            let (mut chip, mut next) = (after_taking(pages, 0), 0);
            for cut in [(first_cut, TEARS[4]), (second_cut, TEARS[8])] {
                chip.cut = Some(cut);
                let mut counter = chip.resume().unwrap();
                while let Ok(value) = counter.take() {
                    next = value + 1;
                }
            }
            for page in chip.range().step_by(PAGE) {
                let mut chip = chip.clone();
                chip.bytes[page..][..PAGE].fill(0x5a);
                match chip.resume().and_then(|mut counter| counter.take()) {
                    Ok(value) => assert!(
                        value >= next,
                        "{pages} pages, cuts {first_cut} and {second_cut}"
                    ),
                    Err(error) => assert_eq!(error, Error::Damaged),
                }
            }
        }
    }
}

/// An erase that is cut short may blank only the end of a page, which then looks sound but is out of date.
#[test]
fn a_page_that_has_lost_its_last_records_is_not_the_one_kept() {
    for stale in [1, 2] {
        let mut chip = after_taking(2, 3);
        chip.bytes[stale * PAGE..][32..PAGE].fill(0xff);
        // The first erase finishes, and then the power fails.
        chip.cut = Some((1, TEARS[0]));
        assert_eq!(chip.resume().unwrap().take(), Err(Error::Medium(Other)));
        assert_eq!(chip.resume().unwrap().take(), Ok(3));
    }
}

#[test]
fn any_failed_read_gives_nothing() {
    // Starting and the first write each read all 16 slots, and the write reads back its 4.
    for read in thinned(0..36) {
        let mut chip = after_taking(2, 3);
        chip.failing_read = Some(read);
        let outcome = chip.resume().and_then(|mut counter| counter.take());
        assert_eq!(outcome, Err(Error::Medium(Other)));
        assert!(chip.resume().unwrap().take().unwrap() >= 3);
    }
}

#[test]
fn a_write_that_is_not_kept_gives_nothing() {
    let mut chip = after_taking(2, 3);
    chip.is_worn_out = true;
    for _ in 0..3 {
        assert_eq!(chip.resume().unwrap().take(), Err(Error::WornOut));
    }
    chip.is_worn_out = false;
    assert_eq!(chip.resume().unwrap().take(), Ok(3));
}

#[test]
fn every_page_wears_alike() {
    let rounds = scaled(30, 2);
    for pages in thinned(2..=5) {
        // A page takes four bounds, and the first use is one of them.
        let filled = after_taking(pages, (4 * rounds * pages - 1) as u64);
        let mut reset = after_taking(pages, 0);
        for _ in 1..rounds * pages {
            reset.resume().unwrap().take().unwrap();
        }
        for chip in [filled, reset] {
            assert_eq!(chip.erases[1..=pages], vec![2 * rounds; pages]);
        }
    }
}
