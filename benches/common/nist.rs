//! A shared library with the C interface of the NIST lightweight-cryptography project.

use crate::job::{Buffer, Implementation, Job, Operation};
use std::{
    ffi::{c_int, c_ulonglong as Len},
    path::Path,
    ptr,
};

type In = *const u8;
type Out = *mut u8;
type Encrypt = unsafe extern "C" fn(Out, *mut Len, In, Len, In, Len, In, In, In) -> c_int;
type Decrypt = unsafe extern "C" fn(Out, *mut Len, Out, In, Len, In, Len, In, In) -> c_int;
type Hash = unsafe extern "C" fn(Out, In, Len) -> c_int;

pub(crate) struct Library {
    encrypt: Option<Encrypt>,
    decrypt: Option<Decrypt>,
    hash: Option<Hash>,
    /// Keeps the functions above mapped.
    _handle: libloading::Library,
}

impl Library {
    pub(crate) fn open(path: &Path) -> Result<Self, String> {
        // SAFETY: whoever names a library vouches for its initialisers, and that these symbols
        // have the signatures that the interface prescribes.
        let library = unsafe {
            let handle = crate::loader::load(path)?;
            Self {
                encrypt: handle.get("crypto_aead_encrypt").ok().map(|f| *f),
                decrypt: handle.get("crypto_aead_decrypt").ok().map(|f| *f),
                hash: handle.get("crypto_hash").ok().map(|f| *f),
                _handle: handle,
            }
        };
        if library.hash.is_none() && (library.encrypt.is_none() || library.decrypt.is_none()) {
            return Err("it exports neither crypto_hash nor both of \
                        crypto_aead_encrypt and crypto_aead_decrypt"
                .into());
        }
        Ok(library)
    }

    /// Fills `output`. Returns false on refusal or failure.
    ///
    /// # Safety
    ///
    /// The key, the nonce and the output must be as long as the scheme needs. Some C code goes a
    /// little too far, so the data, the input and the output must have spare room after them.
    pub(crate) unsafe fn call(
        &self,
        operation: Operation,
        [key, nonce, associated_data, input]: [&[u8]; 4],
        output: &mut [u8],
    ) -> bool {
        let (key, nonce) = (key.as_ptr(), nonce.as_ptr());
        let (ad, ad_len) = raw_parts(associated_data);
        let (input, len) = raw_parts(input);
        let expected_len = output.len() as Len;
        let output = output.as_mut_ptr();
        let mut written = 0;
        let secret_nonce = ptr::null_mut();
        // SAFETY: the library is still loaded, and the caller vouches for the lengths.
        let status = unsafe {
            match (operation, self.encrypt, self.decrypt, self.hash) {
                (Operation::Encrypt, Some(encrypt), _, _) => encrypt(
                    output,
                    &mut written,
                    input,
                    len,
                    ad,
                    ad_len,
                    secret_nonce,
                    nonce,
                    key,
                ),
                (Operation::Decrypt, _, Some(decrypt), _) => decrypt(
                    output,
                    &mut written,
                    secret_nonce,
                    input,
                    len,
                    ad,
                    ad_len,
                    nonce,
                    key,
                ),
                (Operation::Hash, _, _, Some(hash)) => return hash(output, input, len) == 0,
                _ => return false,
            }
        };
        status == 0 && written == expected_len
    }
}

impl Implementation for Library {
    fn run(&self, job: &mut Job) -> bool {
        let inputs = [&job.key, &job.nonce, &job.associated_data, &job.input].map(Buffer::bytes);
        // SAFETY: a job's buffers suit every scheme, and each has spare room.
        unsafe { self.call(job.operation, inputs, job.output.bytes_mut()) }
    }
}

fn raw_parts(bytes: &[u8]) -> (In, Len) {
    (bytes.as_ptr(), bytes.len() as Len)
}
