//! The ciphers' kernels, and the instruction sets that they run on.
//!
//! `arch` knows processors and no cipher. Each cipher has a folder of kernels, written over what
//! `arch` offers. `targets` has a type for each [`Backend`], and `guard` is the only way to one.

/// Repeats `$body` with `$index` as a constant, at every opt-level.
macro_rules! unroll {
    ($index:ident in [$($value:literal),+] $body:block) => {
        $({
            const $index: usize = $value;
            $body
        })+
    };
}

/// The `$len` values of which number `$index` is `$entry`: `array::from_fn` for constants.
macro_rules! const_array {
    ($len:expr, |$index:ident| $entry:expr) => {{
        let mut array = [{
            let $index = 0usize;
            $entry
        }; $len];
        let mut $index = 1usize;
        while $index < $len {
            array[$index] = $entry;
            $index += 1;
        }
        array
    }};
}

/// The `Table` whose entry for the byte `$index`, from 0 to 15, is `$entry`.
macro_rules! table {
    (|$index:ident| $entry:expr) => {
        $crate::backend::arch::Table(const_array!(16, |index| {
            let $index = index as u8;
            $entry
        }))
    };
}

/// Runs a large step in a function of its own, so that it is compiled once for all its callers.
macro_rules! outlined {
    ($proof:expr, $mark:expr, |$again:pat_param| $body:expr) => {
        $proof.outline(
            $mark,
            #[inline(always)]
            move |$again| $body,
        )
    };
    ($proof:expr, $mark:expr, $body:block) => {
        outlined!($proof, $mark, |_| $body)
    };
}

pub(crate) mod arch;
#[cfg(feature = "camellia")]
pub(crate) mod camellia;
mod cells;
#[cfg(feature = "gift")]
pub(crate) mod gift;
mod guard;
pub(crate) mod mantis;
mod planes;
pub(crate) mod skinny;
pub(crate) mod targets;

pub(crate) use arch::Block;
pub(crate) use guard::{Guard, dispatch};
pub use targets::list::Backend;
