//! A store in memory, whose failures a test can switch on.

use skinny_romulus::nonce::{Error, Store};
use std::cell::Cell;

#[derive(Debug, Default)]
pub(super) struct Memory {
    pub(super) bound: Cell<Option<u64>>,
    pub(super) fails: Cell<bool>,
    pub(super) saves: Cell<usize>,
}

impl Store for &Memory {
    type Error = ();

    fn load(&mut self) -> Result<u64, Error<()>> {
        if self.fails.get() {
            return Err(Error::Medium(()));
        }
        self.bound.get().ok_or(Error::Blank)
    }

    fn save(&mut self, bound: u64) -> Result<(), Error<()>> {
        if self.fails.get() {
            return Err(Error::Medium(()));
        }
        assert!(self.bound.replace(Some(bound)) <= Some(bound));
        self.saves.set(self.saves.get() + 1);
        Ok(())
    }
}
