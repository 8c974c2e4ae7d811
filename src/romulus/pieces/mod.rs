//! The members' steps, a piece at a time, for `incremental`.

mod m;
mod n;
mod steps;
mod t;

pub(crate) use steps::{Driver, InPieces, PieceSteps, Tally};
