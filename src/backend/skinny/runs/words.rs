//! The kernel for runs, on any word.

use super::buffers::{Buffers, Strided};
use super::kernel::{Borrower, LINE, Lend, RunKeys, RunLanes, Step};
use super::keys::{OddKeys, Prefetching, SharedKeys, UnderNonce, keep_odd_keys};
use super::lines;
use crate::backend::arch::{Block, Watermark, Word};
use crate::backend::planes::{RowPlanes, transpose};
use crate::backend::skinny::bitsliced::keys::{self, Tweaked};
use crate::backend::skinny::bitsliced::sequence::{LEN, RowSequences};
use crate::backend::skinny::bitsliced::{feedback::feed_planes, planes, round};
use crate::backend::skinny::kernel::{HalfTk1, PLUS_ROUNDS};
use core::marker::PhantomData;

/// The rounds of a call under each lane's nonce, which is nearly all of a stream's work.
pub(crate) trait NonceRounds<W> {
    /// It also asks for the lines that are `ahead`; see [`Prefetching`].
    fn encrypt(
        mark: Watermark<'_>,
        state: &mut [RowPlanes<W>; 2],
        keys: (&SharedKeys<'_>, &OddKeys<W>),
        ahead: [Strided<*const u8>; 2],
    );
}

/// The rounds that every word has.
pub(crate) struct Compiled;

impl<W: Word> NonceRounds<W> for Compiled {
    #[inline(always)]
    fn encrypt(
        mark: Watermark<'_>,
        state: &mut [RowPlanes<W>; 2],
        (shared, odd): (&SharedKeys<'_>, &OddKeys<W>),
        ahead: [Strided<*const u8>; 2],
    ) {
        let keys = Prefetching(UnderNonce(shared.on(state[0][0][0]), odd), ahead);
        round::encrypt::<W, 8>(mark, state.each_mut(), keys, PLUS_ROUNDS);
    }
}

pub(crate) struct OnWords<'a, W, R = Compiled> {
    mark: Watermark<'a>,
    /// The state, and the scratch room of the rounds.
    state: &'a mut [RowPlanes<W>; 2],
    pieces: &'a mut [RowPlanes<W>; LINE],
    shared: SharedKeys<'a>,
    odd: &'a mut OddKeys<W>,
    prefix: u64,
    rounds: PhantomData<R>,
}

impl<W: Word, R: NonceRounds<W>> Lend for OnWords<'_, W, R> {
    type Proof = W;
    const LANES: usize = W::LANES;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn lend(proof: W, mark: Watermark<'_>, run: RunKeys<'_>, borrower: Borrower<'_>) {
        let (mut room, mut sliced): (_, &mut [_]);
        keys::prepare::<8>(run.round_keys);
        sliced = &mut [];
        if const { keys::slices_ahead::<W>() } {
            room = [[[0; 8]; 2]; PLUS_ROUNDS];
            keys::slice::<8>(run.round_keys, &mut room);
            sliced = &mut room;
        }
        let (keys, tk1) = (run.round_keys, HalfTk1(0));
        let kernel = &mut OnWords::<W, R> {
            mark,
            state: &mut [[[proof; 8]; 4]; 2],
            pieces: &mut [[[proof; 8]; 4]; LINE],
            shared: SharedKeys { keys, sliced, tk1 },
            odd: &mut [[[proof; 8]; 2]; PLUS_ROUNDS / 2],
            prefix: u64::from_le_bytes(run.prefix),
            rounds: PhantomData,
        };
        let (bytes, stride) = (run.nonces.as_flattened(), 16);
        kernel.load(Strided { bytes, stride }, 0, 1);
        let (nonces, shared, odd) = (
            &mut kernel.pieces[0],
            kernel.shared.on(proof),
            &mut *kernel.odd,
        );
        outlined!(proof, mark, |proof| {
            let tk2 = &mut RowSequences::blank(proof);
            fill_tk2(mark, tk2, nonces, 0);
            keep_odd_keys(Tweaked(shared, &*tk2), odd);
        });
        borrower(kernel);
    }
}

/// Makes `rows` the TK2 of every lane, with `added` in its first half.
#[cfg_attr(not(unoptimized), inline(always))]
fn fill_tk2<W: Word>(
    mark: Watermark<'_>,
    tk2: &mut RowSequences<W, 8, 1, LEN>,
    rows: &mut RowPlanes<W>,
    added: u64,
) {
    for (row, added) in rows
        .iter_mut()
        .zip([added as u32, (added >> 32) as u32, 0, 0])
    {
        unroll!(WORD in [0, 1, 2, 3, 4, 5, 6, 7] {
            row[WORD] = row[WORD] ^ row[WORD].splat(added);
        });
        transpose(row);
    }
    tk2.fill(mark, rows);
}

