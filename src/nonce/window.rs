//! The receiver's side: which of a sender's values have been accepted.

use super::{Error, Store, store};

/// Accepts each of one sender's values at most once, also across restarts.
///
/// Ask [`is_fresh`](Self::is_fresh) before opening a packet, and [`record`](Self::record) its
/// value once it has authenticated. A window takes 24 bytes and only borrows its store, so that a
/// gateway can keep a table of them. Each sender needs a store of its own, and so a file of its own, which every
/// call must be given.
#[derive(Debug)]
pub struct ReplayWindow {
    /// This is one above the highest value that counts as accepted.
    next: u64,
    /// Bit `i` is set if `next - 1 - i` may still be accepted.
    missing: u64,
    /// The stored bound is this far above `next`.
    reserved: u32,
    lease: u32,
}

impl ReplayWindow {
    /// A packet that is this many values behind the newest one, or more, is refused.
    pub const LEN: u64 = u64::BITS as u64;

    /// Starts in a blank store, and refuses any other. Call it when the key is made.
    pub fn create<S: Store + ?Sized>(store: &mut S, lease: u32) -> Result<Self, Error<S::Error>> {
        store::initialise(store)?;
        Self::resume(store, lease)
    }

    /// Goes on after a restart, and refuses every value below the stored bound.
    ///
    /// Each write covers `lease` values, or one if that is 0. So a restart refuses up to
    /// `lease - 1` of the sender's next packets, and those that were late.
    pub fn resume<S: Store + ?Sized>(store: &mut S, lease: u32) -> Result<Self, Error<S::Error>> {
        Ok(Self {
            next: store.load()?,
            missing: 0,
            reserved: 0,
            lease: lease.max(1),
        })
    }

    /// Whether a packet with this value is worth opening. No counter gives `u64::MAX`, so that
    /// never is.
    #[must_use]
    pub fn is_fresh(&self, value: u64) -> bool {
        if value >= self.next {
            return value != u64::MAX;
        }
        let age = self.next - 1 - value;
        age < Self::LEN && (self.missing >> age) & 1 == 1
    }

    /// Accepts the value of a packet **that has authenticated**. A forged value could lock the
    /// sender out for good.
    ///
    /// Act on the packet only if this succeeds. It checks the value again, since two copies in one
    /// batch both look fresh. An error leaves the window as it was.
    pub fn record<S: Store + ?Sized>(
        &mut self,
        store: &mut S,
        value: u64,
    ) -> Result<(), Error<S::Error>> {
        if !self.is_fresh(value) {
            return Err(Error::Replayed);
        }
        if let Some(skipped) = value.checked_sub(self.next) {
            let mut bound = self.next + u64::from(self.reserved);
            if value >= bound {
                bound = value.saturating_add(self.lease.into());
                // Should two windows share a store, neither lowers the other's bound.
                let stored = store.load()?;
                store.save(bound.max(stored))?;
            }
            self.next = value + 1;
            // The bound is at most a lease ahead, so this fits.
            self.reserved = (bound - self.next) as u32;
            self.missing = match skipped + 1 {
                advance @ ..Self::LEN => !(!self.missing << advance),
                _ => u64::MAX,
            };
        }
        self.missing &= !(1 << (self.next - 1 - value));
        Ok(())
    }
}
