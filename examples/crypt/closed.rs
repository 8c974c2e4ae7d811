//! Notices standard streams that were closed when the program started.
//!
//! Rust's runtime reopens them on `/dev/null` before `main`, where they would swallow the output or
//! pass for an empty input, and could not be told from a deliberate redirection.

use std::fs::File;
use std::io;
use std::sync::atomic::{AtomicBool, Ordering};

use crate::{identity::Identity, stdio};

static WAS_CLOSED: [AtomicBool; 3] = [const { AtomicBool::new(false) }; 3];

// SAFETY: the loader calls each function in this section once before `main`, and this one needs
// nothing of Rust's runtime.
#[used]
#[cfg_attr(
    target_vendor = "apple",
    unsafe(link_section = "__DATA,__mod_init_func")
)]
#[cfg_attr(not(target_vendor = "apple"), unsafe(link_section = ".init_array"))]
static BEFORE_THE_RUNTIME: extern "C" fn() = plug_closed_streams;

/// Puts a pipe of its own in each gap, so that a name such as `/dev/stdout` is recognised too.
extern "C" fn plug_closed_streams() {
    for (descriptor, was_closed) in (0..).zip(&WAS_CLOSED) {
        let mut ends = [0; 2];
        // SAFETY: `ends` has room for both descriptors, and only those two are closed or replaced.
        unsafe {
            if libc::fcntl(descriptor, libc::F_GETFD) != -1 {
                continue;
            }
            was_closed.store(true, Ordering::Relaxed);
            if libc::pipe(ends.as_mut_ptr()) == 0 {
                libc::dup2(ends[0], descriptor);
                for end in ends.into_iter().filter(|&end| end != descriptor) {
                    libc::close(end);
                }
            }
        }
    }
}

/// Passes `file` on, unless it stands in for a closed standard stream.
pub(crate) fn refuse(file: File) -> io::Result<File> {
    for descriptor in (0..3).filter(|&i| WAS_CLOSED[i].load(Ordering::Relaxed)) {
        let (name, plug) = match descriptor {
            0 => ("input", stdio::unbuffered(io::stdin())?),
            1 => ("output", stdio::unbuffered(io::stdout())?),
            _ => ("error", stdio::unbuffered(io::stderr())?),
        };
        if Identity::of_file(&plug) == Identity::of_file(&file) {
            let reason = format!("crypt was started with standard {name} closed");
            return Err(io::Error::other(reason));
        }
    }
    Ok(file)
}
