//! Opens a file as a `TextStream`.

use std::fs::{File, OpenOptions};
use std::io::{self, Read, Write};
use std::rc::Rc;

use vbsc_bundle::paths::Found;
use vbsc_runtime::{Arg, Engine, ErrorCode, Object, Parameter, Result};

use crate::context::Context;
use crate::errors::{At, about_path};
use crate::platform;
use crate::text::{CRLF, Encoding, Input, Output, Sink, Source, TextStream, UTF_16_MARK, flush_files};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    Read,
    Write,
    Append,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    Ansi,
    Unicode,
    /// Unicode if the file starts with the mark.
    Marked,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Creation {
    Never,
    IfMissing,
    /// The file must not exist yet.
    Always,
}

impl Parameter for Mode {
    fn from_arg(engine: &Engine, arg: Arg<'_>) -> Result<Mode> {
        match i32::from_arg(engine, arg)? {
            1 => Ok(Mode::Read),
            2 => Ok(Mode::Write),
            8 => Ok(Mode::Append),
            _ => Err(ErrorCode::INVALID_CALL.into()),
        }
    }
}

impl Parameter for Format {
    fn from_arg(engine: &Engine, arg: Arg<'_>) -> Result<Format> {
        match i32::from_arg(engine, arg)? {
            0 => Ok(Format::Ansi),
            -1 => Ok(Format::Unicode),
            -2 => Ok(Format::Marked),
            _ => Err(ErrorCode::INVALID_CALL.into()),
        }
    }
}

/// `CreateTextFile`.
pub fn create(context: &Rc<Context>, found: Found, overwrite: bool, is_unicode: bool) -> Result<Object> {
    let creation = if overwrite { Creation::IfMissing } else { Creation::Always };
    open(context, found, Mode::Write, creation, if is_unicode { Format::Unicode } else { Format::Ansi })
}

pub fn open(context: &Rc<Context>, mut found: Found, mode: Mode, creation: Creation, format: Format) -> Result<Object> {
    flush_files();
    if mode != Mode::Read {
        return open_to_write(context, found, mode, creation, format);
    }
    if creation != Creation::Never && context.files.kind(&found).is_none() {
        File::create_new(&found.path).at(&found.path)?;
        found = Found::at(found.path);
    }
    let path = &found.path;
    let is_include = context.files.carried(path).is_some_and(|file| file.is_include);
    let encoding = if is_include || format == Format::Unicode { Encoding::Utf16 } else { ansi(context) };
    let input = Input::new(context.files.read(&found)?, Source::File, path, encoding);
    let (context, path) = (context.clone(), found.path);
    Ok(TextStream::reading(input.obeying_mark(format == Format::Marked).on_invalid(move || {
        let (path, code_page) = (path.display(), context.code_page);
        let advice = "they are kept as they are; --code-page sets the encoding";
        context.console.warn_once(&format!("{path} has bytes that are not {code_page}: {advice}"));
    })))
}

fn ansi(context: &Context) -> Encoding {
    Encoding::Ansi(context.code_page)
}

fn open_to_write(context: &Context, found: Found, mode: Mode, creation: Creation, format: Format) -> Result<Object> {
    let path = &found.path;
    if context.files.carried(path).is_some() {
        if creation == Creation::Always {
            return Err(about_path(ErrorCode::FILE_ALREADY_EXISTS, path));
        }
        super::transfer::unpack(&context.files, path, mode == Mode::Append)?;
    }
    let (mut file, len) = open_exclusively(&found, mode, creation).at(path)?;
    context.files.wrote(path);
    let earlier_len = len.unwrap_or(0);
    let is_marked = || {
        let mut start = [0; 2];
        File::open(path).and_then(|mut file| file.read_exact(&mut start)).is_ok() && start == UTF_16_MARK
    };
    let is_unicode = format == Format::Unicode || (format == Format::Marked && earlier_len > 0 && is_marked());
    if is_unicode && earlier_len == 0 {
        file.write_all(&UTF_16_MARK).at(path)?;
    }
    let encoding = if is_unicode { Encoding::Utf16 } else { ansi(context) };
    let output = Output::new(Sink::File(file), path.to_owned(), encoding, CRLF, len.is_none());
    if earlier_len == 0 {
        return Ok(TextStream::writing(output, None));
    }
    let path = found.path;
    Ok(TextStream::appending(output, move || {
        Ok(Input::new(File::open(&path).at(&path)?.take(earlier_len), Source::File, path, encoding))
    }))
}

/// As on Windows, a read-only file is refused even to an administrator, and a file has one writer at a time.
///
/// Also gives the length that is left, unless this is a device or a pipe.
pub fn open_exclusively(found: &Found, mode: Mode, creation: Creation) -> io::Result<(File, Option<u64>)> {
    if creation != Creation::Always && found.metadata().is_some_and(|metadata| metadata.permissions().readonly()) {
        return Err(io::ErrorKind::PermissionDenied.into());
    }
    let mut options = OpenOptions::new();
    options.write(true).append(mode == Mode::Append);
    options.create(creation == Creation::IfMissing).create_new(creation == Creation::Always);
    let file = platform::files::open_as_only_writer(&mut options, &found.path)?;
    let metadata = file.metadata()?;
    match metadata.is_file().then_some(metadata.len()) {
        Some(1..) if mode == Mode::Write => file.set_len(0).map(|()| (file, Some(0))),
        len => Ok((file, len)),
    }
}
