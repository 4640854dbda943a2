//! Strings: counted UTF-16, measured in bytes, because `MidB` and `ChrB` can leave half a character.
//!
//! A string keeps its text after its header, or is a window on the text of another. One string owns whatever room
//! follows a text, and can pass it on to a longer window. So `x = x & y` takes amortised constant time wherever `x` is
//! kept and whoever else holds it, and `Mid(s, 2)` copies nothing.

use std::alloc::{self, Layout};
use std::cell::{Cell, OnceCell, UnsafeCell};
use std::fmt::{self, Write as _};
use std::mem::{ManuallyDrop, MaybeUninit, offset_of};
use std::ptr::NonNull;

use super::{Counted, Tail, census, short};
use crate::{ErrorCode, Result, memory};

#[repr(transparent)]
pub struct Str(NonNull<Header>);

#[repr(C)]
struct Header {
    count: Counted,
    /// Aligned for `u16`.
    data: NonNull<u8>,
    bytes: Cell<u32>,
    /// How long the text may grow where it is. Never less than `bytes`.
    room: Cell<u32>,
    /// How many bytes were allocated for text at [`TEXT_OFFSET`], or [`WINDOW`], in which case the `Str` that owns the
    /// text follows the header.
    capacity: u32,
    /// The start of the text, in what would be padding. It is written while the header is borrowed.
    text: UnsafeCell<MaybeUninit<[u16; 2]>>,
}

const TEXT_OFFSET: usize = offset_of!(Header, text);
const WINDOW: u32 = u32::MAX;
/// Below this many bytes, copying is cheaper than sharing.
const SHARED_FROM: usize = 256;

thread_local! {
    static SHORT: [OnceCell<ManuallyDrop<Str>>; Str::SHORT_UNITS + 1] = const { [const { OnceCell::new() }; _] };
    /// The other strings of one code unit, by its high byte and then its low one.
    static WIDE: [OnceCell<Box<[OnceCell<Str>; 256]>>; 256] = const { [const { OnceCell::new() }; _] };
}

impl Str {
    pub const MAX_BYTES: usize = i32::MAX as usize - 1;
    /// Strings of one code unit below this are the quickest to find.
    pub const SHORT_UNITS: usize = 256;
    /// The least room for a string that has been appended to, which seldom happens only once.
    pub(crate) const LEAST_ROOM: usize = 64 - TEXT_OFFSET;

    pub const BYTES_OFFSET: usize = offset_of!(Header, bytes);
    pub const ROOM_OFFSET: usize = offset_of!(Header, room);
    pub const DATA_OFFSET: usize = offset_of!(Header, data);

    #[inline]
    pub fn empty() -> Str {
        Str::short(Str::SHORT_UNITS, &[])
    }

    #[inline]
    pub fn from_unit(unit: u16) -> Str {
        match usize::from(unit) {
            index @ ..Str::SHORT_UNITS => Str::short(index, &[unit]),
            _ => Str::wide(unit),
        }
    }

    #[inline]
    fn short(index: usize, units: &[u16]) -> Str {
        SHORT.with(|strings| Str::clone(strings[index].get_or_init(|| ManuallyDrop::new(Str::shared(units)))))
    }

    /// These are shared too, because compiled code makes them where it cannot fail, so they must not fill memory.
    fn wide(unit: u16) -> Str {
        let [high, low] = unit.to_be_bytes().map(usize::from);
        let found = WIDE.try_with(|pages| {
            let page = pages[high].get_or_init(|| Box::new([const { OnceCell::new() }; _]));
            page[low].get_or_init(|| Str::shared(&[unit])).clone()
        });
        found.unwrap_or_else(|_| Str::shared(&[unit]))
    }

    #[cold]
    fn shared(units: &[u16]) -> Str {
        census::record(-1);
        Str::small(size_of_val(units), |tail| tail.push(bytes_of(units)))
    }

