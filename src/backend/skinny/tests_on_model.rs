//! The kernels of `avx512` against those of `soft`, on a model of its vectors that any host can run.

use super::chain::SoftKernel;
use super::chain::permute::{Permute, Tuning, sbox_carry::Carry, sbox_whole::Whole};
use super::kernel::{ChainKernel, Enter, HalfTk1, Kernel, LaneCall, RoundKey};
use super::lanes::kernel::{Calls, Lend, MAX_LANES, Pieces, SlicedLanes};
use super::lanes::{cells::CellLanes, halves::HalfLanes};
use super::runs::kernel::{Lend as _, RunKeys, RunLanes};
use super::runs::{Buffers, words::OnWords};
use super::spec;
use super::stored::{blocks::Blocks, bulk::SliceKernel};
use crate::backend::arch::{Block, Integers, Watermark, Word, model::Model};
use crate::backend::{Backend, Guard};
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

fn soft(mark: Watermark<'_>) -> SoftKernel<'_> {
    SoftKernel::new(Integers, mark)
}

/// The tuning of `avx512`. The backend itself is not built for every host.
#[derive(Clone, Copy)]
struct EightLanes;

impl<V> Tuning<V> for EightLanes {
    const LANES: usize = 8;
}

fn check_few_blocks(mark: Watermark<'_>, kernel: impl Kernel) {
    for count in 1..=9 {
        let (found, expected) = (&mut unrelated_calls(), &mut unrelated_calls());
        kernel.encrypt_lanes(&mut found[..count]);
        soft(mark).encrypt_lanes(&mut expected[..count]);
        assert_same_blocks(found, expected);
    }
    assert_eq!(every_call(kernel), every_call(soft(mark)));
}

/// Every call of a kernel on the 8-bit S-box, except for unrelated lanes.
fn every_call<K: Kernel>(kernel: K) -> ([Block; 12], [Block; 4], [RoundKey; 40]) {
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

#[test]
fn a_few_blocks_with_the_sbox_of_either_core() {
    Backend::detect().guard(|Guard { mark, .. }| {
        let zero = Model::<1>::ZERO;
        check_few_blocks(mark, Permute::<_, Carry, EightLanes>::new(zero, mark));
        check_few_blocks(mark, Permute::<_, Whole, EightLanes>::new(zero, mark));
    });
}

/// Detection gives the rest of the tests only the host's own kind of core.
#[cfg(avx512)]
#[test]
fn the_processor_runs_the_code_of_both_cores() {
    use crate::backend::arch::{Isa, x86};
    use crate::backend::targets::{avx512::*, with_kernel};

    if let Some(isa) = x86::Avx512::detect() {
        Backend::detect().guard(|Guard { mark, .. }| {
            with_kernel::<Avx512, _>(isa, mark, |kernel| check_few_blocks(mark, kernel));
            with_kernel::<Avx512OnZen5, _>(isa, mark, |kernel| check_few_blocks(mark, kernel));
        });
    }
}

/// Takes the first `lanes` of a kernel through every step of a batch.
fn check_lanes(mark: Watermark<'_>, lanes: usize, kernel: &mut dyn SlicedLanes) {
    let (calls, expected) = (&mut unrelated_calls(), &mut unrelated_calls()[..lanes]);
    kernel.encrypt(calls, [true; 3]);
    soft(mark).encrypt_lanes(expected);
    for (step, decrypts) in [false, true].into_iter().enumerate() {
        let inputs: [Block; MAX_LANES] = from_fn(|lane| noise(1000 * (step + 1) + lane));
        let pieces = &mut Pieces(inputs);
        kernel.feed(calls, pieces, decrypts);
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
        kernel.encrypt_again(
            calls,
            decrypts.then_some(HalfTk1(u64::from_le_bytes(noise(7)))),
        );
        soft(mark).encrypt_lanes(expected);
    }
    kernel.store(calls);
    assert_same_blocks(calls, expected);
}

#[test]
fn the_lanes_of_a_batch() {
    Backend::detect().guard(|guard| {
        let (zero, mark, mut checked) = (Model::<4>::ZERO, guard.mark, 0);
        HalfLanes::lend(zero, mark, &mut |kernel| {
            check_lanes(mark, 64, kernel);
            checked += 1;
        });
        CellLanes::lend(zero, mark, &mut |kernel| {
            check_lanes(mark, 32, kernel);
            checked += 1;
        });
        assert_eq!(checked, 2);
    });
}

#[test]
fn a_kernel_with_only_the_required_method() {
    struct Minimal<'a>(Watermark<'a>);

    impl SlicedLanes for Minimal<'_> {
        fn encrypt(&mut self, calls: &mut Calls, _: [bool; 3]) {
            soft(self.0).encrypt_lanes(&mut calls[..8]);
        }
    }
    Backend::detect().guard(|guard| check_lanes(guard.mark, 8, &mut Minimal(guard.mark)));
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
    let bulk = |blocks| Blocks::<BITS, DECRYPT> {
        tweak_words,
        tweaks,
        blocks,
    };
    Model::<4>::ZERO.crypt(mark, &keys, bulk(&mut found));
    0u32.crypt(mark, &keys, bulk(&mut expected));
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

/// Takes 100 segments through every step of a run. They do not fill the lanes, and a line does not
/// fill their stride.
fn every_step_of_a_run(kernel: &mut dyn RunLanes, bytes: &mut [u8]) {
    let (buffers, tk1) = (&mut Buffers::in_place(bytes, 83), |seed| {
        Some(HalfTk1(seed))
    });
    kernel.restart(&noise(1));
    kernel.absorb(buffers.input(), 3, &[None, tk1(2), None, tk1(3)]);
    kernel.encrypt(HalfTk1(u64::from_le_bytes(noise(4))));
    kernel.feed(buffers, 0, &[tk1(5), tk1(6), tk1(7), tk1(8)], false);
    kernel.feed(buffers, 67, &[None], true);
}

#[test]
fn the_segments_of_a_run() {
    fn on<W: Word>(proof: W, mark: Watermark<'_>) -> [u8; 83 * 100] {
        let mut bytes = noise(9);
        for (pass, bytes) in bytes.chunks_mut(83 * W::LANES).enumerate() {
            let keys = RunKeys {
                prefix: noise(10),
                round_keys: &mut from_fn(|round| {
                    [0, 1].map(|row| u32::from_le_bytes(noise(2 * round + row)))
                }),
                nonces: &from_fn(|lane| {
                    (u128::from_le_bytes(noise(W::LANES * pass + lane)) << 64).to_le_bytes()
                }),
            };
            OnWords::<W>::lend(proof, mark, keys, &mut |kernel| {
                every_step_of_a_run(kernel, bytes)
            });
        }
        bytes
    }
    Backend::detect().guard(|Guard { mark, .. }| {
        assert_ne!(on(0u32, mark), noise(9));
        assert_eq!(on(Model::<4>::ZERO, mark), on(0u32, mark));
    });
}
