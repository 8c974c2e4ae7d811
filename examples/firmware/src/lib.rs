//! The sensor's start-up test, as a library so that CI can run it on other processors too.

#![no_std]

pub mod known_answers;
