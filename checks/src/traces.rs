//! Runs each workload on different secrets, for `verdict traces` to compare what the plugin saw.

use crate::controls;
use crate::workloads::{self, Operation, Storage, Workload};
use core::fmt::Arguments;
use skinny_romulus::Backend;
use skinny_romulus_probe::bracket;

/// Prints a line for each workload: backend, family, name, and how many brackets it ran.
pub fn run(print: fn(Arguments<'_>)) {
    let mut storage = Storage::EMPTY;
    let mut trace = |backend: Backend, workload: &Workload| {
        // The shortest message of each mode, and the small batch.
        let is_small = workload.len == 0 || workload.tags == 2;
        let runs = match workload.operation {
            Operation::Reject if is_small || workload.family == "control" => 16,
            _ => 3,
        };
        print(format_args!("{} {workload} {runs}", backend.name()));
        for seed in 0..runs {
            trace_once(backend, workload, &mut storage, seed);
        }
    };
    workloads::for_each(&mut trace);
    for control in &controls::LEAKS {
        trace(Backend::detect(), control);
    }
}

// One copy, so that unrolling the loop above cannot give the runs different addresses.
#[inline(never)]
fn trace_once(backend: Backend, workload: &Workload, storage: &mut Storage, seed: u32) {
    let buffers = &mut storage.buffers(workload);
    buffers.fill(seed);
    workload.prepare(backend, buffers, seed as usize);
    bracket(&mut || workload.run(backend, buffers));
}
