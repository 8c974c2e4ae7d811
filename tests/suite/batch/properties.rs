//! Any count and any mix of lengths gives the results of single calls.

use super::packets::{Field, Members, Traffic, no_forgery, some_forgeries};
use crate::{
    properties::check_cases,
    scale::{scaled, thinned},
};
use proptest::{
    collection::vec,
    option,
    prelude::*,
    sample::{Index, select},
};
use std::iter::repeat_n;

/// Every count at which the vector kernel may be the cheapest, and those around each bitsliced
/// width and around the number of jobs that the scheduler ranks.
fn counts() -> Vec<usize> {
    [0..=13, 15..=21, 31..=34, 47..=49, 63..=65, 128..=130]
        .into_iter()
        .flatten()
        .filter(|&count| count <= scaled(usize::MAX, 21))
        .collect()
}

fn length() -> impl Strategy<Value = usize> {
    prop_oneof![
        2 => select(&[0, 0, 1, 15, 16, 17, 31, 32, 33, 48][..]),
        2 => 0..=48_usize,
        1 => 0..=scaled(160_usize, 48),
    ]
}

/// Mostly short packets, and up to three that are far longer in either part.
fn lengths(count: usize) -> impl Strategy<Value = Vec<(usize, usize)>> {
    let long = || 500..=1500_usize;
    let long_packet = prop_oneof![(length(), long()), (long(), length())];
    let long_packets = vec((any::<Index>(), long_packet), 0..=count.min(scaled(3, 0)));
    (vec((length(), length()), count), long_packets).prop_map(|(mut lengths, long_packets)| {
        for (position, long_packet) in long_packets {
            *position.get_mut(&mut lengths) = long_packet;
        }
        lengths
    })
}

fn random_batches_match_single_calls(members: Members) {
    let batches = select(counts()).prop_flat_map(|count| {
        let forgery = option::weighted(0.2, select(&Field::ALL[..]));
        (any::<u64>(), lengths(count), vec(forgery, count))
    });
    check_cases(16, batches, |(seed, lengths, forgeries)| {
        Traffic::new(members, seed, lengths).assert_round_trip(|index| forgeries[index]);
    });
}

#[test]
fn random_romulus_n_batches_match_single_calls() {
    random_batches_match_single_calls(Members::N);
}

#[test]
fn random_romulus_m_batches_match_single_calls() {
    random_batches_match_single_calls(Members::M);
}

#[test]
fn random_romulus_t_batches_match_single_calls() {
    random_batches_match_single_calls(Members::T);
}

#[test]
fn random_mixed_batches_match_single_calls() {
    random_batches_match_single_calls(Members::Mixed);
}

#[test]
fn every_count_near_a_width_matches_single_calls() {
    for count in thinned(counts()) {
        Traffic::varied(Members::Mixed, count).assert_round_trip(some_forgeries);
        // With equal lengths all lanes finish in the same pass.
        for members in thinned(Members::EACH) {
            Traffic::new(members, 1, repeat_n((3, 5), count)).assert_round_trip(no_forgery);
        }
    }
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn every_kind_of_padding_matches_single_calls() {
    let edges = [0, 1, 15, 16, 17, 31, 32, 33, 48, 49, 64];
    for members in Members::EACH {
        let lengths = edges
            .into_iter()
            .flat_map(|ad_len| edges.map(|len| (ad_len, len)));
        let traffic = Traffic::new(members, 2, lengths);
        traffic.assert_round_trip(no_forgery);
        traffic.assert_refuses_only(|_| Some(Field::Tag));
    }
}
