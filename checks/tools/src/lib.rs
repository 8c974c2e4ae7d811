//! What the programs in `src/bin` share.

pub mod listing;
