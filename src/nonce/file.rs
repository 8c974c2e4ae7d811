//! A store in a file.

use super::{Error, Store, record};
use fs4::{FileExt, TryLockError};
use std::fs::File;
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::path::Path;

/// The two copies of the bound lie in different sectors, so that a torn write spoils only one.
const OFFSETS: [u64; 2] = [0, 4096];

/// A [`Store`] in a file, which is synced at each write and locked until this is dropped.
#[derive(Debug)]
pub struct FileStore {
    file: File,
    /// This copy is overwritten next, since the other is at least as good.
    spare: usize,
}

impl FileStore {
    /// Opens and locks the file. A missing one is made empty, and is then a blank store. If the power fails
    /// during `create`, the file may be [`Error::Damaged`]; it has given no value, so delete it and start again.
    pub fn open(path: impl AsRef<Path>) -> Result<Self, Error<io::Error>> {
        let mut options = File::options();
        let file = options.read(true).write(true).create(true).open(&path)?;
        FileExt::try_lock(&file).map_err(|error| match error {
            TryLockError::WouldBlock => Error::Locked,
            TryLockError::Error(cause) => Error::Medium(cause),
        })?;
        // The last owner may have died before it synced, and a new file's name must last too.
        file.sync_all()?;
        #[cfg(unix)]
        if let Some(directory) = path.as_ref().canonicalize()?.parent() {
            File::open(directory)?.sync_all()?;
        }
        let mut store = Self { file, spare: 0 };
        store.spare = usize::from(store.read(0)? > store.read(1)?);
        Ok(store)
    }

    fn read(&mut self, copy: usize) -> io::Result<Option<u64>> {
        let mut bytes = [0; record::LEN];
        self.file.seek(SeekFrom::Start(OFFSETS[copy]))?;
        match self.file.read_exact(&mut bytes) {
            Err(cause) if cause.kind() == ErrorKind::UnexpectedEof => Ok(None),
            outcome => outcome.map(|()| record::decode(bytes)),
        }
    }
}

impl Store for FileStore {
    type Error = io::Error;

    fn load(&mut self) -> Result<u64, Error<io::Error>> {
        if self.file.metadata()?.len() == 0 {
            return Err(Error::Blank);
        }
        self.read(0)?.max(self.read(1)?).ok_or(Error::Damaged)
    }

    fn save(&mut self, bound: u64) -> Result<(), Error<io::Error>> {
        for _ in OFFSETS {
            self.file.seek(SeekFrom::Start(OFFSETS[self.spare]))?;
            self.file.write_all(&record::encode(bound))?;
            self.file.sync_data()?;
            self.spare ^= 1;
        }
        Ok(())
    }
}
