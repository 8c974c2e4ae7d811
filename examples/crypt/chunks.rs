//! Gathers the input into batches of chunks, without keeping a slow pipe's chunks waiting.

use std::io::Read;
use std::time::{Duration, Instant};

use zeroize::Zeroizing;

use crate::{Result, input::Input};

pub(crate) const LENGTH_FIELD_LEN: usize = size_of::<u32>();
/// Plaintext bytes in a full chunk.
pub(crate) const CHUNK_LEN: usize = 64 * 1024;
pub(crate) const TAG_LEN: usize = 16;
pub(crate) const STORED_LEN: usize = LENGTH_FIELD_LEN + CHUNK_LEN + TAG_LEN;

const BATCH_SIZE: usize = 64;

/// How long a full chunk waits for others. A pipe holds only one, so not waiting would be slow.
const PATIENCE: Duration = Duration::from_millis(100);

/// Calls `handle` with every batch, leaving room `before` and `after` the input in each chunk.
/// All have [`STORED_LEN`] bytes but the final one, which is shorter and may hold no input.
pub(crate) fn for_each_batch(
    input: &mut Input,
    (before, after): (usize, usize),
    mut handle: impl FnMut(Vec<&mut [u8]>) -> Result<()>,
) -> Result<()> {
    let (mut buffers, mut full, mut filled) = (Vec::new(), 0, before);
    let mut deadline = None;
    loop {
        if buffers.len() == full {
            // The spare bytes keep neighbouring chunks from competing for the same cache sets.
            buffers.push(Zeroizing::new(vec![0; STORED_LEN + 160]));
            buffers[full].truncate(STORED_LEN);
        }
        if full == BATCH_SIZE || deadline.is_some_and(|deadline| !input.is_ready_by(deadline)) {
            handle(buffers[..full].iter_mut().map(|b| &mut b[..]).collect())?;
            buffers.swap(0, full);
            (full, deadline) = (0, None);
        }
        match input.read(&mut buffers[full][filled..STORED_LEN - after])? {
            0 => break,
            count => filled += count,
        }
        if filled + after == STORED_LEN {
            (full, filled) = (full + 1, before);
            deadline.get_or_insert_with(|| Instant::now() + PATIENCE);
        }
    }
    buffers[full].truncate(filled + after);
    handle(buffers[..=full].iter_mut().map(|b| &mut b[..]).collect())
}
