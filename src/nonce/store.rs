//! What a counter or a window needs of its storage.

use super::Error;

/// One number that survives resets and power cuts. It serves one counter or one window.
pub trait Store {
    /// Why the medium failed.
    type Error;

    /// Gives at least the last bound whose `save` succeeded.
    ///
    /// It never guesses: with no bound to give, it fails with [`Error::Blank`] if none was ever
    /// saved, and otherwise with [`Error::Damaged`].
    fn load(&mut self) -> Result<u64, Error<Self::Error>>;

    /// Stores a bound that is no lower than the last, and returns once no power cut can undo that. If it fails or is cut short,
    /// the store must hold the old bound or the new one.
    fn save(&mut self, bound: u64) -> Result<(), Error<Self::Error>>;
}

impl<S: Store + ?Sized> Store for &mut S {
    type Error = S::Error;

    fn load(&mut self) -> Result<u64, Error<S::Error>> {
        S::load(self)
    }

    fn save(&mut self, bound: u64) -> Result<(), Error<S::Error>> {
        S::save(self, bound)
    }
}

/// Gives a store its first bound, unless it may ever have had one.
pub(super) fn initialise<S: Store + ?Sized>(store: &mut S) -> Result<(), Error<S::Error>> {
    match store.load() {
        Err(Error::Blank) => store.save(0),
        Err(error) => Err(error),
        Ok(_) => Err(Error::InUse),
    }
}
