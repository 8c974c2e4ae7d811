//! How the public types show themselves: by name, and never by what they hold.
//!
//! The macros take a type's generic parameters in brackets, and then its name and its arguments.

/// A `Debug` that shows only the name.
macro_rules! opaque_debug {
    ([$($generics:tt)*] $name:ident $(<$($argument:tt),+>)?) => {
        impl<$($generics)*> core::fmt::Debug for $name$(<$($argument),+>)? {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.debug_struct(stringify!($name)).finish_non_exhaustive()
            }
        }
    };
}

/// That, and `ZeroizeOnDrop`, for a type whose fields wipe themselves.
macro_rules! holds_secret {
    ([$($generics:tt)*] $name:ident $(<$($argument:tt),+>)?) => {
        opaque_debug!([$($generics)*] $name$(<$($argument),+>)?);

        #[cfg(not(skinny_romulus_no_wipe))]
        impl<$($generics)*> zeroize::ZeroizeOnDrop for $name$(<$($argument),+>)? {}
    };
}

macro_rules! algorithm_name {
    ([$($generics:tt)*] $type:ty, $label:expr) => {
        impl<$($generics)*> cipher::AlgorithmName for $type {
            fn write_alg_name(f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                f.write_str($label)
            }
        }
    };
}
