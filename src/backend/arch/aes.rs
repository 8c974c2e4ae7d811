//! The processor's AES instructions, as a way to invert bytes in constant time.

/// Proof of those instructions for the vector `V`.
pub(crate) trait Aes<V>: Copy {
    /// SubBytes and ShiftRows of `a ^ b` in each block, or their inverses. Arm has that XOR for free.
    fn substitute<const INVERSE: bool>(self, a: V, b: V) -> V;
}

/// Work that has a form for them, and one without. It is a trait since a closure cannot be generic.
pub(crate) trait AesWork<V> {
    fn with_aes(self, aes: impl Aes<V>);

    fn without_aes(self);
}

/// Looks for them ahead of a guarded call, in which the system's frames could save a secret too deep to be erased.
#[inline(always)]
pub(crate) fn detect() {
    #[cfg(isa = "x86")]
    super::x86::aes::detect();
    #[cfg(isa = "aarch64")]
    super::aarch64::AesExtension::detect();
}
