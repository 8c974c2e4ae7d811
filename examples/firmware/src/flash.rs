//! A file of the host's, which stands in for flash that the emulated boards cannot write.

use core::ffi::CStr;
use semihosting::fs::{self, File};
use semihosting::io::{self, Write};
use skinny_romulus_firmware::update::{Refusal, SpareSlot};

const WORD: usize = 8;

/// The slot is the file `IMAGE.spare`, and is marked as bootable by taking the name `IMAGE`.
pub(crate) struct HostFile<'a> {
    pub(crate) image_path: &'a str,
    pub(crate) spare: Option<File>,
    /// This is held back, so that the file can end without the padding.
    pub(crate) last_word: Option<[u8; WORD]>,
}

impl SpareSlot<WORD> for HostFile<'_> {
    fn erase(&mut self) -> Result<(), Refusal> {
        let created = with_nul([self.image_path, ".spare"], |path| File::create(path));
        created.map(|file| self.spare = Some(file)).map_err(failed)
    }

    fn append(&mut self, word: &[u8; WORD]) -> Result<(), Refusal> {
        let spare = self.spare.as_mut().ok_or(Refusal::DeviceFailed)?;
        let earlier = self.last_word.replace(*word);
        earlier.map_or(Ok(()), |word| spare.write_all(&word).map_err(failed))
    }

    fn mark_bootable(&mut self, padding: usize) -> Result<(), Refusal> {
        if let (Some(mut spare), Some(word)) = (self.spare.take(), self.last_word.take()) {
            spare.write_all(&word[..WORD - padding]).map_err(failed)?;
        }
        let rename = |from: &CStr| with_nul([self.image_path, ""], |to| fs::rename(from, to));
        with_nul([self.image_path, ".spare"], rename).map_err(failed)
    }
}

pub(crate) fn failed(_: io::Error) -> Refusal {
    Refusal::DeviceFailed
}

/// A path is a part of the command line, and so fits with its suffix.
pub(crate) fn with_nul<T>([path, suffix]: [&str; 2], then: impl FnOnce(&CStr) -> T) -> T {
    let mut bytes = [0; crate::MAX_COMMAND_LINE + 8];
    bytes[..path.len()].copy_from_slice(path.as_bytes());
    bytes[path.len()..][..suffix.len()].copy_from_slice(suffix.as_bytes());
    then(CStr::from_bytes_until_nul(&bytes).expect("the rest is zero"))
}
