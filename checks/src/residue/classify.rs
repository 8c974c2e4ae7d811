//! Tells what a byte is from the values that it took under different keys.
//!
//! SKINNY's tweakey schedule is affine over GF(2), and so is every way in which a kernel holds it:
//! shuffled, sliced or mixed with a tweak. So a byte is key material if it changes with the key,
//! and its values under any four keys that XOR to zero also XOR to zero. Any other byte that
//! changes has been through an S-box. It is harmless only if it always equals one public byte.
//!
//! GIFT's key schedule is affine too. Those of AES and Camellia are not, so their later round keys count as state,
//! which is forbidden just the same.

use core::fmt;

/// Four quartets of keys. A byte of state passes for affine with probability 2^-8 in each.
pub(super) const RUNS: usize = 16;

/// The values of one byte, in the order of the runs.
pub(super) type History = [u8; RUNS];

/// How many bytes of each kind were left.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Secrets {
    /// The key or round keys, in any encoding.
    key: usize,
    /// The tag that a forged job should have had.
    right_tag: usize,
    /// Anything else that depends on the key: cipher state, keystream or unverified plaintext.
    state: usize,
}

impl Secrets {
    pub(super) fn among(
        bytes: impl Iterator<Item = History>,
        public: &[History],
        right_tags: &[History],
    ) -> Self {
        let mut found = Self::default();
        for byte in bytes.filter(|byte| *byte != [byte[0]; RUNS]) {
            if byte.chunks(4).all(|run| run[0] ^ run[1] == run[2] ^ run[3]) {
                found.key += 1;
            } else if public.contains(&byte) {
                continue;
            } else if right_tags.contains(&byte) {
                found.right_tag += 1;
            } else {
                found.state += 1;
            }
        }
        found
    }
}

impl fmt::Display for Secrets {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.key, self.right_tag, self.state)
    }
}

#[cfg(test)]
mod tests {
    extern crate std;

    use super::*;
    use std::string::{String, ToString};

    const AFFINE: History = [1, 2, 4, 7, 3, 5, 9, 15, 0, 0, 1, 1, 8, 4, 2, 14];
    const HONEST: History = *b"an honest tag...";
    const FORGED: History = *b"the right tag...";

    fn secrets(byte: History) -> String {
        Secrets::among([byte].into_iter(), &[HONEST], &[HONEST, FORGED]).to_string()
    }

    #[test]
    fn constant_and_public_bytes_are_harmless() {
        assert_eq!(secrets([7; RUNS]), "0 0 0");
        assert_eq!(secrets(HONEST), "0 0 0");
    }

    #[test]
    fn each_kind_of_secret_is_told_apart() {
        assert_eq!(secrets(AFFINE), "1 0 0");
        assert_eq!(secrets(FORGED), "0 1 0");
        assert_eq!(secrets(*b"an honest tag..!"), "0 0 1");
    }

    #[test]
    fn being_public_does_not_excuse_a_key() {
        assert_eq!(Secrets::among([AFFINE].into_iter(), &[AFFINE], &[]).key, 1);
    }
}
