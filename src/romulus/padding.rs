//! Cutting input into *pieces* of 16 bytes, of which the last may be short and is then padded.

#[cfg(large_cpu)]
use super::short;
use crate::backend::Block;
use crate::mode::xor_into;

/// How Romulus-N and -M see an input. An empty one is a single short piece.
#[derive(Clone, Copy)]
pub(crate) struct Length {
    pub(crate) pieces: usize,
    pub(crate) ends_short: bool,
}

impl Length {
    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn of(input: &[u8]) -> Self {
        Self::of_len(input.len())
    }

    #[cfg_attr(not(unoptimized), inline(always))]
    pub(crate) fn of_len(len: usize) -> Self {
        let ends_short = len == 0 || len % 16 != 0;
        let pieces = len / 16 + usize::from(ends_short);
        Self { pieces, ends_short }
    }
}

/// `rest`, which is shorter than `N`, then zeros, and its length in the last byte.
#[cfg_attr(large_cpu, cold, inline)]
pub(crate) fn pad<const N: usize>(rest: &[u8]) -> [u8; N] {
    let mut padded = [0; N];
    xor_into(&mut padded, rest);
    padded[N - 1] = rest.len() as u8;
    padded
}

/// Piece number `index` of `input`, padded if it is short.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn piece(input: &[u8], index: usize) -> Block {
    match input.get(16 * index..).and_then(<[u8]>::first_chunk) {
        Some(whole) => crate::mode::copy(whole),
        #[cfg(large_cpu)]
        None => {
            // Otherwise LLVM works out the masks beforehand, for whole pieces too.
            let len = core::hint::black_box(input.len()) % 16;
            short::pad(short::read(&input[input.len().saturating_sub(len)..]), len)
        }
        #[cfg(not(large_cpu))]
        // The same bytes, but the compiler cannot work them out early and keep them on the stack.
        None if cfg!(skinny_romulus_compact) => pad(input.get(16 * index..).unwrap_or_default()),
        #[cfg(not(large_cpu))]
        None => pad(&input[input.len() / 16 * 16..]),
    }
}

/// What is left of `buffer` from piece number `index` on.
#[cfg_attr(not(unoptimized), inline(always))]
pub(crate) fn rest_from(buffer: &mut [u8], index: usize) -> &mut [u8] {
    buffer.get_mut(16 * index..).unwrap_or_default()
}
