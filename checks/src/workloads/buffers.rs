//! The memory that a workload runs on.

use super::{JOBS, LANES, MOST_SEGMENTS, Workload, runs};

/// The most that a workload needs of each buffer, in the order of [`Buffers::from`].
pub const CAPACITIES: [usize; 5] = [
    48 + 16 * JOBS,
    32 * LANES,
    16 * LANES,
    runs::data_len(MOST_SEGMENTS),
    16 * LANES,
];

/// All that a workload reads and writes.
pub struct Buffers<'a> {
    /// The key; in a batch, one for each job.
    pub key: &'a mut [u8],
    /// The nonce, or a tweak for each block.
    pub tweaks: &'a mut [u8],
    /// Associated data.
    pub ad: &'a mut [u8],
    /// The message or the blocks, changed in place.
    pub data: &'a mut [u8],
    /// The tags, or the digest.
    pub tags: &'a mut [u8],
}

impl<'a> From<[&'a mut [u8]; 5]> for Buffers<'a> {
    fn from([key, tweaks, ad, data, tags]: [&'a mut [u8]; 5]) -> Self {
        Self {
            key,
            tweaks,
            ad,
            data,
            tags,
        }
    }
}

impl Buffers<'_> {
    /// Every buffer.
    pub fn each(&mut self) -> [&mut [u8]; 5] {
        [self.key, self.tweaks, self.ad, self.data, self.tags]
    }

    /// The tags that a rejecting workload must find wrong: the first, and every other one.
    pub fn forged_tags(&mut self) -> impl Iterator<Item = &mut [u8]> {
        self.tags.chunks_mut(16).step_by(2)
    }

    /// Seed 0 clears every bit and seed 1 sets it; the others give noise.
    #[inline(never)]
    pub fn fill(&mut self, seed: u32) {
        let mut noise = noise(seed);
        for buffer in self.each() {
            match seed {
                0 => buffer.fill(0),
                1 => buffer.fill(0xff),
                _ => buffer.fill_with(&mut noise),
            }
        }
    }
}

/// Repeatable bytes from a linear congruential generator.
pub fn noise(seed: u32) -> impl FnMut() -> u8 {
    let mut state = seed.wrapping_mul(0x9e37_79b9);
    move || {
        state = state.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        (state >> 24) as u8
    }
}

/// Room for the buffers of any workload.
pub struct Storage([u8; Self::LEN]);

impl Storage {
    const LEN: usize =
        CAPACITIES[0] + CAPACITIES[1] + CAPACITIES[2] + CAPACITIES[3] + CAPACITIES[4];

    /// All zero.
    pub const EMPTY: Self = Self([0; Self::LEN]);

    /// The same addresses whenever the workload is the same.
    pub fn buffers(&mut self, workload: &Workload) -> Buffers<'_> {
        let mut rest = &mut self.0[..];
        let take = |len| rest.split_off_mut(..len).expect("within the capacities");
        workload.lengths().map(take).into()
    }
}
