//! Runs each workload with its buffers against inaccessible memory, and at every alignment.

use crate::controls;
use crate::workloads::{self, Buffers, Storage, Workload};
use core::{array, fmt::Arguments};
use skinny_romulus::Backend;

/// The widest load or store of any kernel. A region needs this much more than its buffer.
pub const ALIGNMENTS: usize = if cfg!(target_os = "none") {
    8
} else if cfg!(target_arch = "x86_64") {
    64
} else {
    32
};

const CANARY: u8 = 0xc5;

/// Memory for each buffer. Touching the byte before or after a region should end the program.
pub type Regions<'a> = [&'a mut [u8]; 5];

/// Checks every workload, or else the named control. Panics on a wrong result or a stray write.
pub fn run(mut regions: Regions<'_>, control: Option<&str>, print: fn(Arguments<'_>)) {
    let mut visit = |backend: Backend, workload: &Workload| {
        check(backend, workload, &mut regions, ALIGNMENTS);
        // Every way in which the last pieces can end.
        if workload.tags == 1 && workload.len == 64 {
            for len in 1..=33 {
                let shorter = Workload {
                    ad_len: len,
                    len,
                    ..*workload
                };
                check(backend, &shorter, &mut regions, 1);
            }
        }
        print(format_args!("{} {workload}", backend.name()));
    };
    match control {
        None => workloads::for_each(&mut visit),
        Some(name) => {
            let control = controls::STRAYS.iter().find(|control| control.name == name);
            print(format_args!("running {name}"));
            visit(Backend::detect(), control.expect("no such control"));
        }
    }
}

fn check(backend: Backend, workload: &Workload, regions: &mut Regions<'_>, offsets: usize) {
    let run = |buffers: &mut Buffers<'_>| {
        buffers.fill(2);
        workload.prepare(backend, buffers, 0);
        workload.run(backend, buffers);
    };
    let mut storage = Storage::EMPTY;
    let mut expected = storage.buffers(workload);
    run(&mut expected);

    let lengths = workload.lengths();
    let at_end = array::from_fn(|index| regions[index].len() - lengths[index]);
    for starts in (0..offsets).map(|offset| [offset; 5]).chain([at_end]) {
        let mut places = starts.into_iter().zip(lengths);
        let mut parts = regions.each_mut().map(|region| {
            let (start, len) = places.next().unwrap();
            let (before, rest) = region.split_at_mut(start);
            let (buffer, after) = rest.split_at_mut(len);
            let (skipped, kept) = (
                start.saturating_sub(ALIGNMENTS),
                after.len().min(ALIGNMENTS),
            );
            let mut margins = [&mut before[skipped..], &mut after[..kept]];
            margins.iter_mut().for_each(|margin| margin.fill(CANARY));
            (buffer, margins)
        });
        let mut buffers = Buffers::from(parts.each_mut().map(|part| &mut *part.0));
        run(&mut buffers);
        let name = backend.name();
        assert!(
            buffers.each() == expected.each(),
            "{name} {workload}: wrong result at {starts:?}"
        );
        let mut margins = parts.iter().flat_map(|part| &part.1);
        let intact = margins.all(|margin| margin.iter().all(|&byte| byte == CANARY));
        assert!(intact, "{name} {workload}: stray write at {starts:?}");
    }
}
