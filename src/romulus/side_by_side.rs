//! Romulus-N and -M on all the segments of a run at once.
//!
//! The segments have one length, so they make the same calls at the same time, and one cursor serves
//! them all. Their associated data comes before the nonce in both modes, so it is absorbed only once.

use super::chain::Cursor;
use super::ciphers::Scheduled;
use super::n::end_associated_data;
use super::padding::{Length, piece};
use super::{run::Run, tweak::domain};
use crate::backend::skinny::{
    Buffers, ChainKernel, Encoding, HalfTk1, LINE, MAX_RUN_LANES, PLUS_ROUNDS, RunLanes, Step,
    Strided, on_kernel, with_run_lanes,
};
use crate::backend::{Block, Guard};
use crate::mode::{Direction, tags_match, xor_into};

/// Seals or opens a run of at most `lanes` segments, none of them empty, and returns how many come
/// before the first forgery. From there on the output is left with unverified plaintext.
#[inline(always)]
pub(crate) fn process(
    guard: Guard<'_>,
    (key, is_m): (&Block, bool),
    lanes: usize,
    run: &mut Run<'_>,
) -> usize {
    let (ad, ad_domain) = (run.ad, if is_m { domain::M_AD } else { domain::N_AD });
    let (cursor, state) = &on_kernel!(guard, |kernel| {
        let (mut cursor, mut state) = (Cursor::START, kernel.load(&[0; 16]));
        let schedule = &mut kernel.schedule::<PLUS_ROUNDS>(state, kernel.load(key));
        for index in 0..Length::of(ad).pieces {
            let (cipher, piece) = (
                &mut Scheduled::<_, PLUS_ROUNDS>(kernel, schedule),
                kernel.load(&piece(ad, index)),
            );
            let _made = cursor.absorb(cipher, &mut state, piece, ad_domain);
        }
        (cursor, kernel.store(state))
    });
    let [nonces, staged] = &mut [[[0; 16]; MAX_RUN_LANES]; 2];
    for (index, nonce) in nonces.iter_mut().enumerate().take(run.count) {
        nonce[8..].copy_from_slice(&run.nonce(index)[8..]);
    }
    let mut authentic = 0;
    with_run_lanes(
        guard,
        lanes,
        (key, *run.nonces.prefix, nonces),
        &mut |kernel| {
            let staged = &mut staged[..run.count];
            let chains = &mut Chains {
                guard,
                kernel,
                run,
                staged,
            };
            authentic = match is_m {
                false => chains.romulus_n(*cursor, state),
                true => chains.romulus_m(*cursor, state),
            };
        },
    );
    authentic
}

struct Chains<'a, 'r> {
    guard: Guard<'a>,
    kernel: &'a mut dyn RunLanes,
    run: &'a mut Run<'r>,
    /// A block for each segment: its short last piece, or its tag.
    staged: &'a mut [Block],
}

/// What a pass over the message does with it.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Pass {
    Feed,
    AbsorbPlaintext,
}

impl Chains<'_, '_> {
    #[inline(never)]
    fn romulus_n(&mut self, mut cursor: Cursor, after_ad: &Block) -> usize {
        self.guard.mark.note();
        self.kernel.restart(after_ad);
        (self.kernel).encrypt(end_associated_data(&mut cursor, Length::of(self.run.ad)));
        self.pass(Pass::Feed, &mut |left| {
            cursor.advance();
            Some(cursor.counter.tk1(match left {
                17.. => domain::N_MESSAGE,
                _ => domain::n_message_end(left < 16),
            }))
        });
        self.use_tags()
    }

    #[inline(never)]
    fn romulus_m(&mut self, mut cursor: Cursor, after_ad: &Block) -> usize {
        self.guard.mark.note();
        let len = self.run.len;
        if self.run.direction == Direction::Decrypt {
            self.kernel.restart(&[0; 16]);
            self.kernel.absorb(self.run.buffers.input(), len, &[None]);
            self.keystream();
        }
        self.kernel.restart(after_ad);
        self.pass(Pass::AbsorbPlaintext, &mut |_| {
            let mut call = (HalfTk1(0), None);
            let flow = cursor.absorb(&mut call, &mut false, false, domain::M_MESSAGE);
            flow.is_break().then_some(call.0)
        });
        let domain = domain::m_tag(Length::of(self.run.ad), Length::of_len(len));
        self.kernel.encrypt(cursor.counter.tk1(domain));
        let authentic = self.use_tags();
        if self.run.direction == Direction::Encrypt {
            self.kernel.restart(&[0; 16]);
            self.kernel.absorb(self.run.buffers.output(), len, &[None]);
            self.keystream();
        }
        authentic
    }

