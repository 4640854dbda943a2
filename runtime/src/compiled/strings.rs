//! Entry points for joining strings. Compiled code has room made, writes each part, and then sets the length.
//!
//! Those that allocate give null if they cannot, and leave the error for the general track to raise.

use std::mem::ManuallyDrop;

use crate::convert;
use crate::value::Tail;
use crate::{Str, memory, operators};

/// The most that [`write_whole`] writes.
pub const MAX_WHOLE_BYTES: usize = "-2147483648".len() * size_of::<u16>();

pub(super) extern "C" fn string_with_room(bytes: usize) -> Option<Str> {
    memory::attempt(|| Str::with_capacity(bytes))
}

pub(super) extern "C" fn copy_with_room(text: ManuallyDrop<Str>, extra: usize) -> Option<Str> {
    memory::attempt(|| operators::continued(&text, extra, |_| {}))
}

/// Exchanges a counted reference, or Empty, for one that can be written. If that fails, the caller still has its own.
pub(super) extern "C" fn make_room(text: Option<Str>, extra: usize) -> Option<Str> {
    let Some(text) = text else { return string_with_room(extra.max(Str::LEAST_ROOM)) };
    let mut text = ManuallyDrop::new(text);
    memory::attempt(|| text.extend(extra, |_| {})).map(|()| ManuallyDrop::into_inner(text))
}

/// Gives where the text then ends.
pub(super) unsafe extern "C" fn write_string(end: *mut u8, text: ManuallyDrop<Str>) -> *mut u8 {
    // SAFETY: compiled code has had room made for the text, in another string.
    unsafe {
        Tail::fill_from(
            end,
            text.byte_len(),
            #[inline(always)]
            |tail| tail.push(text.as_bytes()),
        )
    }
}

/// Gives where the text then ends.
pub(super) unsafe extern "C" fn write_whole(end: *mut u8, whole: i32) -> *mut u8 {
    // SAFETY: compiled code has had that much room made.
    unsafe { Tail::fill_from(end, MAX_WHOLE_BYTES, |tail| convert::write_whole(whole, tail)) }
}

pub(super) extern "C" fn release_string(text: Str) {
    drop(text);
}
