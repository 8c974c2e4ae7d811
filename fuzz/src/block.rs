//! Every block cipher on every backend, in both directions, by single blocks, by slices, and under
//! consecutive tweaks.

use crate::ciphers::{Direction, VARIANTS, Variant};
use crate::{block_case::BlockCase, fault, input::Input};
use skinny_romulus::Backend;

pub fn check(input: &mut Input<'_>) {
    let variant = &VARIANTS[input.below(VARIANTS.len())];
    let direction = input.pick(&[Direction::Encrypt, Direction::Decrypt]);
    let count = input.length(20, 2 * variant.widest() + 20);
    let key = input.bytes(variant.key_len);
    let blocks = input.bytes(count * variant.block_len);
    let (name, mut case) = if variant.tweak_len > 0 && input.one_in(2) {
        let first_tweak = about_to_carry(input, variant);
        (
            "consecutive",
            BlockCase::consecutive(variant, &key, &first_tweak, &blocks),
        )
    } else {
        let tweaks = input.bytes(count * variant.tweak_len);
        (
            "block",
            BlockCase::new(variant, direction, &key, &tweaks, &blocks),
        )
    };

    if fault::is_on(name) && count > variant.widest() {
        case.ciphertext[variant.widest() * variant.block_len] ^= 1;
    }
    for backend in Backend::available() {
        let (cipher, origin) = (case.cipher(backend), format!("{name}: {}", backend.name()));
        for call in case.calls() {
            case.assert_holds_for(&*cipher, call, &origin);
        }
    }
}

/// A tweak whose lowest byte, when it overflows, carries through any number of the others.
fn about_to_carry(input: &mut Input<'_>, variant: &Variant) -> Vec<u8> {
    let mut tweak = input.bytes(variant.tweak_len);
    tweak[1..=input.below(variant.tweak_len)].fill(0xff);
    tweak
}
