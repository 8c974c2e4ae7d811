//! Cuts the power of a counter in flash. No value may repeat, and the device must go on.

use super::chip::{Chip, TEARS};
use crate::scale::{scaled, thinned};
use skinny_romulus::nonce::Error;

#[derive(Clone)]
struct Device<const R: usize, const W: usize, const E: usize> {
    chip: Chip<R, W, E>,
    last: Option<u64>,
}

impl<const R: usize, const W: usize, const E: usize> Device<R, W, E> {
    fn new(pages: usize) -> Self {
        let (chip, last) = (Chip::new(pages), None);
        Self { chip, last }
    }

    /// Starts, and tries for `values` values. Tells whether it got them all. Without `stops`, the
    /// processor outlives the cut of its flash, and tries again.
    fn boot(&mut self, values: usize, stops: bool) -> bool {
        let mut is_new = false;
        let mut counter = loop {
            let outcome = match is_new {
                true => self.chip.create(),
                false => self.chip.resume(),
            };
            match outcome {
                Ok(counter) => break counter,
                Err(Error::Medium(_)) => return false,
                // A torn first use can look finished at one reading and not at the next.
                Err(Error::Blank | Error::InUse) if self.last.is_none() => is_new = !is_new,
                Err(error) => panic!("{error}"),
            }
        };
        let mut is_whole = true;
        for _ in 0..values {
            match counter.take() {
                Ok(value) => assert!(self.last.replace(value) < Some(value), "{value} came again"),
                Err(Error::Medium(_)) if stops => return false,
                Err(Error::Medium(_)) => is_whole = false,
                Err(error) => panic!("{error}"),
            }
        }
        is_whole
    }

    /// Calls `then` on the device after each cut that a boot can meet, in each way of tearing.
    fn after_every_cut(&self, values: usize, then: impl Fn(Self)) {
        for tear in thinned(TEARS) {
            for operation in (0..).step_by(scaled(1, 9)) {
                let mut device = self.clone();
                device.chip.seed += operation as u64;
                device.chip.cut = Some((operation, tear));
                if device.boot(values, true) {
                    assert!(operation > 0 && device.chip.cut.is_some());
                    break;
                }
                then(device);
            }
        }
    }

    fn assert_goes_on(mut self) {
        assert!(self.boot(2, true) && self.boot(1, true));
    }
}

fn cut_everywhere<const R: usize, const W: usize, const E: usize>(pages: usize) {
    // This covers the first use, and enough values to go round the ring.
    Device::<R, W, E>::new(pages).after_every_cut(7, Device::assert_goes_on);
}

#[test]
fn a_cut_at_any_write_or_erase_is_survived_at_any_write_size() {
    for pages in thinned([2, 3, 4]) {
        cut_everywhere::<1, 1, 64>(pages);
        cut_everywhere::<4, 4, 96>(pages);
        cut_everywhere::<1, 8, 80>(pages);
        cut_everywhere::<4, 12, 96>(pages);
        cut_everywhere::<32, 32, 128>(pages);
    }
    cut_everywhere::<1, 2, 8>(8);
    if !cfg!(miri) {
        cut_everywhere::<16, 256, 256>(4);
    }
}

#[test]
#[cfg_attr(miri, ignore = "it takes thousands of boots")]
fn any_second_cut_during_the_recovery_is_survived() {
    let mut device = Device::<1, 4, 64>::new(2);
    assert!(device.boot(2, true));
    device.after_every_cut(2, |device| {
        device.after_every_cut(1, Device::assert_goes_on);
    });
}

#[test]
fn a_long_run_of_cuts_is_survived() {
    for seed in 0..scaled(60, 1) {
        let mut device = Device::<1, 8, 64>::new(2 + seed % 3);
        device.chip.seed = seed as u64;
        for _ in 0..scaled(200, 5) {
            let [operation, tear, stops] = [(); 3].map(|()| usize::from(device.chip.random_byte()));
            device.chip.cut = Some((operation % 12, TEARS[tear % TEARS.len()]));
            assert!(!device.boot(4, stops % 4 != 0));
        }
        device.assert_goes_on();
    }
}
