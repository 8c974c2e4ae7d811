//! A packet counter that never repeats, whenever the power fails.

/// How many values one write reserves: more means less wear, and more skipped at each reset.
const LEASE: u64 = 4;

/// A value that survives resets.
pub trait Storage {
    fn read(&self) -> u64;

    /// Returns once `value` is safely stored. If interrupted, it must leave that or the old one.
    fn write(&mut self, value: u64) -> Option<()>;
}

/// Keeps the stored value above every value it has given out.
pub struct Counter<'a, S> {
    storage: &'a mut S,
    next: u64,
    reserved: u64,
}

impl<'a, S: Storage> Counter<'a, S> {
    pub fn resume(storage: &'a mut S) -> Self {
        let next = storage.read();
        Self {
            storage,
            next,
            reserved: next,
        }
    }

    /// Gives nothing if the storage fails or the values run out. Then nothing may be sealed.
    pub fn take(&mut self) -> Option<u64> {
        if self.next == self.reserved {
            let reserved = self.next.checked_add(LEASE)?;
            self.storage.write(reserved)?;
            self.reserved = reserved;
        }
        self.next += 1;
        Some(self.next - 1)
    }
}
