//! Tells when two names or descriptors lead to one file or stream.

use std::fs::{File, Metadata};
use std::path::Path;

#[derive(PartialEq)]
pub(crate) struct Identity {
    #[cfg(unix)]
    device_and_inode: (u64, u64),
    #[cfg(not(unix))]
    handle: same_file::Handle,
    pub(crate) kind: Kind,
}

#[derive(Clone, Copy, PartialEq)]
#[cfg_attr(not(unix), expect(dead_code, reason = "only Unix tells streams apart"))]
pub(crate) enum Kind {
    /// What is written can be read back any number of times.
    File,
    /// What is written can be read back once.
    Pipe,
    /// What is read is gone, and what is written goes elsewhere.
    Socket,
    /// A terminal, `/dev/null` or the like.
    Device,
}

#[cfg(unix)]
impl Identity {
    pub(crate) fn of_file(file: &File) -> Option<Self> {
        file.metadata().ok().as_ref().map(Self::new)
    }

    /// Does not open `path`, since opening a FIFO waits for its other end.
    pub(crate) fn of_path(path: &Path) -> Option<Self> {
        path.metadata().ok().as_ref().map(Self::new)
    }

    fn new(metadata: &Metadata) -> Self {
        use std::os::unix::fs::{FileTypeExt, MetadataExt};
        let kind = match metadata.file_type() {
            kind if kind.is_fifo() => Kind::Pipe,
            kind if kind.is_socket() => Kind::Socket,
            kind if kind.is_char_device() => Kind::Device,
            _ => Kind::File,
        };
        let device_and_inode = (metadata.dev(), metadata.ino());
        Self {
            device_and_inode,
            kind,
        }
    }
}

#[cfg(not(unix))]
impl Identity {
    pub(crate) fn of_file(file: &File) -> Option<Self> {
        file.metadata().ok().filter(Metadata::is_file)?;
        let handle = file
            .try_clone()
            .and_then(same_file::Handle::from_file)
            .ok()?;
        Some(Self {
            handle,
            kind: Kind::File,
        })
    }

    /// Only an open file has an identity here.
    pub(crate) fn of_path(_: &Path) -> Option<Self> {
        None
    }
}
