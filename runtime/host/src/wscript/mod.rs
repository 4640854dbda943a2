//! `WScript`.

mod arguments;

use std::borrow::Cow;
use std::cell::Cell;
use std::path::PathBuf;
use std::rc::Rc;
use std::time::Duration;

use vbsc_runtime::{
    Access, Arg, Call, Dispatch, Engine, Error, ErrorCode, Halt, Object, Parameters, Result, Str, Tag, Value, convert,
    members,
};

use self::arguments::Arguments;
pub use self::arguments::show_usage;
use crate::collection::{member_or, os_string, property, string};
use crate::console::Standard;
use crate::context::Context;
use crate::errors::hresult;
use crate::files::SpecialFolder;
use crate::platform;

members! {
    enum Member {
        Echo, StdOut, StdIn, StdErr, Arguments, Quit, Sleep, CreateObject, GetObject, ConnectObject, DisconnectObject,
        ScriptName, ScriptFullName, FullName, Path, Name, Version, BuildVersion, Application, Interactive, Timeout,
        /// With `NextJobScript`, lets the main text of a `.wsf` program run the chosen job.
        HasJobScript,
        NextJobScript,
    }
}

const NAME: &str = "Windows Script Host";
/// What `WScript.CreateObject` raises where the function `CreateObject` raises 429.
const CLASS_NOT_LOCATED: ErrorCode = hresult(0x8002_0009);

pub struct WScript {
    context: Rc<Context>,
    arguments: Object,
    job_scripts_run: Cell<usize>,
}

impl WScript {
    pub fn object(context: &Rc<Context>) -> Object {
        let arguments = Object::new(Arguments(context.clone()));
        Object::new(WScript { context: context.clone(), arguments, job_scripts_run: Cell::new(0) })
    }

    fn echo(&self, engine: &Engine, call: Call<'_>) -> Result<()> {
        call.method(engine, 0..=usize::MAX)?;
        let mut line = call.args.first().map_or_else(|| Ok(Str::empty()), |&first| echoed(engine, first))?;
        for &argument in call.args.iter().skip(1) {
            line.append(&[b" \0", echoed(engine, argument)?.as_bytes()])?;
        }
        if self.context.is_interactive.get() { platform::echo(&self.context, &line) } else { Ok(()) }
    }

    fn create_object(&self, engine: &Engine, arguments: Parameters<'_>) -> Result<Object> {
        let prog_id: Str = arguments.required(0)?;
        engine.create_object(&prog_id, None).map_err(|error| match error.code {
            ErrorCode::CANNOT_CREATE_OBJECT => Error::new(CLASS_NOT_LOCATED)
                .described(format!("Could not locate automation class named \"{prog_id}\"."))
                .with_source("WScript.CreateObject"),
            _ => error,
        })
    }

    /// Sends the object's events to the procedures that start with the argument at `prefix`, if it is given.
    fn connected(&self, engine: &Engine, object: Object, arguments: Parameters<'_>, prefix: usize) -> Result<Value> {
        if let Some(prefix) = arguments.optional::<String>(prefix)?.filter(|prefix| !prefix.is_empty()) {
            platform::connect_object(&self.context, engine, &object, &prefix)?;
        }
        Ok(object.into())
    }

