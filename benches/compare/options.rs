//! The command line.

use crate::{Result, SECTIONS, Section, library::Library};
use skinny_romulus::Backend;
use std::{env, path::PathBuf};

const USAGE: &str =
    "usage: cargo bench --bench compare -- SECTION... [--backend NAME]... [LIBRARY]...";

#[derive(Default)]
pub(crate) struct Options {
    pub(crate) sections: Vec<Section>,
    pub(crate) libraries: Vec<Library>,
    named_backends: Vec<Backend>,
}

impl Options {
    pub(crate) fn from_args() -> Result<Self> {
        // Cargo runs a bench in its package's directory; PWD is still where the user typed.
        let directory = PathBuf::from(env::var_os("PWD").unwrap_or_else(|| ".".into()));
        let mut options = Self::default();
        let mut args = env::args_os().skip(1).filter(|arg| arg != "--bench");
        while let Some(arg) = args.next() {
            let text = arg.to_string_lossy();
            if text == "--backend" {
                let name = args.next().ok_or(USAGE)?;
                let backends = Backend::available().map(|backend| (backend.name(), backend));
                let backend = find("backend", &name.to_string_lossy(), backends)?;
                options.named_backends.push(backend);
            } else if text.contains(['/', '.']) {
                let library = Library::open(directory.join(&arg));
                let library = library.map_err(|error| format!("{text}: {error}"))?;
                options.libraries.push(library);
            } else {
                let sections = SECTIONS.into_iter().map(|section| (section.0, section));
                options.sections.push(find("section", &text, sections)?);
            }
        }
        if options.sections.is_empty() {
            options.sections.extend(SECTIONS);
        }
        for library in &options.libraries {
            if !options.sections.iter().any(|(_, _, times)| times(library)) {
                return Err(format!("{library}: none of the chosen sections can time it").into());
            }
        }
        Ok(options)
    }

    /// Those named, or else all that this CPU can run.
    pub(crate) fn backends(&self) -> Vec<Backend> {
        self.backends_or(Backend::available())
    }

    pub(crate) fn backends_or(&self, default: impl IntoIterator<Item = Backend>) -> Vec<Backend> {
        match self.named_backends[..] {
            [] => default.into_iter().collect(),
            _ => self.named_backends.clone(),
        }
    }

    pub(crate) fn first_backend(&self) -> Backend {
        self.backends()[0]
    }

    pub(crate) fn libraries_of(&self, scheme: &str) -> impl Iterator<Item = &Library> {
        (self.libraries.iter()).filter(move |library| library.implements(scheme))
    }
}

fn find<T>(what: &str, name: &str, choices: impl Iterator<Item = (&'static str, T)>) -> Result<T> {
    let (names, mut values): (Vec<_>, Vec<_>) = choices.unzip();
    let index = names.iter().position(|&known| known == name);
    let names = names.join(", ");
    let error = format!("no {what} \"{name}\" here; available: {names}\n{USAGE}");
    Ok(values.swap_remove(index.ok_or(error)?))
}
