//! Times the shared library against the same work in Rust, in one process.
//!
//! Usage: `cargo run --release --example overhead -- LIBRARY`

use skinny_romulus::aead::{AeadInOut, KeyInit, inout::InOutBuf};
use skinny_romulus::{RomulusN, batch};
use std::ffi::c_int;
use std::{env, error::Error, hint::black_box, ptr, time::Instant};

type In = *const u8;
type Encrypt = unsafe extern "C" fn(*mut u8, *mut u64, In, u64, In, u64, In, In, In) -> c_int;
type Decrypt = unsafe extern "C" fn(*mut u8, *mut u64, *mut u8, In, u64, In, u64, In, In) -> c_int;
type Batch = unsafe extern "C" fn(*mut Job, usize) -> c_int;

/// `romulus_job`: key, nonce, associated data and its length, frame and its length, member, status.
#[repr(C)]
struct Job(In, In, In, usize, *mut u8, usize, c_int, c_int);

const KEY: &[u8; 16] = &[1; 16];
const NONCE: &[u8; 16] = &[2; 16];

fn main() -> Result<(), Box<dyn Error>> {
    let path = env::args().nth(1).ok_or("usage: overhead LIBRARY")?;
    let (library, encrypt, decrypt, batch);
    // SAFETY: the user names this crate's library, whose functions have these signatures.
    unsafe {
        library = libloading::Library::new(path)?;
        encrypt = *library.get("romulus_n_encrypt")?;
        decrypt = *library.get("romulus_n_decrypt")?;
        batch = *library.get("romulus_batch_encrypt")?;
    }
    for (ad_len, len) in [(16, 16), (16, 64), (2048, 2048)] {
        message(encrypt, decrypt, &vec![3; ad_len], &vec![4; len]);
    }
    for (count, stride) in [(256, 1), (256, 101), (4096, 1)] {
        packets(batch, count, stride);
    }
    Ok(())
}

fn message(encrypt: Encrypt, decrypt: Decrypt, ad: &[u8], message: &[u8]) {
    let (len, mut written) = (message.len(), 0);
    let (mut sealed, mut opened) = (vec![0; len + 16], vec![0; len]);
    let cipher = || RomulusN::new(black_box(KEY).into());
    let (a, a_len, n, k) = (ad.as_ptr(), ad.len() as u64, NONCE.as_ptr(), KEY.as_ptr());
    compare(
        &format!("encrypt {a_len} + {len}"),
        20_000 / (len + 64),
        |in_c| {
            if in_c {
                let (c, m) = (sealed.as_mut_ptr(), message.as_ptr());
                // SAFETY: each buffer has the length that is passed, and `c` has room for the tag.
                return unsafe {
                    encrypt(c, &mut written, m, len as u64, a, a_len, ptr::null(), n, k) == 0
                };
            }
            let (body, room) = sealed.split_at_mut(len);
            let buffer = InOutBuf::new(message, body).unwrap();
            let tag = cipher().encrypt_inout_detached(NONCE.into(), ad, buffer);
            tag.map(|tag| room.copy_from_slice(&tag)).is_ok()
        },
    );
    compare(
        &format!("decrypt {a_len} + {len}"),
        20_000 / (len + 64),
        |in_c| {
            if in_c {
                let (m, c, c_len) = (opened.as_mut_ptr(), sealed.as_ptr(), sealed.len() as u64);
                // SAFETY: each buffer has the length that is passed, and `m` has room for the message.
                return unsafe {
                    decrypt(m, &mut written, ptr::null_mut(), c, c_len, a, a_len, n, k) == 0
                };
            }
            let (body, tag) = sealed.split_last_chunk::<16>().unwrap();
            let buffer = InOutBuf::new(body, &mut opened).unwrap();
            cipher()
                .decrypt_inout_detached(NONCE.into(), ad, buffer, tag.into())
                .is_ok()
        },
    );
}

/// Packets of 16 + 64 bytes under as many keys. Each job's packet lies `stride` after the last.
fn packets(run: Batch, count: usize, stride: usize) {
    let (keys, mut memory) = (vec![*KEY; count], vec![[5; 96]; count]);
    let mut packets: Vec<_> = memory.iter_mut().enumerate().collect();
    packets.sort_by_key(|(index, _)| index * stride % count);
    let order = if stride == 1 { "in order" } else { "scattered" };
    compare(&format!("batch of {count}, {order}"), 1, |in_c| {
        let parts = packets
            .iter_mut()
            .map(|(_, packet)| packet.split_at_mut(16));
        if in_c {
            let job = |((ad, frame), key): ((&mut [u8], &mut [u8]), &[u8; 16])| {
                let (ad, frame) = (ad.as_ptr(), frame.as_mut_ptr());
                Job(
                    key.as_ptr(),
                    NONCE.as_ptr(),
                    ad,
                    16,
                    frame,
                    80,
                    b'N'.into(),
                    0,
                )
            };
            let mut jobs: Vec<_> = parts.zip(&keys).map(job).collect();
            // SAFETY: there are `count` jobs, and each buffer has the length in its job.
            return unsafe { run(jobs.as_mut_ptr(), count) == 0 };
        }
        let ciphers: Vec<_> = keys.iter().map(|key| RomulusN::new(key.into())).collect();
        let mut jobs: Vec<_> = (parts.zip(&ciphers))
            .map(|((ad, frame), cipher)| batch::Encrypt::attached(cipher, NONCE.into(), ad, frame))
            .collect();
        batch::encrypt(&mut jobs).is_ok()
    });
}

/// The two sides take turns. A busy machine slows neighbouring turns alike, so the figure is the
/// median of their ratios.
fn compare(name: &str, repeats: usize, mut work: impl FnMut(bool) -> bool) {
    let mut time = |in_c| {
        let start = Instant::now();
        assert!((0..repeats).all(|_| work(black_box(in_c))));
        start.elapsed().as_secs_f64()
    };
    let mut ratios: Vec<_> = (0..1500).map(|_| time(true) / time(false)).collect();
    ratios.sort_by(f64::total_cmp);
    println!(
        "{name:26} {:+.1}%",
        100.0 * (ratios[ratios.len() / 2] - 1.0)
    );
}
