//! Sealing or opening consecutive segments, in whichever way is cheapest. Both formats use this.

use super::grid::TAG_LEN;
use crate::backend::Block;
use crate::backend::skinny::{Buffers, Strided};
use crate::mode::{Direction, Message};
use crate::romulus::run::{Nonces, Run};
use crate::{Member, Nonce, Romulus, RomulusM, RomulusN, RomulusT};

/// The members that a [`Sealer`](super::Sealer) or an [`Opener`](super::Opener) is for: [`RomulusN`],
/// [`RomulusM`] or [`RomulusT`], so that firmware links only that one, or [`Romulus`] for any.
#[expect(private_bounds, reason = "it seals the trait")]
pub trait Cipher: Members {}

pub(crate) trait Members {
    const MEMBER: Option<Member>;
}

macro_rules! ciphers {
    ($($cipher:ty: $member:expr),+) => {$(
        impl Cipher for $cipher {}

        impl Members for $cipher {
            const MEMBER: Option<Member> = $member;
        }
    )+};
}

ciphers!(RomulusN: Some(Member::N), RomulusM: Some(Member::M), RomulusT: Some(Member::T), Romulus: None);

/// Segments that hold `len` bytes. All are full but the last, which is empty only if it is alone.
pub(super) struct Segments<'a> {
    pub(super) ad: &'a [u8],
    pub(super) nonces: Nonces<'a>,
    pub(super) segment_len: usize,
    pub(super) len: usize,
}

/// What to do, and where. In `frames`, each segment is followed by its tag or by room for it. Without a
/// slice of its own, the plaintext lies in the frames too.
pub(super) enum Sides<'a> {
    Seal {
        plaintext: Option<&'a [u8]>,
        frames: &'a mut [u8],
    },
    Open {
        frames: &'a [u8],
        plaintext: &'a mut [u8],
    },
    OpenInPlace {
        frames: &'a mut [u8],
    },
}

/// The slices must be as long as the segments need.
///
/// The error has the bytes of plaintext that come before the first forged segment. The output has no
/// plaintext from there on; in place, it keeps that segment's ciphertext, which can be tried again.
#[inline(never)]
pub(super) fn process<C: Cipher>(
    cipher: &Romulus,
    Segments {
        ad,
        nonces,
        segment_len,
        len,
    }: Segments<'_>,
    sides: Sides<'_>,
) -> Result<(), usize> {
    fn strided<B>(bytes: B, stride: usize) -> Strided<B> {
        Strided { bytes, stride }
    }
    let frame_len = segment_len + TAG_LEN;
    let (direction, input, output) = match sides {
        Sides::Seal { plaintext, frames } => {
            let input = plaintext.map(|bytes| strided(bytes, segment_len));
            (Direction::Encrypt, input, strided(frames, frame_len))
        }
        Sides::Open { frames, plaintext } => (
            Direction::Decrypt,
            Some(strided(frames, frame_len)),
            strided(plaintext, segment_len),
        ),
        Sides::OpenInPlace { frames } => (Direction::Decrypt, None, strided(frames, frame_len)),
    };
    let (full, short) = (
        len.checked_div(segment_len).unwrap_or(0),
        len.checked_rem(segment_len).unwrap_or(0),
    );
    let (count, buffers) = (
        full + usize::from(short > 0 || len == 0),
        Buffers { input, output },
    );
    let rest = &mut Run {
        direction,
        ad,
        nonces,
        count,
        len: segment_len,
        buffers,
    };
    cipher.0.backend.guard(|_guard| {
        while rest.count > 0 {
            let done = count - rest.count;
            if done == full {
                rest.len = short;
            }
            let (mut run, authentic) = match full - done.min(full) {
                #[cfg(runs)]
                left @ 2.. => super::together::process_some::<C>(_guard, cipher, rest, left),
                _ => {
                    let mut run = rest.take(1);
                    let authentic = process_one(C::MEMBER.unwrap_or(cipher.1), cipher, &mut run);
                    (run, usize::from(authentic))
                }
            };
            if authentic < run.count {
                run.take(authentic + usize::from(input.is_none()));
                run.buffers.output.bytes.fill(0);
                return Err((done + authentic) * segment_len);
            }
        }
        Ok(())
    })
}

#[inline(always)]
fn process_one(member: Member, cipher: &Romulus, run: &mut Run<'_>) -> bool {
    run.copy_input();
    let (nonce, tag): (Nonce, Block) = (run.nonce(0).into(), run.tag(0));
    let Some((segment, after)) = run.buffers.output.bytes.split_at_mut_checked(run.len) else {
        return false;
    };
    if run.direction == Direction::Decrypt {
        let message = &mut Message::to_open(run.ad, segment, &tag);
        member.complete(&cipher.0, &nonce, message);
        return message.verdict().is_ok();
    }
    let message = &mut Message::to_seal(run.ad, segment, TAG_LEN);
    member.seal(&cipher.0, &nonce, message);
    after
        .first_chunk_mut()
        .map(|room| *room = message.tag)
        .is_some()
}
