//! Without stable inline assembly, nested frames stand in for the loop. This is a best effort:
//! it skips the few words between the frames, and clears no register.

use core::hint::black_box;

/// Bounds the work where locals do not lie on one descending stack, as under a sanitizer.
const MOST_FRAMES: usize = 128;

/// The last frame may lie wholly past the end, and a 16-bit processor has little RAM to spare.
const FRAME_WORDS: usize = if usize::BITS == 16 { 16 } else { 128 };

#[inline(always)]
pub(super) fn stack_pointer() -> usize {
    // A shared reference would be to a constant, and not to the stack.
    core::ptr::from_mut(black_box(&mut 0u8)).addr()
}

#[inline(always)]
pub(super) fn erase(end: usize, _: super::Registers) {
    #[inline(never)]
    fn overwrite(end: usize, frames: usize) {
        let mut zeros = [0u32; FRAME_WORDS];
        if black_box(&mut zeros).as_ptr().addr() > end && frames > 0 {
            overwrite(end, frames - 1);
        }
        // Keeps the frame alive, so that the call above cannot reuse it.
        black_box(&zeros);
    }
    overwrite(end, MOST_FRAMES);
}
