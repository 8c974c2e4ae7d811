//! Blocks under consecutive tweaks, against the reference with every tweak written out.

use crate::{
    block_case::{BlockCase, Call},
    case::random_bytes,
    ciphers::{VARIANTS, Variant, arrays, arrays_mut},
    scale::{scaled, thinned},
};
use skinny_romulus::{Backend, cipher::KeyInit, mantis::Mantis7};

pub(crate) fn counting_from(
    variant: &'static Variant,
    first_tweak: &[u8],
    count: usize,
) -> BlockCase {
    let key = random_bytes(1, variant.key_len);
    let plaintext = random_bytes(3, count * variant.block_len);
    BlockCase::consecutive(variant, &key, first_tweak, &plaintext)
}

fn tweakable() -> impl Iterator<Item = &'static Variant> {
    thinned(VARIANTS.iter().filter(|variant| variant.tweak_len > 0))
}

fn assert_holds(case: &BlockCase) {
    for backend in Backend::available() {
        case.assert_holds_for(&*case.cipher(backend), Call::Consecutive, backend.name());
    }
}

/// The library writes out the tweaks for one pass of the widest kernel at a time. Here the count
/// wraps around to zero in the second pass.
#[test]
fn counting_goes_on_from_one_pass_to_the_next() {
    for variant in tweakable() {
        let pass = scaled(variant.widest(), 4);
        let mut first_tweak = vec![0xff; variant.tweak_len];
        first_tweak[..2].copy_from_slice(&(u16::MAX - pass as u16 - 2).to_le_bytes());
        let longest = counting_from(variant, &first_tweak, 2 * pass + 3);
        for count in thinned([0, 1, 2, 3, pass - 1, pass, pass + 1, 2 * pass + 3]) {
            assert_holds(&longest.prefix(count));
        }
    }
}

/// The byte that takes the carry either gains its top bit or keeps it. Neither may carry further.
#[test]
fn carry_stops_at_any_byte() {
    for variant in tweakable() {
        for stop in thinned(1..variant.tweak_len) {
            for stopper in [0x7f, 0xfe] {
                let mut first_tweak = vec![0xff; variant.tweak_len];
                (first_tweak[0], first_tweak[stop]) = (0xfe, stopper);
                assert_holds(&counting_from(variant, &first_tweak, 3));
            }
        }
    }
}

/// One macro gives every type these two forms, on top of the `inout` form that is tested above.
#[test]
fn in_place_and_b2b_agree_and_unequal_lengths_write_nothing() {
    let first = 0x1ff_u64.to_le_bytes().into();
    let case = counting_from(Variant::named("Mantis7"), &[0xff, 1, 0, 0, 0, 0, 0, 0], 3);
    let (plaintext, ciphertext) = (arrays(&case.plaintext), arrays(&case.ciphertext));
    let cipher = Mantis7::new_from_slice(&case.key).unwrap();
    let mut bytes = case.plaintext.clone();
    let blocks = arrays_mut(&mut bytes);

    cipher.encrypt_consecutive(&first, blocks);
    assert_eq!(blocks, ciphertext);
    cipher.decrypt_consecutive(&first, blocks);
    assert_eq!(blocks, plaintext);

    assert!(
        cipher
            .encrypt_consecutive_b2b(&first, &plaintext[1..], blocks)
            .is_err()
    );
    assert!(
        cipher
            .decrypt_consecutive_b2b(&first, ciphertext, &mut blocks[1..])
            .is_err()
    );
    assert_eq!(blocks, plaintext);

    cipher
        .encrypt_consecutive_b2b(&first, plaintext, blocks)
        .unwrap();
    assert_eq!(blocks, ciphertext);
    cipher
        .decrypt_consecutive_b2b(&first, ciphertext, blocks)
        .unwrap();
    assert_eq!(blocks, plaintext);
}
