//! One case under a fixed key, against the same case under random keys.
//!
//! Outputs rightly depend on the key, and so would all that handles them. Rather than excuse that
//! code, the probe replaces each listed output with a constant at the instruction that unmasks it.
//! Then nothing may differ between the classes, and every instruction of the call is tested.

use crate::cases::{Case, Operation, Public};
use crate::emulator::{Emulator, request_in};
use crate::image::Image;
use crate::models::{Model, Probe, Trace};
use crate::statistics::{Class, leak};
use anyhow::{Result, bail, ensure};
use rand_xoshiro::{SplitMix64, rand_core::Rng};
use skinny_romulus_probe::Request;
use std::collections::BTreeMap;

/// The largest |t| of each instruction and model that leaks.
pub(crate) type Leaks = BTreeMap<(u32, Model), f64>;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Masks {
    Random,
    Zero,
}

fn random_block(generator: &mut SplitMix64) -> u128 {
    u128::from(generator.next_u64()) << 64 | u128::from(generator.next_u64())
}

pub(crate) struct Experiment<'a> {
    image: &'a Image,
    emulator: Emulator<Probe>,
    entry: u32,
    generator: &'a mut SplitMix64,
    masks: Masks,
}

/// Any constant would do.
const STAND_IN: u32 = 0x6b1d_c437;

impl<'a> Experiment<'a> {
    pub(crate) fn new(
        image: &'a Image,
        generator: &'a mut SplitMix64,
        masks: Masks,
    ) -> Result<Self> {
        let emulator = Emulator::new(&image.flash, Probe::new(image)?)?;
        let entry = image.symbol("leakage_call")?;
        Ok(Self {
            image,
            emulator,
            entry,
            generator,
            masks,
        })
    }

    /// Makes the call under `key`, with new masks, and returns the request as the image left it.
    fn call(&mut self, mut request: Request, key: u128, labels: bool) -> Result<(Request, &Trace)> {
        let [share, masks @ ..] = [(); 6].map(|()| match self.masks {
            Masks::Random => random_block(self.generator),
            Masks::Zero => 0,
        });
        request.shares = [key ^ share, share].map(u128::to_le_bytes);
        request.random = masks.map(u128::to_le_bytes);
        let probe = self.emulator.observer();
        probe.reset(labels);
        *request_in(&mut probe.ram) = request;
        self.emulator.call(self.entry)?;
        let probe = self.emulator.observer();
        if let Some(address) = probe.trace.misjudged {
            bail!("cannot model {}", self.image.describe(address));
        }
        Ok((*request_in(&mut probe.ram), &probe.trace))
    }

    /// The request of `case`. A received tag is right for the fixed key, or wrong in one bit, so
    /// that the comparison sees its most extreme input in one class and noise in the other.
    pub(crate) fn prepare(&mut self, case: &Case, fixed: u128) -> Result<Request> {
        let block = fixed.to_le_bytes();
        let pattern = std::array::from_fn(|index| block[index % 16]);
        let request = Request {
            nonce: block,
            ad: pattern,
            buffer: pattern,
            ad_len: case.ad_len,
            len: case.len,
            member: case.member as u8,
            ..Request::default()
        };
        if case.operation == Operation::Seal {
            return Ok(request);
        }
        // Sealing keeps its true tag here, which M unmasks first and the others last.
        let pieces = if matches!(case.member, 'T' | 'P' | 'V') {
            1
        } else {
            case.len.div_ceil(16)
        };
        let mut stand_ins = vec![Some(STAND_IN); 4 * usize::from(pieces)];
        if case.member == 'M' {
            stand_ins.splice(..0, [None; 4]);
        }
        self.emulator.observer().stand_ins = stand_ins;
        let (mut sealed, _) = self.call(request, fixed, false)?;
        sealed.tag[15] ^= u8::from(case.operation == Operation::Refuse);
        Ok(Request {
            decrypts: 1,
            succeeded: 0,
            ..sealed
        })
    }

    /// What the case unmasks under the fixed key.
    pub(crate) fn outputs(&mut self, case: &Case, fixed: u128) -> Result<Vec<u32>> {
        let request = self.prepare(case, fixed)?;
        Ok(self.call(request, fixed, false)?.1.unmasked.clone())
    }

    /// Takes two runs of `traces` each, half of them under the fixed key.
    pub(crate) fn run(&mut self, case: &Case, fixed: u128, traces: u32) -> Result<Leaks> {
        let request = self.prepare(case, fixed)?;
        // The image's word for a wrong tag is all ones.
        let is_refused = case.operation == Operation::Refuse;
        let verdict = if is_refused { u32::MAX } else { 0 };
        let words = |&public: &Public| public.words().into_iter().map(move |bits| (public, bits));
        let listed: Vec<_> = case.public.iter().flat_map(words).collect();
        let stand_in = |&(public, _): &_| {
            Some(if public == Public::Verdict {
                verdict
            } else {
                STAND_IN
            })
        };
        self.emulator.observer().stand_ins = listed.iter().map(stand_in).collect();

        let (reply, first) = self.call(request, fixed, true)?;
        ensure!(
            reply.succeeded == u8::from(!is_refused),
            "the call had the wrong result"
        );
        let (labels, path) = (first.labels.clone(), first.path);
        let mut runs = [(); 2].map(|()| [(); 2].map(|()| Class::new(labels.len())));
        for classes in &mut runs {
            for is_random in [false, true].into_iter().cycle().take(traces as usize) {
                let key = if is_random {
                    random_block(self.generator)
                } else {
                    fixed
                };
                let (_, trace) = self.call(request, key, false)?;
                ensure!(
                    trace.path == path,
                    "a secret changes a branch or an address"
                );
                let verdict = if is_random { u32::MAX } else { verdict };
                check_unmasked(&trace.unmasked, &listed, verdict)?;
                classes[usize::from(is_random)].add(&trace.samples);
            }
        }

        let mut leaks = Leaks::new();
        for (sample, &label) in labels.iter().enumerate() {
            if let Some(t) = leak(&runs, sample) {
                let worst = leaks.entry(label).or_default();
                *worst = t.max(*worst);
            }
        }
        Ok(leaks)
    }
}

fn check_unmasked(unmasked: &[u32], listed: &[(Public, u32)], verdict: u32) -> Result<()> {
    let (found, expected) = (unmasked.len(), listed.len());
    ensure!(
        found == expected,
        "{found} words were unmasked, and {expected} are listed"
    );
    for (&word, &(public, bits)) in unmasked.iter().zip(listed) {
        let is_listed = match public {
            Public::Verdict => word == verdict,
            _ => word & !bits == 0,
        };
        ensure!(is_listed, "{word:#x} was unmasked in place of {public:?}");
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_more_word_byte_or_bit_than_is_listed_is_an_error() {
        let listed = [(Public::Keystream(1), 0xff), (Public::Verdict, u32::MAX)];
        assert!(check_unmasked(&[0xab, 0], &listed, 0).is_ok());
        for unmasked in [&[0xab, 0, 0][..], &[0x1ab, 0], &[0xab, 4]] {
            assert!(check_unmasked(unmasked, &listed, 0).is_err());
        }
    }
}
