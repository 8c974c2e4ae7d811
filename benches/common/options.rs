//! The command line of the comparison benches.

use skinny_romulus::Backend;
use std::{env, path::PathBuf};

const USAGE: &str = concat!(
    "usage: cargo bench --bench ",
    env!("CARGO_CRATE_NAME"),
    " -- [--backend NAME]... [LIBRARY]..."
);

pub(crate) struct Options {
    /// Never empty.
    pub(crate) backends: Vec<Backend>,
    pub(crate) libraries: Vec<PathBuf>,
}

impl Options {
    pub(crate) fn from_args() -> Result<Self, String> {
        // Cargo runs a bench in its package's directory; PWD is still where the user typed.
        let directory = PathBuf::from(env::var_os("PWD").unwrap_or_else(|| ".".into()));
        let (mut backends, mut libraries) = (Vec::new(), Vec::new());
        let mut args = env::args_os().skip(1).filter(|arg| arg != "--bench");
        while let Some(arg) = args.next() {
            if arg == "--backend" {
                let name = args.next().ok_or(USAGE)?;
                backends.push(backend_named(&name.to_string_lossy())?);
            } else if arg.to_string_lossy().starts_with('-') {
                return Err(USAGE.into());
            } else {
                libraries.push(directory.join(arg));
            }
        }
        if backends.is_empty() {
            backends.extend(Backend::available());
        }
        Ok(Self {
            backends,
            libraries,
        })
    }
}

fn backend_named(name: &str) -> Result<Backend, String> {
    Backend::available()
        .find(|backend| backend.name() == name)
        .ok_or_else(|| {
            let names: Vec<_> = Backend::available().map(|backend| backend.name()).collect();
            format!(
                "no backend \"{name}\" here; available: {}",
                names.join(", ")
            )
        })
}
