//! Safe calls of the assembly in asm/avr.
#![allow(unsafe_code)]

use crate::backend::arch::Block;
use crate::backend::skinny::kernel::{HalfTk1, RoundKey};
use crate::backend::skinny::spec::MAX_ROUNDS;
use core::mem::MaybeUninit;

macro_rules! symbol {
    ($name:literal) => {
        concat!(env!("SKINNY_ROMULUS_SYMBOL_PREFIX"), $name)
    };
}

/// LLVM assembles a `global_asm!` for the oldest AVR, which lacks instructions that these need. So they
/// stand in a function, which is compiled but never called.
#[used]
#[allow(named_asm_labels, reason = "`.ifndef` defines them once")]
static ROUTINES: fn() = || {
    // SAFETY: this puts no instruction in the function itself.
    unsafe {
        core::arch::asm!(
            // LTO can join two copies of one version, which have the same code and symbols.
            concat!(".ifndef ", symbol!("encrypt")),
            ".macro sr_named macro, name",
            concat!(r"\macro ", symbol!(r"\name")),
            ".endm",
            include_str!("../../../../../asm/avr/macros.s"),
            include_str!("../../../../../asm/avr/rounds.s"),
            include_str!("../../../../../asm/avr/schedule.s"),
            ".endif",
        );
    }
};

/// What a half TK1 adds to the even rounds, until that repeats.
type Shares = [RoundKey; 8];

// Each touches only what its references point to, and two keys for each of `pairs`, of which there must
// be 16 to 28. With shares there must be 20 or 28, as that routine stops only halfway through them.
unsafe extern "C" {
    #[link_name = symbol!("encrypt")]
    fn encrypt_block(block: &mut Block, keys: *const RoundKey, pairs: u8);
    #[link_name = symbol!("encrypt_with_tk1")]
    fn encrypt_with_shares(block: &mut Block, keys: *const RoundKey, pairs: u8, tk1: &Shares);
    #[link_name = symbol!("decrypt")]
    fn decrypt_block(block: &mut Block, end_of_keys: *const RoundKey, pairs: u8);
    #[link_name = symbol!("start_keys")]
    fn start_keys(keys: *mut RoundKey, pairs: u8);
    #[link_name = symbol!("add_word")]
    fn add_to_keys(
        keys: *mut RoundKey,
        pairs: u8,
        word: &Block,
        number: u8,
        old: Option<&mut Block>,
    );
    #[link_name = symbol!("spread_tk1")]
    fn spread_tk1(tk1: u64, shares: &mut MaybeUninit<Shares>);
}

/// Every variant of SKINNY-128 has such rounds, so the routines below refuse nothing that they are given.
#[inline(always)]
fn pairs(keys: &[RoundKey]) -> Option<u8> {
    let is_whole = keys.len() % 2 == 0 && (32..=MAX_ROUNDS).contains(&keys.len());
    debug_assert!(is_whole);
    is_whole.then_some(keys.len() as u8 / 2)
}

/// Room for round keys. To clear it first would take a quarter as long as encrypting a block.
pub(super) struct Room<const ROUNDS: usize> {
    is_started: bool,
    keys: MaybeUninit<[RoundKey; ROUNDS]>,
}

impl<const ROUNDS: usize> Room<ROUNDS> {
    #[inline(always)]
    pub(super) fn new() -> Self {
        let (is_started, keys) = (false, MaybeUninit::uninit());
        Self { is_started, keys }
    }

    /// The keys. The first call makes them from the constants and `tk3`.
    #[inline(always)]
    pub(super) fn keys(&mut self, tk3: &Block) -> &mut [RoundKey; ROUNDS] {
        const { assert!(ROUNDS % 2 == 0 && ROUNDS >= 32 && ROUNDS <= MAX_ROUNDS) };
        if !self.is_started {
            self.is_started = true;
            // SAFETY: it writes every byte of the keys.
            let keys = unsafe {
                start_keys(self.keys.as_mut_ptr().cast(), ROUNDS as u8 / 2);
                self.keys.assume_init_mut()
            };
            add_word::<2>(keys, tk3);
        }
        // SAFETY: they were written above, now or before.
        unsafe { self.keys.assume_init_mut() }
    }
}

/// Adds the share of tweakey word `WORD`, counted from 0.
#[inline(always)]
pub(super) fn add_word<const WORD: u8>(keys: &mut [RoundKey], word: &Block) {
    replace_word::<WORD>(keys, word, None);
}

/// The same, but it also takes out the share of an `old` word, which then becomes the new one. The schedule
/// is linear, so that costs only the share of their difference.
#[inline(always)]
pub(super) fn replace_word<const WORD: u8>(
    keys: &mut [RoundKey],
    word: &Block,
    old: Option<&mut Block>,
) {
    if let Some(pairs) = pairs(keys) {
        // SAFETY: the keys are one writable slice, of a checked length.
        unsafe { add_to_keys(keys.as_mut_ptr(), pairs, word, WORD, old) }
    }
}

/// Encrypts under `keys` with `tk1` added, which must not be secret.
#[inline(always)]
pub(super) fn encrypt_with_tk1<const ROUNDS: usize>(
    keys: &[RoundKey; ROUNDS],
    tk1: HalfTk1,
    block: &mut Block,
) {
    const { assert!(ROUNDS == 40 || ROUNDS == 56) };
    let (shares, pairs) = (&mut MaybeUninit::uninit(), ROUNDS as u8 / 2);
    // SAFETY: the first routine writes all the shares, and the keys have a checked length.
    unsafe {
        spread_tk1(tk1.0, shares);
        encrypt_with_shares(block, keys.as_ptr(), pairs, shares.assume_init_ref());
    }
}

#[inline(always)]
pub(super) fn encrypt(keys: &[RoundKey], block: &mut Block) {
    if let Some(pairs) = pairs(keys) {
        // SAFETY: the keys are one slice, of a checked length.
        unsafe { encrypt_block(block, keys.as_ptr(), pairs) }
    }
}

#[inline(always)]
pub(super) fn decrypt(keys: &[RoundKey], block: &mut Block) {
    if let Some(pairs) = pairs(keys) {
        // SAFETY: it reads back from the end of the keys, which have a checked length.
        unsafe { decrypt_block(block, keys.as_ptr_range().end, pairs) }
    }
}