    fn method(&self, engine: &Engine, call: Call<'_>, member: Member) -> Result<Value> {
        let context = &self.context;
        match member {
            Member::Quit => return Err(Error::halt(Halt::Quit(call.method(engine, 0..=1)?.or(0, 0)?))),
            Member::Sleep => {
                let milliseconds = u64::try_from(call.method(engine, 1..=1)?.required::<i32>(0)?);
                let time = Duration::from_millis(milliseconds.map_err(|_| ErrorCode::INVALID_CALL)?);
                context.yield_to_others();
                platform::sleep(context, time)?;
            }
            Member::CreateObject => {
                let arguments = call.method(engine, 1..=2)?;
                return self.connected(engine, self.create_object(engine, arguments)?, arguments, 1);
            }
            Member::GetObject => {
                let arguments = call.method(engine, 1..=3)?;
                let (path, prog_id) = (arguments.optional::<String>(0)?, arguments.optional::<String>(1)?);
                let prog_id = prog_id.filter(|prog_id| !prog_id.is_empty());
                let object = engine.get_object(path.as_deref(), prog_id.as_deref())?;
                return self.connected(engine, object, arguments, 2);
            }
            Member::ConnectObject => {
                let arguments = call.method(engine, 2..=2)?;
                self.connected(engine, arguments.required(0)?, arguments, 1)?;
            }
            Member::DisconnectObject => {
                platform::disconnect_object(context, &call.method(engine, 1..=1)?.required(0)?)?;
            }
            Member::Interactive => match call.assigned(engine)? {
                Some(is_interactive) => context.is_interactive.set(is_interactive),
                None => return Ok(context.is_interactive.get().into()),
            },
            Member::Timeout => match call.assigned(engine)? {
                Some(seconds) => context.set_timeout(seconds)?,
                None => return Ok(context.timeout.seconds().into()),
            },
            _ => return self.read_only(call, member),
        }
        Ok(Value::EMPTY)
    }

    fn read_only(&self, call: Call<'_>, member: Member) -> Result<Value> {
        call.no_arguments()?;
        let context = &self.context;
        let next_script = context.job.scripts.get(self.job_scripts_run.get());
        match member {
            Member::ScriptName => Ok(context.bundle.script_name.as_str().into()),
            Member::ScriptFullName => os_string(&context.script_path),
            Member::Path => os_string(host_folder()),
            Member::FullName => {
                // Scripts look for the backslash, which separates on Linux too.
                let mut path = host_folder().into_os_string();
                path.push(if context.bundle.windowed { r"\wscript.exe" } else { r"\cscript.exe" });
                os_string(path)
            }
            Member::Version => Ok("5.8".into()),
            Member::BuildVersion => Ok(16384.into()),
            Member::Application => Ok(call.this.clone().into()),
            Member::HasJobScript => Ok(next_script.is_some().into()),
            Member::NextJobScript => {
                self.job_scripts_run.update(|count| count + 1);
                string(next_script.ok_or(ErrorCode::INVALID_CALL)?)
            }
            _ => Ok(NAME.into()),
        }
    }
}

fn host_folder() -> PathBuf {
    platform::files::special_folder(SpecialFolder::System).unwrap_or_default()
}

/// `Echo` converts as Automation does, not as `CStr` does.
#[inline]
fn echoed(engine: &Engine, argument: Arg<'_>) -> Result<Str> {
    let value = argument.hold();
    if let Some(text) = value.as_str() {
        return Ok(text.clone());
    }
    let value = convert::default_value(engine, &value)?;
    match value.tag() {
        Tag::Null => Ok("null".into()),
        Tag::Boolean => Ok(if value.payload() == 0 { "0" } else { "-1" }.into()),
        _ if value.is_missing() => Ok(Str::empty()),
        _ => convert::to_str(engine, &value),
    }
}

impl Dispatch for WScript {
    fn type_name(&self) -> Cow<'_, str> {
        "Object".into()
    }

    fn invoke(&self, engine: &Engine, call: Call<'_>) -> Result<Value> {
        let stream = |which| call.no_arguments().map(|()| self.context.console.stream(which).into());
        match member_or(call, Member::named, Member::Name)? {
            Member::Echo => self.echo(engine, call).map(|()| Value::EMPTY),
            Member::StdIn => stream(Standard::In),
            Member::StdOut => stream(Standard::Out),
            Member::StdErr => stream(Standard::Error),
            Member::Arguments if call.access == Access::Get => property(engine, call, self.arguments.clone()),
            member => self.method(engine, call, member),
        }
    }
}
