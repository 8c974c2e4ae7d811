//! Every block cipher on every backend, in both directions, by single blocks and by slices.

use crate::ciphers::{Direction, VARIANTS};
use crate::{block_case::BlockCase, fault, input::Input};
use skinny_romulus::Backend;

pub fn check(input: &mut Input<'_>) {
    let variant = &VARIANTS[input.below(VARIANTS.len())];
    let direction = input.pick(&[Direction::Encrypt, Direction::Decrypt]);
    let count = input.length(20, 2 * variant.widest() + 20);
    let key = input.bytes(variant.key_len);
    let tweaks = input.bytes(count * variant.tweak_len);
    let blocks = input.bytes(count * variant.block_len);

    let mut case = BlockCase::new(variant, direction, &key, &tweaks, &blocks);
    if fault::is_on("block") && count > variant.widest() {
        case.ciphertext[variant.widest() * variant.block_len] ^= 1;
    }
    for backend in Backend::available() {
        let (cipher, origin) = (case.cipher(backend), format!("block: {}", backend.name()));
        for call in case.calls() {
            case.assert_holds_for(&*cipher, call, &origin);
        }
    }
}
