//! `ADODB.Stream`: bytes in memory, read and written as they are or as text in a character set.

use std::borrow::Cow;
use std::cell::RefCell;
use std::io::{ErrorKind, Read};
use std::rc::Rc;

use vbsc_runtime::{
    Call, Dispatch, Engine, Error, ErrorCode, Object, Phrase, Result, Str, Value, View, members, memory,
};

use super::charset::Charset;
use super::unserved;
use crate::context::Context;
use crate::errors::hresult;
use crate::text::{CR, CRLF, LF};

members! {
    enum Member {
        Type, Charset, LineSeparator, Mode, Position, State, Size, EOS, Open, Close, Cancel, Flush, SetEOS, Read, ReadText,
        SkipLine, Write, WriteText, CopyTo, LoadFromFile, SaveToFile,
    }
}

#[derive(Clone, Copy)]
enum Failure {
    InvalidArgument = 3001,
    CannotOpen = 3002,
    CannotWrite = 3004,
    IllegalOperation = 3219,
    Closed = 3704,
    AlreadyOpen = 3705,
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Error {
        let description = match failure {
            Failure::InvalidArgument => {
                "Arguments are of the wrong type, are out of acceptable range, or are in conflict with one another."
            }
            Failure::CannotOpen => "File could not be opened.",
            Failure::CannotWrite => "Write to file failed.",
            Failure::IllegalOperation => "Operation is not allowed in this context.",
            Failure::Closed => "Operation is not allowed when the object is closed.",
            Failure::AlreadyOpen => "Operation is not allowed when the object is open.",
        };
        Error::new(ErrorCode(failure as i32)).described(description).with_source("ADODB.Stream")
    }
}

const BINARY: i32 = 1;
const TEXT: i32 = 2;
const ALL: i32 = -1;
const LINE: i32 = -2;
const READ_ONLY_MODE: i32 = 1;

pub struct Stream {
    context: Rc<Context>,
    state: RefCell<State>,
}

struct State {
    is_open: bool,
    kind: i32,
    mode: i32,
    charset: Charset,
    charset_name: Str,
    /// A character, or -1 for CRLF.
    separator: i32,
    bytes: Vec<u8>,
    position: usize,
}

fn require(condition: bool, failure: Failure) -> Result<()> {
    if condition { Ok(()) } else { Err(failure.into()) }
}

impl State {
    fn opened(&mut self) -> Result<&mut State> {
        require(self.is_open, Failure::Closed).map(|()| self)
    }

    fn opened_as(&mut self, kind: i32) -> Result<&mut State> {
        require(self.opened()?.kind == kind, Failure::IllegalOperation).map(|()| self)
    }

