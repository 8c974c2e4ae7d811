//! Every algorithm on every kernel. Each check runs this one list.

mod batch_top;
mod batches;
mod buffers;
mod calls;
mod objects;
mod pieces;
mod runs;
#[cfg(not(target_os = "none"))]
pub(crate) mod streams;

pub(crate) use batch_top::{as_batch, take_batch_top};
pub use buffers::{Buffers, CAPACITIES, Storage, noise};

use calls::{Saeaes128_64_128, Saeaes128_120_64, aead, aead_apart, plain, plain_apart, short_tag};
use core::fmt;
use objects::{cloned, made};
use skinny_romulus::cipher::{
    KeyInit,
    consts::{U8, U16, U32},
};
use skinny_romulus::{Backend, RomulusM, RomulusN, RomulusNShortTag, RomulusT};
use skinny_romulus::{camellia::*, gift::*, legacy::*, mantis::*, skinny::*};

/// Enough lanes for the widest kernel, and then for part of the next. Firmware has one width,
/// and little RAM.
const LANES: usize = match () {
    () if cfg!(target_os = "none") => 9,
    () if cfg!(target_arch = "x86_64") => 155,
    () => 91,
};

/// Enough for every width likewise. Firmware runs the jobs of a batch one after another.
const JOBS: usize = if cfg!(target_os = "none") { 3 } else { 75 };

/// Enough of a stream's segments to be worth each backend's kernel for runs, and too few to fill it.
const SEGMENTS: usize = match () {
    () if cfg!(target_os = "none") => 3,
    () if cfg!(target_arch = "x86_64") => 61,
    () => 31,
};
const MOST_SEGMENTS: usize = if cfg!(target_arch = "x86_64") {
    121
} else {
    SEGMENTS
};

/// What a workload does with its buffers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operation {
    /// Encrypts, or hashes.
    Forward,
    /// Decrypts an honest message.
    Inverse,
    /// Tries to decrypt under a wrong tag; in a batch, every other tag is wrong.
    Reject,
}

/// Sets up a key and uses it; decrypts if the flag is set. Returns the number of tags refused.
pub type Call = fn(Backend, bool, &mut Buffers<'_>) -> usize;

/// One operation of one algorithm, at one size.
#[derive(Clone, Copy)]
pub struct Workload {
    /// The kind of algorithm, by which results are summed up.
    pub family: &'static str,
    /// The algorithm.
    pub name: &'static str,
    /// What is asked of it.
    pub operation: Operation,
    /// Bytes of key.
    pub key_len: usize,
    /// Bytes of associated data.
    pub ad_len: usize,
    /// Bytes of message.
    pub len: usize,
    /// `len` is a multiple of this.
    pub unit: usize,
    /// Bytes of tweak for each `unit` of the message.
    pub tweak_len: usize,
    /// Bytes of nonce.
    pub nonce_len: usize,
    /// The tags that it makes or checks.
    pub tags: usize,
    /// How many comparisons of each tag are made public.
    pub verdicts_per_tag: usize,
    /// The code.
    pub call: Call,
}

impl Workload {
    pub(crate) const fn new(family: &'static str, name: &'static str, call: Call) -> Self {
        Self {
            family,
            name,
            operation: Operation::Forward,
            key_len: 16,
            ad_len: 0,
            len: 16,
            unit: 1,
            tweak_len: 0,
            nonce_len: 0,
            tags: 0,
            verdicts_per_tag: 1,
            call,
        }
    }

    /// The lengths of the buffers, in the order of [`Buffers::from`].
    pub fn lengths(&self) -> [usize; 5] {
        let tweaks = self.nonce_len + self.len / self.unit * self.tweak_len;
        [self.key_len, tweaks, self.ad_len, self.len, 16 * self.tags]
    }

    /// Turns a key and a plaintext into this operation's input. A forgery has byte `wrong_byte`
    /// of the first tag changed, and other bytes of later ones.
    #[inline(never)]
    pub fn prepare(&self, backend: Backend, buffers: &mut Buffers<'_>, wrong_byte: usize) {
        if self.operation != Operation::Forward {
            (self.call)(backend, false, buffers);
        }
        if self.operation == Operation::Reject {
            for (index, tag) in buffers.forged_tags().enumerate() {
                tag[(wrong_byte + index) % 16] ^= 1 << (wrong_byte % 8);
            }
        }
    }

    /// Runs the operation, and panics if it refuses too many tags or too few.
    #[inline(always)]
    pub fn run(&self, backend: Backend, buffers: &mut Buffers<'_>) {
        let refused = (self.call)(backend, self.operation != Operation::Forward, buffers);
        let forged = match self.operation {
            Operation::Reject => self.tags.div_ceil(2),
            _ => 0,
        };
        assert!(refused == forged, "a wrong verdict");
    }
}

impl fmt::Display for Workload {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} ", self.family)?;
        self.name
            .split(' ')
            .try_for_each(|part| f.write_str(part))?;
        write!(f, "/{:?}/{}+{}", self.operation, self.ad_len, self.len)
    }
}

