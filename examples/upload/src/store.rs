//! A folder of sealed objects.

use std::io::{self, ErrorKind, SeekFrom};
use std::path::PathBuf;

use skinny_romulus::Key;
use skinny_romulus::stream::{AsyncReader, AsyncWriter};
use tempfile::NamedTempFile;
use tokio::fs::File;
use tokio::io::{AsyncBufRead, AsyncBufReadExt, AsyncSeekExt, AsyncWriteExt};

/// In hex, this fits the 255 bytes that most file systems allow a name.
const MAX_NAME_LEN: usize = 127;

pub(crate) struct Store {
    folder: PathBuf,
    key: Key,
}

impl Store {
    pub(crate) fn new(folder: PathBuf, key: Key) -> io::Result<Self> {
        std::fs::create_dir_all(&folder)?;
        Ok(Self { folder, key })
    }

    /// If this fails or is cancelled, dropping the draft removes it.
    pub(crate) async fn put(
        &self,
        name: &str,
        mut data: impl AsyncBufRead + Unpin,
    ) -> io::Result<()> {
        let path = self.path(name)?;
        let (file, draft) = NamedTempFile::new_in(&self.folder)?.into_parts();
        let mut writer = AsyncWriter::new(File::from_std(file), &self.key, name.as_bytes())?;
        tokio::io::copy_buf(&mut data, &mut writer).await?;
        // Only this marks the stream as whole, so even a draft that a crash leaves cannot pass for it.
        writer.shutdown().await?;
        writer.into_inner().sync_all().await?;
        draft.persist_noclobber(path)?;
        #[cfg(unix)]
        File::open(&self.folder).await?.sync_all().await?;
        Ok(())
    }

    /// An object at its end, and its authentic length.
    pub(crate) async fn open(&self, name: &str) -> io::Result<(AsyncReader<File>, u64)> {
        let file = File::open(self.path(name)?).await?;
        let mut reader = AsyncReader::new(file, &self.key, name.as_bytes())?;
        let len = reader.seek(SeekFrom::End(0)).await?;
        // A response stops at its length, so it would never meet bytes that were added to the file.
        reader.fill_buf().await?;
        Ok((reader, len))
    }

    /// In hex, no name can leave the folder, name a device or a draft, or differ only in case.
    fn path(&self, name: &str) -> io::Result<PathBuf> {
        if name.len() > MAX_NAME_LEN {
            let reason = format!("a name has at most {MAX_NAME_LEN} bytes");
            return Err(io::Error::new(ErrorKind::InvalidInput, reason));
        }
        Ok(self
            .folder
            .join(base16ct::lower::encode_string(name.as_bytes())))
    }
}