    /// How many of the shared strings have a count other than their table's own one.
    pub(super) fn short_in_use() -> usize {
        let short = SHORT.with(|strings| strings.iter().filter_map(OnceCell::get).filter(|it| !it.is_unique()).count());
        let in_page =
            |page: &[OnceCell<Str>]| page.iter().filter_map(OnceCell::get).filter(|it| !it.is_unique()).count();
        short + WIDE.with(|pages| pages.iter().filter_map(OnceCell::get).map(|page| in_page(&**page)).sum::<usize>())
    }

    /// For text whose size the script does not control, which is allocated as a `Box` is.
    #[inline]
    fn small(bytes: usize, fill: impl FnOnce(&mut Tail<'_>)) -> Str {
        let string = Str::with_unchecked_capacity(bytes);
        let string = string.unwrap_or_else(|_| alloc::handle_alloc_error(Str::layout(bytes as u32)));
        // SAFETY: the string is new, and has the room.
        unsafe { string.write(bytes, fill) };
        string
    }

    #[inline(always)]
    pub fn from_units(units: &[u16]) -> Result<Str> {
        match *units {
            [] => Ok(Str::empty()),
            [unit] => Ok(Str::from_unit(unit)),
            _ => Str::copied(bytes_of(units)),
        }
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Str> {
        Str::copied(bytes)
    }

    pub fn from_utf8(text: &str) -> Result<Str> {
        if text.is_ascii() {
            return Str::written(2 * text.len(), |tail| tail.push_ascii(text.as_bytes()));
        }
        Str::build(text.encode_utf16().count(), |units| {
            units.iter_mut().zip(text.encode_utf16()).for_each(|(unit, encoded)| *unit = encoded);
        })
    }

    /// A string of `len` code units, zero until `fill` writes them.
    #[inline]
    pub fn build(len: usize, fill: impl FnOnce(&mut [u16])) -> Result<Str> {
        let string = Str::with_capacity(len.saturating_mul(2))?;
        let header = string.header();
        header.bytes.set(len as u32 * 2);
        // SAFETY: the string is new, and has room for `len` units.
        fill(unsafe {
            header.data.write_bytes(0, len * 2);
            std::slice::from_raw_parts_mut(header.data.as_ptr().cast(), len)
        });
        Ok(string)
    }

    /// An empty string that can be pushed to without moving until it has `bytes` bytes.
    #[inline(always)]
    pub fn with_capacity(bytes: usize) -> Result<Str> {
        if memory::has_run_out() {
            return Err(ErrorCode::OUT_OF_STRING_SPACE.into());
        }
        Str::with_unchecked_capacity(bytes)
    }

    /// May draw on the reserves of [`memory`].
    #[inline(always)]
    fn with_unchecked_capacity(bytes: usize) -> Result<Str> {
        if bytes > Str::MAX_BYTES {
            return Err(ErrorCode::OUT_OF_STRING_SPACE.into());
        }
        // Allocators round up to 16 bytes anyway.
        let capacity = (TEXT_OFFSET + bytes).next_multiple_of(16) - TEXT_OFFSET;
        Str::allocate(capacity.min(Str::MAX_BYTES) as u32)
    }

    #[inline]
    fn layout(capacity: u32) -> Layout {
        let size = if capacity == WINDOW { size_of::<(Header, Str)>() } else { TEXT_OFFSET + capacity as usize };
        // SAFETY: the size is far below `isize::MAX`.
        unsafe { Layout::from_size_align_unchecked(size, align_of::<Header>()) }
    }

    #[inline(always)]
    fn allocate(capacity: u32) -> Result<Str> {
        // SAFETY: the layout is not empty.
        let header = NonNull::new(unsafe { alloc::alloc(Str::layout(capacity)) }.cast::<Header>())
            .ok_or(ErrorCode::OUT_OF_STRING_SPACE)?;
        // SAFETY: the allocation starts with room for a header.
        unsafe {
            let data = header.cast::<u8>().add(TEXT_OFFSET);
            header.write(Header {
                count: Counted::one(),
                data,
                bytes: Cell::new(0),
                room: Cell::new(capacity),
                capacity,
                text: UnsafeCell::new(MaybeUninit::uninit()),
            });
        }
        census::record(1);
        Ok(Str(header))
    }

    /// A string of what `fill` pushes, which is at most `bytes` bytes.
    #[inline(always)]
    pub fn written(bytes: usize, fill: impl FnOnce(&mut Tail<'_>)) -> Result<Str> {
        let string = Str::with_capacity(bytes)?;
        // SAFETY: the string is new, and has the room.
        unsafe { string.write(bytes, fill) };
        Ok(string)
    }

    #[inline(always)]
    fn copied(bytes: &[u8]) -> Result<Str> {
        Str::written(
            bytes.len(),
            #[inline(always)]
            |tail| tail.push(bytes),
        )
    }

    /// # Safety
    /// The memory after the text must be allocated for `bytes` bytes, and be part of no string.
    #[inline(always)]
    unsafe fn write(&self, bytes: usize, fill: impl FnOnce(&mut Tail<'_>)) {
        let (header, len) = (self.header(), self.byte_len());
        // SAFETY: the caller's promise.
        let room = unsafe { std::slice::from_raw_parts_mut(header.data.add(len).as_ptr().cast(), bytes) };
        header.bytes.set((len + Tail::fill(room, fill)) as u32);
    }

    /// A window on `text`, which lies in `buffer`.
    fn window(buffer: &Str, text: *const [u8]) -> Result<Str> {
        memory::check()?;
        let window = Str::allocate(WINDOW)?;
        // SAFETY: the window is new, and has room for a `Str` after its header.
        unsafe {
            window.0.add(1).cast::<Str>().write(buffer.clone());
            (*window.0.as_ptr()).data = buffer.header().data.add(text.addr() - buffer.header().data.addr().get());
        }
        window.header().bytes.set(text.len() as u32);
        window.header().room.set(text.len() as u32);
        Ok(window)
    }

    #[inline]
    fn header(&self) -> &Header {
        // SAFETY: the handle keeps the header alive.
        unsafe { self.0.as_ref() }
    }

    /// The string that owns this window's text.
    #[inline]
    fn buffer(&self) -> Option<&Str> {
        // SAFETY: a window has its buffer after its header.
        (self.header().capacity == WINDOW).then(|| unsafe { self.0.add(1).cast().as_ref() })
    }

    #[inline]
    pub fn byte_len(&self) -> usize {
        self.header().bytes.get() as usize
    }

    #[inline]
    pub fn as_bytes(&self) -> &[u8] {
        // SAFETY: the text is initialised, and no string that is shared or borrowed ever changes.
        unsafe { std::slice::from_raw_parts(self.header().data.as_ptr(), self.byte_len()) }
    }

    /// The whole code units, without an odd last byte.
    #[inline]
    pub fn as_units(&self) -> &[u16] {
        // SAFETY: as for `as_bytes`, and the text is aligned.
        unsafe { std::slice::from_raw_parts(self.header().data.as_ptr().cast(), self.byte_len() / 2) }
    }

    #[inline]
    pub(crate) fn is_unique(&self) -> bool {
        self.header().count.get() == 1
    }

    #[inline]
    pub fn is_same(&self, other: &Str) -> bool {
        self.0 == other.0
    }

    /// The code units in `range`. Most of a long string is shared, not copied.
    #[inline(always)]
    pub fn slice(&self, range: std::ops::Range<usize>) -> Result<Str> {
        let units = &self.as_units()[range];
        let bytes = bytes_of(units);
        if bytes.len() == self.byte_len() {
            return Ok(self.clone());
        }
        if bytes.len() < SHARED_FROM { Str::from_units(units) } else { self.long_part(bytes) }
    }

    /// The same text, in a string that keeps little else alive.
    pub(crate) fn compact(&self) -> Result<Str> {
        let is_compact =
            self.buffer().is_none() && self.header().capacity as usize <= 2 * self.byte_len() + Str::LEAST_ROOM;
        if is_compact { Ok(self.clone()) } else { Str::copied(self.as_bytes()) }
    }

    /// A window keeps its whole buffer alive, so a small share of one is copied.
    #[inline(never)]
    fn long_part(&self, bytes: &[u8]) -> Result<Str> {
        let buffer = self.buffer().unwrap_or(self);
        if bytes.len() < buffer.header().capacity as usize / 4 {
            Str::copied(bytes)
        } else {
            Str::window(buffer, bytes)
        }
    }

    #[inline]
    pub fn push_units(&mut self, units: &[u16]) -> Result<()> {
        self.append(&[bytes_of(units)])
    }

    #[inline]
    pub fn push_str(&mut self, other: &Str) -> Result<()> {
        self.append(&[other.as_bytes()])
    }

    /// Adds all of `parts`, or fails and adds none. Other references to the old string do not see them.
    #[inline]
    pub fn append(&mut self, parts: &[&[u8]]) -> Result<()> {
        self.extend(parts.iter().map(|part| part.len()).sum(), |tail| parts.iter().for_each(|part| tail.push(part)))
    }

    /// Like [`Str::append`], for what `fill` pushes, which is at most `bytes` bytes.
    #[inline(always)]
    pub fn extend(&mut self, bytes: usize, fill: impl FnOnce(&mut Tail<'_>)) -> Result<()> {
        let (header, total) = (self.header(), self.byte_len().saturating_add(bytes));
        if header.count.get() != 1 || total > header.room.get() as usize {
            self.make_room(total)?;
        }
        // SAFETY: the string is this handle's alone, and has the room.
        unsafe { self.write(bytes, fill) };
        Ok(())
    }

    /// Makes this the only handle to a string of the same text that may be written up to `total` bytes.
    #[inline(never)]
    fn make_room(&mut self, total: usize) -> Result<()> {
        if total > Str::LEAST_ROOM {
            return self.make_more_room(total);
        }
        *self = self.copy_with_room(Str::LEAST_ROOM)?;
        Ok(())
    }

    #[inline(never)]
    fn make_more_room(&mut self, total: usize) -> Result<()> {
        let header = self.header();
        // What is left of a string that was cut short may grow over the rest, once nothing else can see that.
        if let Some(buffer) = self.buffer().filter(|buffer| buffer.is_unique() && self.is_unique()).map(Str::header) {
            let room = buffer.capacity as usize - (header.data.addr().get() - buffer.data.addr().get());
            if total <= room {
                header.room.set(room as u32);
                return Ok(());
            }
        }
        if total >= SHARED_FROM && total <= header.room.get() as usize {
            let window = Str::window(self.buffer().unwrap_or(self), self.as_bytes())?;
            window.header().room.set(header.room.replace(header.bytes.get()));
            *self = window;
            return Ok(());
        }
        // A string that nothing else holds, or that has been appended to while something did, is being built up.
        let slack = match (header.count.get() == 1 || self.buffer().is_some(), total < SHARED_FROM) {
            (true, true) => total,
            (true, false) => total / 2,
            (false, true) => 0,
            (false, false) => total / 8,
        };
        *self = self.copy_with_room(total.max(total.saturating_add(slack).min(Str::MAX_BYTES)))?;
        Ok(())
    }

    #[inline(always)]
    pub(crate) fn copy_with_room(&self, capacity: usize) -> Result<Str> {
        Str::written(
            capacity,
            #[inline(always)]
            |tail| tail.push(self.as_bytes()),
        )
    }

    /// All of `parts`, in one allocation.
    #[inline]
    pub fn concat(parts: &[&[u8]]) -> Result<Str> {
        Str::written(parts.iter().map(|part| part.len()).sum(), |tail| parts.iter().for_each(|part| tail.push(part)))
    }

    #[inline]
    pub(crate) fn into_raw(self) -> u64 {
        ManuallyDrop::new(self).0.as_ptr() as u64
    }

    #[inline(never)]
    fn free(&mut self) {
        let layout = Str::layout(self.header().capacity);
        census::record(-1);
        // SAFETY: this was the last reference, and the layout is the one allocated.
        unsafe {
            if let Some(buffer) = self.buffer() {
                drop(std::ptr::read(buffer));
            }
            alloc::dealloc(self.0.as_ptr().cast(), layout);
        }
    }
}

/// The bytes of UTF-16 text, as [`Str::append`] takes them.
#[inline]
pub fn bytes_of(units: &[u16]) -> &[u8] {
    // SAFETY: any initialised memory can be read as bytes.
    unsafe { std::slice::from_raw_parts(units.as_ptr().cast(), size_of_val(units)) }
}

impl Clone for Str {
    #[inline]
    fn clone(&self) -> Str {
        self.header().count.add(1);
        Str(self.0)
    }
}

impl Drop for Str {
    #[inline]
    fn drop(&mut self) {
        if self.header().count.subtract(1) {
            self.free();
        }
    }
}

impl std::ops::Deref for Str {
    type Target = [u16];

    #[inline]
    fn deref(&self) -> &[u16] {
        self.as_units()
    }
}

impl Default for Str {
    fn default() -> Str {
        Str::empty()
    }
}

/// For text whose size the script does not control. Otherwise use [`Str::from_utf8`].
impl From<&str> for Str {
    fn from(text: &str) -> Str {
        if text.is_ascii() {
            return Str::small(2 * text.len(), |tail| tail.push_ascii(text.as_bytes()));
        }
        let push_all = |tail: &mut Tail<'_>| text.encode_utf16().for_each(|unit| tail.push(bytes_of(&[unit])));
        Str::small(2 * text.encode_utf16().count(), push_all)
    }
}

impl From<String> for Str {
    fn from(text: String) -> Str {
        Str::from(text.as_str())
    }
}

impl PartialEq for Str {
    #[inline(always)]
    fn eq(&self, other: &Str) -> bool {
        short::equal(self.as_bytes(), other.as_bytes())
    }
}

impl Eq for Str {}

/// A lone surrogate prints as U+FFFD.
impl fmt::Display for Str {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        char::decode_utf16(self.iter().copied())
            .try_for_each(|c| f.write_char(c.unwrap_or(char::REPLACEMENT_CHARACTER)))
    }
}

impl fmt::Debug for Str {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Debug::fmt(&self.to_string(), f)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn appending_to_one_reference_leaves_the_others_alone() {
        let mut text = Str::empty();
        let mut expected = String::new();
        let mut earlier = Vec::new();
        for step in 0..2000 {
            let piece = step.to_string();
            if step % 7 == 0 {
                let mut fork = text.clone();
                fork.push_str(&Str::from("fork")).unwrap();
                earlier.push((fork, format!("{expected}fork")));
            }
            if step % 3 == 0 {
                earlier.push((text.clone(), expected.clone()));
            }
            if step % 11 == 10 {
                text = text.slice(2..text.len()).unwrap();
                expected.drain(..2);
            }
            text.push_str(&Str::from(piece.as_str())).unwrap();
            expected += &piece;
        }
        earlier.push((text, expected));
        for (string, expected) in earlier {
            assert_eq!(string.to_string(), expected);
        }
    }

    #[test]
    fn a_string_that_is_cut_and_appended_to_seldom_moves() {
        let (mut text, mut expected, mut moves) = (Str::from("abc"), vec![97, 98, 99], 0);
        for step in 0..5000 {
            text = text.slice(1..text.len() - 1).unwrap();
            let (before, is_long) = (text.as_ptr(), text.byte_len() > 2 * SHARED_FROM);
            text.push_units(&[step; 3]).unwrap();
            moves += usize::from(is_long && text.as_ptr() != before);
            expected.pop();
            expected.extend([step; 3]);
        }
        assert_eq!(*text, expected[5000..]);
        assert!(moves < 30, "{moves}");
    }

    #[test]
    fn a_shared_long_string_grows_without_moving() {
        let mut text = Str::build(10_000, |units| units.fill(b'a'.into())).unwrap();
        text.push_units(&[1; 16]).unwrap();
        let before = text.clone();
        text.push_units(&[2]).unwrap();
        assert_eq!((text.as_ptr(), text.len(), before.len()), (before.as_ptr(), 10_017, 10_016));
    }
}
