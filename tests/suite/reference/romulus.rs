//! Romulus-N, -M, -T and -H, after "Romulus v1.3", and the older N1, M1 and N3 of v1.2.

use super::{
    Aead, Direction,
    skinny::{SKINNY_128_256, SKINNY_128_384, SKINNY_128_384_PLUS, Skinny},
    xor,
};
use std::iter::successors;

const ZERO_BLOCK: [u8; 16] = [0; 16];
const NO_COUNTER: &[u8] = &[0; 7];

/// How a member fills the tweakey: counter, domain byte, zeros, tweak and key.
#[derive(Clone, Copy)]
pub(crate) struct Layout {
    cipher: Skinny,
    counter_len: usize,
    counter_feedback: u64,
    domain_flag: u8,
    zeros: usize,
    tweak_len: usize,
}

const CURRENT: Layout = Layout {
    cipher: SKINNY_128_384_PLUS,
    counter_len: 7,
    counter_feedback: 0x95,
    domain_flag: 0,
    zeros: 8,
    tweak_len: 16,
};

#[derive(Clone, Copy)]
pub(crate) enum Mode {
    N(Layout),
    M(Layout),
    T,
}

pub(crate) const ROMULUS_N: Mode = Mode::N(CURRENT);
pub(crate) const ROMULUS_M: Mode = Mode::M(CURRENT);
pub(crate) const ROMULUS_T: Mode = Mode::T;

const ALL_56_ROUNDS: Layout = Layout {
    cipher: SKINNY_128_384,
    ..CURRENT
};

pub(crate) const ROMULUS_N1: Mode = Mode::N(ALL_56_ROUNDS);
pub(crate) const ROMULUS_M1: Mode = Mode::M(ALL_56_ROUNDS);
pub(crate) const ROMULUS_N3: Mode = Mode::N(Layout {
    cipher: SKINNY_128_256,
    counter_len: 3,
    counter_feedback: 0x1b,
    domain_flag: 0x80,
    zeros: 0,
    tweak_len: 12,
});

impl Aead for Mode {
    fn seal(&self, key: &[u8], nonce: &[u8], ad: &[u8], message: &[u8]) -> Vec<u8> {
        let (ciphertext, tag) = match *self {
            Self::N(layout) => Keyed { layout, key }.n(nonce, ad, message, Direction::Encrypt),
            Self::M(layout) => {
                let keyed = Keyed { layout, key };
                let tag = keyed.m_mac(nonce, ad, message);
                (
                    keyed.m_stream(nonce, &tag, message, Direction::Encrypt),
                    tag,
                )
            }
            Self::T => {
                let ciphertext = t_stream(key, nonce, message);
                let tag = t_auth(key, nonce, ad, &ciphertext);
                (ciphertext, tag)
            }
        };
        [ciphertext, tag].concat()
    }

    fn open(&self, key: &[u8], nonce: &[u8], ad: &[u8], sealed: &[u8]) -> Option<Vec<u8>> {
        let (ciphertext, tag) = sealed.split_at(sealed.len().checked_sub(16)?);
        let (message, expected_tag) = match *self {
            Self::N(layout) => Keyed { layout, key }.n(nonce, ad, ciphertext, Direction::Decrypt),
            Self::M(layout) => {
                let keyed = Keyed { layout, key };
                let message = keyed.m_stream(nonce, tag, ciphertext, Direction::Decrypt);
                let expected_tag = keyed.m_mac(nonce, ad, &message);
                (message, expected_tag)
            }
            Self::T => (
                t_stream(key, nonce, ciphertext),
                t_auth(key, nonce, ad, ciphertext),
            ),
        };
        (tag == expected_tag).then_some(message)
    }
}

struct Keyed<'a> {
    layout: Layout,
    key: &'a [u8],
}

