//! Safe calls into a shared library of published SKINNY code.

use std::{
    ffi::{c_int, c_ulonglong},
    path::Path,
};

type In = *const u8;
type Out = *mut u8;
type Word = [u8; 16];

pub(crate) struct Library {
    pub(crate) skinny_128_128: Option<Ecb>,
    pub(crate) skinny_64_128: Option<Ecb>,
    pub(crate) skinny_128_384_plus: Option<OneBlock>,
}

impl Library {
    pub(crate) fn open(path: &Path) -> Result<Self, String> {
        // SAFETY: whoever names a library vouches for its initialisers, that this CPU can run it,
        // and that these symbols have the published signatures.
        unsafe {
            // Never unloaded, so the function pointers stay valid.
            let handle = &*Box::leak(Box::new(crate::loader::load(path)?));
            let ecb = |name: &str| handle.get(name).ok().map(|f| Ecb(*f));
            let encrypt = handle.get("skinny128_384_plus").ok().map(|f| *f);
            let expand = handle.get("tk_schedule_23").ok().map(|f| *f);
            Ok(Self {
                skinny_128_128: ecb("crypto_stream_skinny128128ecb_avx2"),
                skinny_64_128: ecb("crypto_stream_skinny64128ecb_avx2"),
                skinny_128_384_plus: encrypt
                    .zip(expand)
                    .map(|(encrypt, expand)| OneBlock { encrypt, expand }),
            })
        }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Ecb(unsafe extern "C" fn(Out, In, c_ulonglong, In) -> c_int);

impl Ecb {
    /// Sets up the key and encrypts. The library skips what is left after its last 64 blocks.
    pub(crate) fn encrypt(self, key: &Word, input: &[u8], output: &mut [u8]) {
        assert_eq!(input.len(), output.len());
        let len = input.len() as c_ulonglong;
        // SAFETY: both buffers have `len` bytes, and both ciphers take a 16-byte key.
        unsafe { self.0(output.as_mut_ptr(), input.as_ptr(), len, key.as_ptr()) };
    }
}

/// Eight bytes for each of 40 rounds, and spare room because the library loads whole vectors.
#[repr(align(16))]
pub(crate) struct Schedule([u8; 8 * 40 + 16]);

impl Schedule {
    pub(crate) const EMPTY: Self = Self([0; 8 * 40 + 16]);
}

#[derive(Clone, Copy)]
pub(crate) struct OneBlock {
    encrypt: unsafe extern "C" fn(Out, In, In, In),
    expand: unsafe extern "C" fn(Out, In, In),
}

impl OneBlock {
    pub(crate) fn expand(self, schedule: &mut Schedule, tk2: &Word, tk3: &Word) {
        // SAFETY: each argument has at least the size that the library's header declares.
        unsafe { (self.expand)(schedule.0.as_mut_ptr(), tk2.as_ptr(), tk3.as_ptr()) }
    }

    pub(crate) fn encrypt(self, schedule: &Schedule, tk1: &Word, block: &mut Word) {
        let block = block.as_mut_ptr();
        // SAFETY: the sizes are as above, and the library reads the block before it writes.
        unsafe { (self.encrypt)(block, block, tk1.as_ptr(), schedule.0.as_ptr()) }
    }
}
