//! Where a run's segments lie.

/// Segment `i` starts at byte `i * stride`. Lanes for which the bytes do not reach are idle.
#[derive(Clone, Copy)]
pub(crate) struct Strided<B> {
    pub(crate) bytes: B,
    pub(crate) stride: usize,
}

pub(crate) struct Buffers<'a> {
    /// Nothing if the output holds the input.
    pub(crate) input: Option<Strided<&'a [u8]>>,
    pub(crate) output: Strided<&'a mut [u8]>,
}

impl<'a> Buffers<'a> {
    #[inline(always)]
    pub(crate) fn in_place(bytes: &'a mut [u8], stride: usize) -> Self {
        let (input, output) = (None, Strided { bytes, stride });
        Self { input, output }
    }

    #[inline(always)]
    pub(crate) fn output(&self) -> Strided<&[u8]> {
        let (bytes, stride) = (&*self.output.bytes, self.output.stride);
        Strided { bytes, stride }
    }

    #[inline(always)]
    pub(crate) fn input(&self) -> Strided<&[u8]> {
        self.input.unwrap_or(self.output())
    }

    /// Splits off the first `count` segments.
    #[inline(always)]
    pub(crate) fn take(&mut self, count: usize) -> Self {
        let input = self.input.as_mut().map(|Strided { bytes, stride }| {
            let front;
            (front, *bytes) = bytes.split_at(bytes.len().min(count * *stride));
            Strided {
                bytes: front,
                stride: *stride,
            }
        });
        let (all, stride) = (core::mem::take(&mut self.output.bytes), self.output.stride);
        let bytes;
        (bytes, self.output.bytes) = all.split_at_mut(all.len().min(count * stride));
        let output = Strided { bytes, stride };
        Self { input, output }
    }
}
