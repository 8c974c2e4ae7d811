//! Stands in for `nonce::FlashStore` or `FileStore`. It survives only a simulated reset.

use core::convert::Infallible;
use skinny_romulus::nonce::{Error, Store};

#[derive(Default)]
pub struct SimulatedStore(Option<u64>);

impl Store for SimulatedStore {
    type Error = Infallible;

    fn load(&mut self) -> Result<u64, Error<Infallible>> {
        self.0.ok_or(Error::Blank)
    }

    fn save(&mut self, bound: u64) -> Result<(), Error<Infallible>> {
        self.0 = Some(bound);
        Ok(())
    }
}
