//! What a job promises however it is used: never run, run again, moved, or placed anywhere.

use super::packets::{
    MORE_THAN_LANES, Members, Packet, Traffic, decrypt, encrypt, on, some_forgeries,
};
use crate::case::random_bytes;
use skinny_romulus::{
    Backend, Member, RomulusM, RomulusN, RomulusT,
    batch::{self, Cipher, Decrypt, Encrypt, Hash},
};
use std::{mem, ops::Range, thread};

const _: () = {
    const fn is_shareable<T: Send + Sync>() {}
    is_shareable::<Encrypt<'_>>();
    is_shareable::<Decrypt<'_>>();
    is_shareable::<Hash<'_>>();
    is_shareable::<&dyn Cipher>();
};

fn assert_correct_when_run_by(
    encrypt: impl Fn(&mut [Encrypt<'_>]),
    decrypt: impl Fn(&mut [Decrypt<'_>]),
) {
    let traffic = Traffic::varied(Members::Mixed, 2 * MORE_THAN_LANES);
    for backend in Backend::available() {
        traffic.assert_encrypts(on(backend, &traffic.plain), &encrypt);
        traffic.assert_decrypts(on(backend, &traffic.sealed), some_forgeries, &decrypt);
    }
}

/// Gives both directions the same treatment, where `$run` is the direction's function.
macro_rules! assert_correct_after {
    (|$jobs:ident, $run:ident| $treatment:expr) => {
        assert_correct_when_run_by(
            |$jobs| {
                let $run = encrypt;
                $treatment
            },
            |$jobs| {
                let $run = decrypt;
                $treatment
            },
        )
    };
}

#[test]
fn job_that_never_ran_fails_and_leaves_its_buffer() {
    for mut packet in Traffic::varied(Members::Mixed, 8).sealed {
        let before = packet.body.clone();
        assert!(packet.encryption().finish().is_err());
        assert!(!packet.decryption().is_authentic());
        assert!(packet.decryption().finish().is_err());
        assert_eq!(packet.body, before);
    }
}

#[test]
fn job_outside_the_slice_does_not_run() {
    let traffic = Traffic::varied(Members::Mixed, MORE_THAN_LANES);
    for backend in Backend::available() {
        let mut packets = on(backend, &traffic.sealed).packets;
        let mut jobs: Vec<_> = packets.iter_mut().map(Packet::decryption).collect();
        let inner = 2..MORE_THAN_LANES - 2;
        batch::decrypt(&mut jobs[inner.clone()]).unwrap();
        let verdicts: Vec<_> = jobs.into_iter().map(|job| job.finish().is_ok()).collect();
        for (index, packet) in packets.iter().enumerate() {
            let has_run = inner.contains(&index);
            let expected = if has_run {
                &traffic.plain
            } else {
                &traffic.sealed
            };
            assert_eq!(
                (verdicts[index], &packet.body),
                (has_run, &expected[index].body)
            );
        }
    }
}

#[test]
fn second_run_changes_nothing() {
    assert_correct_after!(|jobs, run| {
        run(jobs);
        run(jobs);
    });
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn finished_jobs_among_waiting_ones_are_skipped() {
    // These leave enough for each width, and then so few that bitslicing does not pay.
    for finished in [0..1, 30..100, 0..110, 5..135] {
        assert_correct_after!(|jobs, run| {
            run(&mut jobs[finished.clone()]);
            run(jobs);
        });
    }
    assert_correct_after!(|jobs, run| {
        jobs.chunks_mut(1).step_by(2).for_each(run);
        run(jobs);
    });
}

#[test]
fn jobs_run_on_other_threads() {
    assert_correct_after!(|jobs, run| thread::scope(|scope| {
        for share in jobs.chunks_mut(MORE_THAN_LANES) {
            scope.spawn(move || run(share));
        }
    }));
}

#[test]
fn ciphers_of_different_backends_share_a_batch() {
    let traffic = Traffic::varied(Members::Mixed, MORE_THAN_LANES);
    let backends: Vec<_> = Backend::available().collect();
    for (first, &leader) in backends.iter().enumerate() {
        let [plain, sealed] = [&traffic.plain, &traffic.sealed].map(|packets| {
            let mut placed = on(leader, packets);
            for (packet, &backend) in placed
                .packets
                .iter_mut()
                .zip(backends.iter().cycle().skip(first))
            {
                packet.move_to(backend);
            }
            placed
        });
        traffic.assert_encrypts(plain, encrypt);
        traffic.assert_decrypts(sealed, some_forgeries, decrypt);
    }
}

#[test]
fn one_table_of_trait_objects_holds_every_cipher_type() {
    let traffic = Traffic::varied(Members::Mixed, MORE_THAN_LANES);
    for backend in Backend::available() {
        let mut packets = on(backend, &traffic.plain).packets;
        let boxed = |(index, packet): (usize, &Packet)| -> Box<dyn Cipher> {
            match packet.member {
                _ if index % 4 == 3 => Box::new(packet.cipher.clone()),
                Member::N => Box::new(RomulusN::with_backend(&packet.key, backend)),
                Member::M => Box::new(RomulusM::with_backend(&packet.key, backend)),
                _ => Box::new(RomulusT::with_backend(&packet.key, backend)),
            }
        };
        let owners: Vec<_> = packets.iter().enumerate().map(boxed).collect();
        let table: Vec<&dyn Cipher> = owners.iter().map(|cipher| &**cipher).collect();

        let mut jobs: Vec<_> = (packets.iter_mut().zip(&table))
            .map(|(p, &cipher)| Encrypt::new(cipher, &p.nonce, &p.ad, &mut p.body))
            .collect();
        batch::encrypt(&mut jobs).unwrap();
        for (job, sealed) in jobs.into_iter().zip(&traffic.sealed) {
            assert_eq!(job.finish(), Ok(sealed.tag), "{}", backend.name());
        }

        // Iterating over the table gives `&&dyn Cipher`, which a job takes too.
        let mut jobs: Vec<_> = (packets.iter_mut().zip(&table).zip(&traffic.sealed))
            .map(|((p, cipher), sealed)| {
                Decrypt::new(cipher, &p.nonce, &p.ad, &mut p.body, &sealed.tag)
            })
            .collect();
        batch::decrypt(&mut jobs).unwrap();
        for (job, plain) in jobs.into_iter().zip(&traffic.plain) {
            assert_eq!(
                job.finish().as_deref(),
                Ok(&plain.body[..]),
                "{}",
                backend.name()
            );
        }
    }
}

/// Slices of one buffer, in which a write past the end of any shows.
struct Arena {
    bytes: Vec<u8>,
    ranges: Vec<Range<usize>>,
}

impl Arena {
    /// Piece `i` starts `i * step` bytes past a multiple of 16, with noise between the pieces.
    fn new<'a>(pieces: impl Iterator<Item = &'a Vec<u8>>, step: usize) -> Self {
        let (mut bytes, mut ranges) = (Vec::new(), Vec::new());
        for (index, piece) in pieces.enumerate() {
            let start = (bytes.len() + 1).next_multiple_of(16) + index * step % 16;
            bytes.extend(random_bytes(index as u64, start - bytes.len()));
            bytes.extend(piece);
            ranges.push(start..bytes.len());
        }
        Self { bytes, ranges }
    }

    fn pieces(&mut self) -> impl Iterator<Item = &mut [u8]> {
        let (mut rest, mut position) = (&mut self.bytes[..], 0);
        self.ranges.iter().map(move |range| {
            let piece;
            (piece, rest) =
                mem::take(&mut rest)[range.start - position..].split_at_mut(range.len());
            position = range.end;
            piece
        })
    }
}

#[test]
fn buffers_may_start_at_any_offset() {
    let traffic = Traffic::varied(Members::Mixed, MORE_THAN_LANES);
    let bodies_of = |packets: &[Packet]| Arena::new(packets.iter().map(|packet| &packet.body), 1);
    for backend in Backend::available() {
        let packets = on(backend, &traffic.sealed).packets;
        let mut ads = Arena::new(packets.iter().map(|packet| &packet.ad), 3);
        let mut bodies = bodies_of(&traffic.plain);

        let mut jobs: Vec<_> = (packets.iter().zip(ads.pieces()).zip(bodies.pieces()))
            .map(|((packet, ad), body)| Encrypt::new(&packet.cipher, &packet.nonce, ad, body))
            .collect();
        batch::encrypt(&mut jobs).unwrap();
        for (job, packet) in jobs.into_iter().zip(&packets) {
            assert_eq!(job.finish(), Ok(packet.tag), "{}", backend.name());
        }
        assert_eq!(
            bodies.bytes,
            bodies_of(&traffic.sealed).bytes,
            "{}",
            backend.name()
        );

        let mut jobs: Vec<_> = (packets.iter().zip(ads.pieces()).zip(bodies.pieces()))
            .map(|((packet, ad), body)| {
                Decrypt::new(&packet.cipher, &packet.nonce, ad, body, &packet.tag)
            })
            .collect();
        batch::decrypt(&mut jobs).unwrap();
        assert!(
            jobs.into_iter().all(|job| job.finish().is_ok()),
            "{}",
            backend.name()
        );
        assert_eq!(
            bodies.bytes,
            bodies_of(&traffic.plain).bytes,
            "{}",
            backend.name()
        );
    }
}

#[test]
fn debug_shows_no_key_nonce_or_data() {
    let [first, second] = [1, 2].map(|seed| {
        let mut packet = Traffic::new(Members::N, seed, [(20, 20)]).sealed.remove(0);
        let decryption = format!("{0:?} {0:#?}", packet.decryption());
        [format!("{0:?} {0:#?}", packet.encryption()), decryption]
    });
    assert_eq!(first, second);
    assert!(
        first[0].starts_with("Encrypt") && first[1].starts_with("Decrypt"),
        "{first:?}"
    );
}
