//! A reader's pass over a stream that has no header.

use super::headerless::{Cause, Headerless, MAX_NUMBER};
use super::pass::{Fault, Next, Opened, Outcome, Request, sides};
use super::window::Window;
use crate::stream::grid::TAG_LEN;
use std::io::{Read, Seek};

/// This format does not say how much is coming, so it opens whatever whole frames one read brings.
///
/// `reached` is a segment that is known to exist or to be missing, from the last that opened, if any has.
pub(super) fn open(
    (format, reached): (&Headerless, &mut Option<u64>),
    window: &mut Window,
    inner: &mut (impl Read + Seek),
    request: Request<'_>,
) -> Outcome {
    let (segment_len, frame_len) = (format.segment_len, format.frame_len());
    let size = request.size(
        request.offset % segment_len as u64,
        segment_len,
        format.pass_size(),
    );
    let mut first = request.offset / segment_len as u64;
    if first > reached.unwrap_or(0) {
        // A final scrap that is shorter than a tag counts with the segment before it, which can tell
        // whether the stream was cut or extended.
        let last = window.measure(inner)?.saturating_sub(TAG_LEN as u64) / frame_len as u64;
        first = first.min(last.max(reached.unwrap_or(0))).min(MAX_NUMBER);
    }
    let (offset, from) = (first * segment_len as u64, first * frame_len as u64);

    // Without a hint, only the caller's slice suggests that the stream is long.
    let expected = request
        .read_ahead
        .map_or(size.min(request.wanted / segment_len), |_| size);
    let longest = format.pass_size() * frame_len;
    window.buffer.grow_to(expected * frame_len, longest)?;
    let found = window.fetch(inner, from, [frame_len, size * frame_len, longest])?;
    if found.len() < TAG_LEN {
        return Ok((
            Opened::default(),
            Next::Bad(Fault::Headerless(Cause::Truncated, first, true)),
        ));
    }
    let count = (found.len() / frame_len).min(size);
    let whole_len = if count == 0 {
        found.len() - TAG_LEN
    } else {
        count * segment_len
    };
    let mut out = request.direct(offset, whole_len);
    let (at, frames) = (
        out.is_none().then_some(found.start),
        &mut window.buffer[found],
    );

    // Learning whether a full segment is the last by reading on could block. So each is first taken not
    // to be, and one that fails is tried again as the last.
    let mut len = (MAX_NUMBER - first).min(count as u64) as usize * segment_len;
    if len > 0 {
        let (frames, out) = (
            &mut frames[..len / segment_len * frame_len],
            out.as_deref_mut(),
        );
        let outcome = format.process(
            first,
            len,
            false,
            sides(frames, out.map(|out| &mut out[..len])),
        );
        len = outcome.err().unwrap_or(len);
    }
    let (good, mut next) = (
        len / segment_len,
        Next::More((count == size).then_some(size)),
    );
    let number = first + good as u64;
    if good < count.max(1) {
        let last_len = segment_len.min(whole_len - len);
        let frame = &mut frames[good * frame_len..][..last_len + TAG_LEN];
        let sealed_end = from + (good * frame_len + frame.len()) as u64;
        let sides = sides(frame, out.map(|out| &mut out[len..][..last_len]));
        next = if format.process(number, last_len, true, sides).is_ok() {
            len += last_len;
            Next::End(sealed_end, Fault::Headerless(Cause::Extended, number, true))
        } else {
            let cause = if count == 0 {
                Cause::BadEnd
            } else {
                Cause::Altered
            };
            Next::Bad(Fault::Headerless(
                cause,
                number,
                good > 0 || reached.is_some(),
            ))
        };
    }
    if good > 0 || matches!(next, Next::End(..)) {
        *reached = Some(number);
    }
    // A pass that fails in place has also spoiled the frames after the bad one.
    window.pass_over(from + (whole_len + count.max(1) * TAG_LEN) as u64);
    Ok((Opened { at, offset, len }, next))
}
