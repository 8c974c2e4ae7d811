//! Data-independent timing on 64-bit Arm.
//!
//! Arm promises that an instruction takes the same time whatever its operands only while the DIT bit
//! is set, and on some of Apple's cores the bit also stops prefetching that follows data. It belongs
//! to the thread and may slow other code, so it is set only for the length of a call.
#![allow(unsafe_code)]

use core::arch::asm;

cpufeatures::new!(has_dit, "dit");

/// Keeps the bit set until it is dropped, also by a panic.
pub(crate) struct Dit {
    /// False if the processor lacks the bit, or the caller had set it already.
    must_clear: bool,
}

// The assembler takes the name `dit` only where the whole target has the feature, so the register
// goes by its number and the two writes by their encodings. The writes are not `nomem`, which keeps
// every load and store of the call between them.
impl Dit {
    #[inline(always)]
    pub(crate) fn set() -> Self {
        let must_clear = state() == Some(false);
        if must_clear {
            // SAFETY: the processor has the bit, which changes only timing. This is `msr dit, #1`.
            unsafe { asm!(".inst 0xd503415f", options(nostack, preserves_flags)) };
            // Apple's cores may otherwise run what follows speculatively, under the old setting.
            // SAFETY: these are only barriers.
            #[cfg(target_vendor = "apple")]
            unsafe {
                asm!("dsb nsh", "isb", options(nostack, preserves_flags));
            }
        }
        Self { must_clear }
    }
}

impl Drop for Dit {
    #[inline(always)]
    fn drop(&mut self) {
        if self.must_clear {
            // SAFETY: `set` has found the bit. This is `msr dit, #0`.
            unsafe { asm!(".inst 0xd503405f", options(nostack, preserves_flags)) };
        }
    }
}

/// Whether the bit is set, if the processor has it.
#[inline(always)]
fn state() -> Option<bool> {
    if !has_dit::get() {
        return None;
    }
    let register: u64;
    // SAFETY: the processor has this register, and it is only read.
    unsafe {
        asm!("mrs {}, s3_3_c4_c2_5", out(reg) register, options(nomem, nostack, preserves_flags))
    };
    Some(register != 0)
}

#[cfg(test)]
mod tests {
    extern crate std;

    use super::state;
    use crate::Backend;

    #[test]
    fn the_bit_is_set_for_a_guarded_call_and_put_back() {
        let has_dit = std::arch::is_aarch64_feature_detected!("dit");
        // CI runs this on both kinds of processor, and says which one it has chosen.
        if let Ok(expected) = std::env::var("SKINNY_ROMULUS_EXPECT_DIT") {
            assert_eq!(expected.parse(), Ok(has_dit));
        }
        let (set, clear) = (has_dit.then_some(true), has_dit.then_some(false));
        for backend in Backend::available() {
            assert_eq!(state(), clear);
            backend.guard(|_| {
                assert_eq!(state(), set);
                // This one finds the bit set, as it would under a caller that wants it so.
                backend.guard(|_| assert_eq!(state(), set));
                assert_eq!(state(), set);
            });
            assert_eq!(state(), clear);
            let panicked = std::panic::catch_unwind(|| backend.guard(|_| panic!("in a callback")));
            assert!(panicked.is_err());
            assert_eq!(state(), clear);
        }
    }
}
