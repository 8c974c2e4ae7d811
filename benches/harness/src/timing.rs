//! Times competing operations on a noisy machine.
//!
//! The contenders take turns in short samples, so that all of them meet the same conditions.
//! Interference only adds time, so a low quantile of the samples is the estimate.

use std::time::{Duration, Instant};

/// A call to time.
pub type Work = Box<dyn FnMut()>;

/// Far above the cost of reading the clock, and far below a scheduler's time slice.
const SAMPLE_TIME: Duration = Duration::from_micros(40);
/// Not the minimum itself, which one brief rise of the clock frequency could decide.
const PERCENTILE: usize = 2;

/// Returns the nanoseconds per call of each contender, after about `budget` in all.
pub fn race(contenders: impl IntoIterator<Item = Work>, budget: Duration) -> Vec<f64> {
    race_at_least(20, contenders, budget)
}

/// Finds the case whose first contender takes longest relative to its second, and that ratio.
///
/// The maximum of many brief races would be mostly noise, so the few that look worst run again.
pub fn worst(
    cases: impl IntoIterator<Item = usize>,
    pair: impl Fn(usize) -> [Work; 2],
) -> (usize, f64) {
    const SUSPECTS: usize = 3;
    let worst_first = |cases: Vec<usize>, turns, milliseconds| {
        let measure = |case| {
            let times = race_at_least(turns, pair(case), Duration::from_millis(milliseconds));
            (case, times[0] / times[1])
        };
        let mut ratios: Vec<_> = cases.into_iter().map(measure).collect();
        ratios.sort_by(|a, b| b.1.total_cmp(&a.1));
        ratios
    };
    let survey = worst_first(cases.into_iter().collect(), 2, 1);
    let suspects = survey.iter().take(SUSPECTS).map(|&(case, _)| case);
    worst_first(suspects.collect(), 8, 10)[0]
}

fn race_at_least(
    turns: usize,
    contenders: impl IntoIterator<Item = Work>,
    budget: Duration,
) -> Vec<f64> {
    let mut contenders: Vec<_> = contenders.into_iter().collect();
    let calls: Vec<u32> = contenders.iter_mut().map(calls_per_sample).collect();
    let mut samples = vec![Vec::new(); contenders.len()];
    let start = Instant::now();
    while samples[0].len() < turns || start.elapsed() < budget {
        for ((contender, &calls), samples) in contenders.iter_mut().zip(&calls).zip(&mut samples) {
            samples.push(time(contender, calls).as_nanos() as f64 / f64::from(calls));
        }
    }
    samples.into_iter().map(low_quantile).collect()
}

fn calls_per_sample(contender: &mut Work) -> u32 {
    let mut calls = 1;
    // The best of several tries, or one interruption would leave the samples too short.
    while (0..3).any(|_| time(contender, calls) < SAMPLE_TIME) {
        calls *= 2;
    }
    calls
}

fn time(contender: &mut Work, calls: u32) -> Duration {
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
