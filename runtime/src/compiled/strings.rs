//! Entry points for values that are known to be strings or characters. They leave errors for the general track to
//! raise, so those that allocate give null if they cannot.
//!
//! To join strings, compiled code has room made, writes each part, and then sets the length.

use std::mem::ManuallyDrop;
use std::slice;

use super::settle::string_of_char;
use super::{Context, NO_ANSWER, NO_CHAR};
use crate::builtins::{self, Builtin};
use crate::convert::{self, Piece};
use crate::value::{Tail, short};
use crate::{Arg, Str, Value, memory, operators};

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
pub(super) unsafe extern "C" fn write_text(end: *mut u8, text: *const u8, bytes: usize) -> *mut u8 {
    // SAFETY: compiled code passes text that it keeps alive, and has had room made for it elsewhere.
    unsafe {
        Tail::fill_from(
            end,
            bytes,
            #[inline(always)]
            |tail| tail.push(slice::from_raw_parts(text, bytes)),
        )
    }
}

/// Gives where the text then ends.
pub(super) unsafe extern "C" fn write_whole(end: *mut u8, whole: i32) -> *mut u8 {
    // SAFETY: compiled code has had that much room made.
    unsafe { Tail::fill_from(end, MAX_WHOLE_BYTES, |tail| convert::write_whole(whole, tail)) }
}

pub(super) extern "C" fn order_strings(a: ManuallyDrop<Str>, b: ManuallyDrop<Str>) -> i64 {
    operators::order_strings(&a, &b) as i64
}

pub(super) unsafe extern "C" fn texts_differ(a: *const u8, b: *const u8, bytes: usize) -> u64 {
    // SAFETY: compiled code passes two texts of that length, and keeps them alive.
    unsafe { !short::equal(slice::from_raw_parts(a, bytes), slice::from_raw_parts(b, bytes)) }.into()
}

/// `InStr(text, character)`.
pub(super) extern "C" fn find_char(text: ManuallyDrop<Str>, unit: i64) -> usize {
    let found = if unit == NO_CHAR { (!text.is_empty()).then_some(0) } else { builtins::find_unit(&text, unit as u16) };
    found.map_or(0, |index| index + 1)
}

pub(super) extern "C" fn numeral_length(whole: i32) -> usize {
    Piece::Whole(whole).byte_len() / size_of::<u16>()
}

/// `position` counts from one.
pub(super) extern "C" fn numeral_char(whole: i32, position: usize) -> i64 {
    convert::unit_of_whole(whole, position - 1).map_or(NO_CHAR, i64::from)
}

/// Calls `Chr` on a code, or another function on a character. Gives a character, a payload or [`NO_ANSWER`].
pub(super) extern "C" fn char_builtin(context: &Context, builtin: Builtin, argument: i64) -> i64 {
    let argument = if builtin == Builtin::Chr { Value::from(argument as i32) } else { string_of_char(argument).into() };
    let Some(result) = memory::attempt(|| builtins::call(&context.engine, builtin, &[Arg::constant(&argument)])) else {
        return NO_ANSWER;
    };
    match result.as_str().map(Str::as_units) {
        None => result.payload() as i64,
        Some([]) => NO_CHAR,
        Some(&[unit]) => unit.into(),
        Some(_) => NO_ANSWER,
    }
}
