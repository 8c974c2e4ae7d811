//! The kernels of `avx512` against those of `soft`, on a model of its vectors that any host can run.

use super::bitsliced::Bulk;
use super::kernel::{Blocks, HalfTk1, Job, Kernel, LaneCall, RoundKey};
use super::lanes::{Calls, Pieces, SlicedLanes};
use super::{halves, permute, soft::Soft, spec};
use crate::backend::arch::{Backend, Block, MAX_LANES, Watermark, WordJob, model::Model};
use core::array::from_fn;

fn noise<const N: usize>(seed: usize) -> [u8; N] {
    let mut state = seed as u32;
    from_fn(|_| {
        state = state.wrapping_mul(0x2c92_77b5).wrapping_add(0xac56_4b05);
        (state >> 24) as u8
    })
}

fn unrelated_calls() -> Calls {
    from_fn(|lane| LaneCall {
        block: noise(4 * lane),
        tweakey: from_fn(|word| noise(4 * lane + 1 + word)),
    })
}

fn assert_same_blocks(found: &[LaneCall], expected: &[LaneCall]) {
    for (lane, (found, expected)) in found.iter().zip(expected).enumerate() {
        assert_eq!(found.block, expected.block, "lane {lane}");
    }
}

type Narrow = Model<1>;

/// Runs `job` with the S-box of Zen 5, or else with that of the other cores.
fn run_on_model<J: Job>(is_zen_5: bool, mark: Watermark<'_>, job: J) -> J::Output {
    match is_zen_5 {
        true => permute::run_with::<permute::Whole, _, J>(Narrow::ZERO, mark, job),
        false => permute::run(Narrow::ZERO, mark, job),
    }
}

fn check_few_lanes(mark: Watermark<'_>, encrypt: impl Fn(&mut [LaneCall])) {
    for count in 1..=9 {
        let (found, expected) = (&mut unrelated_calls(), &mut unrelated_calls());
        encrypt(&mut found[..count]);
        Soft(mark).encrypt_lanes(&mut expected[..count]);
        assert_same_blocks(found, expected);
    }
}

#[test]
fn few_lanes_of_every_count() {
    Backend::detect().guard(|guard| {
        for is_zen_5 in [false, true] {
            check_few_lanes(guard.mark, |calls| {
                run_on_model(is_zen_5, guard.mark, calls)
            });
        }
    });
}

/// Every call of a kernel on the 8-bit S-box, except for unrelated lanes.
struct EveryCall;

impl Job for EveryCall {
    type Output = ([Block; 12], [Block; 4], [RoundKey; 40]);

    fn run<K: Kernel>(self, kernel: K) -> Self::Output {
        let word = |seed| kernel.load(&noise(seed));
        let mut pair = [word(1), word(2)];
        kernel.encrypt_two_blocks(&mut [word(3), word(4), word(5)], &mut pair);
        let hashed = pair.map(|block| kernel.store(kernel.output_map(block)));
        kernel.encrypt_two_domains(HalfTk1(0x4000_0000_0000_0095), word(6), &mut pair);

        let mut keys = kernel.expand::<8, 40>(&from_fn(noise));
        let mut calls = unrelated_calls();
        kernel.crypt_four::<8, false>(&keys, false, calls.first_chunk_mut().unwrap());
        kernel.crypt_four::<8, true>(&keys, true, calls[4..].first_chunk_mut().unwrap());
        let together = from_fn(|index| match index {
            0..8 => calls[index].block,
            8..10 => hashed[index % 2],
            _ => kernel.store(pair[index % 2]),
        });

        let schedule = &mut kernel.schedule::<40>(word(7), word(8));
        // The schedule is computed on the fly, and then stored.
        for expected_calls in [1, 1000] {
            kernel.expect_calls(schedule, expected_calls);
            kernel.encrypt(schedule, HalfTk1(3), None, &mut pair[0]);
            kernel.encrypt(schedule, HalfTk1(4), Some(word(9)), &mut pair[0]);
            kernel.encrypt_two_chains(schedule, [5, 6].map(HalfTk1), word(10), &mut pair);
        }
        kernel.encrypt_once(&mut [word(11), word(12), word(13)], &mut pair[1]);
        let singles = [
            kernel.store(pair[0]),
            kernel.store(pair[1]),
            kernel.crypt::<8, false>(&keys, Some(&from_fn(noise)), &noise(14)),
            kernel.crypt::<8, true>(&keys, None, &noise(15)),
        ];
        kernel.convert::<8, true>(&mut keys);
        (together, singles, keys)
    }
}

