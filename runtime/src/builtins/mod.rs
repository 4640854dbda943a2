//! The built-in functions. The frontend's table names them; this module maps each to its one implementation.
//!
//! Like Microsoft's, a function converts its arguments from last to first and only then checks their ranges, which
//! decides the error when several are wrong.

mod arguments;
mod arrays;
mod bytes;
mod characters;
mod clock;
mod dates;
mod escape;
mod format;
mod inspect;
mod math;
mod random;
mod search;
mod strings;
mod system;

use arguments::{Arguments, enter};
pub use clock::local_date;
pub(crate) use inspect::subtype;
pub use random::Random;
pub(crate) use search::find_unit;
use strings::Part;
pub use vbsc_frontend::builtins::Builtin;

use crate::{Args, Engine, Error, ErrorCode, Result, Value, convert};

/// Calls a built-in function with any number of arguments.
#[inline]
pub fn call(engine: &Engine, builtin: Builtin, args: Args<'_>) -> Result<Value> {
    struct Call<'a>(&'a Engine, Args<'a>);

    impl Caller for Call<'_> {
        type Outcome = Result<Value>;

        #[inline(always)]
        fn call<F: Function>(self) -> Result<Value> {
            call_apart::<F>(self.0, self.1)
        }
    }
    dispatch(builtin, Call(engine, args))
}

#[inline(never)]
fn call_apart<F: Function>(engine: &Engine, args: Args<'_>) -> Result<Value> {
    F::call(engine, args)
}

/// A built-in function as a type, so that a [`Caller`] can be compiled together with it.
pub(crate) trait Function {
    const BUILTIN: Builtin;

    /// Always inlined. Where the number of arguments is known, the tests for the optional ones fold away.
    fn call(engine: &Engine, args: Args<'_>) -> Result<Value>;
}

/// A way of calling built-in functions.
pub(crate) trait Caller {
    type Outcome;