/// Calls `visit` with every workload on every backend.
pub fn for_each(visit: &mut dyn FnMut(Backend, &Workload)) {
    macro_rules! list {
        ($add:ident, $call:ident, $family:literal: $($type:ty),+) => {$(
            $add($call::<$type>($family, stringify!($type)), visit);
        )+};
    }
    // The first keyed call looks up the processor's extensions, which would set that run apart.
    core::hint::black_box(Camellia128::new(&[0; 16].into()));
    list!(messages, aead, "romulus": RomulusN, RomulusM, RomulusT);
    list!(halves, short_tag, "romulus": RomulusNShortTag<U8>);
    for base in [
        pieces::one_pass::<RomulusN>("pieces", "RomulusN"),
        pieces::two_passes::<RomulusM>("pieces", "RomulusM"),
        pieces::one_pass::<RomulusT>("pieces", "RomulusT"),
    ] {
        sizes(base, &[(53, 85)], 3, visit);
    }
    list!(halves, aead_apart, "romulus": RomulusN, RomulusM, RomulusT);
    list!(halves, aead_apart, "legacy": RomulusN3, SkinnyAeadM1);
    list!(messages, aead, "legacy": RomulusN1, RomulusM1, RomulusN3);
    list!(long_messages, aead, "legacy": SkinnyAeadM1, SkinnyAeadM1Plus);
    list!(blocks, plain, "skinny": Skinny64_64, Skinny64_128, Skinny64_192);
    list!(blocks, plain, "skinny": Skinny128_128, Skinny128_256, Skinny128_384, Skinny128_384Plus);
    list!(block_halves, plain_apart, "skinny": Skinny64_128, Skinny128_128);
    macro_rules! tweaked {
        ($($type:ty),+) => {$(blocks(calls::tweaked!($type), visit);)+};
    }
    tweaked!(
        Tweakable<Skinny64_128, U8>,
        Tweakable<Skinny64_192, U8>,
        Tweakable<Skinny64_192, U16>,
        Tweakable<Skinny128_256, U16>,
        Tweakable<Skinny128_384, U16>,
        Tweakable<Skinny128_384, U32>,
        Tweakable<Skinny128_384Plus, U16>,
        Tweakable<Skinny128_384Plus, U32>,
        FlaggedTweakable<Skinny128_256, U16>
    );
    blocks(calls::consecutive(), visit);
    // The variants differ only in a number of rounds, and the longest has the most keys.
    one_block(calls::tweaked!(Mantis5), visit);
    blocks(calls::tweaked!(Mantis8), visit);
    sizes(calls::tweaked!(Mantis7), &[(0, 8 * 5)], 2, visit);
    list!(blocks, plain, "camellia": Camellia128);
    list!(one_block, plain, "camellia": Camellia192, Camellia256);
    list!(messages, aead, "gift": GiftCofb, SundaeGift96);
    list!(shortest, aead, "gift": SundaeGift0);
    list!(halves, aead, "gift": SundaeGift0, SundaeGift64, SundaeGift128);
    list!(halves, aead_apart, "gift": GiftCofb);
    list!(blocks, plain, "gift": Gift64, Gift128);
    list!(block_halves, plain_apart, "gift": Gift64);
    // SAEAES takes no backend, so one run stands for all. Its cipher examines the processor when first
    // used, which would set that run apart from the others.
    core::hint::black_box(aes::Aes128Enc::new(&[0; 16].into()));
    let once = &mut |backend: Backend, workload: &Workload| {
        if backend.name() == Backend::detect().name() {
            visit(backend, workload);
        }
    };
    messages(aead::<Saeaes128_64_128>("saeaes", "Saeaes128_64_128"), once);
    halves(
        short_tag::<Saeaes128_120_64>("saeaes", "Saeaes128_120_64"),
        once,
    );
    sizes(calls::hash(), &[(0, 0), (37, 75)], 1, visit);
    list!(fastest, made, "made": RomulusN, RomulusNShortTag<U8>, Skinny128_128, Mantis7, Camellia256, Gift128, Saeaes128_64_128);
    list!(fastest, cloned, "cloned": RomulusN, RomulusNShortTag<U8>, Skinny128_128, Mantis7, Camellia256, Gift128, Saeaes128_64_128);
    for workload in objects::OTHERS {
        fastest(workload, visit);
    }
    fastest(objects::DIGEST, visit);
    // On average, a job has 16 bytes of associated data and 48 of message.
    sizes(batches::aead::<2, 2>(), &[(32, 96)], 3, visit);
    sizes(
        batches::aead::<JOBS, 3>(),
        &[(16 * JOBS, 48 * JOBS)],
        3,
        visit,
    );
    // Few jobs and long ones take the narrow bitsliced kernel, and feed it without their modes.
    if cfg!(not(target_os = "none")) {
        sizes(batches::aead::<13, 1>(), &[(13, 13 * 200)], 3, visit);
    }
    // The same on the wider kernels of x86-64. Without associated data, the lanes stay in step.
    if cfg!(target_arch = "x86_64") {
        sizes(
            batches::aead::<30, 1>(),
            &[(0, 30 * 110), (30, 30 * 110)],
            2,
            visit,
        );
        sizes(
            batches::aead::<60, 1>(),
            &[(0, 60 * 110), (60, 60 * 160)],
            2,
            visit,
        );
    }
    sizes(batches::hash::<{ JOBS / 2 }>(), &[(0, 75)], 1, visit);
    let derivations = Workload {
        ad_len: 40,
        len: 16 * JOBS,
        ..batches::derive_keys::<JOBS>()
    };
    visit(Backend::detect(), &derivations);
    for base in [
        runs::sealed::<RomulusN>("RomulusN", SEGMENTS),
        runs::sealed::<RomulusM>("RomulusM", SEGMENTS),
    ] {
        sizes(base, &[(base.ad_len, base.len)], 3, visit);
    }
    // So few go as a batch, or one at a time.
    let few = runs::sealed::<RomulusT>("RomulusT", 3);
    sizes(few, &[(few.ad_len, few.len)], 3, visit);
    // Only `avx512` has a kernel that is wider still.
    if cfg!(target_arch = "x86_64") {
        for base in [
            runs::sealed::<RomulusN>("RomulusN", MOST_SEGMENTS),
            runs::sealed::<RomulusM>("RomulusM", MOST_SEGMENTS),
        ] {
            sizes(
                base,
                &[(base.ad_len, base.len)],
                3,
                &mut |backend, workload| {
                    if backend.name() == "avx512" {
                        visit(backend, workload);
                    }
                },
            );
        }
    }
}

