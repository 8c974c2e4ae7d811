//! The members' steps, a piece at a time, for `incremental`.

mod m;
mod n;
mod steps;
mod t;

pub(crate) use steps::{Driver, InPieces, Keeps, PieceSteps, Tally};
#[cfg(masked)]
pub(crate) use t::TSteps;
