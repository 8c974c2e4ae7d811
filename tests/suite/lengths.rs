//! The lengths at which a mode changes path, against the reference.

use crate::{
    aeads::{Scheme, test_each_aead},
    case::Case,
    scale::{scaled, thinned},
};

test_each_aead! {
    every_combination_of_block_counts,
    every_length_of_last_block,
    #[cfg_attr(miri, ignore = "too slow")]
    ends_around_counter_events,
}

/// Romulus-M decryption runs its MAC beside its keystream, and how the two chains line up depends
/// on both block counts, their parities, and whether each input ends in a full block.
fn every_combination_of_block_counts<A: Scheme>() {
    let lens = || (0..=scaled(9, 5)).flat_map(|blocks| [16 * blocks, 16 * blocks + 1 + blocks]);
    for ad_len in thinned(lens()) {
        for message_len in thinned(lens()) {
            Case::of_lengths::<A>(ad_len, message_len).assert_matches_reference::<A>();
        }
    }
}

fn every_length_of_last_block<A: Scheme>() {
    for len in thinned(33..=64) {
        for (ad_len, message_len) in thinned([(len, 0), (0, len), (len, len), (len - 16, len)]) {
            Case::of_lengths::<A>(ad_len, message_len).assert_matches_reference::<A>();
        }
    }
}

/// The LFSR first feeds back at step 56, and a one-byte index would wrap at 256.
fn ends_around_counter_events<A: Scheme>() {
    for blocks in [55, 56, 57, 255, 256, 257] {
        let len = 16 * blocks;
        for (ad_len, message_len) in [(len, 0), (0, len), (len - 17, 33)] {
            Case::of_lengths::<A>(ad_len, message_len).assert_matches_reference::<A>();
        }
    }
}
