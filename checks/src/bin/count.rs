//! The work whose figures docs/performance.md gives for Arm, each piece once and in a bracket, for
//! `.ci/run count`. It prints a line for each: backend, algorithm, operation, size and bytes.
//!
//! With the argument `time`, it times each piece instead, for somebody who has a board.

use skinny_romulus::aead::{AeadInOut, KeyInit, consts::U16};
use skinny_romulus::cipher::{BlockCipherDecrypt, BlockCipherEncrypt};
use skinny_romulus::stream::{self, Options};
use skinny_romulus::{Backend, Key, Nonce, RomulusH, RomulusM, RomulusN, RomulusT};
use skinny_romulus::{batch, camellia::Camellia128, gift::Gift64, skinny::Skinny128_128};
use skinny_romulus_probe::bracket;
use std::hint::black_box;
use std::time::{Duration, Instant};

/// Bytes of associated data, and again of message. The hash takes both.
/// The last two are what llvm-mca's figures are extrapolated from.
const SIZES: [(&str, usize); 4] = [("long", 2048), ("short", 16), ("near", 64), ("far", 128)];

/// The same for a stream: its segments, and their length.
const STREAMS: [(&str, usize, usize); 3] =
    [("long", 128, 4096), ("near", 32, 64), ("far", 32, 128)];

/// The packets of a batch, unless arguments give other numbers.
const PACKETS: [usize; 4] = [2, 12, 32, 100];

/// Takes the algorithm, operation and size, the bytes, and the work, which must be fit to repeat.
type Measure<'a> = &'a dyn Fn(&str, usize, &mut dyn FnMut());

fn main() {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let is_timed = arguments.iter().any(|argument| argument == "time");
    let asked: Vec<_> = (arguments.iter().filter_map(|count| count.parse().ok())).collect();
    // Detecting here also keeps the first, uncached detection out of the brackets.
    let backend = Backend::detect().name();
    black_box(Skinny128_128::new(&[0; 16].into()));
    let measure: Measure<'_> = &|case, bytes, work| {
        if is_timed {
            let nanoseconds = fastest(work).as_nanos() as f64;
            let each = nanoseconds / bytes as f64;
            println!("{backend} {case:32} {nanoseconds:10} ns {each:8.2} ns a byte");
        } else {
            println!("{backend} {case} {bytes}");
            bracket(work);
        }
    };
    for (size, len) in SIZES {
        aead::<RomulusN>("N", size, len, measure);
        aead::<RomulusM>("M", size, len, measure);
        aead::<RomulusT>("T", size, len, measure);
        let message = vec![1; 2 * len];
        measure(&format!("H hash {size}"), 2 * len, &mut || {
            black_box(RomulusH::digest(black_box(&message)));
        });
    }
    for (size, segments, segment_len) in STREAMS {
        let (key, options) = (Key::default(), Options::new().segment_len(segment_len));
        let input = vec![1; segments * segment_len];
        let mut output = vec![0; options.sealed_len(input.len())];
        measure(&format!("N stream {size}"), input.len(), &mut || {
            let mut sealer = stream::Sealer::with_options(&key, b"", &[2; 24], options);
            sealer.finish(&input, &mut output).expect("there is room");
        });
    }
    for &count in if asked.is_empty() {
        &PACKETS
    } else {
        &asked[..]
    } {
        packets(count, measure);
    }
    blocks(measure);
}

/// The least of many runs, which is the one that was disturbed least.
fn fastest(work: &mut dyn FnMut()) -> Duration {
    let mut time = |repeats: u32| {
        let start = Instant::now();
        (0..repeats).for_each(|_| work());
        start.elapsed() / repeats
    };
    // A sample must be long beside the clock's steps.
    let repeats = 1 + (200_000 / time(1).as_nanos().max(1)) as u32;
    (0..50).map(|_| time(repeats)).min().unwrap_or_default()
}

/// Under keys that are ready.
fn blocks(measure: Measure<'_>) {
    let (cipher, mut blocks) = (
        Skinny128_128::new(&[1; 16].into()),
        vec![[2; 16].into(); 1024],
    );
    for (size, count) in [("one", 1), ("bulk", 1024)] {
        let (cipher, blocks) = black_box((&cipher, &mut blocks[..count]));
        measure(
            &format!("SKINNY-128-128 encrypt {size}"),
            16 * count,
            &mut || match blocks {
                [block] => cipher.encrypt_block(block),
                _ => cipher.encrypt_blocks(blocks),
            },
        );
        measure(
            &format!("SKINNY-128-128 decrypt {size}"),
            16 * count,
            &mut || match blocks {
                [block] => cipher.decrypt_block(block),
                _ => cipher.decrypt_blocks(blocks),
            },
        );
    }
    let cipher = Camellia128::new(&[1; 16].into());
    measure("Camellia-128 encrypt bulk", 16 * blocks.len(), &mut || {
        black_box(&cipher).encrypt_blocks(black_box(&mut blocks));
    });
    let (cipher, mut blocks) = (Gift64::new(&[1; 16].into()), vec![[2; 8].into(); 2048]);
    measure("GIFT-64 encrypt bulk", 8 * blocks.len(), &mut || {
        black_box(&cipher).encrypt_blocks(black_box(&mut blocks));
    });
}

/// Packets of 16 + 64 bytes, encrypted one by one and then as a batch.
fn packets(count: usize, measure: Measure<'_>) {
    let (cipher, nonce, ad) = (RomulusN::new(&[1; 16].into()), Nonce::default(), [3; 16]);
    let (cipher, nonce, ad) = black_box((&cipher, &nonce, &ad[..]));
    let (mut packets, bytes) = (vec![[4; 64]; count], count * (16 + 64));
    measure(&format!("N loop {count}"), bytes, &mut || {
        for packet in &mut packets {
            let sealed =
                cipher.encrypt_inout_detached(nonce, ad, black_box(&mut packet[..]).into());
            black_box(sealed.is_ok());
        }
    });
    measure(&format!("N batch {count}"), bytes, &mut || {
        let jobs =
            (packets.iter_mut()).map(|packet| batch::Encrypt::new(cipher, nonce, ad, packet));
        batch::encrypt(&mut jobs.collect::<Vec<_>>()).expect("the lengths are within the limits");
    });
}

/// Key set-up is included.
fn aead<A>(name: &str, size: &str, len: usize, measure: Measure<'_>)
where
    A: KeyInit<KeySize = U16> + AeadInOut<NonceSize = U16, TagSize = U16>,
{
    let (key, nonce, ad) = (Key::from([1; 16]), Nonce::from([2; 16]), vec![3; len]);
    let (key, nonce, ad) = black_box((&key, &nonce, &ad[..]));
    let (mut buffer, mut sealed) = (vec![4; len], vec![4; len]);
    let encrypt = |buffer: &mut [u8]| {
        let tag = A::new(key).encrypt_inout_detached(nonce, ad, buffer.into());
        tag.expect("the lengths are within the limits")
    };
    measure(&format!("{name} encrypt {size}"), 2 * len, &mut || {
        black_box(encrypt(&mut buffer));
    });
    let tag = encrypt(&mut sealed);
    measure(&format!("{name} decrypt {size}"), 2 * len, &mut || {
        buffer.copy_from_slice(&sealed);
        A::new(key)
            .decrypt_inout_detached(nonce, ad, buffer.as_mut_slice().into(), &tag)
            .expect("the tag is genuine");
    });
}
