//! The calls that are tested, and all that each of them may unmask.

use {Operation::*, Public::*};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Operation {
    Seal,
    Open,
    Refuse,
}

/// A value that is public by design.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Public {
    /// The keystream of a piece of this many bytes: the XOR of its plaintext and its ciphertext.
    Keystream(usize),
    /// The tag that sealing returns.
    Tag,
    /// Whether the received tag was right.
    Verdict,
    /// Romulus-T's key for its first piece, which the design leaves unmasked.
    PieceKey,
}

impl Public {
    /// For each word that the image unmasks, the bits that may be set.
    pub(crate) fn words(self) -> Vec<u32> {
        let len = match self {
            Verdict => return vec![u32::MAX],
            Keystream(len) => len,
            Tag | PieceKey => 16,
        };
        let bits = u128::MAX >> (128 - 8 * len);
        (0..4).map(|word| (bits >> (32 * word)) as u32).collect()
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Case {
    pub(crate) member: char,
    pub(crate) operation: Operation,
    pub(crate) ad_len: u8,
    pub(crate) len: u8,
    /// In order. Unmasking anything else, or more of it, fails the test.
    pub(crate) public: &'static [Public],
}

impl Case {
    pub(crate) fn name(&self) -> String {
        format!("{}-{:?}", self.member, self.operation).to_lowercase()
    }
}

const fn case(
    member: char,
    operation: Operation,
    [ad_len, len]: [u8; 2],
    public: &'static [Public],
) -> Case {
    Case {
        member,
        operation,
        ad_len,
        len,
        public,
    }
}

/// The shortest messages that together reach every masked path: a pair of pieces as TK2, a change
/// of TK1 alone, whole and short pieces, each way to end, and restoring a forgery. The members
/// `P` and `V` are Romulus-T in pieces, which the second only verifies.
pub(crate) const CASES: [Case; 12] = [
    case('T', Seal, [0, 1], &[PieceKey, Tag]),
    case('T', Open, [0, 1], &[Verdict, PieceKey]),
    case('T', Refuse, [0, 1], &[Verdict]),
    case('P', Seal, [0, 1], &[PieceKey, Tag]),
    case('P', Open, [0, 1], &[PieceKey, Verdict]),
    case('V', Refuse, [0, 1], &[Verdict]),
    case('N', Seal, [17, 17], &[Keystream(16), Keystream(1), Tag]),
    case('N', Open, [0, 16], &[Keystream(16), Verdict]),
    case('N', Refuse, [0, 5], &[Keystream(5), Verdict, Keystream(5)]),
    case('M', Seal, [0, 1], &[Tag, Keystream(1)]),
    case('M', Open, [0, 17], &[Keystream(16), Keystream(1), Verdict]),
    case(
        'M',
        Refuse,
        [0, 15],
        &[Keystream(15), Verdict, Keystream(15)],
    ),
];

/// The fixed key, which is also the pattern of the nonce, the associated data and the message. A
/// word of average weight looks like a random one, so extremes find leaks that noise misses.
pub(crate) const FIXED: [(&str, u128); 3] = [
    ("zeros", 0),
    ("ones", u128::MAX),
    ("noise", 0x243f_6a88_85a3_08d3_1319_8a2e_0370_7344),
];
