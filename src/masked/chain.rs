//! Romulus-N and -M on shares.
//!
//! Between calls these modes only add public blocks to their state. So the chaining state is split
//! in two: the kernel hides the result of the last call, and the state that the mode sees holds
//! what has been added since. Their XOR is the state of the specification.

use crate::backend::skinny::{Bytes, Encoding, HalfTk1, Masked, Unencoded};
use crate::backend::{Block, Guard};
use crate::mode::{Direction, Message, Status};
use crate::romulus::{ChainCipher, Flow, Steps, feed};

#[inline(never)]
pub(super) fn process<S: Steps>(
    guard: Guard<'_>,
    kernel: &mut Masked<'_>,
    nonce: &Block,
    message: &mut Message<'_>,
) {
    guard.mark.note();
    kernel.clear();
    let cipher = &mut OnShares {
        kernel,
        nonce,
        tk1: None,
    };
    let mut added = Bytes::ZERO;
    let _ended = S::new(message).resume(Unencoded, cipher, &mut added, message);
}

struct OnShares<'a, 'k> {
    kernel: &'a mut Masked<'k>,
    nonce: &'a Block,
    /// The TK1 of the last call, if its TK2 was the nonce.
    tk1: Option<HalfTk1>,
}

impl ChainCipher<Bytes> for OnShares<'_, '_> {
    #[inline(always)]
    fn encrypt(&mut self, added: &mut Bytes, tk1: HalfTk1, tk2: Option<Bytes>) -> Flow {
        let last = core::mem::replace(&mut self.tk1, tk2.is_none().then_some(tk1));
        if let (Some(last), None) = (last, tk2) {
            self.kernel.add_to_tk1(HalfTk1(last.0 ^ tk1.0));
        } else {
            let tk2 = tk2.unwrap_or_else(|| Bytes::load(self.nonce));
            self.kernel.set_tweak(tk1, tk2);
        }
        self.kernel.encrypt(added);
        *added = Bytes::ZERO;
        Flow::Continue(())
    }

    #[inline(always)]
    fn restart(&mut self, added: &mut Bytes, start: Bytes) {
        self.kernel.clear();
        *added = start;
    }

    /// The output map permutes each byte alone, so unmasking as many bytes of the state as the
    /// piece has shows no more than its keystream does.
    #[inline(always)]
    fn feed<E: Encoding<State = Bytes>>(
        &mut self,
        encoding: E,
        added: &mut Bytes,
        rest: &mut [u8],
        direction: Direction,
    ) {
        let revealed = self.kernel.reveal(rest.len());
        let mut state = *added ^ revealed;
        feed(encoding, &mut state, rest, direction);
        *added = state ^ revealed;
    }

    /// Only sealing unmasks the tag. Restoring a forgery ends with the right tag, which stays hidden.
    #[inline(always)]
    fn use_tag<E: Encoding<State = Bytes>>(
        &mut self,
        encoding: E,
        added: Bytes,
        message: &mut Message<'_>,
    ) {
        match message.status {
            Status::Sealing => {
                let state = added ^ self.kernel.reveal(16);
                message.use_tag(encoding.store(encoding.output_map(state)));
            }
            Status::Opening => {
                let expected = added ^ state_of_tag(Bytes::load(&message.tag));
                message.use_verdict(self.kernel.equals(&expected));
            }
            _ => {}
        }
    }
}

/// The inverse of the output map. Applying it to the received tag spares mapping both shares.
#[inline(always)]
fn state_of_tag(mut tag: Bytes) -> Bytes {
    for row in &mut tag.0 {
        *row = (*row << 1 & 0xfefe_fefe) | ((*row >> 7 ^ *row >> 6) & 0x0101_0101);
    }
    tag
}
