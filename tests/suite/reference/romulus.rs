//! Romulus-N, -M, -T and -H, after "Romulus v1.3".

use super::{
    skinny::{SKINNY_128_384_PLUS, Skinny},
    xor,
};
use std::iter::successors;

type Counter = [u8; 7];

const ZERO_BLOCK: [u8; 16] = [0; 16];
const NO_COUNTER: Counter = [0; 7];

/// N and M name their cipher, which is all that sets them apart from the older N1 and M1.
#[derive(Clone, Copy)]
pub(crate) enum Mode {
    N(Skinny),
    M(Skinny),
    T,
}

pub(crate) const ROMULUS_N: Mode = Mode::N(SKINNY_128_384_PLUS);
pub(crate) const ROMULUS_M: Mode = Mode::M(SKINNY_128_384_PLUS);
pub(crate) const ROMULUS_T: Mode = Mode::T;

#[derive(Clone, Copy, PartialEq)]
enum Direction {
    Encrypt,
    Decrypt,
}

impl Mode {
    /// Returns the ciphertext followed by the tag.
    pub(crate) fn seal(self, key: &[u8], nonce: &[u8], ad: &[u8], message: &[u8]) -> Vec<u8> {
        let (ciphertext, tag) = match self {
            Self::N(cipher) => Keyed { cipher, key }.n(nonce, ad, message, Direction::Encrypt),
            Self::M(cipher) => {
                let keyed = Keyed { cipher, key };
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

    pub(crate) fn open(
        self,
        key: &[u8],
        nonce: &[u8],
        ad: &[u8],
        sealed: &[u8],
    ) -> Option<Vec<u8>> {
        let (ciphertext, tag) = sealed.split_at(sealed.len().checked_sub(16)?);
        let (message, expected_tag) = match self {
            Self::N(cipher) => Keyed { cipher, key }.n(nonce, ad, ciphertext, Direction::Decrypt),
            Self::M(cipher) => {
                let keyed = Keyed { cipher, key };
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
    cipher: Skinny,
    key: &'a [u8],
}

impl Keyed<'_> {
    fn call(&self, tweak: &[u8], domain: u8, counter: Counter, block: &[u8]) -> Vec<u8> {
        let tweakey = [&counter[..], &[domain], &[0; 8], tweak, self.key].concat();
        self.cipher.encrypt(&tweakey, block)
    }

    /// Takes pieces two at a time, one into the state and one as the tweak. `domain` is given the
    /// index of the second.
    fn absorb(&self, pieces: &[&[u8]], domain: impl Fn(usize) -> u8) -> Vec<u8> {
        let mut state = ZERO_BLOCK.to_vec();
        for ((j, piece), counter) in pieces.iter().enumerate().zip(counters()) {
            state = match j % 2 {
                0 => xor(&state, &pad(piece)),
                _ => self.call(&pad(piece), domain(j), counter, &state),
            };
        }
        state
    }

    /// Returns the output and the tag.
    fn n(&self, nonce: &[u8], ad: &[u8], input: &[u8], direction: Direction) -> (Vec<u8>, Vec<u8>) {
        let ad = split(ad);
        let domain = if ends_short(&ad) { 0x1a } else { 0x18 };
        let mut state = self.call(
            nonce,
            domain,
            counter(ad.len()),
            &self.absorb(&ad, |_| 0x08),
        );

        let pieces = split(input);
        let last_domain = if ends_short(&pieces) { 0x15 } else { 0x14 };
        let mut output = Vec::new();
        for ((j, piece), counter) in pieces.iter().enumerate().zip(counters().skip(1)) {
            output.extend(rho(&mut state, piece, direction));
            let domain = if j + 1 < pieces.len() {
                0x04
            } else {
                last_domain
            };
            state = self.call(nonce, domain, counter, &state);
        }
        (output, g(&state))
    }

    fn m_mac(&self, nonce: &[u8], ad: &[u8], message: &[u8]) -> Vec<u8> {
        let (ad, message) = (split(ad), split(message));
        let pieces = [&ad[..], &message].concat();
        let state = self.absorb(&pieces, |j| if j < ad.len() { 0x28 } else { 0x2c });
        let domain = 0x30
            + 8 * u8::from(ad.len() & 1 == 0)
            + 4 * u8::from(message.len() & 1 == 0)
            + 2 * u8::from(ends_short(&ad))
            + u8::from(ends_short(&message));
        g(&self.call(nonce, domain, counter(pieces.len()), &state))
    }

    fn m_stream(&self, nonce: &[u8], tag: &[u8], input: &[u8], direction: Direction) -> Vec<u8> {
        let mut state = tag.to_vec();
        let mut output = Vec::new();
        for (piece, counter) in input.chunks(16).zip(counters()) {
            state = self.call(nonce, 0x24, counter, &state);
            output.extend(rho(&mut state, piece, direction));
        }
        output
    }
}

fn t_call(key: &[u8], tweak: &[u8], domain: u8, counter: Counter, block: &[u8]) -> Vec<u8> {
    let cipher = SKINNY_128_384_PLUS;
    Keyed { cipher, key }.call(tweak, domain, counter, block)
}

fn t_stream(key: &[u8], nonce: &[u8], input: &[u8]) -> Vec<u8> {
    let mut block_key = t_call(key, &ZERO_BLOCK, 0x42, NO_COUNTER, nonce);
    let mut output = Vec::new();
    for (piece, counter) in input.chunks(16).zip(counters()) {
        output.extend(xor(
            piece,
            &t_call(&block_key, &ZERO_BLOCK, 0x40, counter, nonce),
        ));
        block_key = t_call(&block_key, &ZERO_BLOCK, 0x41, counter, nonce);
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
    let counter = counter(ciphertext.len().div_ceil(16));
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
    *state = xor(state, &pad(plaintext));
    output
}

fn g(state: &[u8]) -> Vec<u8> {
    state
        .iter()
        .map(|b| (b >> 1) ^ (((b & 1) ^ (b >> 7)) << 7))
        .collect()
}

fn counters() -> impl Iterator<Item = Counter> {
    let step = |x: &u64| Some(((x << 1) % (1 << 56)) ^ if x >> 55 == 1 { 0x95 } else { 0 });
    successors(Some(1), step).map(|x| x.to_le_bytes()[..7].try_into().unwrap())
}

fn counter(steps: usize) -> Counter {
    counters().nth(steps).unwrap()
}

fn split(x: &[u8]) -> Vec<&[u8]> {
    if x.is_empty() {
        vec![x]
    } else {
        x.chunks(16).collect()
    }
}

fn ends_short(pieces: &[&[u8]]) -> bool {
    pieces.last().unwrap().len() < 16
}

fn pad(piece: &[u8]) -> Vec<u8> {
    if piece.len() == 16 {
        piece.to_vec()
    } else {
        ipad(piece, 16)
    }
}

fn ipad(x: &[u8], block_len: usize) -> Vec<u8> {
    let rest = x.len() % block_len;
    [x, &vec![0; block_len - 1 - rest], &[rest as u8]].concat()
}
