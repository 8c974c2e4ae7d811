//! Finding the run of a sealed stream that holds an offset.
//!
//! The heads that guide the search are not authentic, and need not be. A run is used only for the offsets
//! that its head covers, and each of its segments authenticates that head. So a false head can make the
//! search fail, but not arrive at wrong bytes. Every step goes forward, so it cannot go on for ever.

use super::{buffer::MIN_LEN, window::Window};
use crate::stream::grid::{HEAD_LEN, Head, Place};
use crate::stream::header::{self, HEADER_LEN};
use crate::stream::{Error, keys::Keys};
use crate::{Backend, Key, Romulus};
use std::boxed::Box;
use std::io::{self, Read, Seek};

pub(super) struct Locator {
    /// On the heap, so that moving a reader leaves no key behind.
    pub(super) keys: Box<Keys<Romulus>>,
    /// The place of the first run, or why the header was refused, once that has been read.
    start: Option<Result<Place, Error>>,
    /// The run whose head was read last.
    run: Option<(Place, Head)>,
}

/// The position of a run's first frame.
pub(super) fn frames_at(place: Place) -> u64 {
    HEADER_LEN as u64 + place.position() + place.lead_len() as u64
}

/// The most that a reader's buffer holds: a block, and the next head, which spares a read.
pub(super) fn longest(place: Place) -> usize {
    place.block_len() as usize + HEAD_LEN
}

impl Locator {
    #[inline]
    pub(super) fn new(key: &Key, associated_data: &[u8]) -> Self {
        let keys = Backend::detect().guard(|_| Keys::wrapped(key, associated_data, Box::new));
        Self {
            keys,
            start: None,
            run: None,
        }
    }

    pub(super) fn segment_len(&self) -> Option<usize> {
        Some(self.start?.ok()?.segment_len() as usize)
    }

    /// After a fault, since the head that was read last may be false, and would mislead the next search.
    pub(super) fn forget_run(&mut self) {
        self.run = None;
    }

    /// The run that holds `offset`, or else the last. After an error of the inner reader, which is the outer
    /// one here, it goes on from where it was.
    pub(super) fn find(
        &mut self,
        window: &mut Window,
        inner: &mut (impl Read + Seek),
        offset: u64,
    ) -> io::Result<Result<(Place, Head), Error>> {
        let start = match self.start(window, inner)? {
            Ok(start) => start,
            Err(error) => return Ok(Err(error)),
        };
        loop {
            let (known, mut next) = match self.run {
                Some((_, head)) if offset < head.offset => (start, start),
                Some(run @ (_, head)) if offset < head.end() || head.is_last => return Ok(Ok(run)),
                Some((place, head)) => (place, place.after(head)),
                None => (start, start),
            };
            // Unless the stream was flushed, this is the right block. Otherwise it is a step toward it.
            let mut block = known.earliest_block_of(offset);
            if block > next.next_block() {
                let runs_len = window.measure(inner)?.saturating_sub(HEADER_LEN as u64);
                block = block.min(runs_len.saturating_sub(1) / u64::from(start.block_len()));
            }
            let is_sought = block > next.next_block();
            let mut most = MIN_LEN;
            if is_sought {
                next = next.at_block(block, offset);
            } else if next.position() > 0 && next.next_block() == known.next_block() {
                // The block has more runs. To pass over them, one read beats one for each head. But if the
                // next is wanted, its writer has flushed, and may send nothing more for a long time.
                match offset > next.offset {
                    true => most = next.left_in_block().max(most),
                    false => window.shrink(),
                }
            }
            window.buffer.grow_to(most, longest(start))?;
            let from = HEADER_LEN as u64 + next.position();
            let found = window.fetch(inner, from, [next.lead_len(), most, longest(start)])?;
            let lead = window.buffer[found]
                .get(..next.lead_len())
                .ok_or(Error::Truncated);
            match lead.and_then(|lead| next.read_head(lead, is_sought)) {
                Ok(head) => self.run = Some((next.at_offset(head.offset), head)),
                Err(error) => return Ok(Err(error)),
            }
        }
    }

    fn start(
        &mut self,
        window: &mut Window,
        inner: &mut (impl Read + Seek),
    ) -> io::Result<Result<Place, Error>> {
        let mut least = 1;
        loop {
            if let Some(start) = self.start {
                return Ok(start);
            }
            let found = window.fetch(inner, 0, [least, MIN_LEN, MIN_LEN])?;
            let found = &window.buffer[found];
            match (header::check_start(found), found.first_chunk()) {
                (Err(error), _) => return Ok(Err(error)),
                (Ok(()), Some(header)) => self.start = Some(self.keys.start_opening(header)),
                (Ok(()), None) if found.len() < least => return Ok(Err(Error::Truncated)),
                (Ok(()), None) => least = found.len() + 1,
            }
        }
    }
}
