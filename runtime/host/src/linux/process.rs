//! Starts programs, directly and never through a shell, and serves `WshExec`.

use std::borrow::Cow;
use std::cell::RefCell;
use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{ErrorKind, Read};
use std::os::fd::OwnedFd;
use std::os::unix::process::ExitStatusExt;
use std::path::Path;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::rc::Rc;

use vbsc_bundle::CodePage;
use vbsc_bundle::paths::{from_units, to_units};
use vbsc_runtime::{Call, Dispatch, Engine, Error, ErrorCode, Object, Result, Value, members};

use super::{NEWLINE, command_line, unserved};
use crate::context::Context;
use crate::errors::{At, because, hresult};
use crate::files::names;
use crate::options::Options;
use crate::text::{Encoding, Input, Output, Sink, Source, TextStream};

pub const FILE_NOT_FOUND: ErrorCode = hresult(0x8007_0002);

pub fn file_not_found(subject: &OsStr) -> Error {
    Error::new(FILE_NOT_FOUND)
        .described("The system cannot find the file specified.")
        .about(subject.display().to_string())
}

/// `WshShell.Run`. Gives the exit code, or 0 without waiting.
pub fn run(context: &Context, line: &[u16], waits: bool) -> Result<i32> {
    let child = start(context, line, Stdio::inherit)?;
    if !waits {
        return Ok(0);
    }
    let status = child.borrow_mut().wait().at("the child process".as_ref())?;
    context.yield_to_others();
    Ok(exit_code(status))
}

/// `WshShell.Exec`.
pub fn exec(context: &Rc<Context>, line: &[u16]) -> Result<Object> {
    const ENCODING: Encoding = Encoding::Ansi(CodePage::UTF_8);
    fn reading(pipe: Option<impl Read + 'static>) -> Option<Object> {
        pipe.map(|pipe| TextStream::reading(Input::new(pipe, Source::Child, "the child's output", ENCODING)))
    }
    let child = start(context, line, Stdio::piped)?;
    let mut pipes = child.borrow_mut();
    let input = pipes.stdin.take().map(|pipe| {
        let sink = Sink::File(File::from(OwnedFd::from(pipe)));
        TextStream::writing(Output::new(sink, "the child's input".into(), ENCODING, NEWLINE, true), None)
    });
    let streams = [input, reading(pipes.stdout.take()), reading(pipes.stderr.take())];
    Ok(Object::new(Exec { context: context.clone(), child: child.clone(), streams }))
}

fn start(context: &Context, line: &[u16], stdio: fn() -> Stdio) -> Result<Rc<RefCell<Child>>> {
    let state = &context.platform;
    let words = translate(context, command_line::split(&state.environment.expand(line)))?;
    let (program, arguments) = words.split_first().ok_or_else(|| file_not_found("".as_ref()))?;
    let mut command = Command::new(program);
    command.args(arguments).env_clear().envs(state.environment.all()).stdin(stdio()).stdout(stdio()).stderr(stdio());
    context.yield_to_others();
    state.children.borrow_mut().retain(|child| matches!(child.borrow_mut().try_wait(), Ok(None)));
    let child = Rc::new(RefCell::new(command.spawn().map_err(|error| match error.kind() {
        ErrorKind::NotFound => file_not_found(program),
        ErrorKind::PermissionDenied => because(ErrorCode::PERMISSION_DENIED, program.display()),
        _ => because(ErrorCode::INVALID_CALL, format_args!("cannot start {}: {error}", program.display())),
    })?));
    state.children.borrow_mut().push(child.clone());
    Ok(child)
}

/// Turns a Windows command into one that can run here.
fn translate(context: &Context, mut words: Vec<OsString>) -> Result<Vec<OsString>> {
    let Some(first) = words.first().map(|first| to_units(first)) else { return Ok(words) };
    let name = String::from_utf16_lossy(names::file_name(&first)).to_lowercase();
    match name.strip_suffix(".exe").unwrap_or(&name) {
        "cmd" | "%comspec%" => return Err(unserved(context, FILE_NOT_FOUND, "cmd.exe")),
        "cscript" | "wscript" => return script_command(context, words.split_off(1)),
        _ if name.ends_with(".vbs") || name.ends_with(".wsf") => return script_command(context, words),
        _ if first.iter().any(names::is_separator) => {
            let path = context.files.resolve(&first).map_err(|_| file_not_found(&words[0]))?;
            words[0] = path.into();
        }
        _ => {}
    }
    Ok(words)
}

/// The command that does what cscript would with `words`.
fn script_command(context: &Context, words: Vec<OsString>) -> Result<Vec<OsString>> {
    let as_option = |word: &OsString| Options::before_script(word.to_str()?).map(OsString::from);
    let options: Vec<_> = words.iter().map_while(as_option).collect();
    let (script, arguments) = words[options.len()..].split_first().ok_or(ErrorCode::INVALID_CALL)?;
    let script = context.files.resolve(&to_units(script))?;
    let start = match (&context.bundle.origin, std::env::current_exe()) {
        (Some(origin), _) => origin.runner.iter().map(|word| from_units(word)).chain([script.into()]).collect(),
        (None, Ok(executable)) if is_own(context, &script) => vec![executable.into()],
        _ => return Err(unserved(context, FILE_NOT_FOUND, &format!("running {} with cscript", script.display()))),
    };
    Ok([start, options, arguments.to_vec()].concat())
}

fn is_own(context: &Context, script: &Path) -> bool {
    script.as_os_str().eq_ignore_ascii_case(&context.script_path)
}

/// A process that a signal ended has the code that a shell would give it.
fn exit_code(status: ExitStatus) -> i32 {
    status.code().unwrap_or_else(|| 128 + status.signal().unwrap_or(0))
}

members! {
    enum Member { StdIn, StdOut, StdErr, Status, ExitCode, ProcessID, Terminate }
}

struct Exec {
    context: Rc<Context>,
    child: Rc<RefCell<Child>>,
    /// In the order of [`Member`].
    streams: [Option<Object>; 3],
}

impl Dispatch for Exec {
    fn type_name(&self) -> Cow<'_, str> {
        "WshExec".into()
    }

    fn invoke(&self, _: &Engine, call: Call<'_>) -> Result<Value> {
        let member = call.member.and_then(Member::named).ok_or(ErrorCode::NO_SUCH_MEMBER)?;
        call.no_arguments()?;
        let mut child = self.child.borrow_mut();
        let name = Path::new("the child process");
        match member {
            Member::StdIn | Member::StdOut | Member::StdErr => {
                Ok(self.streams[member as usize].clone().map_or(Value::NOTHING, Value::from))
            }
            Member::Status | Member::ExitCode => {
                self.context.yield_to_others();
                let status = child.try_wait().at(name)?;
                Ok(if member == Member::Status { status.is_some().into() } else { status.map_or(0, exit_code) }.into())
            }
            Member::ProcessID => Ok((child.id() as i32).into()),
            Member::Terminate => child.kill().and_then(|()| child.wait()).map(|_| Value::EMPTY).at(name),
        }
    }
}
