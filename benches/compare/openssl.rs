//! OpenSSL's AEADs, from the system's library, which is loaded at run time.

use crate::Result;
use chacha20poly1305::{AeadInOut, ChaCha20Poly1305, KeyInit};
use libloading::Library;
use skinny_romulus_harness::message::{Implementation, Operation, TAG_LEN};
use std::ffi::{c_int, c_void};
use std::{ptr, rc::Rc};

const FILE_NAMES: [&str; 3] = ["libcrypto.so.3", "libcrypto.3.dylib", "libcrypto-3-x64.dll"];

const GET_TAG: c_int = 0x10;
const SET_TAG: c_int = 0x11;

/// Sixteen zeros under a key and nonce of zeros: test case 2 of the GCM specification.
const GCM_ANSWER: [u128; 2] = [
    0x0388dace60b6a392f328c2b971b2fe78,
    0xab6e47d42cec13bdf53a67b21257bddf,
];

type Object = *mut c_void;
type In = *const u8;
type New = unsafe extern "C" fn() -> Object;

/// Columns with their names. There are none, but a note, if the system lacks the library.
pub(crate) fn columns() -> Result<Vec<(&'static str, Implementation)>> {
    // SAFETY: these are names of OpenSSL 3, whose initialisers any program may run.
    let open = |name| unsafe { Library::new(name) }.ok();
    let Some(library) = FILE_NAMES.into_iter().find_map(open) else {
        println!("OpenSSL is left out: this system has no libcrypto of version 3.");
        return Ok(Vec::new());
    };
    // Never unloaded, so the function pointers stay valid.
    let library = &*Box::leak(Box::new(library));

    let mut chacha_answer = [0; 16 + TAG_LEN];
    let (body, tag) = chacha_answer.split_at_mut(16);
    let cipher = ChaCha20Poly1305::new(&[0; 32].into());
    let made = cipher.encrypt_inout_detached(&[0; 12].into(), b"", body.into());
    tag.copy_from_slice(&made.expect("a short message"));
    let gcm_answer = GCM_ANSWER.map(u128::to_be_bytes);

    let mut columns = Vec::new();
    for (name, symbol, answer) in [
        (
            "OpenSSL ChaCha20-Poly",
            "EVP_chacha20_poly1305",
            &chacha_answer[..],
        ),
        (
            "OpenSSL AES-128-GCM",
            "EVP_aes_128_gcm",
            gcm_answer.as_flattened(),
        ),
    ] {
        let context = match Context::new(library, symbol) {
            Ok(context) => context,
            Err(error) => {
                println!("{name} is left out: {error}");
                continue;
            }
        };
        let mut sealed = [0; 16 + TAG_LEN];
        if !context.run(true, &[0; 12], &[0; 16], &mut sealed) || sealed != answer {
            return Err(format!("{name} does not give the known answer").into());
        }
        let implementation: Implementation = Rc::new(move |call| {
            let (seals, nonce) = (
                call.operation == Operation::Encrypt,
                call.nonce.first_chunk(),
            );
            call.associated_data.is_empty()
                && nonce.is_some_and(|nonce| context.run(seals, nonce, call.input, call.output))
        });
        columns.push((name, implementation));
    }
    Ok(columns)
}

/// It keeps one key of zeros, since a stream would not expand its key again for each segment.
struct Context {
    object: Object,
    init: unsafe extern "C" fn(Object, Object, Object, In, In, c_int) -> c_int,
    update: unsafe extern "C" fn(Object, *mut u8, *mut c_int, In, c_int) -> c_int,
    finish: unsafe extern "C" fn(Object, *mut u8, *mut c_int) -> c_int,
    control: unsafe extern "C" fn(Object, c_int, c_int, *mut u8) -> c_int,
}

impl Context {
    fn new(library: &'static Library, cipher: &str) -> Result<Self> {
        // SAFETY: the signatures are those of `openssl/evp.h`, and neither cipher has a longer key.
        unsafe {
            let context = Self {
                object: library.get::<New>("EVP_CIPHER_CTX_new")?(),
                init: *library.get("EVP_CipherInit_ex")?,
                update: *library.get("EVP_CipherUpdate")?,
                finish: *library.get("EVP_CipherFinal_ex")?,
                control: *library.get("EVP_CIPHER_CTX_ctrl")?,
            };
            let (cipher, key, none) = (library.get::<New>(cipher)?(), [0; 32], ptr::null_mut());
            let is_ready = !context.object.is_null()
                && (context.init)(context.object, cipher, none, key.as_ptr(), ptr::null(), 1) == 1;
            is_ready
                .then_some(context)
                .ok_or("OpenSSL refuses it".into())
        }
    }

    fn run(&self, seals: bool, nonce: &[u8; 12], input: &[u8], output: &mut [u8]) -> bool {
        let len = input.len().min(output.len());
        let mut tag = [0; TAG_LEN];
        if !seals {
            tag.copy_from_slice(&input[len..]);
        }
        let (object, none, out, mut written) =
            (self.object, ptr::null_mut(), output.as_mut_ptr(), 0);
        let count = len.try_into().expect("a segment's length");
        let mut pass_tag = |command| {
            // SAFETY: the context is live, and the tag has the length that is given.
            unsafe { (self.control)(object, command, TAG_LEN as c_int, tag.as_mut_ptr()) == 1 }
        };
        // SAFETY: both slices hold `len` bytes, and these ciphers write just as many as they read.
        let is_done = unsafe {
            (self.init)(
                object,
                none,
                none,
                ptr::null(),
                nonce.as_ptr(),
                seals.into(),
            ) == 1
                && (self.update)(object, out, &mut written, input.as_ptr(), count) == 1
                && (seals || pass_tag(SET_TAG))
                && (self.finish)(object, out.add(len), &mut written) == 1
                && (!seals || pass_tag(GET_TAG))
        };
        if seals {
            output[len..].copy_from_slice(&tag);
        }
        is_done
    }
}
