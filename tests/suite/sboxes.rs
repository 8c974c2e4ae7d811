//! Every value in every cell, through the first and the last S-box layer. Decrypting the same
//! blocks does the same for the inverse.

use crate::{
    block_case::BlockCase,
    case::random_bytes,
    ciphers::{Direction, Reference, Variant},
    reference::cells::pack,
};
use std::array::from_fn;

/// The tweakey is the same for all blocks, so adding it only reorders the values of a cell.
fn assert_every_cell_value_holds(name: &str) {
    let variant = Variant::named(name);
    let values = 1 << (variant.block_len / 2);
    // Neighbours differ, so that a carry or a shift from one cell into another shows.
    let state = |first: usize| from_fn(|cell| ((first + 37 * cell) % values) as u8);
    let states = (0..values).map(|first| pack(state(first), variant.block_len));

    let plaintext: Vec<_> = states.clone().flatten().collect();
    let ciphertext: Vec<_> = match variant.reference {
        Reference::Skinny(skinny) => states
            .flat_map(|state| skinny.linear_layer(&state))
            .collect(),
        Reference::Mantis(_) | Reference::Camellia(_) => plaintext.clone(),
        Reference::Gift(_) => unreachable!("any few blocks reach all 16 values of its S-box"),
    };
    let key = random_bytes(1, variant.key_len);
    let tweaks = random_bytes(2, variant.tweak_len).repeat(values);
    for (direction, input) in [
        (Direction::Encrypt, plaintext),
        (Direction::Decrypt, ciphertext),
    ] {
        // Enough copies to fill the widest kernel.
        let copies = variant.widest().div_ceil(values);
        let (tweaks, input) = (tweaks.repeat(copies), input.repeat(copies));
        BlockCase::new(variant, direction, &key, &tweaks, &input).assert_holds();
    }
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn skinny_64() {
    assert_every_cell_value_holds("Skinny64_64");
    assert_every_cell_value_holds("Tweakable<Skinny64_128, U8>");
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn skinny_128() {
    assert_every_cell_value_holds("Skinny128_128");
    assert_every_cell_value_holds("Tweakable<Skinny128_256, U16>");
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn mantis() {
    assert_every_cell_value_holds("Mantis7");
}

#[test]
#[cfg(feature = "camellia")]
#[cfg_attr(miri, ignore = "too slow")]
fn camellia() {
    assert_every_cell_value_holds("Camellia128");
}
