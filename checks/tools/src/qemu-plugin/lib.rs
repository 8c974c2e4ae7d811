//! A plugin for qemu-user and qemu-system that measures each `skinny_romulus_probe::bracket`.
//!
//! It prints one line per bracket to standard error:
//! `bracket INSTRUCTIONS HASH-OF-PCS HASH-OF-DATA-ADDRESSES`. With the argument `traces=DIRECTORY`
//! it also writes the PCs of the nth bracket, from 1, to `DIRECTORY/n.pcs`. With `executed=FILE` it
//! keeps in that file every PC that any bracket has executed, once each.
//!
//! The guest must keep its symbols and run one thread.

mod qemu;
mod recorder;
