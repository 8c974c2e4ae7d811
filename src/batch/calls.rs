//! Making the next cipher call of every busy lane.

use crate::backend::{
    HalfTk1, Job, Kernel, LaneCipher, Lanes, MAX_LANES, PLUS_ROUNDS, WideJob, Word,
};
use crate::wipe::wipe;

const BLANK: Lanes = [[0; 16]; MAX_LANES];

/// The first `busy` lanes each hold the inputs of a call. Its result replaces the state.
pub(super) struct Calls {
    pub(super) busy: usize,
    pub(super) states: Lanes,
    pub(super) tk1: Lanes,
    pub(super) tk2: Lanes,
    pub(super) tk3: Lanes,
    /// Whether the wide kernel has to slice that word again.
    pub(super) tk2_changed: bool,
    pub(super) tk3_changed: bool,
}

impl Calls {
    pub(super) const NONE: Self = Self {
        busy: 0,
        states: BLANK,
        tk1: BLANK,
        tk2: BLANK,
        tk3: BLANK,
        tk2_changed: true,
        tk3_changed: true,
    };

    /// Frees `lane` by moving the last busy one into its place.
    pub(super) fn remove(&mut self, lane: usize) {
        self.busy -= 1;
        for words in [
            &mut self.states,
            &mut self.tk1,
            &mut self.tk2,
            &mut self.tk3,
        ] {
            words[lane] = words[self.busy];
        }
        (self.tk2_changed, self.tk3_changed) = (true, true);
    }
}

impl Drop for Calls {
    fn drop(&mut self) {
        wipe(&mut self.states, BLANK);
        wipe(&mut self.tk2, BLANK);
        wipe(&mut self.tk3, BLANK);
    }
}

/// Passes of the wide kernel. After each, `advance` uses the results and says whether to go on.
pub(super) struct Passes<'a> {
    pub(super) calls: &'a mut Calls,
    pub(super) advance: &'a mut dyn FnMut(&mut Calls) -> bool,
}

impl WideJob for Passes<'_> {
    #[inline(always)]
    fn run<W: Word>(self, proof: W) {
        let Self { calls, advance } = self;
        let mut cipher = LaneCipher::new(proof);
        (calls.tk2_changed, calls.tk3_changed) = (true, true);
        loop {
            if core::mem::take(&mut calls.tk2_changed) {
                cipher.set_tk2(&calls.tk2);
            }
            if core::mem::take(&mut calls.tk3_changed) {
                cipher.set_tk3(&calls.tk3);
            }
            cipher.encrypt(&calls.tk1, &mut calls.states);
            if !advance(calls) {
                return;
            }
        }
    }
}

/// One call for each lane, on the one-block kernel.
impl Job for &mut Calls {
    type Output = ();

    #[cfg_attr(not(unoptimized), inline(always))]
    fn run<K: Kernel>(self, kernel: K) {
        for lane in 0..self.busy {
            let (tk2, tk3) = (kernel.load(&self.tk2[lane]), kernel.load(&self.tk3[lane]));
            let tk1 = HalfTk1(u128::from_le_bytes(self.tk1[lane]) as u64);
            let schedule = &mut kernel.schedule::<PLUS_ROUNDS>(tk2, tk3);
            let state = kernel.encrypt(schedule, tk1, kernel.load(&self.states[lane]));
            self.states[lane] = kernel.store(state);
        }
    }
}
