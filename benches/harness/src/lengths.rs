//! How long the jobs of a batch are.

use skinny_romulus::{Key, Nonce, RomulusH, aead::consts::U16};

/// Bytes of associated data, and of message.
pub type Lengths = (usize, usize);

#[derive(Clone, Copy)]
pub struct Distribution {
    pub name: &'static str,
    /// Takes a job's index, the number of jobs, and random bytes.
    job: fn(usize, usize, [u8; 16]) -> Lengths,
}

impl Distribution {
    const fn new(name: &'static str, job: fn(usize, usize, [u8; 16]) -> Lengths) -> Self {
        Self { name, job }
    }

    pub fn of(self, count: usize) -> Vec<Lengths> {
        let job = |index| (self.job)(index, count, key_and_nonce(index).1.0);
        (0..count).map(job).collect()
    }
}

pub const EMPTY: Distribution = Distribution::new("empty", |_, _, _| (0, 0));
pub const TYPICAL: Distribution = Distribution::new("16+64", |_, _, _| (16, 64));
pub const EIGHT_BYTES: Distribution = Distribution::new("8 bytes", |_, _, _| (0, 8));
pub const QUARTER_KIB: Distribution = Distribution::new("256 bytes", |_, _, _| (0, 256));
pub const ONE_KIB: Distribution = Distribution::new("1 KiB", |_, _, _| (0, 1024));
pub const FOUR_KIB: Distribution = Distribution::new("4 KiB", |_, _, _| (0, 4096));
pub const UNIFORM: Distribution = Distribution::new("0-255", |_, _, random| (0, random[2].into()));

/// 0 to 32 bytes of associated data, and 0 to 255 of message.
pub const MIXED: Distribution = Distribution::new("mixed", |_, _, random| {
    let ad_len = u16::from_le_bytes([random[0], random[1]]) % 33;
    (ad_len.into(), random[2].into())
});

pub const TWO_GROUPS: Distribution =
    Distribution::new("half 1400, half 1000", |index, count, _| {
        (0, if index < count / 2 { 1400 } else { 1000 })
    });

/// Nearly [`TWO_GROUPS`], so the two should gain about the same.
pub const TWO_UNEVEN_GROUPS: Distribution =
    Distribution::new("20 x 1400, then 1000", |index, _, _| {
        (0, if index < 20 { 1400 } else { 1000 })
    });

/// The long job comes last, when no short ones are left to run beside it.
pub const ONE_LONG: Distribution = Distribution::new("16+64, last 16+4096", |index, count, _| {
    (16, if index + 1 == count { 4096 } else { 64 })
});

pub const FEW_LONG: Distribution = Distribution::new("16+64, 1 in 16 16+2048", |index, _, _| {
    (16, if index % 16 == 7 { 2048 } else { 64 })
});

/// Half of the messages have 16 bytes, a quarter 32, and so on up to 4 KiB.
pub const GEOMETRIC: Distribution = Distribution::new("geometric", |_, _, random| {
    (0, 16 << random[3].trailing_zeros())
});

/// Random, and the same in every run.
pub(crate) fn key_and_nonce(index: usize) -> (Key, Nonce) {
    RomulusH::digest((index as u64).to_le_bytes()).split::<U16>()
}
