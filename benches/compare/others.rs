//! The schemes that are not built on SKINNY: against libraries, the `gift-cipher` crate and
//! themselves.

use crate::blocks::{BULK_LEN, CHAIN_BLOCKS, DIRECTIONS, compare_slices_with_loops};
use crate::messages::{compare_with_libraries, on_each_backend, print_legend, print_table};
use crate::published_blocks::{Contender, chain, contest};
use crate::table::{BackendTable, heading};
use crate::{Result, library::Library, options::Options};
use skinny_romulus::Backend;
use skinny_romulus::cipher::{Array, BlockCipherDecrypt, BlockCipherEncrypt, KeyInit, consts::U16};
use skinny_romulus::gift::Gift128;
use skinny_romulus_harness::ciphers::{Direction, GIFT_CIPHERS, Task};
use skinny_romulus_harness::schemes::{AEAD_OPERATIONS, OTHER_SCHEMES};
use std::hint::black_box;

/// Dense where a slice starts to beat a loop, and then the widths of the kernels.
const BLOCK_COUNTS: [usize; 12] = [1, 2, 3, 4, 6, 8, 12, 16, 32, 64, 128, 1024];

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
    compare_with_gift_cipher(backends).map_err(|error| format!("gift-cipher: {error}"))?;
    compare_block_counts(backends);
    compare_slices_with_loops(GIFT_CIPHERS, backends);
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

fn compare_with_gift_cipher(backends: &[Backend]) -> Result<()> {
    let names = backends.iter().map(|backend| backend.name());
    let title = "GIFT-128: nanoseconds, and speed relative to the first column";
    heading(title, ["gift-cipher"].into_iter().chain(names));
    let key = Key::from_fn(|i| (37 * i + 11) as u8);
    let theirs = move || gift_cipher::Gift128::new(black_box(&key));
    let ours = |backend| move || Gift128::with_backend(black_box(&key), backend);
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

fn compare_block_counts(backends: &[Backend]) {
    let title = "Nanoseconds per block: a loop of single blocks / one slice";
    let table = BackendTable::new(title, backends);
    for cipher in GIFT_CIPHERS {
        for (direction, verb) in DIRECTIONS {
            for count in BLOCK_COUNTS {
                let tasks = [Task::Loop(direction, count), Task::Slice(direction, count)];
                table.quotients(
                    format!("{}, {verb}, {count}", cipher.name),
                    count,
                    |backend| tasks.map(|task| (cipher.work)(backend, task)),
                );
            }
        }
    }
}
