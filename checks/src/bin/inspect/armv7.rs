//! What the ARMv7-A assembly owes its callers: their registers, and a small stack.

use skinny_romulus::Backend;
use skinny_romulus_checks::workloads::{self, Storage, Workload};
use skinny_romulus_checks::{STACK_DEPTH, controls};
use skinny_romulus_probe::stack;
use std::{arch::asm, array};

const ROMULUS_N_STACK: usize = 512;

/// Bytes of stack, and whether d8 to d15 survived.
fn measure(backend: Backend, workload: &Workload) -> (usize, bool) {
    extern "C" fn call(work: &mut &mut dyn FnMut()) {
        work();
    }
    let (mut storage, mut used) = (Storage::EMPTY, 0);
    let buffers = &mut storage.buffers(workload);
    buffers.fill(2);
    workload.prepare(backend, buffers, 0);
    let mut work: &mut dyn FnMut() = &mut || {
        let run = &mut || workload.run(backend, buffers);
        // SAFETY: the main thread has megabytes of stack, and no signal is expected.
        used = unsafe { stack::observe(STACK_DEPTH, run, &mut []) }.len();
    };

    let before: [u64; 8] = array::from_fn(|index| 0x0123_4567_89ab_cdef << index);
    let mut registers = before;
    // SAFETY: this makes a C call, restores d8 to d15 and the stack pointer, and itself writes
    // only to `registers`.
    unsafe {
        asm!("vpush {{d8-d15}}", "vldmia r4, {{d8-d15}}", "bl {call}", "vstmia r4, {{d8-d15}}",
            "vpop {{d8-d15}}", call = sym call, in("r0") &raw mut work, in("r4") &raw mut registers,
            clobber_abi("C"));
    }
    (used, registers == before)
}

pub(crate) fn run() {
    let neon = Backend::detect();
    assert_eq!(neon.name(), "armv7-neon");
    let mut deepest = 0;
    workloads::for_each(&mut |backend, workload| {
        let (used, kept) = measure(backend, workload);
        assert!(kept, "{} {workload} changed d8-d15", backend.name());
        if backend == neon && (workload.family, workload.name) == ("romulus", "RomulusN") {
            deepest = deepest.max(used);
        }
    });
    println!("d8-d15 kept; Romulus-N takes {deepest} of {ROMULUS_N_STACK} bytes of stack");
    assert!((1..=ROMULUS_N_STACK).contains(&deepest));

    let clobber = Workload {
        call: |_, _, _| {
            // SAFETY: none; this is the fault. `measure` restores the register.
            unsafe { asm!("vmov d15, {0}, {0}", in(reg) 0) };
            0
        },
        ..controls::DEEP_STACK
    };
    assert!(
        !measure(neon, &clobber).1,
        "a changed register was not noticed"
    );
    assert!(
        measure(neon, &controls::DEEP_STACK).0 > ROMULUS_N_STACK,
        "a deep stack was not noticed"
    );
}
