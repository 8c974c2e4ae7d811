//! A store in NOR flash.
//!
//! A page is a row of slots, each of which takes one record. A bound goes into two pages, so that
//! either may be lost, and into two slots of each, so that the second proves that the first was
//! finished. A torn slot may read well once and badly later, or look blank. So nothing is written
//! to a page that was not erased since the last reset or error. The page that proves the lowest
//! bound is erased first, and the one after it only once that holds the new bound. So a bound is always in
//! one page, and if there are three or more, in two.

use super::{Error, Store, record};
use core::ops::Range;
use embedded_storage::nor_flash::NorFlash;

/// A [`Store`] in two or more pages of NOR flash, which it wears evenly.
///
/// It survives a power cut at any moment, or damage to any one page, and writes no word twice. With both, or
/// with two damaged pages, it may be [`Error::Damaged`]. The flash implements `embedded-storage` 0.3.
/// A bound takes at least 32 bytes in each of two pages. It erases the next two when those are
/// full **and at the first write after a reset**, so give a device that resets often more pages.
///
/// Every error of the driver is passed on. If the flash has ECC, its driver should read a torn word
/// as bytes of any value, or the store cannot be loaded.
#[derive(Debug)]
pub struct FlashStore<F> {
    flash: F,
    range: Range<u32>,
    /// These are the addresses of the two pages that are being filled.
    pages: [u32; 2],
    /// So many bytes at the end of each are known to be erased.
    room: u32,
}

#[derive(Clone, Copy, PartialEq)]
enum Slot {
    Blank,
    Garbled,
    Valid(u64),
}

/// Some drivers hand their buffer to hardware that reads it by words.
#[repr(align(8))]
struct Aligned<const LEN: usize>([u8; LEN]);

impl<F: NorFlash> FlashStore<F> {
    const SLOT: u32 = {
        let mut len = record::LEN;
        while len % F::WRITE_SIZE != 0 || len % F::READ_SIZE != 0 {
            len += 1;
        }
        len as u32
    };
    /// Where the flash's own pages are too small for two slots, several count as one.
    const PAGE: u32 = (2 * Self::SLOT).next_multiple_of(F::ERASE_SIZE as u32);

    /// Takes the pages at these offsets in `flash`, which may be a `&mut`. They must be erased
    /// before their first use, and the range must never change.
    pub fn new(flash: F, range: Range<u32>) -> Result<Self, Error<F::Error>> {
        let len = range.end.saturating_sub(range.start);
        let is_whole = range.start % F::ERASE_SIZE as u32 == 0 && len % Self::PAGE == 0;
        let fits = Self::SLOT <= 4096 && u64::from(range.end) <= flash.capacity() as u64;
        if !is_whole || !fits || len / Self::PAGE < 2 {
            return Err(Error::Layout);
        }
        Ok(Self {
            flash,
            range,
            pages: [0; 2],
            room: 0,
        })
    }

    fn page_after(&self, page: u32) -> u32 {
        match page + Self::PAGE {
            next if next < self.range.end => next,
            _ => self.range.start,
        }
    }

    /// Writes `bound` to a slot if it is given, and then reads the slot.
    #[inline(never)]
    fn access(&mut self, address: u32, bound: Option<u64>) -> Result<Slot, F::Error> {
        // An array's length cannot depend on `F`, and small words should not cost a large stack.
        match Self::SLOT {
            ..=16 => self.access_through::<16>(address, bound),
            17..=32 => self.access_through::<32>(address, bound),
            33..=512 => self.access_through::<512>(address, bound),
            _ => self.access_through::<4096>(address, bound),
        }
    }

    fn access_through<const LEN: usize>(
        &mut self,
        address: u32,
        bound: Option<u64>,
    ) -> Result<Slot, F::Error> {
        let Aligned(buffer) = &mut Aligned([0xff; LEN]);
        let len = LEN.min(Self::SLOT as usize);
        if let Some(bound) = bound {
            buffer[..record::LEN].copy_from_slice(&record::encode(bound));
            self.flash.write(address, &buffer[..len])?;
        }
        self.flash.read(address, &mut buffer[..len])?;
        let bound = buffer.first_chunk().copied().and_then(record::decode);
        Ok(match bound {
            Some(bound) => Slot::Valid(bound),
            None if buffer.iter().all(|&byte| byte == 0xff) => Slot::Blank,
            None => Slot::Garbled,
        })
    }

    /// Gives the highest bound, or why there is none, and the page that is best erased.
    #[expect(clippy::type_complexity, reason = "only the outer error stops a save")]
    #[inline(never)]
    fn survey(&mut self) -> Result<(Result<u64, Error<F::Error>>, u32), F::Error> {
        let (mut highest, mut is_used, mut spoiled_pages) = (None, false, 0u32);
        let (mut spare, mut lowest) = (self.range.start, (Some(u64::MAX), true, true));
        let mut page = self.range.start;
        while page < self.range.end {
            let (mut proven, mut is_spoiled, mut follows_a_record) = (None, false, true);
            let mut has_record = false;
            for index in 0..Self::PAGE / Self::SLOT {
                let address = page + index * Self::SLOT;
                let slot = self.access(address, None)?;
                // A cut write is the last of its page. Any other fault is damage, or half an erase.
                is_spoiled |= match slot {
                    Slot::Blank => false,
                    Slot::Garbled => index == 0 || !follows_a_record,
                    Slot::Valid(_) => !follows_a_record,
                };
                follows_a_record = matches!(slot, Slot::Valid(_));
                // A first use that was cut before it had proven its record may be tried again.
                let offset = address - self.range.start;
                if let Slot::Valid(bound) = slot {
                    (highest, has_record) = (highest.max(Some(bound)), true);
                    is_used |= offset != 0 || bound != 0;
                    if index % 2 == 1 {
                        proven = Some(bound);
                    }
                }
                is_used |= slot == Slot::Garbled && offset >= 2 * Self::SLOT;
            }
            // A spoiled page comes first, so that cuts alone never leave two.
            let rank = (proven.filter(|_| !is_spoiled), !is_spoiled, has_record);
            if rank < lowest {
                (spare, lowest) = (page, rank);
            }
            spoiled_pages += u32::from(is_spoiled);
            page += Self::PAGE;
        }
        let highest = highest.filter(|_| spoiled_pages < 2);
        Ok(match is_used {
            true => (highest.ok_or(Error::Damaged), spare),
            false => (Err(Error::Blank), self.range.start),
        })
    }
}

impl<F: NorFlash> Store for FlashStore<F> {
    type Error = F::Error;

    fn load(&mut self) -> Result<u64, Error<F::Error>> {
        self.survey()?.0
    }

    fn save(&mut self, bound: u64) -> Result<(), Error<F::Error>> {
        // An error leaves no room, so that a torn slot is the last of its page.
        let mut room = core::mem::take(&mut self.room);
        if room < 2 * Self::SLOT {
            let (_, page) = self.survey()?;
            (self.pages, room) = ([page, self.page_after(page)], Self::PAGE);
        }
        for page in self.pages {
            let end = page + Self::PAGE;
            if room == Self::PAGE {
                self.flash.erase(page, end)?;
            }
            for copy in 0..2 {
                let address = end - room + copy * Self::SLOT;
                if self.access(address, Some(bound))? != Slot::Valid(bound) {
                    return Err(Error::WornOut);
                }
            }
        }
        self.room = room - 2 * Self::SLOT;
        Ok(())
    }
}
