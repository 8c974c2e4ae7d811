//! Every way to open a stream, held to what the model's reader finds.

use super::device::{Device, patiently};
use super::{AD, KEY, cause, model};
use skinny_romulus::stream::{self, Error, Opener, Reader};
use skinny_romulus::{Key, Romulus};
use std::io::{BufRead, ErrorKind, Read};

/// The plaintext that was given out, and how the stream ended.
pub(super) type Outcome = (Vec<u8>, Result<(), Error>);

type OpenInto = fn(&Key, &[u8], &[u8], &mut [u8]) -> Result<usize, Error>;

fn by_slice(open_into: OpenInto, sealed: &[u8]) -> Result<Vec<u8>, Error> {
    let mut out = vec![0; sealed.len()];
    let outcome = open_into(&KEY, AD, sealed, &mut out);
    let rest = out.split_off(outcome.unwrap_or(0));
    assert!(rest.iter().all(|&byte| byte == 0), "{outcome:?} left bytes");
    outcome.map(|_| out)
}

pub(super) fn by_reader(inner: impl Read, room: usize) -> Outcome {
    let mut reader = Reader::new(inner, &KEY, AD).unwrap();
    let (mut given, mut out) = (Vec::new(), vec![0; room]);
    let end = loop {
        match patiently(|| reader.read(&mut out)) {
            Ok(count @ 1..) => {
                given.extend_from_slice(&out[..count]);
                out[..count].fill(0);
            }
            end => break end.map(drop).map_err(cause),
        }
    };
    assert!(out.iter().all(|&byte| byte == 0), "{end:?} left bytes");
    let again = patiently(|| reader.fill_buf().map(<[u8]>::len));
    assert_eq!(again.map_err(cause), end.map(|()| 0));
    (given, end)
}

pub(super) fn by_opener(sealed: &[u8], packet_len: usize, buffer: &mut [u8]) -> Outcome {
    let (mut opener, mut given) = (Opener::<Romulus, _>::new(&KEY, AD, buffer), Vec::new());
    for mut packet in sealed.chunks(packet_len) {
        while !packet.is_empty() {
            match opener.open(&mut packet) {
                Ok(bytes) => given.extend_from_slice(bytes),
                Err(error) => {
                    assert_eq!(opener.open(&mut packet), Err(error));
                    assert_eq!((opener.is_complete(), opener.finish()), (false, Err(error)));
                    return (given, Err(error));
                }
            }
        }
    }
    assert_eq!(opener.is_complete(), opener.finish().is_ok());
    (given, opener.finish())
}

/// Returns what `Reader` gives, once it and the others have agreed with the model.
pub(super) fn by_all(sealed: &[u8], segment_len: usize) -> Outcome {
    let expected = model::open(&KEY, AD, sealed);
    let outcome @ (given, end) = &by_reader(sealed, sealed.len() + 1);
    assert!(
        *given == expected.plaintext,
        "{} bytes, then {end:?}",
        given.len()
    );
    assert_eq!(end.is_ok(), expected.is_whole, "{end:?}");
    if let Err(Error::Altered { offset }) = *end {
        assert_eq!(offset, given.len() as u64);
    }

    let halting = Device::halting(sealed, ErrorKind::WouldBlock, 23 + sealed.len() / 50);
    assert!(by_reader(halting, 1 + segment_len / 2) == *outcome);
    #[cfg(feature = "tokio")]
    assert!(super::asynchronous::by_reader(sealed) == *outcome);
    assert!(by_opener(sealed, 7, &mut vec![0; segment_len + 16]) == *outcome);

    // These take many segments at once, so a cut can hide the ones before it, good or bad.
    let whole = by_slice(stream::open_into, sealed);
    let is_cut = whole == Err(Error::Truncated) && end.is_err();
    assert!(is_cut || whole == end.map(|()| given.clone()), "{end:?}");
    assert!(stream::open(&KEY, AD, sealed) == whole);
    #[cfg(all(feature = "rayon", not(miri)))]
    assert!(by_slice(stream::par_open_into, sealed) == whole);
    let found = by_opener(
        sealed,
        1 + sealed.len() * 2 / 3,
        &mut vec![0; 130 * (segment_len + 16)],
    );
    assert!(found == *outcome || is_cut && found.1.is_err() && given.starts_with(&found.0));
    outcome.clone()
}
