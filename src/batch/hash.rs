//! Romulus-H in lanes.

use super::pair::{NotedPair, Pair};
use super::plan::Cost;
use super::scheduler::{self, Call, Jobs};
use crate::backend::skinny::{Bytes, Encoding, Unencoded};
use crate::backend::{Block, Guard};
use crate::romulus::{Compression, Joined};
use crate::{Backend, RomulusH};
use digest::Output;

/// One message for [`hash`].
///
/// ```
/// use skinny_romulus::{RomulusH, batch, digest::Digest};
///
/// let leaf = RomulusH::new_with_prefix("leaf:");
/// let mut jobs = [batch::Hash::new(b"root"), batch::Hash::after(&leaf, b"7")];
/// batch::hash(&mut jobs);
/// let [root, seventh] = jobs;
/// assert_eq!(root.finish()?, RomulusH::digest("root"));
/// assert_eq!(seventh.finish()?, RomulusH::digest("leaf:7"));
/// # Ok::<(), skinny_romulus::aead::Error>(())
/// ```
#[must_use = "a job does nothing until `batch::hash` runs it"]
pub struct Hash<'a> {
    prefix: Option<&'a RomulusH>,
    message: &'a [u8],
    digest: Option<[Block; 2]>,
}

impl<'a> Hash<'a> {
    /// A job that will hash `message`.
    #[inline]
    pub fn new(message: &'a [u8]) -> Self {
        Self {
            prefix: None,
            message,
            digest: None,
        }
    }

    /// A job that will hash all that `prefix` has been given, and then `message`. The hasher is
    /// only read, so one serves any number of jobs, and its work is not done again.
    #[inline]
    pub fn after(prefix: &'a RomulusH, message: &'a [u8]) -> Self {
        let prefix = Some(prefix);
        Self {
            prefix,
            ..Self::new(message)
        }
    }

    /// The digest.
    ///
    /// # Errors
    ///
    /// If the job was never run.
    #[inline]
    pub fn finish(self) -> aead::Result<Output<RomulusH>> {
        let digest = self.digest.ok_or(aead::Error)?;
        Ok(Output::<RomulusH>::from_fn(|byte| {
            digest[byte / 16][byte % 16]
        }))
    }

    #[inline(always)]
    fn chain(&self) -> &[Block; 2] {
        self.prefix.map_or(&[[0; 16]; 2], RomulusH::chain)
    }

    #[inline(always)]
    fn input(&self) -> Joined<'a> {
        Joined([
            self.prefix.map_or(&[], RomulusH::buffered),
            self.message,
            &[],
        ])
    }
}

opaque_debug!([] Hash<'_>);

/// Hashes every job that has not been run yet, on the backend of the first job's prefix, or else on
/// the fastest.
#[cfg_attr(on_demand, inline)]
pub fn hash(jobs: &mut [Hash<'_>]) {
    if let Some(first) = jobs.first() {
        let backend = first.prefix.map_or_else(Backend::detect, RomulusH::backend);
        backend.guard(|guard| scheduler::process(guard, jobs));
    }
}

impl Jobs for [Hash<'_>] {
    type Progress = Hashing;

    #[inline(always)]
    fn idle() -> Hashing {
        Hashing::idle()
    }

    #[inline(always)]
    fn len(&self) -> usize {
        <[_]>::len(self)
    }

    #[inline(always)]
    fn cost(&self, job: usize) -> Option<Cost> {
        let job = self.get(job).filter(|job| job.digest.is_none())?;
        Some(Cost::of_pairs(job.input().blocks()))
    }

    #[inline]
    fn process_alone(&mut self, guard: Guard<'_>, job: usize) {
        let Some(job) = self.get_mut(job) else { return };
        let (input, chain) = (job.input(), *job.chain());
        input.hash_alone(guard, job.digest.insert(chain));
    }

    #[inline(always)]
    fn start(&mut self, job: usize, hashing: &mut Hashing, call: &mut Call<'_>) {
        *hashing = Hashing::start(self[job].chain(), call);
    }

    #[inline(always)]
    fn advance(&mut self, job: usize, hashing: &mut Hashing, call: &mut Call<'_>) -> bool {
        let job = &mut self[job];
        job.digest = hashing.advance(|| job.input(), call);
        job.digest.is_none()
    }
}

/// A hash in a lane.
#[derive(Clone, Copy)]
pub(super) struct Hashing {
    compression: Compression<Bytes>,
    begun: usize,
    pair: Pair,
}

impl Hashing {
    #[inline(always)]
    pub(super) fn idle() -> Self {
        Self {
            compression: Compression(Unencoded.load(&[0; 16])),
            begun: 0,
            pair: Pair::holding([0; 16]),
        }
    }

    #[inline(always)]
    pub(super) fn start([left, right]: &[Block; 2], call: &mut Call<'_>) -> Self {
        *call.block() = *left;
        let pair = Pair::holding(*right);
        Self {
            pair,
            ..Self::idle()
        }
    }

    /// Sets up the next call, or else returns the digest.
    #[inline(always)]
    pub(super) fn advance<'i>(
        &mut self,
        input: impl FnOnce() -> Joined<'i>,
        call: &mut Call<'_>,
    ) -> Option<[Block; 2]> {
        let chain = &mut self.pair.results(call)?;
        let cipher = &mut NotedPair(call, &mut self.pair, ());
        let progress = (&mut *chain, &mut self.begun);
        (self
            .compression
            .resume(Unencoded, cipher, progress, &mut &input()))
        .continue_value()?;
        Some([Unencoded.store(chain[0]), Unencoded.store(chain[1])])
    }
}
