//! Tells memcheck that every input is undefined, so that it reports any branch or address that
//! depends on one.
//!
//! Only verdicts become public, and the library has no hook for that. It makes each verdict as a
//! `subtle::Choice`, which passes through one function that is never inlined, and valgrind replaces
//! that function with [`publish_verdict`]. Nothing is suppressed.

use skinny_romulus::Backend;
use skinny_romulus_checks::controls;
use skinny_romulus_checks::workloads::{self, Operation, Storage, Workload};
use std::arch::asm;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const RUNNING_ON_VALGRIND: usize = 0x1001;
const COUNT_ERRORS: usize = 0x1201;
const MAKE_UNDEFINED: usize = 0x4d43_0001;
const MAKE_DEFINED: usize = 0x4d43_0002;

fn request(code: usize, bytes: &mut [u8]) -> usize {
    let arguments = [code, bytes.as_mut_ptr() as usize, bytes.len(), 0, 0, 0];
    let mut answer = 0;
    // SAFETY: the rotations add up to two whole turns, so a real CPU changes only the flags.
    unsafe {
        asm!("rol rdi, 3", "rol rdi, 13", "rol rdi, 61", "rol rdi, 51", "xchg rbx, rbx",
            in("rax") arguments.as_ptr(), inout("rdx") answer, options(nostack));
    }
    answer
}

static VERDICTS: AtomicUsize = AtomicUsize::new(0);

// SAFETY: nothing else has this name. To valgrind it says "replace `*subtle*black_box*`".
#[unsafe(export_name = "_vgr00000ZZ_NONE_ZasubtleZablackZuboxZa")]
extern "C" fn publish_verdict(choice: u8) -> u8 {
    let mut choice = [choice];
    request(MAKE_DEFINED, &mut choice);
    assert!(choice[0] <= 1, "a verdict is one bit");
    VERDICTS.fetch_add(1, Relaxed);
    choice[0]
}

/// Whether the workload used no secret in a branch or an address, and published exactly one bit
/// for each check of a tag.
fn is_constant_time(backend: Backend, workload: &Workload) -> bool {
    let mut storage = Storage::EMPTY;
    let buffers = &mut storage.buffers(workload);
    buffers.fill(2);
    workload.prepare(backend, buffers, 9);
    for buffer in buffers.each() {
        request(MAKE_UNDEFINED, buffer);
    }
    let errors = request(COUNT_ERRORS, &mut []);
    VERDICTS.store(0, Relaxed);
    workload.run(backend, buffers);
    let verdicts = match workload.operation {
        Operation::Forward => 0,
        _ => workload.tags * workload.verdicts_per_tag,
    };
    // A stream stops after its first forgery, and has one verdict for both halves of its key check.
    let fewest = if workload.family == "stream" {
        verdicts.min(2)
    } else {
        verdicts
    };
    request(COUNT_ERRORS, &mut []) == errors
        && (fewest..=verdicts).contains(&VERDICTS.load(Relaxed))
}

pub(crate) fn run() {
    assert!(
        request(RUNNING_ON_VALGRIND, &mut []) > 0,
        "this needs valgrind"
    );
    // Otherwise the linker discards it.
    std::hint::black_box(publish_verdict as extern "C" fn(u8) -> u8);

    let (mut count, mut leaks) = (0, 0);
    workloads::for_each(&mut |backend, workload| {
        count += 1;
        if !is_constant_time(backend, workload) {
            eprintln!("{} {workload} leaks", backend.name());
            leaks += 1;
        }
    });
    assert_eq!(leaks, 0, "workloads that leak");
    for control in &controls::LEAKS {
        assert!(
            !is_constant_time(Backend::detect(), control),
            "{control} was not noticed"
        );
    }
    let backends: Vec<_> = Backend::available().map(Backend::name).collect();
    println!("{count} workloads on {}", backends.join(","));
}
