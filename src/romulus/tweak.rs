//! The block counter and the domain bytes, which together make TK1.

use super::padding::Length;
use crate::backend::skinny::HalfTk1;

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
        self.0 = if cfg!(any(isa = "avr", skinny_romulus_compact)) {
            // A mask of eight bytes would cost AVR time, and the compact build stack.
            let feedback = ((self.0 >> 48) as i8 >> 7) as u8 & 0x95;
            self.0 << 9 >> 8 ^ u64::from(feedback)
        } else {
            self.0 << 1 ^ (self.0 >> 55).wrapping_neg() & (1 << 56 | 0x95)
        };
    }

    #[inline(always)]
    pub(crate) const fn tk1(self, domain: u8) -> HalfTk1 {
        HalfTk1(self.0 | (domain as u64) << 56)
    }

    #[inline(always)]
    pub(crate) fn to_bytes(self) -> [u8; 7] {
        let [bytes @ .., _] = self.0.to_le_bytes();
        bytes
    }
}

/// The domain bytes, which tell apart the roles of the cipher calls.
///
/// ```text
/// bits 7-5  the member: 000 N, 001 M, 010 T
/// bit 4     the last call for an input          in M's tag call:
/// bit 3     associated data                     bit 3  its pieces are even in number
/// bit 2     message                             bit 2  so are the message's
/// bit 1     the associated data ended short
/// bit 0     the message ended short
/// ```
///
/// M's MAC marks all its pairs with bit 3. T only numbers its calls in the low bits.
pub(crate) mod domain {
    use super::Length;

    pub(crate) const N_AD: u8 = 0x08;
    pub(crate) const N_MESSAGE: u8 = 0x04;
    /// A pair of the MAC goes by its second piece.
    pub(crate) const M_AD: u8 = 0x28;
    pub(crate) const M_MESSAGE: u8 = 0x2c;
    pub(crate) const M_KEYSTREAM: u8 = 0x24;
    /// The next piece's key is made under this byte with its low bit set.
    pub(crate) const T_KEYSTREAM: u8 = 0x40;
    pub(crate) const T_FIRST_KEY: u8 = 0x42;
    pub(crate) const T_TAG: u8 = 0x44;

    #[inline(always)]
    pub(crate) fn n_ad_end(ends_short: bool) -> u8 {
        0x18 | u8::from(ends_short) << 1
    }

    #[inline(always)]
    pub(crate) fn n_message_end(ends_short: bool) -> u8 {
        0x14 | u8::from(ends_short)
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
