//! A sealed stream of one run, through `Sealer` and `Opener`.
//!
//! `data` holds the plaintext and then the stream. The checks forge `tags` and take those for public, so
//! the stream's tags and its key check are copied there, and back again for opening.

use super::calls::first;
use super::{Buffers, Workload, as_batch};
use skinny_romulus::Backend;
use skinny_romulus::stream::{Cipher, Opener, Sealer};

/// A line, a piece and a short piece, or on firmware only the last two.
const SEGMENT_LEN: usize = if cfg!(target_os = "none") { 19 } else { 83 };
const FRAME_LEN: usize = SEGMENT_LEN + 16;
const CHECK_AT: usize = 38;
const HEAD_AT: usize = 70;
const FRAMES_AT: usize = 82;

/// The last of the segments is a byte short.
const fn plaintext_len(segments: usize) -> usize {
    segments * SEGMENT_LEN - 1
}

/// A sealer asks for no more room than it uses, but an opener needs a frame's room for each segment.
pub(super) const fn data_len(segments: usize) -> usize {
    2 * segments * FRAME_LEN + FRAMES_AT - 1
}

pub(super) fn sealed<C: Cipher>(name: &'static str, segments: usize) -> Workload {
    Workload {
        nonce_len: 24,
        ad_len: 5,
        len: data_len(segments),
        tags: segments + 2,
        ..Workload::new("stream", name, call::<C>)
    }
}

fn call<C: Cipher>(backend: Backend, opens: bool, buffers: &mut Buffers<'_>) -> usize {
    let (key, segments) = (first(buffers.key), buffers.tags.len() / 16 - 2);
    let (plaintext, stream) = buffers.data.split_at_mut(segments * FRAME_LEN);
    let len = plaintext_len(segments);
    if !opens {
        let salt = buffers.tweaks.first_chunk().unwrap();
        let sealer = &mut Sealer::<C>::new(key, buffers.ad, salt, SEGMENT_LEN);
        sealer.set_backend(backend);
        as_batch(&mut || assert!(sealer.finish(&plaintext[..len], stream) == Ok(stream.len())));
        for (tag, at) in buffers.tags.chunks_mut(16).zip(places(stream.len())) {
            tag.copy_from_slice(&stream[at..][..16]);
        }
        return 0;
    }
    for (tag, at) in buffers.tags.chunks(16).zip(places(stream.len())) {
        stream[at..][..16].copy_from_slice(tag);
    }
    // Memcheck has been told that all the data is secret. These fields are not, and are the same under
    // any key.
    let mut public = [0; FRAMES_AT + 16];
    let blank = &mut Sealer::<C>::new(&[0; 16].into(), b"", &[0; 24], SEGMENT_LEN);
    blank.finish(&[], &mut public).unwrap();
    stream[..14].copy_from_slice(&public[..14]);
    stream[HEAD_AT..FRAMES_AT].copy_from_slice(&(1 << 31 | len as u128).to_be_bytes()[4..]);

    let opener = &mut Opener::<C, _>::new(key, buffers.ad, plaintext);
    opener.set_backend(backend);
    let mut rest = &*stream;
    as_batch(&mut || while !rest.is_empty() && opener.open(&mut rest).is_ok() {});
    opener.finish().map_or((segments + 2).div_ceil(2), |()| 0)
}

/// Where each of `tags` lies in the stream. Only every other one is forged, which spares the key check.
fn places(stream_len: usize) -> impl Iterator<Item = usize> {
    let tag = move |segment: usize| stream_len.min(FRAMES_AT + (segment + 1) * FRAME_LEN) - 16;
    [tag(0), CHECK_AT, tag(1), CHECK_AT + 16]
        .into_iter()
        .chain((2..).map(tag))
}
