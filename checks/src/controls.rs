//! Workloads with a deliberate fault. A check that passes its controls is broken.

use crate::workloads::{Call, Operation, Workload};
use core::{array, hint::black_box};
use subtle::ConstantTimeEq;

const fn control(name: &'static str, call: Call) -> Workload {
    Workload::new("control", name, call)
}

/// Checks that the tag equals the key.
const fn tag_control(name: &'static str, call: Call) -> Workload {
    Workload {
        operation: Operation::Reject,
        tags: 1,
        ..control(name, call)
    }
}

/// Faults of timing.
pub const LEAKS: [Workload; 3] = [
    control("secret-branch", |_, _, buffers| {
        if buffers.key[0] & 1 == 1 {
            black_box(buffers);
        }
        0
    }),
    control("secret-index", |_, _, buffers| {
        buffers.data[0] = black_box(&[0; 256])[usize::from(buffers.key[0])];
        0
    }),
    // Every branch is on a verdict from `subtle`, but there is one for each byte.
    tag_control("early-exit", |_, decrypt, buffers| {
        if !decrypt {
            buffers.tags.copy_from_slice(buffers.key);
        }
        let mut pairs = buffers.tags.iter().zip(&*buffers.key);
        pairs.any(|(a, b)| !bool::from(a.ct_eq(b))).into()
    }),
];

/// Leaves the key on the stack, in an encoding that no kernel uses.
pub const KEY_LEFT: Workload = control("key-left", |_, _, buffers| {
    let key = &buffers.key;
    black_box(&array::from_fn::<_, 16, _>(|i| {
        !key[i].rotate_left(3) ^ key[(i + 5) % 16]
    }));
    0
});

/// Leaves something on the stack that is not affine in the key.
pub const STATE_LEFT: Workload = control("state-left", |_, _, buffers| {
    let key = &buffers.key;
    black_box(&array::from_fn::<_, 16, _>(|i| {
        key[i].wrapping_mul(key[(i + 5) % 16])
    }));
    0
});

/// Uses a kilobyte of stack.
pub const DEEP_STACK: Workload = control("deep-stack", |_, _, _| {
    black_box(&mut [0u8; 1024]);
    0
});

/// Faults of memory access. They are meant to end the program.
pub const STRAYS: [Workload; 3] = [
    control("read-after", |_, _, buffers| {
        // SAFETY: none; this is the fault.
        unsafe { buffers.data.as_ptr_range().end.read_volatile() };
        0
    }),
    control("read-before", |_, _, buffers| {
        // SAFETY: none; this is the fault.
        unsafe { buffers.data.as_ptr().wrapping_sub(1).read_volatile() };
        0
    }),
    control("assume-aligned", |_, _, buffers| {
        let word = buffers
            .data
            .as_ptr()
            .map_addr(|address| address.next_multiple_of(4));
        // SAFETY: the word is aligned, and within the 16 bytes.
        let word = unsafe { word.cast::<u32>().read() };
        buffers.data[..4].copy_from_slice(&word.to_ne_bytes());
        0
    }),
];