impl Keyed<'_> {
    fn call(&self, tweak: &[u8], domain: u8, counter: &[u8], block: &[u8]) -> Vec<u8> {
        let (domain, zeros) = (domain | self.layout.domain_flag, vec![0; self.layout.zeros]);
        let tweakey = [counter, &[domain], &zeros, tweak, self.key].concat();
        self.layout.cipher.encrypt(&tweakey, block)
    }

    /// Takes pieces two at a time, one into the state and one as the tweak. `domain` is given the
    /// index of the second.
    fn absorb(&self, pieces: &[Piece], domain: impl Fn(usize) -> u8) -> Vec<u8> {
        let mut state = ZERO_BLOCK.to_vec();
        for ((j, piece), counter) in pieces.iter().enumerate().zip(self.layout.counters()) {
            state = match j % 2 {
                0 => xor(&state, &piece.padded()),
                _ => self.call(&piece.padded(), domain(j), &counter, &state),
            };
        }
        state
    }

    /// Returns the output and the tag.
    fn n(&self, nonce: &[u8], ad: &[u8], input: &[u8], direction: Direction) -> (Vec<u8>, Vec<u8>) {
        let ad = split(ad, [16, self.layout.tweak_len]);
        let domain = if ends_short(&ad) { 0x1a } else { 0x18 };
        let mut state = self.call(
            nonce,
            domain,
            &self.layout.counter(ad.len()),
            &self.absorb(&ad, |_| 0x08),
        );

        let pieces = split(input, [16, 16]);
        let last_domain = if ends_short(&pieces) { 0x15 } else { 0x14 };
        let mut output = Vec::new();
        for ((j, piece), counter) in pieces
            .iter()
            .enumerate()
            .zip(self.layout.counters().skip(1))
        {
            output.extend(rho(&mut state, piece.bytes, direction));
            let domain = if j + 1 < pieces.len() {
                0x04
            } else {
                last_domain
            };
            state = self.call(nonce, domain, &counter, &state);
        }
        (output, g(&state))
    }

    fn m_mac(&self, nonce: &[u8], ad: &[u8], message: &[u8]) -> Vec<u8> {
        let (ad, message) = (split(ad, [16, 16]), split(message, [16, 16]));
        let pieces = [&ad[..], &message].concat();
        let state = self.absorb(&pieces, |j| if j < ad.len() { 0x28 } else { 0x2c });
        let domain = 0x30
            + 8 * u8::from(ad.len() & 1 == 0)
            + 4 * u8::from(message.len() & 1 == 0)
            + 2 * u8::from(ends_short(&ad))
            + u8::from(ends_short(&message));
        g(&self.call(nonce, domain, &self.layout.counter(pieces.len()), &state))
    }

    fn m_stream(&self, nonce: &[u8], tag: &[u8], input: &[u8], direction: Direction) -> Vec<u8> {
        let mut state = tag.to_vec();
        let mut output = Vec::new();
        for (piece, counter) in input.chunks(16).zip(self.layout.counters()) {
            state = self.call(nonce, 0x24, &counter, &state);
            output.extend(rho(&mut state, piece, direction));
        }
        output
    }
}

fn t_call(key: &[u8], tweak: &[u8], domain: u8, counter: &[u8], block: &[u8]) -> Vec<u8> {
    let layout = CURRENT;
    Keyed { layout, key }.call(tweak, domain, counter, block)
}

fn t_stream(key: &[u8], nonce: &[u8], input: &[u8]) -> Vec<u8> {
    let mut block_key = t_call(key, &ZERO_BLOCK, 0x42, NO_COUNTER, nonce);
    let mut output = Vec::new();
    for (piece, counter) in input.chunks(16).zip(CURRENT.counters()) {
        output.extend(xor(
            piece,
            &t_call(&block_key, &ZERO_BLOCK, 0x40, &counter, nonce),
        ));
        block_key = t_call(&block_key, &ZERO_BLOCK, 0x41, &counter, nonce);
    }
    output
}

