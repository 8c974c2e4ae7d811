//! A file or pipe being read, with its progress bar.

use std::fs::File;
use std::io::{self, ErrorKind, IsTerminal, Read};
use std::{path::Path, time::Instant};

use indicatif::{ProgressBar, ProgressStyle};
use same_file::Handle;

use crate::{Result, stdio};

pub(crate) struct Input {
    file: File,
    name: String,
    /// Known for regular files only.
    len: Option<u64>,
    progress: ProgressBar,
}

impl Input {
    /// Opens `path`, or standard input.
    pub(crate) fn open(path: Option<&Path>) -> Result<Self> {
        let (name, file) = match path {
            Some(path) => (path.display().to_string(), File::open(path)),
            None => ("standard input".to_owned(), stdio::unbuffered(io::stdin())),
        };
        let file = file.map_err(|error| format!("cannot open {name}: {error}"))?;
        let len = match file.metadata() {
            Ok(metadata) if metadata.is_dir() => {
                return Err(format!("{name} is a directory").into());
            }
            Ok(metadata) if metadata.is_file() => Some(metadata.len()),
            _ => None,
        };
        Ok(Self {
            file,
            name,
            len,
            progress: ProgressBar::hidden(),
        })
    }

    pub(crate) fn name(&self) -> &str {
        &self.name
    }

    pub(crate) fn file(&self) -> &File {
        &self.file
    }

    /// Whether `other` is this very regular file, under whatever name.
    pub(crate) fn is_same_file(&self, other: &File) -> bool {
        let handle = |file: &File| file.try_clone().and_then(Handle::from_file);
        self.len.is_some()
            && matches!((handle(&self.file), handle(other)), (Ok(a), Ok(b)) if a == b)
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

    /// Whether `deadline` is still ahead, and there is something to read before it. Only Unix
    /// can ask that of a pipe, so elsewhere a pipe is never ready.
    pub(crate) fn is_ready_by(&self, deadline: Instant) -> bool {
        let wait = deadline.saturating_duration_since(Instant::now());
        #[cfg(unix)]
        if let (None, false, Ok(timeout)) = (self.len, wait.is_zero(), wait.try_into()) {
            use rustix::event::{PollFd, PollFlags, poll};
            return poll(
                &mut [PollFd::new(&self.file, PollFlags::IN)],
                Some(&timeout),
            ) == Ok(1);
        }
        self.len.is_some() && !wait.is_zero()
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
