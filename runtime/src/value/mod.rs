//! The Variant, and the strings and arrays that it can hold.
//!
//! Compiled code reads and writes these layouts directly, through the offsets that each type publishes.

pub mod array;
pub mod census;
mod heap;
pub(crate) mod short;
mod string;
mod tail;
mod variable;
mod variant;

pub use array::{Array, Bound};
pub(crate) use heap::{Counted, try_box, try_vec, without_recursion};
pub use string::{Str, bytes_of};
pub use tail::Tail;
pub use variable::Variable;
pub use variant::{Decimal, Tag, Value, View};