fn t_auth(key: &[u8], nonce: &[u8], ad: &[u8], ciphertext: &[u8]) -> Vec<u8> {
    let field = |x: &[u8]| {
        if x.is_empty() {
            Vec::new()
        } else {
            ipad(x, 16)
        }
    };
    let counter = CURRENT.counter(ciphertext.len().div_ceil(16));
    let digest = hash(&[&field(ad)[..], &field(ciphertext), nonce, &counter].concat());
    t_call(key, &digest[16..], 0x44, NO_COUNTER, &digest[..16])
}

pub(crate) fn hash(message: &[u8]) -> Vec<u8> {
    let padded = ipad(message, 32);
    let (blocks, last) = padded.split_at(padded.len() - 32);
    let mut state = chaining_value(blocks);
    state[0] ^= 0x02;
    compress(&state, last)
}

/// `L || R` after whole blocks, none of which is the last of its message.
pub(crate) fn chaining_value(blocks: &[u8]) -> Vec<u8> {
    blocks
        .chunks(32)
        .fold(vec![0; 32], |state, block| compress(&state, block))
}

fn compress(state: &[u8], block: &[u8]) -> Vec<u8> {
    let (left, right) = state.split_at(16);
    let tweakey = [right, block].concat();
    let mut flipped = left.to_vec();
    flipped[0] ^= 0x01;
    let feed_forward = |input| xor(&SKINNY_128_384_PLUS.encrypt(&tweakey, input), input);
    [feed_forward(left), feed_forward(&flipped)].concat()
}

/// Returns the output for one piece, and adds its plaintext to the state.
fn rho(state: &mut Vec<u8>, input: &[u8], direction: Direction) -> Vec<u8> {
    let output = xor(input, &g(state));
    let plaintext = if direction == Direction::Encrypt {
        input
    } else {
        &output
    };
    *state = xor(state, &pad(plaintext, 16));
    output
}

fn g(state: &[u8]) -> Vec<u8> {
    state
        .iter()
        .map(|b| (b >> 1) ^ (((b & 1) ^ (b >> 7)) << 7))
        .collect()
}

impl Layout {
    fn counters(self) -> impl Iterator<Item = Vec<u8>> {
        let bits = 8 * self.counter_len;
        let step = move |x: &u64| {
            let feedback = if x >> (bits - 1) == 1 {
                self.counter_feedback
            } else {
                0
            };
            Some(((x << 1) % (1 << bits)) ^ feedback)
        };
        successors(Some(1), step).map(move |x| x.to_le_bytes()[..self.counter_len].to_vec())
    }

    fn counter(self, steps: usize) -> Vec<u8> {
        self.counters().nth(steps).unwrap()
    }
}

#[derive(Clone, Copy)]
struct Piece<'a> {
    bytes: &'a [u8],
    full_len: usize,
}

impl Piece<'_> {
    fn padded(self) -> Vec<u8> {
        pad(self.bytes, self.full_len)
    }
}

/// Cuts pieces of the two lengths in turn. An empty input gives one empty piece.
fn split(mut x: &[u8], full_lens: [usize; 2]) -> Vec<Piece<'_>> {
    let mut pieces = Vec::new();
    while pieces.is_empty() || !x.is_empty() {
        let full_len = full_lens[pieces.len() % 2];
        let (bytes, rest) = x.split_at(full_len.min(x.len()));
        pieces.push(Piece { bytes, full_len });
        x = rest;
    }
    pieces
}

fn ends_short(pieces: &[Piece]) -> bool {
    let last = pieces.last().unwrap();
    last.bytes.len() < last.full_len
}

fn pad(piece: &[u8], full_len: usize) -> Vec<u8> {
    if piece.len() == full_len {
        piece.to_vec()
    } else {
        ipad(piece, full_len)
    }
}

fn ipad(x: &[u8], block_len: usize) -> Vec<u8> {
    let rest = x.len() % block_len;
    [x, &vec![0; block_len - 1 - rest], &[rest as u8]].concat()
}
