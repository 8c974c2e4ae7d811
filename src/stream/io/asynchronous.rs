//! The sealed stream over tokio's traits.

use super::reading::{Format, Reading};
use super::{locate::Locator, window::needs_a_seek, writing::Writing};
use crate::Key;
#[cfg(feature = "getrandom")]
use crate::stream::Options;
use core::pin::Pin;
use core::task::{Context, Poll, ready};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use tokio::io::{AsyncBufRead, AsyncRead, AsyncSeek, AsyncWrite, ReadBuf};

/// An async stream as a blocking one that gives `WouldBlock` where it is not ready.
struct Polled<'a, 'c, T> {
    inner: &'a mut T,
    context: &'a mut Context<'c>,
    /// Tells that from a `WouldBlock` of the stream's own, after which nobody would wake the task.
    is_pending: bool,
}

impl<T> Polled<'_, '_, T> {
    fn poll<V>(
        &mut self,
        call: impl FnOnce(&mut T, &mut Context<'_>) -> Poll<io::Result<V>>,
    ) -> io::Result<V> {
        let Poll::Ready(outcome) = call(self.inner, self.context) else {
            self.is_pending = true;
            return Err(ErrorKind::WouldBlock.into());
        };
        outcome
    }
}

fn polling<T, V>(
    inner: &mut T,
    context: &mut Context<'_>,
    work: impl FnOnce(&mut Polled<'_, '_, T>) -> io::Result<V>,
) -> Poll<io::Result<V>> {
    let polled = &mut Polled {
        inner,
        context,
        is_pending: false,
    };
    let outcome = work(polled);
    if polled.is_pending {
        Poll::Pending
    } else {
        Poll::Ready(outcome)
    }
}

/// [`Writer`](super::Writer) for tokio. **End it with `shutdown`**, which finishes the stream and then shuts
/// the inner writer down.
///
/// A `write`, `flush` or `shutdown` that is cancelled loses nothing, and can be repeated. tokio's own
/// `write_all` cannot say how much it took, and this type cannot see that it was cancelled. So after one
/// is, drop the writer and do not shut it down; or use `write_all_buf`, which keeps count.
///
/// An inner writer that is not `Unpin` can go in `Box::pin`.
#[must_use = "a stream is truncated unless it is shut down"]
pub struct AsyncWriter<W> {
    inner: W,
    writing: Writing,
    /// Whether all of the stream has been sent. An inner writer that is shutting down may refuse a flush.
    is_finished: bool,
}

impl<W: AsyncWrite + Unpin> AsyncWriter<W> {
    /// As [`Writer::new`](super::Writer::new).
    ///
    /// # Errors
    ///
    /// If the operating system gives no random bytes.
    #[cfg(feature = "getrandom")]
    pub fn new(inner: W, key: &Key, associated_data: &[u8]) -> io::Result<Self> {
        Self::with_options(inner, key, associated_data, Options::new())
    }

    /// As [`Writer::with_options`](super::Writer::with_options).
    ///
    /// # Errors
    ///
    /// Those of `new`, and `InvalidInput` if the segment length is 0 or over 64 KiB.
    #[cfg(feature = "getrandom")]
    pub fn with_options(
        inner: W,
        key: &Key,
        associated_data: &[u8],
        options: Options,
    ) -> io::Result<Self> {
        let writing = Writing::sealed(key, associated_data, options)?;
        Ok(Self {
            inner,
            writing,
            is_finished: false,
        })
    }

    /// The inner writer.
    pub fn get_ref(&self) -> &W {
        &self.inner
    }

    /// The inner writer. Bytes that are written to it would alter the stream.
    pub fn get_mut(&mut self) -> &mut W {
        &mut self.inner
    }

    /// Gives back the inner writer. Before `shutdown` has succeeded, that leaves the stream truncated.
    pub fn into_inner(self) -> W {
        self.inner
    }
}

impl<W: AsyncWrite + Unpin> Write for Polled<'_, '_, W> {
    fn write(&mut self, data: &[u8]) -> io::Result<usize> {
        self.poll(|inner, context| Pin::new(inner).poll_write(context, data))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.poll(|inner, context| Pin::new(inner).poll_flush(context))
    }
}

impl<W: AsyncWrite + Unpin> AsyncWrite for AsyncWriter<W> {
    fn poll_write(
        self: Pin<&mut Self>,
        context: &mut Context<'_>,
        data: &[u8],
    ) -> Poll<io::Result<usize>> {
        let Self { inner, writing, .. } = Pin::into_inner(self);
        polling(inner, context, |inner| writing.write(inner, data, false))
    }

    fn poll_flush(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        let Self { inner, writing, .. } = Pin::into_inner(self);
        polling(inner, context, |inner| writing.flush(inner))
    }

