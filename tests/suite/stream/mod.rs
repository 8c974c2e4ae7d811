//! `stream::Writer` and `stream::Reader`, against `aead-stream`.

mod damage;
mod faulty;
mod format;
mod half_done;
mod inner_errors;
mod oracle;
mod runs;
mod seeking;
