//! Finds what each workload leaves of its key on the stack and in the vector registers.
//!
//! The workload runs under several keys with everything else equal, and `classify` says what each
//! byte is from the values that it took.

mod classify;
mod registers;

use crate::workloads::{self, Buffers, CAPACITIES, Operation, Storage, Workload, noise};
use crate::{STACK_DEPTH, controls};
use classify::{History, RUNS, Secrets};
use core::{array, fmt::Arguments, hint::black_box};
use registers::Registers;
use skinny_romulus::Backend;
use skinny_romulus_probe::stack;

/// Prints a line for each workload: backend, family, name, the bytes of key, right tag and state
/// left on the stack, the same for the vector registers, and the stack that a batch took.
///
/// # Safety
///
/// Only one call may be running, and it must meet the needs of [`stack::observe`].
pub unsafe fn run(print: fn(Arguments<'_>)) {
    // It is too large for the stack.
    static mut SCAN: Scan = Scan::EMPTY;
    let scan = &raw mut SCAN;
    // SAFETY: no other call is running, and only this function can name the static.
    let scan = unsafe { &mut *scan };
    let mut storage = Storage::EMPTY;
    let mut visit = |backend: Backend, workload: &Workload| {
        scan.run(backend, workload, &mut storage.buffers(workload));
        let (on_stack, in_registers) = scan.secrets(workload);
        let (name, batch_stack) = (backend.name(), scan.batch_stack);
        print(format_args!(
            "{name} {workload} {on_stack} {in_registers} {batch_stack}"
        ));
    };
    workloads::for_each(&mut visit);
    #[cfg(not(target_os = "none"))]
    workloads::streams::for_each(&mut visit);
    for control in controls::RESIDUES.iter().chain(registers::CONTROLS) {
        visit(Backend::detect(), control);
    }
}

/// Room for the tags of the largest batch.
const RESULT_BYTES: usize = CAPACITIES[4];

/// What the runs of one workload left.
///
/// Whatever differs between runs is kept here and handled by functions that are never inlined.
/// From a register, the workload could save it to the stack, where it would pass for a secret.
struct Scan {
    runs: usize,
    stack_words: usize,
    batch_stack: usize,
    latest_stack: [u32; STACK_DEPTH / 4],
    latest_registers: Registers,
    stack: [[u32; STACK_DEPTH / 4]; RUNS],
    registers: [Registers; RUNS],
    /// The tags and digests that the caller passed in or got back, and so may have copies of.
    public: [History; RESULT_BYTES],
    /// The tags as they were before some were forged.
    right_tags: [History; RESULT_BYTES],
}

impl Scan {
    const EMPTY: Self = Self {
        runs: 0,
        stack_words: 0,
        batch_stack: 0,
        latest_stack: [0; _],
        latest_registers: Registers::EMPTY,
        stack: [[0; _]; _],
        registers: [Registers::EMPTY; _],
        public: [[0; _]; _],
        right_tags: [[0; _]; _],
    };

    #[inline(never)]
    fn run(&mut self, backend: Backend, workload: &Workload, buffers: &mut Buffers<'_>) {
        self.runs = 0;
        self.public.fill([0; _]);
        self.right_tags.fill([0; _]);
        while black_box(&mut *self).prepare(backend, workload, buffers) {
            black_box(&mut *self).observe(backend, workload, buffers);
            black_box(&mut *self).record(workload, buffers);
        }
    }

    /// Makes the input of the next run, and returns false when there is none.
    #[inline(never)]
    fn prepare(
        &mut self,
        backend: Backend,
        workload: &Workload,
        buffers: &mut Buffers<'_>,
    ) -> bool {
        if self.runs == RUNS {
            return false;
        }
        let (quartet, member) = (self.runs as u32 / 4, self.runs % 4);
        let mut parts = [0, 1, 2].map(|part| noise(3 + 3 * quartet + part));
        buffers.fill(2);
        buffers.key.fill_with(|| {
            let [a, b, c] = parts.each_mut().map(|part| part());
            [a, b, c, a ^ b ^ c][member]
        });
        // No forged tag here depends on the key, so it cannot excuse a copy of the right one.
        match workload.operation {
            Operation::Forward => {}
            Operation::Inverse => workload.prepare(backend, buffers, 0),
            // Noise is a forgery already, and the plaintext that it gives depends on the key.
            Operation::Reject if workload.tags == 1 => {}
            Operation::Reject => {
                (workload.call)(backend, false, buffers);
                note(&mut self.right_tags, self.runs, buffers.tags);
                buffers.forged_tags().for_each(|tag| tag.fill(0x5a));
            }
        }
        if workload.operation == Operation::Inverse {
            note(&mut self.public, self.runs, buffers.tags);
        }
        true
    }

    #[inline(never)]
    fn observe(&mut self, backend: Backend, workload: &Workload, buffers: &mut Buffers<'_>) {
        let work = &mut || {
            registers::clear();
            workload.run(backend, buffers);
            self.latest_registers.read();
        };
        workloads::take_batch_top();
        // SAFETY: the caller of `run` promises it.
        let used = unsafe { stack::observe(STACK_DEPTH, work, &mut self.latest_stack) };
        let same_depth = self.runs == 0 || self.stack_words == used.len() / 4;
        assert!(same_depth, "the depth of {workload} depends on the key");
        self.stack_words = used.len() / 4;
        self.batch_stack = workloads::take_batch_top().map_or(0, |top| top - used.start);
    }

    #[inline(never)]
    fn record(&mut self, workload: &Workload, buffers: &Buffers<'_>) {
        let used = ..self.stack_words;
        self.stack[self.runs][used].copy_from_slice(&self.latest_stack[used]);
        self.registers[self.runs] = self.latest_registers;
        if workload.operation != Operation::Inverse {
            note(&mut self.public, self.runs, buffers.tags);
        }
        self.runs += 1;
    }

    /// On the stack, and in the registers.
    fn secrets(&self, workload: &Workload) -> (Secrets, Secrets) {
        let results = ..16 * workload.tags;
        let count = |words: &mut dyn Iterator<Item = [u32; RUNS]>| {
            let changing = words.filter(|word| *word != [word[0]; RUNS]);
            let bytes = changing.flat_map(|word| {
                (0..4).map(move |byte| word.map(|value| value.to_ne_bytes()[byte]))
            });
            Secrets::among(bytes, &self.public[results], &self.right_tags[results])
        };
        let stack = |index| array::from_fn(|run| self.stack[run][index]);
        let registers = |index| array::from_fn(|run| self.registers[run].word(index));
        (
            count(&mut (0..self.stack_words).map(stack)),
            count(&mut (0..Registers::WORDS).map(registers)),
        )
    }
}

fn note(histories: &mut [History], run: usize, bytes: &[u8]) {
    for (history, &byte) in histories.iter_mut().zip(bytes) {
        history[run] = byte;
    }
}
