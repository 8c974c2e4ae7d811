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

/// Multiplies the key by the length. Its trace is the same for every key.
pub const SECRET_MULTIPLY: Workload = control("secret-multiply", |_, _, buffers| {
    black_box(usize::from(buffers.key[0]).wrapping_mul(buffers.data.len()));
    0
});

/// Faults that the stack scan must find. Firmware has no room for a deep batch.
pub const RESIDUES: &[Workload] = &[
    KEY_LEFT,
    STATE_LEFT,
    RIGHT_TAG_LEFT,
    #[cfg(not(target_os = "none"))]
    control("deep-batch", |_, _, _| {
        crate::workloads::as_batch(&mut || _ = black_box(&mut [0u8; 33 << 10]));
        0
    }),
];

/// Leaves the key on the stack, in an encoding that no kernel uses.
const KEY_LEFT: Workload = control("key-left", |_, _, buffers| {
    let key = &buffers.key;
    black_box(&array::from_fn::<_, 16, _>(|i| {
        !key[i].rotate_left(3) ^ key[(i + 5) % 16]
    }));
    0
});

/// Leaves something on the stack that is not affine in the key.
const STATE_LEFT: Workload = control("state-left", |_, _, buffers| {
    let key = &buffers.key;
    black_box(&array::from_fn::<_, 16, _>(|i| {
        key[i].wrapping_mul(key[(i + 5) % 16])
    }));
    0
});

/// A batch of two jobs, the first forged. It leaves half of that job's right tag on the stack,
/// beside the whole tag of the honest job, which must not be counted.
const RIGHT_TAG_LEFT: Workload = Workload {
    key_len: 32,
    tags: 2,
    ..tag_control("right-tag-left", |_, decrypt, buffers| {
        let key = &buffers.key;
        let mut tags = [0; 32];
        for index in if decrypt { 8..32 } else { 0..32 } {
            tags[index] = key[index].wrapping_mul(key[(index + 5) % 32]);
        }
        black_box(&tags);
        if !decrypt {
            buffers.tags.copy_from_slice(&tags);
        }
        decrypt.into()
    })
};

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
