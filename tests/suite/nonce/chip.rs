//! A NOR flash that enforces its rules, and whose power can be cut.

use embedded_storage::nor_flash::{
    self, ErrorType, NorFlash, NorFlashErrorKind as Kind, ReadNorFlash,
};
use skinny_romulus::nonce::{Counter, Error, FlashStore};
use std::ops::Range;

/// What a cut does to the bits that an operation would have changed. Of every 256, about `done`
/// change, and about `unstable` read at random until they are erased. The quarters of the span that have
/// a bit in `spared` do not change at all.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tear {
    done: u64,
    unstable: u64,
    spared: u8,
}

/// The nearly untouched and the nearly done matter most, since they can pass for whole.
pub(super) const TEARS: [Tear; 11] = {
    const fn tear(done: u64, unstable: u64) -> Tear {
        let spared = 0;
        Tear {
            done,
            unstable,
            spared,
        }
    }
    const fn uneven(spared: u8) -> Tear {
        Tear {
            spared,
            ..tear(256, 0)
        }
    }
    [
        tear(0, 0),
        tear(0, 4),
        tear(4, 0),
        tear(0, 256),
        tear(128, 0),
        tear(85, 85),
        tear(252, 0),
        tear(252, 4),
        tear(256, 0),
        uneven(0b0001),
        uneven(0b1100),
    ]
};

#[derive(Clone)]
pub(super) struct Chip<const READ: usize, const WRITE: usize, const ERASE: usize> {
    pub(super) bytes: Vec<u8>,
    unstable: Vec<u8>,
    /// Only a finished erase makes a byte writable, whatever it looks like.
    is_writable: Vec<bool>,
    pub(super) erases: Vec<usize>,
    /// So many writes and erases succeed, and the next is torn.
    pub(super) cut: Option<(usize, Tear)>,
    pub(super) failing_read: Option<usize>,
    pub(super) is_worn_out: bool,
    pub(super) seed: u64,
}

impl<const READ: usize, const WRITE: usize, const ERASE: usize> Chip<READ, WRITE, ERASE> {
    /// The store gets `pages` pages, between two that it must not touch.
    pub(super) fn new(pages: usize) -> Self {
        let len = (pages + 2) * ERASE;
        Self {
            bytes: vec![0xff; len],
            unstable: vec![0; len],
            is_writable: vec![false; len],
            erases: vec![0; pages + 2],
            cut: None,
            failing_read: None,
            is_worn_out: false,
            seed: 0,
        }
    }

    pub(super) fn range(&self) -> Range<usize> {
        ERASE..self.bytes.len() - ERASE
    }

    fn store(&mut self) -> FlashStore<&mut Self> {
        let Range { start, end } = self.range();
        FlashStore::new(self, start as u32..end as u32).unwrap()
    }

    pub(super) fn create(&mut self) -> Result<Counter<FlashStore<&mut Self>>, Error<Kind>> {
        Counter::create(self.store(), 1)
    }

    pub(super) fn resume(&mut self) -> Result<Counter<FlashStore<&mut Self>>, Error<Kind>> {
        Counter::resume(self.store(), 1)
    }

    pub(super) fn random_byte(&mut self) -> u8 {
        self.seed = self
            .seed
            .wrapping_mul(0x5851_f42d_4c95_7f2d)
            .wrapping_add(1);
        (self.seed >> 56) as u8
    }

    fn span(&self, start: u32, len: usize) -> Range<usize> {
        let span = start as usize..start as usize + len;
        assert!(self.range().start <= span.start && span.end <= self.range().end);
        span
    }

    /// Sets the bytes of `span` to `goal`, or only some of their bits if the power is cut.
    fn change(&mut self, span: Range<usize>, goal: &[u8]) -> Result<(), Kind> {
        self.is_writable[span.clone()].fill(false);
        let Some((0, tear)) = self.cut else {
            self.cut = self.cut.map(|(left, tear)| (left - 1, tear));
            self.unstable[span.clone()].fill(0);
            self.bytes[span].copy_from_slice(goal);
            return Ok(());
        };
        self.cut = None;
        for (index, goal) in span.clone().zip(goal) {
            if tear.spared >> (4 * (index - span.start) / span.len()) & 1 == 1 {
                continue;
            }
            let changing = (self.bytes[index] ^ goal) | self.unstable[index];
            for bit in (0..8).map(|bit| 1 << bit).filter(|bit| changing & bit != 0) {
                let draw = u64::from(self.random_byte());
                if draw < tear.done {
                    self.bytes[index] = (self.bytes[index] & !bit) | (goal & bit);
                    self.unstable[index] &= !bit;
                } else if draw < tear.done + tear.unstable {
                    self.unstable[index] |= bit;
                }
            }
        }
        Err(Kind::Other)
    }
}

impl<const R: usize, const W: usize, const E: usize> ErrorType for Chip<R, W, E> {
    type Error = Kind;
}

impl<const R: usize, const W: usize, const E: usize> ReadNorFlash for Chip<R, W, E> {
    const READ_SIZE: usize = R;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Kind> {
        nor_flash::check_read(self, offset, bytes.len()).unwrap();
        let fails = self.failing_read == Some(0);
        self.failing_read = self.failing_read.and_then(|left| left.checked_sub(1));
        if fails {
            return Err(Kind::Other);
        }
        for (index, byte) in self.span(offset, bytes.len()).zip(bytes) {
            *byte = self.bytes[index];
            if self.unstable[index] != 0 {
                *byte ^= self.unstable[index] & self.random_byte();
            }
        }
        Ok(())
    }

    fn capacity(&self) -> usize {
        self.bytes.len()
    }
}

impl<const R: usize, const W: usize, const E: usize> NorFlash for Chip<R, W, E> {
    const WRITE_SIZE: usize = W;
    const ERASE_SIZE: usize = E;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Kind> {
        nor_flash::check_erase(self, from, to).unwrap();
        let span = self.span(from, (to - from) as usize);
        self.erases[span.start / E] += 1;
        self.change(span.clone(), &vec![0xff; span.len()])?;
        self.is_writable[span].fill(true);
        Ok(())
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Kind> {
        nor_flash::check_write(self, offset, bytes.len()).unwrap();
        let span = self.span(offset, bytes.len());
        assert!(!self.is_writable[span.clone()].contains(&false));
        if self.is_worn_out {
            return Ok(());
        }
        self.change(span, bytes)
    }
}
