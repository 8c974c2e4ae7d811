//! A reader's pass over a sealed stream.

use super::locate::{self, Locator};
use super::pass::{Fault, Next, Opened, Outcome, Request, sides};
use super::{buffer::MIN_LEN, window::Window};
use crate::stream::Error;
use crate::stream::grid::{HEAD_LEN, SEGMENTS_IN_A_BLOCK};
use std::io::{Read, Seek};

/// A run is what its writer sent at once, so waiting for all of it cannot be a deadlock.
pub(super) fn open(
    locator: &mut Locator,
    window: &mut Window,
    inner: &mut (impl Read + Seek),
    request: Request<'_>,
) -> Outcome {
    let refused = |error| Ok((Opened::default(), Next::Bad(Fault::Sealed(error))));
    let run @ (place, head) = match locator.find(window, inner, request.offset)? {
        Ok(run) => run,
        Err(error) => return refused(error),
    };
    let (segment_len, frame_len) = (place.segment_len(), place.frame_len().get());
    // Beyond the last run, its final segment shows where the end is.
    let inside = (request.offset - head.offset).min(head.len.saturating_sub(1).into()) as u32;
    let size = request.size(
        (inside % segment_len).into(),
        segment_len as usize,
        SEGMENTS_IN_A_BLOCK as usize,
    );
    let skipped = inside / segment_len * segment_len;
    let from = locate::frames_at(place) + u64::from(inside / segment_len * frame_len);
    let mut len = (head.len - skipped).min(size as u32 * segment_len);

    let (needed, longest) = (place.frames_len(len) as usize, locate::longest(place));
    // The next head comes with the same read, and after a short run, several more runs may.
    let most = MIN_LEN.max(needed + HEAD_LEN);
    window.buffer.grow_to(most, longest)?;
    let found = window.fetch(inner, from, [needed, most, longest])?;
    if found.len() < needed {
        len = found.len() as u32 / frame_len * segment_len;
        if len == 0 {
            return refused(Error::Truncated);
        }
    }

    let (offset, frames_len) = (head.offset + u64::from(skipped), place.frames_len(len));
    let out = request.direct(offset, len as usize);
    let (at, sealed_end) = (
        out.is_none().then_some(found.start),
        from + u64::from(frames_len),
    );
    let frames = &mut window.buffer[found.start..][..frames_len as usize];
    let outcome = locator
        .keys
        .process(run, (skipped, len), sides(frames, out));
    window.pass_over(sealed_end);
    let opened = Opened {
        at,
        offset,
        len: outcome.err().unwrap_or(len as usize),
    };
    let next = match outcome {
        Ok(()) if head.is_last && skipped + len == head.len => {
            Next::End(sealed_end, Fault::Sealed(Error::Extended))
        }
        Ok(()) => Next::More(Some(size)),
        Err(_) => Next::Bad(Fault::Sealed(Error::Altered {
            offset: opened.end(),
        })),
    };
    Ok((opened, next))
}
