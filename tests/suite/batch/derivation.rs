//! `derive_keys` against the `hkdf` crate. It takes no backend, so a test beside its source covers
//! the slower ones.

use super::packets::MORE_THAN_LANES;
use crate::{case::random_bytes, scale::thinned};
use hkdf::Hkdf;
use skinny_romulus::{Key, RomulusH, batch};

fn assert_matches_hkdf(info_lens: impl Iterator<Item = usize>) {
    let infos: Vec<_> = (0..)
        .zip(info_lens)
        .map(|(seed, len)| random_bytes(seed, len))
        .collect();
    let (prk, hkdf) = Hkdf::<RomulusH>::extract(None, &infos.len().to_le_bytes());
    let mut keys = vec![Key::from([0xa5; 16]); infos.len()];
    batch::derive_keys(&prk.into(), &infos, &mut keys).unwrap();
    for (index, (info, key)) in infos.iter().zip(keys).enumerate() {
        let mut expected = Key::default();
        hkdf.expand(info, &mut expected).unwrap();
        assert_eq!(
            key,
            expected,
            "key {index} of {}, info of {} bytes",
            infos.len(),
            info.len()
        );
    }
}

/// HKDF appends a byte, so an info of 31 bytes fills a block, and one of 32 starts the next.
#[test]
fn infos_around_the_end_of_a_block_match_hkdf() {
    for len in thinned([0, 1, 30, 31, 32, 33, 62, 63, 64, 65]) {
        for count in [1, 4, MORE_THAN_LANES] {
            assert_matches_hkdf(std::iter::repeat_n(len, count));
        }
    }
}

#[test]
fn any_count_of_unequal_infos_matches_hkdf() {
    for count in thinned((0..=17).chain([31, 32, 33, 63, 64, 65, 2 * MORE_THAN_LANES])) {
        assert_matches_hkdf((0..count).map(|index| if index == 9 { 900 } else { 13 * index % 71 }));
    }
}

#[test]
fn slices_of_unequal_length_write_nothing() {
    let untouched = Key::from([0xa5; 16]);
    for (infos, keys) in [(0, 1), (1, 0), (3, 2), (2, 3), (70, 69), (69, 70)] {
        let mut keys = vec![untouched; keys];
        assert!(batch::derive_keys(&[1; 32], &vec!["info"; infos], &mut keys).is_err());
        assert!(keys.iter().all(|key| *key == untouched), "{infos} infos");
    }
}
