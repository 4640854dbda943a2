//! How an object written in Rust takes its arguments: as an Automation object would, with the same errors.

use std::ops::RangeInclusive;

use crate::{Access, Arg, Args, Call, Engine, ErrorCode, Object, Result, Str, Tag, Value, convert, memory};

/// Arguments whose number has been checked. Reading one can run script code, so read them before borrowing any state.
#[derive(Clone, Copy)]
pub struct Parameters<'a> {
    engine: &'a Engine,
    args: Args<'a>,
}

impl<'a> Call<'a> {
    /// Takes this as a use of a method, or of a read-only property.
    #[inline(always)]
    pub fn method(self, engine: &'a Engine, arity: RangeInclusive<usize>) -> Result<Parameters<'a>> {
        if self.access != Access::Get || !arity.contains(&self.args.len()) {
            return Err(ErrorCode::WRONG_ARGUMENT_COUNT.into());
        }
        Ok(Parameters { engine, args: self.args })
    }

    /// Takes this as a read of a property that has no index, or a call with no arguments.
    #[inline]
    pub fn no_arguments(self) -> Result<()> {
        if self.access != Access::Get || !self.args.is_empty() {
            return Err(ErrorCode::WRONG_ARGUMENT_COUNT.into());
        }
        Ok(())
    }

    /// Takes this as a use of a writable property with so many indices. Gives them, and the value if one is assigned.
    #[inline(always)]
    pub fn indexed(self, engine: &'a Engine, indices: usize) -> Result<(Parameters<'a>, Option<Arg<'a>>)> {
        if self.args.len() != indices + usize::from(self.access != Access::Get) {
            return Err(ErrorCode::WRONG_ARGUMENT_COUNT.into());
        }
        Ok((Parameters { engine, args: &self.args[..indices] }, self.args.get(indices).copied()))
    }

    /// Takes this as a use of a writable property with no index. Gives the new value, or `None` for a read.
    #[inline]
    pub fn assigned<T: Parameter>(self, engine: &'a Engine) -> Result<Option<T>> {
        self.indexed(engine, 0)?.1.map(|value| T::from_arg(engine, value)).transpose()
    }
}

impl<'a> Parameters<'a> {
    /// The argument at `index`, unless it is omitted.
    #[inline]
    pub fn given(self, index: usize) -> Option<Arg<'a>> {
        // SAFETY: no script code runs.
        self.args.get(index).copied().filter(|arg| !unsafe { arg.peek() }.is_missing())
    }

    #[inline]
    pub fn arg(self, index: usize) -> Result<Arg<'a>> {
        self.given(index).ok_or_else(|| ErrorCode::ARGUMENT_NOT_OPTIONAL.into())
    }

    #[inline(always)]
    pub fn required<T: Parameter>(self, index: usize) -> Result<T> {
        T::from_arg(self.engine, self.arg(index)?)
    }

    #[inline]
    pub fn optional<T: Parameter>(self, index: usize) -> Result<Option<T>> {
        self.given(index).map(|arg| T::from_arg(self.engine, arg)).transpose()
    }

    #[inline]
    pub fn or<T: Parameter>(self, index: usize, default: T) -> Result<T> {
        Ok(self.optional(index)?.unwrap_or(default))
    }

    #[inline]
    pub fn count(self) -> usize {
        self.args.len()
    }
}

/// A type that a parameter can be declared as.
pub trait Parameter: Sized {
    fn from_arg(engine: &Engine, arg: Arg<'_>) -> Result<Self>;
}

/// A Variant, fit for storing.
impl Parameter for Value {
    #[inline]
    fn from_arg(_: &Engine, arg: Arg<'_>) -> Result<Value> {
        arg.copy()
    }
}

impl Parameter for Object {
    fn from_arg(_: &Engine, arg: Arg<'_>) -> Result<Object> {
        arg.hold().as_object().cloned().ok_or_else(|| ErrorCode::TYPE_MISMATCH.into())
    }
}

/// For a name or a path. A lone surrogate becomes U+FFFD.
impl Parameter for String {
    fn from_arg(engine: &Engine, arg: Arg<'_>) -> Result<String> {
        memory::to_string(&Str::from_arg(engine, arg)?)
    }
}

/// A name, a path or a command, which there is memory to convert, copy and quote.
pub struct Phrase(Str);

impl Parameter for Phrase {
    fn from_arg(engine: &Engine, arg: Arg<'_>) -> Result<Phrase> {
        let text = Str::from_arg(engine, arg)?;
        memory::ensure_for_text(&text).map(|()| Phrase(text))
    }
}

impl std::ops::Deref for Phrase {
    type Target = Str;

    fn deref(&self) -> &Str {
        &self.0
    }
}

macro_rules! converted {
    ($($type:ty => $convert:ident),*) => {$(
        impl Parameter for $type {
            #[inline]
            fn from_arg(engine: &Engine, arg: Arg<'_>) -> Result<$type> {
                match arg.tag() {
                    // Automation has no "Invalid use of Null".
                    Tag::Null => Err(ErrorCode::TYPE_MISMATCH.into()),
                    Tag::Object => convert::$convert(engine, &arg.hold()),
                    // SAFETY: only converting an object runs script code.
                    _ => convert::$convert(engine, unsafe { arg.peek() }),
                }
            }
        }
    )*};
}

converted!(bool => to_bool, i16 => to_integer, i32 => to_long, f64 => to_double, Str => to_str);
