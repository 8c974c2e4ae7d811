//! Long messages, whose lanes make *runs*: many passes without leaving bitsliced form. A run needs
//! a bitsliced kernel, and every busy lane in the middle of a Romulus-N or -M message.
#![cfg(not(miri))]

use super::packets::{Field, Members, Traffic, some_forgeries};
use std::iter::repeat_n;

/// Enough that the narrower bitsliced kernel is the cheapest on every backend that has one.
const COMPANY: usize = 24;
/// Past block 56, where the counter first feeds back.
const PAST_FEEDBACK: usize = 60 * 16;

/// Restoring is a round of its own, so it makes runs only if most of the batch is forged.
fn assert_holds_and_restores(traffic: &Traffic) {
    traffic.assert_round_trip(some_forgeries);
    traffic.assert_refuses_only(|index| (index != 1).then_some(Field::Body));
}

/// Lanes in step share one counter. These end at different times, so each must get it back.
#[test]
fn lanes_in_step_match_single_calls() {
    for members in [Members::N, Members::M] {
        for count in [COMPANY, 64] {
            let lengths =
                (0..count).map(|index| (16, PAST_FEEDBACK + 80 * (index / 20) + index % 3));
            assert_holds_and_restores(&Traffic::new(members, 6, lengths));
        }
    }
}

/// Unequal associated data puts each lane at another block of its message, and a refilled lane is
/// far behind the rest.
#[test]
fn lanes_out_of_step_match_single_calls() {
    for (members, count) in [(Members::N, 90), (Members::M, COMPANY)] {
        let lengths = (0..count).map(|index| (32 * (index % 5), PAST_FEEDBACK + 5 * index));
        assert_holds_and_restores(&Traffic::new(members, 7, lengths));
    }
}

/// With no associated data both members open the same block in the same pass, in different domains.
/// A lane of Romulus-T among them prevents a run for as long as it is busy.
#[test]
fn members_side_by_side_match_single_calls() {
    for members in [Members::NAndM, Members::Mixed] {
        for ad_len in [0, 40] {
            let lengths = repeat_n((ad_len, PAST_FEEDBACK), 2 * COMPANY);
            assert_holds_and_restores(&Traffic::new(members, 8, lengths));
        }
    }
}

#[test]
fn every_length_around_the_shortest_run_matches_single_calls() {
    for len in [48, 49, 64, 65, 80, 81, 96, 97] {
        assert_holds_and_restores(&Traffic::new(
            Members::NAndM,
            9,
            repeat_n((0, len), COMPANY),
        ));
    }
}

/// Only many long messages together take a lane past 256 blocks, as a few would run alone.
#[test]
fn many_very_long_messages_match_single_calls() {
    for members in Members::EACH {
        let lengths = (0..COMPANY).map(|index| (1000 + index, 4100 + 3 * index));
        Traffic::new(members, 3, lengths).assert_round_trip(some_forgeries);
    }
}

/// Two to four lanes run on the vector kernel, which has counters to get right too.
#[test]
fn a_few_long_messages_match_single_calls() {
    for members in Members::ALL {
        for count in 2..=4 {
            let lengths = (0..count).map(|index| (index, PAST_FEEDBACK + 9 * index));
            assert_holds_and_restores(&Traffic::new(members, 10, lengths));
        }
    }
}
