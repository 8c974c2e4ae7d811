//! Safe calls of the bitsliced assembly in asm/armv7a.
#![allow(unsafe_code)]

use crate::backend::arch::{Block, Watermark, armv7a};
use crate::backend::skinny::bitsliced::{keys::lagging_key_cells, sbox::inverted};
use crate::backend::skinny::kernel::{HalfTk1, RoundKey};
use crate::backend::skinny::spec::{MAX_ROUNDS, output_map};
use crate::backend::skinny::{Calls, Strided};

pub(super) const LANES: usize = 32;

/// The planes that the state holds inverted.
pub(super) const INVERTED: u8 = inverted(8);

/// One bit of each of a row's four cells, in every lane.
#[derive(Clone, Copy)]
#[repr(C, align(16))]
pub(super) struct Plane([u32; 4]);

pub(super) const ZERO: Plane = Plane([0; 4]);

pub(super) type Planes = [[Plane; 8]; 4];
pub(super) type Key = [[Plane; 8]; 2];

/// For each row of TK2 or TK3, its planes and those that the steps of its LFSR make.
pub(super) type Sequences = [[Plane; 40]; 4];

/// How a round picks its key from half of a tweakey word.
#[derive(Clone, Copy)]
#[repr(C, align(8))]
struct Shuffles {
    of_plane: [u8; 32],
    of_cells: [u8; 8],
}

static SHUFFLES: [Shuffles; MAX_ROUNDS] = const_array!(MAX_ROUNDS, |round| {
    let of_cells = lagging_key_cells(round);
    let of_plane = const_array!(32, |byte| 4 * of_cells[byte / 4] + byte as u8 % 4);
    Shuffles { of_plane, of_cells }
});

macro_rules! routines {
    ($($safety:ident fn $name:ident($($argument:ident: $kind:ty),+);)+) => {
        unsafe extern "C" {$(
            #[link_name = concat!(env!("SKINNY_ROMULUS_SYMBOL_PREFIX"), stringify!($name))]
            $safety fn $name($($argument: $kind),+);
        )+}
    };
}

routines! {
    unsafe fn encrypt_planes(state: &mut Planes, keys: *const Key, rounds: usize);
    unsafe fn decrypt_planes(state: &mut Planes, keys: *const Key, rounds: usize);
    unsafe fn load_planes(planes: &mut Planes, blocks: *const u8, stride: usize, inverted: u8);
    unsafe fn store_planes(planes: &mut Planes, blocks: *mut u8, stride: usize, inverted: u8);
    unsafe fn feed_planes(state: &mut Planes, data: &mut Planes, decrypts: bool);
    unsafe fn replace_planes(kept: &mut Planes, new: &mut Planes);
    unsafe fn fill_tk2(sequences: &mut Sequences, word: &Planes);
    unsafe fn fill_tk3(sequences: &mut Sequences, word: &Planes);
    unsafe fn spread_keys(first: *mut Key, end: *mut Key, by: *const Shuffles, from: *const RoundKey, tk1: u64);
    unsafe fn add_tk1(first: *mut Key, end: *mut Key, by: *const Shuffles, from: *const [Plane; 8]);
    unsafe fn add_tk2_and_tk3(first: *mut Key, end: *mut Key, by: *const Shuffles, from: *const Plane);
}

/// The even rounds, which take the first half of each tweakey word, or the odd ones.
#[derive(Clone, Copy)]
pub(super) enum Half {
    Even = 0,
    Odd = 1,
}

pub(super) const HALVES: [Half; 2] = [Half::Even, Half::Odd];

/// The token proves NEON, and every routine keeps the calling convention. So what is left for each call
/// to show is that it stays within its memory.
///
/// The routines' frames fall within the guard's margin, so only their callers note the watermark.
#[derive(Clone, Copy)]
pub(super) struct Routines<'a>(pub(super) armv7a::Neon, pub(super) Watermark<'a>);

