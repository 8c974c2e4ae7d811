//! The Feistel network, for any way of holding a quarter and of substituting bytes.

use super::spec::{Pair, Subkey};

/// 32 bits of one block, or of many.
pub(super) trait Quarter: Copy {
    /// `value` for every block. `self` serves only as the proof.
    fn spread(self, value: u32) -> Self;
    fn xor(self, other: Self) -> Self;
    fn and(self, other: Self) -> Self;
    fn or(self, other: Self) -> Self;
    fn rotate_bit_left(self) -> Self;
    fn rotate_bytes_left<const BYTES: usize>(self) -> Self;
}

pub(super) type Half<Q> = [Q; 2];
pub(super) type State<Q> = [Half<Q>; 2];

/// Runs two rounds for each pair of keys: from the left half into the right, and back.
pub(super) trait Rounds<Q>: Copy {
    fn run(self, state: &mut State<Q>, keys: &[Pair]);
}

/// All that most kernels must add to get their [`Rounds`].
pub(super) trait Sboxes<Q>: Copy {
    fn substitute<const IS_RIGHT: bool>(self, half: Half<Q>) -> Half<Q>;
}

#[derive(Clone, Copy)]
pub(super) struct Through<S>(pub(super) S);

impl<Q: Quarter, S: Sboxes<Q>> Rounds<Q> for Through<S> {
    #[cfg_attr(not(unoptimized), inline(always))]
    fn run(self, [left, right]: &mut State<Q>, keys: &[Pair]) {
        for [first, second] in keys {
            *right = xor(*right, mix(self.0.substitute::<false>(add(*left, first))));
            *left = xor(*left, mix(self.0.substitute::<true>(add(*right, second))));
        }
    }
}

#[inline(always)]
pub(super) fn xor<Q: Quarter>(a: Half<Q>, b: Half<Q>) -> Half<Q> {
    [a[0].xor(b[0]), a[1].xor(b[1])]
}

#[inline(always)]
fn add<Q: Quarter>(half: Half<Q>, key: &Subkey) -> Half<Q> {
    xor(half, [half[0].spread(key[0]), half[0].spread(key[1])])
}

/// The linear layer, which the specification calls P.
#[inline(always)]
fn mix<Q: Quarter>([left, right]: Half<Q>) -> Half<Q> {
    let left = left.xor(right.rotate_bytes_left::<1>());
    let right = right.xor(left.rotate_bytes_left::<2>());
    let left = left.xor(right.rotate_bytes_left::<3>());
    [right.xor(left.rotate_bytes_left::<3>()), left]
}

/// The two steps of the keyed layer FL. Each undoes itself, so the inverse has them in the other order.
#[inline(always)]
fn and_step<Q: Quarter>([left, right]: Half<Q>, key: &Subkey) -> Half<Q> {
    [
        left,
        right.xor(left.and(left.spread(key[0])).rotate_bit_left()),
    ]
}

#[inline(always)]
fn or_step<Q: Quarter>([left, right]: Half<Q>, key: &Subkey) -> Half<Q> {
    [left.xor(right.or(right.spread(key[1]))), right]
}

/// Encrypts, or with the keys in their other order decrypts. The halves end up exchanged.
///
/// After the first pair of keys they come in fours: three for rounds, and one for FL or the end.
#[cfg_attr(not(unoptimized), inline(always))]
pub(super) fn crypt<Q: Quarter>(rounds: impl Rounds<Q>, state: &mut State<Q>, keys: &[Pair]) {
    let [first, .., last] = keys else { return };
    let mut rest = &keys[1..];
    *state = [add(state[0], &first[0]), add(state[1], &first[1])];
    while let Some(([for_rounds @ .., layer], later)) = rest.split_first_chunk::<4>() {
        rounds.run(state, for_rounds);
        if !later.is_empty() {
            state[0] = or_step(and_step(state[0], &layer[0]), &layer[0]);
            state[1] = and_step(or_step(state[1], &layer[1]), &layer[1]);
        }
        rest = later;
    }
    *state = [add(state[1], &last[0]), add(state[0], &last[1])];
}

impl Quarter for u32 {
    #[inline(always)]
    fn spread(self, value: u32) -> Self {
        value
    }

    #[inline(always)]
    fn xor(self, other: Self) -> Self {
        self ^ other
    }

    #[inline(always)]
    fn and(self, other: Self) -> Self {
        self & other
    }

    #[inline(always)]
    fn or(self, other: Self) -> Self {
        self | other
    }

    #[inline(always)]
    fn rotate_bit_left(self) -> Self {
        self.rotate_left(1)
    }

    #[inline(always)]
    fn rotate_bytes_left<const BYTES: usize>(self) -> Self {
        self.rotate_left(8 * BYTES as u32)
    }
}
