//! Slices of blocks, which the library cuts into full widths, half widths and single blocks.

use crate::{
    block_case::{BlockCase, Call},
    case::random_bytes,
    ciphers::{VARIANTS, Variant, arrays, arrays_mut},
    scale::{scaled, thinned},
};
use skinny_romulus::{
    Backend,
    cipher::{
        InOutBuf,
        consts::{U8, U32},
    },
    mantis::Mantis7,
    skinny::{FlaggedTweakable, Skinny64_128, Skinny128_384Plus, Tweakable},
};

fn assert_counts_hold(variant: &'static Variant, counts: impl IntoIterator<Item = usize>) {
    let counts: Vec<_> = thinned(counts).collect();
    let longest = BlockCase::random(variant, *counts.last().unwrap());
    for backend in Backend::available() {
        let cipher = longest.cipher(backend);
        for &count in &counts {
            longest
                .prefix(count)
                .assert_holds_for(&*cipher, Call::Slice, backend.name());
        }
    }
}

macro_rules! test_every_count {
    ($($test:ident: $name:literal,)*) => {$(
        #[test]
        #[cfg_attr(miri, ignore = "too slow")]
        fn $test() {
            let variant = Variant::named($name);
            assert_counts_hold(variant, 0..=2 * variant.widest() + 9);
        }
    )*};
}

// The cost is quadratic, so this takes one type for each block size and number of tweak words.
test_every_count! {
    every_count_of_64_bit_blocks: "Skinny64_64",
    every_count_of_64_bit_blocks_with_one_tweak_word: "Tweakable<Skinny64_128, U8>",
    every_count_of_64_bit_blocks_with_two_tweak_words: "Tweakable<Skinny64_192, U16>",
    every_count_of_128_bit_blocks: "Skinny128_128",
    every_count_of_128_bit_blocks_with_one_tweak_word: "Tweakable<Skinny128_256, U16>",
    every_count_of_128_bit_blocks_with_two_tweak_words: "Tweakable<Skinny128_384Plus, U32>",
    every_count_of_mantis_blocks: "Mantis7",
}

#[cfg(feature = "camellia")]
test_every_count! {
    every_count_of_camellia_blocks: "Camellia128",
}

#[cfg(feature = "gift")]
test_every_count! {
    every_count_of_gift_64_blocks: "Gift64",
    every_count_of_gift_128_blocks: "Gift128",
}

#[test]
fn every_type_takes_counts_around_each_width() {
    for variant in thinned(VARIANTS) {
        let widths = [8, 4, 2, 1].map(|divisor| variant.widest() / divisor);
        let around = widths
            .into_iter()
            .flat_map(|width| [width - 1, width, width + 1]);
        let longest = scaled(5, 3) * variant.widest() / 2 + 1;
        assert_counts_hold(
            variant,
            [0, 1, 2, 3].into_iter().chain(around).chain([longest]),
        );
    }
}

/// The slice methods are inherent, so no function can be generic over them.
macro_rules! test_slice_methods {
    ($test:ident, $cipher:ty) => {
        #[test]
        fn $test() {
            let case = BlockCase::random(Variant::named(stringify!($cipher)), scaled(40, 3));
            for backend in Backend::available() {
                let cipher = <$cipher>::with_backend(case.key[..].try_into().unwrap(), backend);
                let encrypting: [SliceMethod; 3] = [
                    &|t, _, o| cipher.encrypt_blocks(arrays(t), arrays_mut(o)).is_ok(),
                    &|t, i, o| {
                        cipher
                            .encrypt_blocks_b2b(arrays(t), arrays(i), arrays_mut(o))
                            .is_ok()
                    },
                    &|t, _, o| {
                        cipher
                            .encrypt_blocks_inout(arrays(t), InOutBuf::from(arrays_mut(o)))
                            .is_ok()
                    },
                ];
                let decrypting: [SliceMethod; 3] = [
                    &|t, _, o| cipher.decrypt_blocks(arrays(t), arrays_mut(o)).is_ok(),
                    &|t, i, o| {
                        cipher
                            .decrypt_blocks_b2b(arrays(t), arrays(i), arrays_mut(o))
                            .is_ok()
                    },
                    &|t, _, o| {
                        cipher
                            .decrypt_blocks_inout(arrays(t), InOutBuf::from(arrays_mut(o)))
                            .is_ok()
                    },
                ];
                assert_only_equal_lengths_run(&case, [encrypting, decrypting]);
            }
        }
    };
}

test_slice_methods!(tweakable_needs_equal_lengths, Tweakable<Skinny128_384Plus, U32>);
test_slice_methods!(flagged_needs_equal_lengths, FlaggedTweakable<Skinny64_128, U8>);
test_slice_methods!(mantis_needs_equal_lengths, Mantis7);

/// Takes tweaks, input and output, and tells whether it ran. The in-place forms ignore the input.
type SliceMethod<'a> = &'a dyn Fn(&[u8], &[u8], &mut [u8]) -> bool;

fn assert_only_equal_lengths_run(case: &BlockCase, methods: [[SliceMethod; 3]; 2]) {
    let Variant {
        block_len,
        tweak_len,
        ..
    } = *case.variant;
    let count = case.plaintext.len() / block_len;
    for ((direction, input, expected), [in_place, b2b, inout]) in
        case.directions().into_iter().zip(methods)
    {
        let noise = random_bytes(4, input.len());
        for (method, before, reads_input) in [
            (in_place, input, false),
            (b2b, &noise, true),
            (inout, input, false),
        ] {
            let mut output = before.to_vec();
            assert!(method(&case.tweaks, input, &mut output), "{direction:?}");
            assert_eq!(output, expected, "{direction:?}");

            for fewer in [0, count - 1] {
                let mut counts = vec![[fewer, count, count], [count, fewer, fewer]];
                if reads_input {
                    counts.extend([[count, fewer, count], [fewer, count, fewer]]);
                    counts.extend([[count, count, fewer], [fewer, fewer, count]]);
                }
                for lens @ [tweaks, inputs, outputs] in counts {
                    let mut output = before.to_vec();
                    let ran = method(
                        &case.tweaks[..tweaks * tweak_len],
                        &input[..inputs * block_len],
                        &mut output[..outputs * block_len],
                    );
                    assert!(!ran && output == before, "{direction:?}, {lens:?}");
                }
            }
        }
    }
}