    fn separator(&self) -> &'static [u16] {
        match self.separator {
            10 => &[LF],
            13 => &[CR],
            _ => CRLF,
        }
    }

    fn read(&mut self, count: i32) -> Result<&[u8]> {
        require(count >= ALL, Failure::InvalidArgument)?;
        let start = self.position;
        self.position = usize::try_from(count).map_or(usize::MAX, |count| start + count).min(self.bytes.len());
        Ok(&self.bytes[start..self.position])
    }

    fn read_text(&mut self, count: i32) -> Result<Vec<u16>> {
        require(count >= LINE, Failure::InvalidArgument)?;
        if self.position == 0 && self.bytes.starts_with(self.charset.mark()) {
            self.position = self.charset.mark().len();
        }
        let (charset, rest) = (self.charset, &self.bytes[self.position..]);
        let mut separator = Vec::new();
        let mut len = rest.len();
        if count == LINE {
            charset.encode(self.separator(), &mut separator);
            len = (0..len).step_by(charset.width()).find(|&at| rest[at..].starts_with(&separator)).unwrap_or(len);
        }
        let wanted = usize::try_from(count).unwrap_or(usize::MAX);
        let mut units = Vec::new();
        units.try_reserve(wanted.min(len) + 8).map_err(|_| ErrorCode::OUT_OF_STRING_SPACE)?;
        // No byte makes more than one unit, so this takes as many as units are wanted, and more to finish a character.
        let (mut used, mut offered) = (0, 0_usize);
        while units.len() < wanted && used < len {
            offered = offered.saturating_add((wanted - units.len()).saturating_mul(charset.width())).min(len);
            used += charset.decode(&rest[used..offered], offered == len, &mut units);
        }
        self.position += (used + separator.len()).min(rest.len());
        Ok(units)
    }

    fn write(&mut self, bytes: &[u8]) -> Result<()> {
        if self.mode == READ_ONLY_MODE {
            return Err(ErrorCode::PERMISSION_DENIED.into());
        }
        let (replacing, adding) = bytes.split_at(bytes.len().min(self.bytes.len() - self.position));
        memory::check()?;
        self.bytes.try_reserve(adding.len()).map_err(|_| ErrorCode::OUT_OF_MEMORY)?;
        self.bytes[self.position..][..replacing.len()].copy_from_slice(replacing);
        self.bytes.extend_from_slice(adding);
        self.position += bytes.len();
        Ok(())
    }

    fn write_text(&mut self, text: &[u16], ends_line: bool) -> Result<()> {
        // No unit takes more than four bytes, in a vector that doubles.
        memory::ensure(8 * text.len())?;
        let mut bytes = if self.position == 0 { self.charset.mark().to_vec() } else { Vec::new() };
        self.charset.encode(text, &mut bytes);
        self.charset.encode(if ends_line { self.separator() } else { &[] }, &mut bytes);
        self.write(&bytes)
    }

    fn get(&mut self, member: Member) -> Result<Value> {
        let long = |number: usize| i32::try_from(number).map_err(|_| ErrorCode::OVERFLOW);
        Ok(match member {
            Member::Type => self.kind.into(),
            Member::Charset => self.charset_name.clone().into(),
            Member::LineSeparator => self.separator.into(),
            Member::Mode => self.mode.into(),
            Member::Position => long(self.opened()?.position)?.into(),
            Member::Size => long(self.opened()?.bytes.len())?.into(),
            Member::EOS => (self.opened()?.position == self.bytes.len()).into(),
            _ => i32::from(self.is_open).into(),
        })
    }

    fn set(&mut self, member: Member, number: i32) -> Result<()> {
        match member {
            Member::Type => {
                require(matches!(number, BINARY | TEXT), Failure::InvalidArgument)?;
                require(self.position == 0, Failure::IllegalOperation).map(|()| self.kind = number)
            }
            Member::LineSeparator => {
                require(matches!(number, -1 | 10 | 13), Failure::InvalidArgument).map(|()| self.separator = number)
            }
            Member::Mode => require(!self.is_open, Failure::AlreadyOpen).map(|()| self.mode = number),
            _ => {
                let position = usize::try_from(number).map_err(|_| Failure::InvalidArgument)?;
                if position > self.opened()?.bytes.len() {
                    return Err(Error::new(hresult(0x8007_0057)).described("The parameter is incorrect."));
                }
                self.position = position;
                Ok(())
            }
        }
    }
}

impl Stream {
    pub fn object(context: &Rc<Context>) -> Object {
        let state = State {
            is_open: false,
            kind: TEXT,
            mode: 0,
            charset: Charset::UNICODE,
            charset_name: "Unicode".into(),
            separator: -1,
            bytes: Vec::new(),
            position: 0,
        };
        Object::new(Stream { context: context.clone(), state: RefCell::new(state) })
    }

    fn set_charset(&self, name: Str) -> Result<()> {
        let mut state = self.state.borrow_mut();
        require(state.position == 0 && state.kind == TEXT, Failure::IllegalOperation)?;
        let wanted = memory::to_string(&name)?;
        let unknown = || Error::from(Failure::InvalidArgument).about(format!("there is no character set {name}"));
        state.charset = Charset::named(&wanted).ok_or_else(unknown)?;
        state.charset_name = name;
        Ok(())
    }

    fn copy_to(&self, target: &Object, count: i32) -> Result<()> {
        let target = &target.downcast_ref::<Stream>().ok_or(Failure::InvalidArgument)?.state;
        // The target may be this very stream, so each borrow ends before the next starts.
        let kind = |state: &RefCell<State>| state.borrow_mut().opened().map(|state| state.kind);
        let kinds = (kind(&self.state)?, kind(target)?);
        require(count >= ALL && kinds != (BINARY, TEXT), Failure::InvalidArgument)?;
        if kinds == (TEXT, TEXT) {
            let text = self.state.borrow_mut().read_text(count)?;
            return target.borrow_mut().write_text(&text, false);
        }
        let bytes = Str::from_bytes(self.state.borrow_mut().read(count)?)?;
        target.borrow_mut().write(bytes.as_bytes())
    }