    fn call<F: Function>(self) -> Self::Outcome;
}

macro_rules! implementations {
    ($($name:ident => $body:expr,)*) => {
        #[inline]
        pub(crate) fn dispatch<C: Caller>(builtin: Builtin, caller: C) -> C::Outcome {
            match builtin {
                $(Builtin::$name => {
                    #[allow(clippy::upper_case_acronyms, reason = "scripts spell them so")]
                    struct $name;

                    impl Function for $name {
                        const BUILTIN: Builtin = Builtin::$name;

                        #[inline(always)]
                        fn call(engine: &Engine, args: Args<'_>) -> Result<Value> {
                            enter::<$name>(engine, args, $body)
                        }
                    }
                    caller.call::<$name>()
                })*
            }
        }
    };
}

implementations! {
    Abs => math::abs,
    Array => arrays::array,
    Asc => characters::asc,
    AscB => bytes::asc,
    AscW => characters::asc_w,
    Atn => |args| math::real(args, libm::atan),
    CBool => |args| args.convert(0, convert::to_bool).map(Value::from),
    CByte => |args| args.convert(0, convert::to_byte).map(Value::from),
    CCur => |args| args.convert(0, convert::to_currency).map(Value::currency),
    CDate => |args| args.convert(0, convert::to_date).map(Value::date),
    CDbl => |args| args.convert(0, convert::to_double).map(Value::from),
    Chr => characters::chr,
    ChrB => bytes::chr,
    ChrW => characters::chr_w,
    CInt => |args| args.convert(0, convert::to_integer).map(Value::from),
    CLng => |args| args.convert(0, convert::to_long).map(Value::from),
    Cos => |args| math::real(args, libm::cos),
    CreateObject => system::create_object,
    CSng => |args| args.convert(0, convert::to_single).map(Value::from),
    CStr => |args| args.convert(0, convert::to_str).map(Value::from),
    Date => clock::date,
    DateAdd => dates::add,
    DateDiff => dates::difference,
    DatePart => dates::part,
    DateSerial => dates::date_serial,
    DateValue => dates::date_value,
    Day => |args| dates::field(args, dates::Interval::Day),
    Escape => escape::escape,
    Exp => math::exp,
    Filter => arrays::filter,
    Fix => |args| math::whole(args, math::Rounding::TowardsZero),
    FormatCurrency => format::currency,
    FormatDateTime => format::date_time,
    FormatNumber => format::number,
    FormatPercent => format::percent,
    GetLocale => system::get_locale,
    GetObject => system::get_object,
    GetRef => system::get_ref,
    Hex => math::digits::<4>,
    Hour => |args| dates::field(args, dates::Interval::Hour),
    InputBox => system::input_box,
    InStr => strings::in_str,
    InStrB => bytes::in_str,
    InStrRev => strings::in_str_rev,
    Int => |args| math::whole(args, math::Rounding::Down),
    IsArray => inspect::is_array,
    IsDate => inspect::is_date,
    IsEmpty => inspect::is_empty,
    IsNull => inspect::is_null,
    IsNumeric => inspect::is_numeric,
    IsObject => |args| Ok(args.get(0).is_object().into()),
    Join => arrays::join,
    LBound => |args| arrays::bound(args).map(|bound| bound.lower.into()),
    LCase => characters::lower_case,
    Left => strings::left,
    LeftB => |args| bytes::part(args, Part::Left),
    Len => |args| args.map_text(0, |text| Ok(text.len() as i32)),
    LenB => |args| args.map_text(0, |text| Ok(text.byte_len() as i32)),
    LoadPicture => system::load_picture,
    Log => math::log,
    LTrim => strings::trim::<true, false>,
    Mid => strings::mid,
    MidB => |args| bytes::part(args, Part::Mid),
    Minute => |args| dates::field(args, dates::Interval::Minute),
    Month => |args| dates::field(args, dates::Interval::Month),
    MonthName => format::month_name,
    MsgBox => system::message_box,
    Now => clock::now,
    Oct => math::digits::<3>,
    Randomize => random::randomize,
    Replace => strings::replace,
    RGB => math::rgb,
    Right => strings::right,
    RightB => |args| bytes::part(args, Part::Right),
    Rnd => random::rnd,
    Round => math::round,
    RTrim => strings::trim::<false, true>,
    ScriptEngine => |_| Ok(crate::Str::from_utf8("VBScript")?.into()),
    ScriptEngineBuildVersion => |_| Ok(16384.into()),
    ScriptEngineMajorVersion => |_| Ok(5.into()),
    ScriptEngineMinorVersion => |_| Ok(8.into()),
    Second => |args| dates::field(args, dates::Interval::Second),
    SetLocale => system::set_locale,
    Sgn => math::sign,
    Sin => |args| math::real(args, libm::sin),
    Space => characters::space,
    Split => arrays::split,
    Sqr => math::square_root,
    StrComp => strings::compare,
    String => characters::repeat,
    StrReverse => strings::reverse,
    Tan => |args| math::real(args, libm::tan),
    Time => clock::time,
    Timer => |_| Ok(clock::timer().into()),
    TimeSerial => dates::time_serial,
    TimeValue => dates::time_value,
    Trim => strings::trim::<true, true>,
    TypeName => inspect::type_name,
    UBound => |args| arrays::bound(args).map(|bound| bound.upper().into()),
    UCase => characters::upper_case,
    Unescape => escape::unescape,
    VarType => inspect::var_type,
    Weekday => dates::weekday,
    WeekdayName => format::weekday_name,
    Year => |args| dates::field(args, dates::Interval::Year),
}

/// Error 5, for an argument of the right type and the wrong value.
#[cold]
fn invalid() -> Error {
    Error::new(ErrorCode::INVALID_CALL)
}

/// A length or a count, which cannot be negative.
#[inline]
fn length(number: i32) -> Result<usize> {
    usize::try_from(number).map_err(|_| invalid())
}

/// The index of a position that counts from 1.
#[inline]
fn index(position: i32) -> Result<usize> {
    length(position.saturating_sub(1))
}

/// A count for which -1 means no limit.
#[inline]
fn limit(count: i32) -> Result<usize> {
    if count == -1 { Ok(usize::MAX) } else { length(count) }
}