/// The end of the line after that at `offset`, in the first lane of the quarter that goes with `piece`.
#[inline(always)]
fn ahead<W: Word>(segments: Strided<&[u8]>, offset: usize, piece: usize) -> Strided<*const u8> {
    let stride = segments.stride;
    let at = (stride.wrapping_mul(piece * W::LANES / LINE)).wrapping_add(offset + 32 * LINE - 1);
    let bytes = segments.bytes.as_ptr().wrapping_add(at);
    Strided { bytes, stride }
}

impl<W: Word, R: NonceRounds<W>> OnWords<'_, W, R> {
    #[inline(always)]
    fn load(&mut self, input: Strided<&[u8]>, offset: usize, pieces: usize) {
        match pieces {
            LINE => lines::load(self.mark, self.pieces, input, offset),
            _ => lines::load(
                self.mark,
                core::array::from_mut(&mut self.pieces[0]),
                input,
                offset,
            ),
        }
    }

    #[inline(always)]
    fn set_tk1(&mut self, tk1: HalfTk1) {
        let shared = &mut self.shared;
        outlined!(self.state[0][0][0], self.mark, {
            shared.set_tk1::<W>(tk1);
        });
    }

    #[inline(always)]
    fn call_under_nonce(&mut self, tk1: HalfTk1, ahead: [Strided<*const u8>; 2]) {
        self.set_tk1(tk1);
        R::encrypt(self.mark, self.state, (&self.shared, self.odd), ahead);
    }
}

impl<W: Word, R: NonceRounds<W>> RunLanes for OnWords<'_, W, R> {
    fn restart(&mut self, block: &Block) {
        let state = &mut self.state[0];
        outlined!(state[0][0], self.mark, {
            planes::spread(state, block);
        });
    }

    fn encrypt(&mut self, tk1: HalfTk1) {
        // There is nothing to fetch, so it asks for what is in the cache already.
        let (bytes, stride) = (self.state.as_ptr().cast(), 0);
        self.call_under_nonce(tk1, [Strided { bytes, stride }; 2]);
    }

    fn absorb(&mut self, input: Strided<&[u8]>, offset: usize, steps: &[Step]) {
        self.load(input, offset, steps.len());
        let mark = self.mark;
        outlined!(self.state[0][0][0], mark, |proof| {
            let tk2 = &mut RowSequences::blank(proof);
            for (piece, step) in (0..LINE).zip(steps) {
                let Some(tk1) = *step else {
                    for (state, row) in self.state[0].iter_mut().zip(&mut self.pieces[piece]) {
                        transpose(row);
                        unroll!(PLANE in [0, 1, 2, 3, 4, 5, 6, 7] {
                            state[PLANE] = state[PLANE] ^ row[PLANE];
                        });
                    }
                    continue;
                };
                // The shared keys have the prefix's share, which adding it again removes.
                fill_tk2(mark, tk2, &mut self.pieces[piece], self.prefix);
                self.set_tk1(tk1);
                // Only every other piece has a call, which therefore fetches for two.
                let ahead = [piece & !1, piece | 1].map(|piece| ahead::<W>(input, offset, piece));
                let keys = Prefetching(Tweaked(self.shared.on(proof), &*tk2), ahead);
                round::encrypt::<W, 8>(mark, self.state.each_mut(), keys, PLUS_ROUNDS);
            }
        });
    }

    fn feed(&mut self, buffers: &mut Buffers<'_>, offset: usize, steps: &[Step], decrypts: bool) {
        self.load(buffers.input(), offset, steps.len());
        for (piece, step) in (0..LINE).zip(steps) {
            let (state, rows) = (&mut self.state[0], &mut self.pieces[piece]);
            outlined!(state[0][0], self.mark, {
                for (state, stored) in state.iter_mut().zip(rows) {
                    let mut row = *stored;
                    transpose(&mut row);
                    feed_planes(state, &mut row, decrypts);
                    transpose(&mut row);
                    *stored = row;
                }
            });
            if let Some(tk1) = *step {
                let sides = [buffers.input(), buffers.output()];
                self.call_under_nonce(tk1, sides.map(|side| ahead::<W>(side, offset, piece)));
            }
        }
        let (output, first) = (&mut buffers.output, core::array::from_ref(&self.pieces[0]));
        match steps.len() {
            LINE => lines::store(self.mark, self.pieces, output, offset),
            _ => lines::store(self.mark, first, output, offset),
        }
    }
}
