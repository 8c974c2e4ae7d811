//! Romulus-N: one chain through the associated data, the nonce and the message.

use super::feedback::{Direction, feed};
use super::padding::{Length, piece};
use super::tweak::{Counter, domain};
use crate::backend::{Backend, Block, Job, Kernel};
use crate::mode::{Message, Mode, verify};

pub(crate) struct N<const ROUNDS: usize>;

impl<const ROUNDS: usize> Mode for N<ROUNDS> {
    fn seal(backend: Backend, message: &mut Message<'_>) -> Block {
        backend.run(Pass::<ROUNDS>(message, Direction::Encrypt))
    }

    fn open(backend: Backend, message: &mut Message<'_>, tag: &Block) -> aead::Result<()> {
        let expected = backend.run(Pass::<ROUNDS>(message, Direction::Decrypt));
        verify(expected, tag)
    }

    fn restore(backend: Backend, message: &mut Message<'_>, _tag: &Block) {
        Self::seal(backend, message);
    }
}

/// The cipher calls that a message takes.
#[inline(always)]
pub(crate) fn calls(ad: Length, message: Length) -> usize {
    ad.pieces / 2 + 1 + message.pieces
}

/// Either direction; the output is the tag.
struct Pass<'a, 'm, const ROUNDS: usize>(&'a mut Message<'m>, Direction);

impl<const ROUNDS: usize> Job for Pass<'_, '_, ROUNDS> {
    type Output = Block;

    #[cfg_attr(not(unoptimized), inline(always))]
    fn run<K: Kernel>(self, kernel: K) -> Block {
        let Self(message, direction) = self;
        let (key, nonce, ad, buffer) = message.parts();
        let schedule = &mut kernel.schedule::<ROUNDS>(kernel.load(nonce), kernel.load(key));
        let (ad_length, length) = (Length::of(ad), Length::of(buffer));
        kernel.expect_calls(schedule, calls(ad_length, length));

        let mut state = kernel.load(&[0; 16]);
        let mut counter = Counter::START;
        for index in 0..ad_length.pieces {
            let piece = kernel.load(&piece(ad, index));
            state = match index % 2 {
                0 => state ^ piece,
                _ => kernel.encrypt_with_tk2(schedule, counter.tk1(domain::N_AD), piece, state),
            };
            counter.step();
        }

        // The call that ends the associated data is the first of those under the nonce.
        let mut tk1 = counter.tk1(domain::n_ad_end(ad_length.ends_short));
        let mut counter = Counter::START;
        let mut index = 0;
        loop {
            state = kernel.encrypt(schedule, tk1, state);
            if index == length.pieces {
                return kernel.store(kernel.output_map(state));
            }
            state = feed(kernel, state, buffer, index, direction);
            counter.step();
            tk1 = counter.tk1(domain::n_message(length, index + 1 == length.pieces));
            index += 1;
        }
    }
}
