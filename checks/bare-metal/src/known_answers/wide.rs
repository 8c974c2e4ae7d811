//! The kernels that take many blocks at once, against the single calls that the answers have checked.
//!
//! The other targets that have such kernels run the test suite.

use core::array::from_fn;
use skinny_romulus::aead::AeadInOut;
use skinny_romulus::cipher::tweak::TweakBlockCipherEncrypt;
use skinny_romulus::cipher::{Block, BlockCipherDecrypt, BlockCipherEncrypt, KeyInit, consts::U32};
use skinny_romulus::skinny::{Skinny64_128, Skinny128_128, Skinny128_384, Tweakable};
use skinny_romulus::stream::{self, Options, Sealer};
use skinny_romulus::{Backend, Member, Romulus, batch, mantis::Mantis7};

pub(super) fn check() {
    for member in [Member::N, Member::M, Member::T] {
        // One number for each kernel that a batch or a stream may take.
        for count in [2, 7, 45] {
            check_batch(member, count);
            check_stream(member, count);
        }
    }
    check_slice::<Skinny64_128>();
    check_slice::<Skinny128_128>();
    #[cfg(feature = "gift")]
    check_slice::<skinny_romulus::gift::Gift128>();
    #[cfg(feature = "camellia")]
    check_slice::<skinny_romulus::camellia::Camellia128>();
    check_tweaks!(Tweakable<Skinny128_384, U32>);
    check_tweaks!(Mantis7);
}

fn counting<const N: usize>(seed: usize) -> [u8; N] {
    from_fn(|index| (seed + index * index / 3) as u8)
}

fn check_batch(member: Member, count: usize) {
    let ciphers: [_; 45] = from_fn(|job| Romulus::new(member, &counting(job).into()));
    let (nonce, mut buffers) = (&counting(1).into(), from_fn::<[u8; 100], 45, _>(counting));
    let mut rest = buffers.iter_mut();
    let mut jobs = (ciphers.each_ref())
        .map(|cipher| batch::Encrypt::new(cipher, nonce, b"ad", rest.next().unwrap()));
    batch::encrypt(&mut jobs[..count]).unwrap();
    let tags = jobs.map(batch::Encrypt::finish);
    for job in 0..count {
        let (buffer, tag) = (buffers[job].as_mut_slice(), &tags[job].unwrap());
        ciphers[job]
            .decrypt_inout_detached(nonce, b"ad", buffer.into(), tag)
            .unwrap();
        assert_eq!(buffers[job], counting(job));
    }
}

/// Every backend must seal the same bytes, and an opener with room for one segment makes single calls.
fn check_stream(member: Member, count: usize) {
    const SEGMENT_LEN: usize = 83;
    let (key, plain) = (
        &counting(2).into(),
        &counting::<{ 45 * SEGMENT_LEN }>(3)[..count * SEGMENT_LEN],
    );
    let options = Options::new().member(member).segment_len(SEGMENT_LEN);
    for backend in Backend::available() {
        let (sealed, opened) = (&mut [0; 5000], &mut [0; 5000]);
        let mut sealer = Sealer::with_options(key, b"ad", &counting(4), options);
        sealer.set_backend(backend);
        let len = sealer.finish(plain, sealed).unwrap();
        assert_eq!(
            stream::open_into(key, b"ad", &sealed[..len], opened),
            Ok(plain.len())
        );
        assert_eq!(&opened[..plain.len()], plain);

        let mut opener = stream::Opener::<Romulus, _>::new(key, b"ad", [0; SEGMENT_LEN + 16]);
        let (mut rest, mut expected) = (&sealed[..len], plain);
        while !rest.is_empty() {
            expected = expected
                .strip_prefix(opener.open(&mut rest).unwrap())
                .unwrap();
        }
        assert!(expected.is_empty() && opener.is_complete());
    }
}

fn check_slice<C: KeyInit + BlockCipherEncrypt + BlockCipherDecrypt>() {
    let cipher = C::new(&skinny_romulus::cipher::Array::from_fn(|index| index as u8));
    let block = |seed: usize| Block::<C>::from_fn(|index| (seed + 7 * index) as u8);
    let mut blocks: [_; 99] = from_fn(block);
    cipher.encrypt_blocks(&mut blocks);
    for (seed, found) in blocks.iter().enumerate() {
        let mut expected = block(seed);
        cipher.encrypt_block(&mut expected);
        assert_eq!(*found, expected);
    }
    cipher.decrypt_blocks(&mut blocks);
    assert_eq!(blocks, from_fn(block));
}

/// A macro, since `encrypt_blocks` belongs to no trait.
macro_rules! check_tweaks {
    ($cipher:ty) => {{
        let cipher = <$cipher>::new(&counting(5).into());
        let tweaks: [_; 55] = from_fn(|index| counting(index).into());
        let mut blocks = [counting(6).into(); 55];
        cipher.encrypt_blocks(&tweaks, &mut blocks).unwrap();
        for (tweak, found) in tweaks.iter().zip(blocks) {
            let mut expected = counting(6).into();
            cipher.encrypt_block(tweak, &mut expected);
            assert_eq!(found, expected);
        }
    }};
}
use check_tweaks;
