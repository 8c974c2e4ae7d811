//! The SKINNY and MANTIS vectors of the SKINNY paper, and that of "Romulus v1.3" for the 40-round cipher.

use crate::{
    block_case::BlockCase,
    case::random_bytes,
    ciphers::{Direction, Reference, VARIANTS, Variant},
    reference::{mantis::Mantis, skinny::*},
    scale::{scaled, thinned},
};

/// Cipher, then tweakey, plaintext and ciphertext.
const VECTORS: [(Skinny, [&str; 3]); 7] = [
    (
        SKINNY_64_64,
        ["f5269826fc681238", "06034f957724d19d", "bb39dfb2429b8ac7"],
    ),
    (
        SKINNY_64_128,
        [
            "9eb93640d088da6376a39d1c8bea71e1",
            "cf16cfe8fd0f98aa",
            "6ceda1f43de92b9e",
        ],
    ),
    (
        SKINNY_64_192,
        [
            "ed00c85b120d68618753e24bfd908f60b2dbb41b422dfcd0",
            "530c61d35e8663c3",
            "dd2cf1a8f330303c",
        ],
    ),
    (
        SKINNY_128_128,
        [
            "4f55cfb0520cac52fd92c15f37073e93",
            "f20adb0eb08b648a3b2eeed1f0adda14",
            "22ff30d498ea62d7e45b476e33675b74",
        ],
    ),
    (
        SKINNY_128_256,
        [
            "009cec81605d4ac1d2ae9e3085d7a1f31ac123ebfc00fddcf01046ceeddfcab3",
            "3a0c47767a26a68dd382a695e7022e25",
            "b731d98a4bde147a7ed4a6f16b9b587f",
        ],
    ),
    (
        SKINNY_128_384,
        [
            "df889548cfc7ea52d296339301797449ab588a34a47f1ab2dfe9c8293fbea9a5ab1afac2611012cd8cef952618c3ebe8",
            "a3994b66ad85a3459f44e92b08f550cb",
            "94ecf589e2017c601b38c6346a10dcfa",
        ],
    ),
    (
        SKINNY_128_384_PLUS,
        [
            "df889548cfc7ea52d296339301797449ab588a34a47f1ab2dfe9c8293fbea9a5ab1afac2611012cd8cef952618c3ebe8",
            "a3994b66ad85a3459f44e92b08f550cb",
            "ff38d1d24c864c4352a853690fe36e5e",
        ],
    ),
];

/// The same inputs with the "tweak present" bit. Not official: skinny-c's tweaked API gives these.
const FLAGGED_CIPHERTEXTS: [(Skinny, &str); 4] = [
    (SKINNY_64_128, "963a0afadc868a89"),
    (SKINNY_64_192, "a99a8b3d866eb2fc"),
    (SKINNY_128_256, "3f30bd804d7b47850684f6d08c1921a1"),
    (SKINNY_128_384, "a041fa2b0472a8a227f443c2d3e408a2"),
];

const MANTIS_TWEAK: &str = "ba912e6f1055fed2";
const MANTIS_KEY: &str = "92f09952c625e3e9d7a060f714c0292b";
/// MANTIS-5 encrypts the first to the second, MANTIS-6 the second to the third, and so on.
const MANTIS_TEXTS: [&str; 5] = [
    "3b5c77a4921f9718",
    "d6522035c1c0c6c1",
    "60e43457311936fd",
    "308e8a07f168f517",
    "971ea01a86b410bb",
];

/// Checks the reference, and every type that it describes: each splits the tweakey in its own way.
pub(super) fn assert_vector_holds(reference: Reference, fields: [&str; 3]) {
    let [tweakey, plaintext, ciphertext] = fields.map(|field| hex::decode(field).unwrap());
    let variants: Vec<_> = VARIANTS
        .iter()
        .filter(|variant| variant.reference == reference)
        .collect();
    assert!(!variants.is_empty(), "no type for {reference:?}");
    for variant in variants {
        let (tweak, key) = tweakey.split_at(variant.tweak_len);
        assert_eq!(
            reference.run(Direction::Encrypt, key, tweak, &plaintext),
            ciphertext,
            "{reference:?}"
        );
        assert_eq!(
            reference.run(Direction::Decrypt, key, tweak, &ciphertext),
            plaintext,
            "{reference:?}"
        );

        // Enough for a slice to reach a wide kernel.
        let copies = scaled(variant.widest() / 2, 1);
        let case = BlockCase {
            variant,
            key: key.to_vec(),
            tweaks: tweak.repeat(copies),
            plaintext: plaintext.repeat(copies),
            ciphertext: ciphertext.repeat(copies),
        };
        case.assert_holds();
    }
}

#[test]
fn skinny_matches_the_papers() {
    for (cipher, fields) in VECTORS {
        assert_vector_holds(Reference::Skinny(cipher), fields);
    }
}

#[test]
fn flagged_skinny_matches_skinny_c() {
    for (cipher, ciphertext) in FLAGGED_CIPHERTEXTS {
        let (_, [tweakey, plaintext, _]) =
            VECTORS.iter().find(|(plain, _)| *plain == cipher).unwrap();
        assert_vector_holds(
            Reference::Skinny(cipher.flagged()),
            [tweakey, plaintext, ciphertext],
        );
    }
}

#[test]
fn mantis_matches_the_paper() {
    let tweakey = [MANTIS_TWEAK, MANTIS_KEY].concat();
    for (rounds, texts) in (5..).zip(MANTIS_TEXTS.windows(2)) {
        assert_vector_holds(
            Reference::Mantis(Mantis { rounds }),
            [&tweakey, texts[0], texts[1]],
        );
    }
}

/// No vector has been published for these sizes. But padding adds nothing to any round tweakey, so
/// SKINNY-128-384+ under one word and zeros must be SKINNY-128-128, which also has 40 rounds.
#[test]
fn zero_padding_reaches_in_between_tweakey_sizes() {
    let (small, large) = (
        Variant::named("Skinny128_128"),
        Variant::named("Skinny128_384Plus"),
    );
    let mut case = BlockCase::random(small, 1);
    case.variant = large;
    case.key.resize(large.key_len, 0);
    case.assert_holds();

    for name in [
        "Skinny64_128",
        "Skinny64_192",
        "Skinny128_256",
        "Skinny128_384",
    ] {
        let variant = Variant::named(name);
        let block = random_bytes(2, variant.block_len);
        for len in thinned(variant.key_len - variant.block_len + 1..variant.key_len) {
            let mut key = random_bytes(1, len);
            assert!(
                (variant.new_from_slice)(&key).is_none(),
                "{name} pads {len} bytes by itself"
            );
            key.resize(variant.key_len, 0);
            BlockCase::new(variant, Direction::Encrypt, &key, &[], &block).assert_holds();
        }
    }
}
