//! Where results go: a new file that appears whole or not at all, or a stream.

use std::fs::{self, File, FileType};
use std::io::{self, ErrorKind, IsTerminal, Seek, Write};
use std::path::Path;

use crate::draft::Draft;
use crate::identity::{Identity, Kind};
use crate::input::Input;
use crate::{Result, name, stdio};

pub(crate) struct Output {
    sink: Sink,
    name: String,
}

enum Sink {
    NewFile(Draft),
    /// Standard output, a FIFO or a character device.
    Stream {
        file: File,
        written: u64,
    },
}

impl Output {
    /// Prepares `path`, or standard output, which must be none of `sources`.
    pub(crate) fn create(path: Option<&Path>, sources: &[&Input]) -> Result<Self> {
        let (name, sink) = match path {
            Some(path) => (name::shown(path), Sink::at(path, sources)),
            None => ("standard output".to_owned(), Sink::stdout(sources)),
        };
        let sink = sink.map_err(|error| write_error(&name, &error))?;
        Ok(Self { sink, name })
    }

    pub(crate) fn is_terminal(&self) -> bool {
        matches!(&self.sink, Sink::Stream { file, .. } if file.is_terminal())
    }

    /// Gives up, and returns how many of the bytes written could not be taken back.
    pub(crate) fn abandon(self) -> u64 {
        let Sink::Stream { mut file, written } = self.sink else {
            return 0;
        };
        // A file that a shell's `>` gave us is emptied again, unless it holds anything else.
        let is_all_ours = (file.metadata()).is_ok_and(|it| it.is_file() && it.len() == written);
        let is_all_ours = is_all_ours && file.stream_position().is_ok_and(|end| end == written);
        match is_all_ours && file.set_len(0).and_then(|()| file.rewind()).is_ok() {
            true => 0,
            false => written,
        }
    }

    pub(crate) fn commit(self) -> Result<()> {
        match self.sink {
            Sink::NewFile(draft) => draft.publish(),
            Sink::Stream { .. } => Ok(()),
        }
        .map_err(|error| write_error(&self.name, &error).into())
    }
}

/// Errors name the output. Nothing is buffered.
impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match &mut self.sink {
            Sink::NewFile(draft) => draft.file().write(bytes),
            Sink::Stream { file, written } => {
                file.write(bytes).inspect(|&count| *written += count as u64)
            }
        }
        .map_err(|error| write_error(&self.name, &error))
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Sink {
    fn stdout(sources: &[&Input]) -> io::Result<Self> {
        Self::stream(stdio::unbuffered(io::stdout())?, sources)
    }

    fn stream(file: File, sources: &[&Input]) -> io::Result<Self> {
        #[cfg(unix)]
        let file = crate::closed::refuse(file)?;
        // Writing to the input would feed it without end, and writing to the key would ruin it.
        let identity = Identity::of_file(&file);
        if let Some(identity) = identity.filter(|it| matches!(it.kind, Kind::File | Kind::Pipe)) {
            if let Some(source) = sources.iter().find(|it| it.identity() == Some(&identity)) {
                let reason = format!("it is the same file as {}", source.name());
                return Err(io::Error::other(reason));
            }
        }
        Ok(Self::Stream { file, written: 0 })
    }

    fn at(path: &Path, sources: &[&Input]) -> io::Result<Self> {
        match fs::metadata(path) {
            Ok(metadata) if is_stream(metadata.file_type()) => {
                Self::stream(File::options().write(true).open(path)?, sources)
            }
            Ok(metadata) if metadata.is_dir() => Err(ErrorKind::IsADirectory.into()),
            Ok(_) => Err(ErrorKind::AlreadyExists.into()),
            Err(_) if path.is_symlink() => Err(ErrorKind::AlreadyExists.into()),
            Err(error) if error.kind() == ErrorKind::NotFound => {
                Draft::create(path).map(Self::NewFile)
            }
            Err(error) => Err(error),
        }
    }
}

/// Block devices do not count: they hold data, as a file does.
#[cfg(unix)]
fn is_stream(file_type: FileType) -> bool {
    use std::os::unix::fs::FileTypeExt;
    file_type.is_fifo() || file_type.is_char_device()
}

#[cfg(not(unix))]
fn is_stream(_: FileType) -> bool {
    false
}

fn write_error(name: &str, error: &io::Error) -> io::Error {
    let message = match error.kind() {
        ErrorKind::AlreadyExists => {
            format!("{name} already exists; remove it or choose another name")
        }
        _ => format!("cannot write {name}: {error}"),
    };
    io::Error::new(error.kind(), message)
}
