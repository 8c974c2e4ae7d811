//! Races contenders and prints the results as rows.

use skinny_romulus::Backend;
use skinny_romulus_harness::timing::{Work, race};
use std::{fmt::Display, time::Duration};

pub(crate) fn heading(title: &str, columns: impl IntoIterator<Item = impl Display>) {
    println!("\n{title}");
    row("", columns);
}

pub(crate) fn row(label: impl Display, cells: impl IntoIterator<Item = impl Display>) {
    print!("{:42}", label.to_string());
    for cell in cells {
        print!("{:>25}", cell.to_string());
    }
    println!();
}

/// Prints each contender's nanoseconds for one of `units`, and its speed relative to the first.
pub(crate) fn race_row(
    label: impl Display,
    units: usize,
    contenders: impl IntoIterator<Item = Work>,
) {
    let times = race(contenders, Duration::from_millis(200));
    let cell = |time| format!("{:.1} {:6.2}x", time / units as f64, times[0] / time);
    row(label, times.iter().map(cell));
}

/// A table with a column for each backend.
pub(crate) struct BackendTable<'a>(&'a [Backend]);

impl<'a> BackendTable<'a> {
    pub(crate) fn new(title: &str, backends: &'a [Backend]) -> Self {
        heading(title, backends.iter().map(|backend| backend.name()));
        Self(backends)
    }

    pub(crate) fn row(&self, label: impl Display, cell: impl Fn(Backend) -> String) {
        row(label, self.0.iter().copied().map(cell));
    }

    /// Prints the nanoseconds of two contenders for one of `units`, and their quotient.
    pub(crate) fn quotients(
        &self,
        label: impl Display,
        units: usize,
        pair: impl Fn(Backend) -> [Work; 2],
    ) {
        self.row(label, |backend| {
            let times = race(pair(backend), Duration::from_millis(80));
            let [first, second] = [times[0], times[1]].map(|time| time / units as f64);
            format!("{first:.1} / {second:.1} = {:.2}x", first / second)
        });
    }
}
