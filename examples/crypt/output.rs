//! Where results go: a new file that appears whole or not at all, or a stream.

use std::fs::{self, File, FileType};
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::path::{self, Path, PathBuf};

use tempfile::NamedTempFile;

use crate::identity::{Identity, Kind};
use crate::input::Input;
use crate::{Result, interrupt, name, stdio};

pub(crate) struct Output {
    sink: Sink,
    name: String,
}

enum Sink {
    /// Takes its real name on commit. Dropping it before that removes it.
    NewFile { draft: NamedTempFile, path: PathBuf },
    /// Standard output, a FIFO or a character device, where nothing can be taken back.
    Stream { file: File, written: u64 },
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

    /// How much has left this program for good, even without a commit.
    pub(crate) fn bytes_released(&self) -> u64 {
        match self.sink {
            Sink::NewFile { .. } => 0,
            Sink::Stream { written, .. } => written,
        }
    }

    pub(crate) fn write(&mut self, bytes: &[u8]) -> Result<()> {
        match &mut self.sink {
            Sink::NewFile { draft, .. } => draft.as_file_mut().write_all(bytes),
            Sink::Stream { file, written } => file
                .write_all(bytes)
                .map(|()| *written += bytes.len() as u64),
        }
        .map_err(|error| write_error(&self.name, &error))
    }

    pub(crate) fn commit(self) -> Result<()> {
        match self.sink {
            Sink::NewFile { draft, path } => publish(draft, &path),
            Sink::Stream { .. } => Ok(()),
        }
        .map_err(|error| write_error(&self.name, &error))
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
            Err(error) if error.kind() == ErrorKind::NotFound => Self::new_file(path),
            Err(error) => Err(error),
        }
    }

    fn new_file(path: &Path) -> io::Result<Self> {
        // The draft goes beside its destination, since a rename cannot cross file systems.
        let path = path::absolute(path)?;
        let directory = (path.parent().filter(|parent| parent.is_dir()))
            .ok_or_else(|| io::Error::other("its directory does not exist"))?;
        // On Unix, `tempfile` creates with mode 0600, as keys and plaintext need.
        let draft = interrupt::create_guarded(|| {
            tempfile::Builder::new()
                .prefix("crypt-")
                .suffix(".partial")
                .tempfile_in(directory)
        })?;
        Ok(Self::NewFile { draft, path })
    }
}

fn publish(draft: NamedTempFile, path: &Path) -> io::Result<()> {
    // The user may delete the original next, so the data must be on the disk.
    draft.as_file().sync_all()?;
    // Another program may have taken the name since it was checked.
    interrupt::unless_interrupted(|| Ok(draft.persist_noclobber(path).map(drop)?))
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

fn write_error(name: &str, error: &io::Error) -> Box<dyn std::error::Error> {
    match error.kind() {
        ErrorKind::AlreadyExists => {
            format!("{name} already exists; remove it or choose another name").into()
        }
        _ => format!("cannot write {name}: {error}").into(),
    }
}
