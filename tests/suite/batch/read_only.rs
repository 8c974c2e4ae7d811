//! Romulus-T never writes to a forgery. Comparing bytes afterwards cannot tell that from restoring
//! them, so these forgeries are in memory where a write ends the process.

use super::packets::{Field, MORE_THAN_LANES, Members, Traffic, on};
use skinny_romulus::{
    Backend,
    batch::{self, Decrypt},
};
use std::{ptr, slice};

fn with_read_only_copy(bytes: &[u8], work: impl FnOnce(&mut [u8])) {
    let (len, flags) = (bytes.len(), libc::MAP_PRIVATE | libc::MAP_ANON);
    // SAFETY: the mapping is new and `len` bytes long, and the slice does not outlive it. Rust
    // counts the slice as writable; that nothing writes to it is what is tested.
    unsafe {
        let start = libc::mmap(
            ptr::null_mut(),
            len,
            libc::PROT_READ | libc::PROT_WRITE,
            flags,
            -1,
            0,
        );
        assert_ne!(start, libc::MAP_FAILED);
        let copy = slice::from_raw_parts_mut(start.cast(), len);
        copy.copy_from_slice(bytes);
        assert_eq!(libc::mprotect(start, len, libc::PROT_READ), 0);
        work(copy);
        libc::munmap(start, len);
    }
}

#[test]
#[cfg_attr(miri, ignore = "Miri cannot protect memory")]
fn romulus_t_never_writes_to_a_forgery() {
    const BODY_LEN: usize = 70;
    for count in [1, 4, MORE_THAN_LANES] {
        let mut forged =
            Traffic::new(Members::T, 0, (0..count).map(|ad_len| (ad_len, BODY_LEN))).sealed;
        for (index, packet) in forged.iter_mut().enumerate() {
            packet.forge(Field::ALL[index % 4], index);
        }
        let bodies: Vec<_> = forged
            .iter()
            .flat_map(|packet| packet.body.clone())
            .collect();
        for backend in Backend::available() {
            let packets = on(backend, &forged).packets;
            with_read_only_copy(&bodies, |bodies| {
                let mut jobs: Vec<_> = (packets.iter().zip(bodies.chunks_mut(BODY_LEN)))
                    .map(|(p, body)| Decrypt::new(&p.cipher, &p.nonce, &p.ad, body, &p.tag))
                    .collect();
                batch::decrypt(&mut jobs).unwrap_err();
                assert!(
                    !jobs.iter().any(Decrypt::is_authentic),
                    "{}",
                    backend.name()
                );
            });
        }
    }
}
