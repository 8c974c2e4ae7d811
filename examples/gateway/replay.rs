//! Remembers which of a device's counters have been accepted.

/// How far a packet may fall behind the newest one and still be told from a replay.
pub(crate) const WINDOW_LEN: u64 = u64::BITS as u64;

#[derive(Clone, Copy, Default)]
pub(crate) struct ReplayWindow {
    newest: u64,
    /// Bit `i` stands for counter `newest - i`.
    seen: u64,
}

impl ReplayWindow {
    pub(crate) fn is_fresh(&self, counter: u64) -> bool {
        match self.newest.checked_sub(counter) {
            Some(age) => age < WINDOW_LEN && self.seen >> age & 1 == 0,
            None => true,
        }
    }

    /// Only for a fresh counter whose packet has authenticated. Otherwise one forgery with a high
    /// counter would lock the device out.
    pub(crate) fn record(&mut self, counter: u64) {
        let advance = counter.saturating_sub(self.newest);
        self.seen = if advance < WINDOW_LEN {
            self.seen << advance
        } else {
            0
        };
        self.newest += advance;
        self.seen |= 1 << (self.newest - counter);
    }
}
