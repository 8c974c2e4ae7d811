//! Buffers that are too short, exactly full, or unaligned.

use crate::{
    aeads::{Scheme, test_each_aead},
    block_case::{BlockCase, Call},
    case::{Case, Placement, random_bytes},
    ciphers::Variant,
    hash::digest_on,
    reference::romulus,
    scale::{scaled, thinned},
};
use skinny_romulus::{
    Backend,
    aead::{self, Aead, Buffer, Payload},
};
use std::ops::Range;

test_each_aead! {
    input_shorter_than_a_tag_is_refused,
    buffer_with_exact_room_is_filled,
    buffer_without_room_is_unchanged,
    buffer_grows_only_once_it_is_encrypted,
    allocating_calls_match_reference,
    aead_takes_every_alignment,
}

/// A buffer that cannot grow past its capacity, as on a device without a heap. It takes what fits
/// before it refuses, which is the harder kind to put back as it was.
pub(crate) struct Bounded {
    bytes: Vec<u8>,
    capacity: usize,
    /// What it held when it was first asked to grow.
    before_growing: Option<Vec<u8>>,
    /// What it last cut off, which a real one would still have in its memory.
    past_the_end: Vec<u8>,
}

impl Bounded {
    pub(crate) fn new(contents: &[u8], room: usize) -> Self {
        Self {
            bytes: contents.to_vec(),
            capacity: contents.len() + room,
            before_growing: None,
            past_the_end: Vec::new(),
        }
    }
}

impl AsRef<[u8]> for Bounded {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

impl AsMut<[u8]> for Bounded {
    fn as_mut(&mut self) -> &mut [u8] {
        &mut self.bytes
    }
}

impl Buffer for Bounded {
    fn extend_from_slice(&mut self, other: &[u8]) -> aead::Result<()> {
        self.before_growing.get_or_insert(self.bytes.clone());
        self.bytes.extend_from_slice(other);
        if self.bytes.len() > self.capacity {
            self.bytes.truncate(self.capacity);
            return Err(aead::Error);
        }
        Ok(())
    }

    fn truncate(&mut self, len: usize) {
        self.past_the_end = self.bytes.split_off(len);
    }
}

fn input_shorter_than_a_tag_is_refused<A: Scheme>() {
    let case = Case::of_lengths::<A>(0, 0);
    let tag = case.seal_by_reference::<A>();
    for backend in A::backends() {
        let cipher = A::on(backend, &case.key);
        for len in 0..A::TAG_LEN {
            let mut buffer = tag[..len].to_vec();
            assert!(cipher.decrypt(case.nonce::<A>(), &buffer[..]).is_err());
            assert!(
                cipher
                    .decrypt_in_place(case.nonce::<A>(), &[], &mut buffer)
                    .is_err()
            );
            assert_eq!(buffer, tag[..len]);
        }
    }
}

fn buffer_with_exact_room_is_filled<A: Scheme>() {
    for len in thinned([0, 1, 16, 33]) {
        let case = Case::of_lengths::<A>(5, len);
        let sealed = case.seal_by_reference::<A>();
        for backend in A::backends() {
            let (cipher, nonce) = (A::on(backend, &case.key), case.nonce::<A>());
            let mut buffer = Bounded::new(&case.message, A::TAG_LEN);
            cipher
                .encrypt_in_place(nonce, &case.ad, &mut buffer)
                .unwrap();
            assert_eq!(buffer.bytes, sealed, "{}", backend.name());
            cipher
                .decrypt_in_place(nonce, &case.ad, &mut buffer)
                .unwrap();
            assert_eq!(buffer.bytes, case.message, "{}", backend.name());
            assert_eq!(buffer.past_the_end, A::split(&sealed).1, "only the tag");
        }
    }
}

fn buffer_without_room_is_unchanged<A: Scheme>() {
    for len in [0, 1, 16, 33] {
        let case = Case::of_lengths::<A>(5, len);
        for backend in A::backends() {
            let cipher = A::on(backend, &case.key);
            for room in thinned(0..A::TAG_LEN) {
                let mut buffer = Bounded::new(&case.message, room);
                assert!(
                    cipher
                        .encrypt_in_place(case.nonce::<A>(), &case.ad, &mut buffer)
                        .is_err()
                );
                assert_eq!(buffer.bytes, case.message, "{}", backend.name());
            }
        }
    }
}

/// A vector that grows may free its old contents, which must not be the plaintext.
fn buffer_grows_only_once_it_is_encrypted<A: Scheme>() {
    let case = Case::of_lengths::<A>(5, 33);
    let mut buffer = Bounded::new(&case.message, A::TAG_LEN);
    A::on(Backend::detect(), &case.key)
        .encrypt_in_place(case.nonce::<A>(), &case.ad, &mut buffer)
        .unwrap();
    assert_eq!(buffer.before_growing.unwrap(), A::split(&buffer.bytes).0);
}

fn allocating_calls_match_reference<A: Scheme>() {
    let case = Case::of_lengths::<A>(7, 21);
    let (cipher, nonce) = (A::new_from_slice(&case.key).unwrap(), case.nonce::<A>());
    let payload = |msg| Payload { msg, aad: &case.ad };
    let sealed = cipher.encrypt(nonce, payload(&case.message)).unwrap();
    assert_eq!(sealed, case.seal_by_reference::<A>());
    assert_eq!(
        cipher.decrypt(nonce, payload(&sealed)).unwrap(),
        case.message
    );
}

/// Bytes at a chosen distance from a vector's boundary, between guard bytes.
struct Offset {
    storage: Vec<u8>,
    range: Range<usize>,
}

impl Offset {
    /// The widest vector that any backend loads.
    const ALIGNMENT: usize = if cfg!(target_arch = "x86_64") { 64 } else { 32 };
    const GUARD: u8 = 0xa5;

