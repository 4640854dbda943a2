//! The runtime as machine code sees it: the context that it is passed, the entry points that it calls, and the few
//! encodings that the two share. No operation gets a meaning here, only a calling convention.

mod collections;
mod context;
mod entry_points;
mod objects;
mod operators;
mod places;
mod program;
mod settle;
mod strings;
mod subtypes;

pub use context::{Context, Layout};
pub use entry_points::{Entry, EntryPoint, entries};
pub(crate) use program::OwnedContext;
pub use program::{Directory, Program, serialise};
pub use settle::Unsettled;
pub use strings::MAX_WHOLE_BYTES;
pub use subtypes::Subtype;
use vbsc_frontend::ir::{Literals, Position};

/// What a procedure returns in place of a tag when an error is pending.
pub const FAILED: i64 = -1;
/// Stands for the absence of a `NameId`.
pub const NO_NAME: u32 = u32::MAX;
/// The code unit that stands for the empty string.
pub const NO_CHAR: i64 = -1;
/// What a function of one character gives if it would raise.
pub const NO_ANSWER: i64 = i64::MIN;

pub fn pack_literals(Literals { left, right }: Literals) -> i64 {
    i64::from(left) | i64::from(right) << 1
}

fn unpack_literals(bits: u64) -> Literals {
    Literals { left: bits & 1 != 0, right: bits & 2 != 0 }
}

pub fn pack_position(Position { line, column }: Position) -> i64 {
    i64::from(line) | i64::from(column) << u32::BITS
}

fn unpack_position(bits: u64) -> Position {
    Position { line: bits as u32, column: (bits >> u32::BITS) as u32 }
}
