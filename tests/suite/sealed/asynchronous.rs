//! The types for tokio, polled by hand. A future that is cancelled is a poll that is not repeated.

use super::device::{BLOCKS, Call, Device};
use super::openers::Outcome;
use super::seeking::any_seek;
use super::*;
use skinny_romulus::stream::{AsyncReader, AsyncWriter};
use std::io::{BufRead, Cursor, ErrorKind, Read, Seek, SeekFrom};
use std::task::{Context, Poll, Waker, ready};
use std::{cell::Cell, pin::Pin};
use tokio::io::{AsyncBufRead, AsyncRead, AsyncSeek, AsyncWrite, ReadBuf};

thread_local! {
    /// Whether the inner stream was pending, so that a runtime would wake the task.
    static WILL_WAKE: Cell<bool> = const { Cell::new(false) };
}

/// A device that is pending where it would block, and holds its caller to the rules of tokio's files.
struct Polled {
    device: Device,
    seeking: Option<SeekFrom>,
    is_shutting_down: bool,
}

fn polled(device: Device) -> Polled {
    Polled {
        device,
        seeking: None,
        is_shutting_down: false,
    }
}

fn pending_if_blocked<T>(outcome: io::Result<T>) -> Poll<io::Result<T>> {
    match outcome {
        Err(error) if error.kind() == ErrorKind::WouldBlock => {
            WILL_WAKE.set(true);
            Poll::Pending
        }
        outcome => Poll::Ready(outcome),
    }
}

impl AsyncRead for Polled {
    fn poll_read(
        mut self: Pin<&mut Self>,
        _: &mut Context<'_>,
        out: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        assert_eq!(self.seeking, None, "a read during a seek");
        pending_if_blocked(self.device.read(out.initialize_unfilled())).map_ok(|n| out.advance(n))
    }
}

impl AsyncSeek for Polled {
    fn start_seek(mut self: Pin<&mut Self>, from: SeekFrom) -> io::Result<()> {
        assert_eq!(self.seeking.replace(from), None, "two seeks at once");
        Ok(())
    }

    fn poll_complete(mut self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<u64>> {
        if self.seeking.is_some() {
            ready!(pending_if_blocked(
                (self.device.plan)(Call::Seek).map_err(io::Error::from)
            ))?;
        }
        let from = self.seeking.take().unwrap_or(SeekFrom::Current(0));
        Poll::Ready(self.device.file.seek(from))
    }
}

impl AsyncWrite for Polled {
    fn poll_write(
        mut self: Pin<&mut Self>,
        _: &mut Context<'_>,
        data: &[u8],
    ) -> Poll<io::Result<usize>> {
        assert!(!self.is_shutting_down);
        pending_if_blocked(self.device.write(data))
    }

    fn poll_flush(mut self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        assert!(!self.is_shutting_down);
        pending_if_blocked(self.device.flush())
    }

