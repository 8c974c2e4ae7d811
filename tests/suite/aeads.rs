//! The AEADs under test. One entry in each of the two lists here gives a scheme every AEAD test.

use crate::reference::romulus::{Mode, ROMULUS_M, ROMULUS_N, ROMULUS_T};
use skinny_romulus::{
    Backend, RomulusM, RomulusN, RomulusT,
    aead::{AeadInOut, KeyInit},
};
use std::fmt::Debug;

pub(crate) const TAG_LEN: usize = 16;

pub(crate) trait Scheme: AeadInOut + KeyInit + Clone + Debug + Send + Sync {
    /// As the tables of test vectors spell it.
    const NAME: &str;
    const REFERENCE: Mode;

    fn on(backend: Backend, key: &[u8]) -> Self;
}

macro_rules! schemes {
    ($($cipher:ty: $name:literal, $reference:expr;)*) => {$(
        impl Scheme for $cipher {
            const NAME: &str = $name;
            const REFERENCE: Mode = $reference;

            fn on(backend: Backend, key: &[u8]) -> Self {
                Self::with_backend(key.try_into().unwrap(), backend)
            }
        }
    )*};
}

schemes! {
    RomulusN: "romulus-n", ROMULUS_N;
    RomulusM: "romulus-m", ROMULUS_M;
    RomulusT: "romulus-t", ROMULUS_T;
}

/// Makes one test per scheme from each named `fn<A: Scheme>()`.
macro_rules! test_each_aead {
    ($($(#[$attribute:meta])* $test:ident),* $(,)?) => {$(
        mod $test {
            $crate::aeads::test_each_aead!(@one $test, [$(#[$attribute])*], romulus_n, RomulusN);
            $crate::aeads::test_each_aead!(@one $test, [$(#[$attribute])*], romulus_m, RomulusM);
            $crate::aeads::test_each_aead!(@one $test, [$(#[$attribute])*], romulus_t, RomulusT);
        }
    )*};
    (@one $test:ident, [$($attribute:tt)*], $name:ident, $cipher:ident) => {
        #[test]
        $($attribute)*
        fn $name() {
            super::$test::<skinny_romulus::$cipher>();
        }
    };
}
pub(crate) use test_each_aead;
