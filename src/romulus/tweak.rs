//! The block counter and the domain bytes, which together make TK1.

use super::padding::Length;
use crate::backend::HalfTk1;

/// The 56-bit LFSR that numbers the pieces of a message.
#[derive(Clone, Copy)]
pub(crate) struct Counter(u64);

impl Counter {
    pub(crate) const START: Self = Self(1);

    /// Not a value of the LFSR. Romulus-T uses it for the calls under the long-term key.
    pub(crate) const ZERO: Self = Self(0);

    /// Multiplies by x, modulo x^56 + x^7 + x^4 + x^2 + 1.
    #[inline(always)]
    pub(crate) fn step(&mut self) {
        // A 64-bit product would be a library call on Cortex-M0.
        let feedback = (self.0 >> 55) as u32 * 0x95;
        self.0 = (self.0 << 1 & ((1 << 56) - 1)) ^ u64::from(feedback);
    }

    #[inline(always)]
    pub(crate) fn tk1(self, domain: u8) -> HalfTk1 {
        HalfTk1(self.0 | u64::from(domain) << 56)
    }

    #[inline(always)]
    pub(crate) fn to_bytes(self) -> [u8; 7] {
        let [bytes @ .., _] = self.0.to_le_bytes();
        bytes
    }
}

/// The domain bytes, which tell apart the roles of the cipher calls.
pub(crate) mod domain {
    use super::Length;

    pub(crate) const N_AD: u8 = 0x08;
    pub(crate) const M_KEYSTREAM: u8 = 0x24;
    /// The next block key is made under this byte with its low bit set.
    pub(crate) const T_KEYSTREAM: u8 = 0x40;
    pub(crate) const T_FIRST_KEY: u8 = 0x42;
    pub(crate) const T_TAG: u8 = 0x44;

    #[inline(always)]
    pub(crate) fn n_ad_end(ends_short: bool) -> u8 {
        0x18 | u8::from(ends_short) << 1
    }

    #[inline(always)]
    pub(crate) fn n_message(message: Length, is_last: bool) -> u8 {
        match is_last {
            true => 0x14 | u8::from(message.ends_short),
            false => 0x04,
        }
    }

    /// For the pair whose second piece is number `index` of all the input.
    #[inline(always)]
    pub(crate) fn m_pair(ad: Length, index: usize) -> u8 {
        if index < ad.pieces { 0x28 } else { 0x2c }
    }

    #[inline(always)]
    pub(crate) fn m_tag(ad: Length, message: Length) -> u8 {
        0x30 | u8::from(ad.pieces % 2 == 0) << 3
            | u8::from(message.pieces % 2 == 0) << 2
            | u8::from(ad.ends_short) << 1
            | u8::from(message.ends_short)
    }
}

#[cfg(test)]
mod tests {
    use super::Counter;

    #[test]
    fn counter_feeds_back_after_56_steps() {
        let mut counter = Counter::START;
        for _ in 0..55 {
            counter.step();
        }
        assert_eq!(counter.to_bytes(), [0, 0, 0, 0, 0, 0, 0x80]);
        counter.step();
        assert_eq!(counter.tk1(0).0, 0x95);
        counter.step();
        assert_eq!(counter.tk1(0x04).0, 0x04 << 56 | 0x012a);
    }
}
