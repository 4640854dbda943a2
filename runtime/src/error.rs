//! Run-time errors. They travel as results; nothing unwinds.

use std::fmt;
use std::rc::Rc;

use vbsc_frontend::diagnostic::Diagnostic;
use vbsc_frontend::ir::Position;

use crate::{ErrorCode, Name, Str};

pub type Result<T, E = Error> = std::result::Result<T, E>;

/// A raised error. It is one pointer wide, so that a `Result<Value>` is no larger than a `Value`.
#[derive(Clone, Debug)]
pub struct Error(Box<Fault>);

#[derive(Clone, Debug)]
pub struct Fault {
    /// What `Err.Number` reads.
    pub code: ErrorCode,
    /// Replaces the code's standard message.
    pub description: Option<Str>,
    /// What the error is about, such as a variable's name. It follows the standard message, in quotes.
    pub subject: Option<Str>,
    pub source: Option<Str>,
    pub help_file: Option<Str>,
    pub help_context: Option<i32>,
    /// The innermost statement that failed, once it is known.
    pub location: Option<Location>,
    /// Set if the script is being stopped, which `On Error Resume Next` cannot prevent.
    pub halt: Option<Halt>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Location {
    pub file: Rc<str>,
    pub position: Position,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Halt {
    /// `WScript.Quit`, with its exit code.
    Quit(i32),
    /// The host stopped a script that ran too long.
    Timeout,
}

impl Error {
    /// What `Err.Source` reads for the engine's own errors.
    pub const RUNTIME_SOURCE: &str = "Microsoft VBScript runtime error";
    pub const COMPILATION_SOURCE: &str = "Microsoft VBScript compilation error";

    #[cold]
    #[inline(never)]
    pub fn new(code: ErrorCode) -> Error {
        Error(Box::new(Fault {
            code,
            description: None,
            subject: None,
            source: None,
            help_file: None,
            help_context: None,
            location: None,
            halt: None,
        }))
    }

    /// An error in text that was compiled at run time.
    pub fn compilation(code: ErrorCode) -> Error {
        Error::new(code).with_source(Error::COMPILATION_SOURCE)
    }

    pub fn from_diagnostic(diagnostic: &Diagnostic) -> Error {
        Error::compilation(diagnostic.error_code())
    }

    /// The error that a COM status code stands for. Those that VBScript has a number of its own for get that number.
    pub fn from_status(status: i32) -> Error {
        Error::new(match status as u32 {
            0x800A_0000..=0x800A_FFFF => ErrorCode(status & 0xFFFF),
            0x8000_4001 => ErrorCode::ACTION_NOT_SUPPORTED,
            0x8000_4002 => ErrorCode::NO_AUTOMATION,
            0x8002_0001 | 0x8002_0003 | 0x8002_0006 => ErrorCode::NO_SUCH_MEMBER,
            0x8002_0004 => ErrorCode::NAMED_ARGUMENT_NOT_FOUND,
            0x8002_0005 => ErrorCode::TYPE_MISMATCH,
            0x8002_0007 => ErrorCode::NAMED_ARGUMENTS_NOT_SUPPORTED,
            0x8002_0008 => ErrorCode::UNSUPPORTED_TYPE,
            0x8002_000A => ErrorCode::OVERFLOW,
            0x8002_000B => ErrorCode::SUBSCRIPT_OUT_OF_RANGE,
            0x8002_000C => ErrorCode::LOCALE_NOT_SUPPORTED,
            0x8002_000D => ErrorCode::ARRAY_LOCKED,
            0x8002_000E => ErrorCode::WRONG_ARGUMENT_COUNT,
            0x8002_000F => ErrorCode::ARGUMENT_NOT_OPTIONAL,
            0x8002_0011 => ErrorCode::NOT_A_COLLECTION,
            0x8002_0012 => ErrorCode::DIVISION_BY_ZERO,
            0x8004_0154 | 0x8004_01E3 | 0x8004_01F3 | 0x8004_01F5 | 0x8008_0005 => ErrorCode::CANNOT_CREATE_OBJECT,
            0x8004_01E6 | 0x8004_01EA => ErrorCode::FILE_OR_CLASS_NOT_FOUND,
            0x8007_0005 => ErrorCode::PERMISSION_DENIED,
            0x8007_000E => ErrorCode::OUT_OF_MEMORY,
            0x8007_0057 => ErrorCode::INVALID_CALL,
            0x8007_06BA => ErrorCode::SERVER_UNAVAILABLE,
            _ => ErrorCode(status),
        })
    }

    pub fn halt(halt: Halt) -> Error {
        let mut error = Error::new(ErrorCode(0));
        error.halt = Some(halt);
        error
    }

    #[must_use]
    pub fn described(mut self, description: impl Into<Str>) -> Error {
        self.description = Some(description.into());
        self
    }

    /// Names what the error is about, unless something nearer its cause already has.
    #[must_use]
    pub fn about(mut self, subject: impl Into<Str>) -> Error {
        self.subject.get_or_insert_with(|| subject.into());
        self
    }

    /// [`Error::about`], for what may have no name.
    #[cold]
    #[must_use]
    pub(crate) fn naming(self, name: Option<&Name>) -> Error {
        match name {
            Some(name) if self.location.is_none() => self.about(name.as_str()),
            _ => self,
        }
    }

    #[must_use]
    pub fn with_source(mut self, source: impl Into<Str>) -> Error {
        self.source = Some(source.into());
        self
    }
}

impl From<ErrorCode> for Error {
    fn from(code: ErrorCode) -> Error {
        Error::new(code)
    }
}

impl std::ops::Deref for Error {
    type Target = Fault;

    fn deref(&self) -> &Fault {
        &self.0
    }
}

impl std::ops::DerefMut for Error {
    fn deref_mut(&mut self) -> &mut Fault {
        &mut self.0
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(description) = &self.description {
            return description.fmt(f);
        }
        f.write_str(self.code.description())?;
        self.subject.as_ref().map_or(Ok(()), |subject| write!(f, ": '{subject}'"))
    }
}

impl std::error::Error for Error {}
