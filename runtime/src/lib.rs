//! What VBScript's values are and what every operation on them means, with the interpreter for late text.
//!
//! Compiled code and the interpreter both call into this crate, so neither has a meaning of its own for anything. It
//! knows nothing of Cranelift and reaches the outside world only through a [`Host`]. A script's state is in its
//! [`Engine`]; one thread runs an engine, so reference counts are not atomic.

pub mod builtins;
mod classes;
mod collections;
pub mod compiled;
pub mod convert;
mod dictionary;
pub mod embed;
mod engine;
mod error;
mod exec;
mod host;
mod interpreter;
pub mod locale;
pub mod memory;
pub mod object;
pub mod operators;
mod parameters;
mod regexp;
pub mod script;
pub mod value;

pub use dictionary::Dictionary;
pub use engine::Engine;
pub use error::{Error, Fault, Halt, Location, Result};
pub use host::{Button, Host, InputBox, MessageBox};
pub use interpreter::listing as list_bytecode;
pub use object::{Access, Arg, Args, Call, Dispatch, Enumerator, Name, Object};
pub use parameters::{Parameter, Parameters, Phrase};
pub use regexp::RegExp;
pub use value::{Array, Bound, Str, Tag, Value, Variable, View};
pub use vbsc_frontend::error_code::ErrorCode;
