//! Marks the code that the QEMU plugin in `checks/tools` measures.

use core::hint::black_box;

/// Runs `work` between the two functions that the plugin looks for by name.
///
/// There is one copy of this function, so equal work gives equal traces whoever calls it.
#[inline(never)]
pub fn bracket(work: &mut dyn FnMut()) {
    let work = black_box(work);
    bracket_opens();
    work();
    bracket_closes();
}

// The bodies differ so that the compiler cannot merge the markers.
#[inline(never)]
fn bracket_opens() {
    black_box(*b"open");
}

#[inline(never)]
fn bracket_closes() {
    black_box(*b"shut");
}
