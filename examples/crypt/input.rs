//! A file or pipe being read, with its progress bar.

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Read};
use std::path::Path;

use indicatif::{ProgressBar, ProgressStyle};

use crate::{Result, identity::Identity, name, stdio};

pub(crate) struct Input {
    file: File,
    name: String,
    identity: Option<Identity>,
    /// Known for regular files only.
    len: Option<u64>,
    progress: ProgressBar,
}

impl Input {
    /// Opens `path`, or standard input.
    pub(crate) fn open(path: Option<&Path>) -> Result<Self> {
        let (name, file) = match path {
            Some(path) => (name::shown(path), File::open(path)),
            None => ("standard input".to_owned(), stdio::unbuffered(io::stdin())),
        };
        #[cfg(unix)]
        let file = file.and_then(crate::closed::refuse);
        let file = file.map_err(|error| format!("cannot open {name}: {error}"))?;
        let len = match file.metadata() {
            Ok(metadata) if metadata.is_dir() => {
                return Err(format!("{name} is a directory").into());
            }
            Ok(metadata) if metadata.is_file() => Some(metadata.len()),
            _ => None,
        };
        Ok(Self {
            identity: Identity::of_file(&file),
            file,
            name,
            len,
            progress: ProgressBar::hidden(),
        })
    }

    /// What [`Self::open`] would open.
    pub(crate) fn identify(path: Option<&Path>) -> Option<Identity> {
        match path {
            Some(path) => Identity::of_path(path),
            None => Identity::of_file(&stdio::unbuffered(io::stdin()).ok()?),
        }
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn identity(&self) -> Option<&Identity> {
        self.identity.as_ref()
    }

    /// Draws a bar until `self` is dropped, if there is a terminal and nobody is typing into it.
    pub(crate) fn show_progress(&mut self, activity: &'static str) {
        if !io::stderr().is_terminal() || self.file.is_terminal() {
            return;
        }
        let (bar, template) = match self.len {
            Some(len) => (
                ProgressBar::new(len),
                "{msg} {wide_bar} {bytes}/{total_bytes}, {bytes_per_sec}, {eta} left",
            ),
            None => (
                ProgressBar::new_spinner(),
                "{msg} {spinner} {bytes}, {bytes_per_sec}",
            ),
        };
        let style = ProgressStyle::with_template(template).expect("both templates are valid");
        self.progress = bar.with_style(style).with_message(activity);
    }
}

/// Errors name the input. Only its end gives 0, and `Interrupted` is never returned.
impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut file = self.progress.wrap_read(&self.file);
        loop {
            match file.read(buffer) {
                Ok(count) => return Ok(count),
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => {
                    let message = format!("cannot read {}: {error}", self.name);
                    return Err(io::Error::new(error.kind(), message));
                }
            }
        }
    }
}