    fn poll_shutdown(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<()>> {
        let Self {
            inner,
            writing,
            is_finished,
        } = Pin::into_inner(self);
        if !*is_finished {
            ready!(polling(inner, context, |inner| writing.finish(inner)))?;
            *is_finished = true;
        }
        Pin::new(inner).poll_shutdown(context)
    }
}

/// [`Reader`](super::Reader) for tokio, with buffering and, if the inner reader has it, seeking.
///
/// A `read`, `fill_buf` or `seek` that is cancelled loses nothing; the seek takes effect all the same.
/// tokio's own `read_exact` drops the bytes that it had when it is cancelled, which this type cannot see.
/// After one is, seek to where it began.
///
/// An inner reader that is not `Unpin` can go in `Box::pin`.
pub struct AsyncReader<R> {
    source: Source<R>,
    reading: Reading,
    /// A seek of the caller's that has been started.
    seeking: Option<SeekFrom>,
}

type PollSeek<R> = fn(&mut Source<R>, &mut Context<'_>, SeekFrom) -> Poll<io::Result<u64>>;

/// The inner reader. A read may have to move it, but only a seek can show that it is able to.
struct Source<R> {
    inner: R,
    seek: Option<PollSeek<R>>,
    /// A seek of the inner reader's that has been started.
    seeking: Option<SeekFrom>,
}

impl<R: AsyncSeek + Unpin> Source<R> {
    fn poll_seek(&mut self, context: &mut Context<'_>, from: SeekFrom) -> Poll<io::Result<u64>> {
        if self.seeking != Some(from) {
            // Whatever was under way must end first, and nobody wants its result any more.
            let _ = ready!(Pin::new(&mut self.inner).poll_complete(context));
            self.seeking = None;
            Pin::new(&mut self.inner).start_seek(from)?;
            self.seeking = Some(from);
        }
        let outcome = ready!(Pin::new(&mut self.inner).poll_complete(context));
        self.seeking = None;
        Poll::Ready(outcome)
    }
}

impl<R: AsyncRead + Unpin> Read for Polled<'_, '_, Source<R>> {
    fn read(&mut self, out: &mut [u8]) -> io::Result<usize> {
        if let Some(from) = self.inner.seeking {
            self.seek(from)?;
        }
        let out = &mut ReadBuf::new(out);
        self.poll(|source, context| Pin::new(&mut source.inner).poll_read(context, out))?;
        Ok(out.filled().len())
    }
}

impl<R> Seek for Polled<'_, '_, Source<R>> {
    fn seek(&mut self, from: SeekFrom) -> io::Result<u64> {
        let seek = self.inner.seek.ok_or_else(needs_a_seek)?;
        self.poll(|source, context| seek(source, context, from))
    }
}

impl<R: AsyncRead + Unpin> AsyncReader<R> {
    /// As [`Reader::new`](super::Reader::new).
    ///
    /// # Errors
    ///
    /// None today.
    pub fn new(inner: R, key: &Key, associated_data: &[u8]) -> io::Result<Self> {
        let source = Source {
            inner,
            seek: None,
            seeking: None,
        };
        let reading = Reading::new(Format::Sealed(Locator::new(key, associated_data)));
        Ok(Self {
            source,
            reading,
            seeking: None,
        })
    }

    /// The inner reader.
    pub fn get_ref(&self) -> &R {
        &self.source.inner
    }

    /// The inner reader. Bytes that are read from it would be missed.
    pub fn get_mut(&mut self) -> &mut R {
        &mut self.source.inner
    }

    /// Gives back the inner reader. What has been read ahead from it is lost.
    pub fn into_inner(self) -> R {
        self.source.inner
    }

    fn poll_seek(&mut self, context: &mut Context<'_>) -> Poll<io::Result<u64>> {
        if let Some(from) = self.seeking {
            let outcome = ready!(polling(&mut self.source, context, |source| self
                .reading
                .seek(source, from)));
            self.seeking = None;
            outcome?;
        }
        Poll::Ready(Ok(self.reading.position))
    }

    fn poll_fill(&mut self, context: &mut Context<'_>, wanted: usize) -> Poll<io::Result<usize>> {
        ready!(self.poll_seek(context))?;
        polling(&mut self.source, context, |source| {
            self.reading.fill(source, wanted, &mut [])
        })
    }
}

impl<R: AsyncRead + Unpin> AsyncRead for AsyncReader<R> {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        out: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        if let wanted @ 1.. = out.remaining() {
            ready!(self.poll_fill(context, wanted))?;
            self.reading.give(wanted, |_, bytes| out.put_slice(bytes));
        }
        Poll::Ready(Ok(()))
    }
}

impl<R: AsyncRead + Unpin> AsyncBufRead for AsyncReader<R> {
    fn poll_fill_buf(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<&[u8]>> {
        let this = Pin::into_inner(self);
        this.poll_fill(context, 1)
            .map_ok(|_| this.reading.available())
    }

    fn consume(mut self: Pin<&mut Self>, amount: usize) {
        self.reading.position += amount.min(self.reading.available().len()) as u64;
    }
}

impl<R: AsyncRead + AsyncSeek + Unpin> AsyncSeek for AsyncReader<R> {
    fn start_seek(mut self: Pin<&mut Self>, from: SeekFrom) -> io::Result<()> {
        self.source.seek = Some(Source::poll_seek);
        self.seeking = Some(from);
        Ok(())
    }

    fn poll_complete(mut self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<io::Result<u64>> {
        self.poll_seek(context)
    }
}

opaque_debug!([W] AsyncWriter<W>);
opaque_debug!([R] AsyncReader<R>);
