//! Finds what each workload leaves of its key on the stack, in any encoding.
//!
//! SKINNY's tweakey schedule is affine over GF(2), and so is every way in which a kernel holds it:
//! shuffled, sliced or mixed with a tweak. So a byte is key material if it changes with the key,
//! and its values under any four keys that XOR to zero also XOR to zero. Any other byte that
//! changes has been through an S-box: it is cipher state, or output.

use crate::workloads::{self, Buffers, Operation, Storage, Workload, noise};
use crate::{controls, stack};
use core::fmt::Arguments;
use skinny_romulus::Backend;

/// Words examined at a time. Firmware has no room for more.
const WINDOW: usize = if cfg!(target_os = "none") {
    256
} else {
    stack::DEPTH / 4
};

/// A byte of state passes for affine with probability 2^-8 for each.
const QUARTETS: u32 = 4;

/// Prints a line for each workload: backend, family, name, bytes of key material left, other
/// bytes left that depend on the key, and bytes of stack used.
pub fn run(print: fn(Arguments<'_>)) {
    let mut storage = Storage::EMPTY;
    let mut scan = |backend: Backend, workload: &Workload| {
        let buffers = &mut storage.buffers(workload);
        let (mut key, mut state, mut skip, mut used) = (0, 0, 0, 1);
        while 4 * skip < used {
            let found = scan_window(backend, workload, buffers, skip);
            (key, state, used) = (key + found.key, state + found.state, found.used);
            skip += WINDOW;
        }
        print(format_args!(
            "{} {workload} {key} {state} {used}",
            backend.name()
        ));
    };
    workloads::for_each(&mut scan);
    scan(Backend::detect(), &controls::KEY_LEFT);
    scan(Backend::detect(), &controls::STATE_LEFT);
}

struct Found {
    key: usize,
    state: usize,
    used: usize,
}

/// The runs so far. The count is kept in memory, like all that differs between runs: from a
/// register, the workload could save it to the stack.
struct Tally {
    runs: u32,
    first: [u32; WINDOW],
    sum: [u32; WINDOW],
    changed: [u32; WINDOW],
    not_affine: [u32; WINDOW],
}

impl Tally {
    /// Loads the next key, and returns false when there is none.
    #[inline(never)]
    fn next_key(&self, buffers: &mut Buffers<'_>) -> bool {
        let (quartet, member) = (self.runs / 4, self.runs % 4);
        let mut parts = [0, 1, 2].map(|part| noise(3 + 3 * quartet + part));
        buffers.fill(2);
        buffers.key.fill_with(|| {
            let [a, b, c] = parts.each_mut().map(|part| part());
            [a, b, c, a ^ b ^ c][member as usize]
        });
        quartet < QUARTETS
    }

    #[inline(never)]
    fn add(&mut self, window: &[u32; WINDOW]) {
        if self.runs == 0 {
            self.first = *window;
        }
        self.runs += 1;
        for (index, word) in window.iter().enumerate() {
            self.changed[index] |= word ^ self.first[index];
            self.sum[index] ^= word;
            if self.runs.is_multiple_of(4) {
                self.not_affine[index] |= self.sum[index];
            }
        }
    }
}

#[inline(never)]
fn scan_window(
    backend: Backend,
    workload: &Workload,
    buffers: &mut Buffers<'_>,
    skip: usize,
) -> Found {
    let (mut window, mut used) = ([0; WINDOW], 0);
    let tally = &mut Tally {
        runs: 0,
        first: window,
        sum: window,
        changed: window,
        not_affine: window,
    };
    while core::hint::black_box(&mut *tally).next_key(buffers) {
        // Noise is a forgery too, and unlike a prepared one it does not depend on the key. So
        // whatever is found after refusing it is secret.
        if (workload.operation, workload.tags) != (Operation::Reject, 1) {
            workload.prepare(backend, buffers, 0);
        }
        let depth = stack::observe(backend, workload, buffers, skip, &mut window);
        // SAFETY: a local variable. Being volatile keeps it out of the registers.
        unsafe { (&raw mut used).write_volatile(depth) };
        tally.add(&window);
    }
    let count = |words: &[u32]| {
        words
            .iter()
            .flat_map(|word| word.to_ne_bytes())
            .filter(|&byte| byte != 0)
            .count()
    };
    let state = count(&tally.not_affine);
    Found {
        key: count(&tally.changed) - state,
        state,
        used,
    }
}
