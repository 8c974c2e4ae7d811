//! Memory with an inaccessible page on either side.

use skinny_romulus_checks::placement::{ALIGNMENTS, Regions};
use skinny_romulus_checks::workloads::CAPACITIES;
use std::alloc::{self, Layout};
use std::{ffi::c_int, slice};

const PROT_NONE: c_int = 0;

unsafe extern "C" {
    safe fn getpagesize() -> c_int;
    fn mprotect(start: *mut u8, len: usize, protection: c_int) -> c_int;
}

pub(crate) fn regions() -> Regions<'static> {
    let page = getpagesize() as usize;
    CAPACITIES.map(|capacity| {
        let len = (capacity + ALIGNMENTS).next_multiple_of(page);
        let layout = Layout::from_size_align(len + 2 * page, page).unwrap();
        // SAFETY: both guards and the slice between them lie in an allocation that is never freed.
        unsafe {
            let start = alloc::alloc_zeroed(layout);
            assert!(!start.is_null());
            for guard in [start, start.add(page + len)] {
                assert_eq!(mprotect(guard, page, PROT_NONE), 0);
            }
            slice::from_raw_parts_mut(start.add(page), len)
        }
    })
}
