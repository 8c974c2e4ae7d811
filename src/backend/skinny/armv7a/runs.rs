//! A stream's run. Under the nonces, the odd round keys stay, and the even ones are the same in every lane.

use super::routines::{HALVES, Half, INVERTED, Key, LANES, Planes, Routines, Sequences, ZERO};
use crate::backend::arch::{Block, Watermark, armv7a};
use crate::backend::skinny::bitsliced::keys::prepare;
use crate::backend::skinny::kernel::{HalfTk1, PLUS_ROUNDS};
use crate::backend::skinny::runs::kernel::{Borrower, Lend, RunKeys, RunLanes, Step};
use crate::backend::skinny::{Buffers, Strided};

pub(crate) struct NeonRun<'a> {
    neon: Routines<'a>,
    run: RunKeys<'a>,
    state: &'a mut Planes,
    scratch: &'a mut Planes,
    keys: &'a mut [Key; PLUS_ROUNDS],
    /// TK3 is among the shared keys, so its sequences stay zero.
    sequences: &'a mut [Sequences; 2],
    /// Whether the odd keys are those of the nonces.
    is_under_nonces: bool,
}

impl Lend for NeonRun<'_> {
    type Proof = armv7a::Neon;
    const LANES: usize = LANES;

    #[inline(always)]
    fn lend(proof: armv7a::Neon, mark: Watermark<'_>, run: RunKeys<'_>, borrower: Borrower<'_>) {
        prepare::<8>(run.round_keys);
        borrower(&mut NeonRun {
            neon: Routines(proof, mark),
            run,
            state: &mut [[ZERO; 8]; 4],
            scratch: &mut [[ZERO; 8]; 4],
            keys: &mut [[[ZERO; 8]; 2]; PLUS_ROUNDS],
            sequences: &mut [[[ZERO; 40]; 4]; 2],
            is_under_nonces: false,
        });
    }
}

impl NeonRun<'_> {
    /// Makes half of the keys, with the TK2 that the scratch room adds to the shared one.
    #[inline(always)]
    fn schedule(&mut self, half: Half, tk1: HalfTk1) {
        self.neon.spread(self.keys, half, self.run.round_keys, tk1);
        self.neon.add_tk2_and_tk3(self.keys, half, self.sequences);
    }

    #[inline(never)]
    fn encrypt_under_piece(&mut self, pieces: Strided<&[u8]>, tk1: HalfTk1) {
        // The shared keys have the prefix's share, which adding it again removes.
        let prefix = u128::from(u64::from_le_bytes(self.run.prefix)).to_le_bytes();
        let (neon, planes) = (self.neon, &mut [[ZERO; 8]; 4]);
        neon.load(planes, Strided::in_every_lane(&prefix), 0);
        neon.load(self.scratch, pieces, 0);
        neon.replace(planes, self.scratch);
        neon.fill::<1>(self.sequences, self.scratch);
        for (half, tk1) in HALVES.into_iter().zip([tk1, HalfTk1(0)]) {
            self.schedule(half, tk1);
        }
        self.is_under_nonces = false;
        neon.crypt::<false>(self.state, self.keys);
    }
}

impl RunLanes for NeonRun<'_> {
    fn restart(&mut self, state: &Block) {
        (self.neon).load(self.state, Strided::in_every_lane(state), INVERTED);
    }

    #[inline(never)]
    fn encrypt(&mut self, tk1: HalfTk1) {
        let neon = self.neon;
        neon.1.note();
        if !core::mem::replace(&mut self.is_under_nonces, true) {
            let (bytes, stride) = (self.run.nonces.as_flattened(), 16);
            neon.load(self.scratch, Strided { bytes, stride }, 0);
            neon.fill::<1>(self.sequences, self.scratch);
            self.schedule(Half::Odd, HalfTk1(0));
        }
        neon.spread(self.keys, Half::Even, self.run.round_keys, tk1);
        neon.crypt::<false>(self.state, self.keys);
    }

    fn absorb(&mut self, input: Strided<&[u8]>, offset: usize, steps: &[Step]) {
        for (step, offset) in steps.iter().zip((offset..).step_by(16)) {
            match *step {
                Some(tk1) => self.encrypt_under_piece(input.from(offset), tk1),
                None => _ = (self.neon).feed([self.state, self.scratch], input.from(offset), false),
            }
        }
    }

    fn feed(&mut self, buffers: &mut Buffers<'_>, offset: usize, steps: &[Step], decrypts: bool) {
        for (step, offset) in steps.iter().zip((offset..).step_by(16)) {
            let input = buffers.input().from(offset);
            let inverted = (self.neon).feed([self.state, self.scratch], input, decrypts);
            let (bytes, stride) = (&mut buffers.output.bytes[offset..], buffers.output.stride);
            (self.neon).store(self.scratch, Strided { bytes, stride }, inverted);
            if let Some(tk1) = *step {
                self.encrypt(tk1);
            }
        }
    }
}