type Visitor<'a> = &'a mut dyn FnMut(Backend, &Workload);

fn messages(base: Workload, visit: Visitor<'_>) {
    sizes(base, &[(0, 0), (16, 64), (53, 37)], 3, visit);
    // Long enough for a SIMD kernel to store its schedule.
    if cfg!(not(target_os = "none")) {
        sizes(base, &[(53, 277)], 3, visit);
    }
}

/// For code that does not depend on the backend.
fn fastest(workload: Workload, visit: Visitor<'_>) {
    visit(Backend::detect(), &workload);
}

fn shortest(base: Workload, visit: Visitor<'_>) {
    sizes(base, &[(0, 0)], 3, visit);
}

fn halves(base: Workload, visit: Visitor<'_>) {
    sizes(base, &[(5, 2 * 37)], 3, visit);
}

fn block_halves(base: Workload, visit: Visitor<'_>) {
    sizes(base, &[(0, 32 * (LANES / 2))], 2, visit);
}

/// For modes that reach the wide kernel.
fn long_messages(base: Workload, visit: Visitor<'_>) {
    sizes(
        base,
        &[(0, 0), (16, 64), (16 * LANES - 3, 16 * LANES - 5)],
        3,
        visit,
    );
}

fn one_block(base: Workload, visit: Visitor<'_>) {
    sizes(base, &[(0, base.unit)], 2, visit);
}

/// One block, too few for a bitsliced pass, and many. With 64-bit blocks, the last lane is half full.
fn blocks(base: Workload, visit: Visitor<'_>) {
    let many = 16 * LANES - base.unit % 16;
    sizes(base, &[(0, base.unit), (0, many)], 2, visit);
    // Only vectors have code of their own for a few.
    if cfg!(any(target_arch = "x86_64", target_arch = "aarch64")) {
        sizes(base, &[(0, 3 * base.unit)], 2, visit);
    }
    // `avx512` has three widths, and the sizes above miss the middle one.
    if cfg!(target_arch = "x86_64") {
        sizes(base, &[(0, 16 * 35)], 2, &mut |backend, workload| {
            if backend.name() == "avx512" {
                visit(backend, workload);
            }
        });
    }
}

/// Visits the first `operations` operations at each length of associated data and message.
fn sizes(base: Workload, sizes: &[(usize, usize)], operations: usize, visit: Visitor<'_>) {
    use Operation::{Forward, Inverse, Reject};
    for &(ad_len, len) in sizes {
        for &operation in &[Forward, Inverse, Reject][..operations] {
            for backend in Backend::available() {
                visit(
                    backend,
                    &Workload {
                        operation,
                        ad_len,
                        len,
                        ..base
                    },
                );
            }
        }
    }
}