    fn load(&self, written: &[u16]) -> Result<()> {
        memory::check()?;
        let (files, mut state) = (&self.context.files, self.state.borrow_mut());
        let state = state.opened()?;
        let failure = || Error::from(Failure::CannotOpen).about(String::from_utf16_lossy(written));
        let found = files.look_up_for_reading(written).map_err(|_| failure())?;
        let mut bytes = Vec::new();
        files.read(&found).map_err(|_| failure())?.read_to_end(&mut bytes).map_err(|error| match error.kind() {
            ErrorKind::OutOfMemory => ErrorCode::OUT_OF_MEMORY.into(),
            _ => failure(),
        })?;
        (state.bytes, state.position) = (bytes, 0);
        Ok(())
    }

    fn save(&self, written: &[u16], option: i32) -> Result<()> {
        let (files, mut state) = (&self.context.files, self.state.borrow_mut());
        let state = state.opened()?;
        require(matches!(option, 1 | 2), Failure::InvalidArgument)?;
        let failure = |cause: &dyn std::fmt::Display| {
            Error::from(Failure::CannotWrite).about(format!("{}: {cause}", String::from_utf16_lossy(written)))
        };
        let found = files.look_up(written).map_err(|error| failure(&error))?;
        files.save(&found, &state.bytes, option == 2).map_err(|error| failure(&error))?;
        state.position = 0;
        Ok(())
    }
}

impl Dispatch for Stream {
    fn type_name(&self) -> Cow<'_, str> {
        "Stream".into()
    }

    fn invoke(&self, engine: &Engine, call: Call<'_>) -> Result<Value> {
        // Every argument is converted before this is called, since converting can run script code.
        let state = || self.state.borrow_mut();
        match call.member.and_then(Member::named).ok_or(ErrorCode::NO_SUCH_MEMBER)? {
            member @ (Member::Type | Member::LineSeparator | Member::Mode | Member::Position) => {
                let Some(number) = call.assigned(engine)? else { return state().get(member) };
                state().set(member, number)?;
            }
            Member::Charset => match call.assigned(engine)? {
                Some(name) => self.set_charset(name)?,
                None => return state().get(Member::Charset),
            },
            member @ (Member::State | Member::Size | Member::EOS) => {
                return call.no_arguments().and(state().get(member));
            }
            Member::Open => {
                let arguments = call.method(engine, 0..=5)?;
                if !arguments.or(0, Str::empty())?.is_empty() {
                    return Err(unserved(&self.context, ErrorCode::ACTION_NOT_SUPPORTED, "a stream opened on a URL"));
                }
                require(!std::mem::replace(&mut state().is_open, true), Failure::AlreadyOpen)?;
            }
            member @ (Member::Close | Member::Cancel | Member::Flush | Member::SetEOS | Member::SkipLine) => {
                call.no_arguments()?;
                let mut state = state();
                let state = state.opened()?;
                match member {
                    Member::Close => (state.is_open, state.bytes, state.position) = (false, Vec::new(), 0),
                    Member::SetEOS => state.bytes.truncate(state.position),
                    Member::SkipLine => _ = state.opened_as(TEXT)?.read_text(LINE)?,
                    _ => {}
                }
            }
            Member::Read => {
                let count = call.method(engine, 0..=1)?.or(0, ALL)?;
                let bytes = Str::from_bytes(state().opened_as(BINARY)?.read(count)?)?;
                return Ok(if bytes.byte_len() == 0 { Value::NULL } else { Value::bytes(bytes) });
            }
            Member::ReadText => {
                let count = call.method(engine, 0..=1)?.or(0, ALL)?;
                return Ok(Str::from_units(&state().opened_as(TEXT)?.read_text(count)?)?.into());
            }
            Member::Write => {
                let value = call.method(engine, 1..=1)?.arg(0)?.hold();
                state().opened_as(BINARY)?;
                let View::Bytes(bytes) = value.view() else { return Err(Failure::InvalidArgument.into()) };
                state().write(bytes.as_bytes())?;
            }
            Member::WriteText => {
                let arguments = call.method(engine, 1..=2)?;
                let (text, option) = (arguments.required::<Str>(0)?, arguments.or::<i32>(1, 0)?);
                require(matches!(option, 0 | 1), Failure::InvalidArgument)?;
                state().opened_as(TEXT)?.write_text(&text, option == 1)?;
            }
            Member::CopyTo => {
                let arguments = call.method(engine, 1..=2)?;
                self.copy_to(&arguments.required(0)?, arguments.or(1, ALL)?)?;
            }
            Member::LoadFromFile => self.load(&call.method(engine, 1..=1)?.required::<Phrase>(0)?)?,
            Member::SaveToFile => {
                let arguments = call.method(engine, 1..=2)?;
                self.save(&arguments.required::<Phrase>(0)?, arguments.or(1, 1)?)?;
            }
        }
        Ok(Value::EMPTY)
    }
}
