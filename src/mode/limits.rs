//! How long a message may be.

/// The limit of Romulus, on the associated data and the message together.
#[inline]
pub(crate) fn within_2_to_the_59(ad_len: usize, message_len: usize) -> bool {
    (ad_len as u64).saturating_add(message_len as u64) <= 1 << 59
}

/// The limit of the schemes that have none of their own: what NIST asked every candidate to bear.
#[cfg(any(feature = "gift", feature = "saeaes"))]
#[inline]
pub(crate) fn below_2_to_the_50(ad_len: usize, message_len: usize) -> bool {
    (ad_len as u64).saturating_add(message_len as u64) < 1 << 50
}

#[cfg(all(test, target_pointer_width = "64"))]
mod tests {
    use super::within_2_to_the_59 as accepts;

    #[test]
    fn the_limit_is_on_the_sum_of_the_lengths() {
        assert!(accepts(1 << 59, 0) && accepts(0, 1 << 59) && accepts(1 << 58, 1 << 58));
        assert!(!accepts(1 << 59, 1) && !accepts(1, 1 << 59));
        assert!(!accepts(usize::MAX, 2));
    }

    #[test]
    #[cfg(any(feature = "gift", feature = "saeaes"))]
    fn the_other_schemes_stop_one_byte_short_of_2_to_the_50() {
        use super::below_2_to_the_50 as accepts;
        assert!(accepts((1 << 50) - 1, 0) && accepts(1 << 49, (1 << 49) - 1));
        assert!(!accepts(1 << 49, 1 << 49) && !accepts(0, 1 << 50) && !accepts(usize::MAX, 2));
    }
}
