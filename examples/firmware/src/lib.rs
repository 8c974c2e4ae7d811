//! The part of the sensor that needs no board, so that the host's end of the link can use it too.

#![no_std]

pub mod log;
pub mod packet;
pub mod sensor;
pub mod store;
pub mod update;
