//! Tests the masked types for first-order leakage, in simulation. `.ci/run masked` calls it, and
//! docs/testing.md describes the method.

mod cases;
mod emulator;
mod experiment;
mod image;
mod instruction;
mod models;
mod statistics;

use anyhow::{Context, Result, bail, ensure};
use cases::{CASES, FIXED};
use experiment::{Experiment, Leaks, Masks};
use image::Image;
use models::{MODELS, Model};
use rand_xoshiro::{SplitMix64, rand_core::SeedableRng};
use std::{env, fs};

const USAGE: &str = "usage: leakage FLASH LISTING TRACES [FILTER...]
    Each case and fixed value gets two runs of TRACES traces. With filters, such as `t-seal` or
    `zeros`, only those whose names contain one of them do.";

/// The controls must be noticed with this few traces, which is also the least that a case may have.
const CONTROL_TRACES: u32 = 100;

fn main() -> Result<()> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    let [flash, listing, traces, filters @ ..] = &arguments[..] else {
        bail!(USAGE);
    };
    let image = Image::new(fs::read(flash)?, &fs::read_to_string(listing)?);
    let (traces, allowed) = (
        traces.parse().context(USAGE)?,
        CONTROL_TRACES..=statistics::MOST_TRACES,
    );
    ensure!(allowed.contains(&traces), "TRACES must be in {allowed:?}");

    // The seed is fixed, so that a failure can be repeated.
    let generator = &mut SplitMix64::seed_from_u64(0);
    check_controls(&image, generator)?;
    let mut experiment = Experiment::new(&image, generator, Masks::Random)?;
    let (mut tested, mut leaking) = (0, 0);
    for case in &CASES {
        for (value, fixed) in FIXED {
            let name = format!("{}-{value}", case.name());
            if !filters.is_empty() && !filters.iter().any(|filter| name.contains(filter)) {
                continue;
            }
            let leaks = experiment.run(case, fixed, traces).context(name.clone())?;
            report(&name, traces, &leaks);
            for ((address, model), t) in leaks.iter().take(10) {
                println!("    {model:?}, t = {t:.1}, at {}", image.describe(*address));
            }
            tested += 1;
            leaking += usize::from(!leaks.is_empty());
        }
    }
    ensure!(tested > 0, "no case matches");
    ensure!(leaking == 0, "{leaking} of {tested} cases leak");
    Ok(())
}

fn check_controls(image: &Image, generator: &mut SplitMix64) -> Result<()> {
    let (case, (_, fixed)) = (&CASES[0], FIXED[0]);
    let mut unmasked = Experiment::new(image, generator, Masks::Zero)?;
    let outputs = unmasked.outputs(case, fixed)?;
    let leaks = unmasked.run(case, fixed, CONTROL_TRACES)?;
    report("control: zero masks", CONTROL_TRACES, &leaks);
    for model in MODELS {
        ensure!(
            count(&leaks, model) > 0,
            "the {model:?} model did not notice zero masks"
        );
    }

    let image = &image.with_misordered_gate()?;
    let mut misordered = Experiment::new(image, generator, Masks::Random)?;
    ensure!(
        misordered.outputs(case, fixed)? == outputs,
        "the misordered gate is another function"
    );
    let leaks = misordered.run(case, fixed, CONTROL_TRACES)?;
    report("control: misordered gate", CONTROL_TRACES, &leaks);
    ensure!(
        count(&leaks, Model::Overwrite) > 0,
        "the misordered gate was not noticed"
    );
    Ok(())
}

fn count(leaks: &Leaks, model: Model) -> usize {
    leaks.keys().filter(|(_, each)| *each == model).count()
}

fn report(name: &str, traces: u32, leaks: &Leaks) {
    let counts = MODELS.map(|model| format!("{model:?} {}", count(leaks, model)));
    println!(
        "{name:24} 2 x {traces} traces; leaking instructions: {}",
        counts.join(", ")
    );
}
