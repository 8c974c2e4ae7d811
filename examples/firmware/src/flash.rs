//! Two of the host's files, which stand in for flash that the emulated boards cannot write.

use core::ffi::CStr;
use semihosting::fs::File;
use semihosting::io::{self, Read, Seek, SeekFrom, Write};
use skinny_romulus_firmware::update::{Flash, Refusal};

pub(crate) struct HostFiles<'a> {
    update: File,
    update_len: usize,
    image_path: &'a str,
    /// Made at the first write, so that a refused update leaves an earlier image as it was.
    image: Option<File>,
}

impl<'a> HostFiles<'a> {
    pub(crate) fn open(update_path: &str, image_path: &'a str) -> io::Result<Self> {
        let update = with_nul(update_path, |path| File::open(path))?;
        Ok(Self {
            update_len: update.metadata()?.len() as usize,
            update,
            image_path,
            image: None,
        })
    }
}

impl Flash for HostFiles<'_> {
    fn update_len(&self) -> usize {
        self.update_len
    }

    fn read_update(&mut self, offset: usize, bytes: &mut [u8]) -> Result<(), Refusal> {
        let start = SeekFrom::Start(offset as u64);
        self.update.seek(start).map_err(failed)?;
        self.update.read_exact(bytes).map_err(failed)
    }

    fn append_to_image(&mut self, bytes: &[u8]) -> Result<(), Refusal> {
        let image = match &mut self.image {
            Some(image) => image,
            none => {
                none.insert(with_nul(self.image_path, |path| File::create(path)).map_err(failed)?)
            }
        };
        image.write_all(bytes).map_err(failed)
    }
}

fn failed(_: io::Error) -> Refusal {
    Refusal::FlashFailed
}

/// A path is a part of the command line, and so shorter than that.
fn with_nul(path: &str, open: fn(&CStr) -> io::Result<File>) -> io::Result<File> {
    let mut bytes = [0; crate::MAX_COMMAND_LINE];
    bytes[..path.len()].copy_from_slice(path.as_bytes());
    open(CStr::from_bytes_until_nul(&bytes).expect("the rest is zero"))
}
