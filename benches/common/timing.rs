//! Times competing operations on a noisy machine.
//!
//! The contenders take turns in short samples, so that all of them meet the same conditions.
//! Interference only adds time, so a low quantile of the samples is the estimate.

use std::time::{Duration, Instant};

/// Far above the cost of reading the clock, and far below a scheduler's time slice.
const SAMPLE_TIME: Duration = Duration::from_micros(40);
const MIN_SAMPLES: usize = 20;
/// Not the minimum itself, which one brief rise of the clock frequency could decide.
const PERCENTILE: usize = 2;

/// Returns the nanoseconds per call of each contender, after about `budget` in all.
pub(crate) fn race(contenders: &mut [impl FnMut()], budget: Duration) -> Vec<f64> {
    let calls: Vec<u32> = contenders.iter_mut().map(calls_per_sample).collect();
    let mut samples = vec![Vec::new(); contenders.len()];
    let start = Instant::now();
    let mut turns = 0;
    while turns < MIN_SAMPLES || start.elapsed() < budget {
        for ((contender, &calls), samples) in contenders.iter_mut().zip(&calls).zip(&mut samples) {
            samples.push(time(contender, calls).as_nanos() as f64 / f64::from(calls));
        }
        turns += 1;
    }
    samples.into_iter().map(low_quantile).collect()
}

fn calls_per_sample(contender: &mut impl FnMut()) -> u32 {
    let mut calls = 1;
    // The best of several tries, or one interruption would leave the samples too short.
    while (0..3).any(|_| time(contender, calls) < SAMPLE_TIME) {
        calls *= 2;
    }
    calls
}

fn time(contender: &mut impl FnMut(), calls: u32) -> Duration {
    let start = Instant::now();
    for _ in 0..calls {
        contender();
    }
    start.elapsed()
}

fn low_quantile(mut samples: Vec<f64>) -> f64 {
    samples.sort_by(f64::total_cmp);
    samples[samples.len() * PERCENTILE / 100]
}
