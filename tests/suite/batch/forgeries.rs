//! A forged packet gets its ciphertext back, and its neighbours open as if it were not there.

use super::packets::{Field, MORE_THAN_LANES, Members, Traffic};
use crate::scale::thinned;
use std::iter::repeat_n;

/// Equal jobs are given lanes in order, so job `i` meets lane `i`, and all verdicts fall in the
/// same pass.
fn uniform_traffic() -> impl Iterator<Item = Traffic> {
    Members::EACH
        .into_iter()
        .map(|members| Traffic::new(members, 4, repeat_n((5, 11), 64)))
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn lone_forgery_is_refused_in_every_lane() {
    for traffic in uniform_traffic() {
        for lane in 0..traffic.sealed.len() {
            traffic.assert_refuses_only(|index| (index == lane).then_some(Field::ALL[lane % 4]));
        }
    }
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn every_field_is_checked_in_every_lane() {
    for traffic in uniform_traffic() {
        for field in Field::ALL {
            for parity in [0, 1] {
                traffic.assert_refuses_only(|index| (index % 2 == parity).then_some(field));
            }
        }
    }
}

#[test]
fn batch_of_nothing_but_forgeries_is_restored() {
    for members in thinned(Members::ALL) {
        let traffic = Traffic::varied(members, MORE_THAN_LANES);
        for field in thinned(Field::ALL) {
            traffic.assert_refuses_only(|_| Some(field));
        }
    }
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn every_tag_bit_is_checked() {
    // Job `i` has bit `11 * i` flipped, and 11 is coprime to 128.
    for members in Members::EACH {
        Traffic::new(members, 5, repeat_n((0, 1), 128)).assert_refuses_only(|_| Some(Field::Tag));
    }
}