impl Routines<'_> {
    /// Takes a block from each of `lanes`, with the bits of `inverted` flipped in every byte.
    #[inline(never)]
    pub(super) fn load(self, planes: &mut Planes, lanes: Strided<&[u8]>, inverted: u8) {
        self.1.note();
        let mut staged: [Block; LANES];
        let (mut blocks, mut stride) = (lanes.bytes.as_ptr(), lanes.stride);
        if !has_every_lane(lanes.bytes, stride) {
            staged = [[0; 16]; LANES];
            for (block, lane) in staged.iter_mut().zip(lanes.bytes.chunks(stride)) {
                *block = *lane.first_chunk().unwrap_or(&[0; 16]);
            }
            (blocks, stride) = (staged.as_ptr().cast(), 16);
        }
        // SAFETY: it reads 16 bytes at each of 32 strides, which either source has.
        unsafe { load_planes(planes, blocks, stride, inverted) }
    }

    /// Undoes [`Self::load`], and leaves `planes` scrambled.
    #[inline(never)]
    pub(super) fn store(self, planes: &mut Planes, lanes: Strided<&mut [u8]>, inverted: u8) {
        self.1.note();
        if has_every_lane(lanes.bytes, lanes.stride) {
            // SAFETY: it writes 16 bytes at each of 32 strides, which have just been found.
            return unsafe {
                store_planes(planes, lanes.bytes.as_mut_ptr(), lanes.stride, inverted)
            };
        }
        let mut staged: [Block; LANES] = [[0; 16]; LANES];
        // SAFETY: likewise.
        unsafe { store_planes(planes, staged.as_mut_ptr().cast(), 16, inverted) };
        for (block, lane) in staged.iter().zip(lanes.bytes.chunks_mut(lanes.stride)) {
            if let Some(place) = lane.first_chunk_mut() {
                *place = *block;
            }
        }
    }

    #[inline(always)]
    pub(super) fn crypt<const DECRYPT: bool>(self, state: &mut Planes, keys: &[Key]) {
        let routine = if DECRYPT {
            decrypt_planes
        } else {
            encrypt_planes
        };
        // SAFETY: it reads that many keys, eight at a time.
        unsafe { routine(state, keys.as_ptr(), rounds(keys)) }
    }

    /// Passes a piece of each of `lanes` through the state. Returns what [`Self::store`] must invert in
    /// the output, which is left in `data`.
    #[inline(always)]
    pub(super) fn feed(
        self,
        [state, data]: [&mut Planes; 2],
        lanes: Strided<&[u8]>,
        decrypts: bool,
    ) -> u8 {
        // The keystream comes with the state's inversions, which must not reach the plaintext.
        let flaw = output_map(INVERTED);
        self.load(data, lanes, if decrypts { flaw } else { 0 });
        // SAFETY: it stays within the two references.
        unsafe { feed_planes(state, data, decrypts) };
        if decrypts { 0 } else { flaw }
    }

    /// Keeps `new`, and turns it into its difference from what was `kept`.
    #[inline(always)]
    pub(super) fn replace(self, kept: &mut Planes, new: &mut Planes) {
        // SAFETY: it stays within the two references.
        unsafe { replace_planes(kept, new) }
    }

    /// Makes the sequences of TK2 (`WORD` 1) or TK3 (`WORD` 2).
    #[inline(always)]
    pub(super) fn fill<const WORD: usize>(self, both: &mut [Sequences; 2], word: &Planes) {
        // SAFETY: they stay within the two references.
        unsafe { [fill_tk2, fill_tk3][WORD - 1](&mut both[WORD - 1], word) }
    }

    /// Starts half of the `keys` anew, from those that `keys::prepare` has made and that half of TK1.
    #[inline(always)]
    pub(super) fn spread(self, keys: &mut [Key], half: Half, shared: &[RoundKey], tk1: HalfTk1) {
        let from = shared[..keys.len()][half as usize..].as_ptr();
        let (first, end, by) = every_other(keys, half);
        // SAFETY: see `every_other`. It reads the matching ones of `shared`, which has as many.
        unsafe { spread_keys(first, end, by, from, tk1.0) }
    }

    #[inline(always)]
    pub(super) fn add_tk1(self, keys: &mut [Key], half: Half, tk1: &Planes) {
        let (first, end, by) = every_other(keys, half);
        // SAFETY: see `every_other`. It reads two rows of `tk1`.
        unsafe { add_tk1(first, end, by, tk1[2 * half as usize..].as_ptr()) }
    }

    #[inline(always)]
    pub(super) fn add_tk2_and_tk3(self, keys: &mut [Key], half: Half, both: &[Sequences; 2]) {
        let (first, end, by) = every_other(keys, half);
        // The LFSR steps before each odd round.
        let from = &both.as_flattened()[2 * half as usize..].as_flattened()[half as usize..];
        // SAFETY: see `every_other`. In two rows of each word, it reads a window of 8 planes that starts
        // at most `MAX_ROUNDS / 2` into the 40.
        unsafe { add_tk2_and_tk3(first, end, by, from.as_ptr()) }
    }
}

impl<'a> Strided<&'a [u8]> {
    #[inline(always)]
    pub(super) fn in_every_lane(block: &'a Block) -> Self {
        let (bytes, stride) = (&block[..], 0);
        Self { bytes, stride }
    }

    /// Each lane from its byte `offset` on.
    #[inline(always)]
    pub(super) fn from(self, offset: usize) -> Self {
        let bytes = self.bytes.get(offset..).unwrap_or_default();
        Self { bytes, ..self }
    }
}

impl Strided<&mut [u8]> {
    #[inline(always)]
    pub(super) fn shared(&self) -> Strided<&[u8]> {
        let (bytes, stride) = (&*self.bytes, self.stride);
        Strided { bytes, stride }
    }
}

#[inline(always)]
fn has_every_lane(bytes: &[u8], stride: usize) -> bool {
    stride.saturating_mul(LANES - 1).saturating_add(16) <= bytes.len()
}

#[inline(always)]
fn rounds(keys: &[Key]) -> usize {
    assert!(keys.len() % 8 == 0 && (16..=MAX_ROUNDS).contains(&keys.len()));
    keys.len()
}

/// The first key of `half`, the end of the keys, and the first one's shuffles. From there a routine takes
/// every other key and shuffle below the end, and assumes at least 16 rounds.
#[inline(always)]
fn every_other(keys: &mut [Key], half: Half) -> (*mut Key, *mut Key, *const Shuffles) {
    let shuffles = SHUFFLES[half as usize..rounds(keys)].as_ptr();
    let keys = keys[half as usize..].as_mut_ptr_range();
    (keys.start, keys.end, shuffles)
}

/// The block of every call, or with a `word` from 1 to 3, that of its tweakey.
#[inline(always)]
pub(super) fn column(calls: &mut Calls, word: usize) -> Strided<&mut [u8]> {
    let (len, stride) = (size_of::<Calls>(), size_of_val(&calls[0]));
    // SAFETY: a call is `repr(C)`, and four blocks of bytes without padding.
    let bytes = unsafe { core::slice::from_raw_parts_mut(calls.as_mut_ptr().cast(), len) };
    let bytes = &mut bytes[16 * word..];
    Strided { bytes, stride }
}