#[test]
fn singles_pairs_and_fours() {
    Backend::detect().guard(|guard| {
        for is_zen_5 in [false, true] {
            let found = run_on_model(is_zen_5, guard.mark, EveryCall);
            assert_eq!(found, EveryCall.run(Soft(guard.mark)));
        }
    });
}

/// Detection gives the rest of the tests only the host's own kind of core.
#[cfg(avx512)]
#[test]
fn the_processor_runs_the_code_of_both_cores() {
    for backend in Backend::avx512_for_each_core() {
        backend.guard(|guard| {
            check_few_lanes(guard.mark, |calls| super::dispatch::run(guard, calls));
            let found = super::dispatch::run(guard, EveryCall);
            assert_eq!(found, EveryCall.run(Soft(guard.mark)));
        });
    }
}

/// Takes the first `lanes` of a kernel through every step of a batch.
fn check_lanes(mark: Watermark<'_>, lanes: usize, kernel: &mut dyn SlicedLanes) {
    let (calls, expected) = (&mut unrelated_calls(), &mut unrelated_calls()[..lanes]);
    kernel.encrypt(calls, [true; 3]);
    Soft(mark).encrypt_lanes(expected);
    for (step, decrypts) in [false, true].into_iter().enumerate() {
        let inputs: [Block; MAX_LANES] = from_fn(|lane| noise(1000 * (step + 1) + lane));
        let pieces = &mut Pieces(inputs);
        kernel.feed(pieces, decrypts);
        for (lane, call) in expected.iter_mut().enumerate() {
            let output = from_fn(|at| inputs[lane][at] ^ spec::output_map(call.block[at]));
            assert_eq!(pieces.0[lane], output, "lane {lane}");
            crate::mode::xor_into(
                &mut call.block,
                if decrypts { &output } else { &inputs[lane] },
            );
            let tk1 = HalfTk1(u64::from_le_bytes(noise(if decrypts { 7 } else { lane })));
            (call.tweakey[0], calls[lane].tweakey[0]) = (tk1.to_block(), tk1.to_block());
        }
        match decrypts {
            false => kernel.encrypt_again(calls),
            true => kernel.encrypt_again_under(HalfTk1(u64::from_le_bytes(noise(7)))),
        }
        Soft(mark).encrypt_lanes(expected);
    }
    kernel.store(calls);
    assert_same_blocks(calls, expected);
}

#[test]
fn the_lanes_of_a_batch() {
    Backend::detect().guard(|guard| {
        let (zero, mark, mut checked) = (Model::<4>::ZERO, guard.mark, 0);
        halves::with_lanes(zero, mark, &mut |kernel| {
            check_lanes(mark, 64, kernel);
            checked += 1;
        });
        permute::planes::with_lanes(zero, mark, &mut |kernel| {
            check_lanes(mark, 32, kernel);
            checked += 1;
        });
        assert_eq!(checked, 2);
    });
}

/// One pass of 128 lanes, and a little of another.
fn check_slice<const BITS: usize, const DECRYPT: bool>(mark: Watermark<'_>, tweak_words: usize) {
    const LEN: usize = 16 * 133;
    let keys: [_; 40] = from_fn(|round| {
        let cells = u32::from_le_bytes([0xff >> (8 - BITS); 4]);
        [0, 1].map(|row| u32::from_le_bytes(noise(2 * round + row)) & cells)
    });
    let tweaks = &noise::<{ 2 * LEN }>(1)[..tweak_words * LEN];
    let (mut found, mut expected) = (noise::<LEN>(2), noise::<LEN>(2));
    let job = |blocks| Bulk::<BITS, DECRYPT> {
        keys: &keys,
        blocks: Blocks {
            tweak_words,
            tweaks,
            blocks,
        },
    };
    job(&mut found).run(Model::<4>::ZERO, mark);
    job(&mut expected).run(0u32, mark);
    assert_ne!(expected, noise(2));
    assert_eq!(found, expected, "{BITS} bits, {tweak_words} words of tweak");
}

#[test]
fn slices_of_blocks() {
    Backend::detect().guard(|guard| {
        for tweak_words in 0..=2 {
            check_slice::<8, false>(guard.mark, tweak_words);
            check_slice::<4, true>(guard.mark, tweak_words);
        }
    });
}
