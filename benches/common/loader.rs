//! Opens shared libraries.

use libloading::Library;
use std::{error::Error, path::Path};

/// # Safety
///
/// The library's initialisers run, so they must be sound.
pub(crate) unsafe fn load(path: &Path) -> Result<Library, String> {
    // SAFETY: passed on to the caller.
    unsafe { Library::new(path) }.map_err(|error| match error.source() {
        Some(cause) => format!("cannot load it: {cause}"),
        None => format!("cannot load it: {error}"),
    })
}
