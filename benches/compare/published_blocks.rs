//! Our block ciphers against a library's.

use crate::Result;
use crate::blocks::{BULK_LEN, CHAIN_BLOCKS};
use crate::library::{Ecb, Library, OneBlock, Schedule};
use crate::table::{heading, race_row};
use skinny_romulus::{
    Backend,
    cipher::{
        Array, Block, BlockCipherEncrypt,
        consts::{U16, U32},
        tweak::TweakBlockCipherEncrypt,
    },
    skinny::{Skinny64_128, Skinny128_128, Skinny128_384Plus, Tweakable},
};
use skinny_romulus_harness::timing::Work;
use std::{array::from_fn, hint::black_box};

/// Reads the first slice and writes the second.
pub(crate) type Contender = Box<dyn FnMut(&[u8], &mut [u8])>;

pub(crate) fn compare(library: &Library, backends: &[Backend]) -> Result<()> {
    let names = backends.iter().map(|backend| backend.name());
    let title = format!("{library}: nanoseconds, and speed relative to it");
    heading(&title, ["library"].into_iter().chain(names));
    if let Some(ecb) = library.ecb_128_128 {
        bulk("SKINNY-128-128", backends, ecb, Skinny128_128::with_backend)?;
    }
    if let Some(ecb) = library.ecb_64_128 {
        bulk("SKINNY-64-128", backends, ecb, Skinny64_128::with_backend)?;
    }
    (library.one_block).map_or(Ok(()), |library| chains(backends, library))
}

fn bulk<C: BlockCipherEncrypt>(
    name: &str,
    backends: &[Backend],
    ecb: Ecb,
    new: impl Fn(&Array<u8, U16>, Backend) -> C + Copy + 'static,
) -> Result<()> {
    let [key, ..] = tweakey_words();
    let theirs: Contender = Box::new(move |input, output| ecb.encrypt(&key, input, output));
    let label = format!("{name}, 16 KiB and key set-up");
    contest(&label, (BULK_LEN, 1), backends, theirs, &|backend| {
        Box::new(move |input, output| {
            let input = Block::<C>::slice_as_chunks(input).0;
            let output = Block::<C>::slice_as_chunks_mut(output).0;
            let result = new(&key.into(), backend).encrypt_blocks_b2b(input, output);
            result.expect("equal lengths");
        })
    })
}

/// The library always expands TK1 on the fly, so it has two entries against our four.
fn chains(backends: &[Backend], library: OneBlock) -> Result<()> {
    type Cipher = Skinny128_384Plus;
    let words @ [tk1, tk2, tk3] = tweakey_words();
    let tweakey = Array::try_from(words.as_flattened()).expect("three words");
    let theirs = |expands_each_time| {
        let mut schedule = Schedule::EMPTY;
        library.expand(&mut schedule, &tk2, &tk3);
        chain(move |block| {
            if expands_each_time {
                library.expand(&mut schedule, &tk2, &tk3);
            }
            library.encrypt(&schedule, &tk1, &mut block.0);
        })
    };
    let row = |label: &str, theirs, ours: &dyn Fn(Backend) -> Contender| {
        let label = format!("SKINNY-128-384+ block, {label}");
        contest(&label, (16, CHAIN_BLOCKS), backends, theirs, ours)
    };
    row("stored schedule", theirs(false), &|backend| {
        let cipher = Cipher::with_backend(&tweakey, backend);
        chain(move |block| cipher.encrypt_block(block))
    })?;
    row("fresh TK1", theirs(false), &|backend| {
        let (tweak, key) = tweakey.split::<U16>();
        let cipher = Tweakable::<Cipher, U16>::with_backend(&key, backend);
        chain(move |block| cipher.encrypt_block(black_box(&tweak), block))
    })?;
    row("fresh TK1 and TK2", theirs(true), &|backend| {
        let (tweak, key) = tweakey.split::<U32>();
        let cipher = Tweakable::<Cipher, U32>::with_backend(&key, backend);
        chain(move |block| cipher.encrypt_block(black_box(&tweak), block))
    })?;
    row("whole schedule", theirs(true), &|backend| {
        chain(move |block| Cipher::with_backend(black_box(&tweakey), backend).encrypt_block(block))
    })
}

/// Races contenders that agree on `len` bytes. One call does what the label says `repeats` times.
pub(crate) fn contest(
    label: &str,
    (len, repeats): (usize, usize),
    backends: &[Backend],
    theirs: Contender,
    ours: &dyn Fn(Backend) -> Contender,
) -> Result<()> {
    let output_and_work = |mut contender: Contender| -> (Vec<u8>, Work) {
        let input: Vec<u8> = (0..len).map(|i| (i % 251) as u8).collect();
        let mut output = vec![0; len];
        contender(&input, &mut output);
        let first_output = output.clone();
        let work = move || contender(black_box(&input), black_box(&mut output));
        (first_output, Box::new(work))
    };
    let (expected, theirs) = output_and_work(theirs);
    let mut contenders = vec![theirs];
    for &backend in backends {
        let (output, ours) = output_and_work(ours(backend));
        if output != expected {
            return Err(format!("it differs from {} on {label}", backend.name()).into());
        }
        contenders.push(ours);
    }
    race_row(label, repeats, contenders);
    Ok(())
}

pub(crate) fn chain(mut crypt: impl FnMut(&mut Array<u8, U16>) + 'static) -> Contender {
    Box::new(move |input, output| {
        output.copy_from_slice(input);
        let block: &mut Array<u8, U16> = output.try_into().expect("one block");
        (0..CHAIN_BLOCKS).for_each(|_| crypt(block));
    })
}

fn tweakey_words() -> [[u8; 16]; 3] {
    from_fn(|word| from_fn(|i| (37 * (16 * word + i) + 11) as u8))
}