    fn new(contents: &[u8], offset: usize) -> Self {
        let mut storage = vec![Self::GUARD; contents.len() + 3 * Self::ALIGNMENT];
        let start =
            Self::ALIGNMENT + offset.wrapping_sub(storage.as_ptr().addr()) % Self::ALIGNMENT;
        let range = start..start + contents.len();
        storage[range.clone()].copy_from_slice(contents);
        Self { storage, range }
    }

    fn bytes(&self) -> &[u8] {
        let (before, after) = (
            &self.storage[..self.range.start],
            &self.storage[self.range.end..],
        );
        let intact = before.iter().chain(after).all(|&byte| byte == Self::GUARD);
        assert!(intact, "a write outside the buffer");
        &self.storage[self.range.clone()]
    }

    fn bytes_mut(&mut self) -> &mut [u8] {
        &mut self.storage[self.range.clone()]
    }
}

fn aead_takes_every_alignment<A: Scheme>() {
    let case = Case::of_lengths::<A>(69, 75);
    let sealed = case.seal_by_reference::<A>();
    let (ciphertext, tag) = A::split(&sealed);
    for offset in thinned(0..Offset::ALIGNMENT) {
        let [key, nonce, ad, message, ciphertext, tag] = [
            &case.key,
            &case.nonce,
            &case.ad,
            &case.message,
            ciphertext,
            tag,
        ]
        .map(|bytes| Offset::new(bytes, offset));
        let (nonce, ad) = (nonce.bytes().try_into().unwrap(), ad.bytes());
        let (message, ciphertext) = (message.bytes(), ciphertext.bytes());
        let tag = tag.bytes().try_into().unwrap();
        // Also reaches every offset, but not in step with the inputs.
        let mut output = Offset::new(message, 3 * offset);
        for backend in A::backends() {
            let cipher = A::on(backend, key.bytes());
            for placement in Placement::ALL {
                let context = format!("offset {offset}, {}", case.describe(backend, placement));
                let buffer = placement.buffer(message, output.bytes_mut());
                let computed = cipher.encrypt_inout_detached(nonce, ad, buffer).unwrap();
                assert_eq!((output.bytes(), &computed), (ciphertext, tag), "{context}");

                let buffer = placement.buffer(ciphertext, output.bytes_mut());
                let verdict = cipher.decrypt_inout_detached(nonce, ad, buffer, tag);
                assert_eq!((output.bytes(), verdict), (message, Ok(())), "{context}");
            }
        }
    }
}

#[test]
fn hash_takes_every_alignment() {
    let message = random_bytes(0, 100);
    let expected = romulus::hash(&message);
    for offset in thinned(0..Offset::ALIGNMENT) {
        for backend in Backend::available() {
            let digest = digest_on(backend, Offset::new(&message, offset).bytes());
            assert_eq!(digest, expected, "offset {offset} on {}", backend.name());
        }
    }
}

#[test]
fn block_ciphers_take_every_alignment() {
    let names = [
        "Skinny64_128",
        "Skinny128_128",
        "Tweakable<Skinny64_192, U16>",
        "Tweakable<Skinny128_384Plus, U32>",
        "Mantis7",
        #[cfg(feature = "camellia")]
        "Camellia256",
        #[cfg(feature = "gift")]
        "Gift64",
        #[cfg(feature = "gift")]
        "Gift128",
    ];
    for variant in names.map(Variant::named) {
        // A full width, and a remainder that leaves lanes empty.
        let slice = BlockCase::random(variant, scaled(11, 3) * variant.widest() / 8 + 1);
        for call in slice.calls() {
            let case = match call {
                Call::EachBlock => &slice.prefix(2),
                Call::Slice | Call::Consecutive => &slice,
            };
            thinned(0..Offset::ALIGNMENT).for_each(|offset| assert_holds_at(offset, case, call));
        }
    }
}

fn assert_holds_at(offset: usize, case: &BlockCase, call: Call) {
    let [key, tweaks] = [&case.key, &case.tweaks].map(|bytes| Offset::new(bytes, offset));
    for backend in Backend::available() {
        let cipher = (case.variant.on)(backend, key.bytes());
        for (direction, input, expected) in case.directions() {
            let mut output = Offset::new(input, 3 * offset);
            let input = Offset::new(input, offset);
            for placement in Placement::ALL {
                let buffer = placement.buffer(input.bytes(), output.bytes_mut());
                case.run(&*cipher, call, direction, tweaks.bytes(), buffer);
                let context = (
                    case.variant.name,
                    backend.name(),
                    direction,
                    call,
                    placement,
                );
                assert!(output.bytes() == expected, "offset {offset}, {context:?}");
            }
        }
    }
}