    /// That of Romulus-M, whose state is the tag.
    fn keystream(&mut self) {
        let mut cursor = Cursor::START;
        self.kernel.encrypt(cursor.counter.tk1(domain::M_KEYSTREAM));
        self.pass(Pass::Feed, &mut |left| {
            cursor.advance();
            (left > 16).then_some(cursor.counter.tk1(domain::M_KEYSTREAM))
        });
    }

    /// `step` gives the call that goes with each piece, from the bytes that are left with that piece.
    #[inline(never)]
    fn pass(&mut self, pass: Pass, step: &mut dyn FnMut(usize) -> Step) {
        self.guard.mark.note();
        let (len, decrypts) = (self.run.len, self.run.direction == Direction::Decrypt);
        let (buffers, mut offset) = (&mut self.run.buffers, 0);
        while len - offset >= 16 {
            let steps = &mut [None; LINE][..if len - offset >= 16 * LINE { LINE } else { 1 }];
            for (index, slot) in steps.iter_mut().enumerate() {
                *slot = step(len - offset - 16 * index);
            }
            match (pass, decrypts) {
                (Pass::Feed, _) => self.kernel.feed(buffers, offset, steps, decrypts),
                (_, false) => self.kernel.absorb(buffers.input(), offset, steps),
                (_, true) => self.kernel.absorb(buffers.output(), offset, steps),
            }
            offset += 16 * steps.len();
        }
        if offset < len {
            self.short_piece(pass, offset, step(len - offset));
        }
    }

    /// The kernel knows only whole pieces, so it is given padded copies.
    #[inline(never)]
    fn short_piece(&mut self, pass: Pass, offset: usize, step: Step) {
        self.guard.mark.note();
        let (bytes, decrypts) = (
            offset..self.run.len,
            self.run.direction == Direction::Decrypt,
        );
        let from = match (pass, decrypts) {
            (Pass::AbsorbPlaintext, true) => self.run.buffers.output(),
            _ => self.run.buffers.input(),
        };
        for (staged, segment) in self.staged.iter_mut().zip(from.bytes.chunks(from.stride)) {
            *staged = piece(&segment[bytes.clone()], 0);
        }
        if pass == Pass::AbsorbPlaintext {
            return self
                .kernel
                .absorb(in_place(self.staged).input(), 0, &[step]);
        }
        self.kernel
            .feed(&mut in_place(self.staged), 0, &[None], decrypts);
        let Strided {
            bytes: output,
            stride,
        } = &mut self.run.buffers.output;
        for (staged, segment) in self.staged.iter_mut().zip(output.chunks_mut(*stride)) {
            segment[bytes.clone()].copy_from_slice(&staged[..bytes.len()]);
            xor_into(staged, &piece(&segment[bytes.clone()], 0));
        }
        // Decrypting has added the unused keystream to the state, in place of the padding.
        if decrypts {
            self.kernel
                .absorb(in_place(self.staged).input(), 0, &[None]);
        }
        if let Some(tk1) = step {
            self.kernel.encrypt(tk1);
        }
    }

    /// Writes the tags, or checks every one. A tag is the output for a piece of zeros.
    #[inline(never)]
    fn use_tags(&mut self) -> usize {
        self.guard.mark.note();
        self.staged.fill([0; 16]);
        self.kernel
            .feed(&mut in_place(self.staged), 0, &[None], false);
        let mut authentic = self.run.count;
        for (index, tag) in self.staged.iter().enumerate().rev() {
            if self.run.direction == Direction::Encrypt {
                let Strided { bytes, stride } = &mut self.run.buffers.output;
                bytes[index * *stride + self.run.len..][..16].copy_from_slice(tag);
            } else if !tags_match(*tag, &self.run.tag(index)) {
                authentic = index;
            }
        }
        authentic
    }
}

#[inline(always)]
fn in_place(blocks: &mut [Block]) -> Buffers<'_> {
    Buffers::in_place(blocks.as_flattened_mut(), 16)
}
