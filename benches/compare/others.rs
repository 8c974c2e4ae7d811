//! The schemes that are not built on SKINNY: against libraries, other crates and
//! themselves.

use crate::blocks::{
    BULK_LEN, CHAIN_BLOCKS, DIRECTIONS, compare_block_counts, compare_slices_with_loops,
};
use crate::messages::{compare_with_libraries, on_each_backend, print_legend, print_table};
use crate::published_blocks::{Contender, chain, contest};
use crate::table::heading;
use crate::{Result, library::Library, options::Options};
use skinny_romulus::Backend;
use skinny_romulus::cipher::{Array, BlockCipherDecrypt, BlockCipherEncrypt, KeyInit, consts::U16};
use skinny_romulus::{camellia::Camellia128, gift::Gift128};
use skinny_romulus_harness::ciphers::{Direction, OTHER_CIPHERS};
use skinny_romulus_harness::schemes::{AEAD_OPERATIONS, OTHER_SCHEMES};
use std::hint::black_box;

type Key = Array<u8, U16>;

trait Cipher: BlockCipherEncrypt<BlockSize = U16> + BlockCipherDecrypt + 'static {}
impl<C: BlockCipherEncrypt<BlockSize = U16> + BlockCipherDecrypt + 'static> Cipher for C {}

pub(crate) fn can_time(library: &Library) -> bool {
    OTHER_SCHEMES
        .iter()
        .any(|scheme| library.implements(scheme.name))
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let backends = &options.backends();
    compare_messages(options);
    let names = ("GIFT-128", "gift-cipher");
    compare_with_crate(
        names,
        gift_cipher::Gift128::new,
        Gift128::with_backend,
        backends,
    )?;
    let names = ("Camellia-128", "camellia");
    compare_with_crate(
        names,
        camellia::Camellia128::new,
        Camellia128::with_backend,
        backends,
    )?;
    compare_block_counts(OTHER_CIPHERS, backends);
    compare_slices_with_loops(OTHER_CIPHERS, backends);
    Ok(())
}

fn compare_messages(options: &Options) {
    print_legend();
    let mut saeaes = Vec::new();
    for scheme in &OTHER_SCHEMES {
        compare_with_libraries(scheme, options);
        if !scheme.has_backends {
            saeaes.push((scheme.name.into(), (scheme.on)(Backend::detect())));
        } else if options.libraries_of(scheme.name).next().is_none() {
            print_table(
                scheme.name,
                &on_each_backend(scheme, options),
                &AEAD_OPERATIONS,
            );
        }
    }
    print_table("SAEAES over the aes crate", &saeaes, &AEAD_OPERATIONS);
}

fn compare_with_crate<Theirs: Cipher, Ours: Cipher>(
    (cipher, peer): (&str, &str),
    theirs: fn(&Key) -> Theirs,
    ours: fn(&Key, Backend) -> Ours,
    backends: &[Backend],
) -> Result<()> {
    let names = backends.iter().map(|backend| backend.name());
    let title = format!("{cipher}: nanoseconds, and speed relative to the first column");
    heading(&title, [peer].into_iter().chain(names));
    let key = Key::from_fn(|i| (37 * i + 11) as u8);
    let theirs = move || theirs(black_box(&key));
    let ours = |backend| move || ours(black_box(&key), backend);
    for (direction, verb) in DIRECTIONS {
        for (size, len) in [("16 KiB", BULK_LEN), ("one block", 16)] {
            let label = format!("{verb}, {size} and key set-up");
            contest(
                &label,
                (len, 1),
                backends,
                with_set_up(theirs, direction),
                &|backend| with_set_up(ours(backend), direction),
            )?;
        }
        let label = format!("{verb}, one block of a chain");
        contest(
            &label,
            (16, CHAIN_BLOCKS),
            backends,
            chained(theirs(), direction),
            &|backend| chained(ours(backend)(), direction),
        )?;
    }
    Ok(())
}

fn with_set_up<C: Cipher>(new: impl Fn() -> C + 'static, direction: Direction) -> Contender {
    Box::new(move |input, output| {
        let input = Array::slice_as_chunks(input).0;
        let output = Array::slice_as_chunks_mut(output).0;
        let result = match direction {
            Direction::Encrypt => new().encrypt_blocks_b2b(input, output),
            Direction::Decrypt => new().decrypt_blocks_b2b(input, output),
        };
        result.expect("equal lengths");
    })
}

fn chained(cipher: impl Cipher, direction: Direction) -> Contender {
    match direction {
        Direction::Encrypt => chain(move |block| cipher.encrypt_block(block)),
        Direction::Decrypt => chain(move |block| cipher.decrypt_block(block)),
    }
}
