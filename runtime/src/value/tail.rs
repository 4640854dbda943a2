//! Writing text into a string that has been made ready for it.

use std::mem::MaybeUninit;

use wide::u16x16;

use super::{bytes_of, short};

/// The room that is left after a string's text. Pushing more than was asked for is a bug, and panics.
pub struct Tail<'a>(&'a mut [MaybeUninit<u8>]);

impl<'a> Tail<'a> {
    /// Gives how many bytes at the start of `room` were initialised.
    #[inline(always)]
    pub(super) fn fill(room: &'a mut [MaybeUninit<u8>], fill: impl FnOnce(&mut Tail<'_>)) -> usize {
        let (len, mut tail) = (room.len(), Tail(room));
        fill(&mut tail);
        len - tail.0.len()
    }

    /// Gives the end of what `fill` has pushed from `start` on.
    ///
    /// # Safety
    /// There must be `bytes` bytes at `start` that nothing else uses.
    #[inline(always)]
    pub(crate) unsafe fn fill_from(start: *mut u8, bytes: usize, fill: impl FnOnce(&mut Tail<'_>)) -> *mut u8 {
        // SAFETY: the caller's promise.
        unsafe { start.add(Tail::fill(std::slice::from_raw_parts_mut(start.cast(), bytes), fill)) }
    }

    /// The caller must initialise all of the result.
    #[inline(always)]
    fn take(&mut self, bytes: usize) -> &'a mut [MaybeUninit<u8>] {
        self.0.split_off_mut(..bytes).expect("room was made for the text")
    }

    #[inline(always)]
    pub fn push(&mut self, bytes: &[u8]) {
        short::copy(bytes, self.take(bytes.len()));
    }

    /// Adds the first `len` of `bytes`. Where both sides have a whole block, that is copied, whatever `len` is.
    #[inline(always)]
    pub fn push_start<const BLOCK: usize>(&mut self, bytes: &[u8], len: usize) {
        match (bytes.first_chunk::<BLOCK>(), self.0.first_chunk_mut::<BLOCK>()) {
            (Some(from), Some(to)) if len <= BLOCK => {
                to.write_copy_of_slice(from);
                self.take(len);
            }
            _ => _ = self.take(len).write_copy_of_slice(&bytes[..len]),
        }
    }

    #[inline]
    pub fn push_repeated(&mut self, unit: u16, count: usize) {
        self.take(2 * count).as_chunks_mut::<2>().0.fill(unit.to_ne_bytes().map(MaybeUninit::new));
    }

    #[inline]
    pub fn push_ascii(&mut self, text: &[u8]) {
        for (unit, &byte) in self.take(2 * text.len()).as_chunks_mut::<2>().0.iter_mut().zip(text) {
            *unit = u16::from(byte).to_ne_bytes().map(MaybeUninit::new);
        }
    }

    /// Adds `len` code units, which `next` gives from the last to the first.
    #[inline(always)]
    pub fn push_backwards(&mut self, len: usize, mut next: impl FnMut() -> u16) {
        for unit in self.take(2 * len).as_chunks_mut::<2>().0.iter_mut().rev() {
            *unit = next().to_ne_bytes().map(MaybeUninit::new);
        }
    }

    /// Adds what `map`, which must treat every lane alike, makes of `units`.
    #[inline(always)]
    pub(crate) fn push_mapped(&mut self, units: &[u16], mut map: impl FnMut(u16x16) -> u16x16) {
        let (blocks, rest) = units.as_chunks::<{ short::UNITS }>();
        for &block in blocks {
            self.push(bytes_of(&map(block.into()).to_array()));
        }
        if !rest.is_empty() {
            short::write_lanes(map(short::lanes(rest)), self.take(2 * rest.len()));
        }
    }
}
