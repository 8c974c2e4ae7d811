//! The image that the tool `leakage` simulates. It never boots: the tool calls `leakage_call`.

#![no_std]
#![no_main]

use core::{convert::Infallible, hint::black_box};
use skinny_romulus::aead::rand_core::{TryCryptoRng, TryRng, utils};
use skinny_romulus::incremental::{Decryptor, Encryptor, Verifier};
use skinny_romulus::{Key, aead::Error, masked};
use skinny_romulus_probe::Request;

#[cortex_m_rt::entry]
fn main() -> ! {
    loop {
        black_box(leakage_call as extern "C" fn(_));
    }
}

/// Makes an object from the shares, clones it, and has the clone encrypt or decrypt.
#[unsafe(no_mangle)]
extern "C" fn leakage_call(request: &mut Request) {
    let shares = Key::cast_slice_from_core(&request.shares);
    let (Ok(shares), Some(ad), Some(buffer)) = (
        shares.try_into(),
        request.ad.get(..request.ad_len.into()),
        request.buffer.get_mut(..request.len.into()),
    ) else {
        return;
    };
    let (rng, nonce) = (
        &mut Replay(request.random.as_flattened()),
        (&request.nonce).into(),
    );
    macro_rules! call {
        ($cipher:ty) => {{
            let cipher = &mut <$cipher>::from_shares(shares).clone();
            if request.decrypts == 0 {
                let tag = cipher.encrypt(rng, nonce, ad, buffer);
                tag.map(|tag| request.tag = tag.0)
            } else {
                cipher.decrypt(rng, nonce, ad, buffer, (&request.tag).into())
            }
        }};
    }
    macro_rules! in_pieces {
        ($object:ident.$method:ident, $finish:expr) => {
            (|| {
                let cipher = &mut masked::RomulusT::from_shares(shares);
                let object = &mut $object::masked(cipher, masked::Masks::new(rng)?, nonce);
                object.associated_data(ad)?;
                object.$method(buffer)?;
                $finish(object)
            })()
        };
    }
    let result: Result<(), Error> = match (request.member, request.decrypts) {
        (b'N', _) => call!(masked::RomulusN).map_err(Into::into),
        (b'M', _) => call!(masked::RomulusM).map_err(Into::into),
        (b'T', _) => call!(masked::RomulusT).map_err(Into::into),
        (_, 0) => in_pieces!(Encryptor.encrypt, |encryptor: &mut Encryptor<_>| {
            request.tag = encryptor.finish().0;
            Ok(())
        }),
        (b'V', _) => in_pieces!(Verifier.ciphertext, |verifier: &mut Verifier<_>| verifier
            .finish((&request.tag).into())),
        _ => in_pieces!(Decryptor.decrypt_unverified, |decryptor: &mut Decryptor<
            _,
        >| decryptor
            .finish((&request.tag).into())),
    };
    request.succeeded = result.is_ok().into();
}

/// Gives the random bytes that the simulator has chosen. Any more are zeros, which mask nothing.
struct Replay<'a>(&'a [u8]);

impl TryRng for Replay<'_> {
    type Error = Infallible;

    fn try_next_u32(&mut self) -> Result<u32, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_next_u64(&mut self) -> Result<u64, Infallible> {
        utils::next_word_via_fill(self)
    }

    fn try_fill_bytes(&mut self, bytes: &mut [u8]) -> Result<(), Infallible> {
        bytes.fill_with(|| self.0.split_off_first().copied().unwrap_or(0));
        Ok(())
    }
}

impl TryCryptoRng for Replay<'_> {}

/// An undefined instruction stops the simulator with an error, where a loop would hang it.
#[panic_handler]
fn panic(_: &core::panic::PanicInfo<'_>) -> ! {
    // SAFETY: this faults, and never returns.
    unsafe { core::arch::asm!("udf #0", options(noreturn)) }
}
