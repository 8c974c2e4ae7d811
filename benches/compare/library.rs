//! Safe calls into a shared object of someone else's code.

use crate::{Result, messages};
use skinny_romulus_harness::message::{Call, Implementation, Operation};
use skinny_romulus_harness::schemes::Scheme;
use std::ffi::{c_int, c_ulonglong as Len};
use std::{error::Error, fmt, path::PathBuf, ptr, rc::Rc};

type In = *const u8;
type Out = *mut u8;
type Word = [u8; 16];
type Encrypt = unsafe extern "C" fn(Out, *mut Len, In, Len, In, Len, In, In, In) -> c_int;
type Decrypt = unsafe extern "C" fn(Out, *mut Len, Out, In, Len, In, Len, In, In) -> c_int;

pub(crate) struct Library {
    pub(crate) path: PathBuf,
    pub(crate) nist: Nist,
    /// Those whose output `nist` gives. One library may hold both an AEAD and the hash.
    pub(crate) schemes: Vec<&'static Scheme>,
    pub(crate) ecb_128_128: Option<Ecb>,
    pub(crate) ecb_64_128: Option<Ecb>,
    pub(crate) one_block: Option<OneBlock>,
}

impl Library {
    pub(crate) fn open(path: PathBuf) -> Result<Self> {
        // SAFETY: whoever names a library vouches for its initialisers, and that this CPU can run it.
        let handle = unsafe { libloading::Library::new(&path) }
            .map_err(|error| format!("cannot load it: {}", error.source().unwrap_or(&error)))?;
        // Never unloaded, so the function pointers stay valid.
        let handle = &*Box::leak(Box::new(handle));
        macro_rules! symbol {
            ($name:literal) => {
                // SAFETY: they also vouch that the symbol has its published signature.
                unsafe { handle.get($name) }.ok().map(|function| *function)
            };
        }
        let nist = Nist {
            encrypt: symbol!("crypto_aead_encrypt"),
            decrypt: symbol!("crypto_aead_decrypt"),
            hash: symbol!("crypto_hash"),
        };
        let one_block = symbol!("skinny128_384_plus").zip(symbol!("tk_schedule_23"));
        let library = Self {
            path,
            nist,
            schemes: messages::schemes_matching(&nist.implementation())?,
            ecb_128_128: symbol!("crypto_stream_skinny128128ecb_avx2").map(Ecb),
            ecb_64_128: symbol!("crypto_stream_skinny64128ecb_avx2").map(Ecb),
            one_block: one_block.map(|(encrypt, expand)| OneBlock { encrypt, expand }),
        };
        match (nist.hash, nist.encrypt) {
            _ if library.has_block_ciphers() || !library.schemes.is_empty() => Ok(library),
            (None, None) => Err("it exports no function that docs/performance.md lists".into()),
            _ => Err("its output is not that of any scheme in this crate".into()),
        }
    }

    pub(crate) fn has_block_ciphers(&self) -> bool {
        self.ecb_128_128.is_some() || self.ecb_64_128.is_some() || self.one_block.is_some()
    }

    pub(crate) fn implements(&self, name: &str) -> bool {
        self.schemes.iter().any(|scheme| scheme.name == name)
    }
}

impl fmt::Display for Library {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.path.display().fmt(f)
    }
}

/// The C interface of the NIST lightweight-cryptography project.
#[derive(Clone, Copy)]
pub(crate) struct Nist {
    encrypt: Option<Encrypt>,
    decrypt: Option<Decrypt>,
    hash: Option<unsafe extern "C" fn(Out, In, Len) -> c_int>,
}

impl Nist {
    pub(crate) fn implementation(self) -> Implementation {
        Rc::new(move |call| self.run(call))
    }

    fn run(self, call: Call<'_>) -> bool {
        let (key, nonce) = (call.key.as_ptr(), call.nonce.as_ptr());
        let (ad, ad_len) = (
            call.associated_data.as_ptr(),
            call.associated_data.len() as Len,
        );
        let (input, len) = (call.input.as_ptr(), call.input.len() as Len);
        let (out, expected_len) = (call.output.as_mut_ptr(), call.output.len() as Len);
        let (mut written, unused) = (0, ptr::null_mut());
        // SAFETY: a `Call` has buffers of the right lengths, with room for code that goes too far.
        let status = unsafe {
            match (call.operation, self.encrypt, self.decrypt, self.hash) {
                (Operation::Encrypt, Some(f), _, _) => f(
                    out,
                    &mut written,
                    input,
                    len,
                    ad,
                    ad_len,
                    unused,
                    nonce,
                    key,
                ),
                (Operation::Decrypt, _, Some(f), _) => f(
                    out,
                    &mut written,
                    unused,
                    input,
                    len,
                    ad,
                    ad_len,
                    nonce,
                    key,
                ),
                (Operation::Hash, _, _, Some(f)) => return f(out, input, len) == 0,
                _ => return false,
            }
        };
        status == 0 && written == expected_len
    }
}

/// The interface of the designers' bitsliced code.
#[derive(Clone, Copy)]
pub(crate) struct Ecb(unsafe extern "C" fn(Out, In, Len, In) -> c_int);

impl Ecb {
    /// Sets up the key and encrypts. The library skips what is left after its last 64 blocks.
    pub(crate) fn encrypt(self, key: &Word, input: &[u8], output: &mut [u8]) {
        assert_eq!(input.len(), output.len());
        let len = input.len() as Len;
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

/// SKINNY-128-384+, as the code of "Fast Skinny-128 SIMD Implementations for Sequential Modes of
/// Operation" exports it.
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
