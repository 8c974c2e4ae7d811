//! Standard streams as plain files.
//!
//! That bypasses the standard library's buffers, which would keep keys and plaintext unwiped,
//! and lets a redirected stream be compared with other files.

use std::fs::File;
use std::io;

#[cfg(not(windows))]
pub(crate) fn unbuffered(stream: impl std::os::fd::AsFd) -> io::Result<File> {
    stream.as_fd().try_clone_to_owned().map(File::from)
}

#[cfg(windows)]
pub(crate) fn unbuffered(stream: impl std::os::windows::io::AsHandle) -> io::Result<File> {
    stream.as_handle().try_clone_to_owned().map(File::from)
}
