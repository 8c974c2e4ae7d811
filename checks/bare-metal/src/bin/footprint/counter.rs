//! A counter in flash, over a driver that does nothing but of which the compiler knows nothing.

use core::hint::black_box;
use embedded_storage::nor_flash::{ErrorType, NorFlash, NorFlashErrorKind, ReadNorFlash};
use skinny_romulus::nonce::{Counter, Direction, FlashStore, ReplayWindow};

struct Driver;

impl ErrorType for Driver {
    type Error = NorFlashErrorKind;
}

impl ReadNorFlash for Driver {
    const READ_SIZE: usize = 1;

    fn read(&mut self, offset: u32, bytes: &mut [u8]) -> Result<(), Self::Error> {
        black_box((offset, bytes));
        black_box(Ok(()))
    }

    fn capacity(&self) -> usize {
        black_box(0)
    }
}

impl NorFlash for Driver {
    const WRITE_SIZE: usize = 4;
    const ERASE_SIZE: usize = 1024;

    fn erase(&mut self, from: u32, to: u32) -> Result<(), Self::Error> {
        black_box((from, to));
        black_box(Ok(()))
    }

    fn write(&mut self, offset: u32, bytes: &[u8]) -> Result<(), Self::Error> {
        black_box((offset, bytes));
        black_box(Ok(()))
    }
}

pub(crate) fn count() -> Option<()> {
    let mut store = FlashStore::new(Driver, black_box(0)..black_box(0)).ok()?;
    // The image that must not panic has everything, and the one that is measured does not.
    if cfg!(feature = "link-all") {
        let mut window = ReplayWindow::create(&mut store, black_box(0)).ok()?;
        black_box(&black_box(&mut window).record(&mut store, black_box(0)));
    }
    let counter = match black_box(true) {
        true => Counter::create(store, black_box(0)),
        false => Counter::resume(store, black_box(0)),
    };
    let mut counter = counter.ok()?;
    loop {
        black_box(&counter.nonce(black_box(0), black_box(Direction::FromDevice)));
    }
}
