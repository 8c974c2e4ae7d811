//! A masked type behaves as its unmasked twin does, and a failing generator changes nothing.

use crate::generator::Generator;
use crate::member::Member;
use skinny_romulus::aead::{AeadInOut, KeyInit};
use skinny_romulus::{Key, Nonce, masked::Error};
use skinny_romulus_bare_metal::board::println;

const EDGES: [usize; 9] = [0, 1, 15, 16, 17, 32, 33, 48, 65];

/// Past the 56 pieces after which the counter first feeds back.
const LONG: usize = 60 * 16 + 3;

pub fn run<A: Member>() {
    let rng = &mut Generator::new(1);
    let edges = EDGES
        .into_iter()
        .flat_map(|ad_len| EDGES.map(|len| (ad_len, len)));
    let mut count = 0;
    for (ad_len, len) in edges
        .chain((0..=50).map(|len| (50 - len, len)))
        .chain([(LONG, LONG)])
    {
        same_as_unmasked::<A>(rng, ad_len, len, count);
        count += 1;
    }
    every_bit_of_the_tag_counts::<A>(rng);
    failing_generator_changes_nothing::<A>(rng);
    println!("{} agrees on {count} messages", A::NAME);
}

/// `variant` chooses the constructor, the alignment, and the bit in which the forgery is wrong.
fn same_as_unmasked<A: Member>(rng: &mut Generator, ad_len: usize, len: usize, variant: usize) {
    let (key, nonce) = (Key::from(rng.bytes()), Nonce::from(rng.bytes()));
    let mut cipher = match variant % 3 {
        0 => A::new(&key, rng).unwrap(),
        1 => A::new(&key, rng).unwrap().clone(),
        _ => {
            let mask = Key::from(rng.bytes());
            A::from_shares(&[Key::from_fn(|at| key[at] ^ mask[at]), mask])
        }
    };
    // The whole array is compared, so that a write beside the message shows.
    let (ad, plaintext): ([u8; LONG], [u8; LONG + 8]) = (rng.bytes(), rng.bytes());
    let (header, at) = ((&nonce, &ad[..ad_len]), variant % 4..variant % 4 + len);
    let (mut buffer, mut ciphertext) = (plaintext, plaintext);
    let expected = A::Unmasked::new(&key).encrypt_inout_detached(
        &nonce,
        header.1,
        (&mut ciphertext[at.clone()]).into(),
    );

    let before = cipher.memory();
    let tag = cipher.seal(rng, header, &mut buffer[at.clone()]).unwrap();
    assert!(
        Ok(tag) == expected && buffer == ciphertext,
        "{ad_len} + {len}"
    );
    let after = cipher.memory();
    assert!(
        before[0] != after[0] && before[1] != after[1],
        "the shares were not refreshed"
    );

    let mut forged = tag;
    forged[variant / 8 % 16] ^= 1 << (variant % 8);
    let verdict = cipher.open(rng, header, &mut buffer[at.clone()], &forged);
    assert!(
        verdict == Err(Error::Forged) && buffer == ciphertext,
        "{ad_len} + {len}"
    );
    let verdict = cipher.open(rng, header, &mut buffer[at], &tag);
    assert!(verdict.is_ok() && buffer == plaintext, "{ad_len} + {len}");
}

/// With an empty message, M's right tag does not depend on the one received. So for N and M, each
/// forgery here reaches the comparison on shares as a difference in one bit alone.
fn every_bit_of_the_tag_counts<A: Member>(rng: &mut Generator) {
    let mut cipher = A::new(&rng.bytes().into(), rng).unwrap();
    let header = (&Nonce::default(), &[][..]);
    let tag = cipher.seal(rng, header, &mut []).unwrap();
    for bit in 0..128 {
        // These are what the output map makes of the eight single bits of a byte.
        let mut forged = tag;
        forged[bit / 8] ^= if bit % 8 == 6 { 0xc0 } else { 1 << (bit % 8) };
        assert!(
            cipher.open(rng, header, &mut [], &forged).is_err(),
            "bit {bit}"
        );
    }
}

fn failing_generator_changes_nothing<A: Member>(rng: &mut Generator) {
    let (key, header) = (Key::from(rng.bytes()), (&Nonce::default(), &b"ad"[..]));
    let (mut cipher, mut buffer) = (A::new(&key, rng).unwrap(), [7; 20]);
    let tag = cipher.seal(rng, header, &mut buffer).unwrap();
    let before = (cipher.memory(), buffer);
    let giving = |left| {
        let mut rng = Generator::new(2);
        rng.left = left;
        rng
    };
    for left in 0..A::RANDOM_LEN {
        assert_eq!(A::new(&key, &mut giving(left)).is_err(), left < 16);
        let sealed = cipher.seal(&mut giving(left), header, &mut buffer);
        let opened = cipher.open(&mut giving(left), header, &mut buffer, &tag);
        assert!(sealed == Err(Error::Generator) && opened == Err(Error::Generator));
        assert_eq!((cipher.memory(), buffer), before);
    }
    cipher
        .open(&mut giving(2 * A::RANDOM_LEN), header, &mut buffer, &tag)
        .unwrap();
    assert_eq!(buffer, [7; 20]);
}
