//! Slices of SKINNY-128 blocks under one key, with or without a tweak for each.

use super::routines::{HALVES, INVERTED, Key, LANES, Routines, ZERO};
use crate::backend::arch::{Watermark, armv7a};
use crate::backend::skinny::kernel::{HalfTk1, RoundKey};
use crate::backend::skinny::stored::{blocks::Blocks, bulk::SliceKernel};
use crate::backend::skinny::{Strided, spec::MAX_ROUNDS};

#[derive(Clone, Copy)]
pub(crate) struct NeonSlices(pub(crate) armv7a::Neon);

impl SliceKernel for NeonSlices {
    const LANES: usize = LANES;
    const HAS_SKINNY_64: bool = false;

    #[inline(never)]
    fn crypt<const BITS: usize, const DECRYPT: bool>(
        self,
        mark: Watermark<'_>,
        shared: &[RoundKey],
        mut rest: Blocks<'_, BITS, DECRYPT>,
    ) {
        let (neon, state) = (Routines(self.0, mark), &mut [[ZERO; 8]; 4]);
        let keys = &mut [[[ZERO; 8]; 2]; MAX_ROUNDS][..shared.len()];
        let mut keys_are_ready = false;
        while !rest.blocks.is_empty() {
            let pass = rest.take(16 * LANES);
            if !keys_are_ready {
                for half in HALVES {
                    neon.spread(keys, half, shared, HalfTk1(0));
                }
            }
            keys_are_ready = pass.tweak_words == 0;
            if pass.tweak_words > 0 {
                add_tweaks(neon, keys, pass.tweaks, pass.tweak_words);
            }
            let (bytes, stride) = (pass.blocks, 16);
            let lanes = Strided { bytes, stride };
            neon.load(state, lanes.shared(), INVERTED);
            neon.crypt::<DECRYPT>(state, keys);
            neon.store(state, lanes, INVERTED);
        }
    }
}

#[inline(never)]
fn add_tweaks(neon: Routines<'_>, keys: &mut [Key], bytes: &[u8], words: usize) {
    let (planes, stride) = (&mut [[ZERO; 8]; 4], 16 * words);
    let tweaks = Strided { bytes, stride };
    neon.load(planes, tweaks, 0);
    for half in HALVES {
        neon.add_tk1(keys, half, planes);
    }
    if words == 2 {
        let sequences = &mut [[[ZERO; 40]; 4]; 2];
        neon.load(planes, tweaks.from(16), 0);
        neon.fill::<1>(sequences, planes);
        for half in HALVES {
            neon.add_tk2_and_tk3(keys, half, sequences);
        }
    }
}
