//! A new file that gets its name only when it is whole and on the disk.

use std::fs::File;
use std::io;
use std::path::{self, Path, PathBuf};

use tempfile::TempPath;

use crate::interrupt;

/// Dropping it leaves nothing behind.
pub(crate) struct Draft {
    file: File,
    origin: Origin,
    directory: PathBuf,
    path: PathBuf,
}

enum Origin {
    /// The system removes it however the program ends. The path is its descriptor's in `/proc`.
    #[cfg(target_os = "linux")]
    Unnamed(PathBuf),
    Partial(TempPath),
}

impl Draft {
    pub(crate) fn create(path: &Path) -> io::Result<Self> {
        // The draft goes beside its destination, since neither a link nor a rename crosses file
        // systems.
        let path = path::absolute(path)?;
        let last_byte = path.as_os_str().as_encoded_bytes().last();
        let names_directory = last_byte.is_some_and(|&byte| path::is_separator(byte.into()));
        let directory = (path
            .parent()
            .filter(|parent| parent.is_dir() && !names_directory))
        .ok_or_else(|| io::Error::other("its directory does not exist"))?
        .to_owned();
        interrupt::watch()?;
        let (file, origin) = create_in(&directory)?;
        Ok(Self {
            file,
            origin,
            directory,
            path,
        })
    }

    pub(crate) fn file(&self) -> &File {
        &self.file
    }

    /// Never replaces a file, as another program may have taken the name since it was checked.
    pub(crate) fn publish(self) -> io::Result<()> {
        // The user may delete the original next, so both the data and the name must be on the disk.
        self.file.sync_all()?;
        interrupt::unless_interrupted(|| match self.origin {
            #[cfg(target_os = "linux")]
            Origin::Unnamed(source) => {
                use rustix::fs::{AtFlags, CWD, linkat};
                Ok(linkat(
                    CWD,
                    source,
                    CWD,
                    &self.path,
                    AtFlags::SYMLINK_FOLLOW,
                )?)
            }
            Origin::Partial(source) => Ok(source.persist_noclobber(&self.path)?),
        })?;
        sync_name(&self.directory, &self.file).map_err(|error| {
            io::Error::other(format!(
                "it is whole, but its directory was not synced: {error}"
            ))
        })
    }
}

/// On Unix the mode is 0600 either way, as keys and plaintext need.
fn create_in(directory: &Path) -> io::Result<(File, Origin)> {
    #[cfg(target_os = "linux")]
    {
        use rustix::fs::{CWD, Mode, OFlags, openat};
        use rustix::io::Errno;
        use std::os::fd::AsRawFd;

        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        match openat(CWD, directory, flags, Mode::RUSR | Mode::WUSR) {
            Ok(file) => {
                let source = PathBuf::from(format!("/proc/self/fd/{}", file.as_raw_fd()));
                // Without `/proc`, the file could not be given a name in the end.
                if source.exists() {
                    return Ok((file.into(), Origin::Unnamed(source)));
                }
            }
            // The file system, or an old kernel, has no unnamed files.
            Err(Errno::OPNOTSUPP | Errno::ISDIR | Errno::INVAL) => {}
            Err(error) => return Err(error.into()),
        }
    }
    let mut builder = tempfile::Builder::new();
    builder.prefix("crypt-").suffix(".partial");
    let (file, path) = interrupt::create_guarded(|| builder.tempfile_in(directory))?.into_parts();
    Ok((file, Origin::Partial(path)))
}

fn sync_name(directory: &Path, file: &File) -> io::Result<()> {
    use io::ErrorKind::{InvalidInput, PermissionDenied, Unsupported};
    match File::open(directory).and_then(|directory| directory.sync_all()) {
        // Windows, some file systems and a directory that cannot be read allow no such sync. Syncing
        // the file again is the nearest thing, as it commits a journal that holds the new name.
        Err(error) if matches!(error.kind(), InvalidInput | PermissionDenied | Unsupported) => {
            file.sync_all()
        }
        outcome => outcome,
    }
}