    fn poll_shutdown(mut self: Pin<&mut Self>, _: &mut Context<'_>) -> Poll<io::Result<()>> {
        self.is_shutting_down = true;
        pending_if_blocked(self.device.flush())
    }
}

/// Polls at most so many times, and then cancels.
fn within<T>(polls: usize, mut poll: impl FnMut(&mut Context<'_>) -> Poll<T>) -> Option<T> {
    (0..polls).find_map(|_| {
        WILL_WAKE.set(false);
        let Poll::Ready(outcome) = poll(&mut Context::from_waker(Waker::noop())) else {
            assert!(WILL_WAKE.get(), "the task would sleep for ever");
            return None;
        };
        Some(outcome)
    })
}

fn wait<T>(poll: impl FnMut(&mut Context<'_>) -> Poll<T>) -> T {
    within(100_000, poll).expect("it is never ready")
}

fn poll_read(
    reader: &mut AsyncReader<Polled>,
    context: &mut Context<'_>,
    room: usize,
) -> Poll<io::Result<Vec<u8>>> {
    let mut bytes = vec![0; room];
    let mut out = ReadBuf::new(&mut bytes);
    let poll = Pin::new(reader).poll_read(context, &mut out);
    assert!(matches!(poll, Poll::Ready(Ok(()))) || out.filled().is_empty());
    poll.map_ok(|()| out.filled().to_vec())
}

pub(super) fn by_reader(sealed: &[u8]) -> Outcome {
    let device = Device::halting(sealed, ErrorKind::WouldBlock, 61 + sealed.len() / 9);
    let (mut reader, mut given) = (
        AsyncReader::new(polled(device), &KEY, AD).unwrap(),
        Vec::new(),
    );
    loop {
        match wait(|context| poll_read(&mut reader, context, 100)) {
            Ok(bytes) if !bytes.is_empty() => given.extend(bytes),
            end => return (given, end.map(drop).map_err(cause)),
        }
    }
}

fn moody(bytes: &[u8], seed: u64) -> Polled {
    let mut roll = dice(seed);
    polled(Device::new(bytes, move |_| {
        if roll(2) == 0 {
            BLOCKS
        } else {
            Ok(1 + roll(900))
        }
    }))
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn the_writer_gives_the_bytes_of_the_model() {
    let (plaintext, flushes) = (random_bytes(1, 140), [3]);
    for member in MEMBERS {
        let mut writer =
            AsyncWriter::with_options(moody(b"", 1), &KEY, AD, options(member, 1)).unwrap();
        assert_eq!(
            wait(|context| Pin::new(&mut writer).poll_write(context, &plaintext[..3])).unwrap(),
            3
        );
        wait(|context| Pin::new(&mut writer).poll_flush(context)).unwrap();
        assert_eq!(
            by_reader(writer.get_ref().device.contents()).0,
            plaintext[..3]
        );
        let mut rest = &plaintext[3..];
        while !rest.is_empty() {
            rest =
                &rest[wait(|context| Pin::new(&mut writer).poll_write(context, rest)).unwrap()..];
        }
        wait(|context| Pin::new(&mut writer).poll_shutdown(context)).unwrap();
        assert!(writer.get_ref().is_shutting_down);
        assert_is_stream_of(writer.get_ref().device.contents(), &plaintext, &flushes);
    }
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn a_cancelled_write_flush_or_shutdown_loses_nothing() {
    for seed in 0..8 {
        let mut writer =
            AsyncWriter::with_options(moody(b"", seed), &KEY, AD, options(Member::N, 1)).unwrap();
        let (mut writer, mut roll, mut taken) = (Pin::new(&mut writer), dice(!seed), Vec::new());
        for step in 0..40 {
            // Each write offers other bytes, so any that a cancelled one kept would show.
            let data = random_bytes(step, [1, 9, 60, 200][roll(4)]);
            let polls = 1 + roll(2);
            match roll(4) {
                0 if step > 30 => within(polls, |cx| writer.as_mut().poll_shutdown(cx))
                    .unwrap_or(Ok(()))
                    .unwrap(),
                0 if step <= 30 => within(polls, |cx| writer.as_mut().poll_flush(cx))
                    .unwrap_or(Ok(()))
                    .unwrap(),
                _ => match within(polls, |cx| writer.as_mut().poll_write(cx, &data)) {
                    Some(Ok(count)) => taken.extend(&data[..count]),
                    Some(Err(error)) => {
                        assert_eq!(error.downcast::<Error>().unwrap(), Error::Finished)
                    }
                    None => {}
                },
            }
        }
        wait(|context| writer.as_mut().poll_shutdown(context)).unwrap();
        let device = &AsyncWriter::get_ref(&writer).device;
        assert_eq!(device.bytes_flushed, device.contents().len());
        assert_eq!(by_reader(device.contents()), (taken, Ok(())), "seed {seed}");
    }
}

#[test]
fn a_writer_that_has_failed_cannot_be_shut_down() {
    let device = Device::failing_once(b"", 50, 1, || Err(ErrorKind::BrokenPipe));
    let mut writer = AsyncWriter::new(polled(device), &KEY, AD).unwrap();
    assert_eq!(
        wait(|context| Pin::new(&mut writer).poll_write(context, b"a")).unwrap(),
        1
    );
    assert!(wait(|context| Pin::new(&mut writer).poll_flush(context)).is_err());
    let error = wait(|context| Pin::new(&mut writer).poll_shutdown(context)).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::BrokenPipe);
    assert_eq!(writer.into_inner().device.contents().len(), 50);
}

#[test]
#[cfg_attr(miri, ignore = "too slow")]
fn a_cancelled_read_or_seek_loses_nothing() {
    let [plaintext, sealed] = sample(Member::N, 2, 900, &every(70, 900));
    let mut total = 0;
    for seed in 0..20 {
        let mut reader = AsyncReader::new(moody(&sealed, seed), &KEY, AD).unwrap();
        let (mut cursor, mut roll) = (Cursor::new(&plaintext), dice(!seed));
        for _ in 0..30 {
            let polls = [1, 2, 4, 1000][roll(4)];
            if roll(3) == 0 {
                let (from, before) = (any_seek(&mut roll, 900), cursor.position());
                // tokio's own `seek` first waits for any earlier one.
                assert_eq!(
                    wait(|cx| Pin::new(&mut reader).poll_complete(cx)).unwrap(),
                    before
                );
                Pin::new(&mut reader).start_seek(from).unwrap();
                let expected = cursor.seek(from).ok();
                let polls = if expected.is_some() { polls } else { 1000 };
                let found = within(polls, |cx| Pin::new(&mut reader).poll_complete(cx));
                assert!(found.is_none_or(|found| found.ok() == expected), "{from:?}");
                continue;
            }
            let is_buffered = roll(2) == 0;
            let found = within(polls, |cx| match is_buffered {
                true => Pin::new(&mut reader)
                    .poll_fill_buf(cx)
                    .map_ok(<[u8]>::to_vec),
                false => poll_read(&mut reader, cx, 30),
            });
            if let Some(bytes) = found.transpose().unwrap() {
                let rest = cursor.fill_buf().unwrap();
                assert!(rest.starts_with(&bytes) && bytes.is_empty() == rest.is_empty());
                Pin::new(&mut reader).consume(if is_buffered { bytes.len() } else { 0 });
                cursor.consume(bytes.len());
                total += bytes.len();
            }
        }
    }
    assert!(total > 1000, "only {total} bytes were read");
}
