//! Counts packets by what became of them.

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Fate {
    Accepted,
    /// Also accepted, from a device that has not got its new key yet.
    PreviousKey,
    Forged,
    Replayed,
    /// Too short for a header and a tag. A packet that has lost less counts as forged.
    Truncated,
    UnknownDevice,
}

impl Fate {
    pub(crate) const NAMED: [(Self, &str); 6] = [
        (Self::Accepted, "accepted"),
        (Self::PreviousKey, "under previous key"),
        (Self::Forged, "forged"),
        (Self::Replayed, "replayed"),
        (Self::Truncated, "truncated"),
        (Self::UnknownDevice, "unknown device"),
    ];
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Tally([usize; Fate::NAMED.len()]);

impl Tally {
    pub(crate) fn add(&mut self, fate: Fate) {
        self.0[fate as usize] += 1;
    }

    pub(crate) fn of(&self, fate: Fate) -> usize {
        self.0[fate as usize]
    }

    pub(crate) fn total(&self) -> usize {
        self.0.iter().sum()
    }
}
