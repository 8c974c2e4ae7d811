//! Welch's t-test, which tells whether two classes of traces differ in their mean at some sample.

/// The usual bound on |t|. Among this many samples some pass it by chance, so a leak must pass it
/// with one sign in two independent runs.
const THRESHOLD: f64 = 4.5;

/// The most traces whose squared weights fit the sums.
pub(crate) const MOST_TRACES: u32 = u32::MAX / (32 * 32);

/// The Hamming weights of one class of traces, summed for each sample.
#[derive(Clone)]
pub(crate) struct Class {
    traces: u32,
    sums: Vec<u32>,
    squares: Vec<u32>,
}

impl Class {
    pub(crate) fn new(samples: usize) -> Self {
        Self {
            traces: 0,
            sums: vec![0; samples],
            squares: vec![0; samples],
        }
    }

    pub(crate) fn add(&mut self, samples: &[u32]) {
        self.traces += 1;
        for ((sum, square), sample) in self.sums.iter_mut().zip(&mut self.squares).zip(samples) {
            let weight = sample.count_ones();
            *sum += weight;
            *square += weight * weight;
        }
    }

    /// The mean of a sample, and the variance of that mean.
    fn estimate(&self, sample: usize) -> (f64, f64) {
        let traces = f64::from(self.traces);
        let mean = f64::from(self.sums[sample]) / traces;
        let spread = f64::from(self.squares[sample]) / traces - mean * mean;
        (mean, spread.max(0.0) / (traces - 1.0))
    }
}

fn welch(classes: &[Class; 2], sample: usize) -> f64 {
    let [(first, a), (second, b)] = classes.each_ref().map(|class| class.estimate(sample));
    // Two different constants give an infinite t, as they should.
    if first == second {
        0.0
    } else {
        (first - second) / (a + b).sqrt()
    }
}

/// If the sample leaks, the smaller |t| of the two runs.
pub(crate) fn leak(runs: &[[Class; 2]; 2], sample: usize) -> Option<f64> {
    let [first, second] = runs.each_ref().map(|classes| welch(classes, sample));
    let least = first.abs().min(second.abs());
    (least > THRESHOLD && first.signum() == second.signum()).then_some(least)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn run(weights: [[u32; 2]; 2]) -> [Class; 2] {
        weights.map(|weights| {
            let mut class = Class::new(1);
            (0..100).for_each(|n| class.add(&[(1 << weights[n % 2]) - 1]));
            class
        })
    }

    #[test]
    fn a_leak_is_a_difference_of_means_with_one_sign_in_both_runs() {
        let (up, down, wider) = ([[1, 3], [2, 4]], [[2, 4], [1, 3]], [[4, 6], [0, 10]]);
        let t = leak(&[run(up), run(up)], 0).unwrap();
        assert!((t - 49.5f64.sqrt()).abs() < 1e-9);
        for other in [down, wider] {
            assert_eq!(leak(&[run(up), run(other)], 0), None);
        }
    }

    #[test]
    fn constants_leak_only_if_they_differ() {
        let (same, apart) = ([[5, 5], [5, 5]], [[5, 5], [6, 6]]);
        assert_eq!(leak(&[run(same), run(same)], 0), None);
        assert_eq!(leak(&[run(apart), run(apart)], 0), Some(f64::INFINITY));
    }
}
