//! Reads choices and data from the fuzzer's bytes.

use crate::case::byte_stream;
use skinny_romulus::Backend;

/// Goes on with noise where the bytes end, so that a short input can describe a large case.
pub struct Input<'a>(Box<dyn Iterator<Item = u8> + 'a>);

impl<'a> Input<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        let mix = |seed: u64, &byte| seed.wrapping_mul(257).wrapping_add(u64::from(byte) + 1);
        let noise = byte_stream(bytes.iter().fold(0, mix));
        Self(Box::new(bytes.iter().copied().chain(noise)))
    }

    pub(crate) fn bytes(&mut self, len: usize) -> Vec<u8> {
        self.0.by_ref().take(len).collect()
    }

    pub(crate) fn below(&mut self, limit: usize) -> usize {
        let width = if limit <= 256 { 1 } else { 2 };
        let digits = self.0.by_ref().take(width);
        digits.fold(0, |number, byte| number << 8 | usize::from(byte)) % limit
    }

    pub(crate) fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == count - 1
    }

    /// At most `usual`, and now and then up to `rare`.
    pub(crate) fn length(&mut self, usual: usize, rare: usize) -> usize {
        let max = if self.one_in(16) { rare } else { usual };
        self.below(max + 1)
    }

    pub(crate) fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.below(items.len())]
    }

    pub(crate) fn backend(&mut self) -> Backend {
        self.pick(&Backend::available().collect::<Vec<_>>())
    }

    /// Leaves an empty slice as it is.
    pub(crate) fn flip_a_bit(&mut self, bytes: &mut [u8]) {
        if !bytes.is_empty() {
            bytes[self.below(bytes.len())] ^= 1 << self.below(8);
        }
    }
}
