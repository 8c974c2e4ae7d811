//! Runs each workload on different secrets, for `verdict` to compare what QEMU saw.
//!
//! A line is printed for each workload: backend, family, name, and how many brackets it ran.

use crate::controls;
use crate::workloads::{self, Operation, Storage, Workload};
use core::fmt::Arguments;
use skinny_romulus::Backend;
use skinny_romulus_probe::bracket;

/// Zeros, ones and noise.
const SECRETS: u32 = 3;

/// For comparing branches and addresses. Short forgeries run with each byte of the tag wrong.
pub fn run(print: fn(Arguments<'_>)) {
    run_under(print, bracket, |_| true);
}

/// What watches a run.
pub type Bracket = fn(&mut dyn FnMut());

/// The same under another bracket, on the backends that it wants.
pub fn run_under(print: fn(Arguments<'_>), bracket: Bracket, wants: fn(Backend) -> bool) {
    trace_all(print, (bracket, wants), &controls::LEAKS, |workload| {
        // The shortest message of each mode, and the small batch.
        let is_small = workload.len == 0 || workload.tags == 2;
        match workload.operation {
            Operation::Reject if is_small || workload.family == "control" => 16,
            _ => SECRETS,
        }
    });
}

/// For comparing the factors of multiplications. QEMU is slow at that, so it has only ones and noise.
pub fn run_for_multiplies(print: fn(Arguments<'_>)) {
    trace_all(
        print,
        (bracket, |_| true),
        &[controls::SECRET_MULTIPLY],
        |_| SECRETS - 1,
    );
}

fn trace_all(
    print: fn(Arguments<'_>),
    (bracket, wants): (Bracket, fn(Backend) -> bool),
    controls: &[Workload],
    runs: fn(&Workload) -> u32,
) {
    let mut storage = Storage::EMPTY;
    let mut trace = |backend: Backend, workload: &Workload| {
        if !wants(backend) {
            return;
        }
        let runs = runs(workload);
        print(format_args!("{} {workload} {runs}", backend.name()));
        // With fewer runs than secrets, the zeros are left out.
        for seed in SECRETS.saturating_sub(runs)..SECRETS.max(runs) {
            trace_once(bracket, backend, workload, &mut storage, seed);
        }
    };
    workloads::for_each(&mut trace);
    for control in controls {
        trace(Backend::detect(), control);
    }
}

// One copy, so that unrolling the loop above cannot give the runs different addresses.
#[inline(never)]
fn trace_once(
    bracket: Bracket,
    backend: Backend,
    workload: &Workload,
    storage: &mut Storage,
    seed: u32,
) {
    let buffers = &mut storage.buffers(workload);
    buffers.fill(seed);
    workload.prepare(backend, buffers, seed as usize);
    bracket(&mut || workload.run(backend, buffers));
}
