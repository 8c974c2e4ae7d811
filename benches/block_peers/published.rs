//! Our ciphers against a library's.

use crate::{
    BULK_LEN, CHAIN_BLOCKS, TIME_PER_RACE,
    library::{Ecb, Library, OneBlock, Schedule},
    print_row, time_and_ratio, timing,
};
use skinny_romulus::{
    Backend,
    cipher::{
        Array, Block, BlockCipherEncrypt,
        consts::{U16, U32},
        tweak::TweakBlockCipherEncrypt,
    },
    skinny::{Skinny64_128, Skinny128_128, Skinny128_384Plus, Tweakable},
};
use std::{array::from_fn, hint::black_box, path::Path};

/// Reads the first slice and writes the second.
type Contender = Box<dyn FnMut(&[u8], &mut [u8])>;

struct Contest {
    label: &'static str,
    len: usize,
    /// How many times one call does what the label says.
    repeats: usize,
    theirs: Contender,
    ours: Box<dyn Fn(Backend) -> Contender>,
}

pub(crate) fn compare(path: &Path, backends: &[Backend]) -> Result<(), String> {
    let library = Library::open(path)?;
    let mut contests = Vec::new();
    if let Some(ecb) = library.skinny_128_128 {
        contests.push(bulk(
            "SKINNY-128-128, 16 KiB and key set-up",
            ecb,
            Skinny128_128::with_backend,
        ));
    }
    if let Some(ecb) = library.skinny_64_128 {
        contests.push(bulk(
            "SKINNY-64-128, 16 KiB and key set-up",
            ecb,
            Skinny64_128::with_backend,
        ));
    }
    contests.extend(library.skinny_128_384_plus.into_iter().flat_map(chains));
    if contests.is_empty() {
        return Err("it exports none of the SKINNY functions that this bench calls".into());
    }
    println!(
        "\n{}: nanoseconds, and our speed relative to it",
        path.display()
    );
    let names = backends.iter().map(|backend| backend.name().into());
    print_row("", ["library".into()].into_iter().chain(names));
    contests
        .into_iter()
        .try_for_each(|contest| contest.run(backends))
}

impl Contest {
    fn run(mut self, backends: &[Backend]) -> Result<(), String> {
        let input: Vec<u8> = (0..self.len).map(|i| (i % 251) as u8).collect();
        let output_of = |contender: &mut Contender| {
            let mut output = vec![0; input.len()];
            contender(&input, &mut output);
            output
        };
        let expected = output_of(&mut self.theirs);
        let mut contenders = vec![self.theirs];
        for &backend in backends {
            let mut ours = (self.ours)(backend);
            if output_of(&mut ours) != expected {
                return Err(format!(
                    "it differs from {} on {}",
                    backend.name(),
                    self.label
                ));
            }
            contenders.push(ours);
        }

        let mut calls: Vec<_> = contenders
            .into_iter()
            .map(|mut contender| {
                let (input, mut output) = (&input, expected.clone());
                move || contender(black_box(input), black_box(&mut output))
            })
            .collect();
        let mut times = timing::race(&mut calls, 4 * TIME_PER_RACE);
        times
            .iter_mut()
            .for_each(|time| *time /= self.repeats as f64);
        let ours = times[1..]
            .iter()
            .map(|&time| time_and_ratio(time, times[0] / time));
        print_row(
            self.label,
            [format!("{:.1}", times[0])].into_iter().chain(ours),
        );
        Ok(())
    }
}

fn bulk<C: BlockCipherEncrypt>(
    label: &'static str,
    ecb: Ecb,
    new: impl Fn(&Array<u8, U16>, Backend) -> C + Copy + 'static,
) -> Contest {
    let [key, ..] = tweakey_words();
    Contest {
        label,
        len: BULK_LEN,
        repeats: 1,
        theirs: Box::new(move |input, output| ecb.encrypt(&key, input, output)),
        ours: Box::new(move |backend| {
            Box::new(move |input, output| {
                let input = Block::<C>::slice_as_chunks(input).0;
                let output = Block::<C>::slice_as_chunks_mut(output).0;
                let cipher = new(&key.into(), backend);
                cipher
                    .encrypt_blocks_b2b(input, output)
                    .expect("equal lengths");
            })
        }),
    }
}

/// The library always expands TK1 on the fly, so it has two entries against our four.
fn chains(library: OneBlock) -> [Contest; 4] {
    let words @ [tk1, tk2, tk3] = tweakey_words();
    let tweakey = Array::try_from(words.as_flattened()).expect("three words");
    let stored = || {
        let mut schedule = Schedule::EMPTY;
        library.expand(&mut schedule, &tk2, &tk3);
        chain(move |block| library.encrypt(&schedule, &tk1, &mut block.0))
    };
    let expanded_each_time = || {
        let mut schedule = Schedule::EMPTY;
        chain(move |block| {
            library.expand(&mut schedule, &tk2, &tk3);
            library.encrypt(&schedule, &tk1, &mut block.0);
        })
    };
    let contest = |label, theirs, ours| Contest {
        label,
        len: 16,
        repeats: CHAIN_BLOCKS,
        theirs,
        ours,
    };
    [
        contest(
            "SKINNY-128-384+ block, stored schedule",
            stored(),
            Box::new(move |backend| {
                let cipher = Skinny128_384Plus::with_backend(&tweakey, backend);
                chain(move |block| cipher.encrypt_block(block))
            }),
        ),
        contest(
            "  with a fresh TK1",
            stored(),
            Box::new(move |backend| {
                let (tweak, key) = tweakey.split::<U16>();
                let cipher = Tweakable::<Skinny128_384Plus, U16>::with_backend(&key, backend);
                chain(move |block| cipher.encrypt_block(black_box(&tweak), block))
            }),
        ),
        contest(
            "  with fresh TK1 and TK2",
            expanded_each_time(),
            Box::new(move |backend| {
                let (tweak, key) = tweakey.split::<U32>();
                let cipher = Tweakable::<Skinny128_384Plus, U32>::with_backend(&key, backend);
                chain(move |block| cipher.encrypt_block(black_box(&tweak), block))
            }),
        ),
        contest(
            "  with its whole schedule",
            expanded_each_time(),
            Box::new(move |backend| {
                chain(move |block| {
                    Skinny128_384Plus::with_backend(black_box(&tweakey), backend)
                        .encrypt_block(block)
                })
            }),
        ),
    ]
}

fn chain(mut encrypt: impl FnMut(&mut Array<u8, U16>) + 'static) -> Contender {
    Box::new(move |input, output| {
        output.copy_from_slice(input);
        let block: &mut Array<u8, U16> = output.try_into().expect("one block");
        for _ in 0..CHAIN_BLOCKS {
            encrypt(block);
        }
    })
}

fn tweakey_words() -> [[u8; 16]; 3] {
    from_fn(|word| from_fn(|i| (37 * (16 * word + i) + 11) as u8))
}
