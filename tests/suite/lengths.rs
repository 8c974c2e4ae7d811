//! The lengths at which a mode changes path, against the reference.

use crate::{
    aeads::{Scheme, test_each_aead},
    case::Case,
    scale::{scaled, thinned},
};

test_each_aead!(
    every_combination_of_block_counts,
    every_length_of_last_block
);
test_each_aead! {
    [skinny]:
    #[cfg_attr(miri, ignore = "too slow")]
    ends_around_counter_events,
}

/// Romulus-M and SUNDAE-GIFT decrypt with the MAC beside the keystream, and how the two chains line
/// up depends on both block counts, their parities, and whether each input ends in a full block.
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

/// The 56-bit LFSR first feeds back at step 56, and a one-byte index would wrap at 256.
fn ends_around_counter_events<A: Scheme>() {
    for blocks in [55, 56, 57, 255, 256, 257] {
        let len = 16 * blocks;
        for (ad_len, message_len) in [(len, 0), (0, len), (len - 17, 33)] {
            Case::of_lengths::<A>(ad_len, message_len).assert_matches_reference::<A>();
        }
    }
}

#[cfg(feature = "legacy")]
mod legacy {
    use super::*;
    use skinny_romulus::legacy::{RomulusN3, SkinnyAeadM1, SkinnyAeadM1Plus};

    /// The 24-bit LFSR first feeds back at step 24. A wrong constant there passes the official
    /// vectors, and shows from 325 bytes of associated data or 369 of message.
    #[test]
    fn romulus_n3_ends_around_its_feedback_step() {
        for (ad_len, message_len) in thinned((308..=365).zip(352..)) {
            Case::of_lengths::<RomulusN3>(ad_len, 0).assert_matches_reference::<RomulusN3>();
            Case::of_lengths::<RomulusN3>(0, message_len).assert_matches_reference::<RomulusN3>();
        }
    }

    /// The calls for a partial block and the tag may share a kernel with the full blocks, so each
    /// count comes with and without one. The 64-bit LFSR feeds back at step 64.
    fn assert_block_counts_hold<A: Scheme>(counts: impl IntoIterator<Item = usize>) {
        for blocks in counts {
            let (whole, ragged) = (16 * blocks, 16 * blocks + 1 + blocks % 15);
            for (ad_len, message_len) in [(0, whole), (whole, ragged), (ragged, 0)] {
                Case::of_lengths::<A>(ad_len, message_len).assert_matches_reference::<A>();
            }
        }
    }

    #[test]
    #[cfg_attr(miri, ignore = "too slow")]
    fn skinny_aead_takes_every_count_past_two_widths() {
        assert_block_counts_hold::<SkinnyAeadM1Plus>(0..=2 * 64 + 2);
    }

    /// M1 differs from M1+ only in its rounds.
    #[test]
    #[cfg_attr(miri, ignore = "too slow")]
    fn skinny_aead_m1_takes_counts_around_each_width() {
        let around = |width: usize| width - 2..=width + 1;
        assert_block_counts_hold::<SkinnyAeadM1>([8, 16, 32, 64].into_iter().flat_map(around));
    }
}
