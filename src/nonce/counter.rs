//! The sender's side: values that never repeat, and the nonces made of them.

use super::{Error, Store, store};
use crate::Nonce;

/// Which way a packet goes, so that both ends can count under one key.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// The device seals it.
    FromDevice = 0,
    /// The device opens it.
    ToDevice = 1,
}

/// The nonce for a counter's `value`, at either end of a link.
///
/// It is `device` and `value` in little-endian order, a byte for `direction`, and three zeros.
pub fn compose(device: u32, value: u64, direction: Direction) -> Nonce {
    let nonce = u128::from(device) | u128::from(value) << 32 | (direction as u128) << 96;
    nonce.to_le_bytes().into()
}

/// Gives rising values, each only after its store holds a bound above it.
#[derive(Debug)]
pub struct Counter<S> {
    store: S,
    next: u64,
    bound: u64,
    lease: u32,
}

impl<S: Store> Counter<S> {
    /// Starts from 0 in a blank store, and refuses any other.
    ///
    /// Call it when the key is made, not whenever [`resume`](Self::resume) fails: a store that was
    /// wiped is blank too.
    pub fn create(mut store: S, lease: u32) -> Result<Self, Error<S::Error>> {
        store::initialise(&mut store)?;
        Self::resume(store, lease)
    }

    /// Goes on above every value that was given out from this store.
    ///
    /// Each write reserves `lease` values, or one if that is 0. A longer lease means fewer writes,
    /// and more values skipped at a reset.
    pub fn resume(mut store: S, lease: u32) -> Result<Self, Error<S::Error>> {
        let bound = store.load()?;
        Ok(Self {
            store,
            next: bound,
            bound,
            lease: lease.max(1),
        })
    }

    /// Gives the next value. After an error nothing is lost, and it may be called again.
    pub fn take(&mut self) -> Result<u64, Error<S::Error>> {
        let value = self.next;
        let next = value.checked_add(1).ok_or(Error::Exhausted)?;
        if value == self.bound {
            let bound = value.saturating_add(self.lease.into());
            self.store.save(bound)?;
            self.bound = bound;
        }
        self.next = next;
        Ok(value)
    }

    /// Takes the next value, and gives the nonce that [`compose`] makes of it.
    pub fn nonce(&mut self, device: u32, direction: Direction) -> Result<Nonce, Error<S::Error>> {
        Ok(compose(device, self.take()?, direction))
    }
}
