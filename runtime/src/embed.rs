//! Running scripts inside another program.
//!
//! ```
//! use vbsc_runtime::{Value, convert, embed::Script};
//!
//! let script = Script::new();
//! script.define_function("Twice", |engine, args| {
//!     let number = args.first().map_or(Ok(0.0), |arg| convert::to_double(engine, arg))?;
//!     Ok(Value::from(2.0 * number))
//! });
//! script.run("area.vbs", "Function Area(side) : Area = Twice(side) * 3 : End Function")?;
//! let area = script.call("Area", &[Value::from(7)])?;
//! assert_eq!(convert::to_long(script.engine(), &area)?, 42);
//! # Ok::<(), vbsc_runtime::Error>(())
//! ```

use std::cell::Cell;
use std::rc::Rc;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use vbsc_frontend::ir::{Assignment, LateKind, Purpose, UnitId};
use vbsc_frontend::lower::{self, File};
use vbsc_frontend::source::{LineIndex, Source};

use crate::exec::{self, Lookup};
use crate::script::{Callable, DEFAULT_STACK_SIZE, Interrupt, Module, Surroundings};
use crate::{Arg, Dispatch, Engine, Error, ErrorCode, Host, Location, Object, Result, Str, Value, Variable};

/// An interpreter and everything that its scripts have defined. An error loses none of that.
///
/// Dropping it runs the terminators that have yet to run, and releases everything, cycles included.
pub struct Script {
    engine: Rc<Engine>,
    time_limit: Cell<Option<Duration>>,
    stack_size: Cell<usize>,
    is_running: Cell<bool>,
}

impl Script {
    /// Scripts get the built-in functions, `RegExp`, `Dictionary` and the other collections, and nothing that reaches
    /// files, processes or COM.
    pub fn new() -> Script {
        Script::with_host(())
    }

    /// The host serves `CreateObject`, `GetObject`, `MsgBox` and `InputBox`.
    pub fn with_host(host: impl Host) -> Script {
        Script::in_engine(Engine::new(host))
    }

    /// For a program that has made the engine itself.
    pub fn in_engine(engine: Rc<Engine>) -> Script {
        Script { engine, time_limit: None.into(), stack_size: DEFAULT_STACK_SIZE.into(), is_running: false.into() }
    }

    /// What conversions, and the members of objects, need.
    pub fn engine(&self) -> &Engine {
        &self.engine
    }

    /// Gives scripts an object under a name.
    pub fn define_object(&self, name: &str, object: impl Dispatch) {
        self.engine.define_object(name, Object::new(object));
    }

    /// Makes the members that [`Dispatch::has_member`] admits global names, as `alert` is `window.alert`.
    pub fn define_members(&self, object: impl Dispatch) {
        self.engine.define_members(Object::new(object));
    }

    /// Gives scripts a function, which gets a copy of each argument.
    pub fn define_function(&self, name: &str, function: impl Fn(&Engine, &[Value]) -> Result<Value> + 'static) {
        self.engine.define_procedure(name, Callable::Host(Rc::new(function)));
    }

    /// Runs statements at the top level. Errors, in their syntax too, are located in `file`.
    pub fn run(&self, file: &str, text: &str) -> Result<()> {
        self.enter(|engine| {
            let source = Source::new(text);
            let lowered = lower::program(File { name: file, source: &source }, &[], &Surroundings::new(engine, None));
            let program = lowered.map_err(|diagnostics| {
                let Some(first) = diagnostics.first() else { return Error::compilation(ErrorCode::SYNTAX_ERROR) };
                let position = LineIndex::new(source.text()).position(first.span.start);
                let mut error = Error::from_diagnostic(first);
                error.location = Some(Location { file: file.into(), position });
                error
            })?;
            Module::interpreted(engine, program)?.run(engine, UnitId::MAIN)
        })
        .map(drop)
    }

    /// The value of an expression.
    pub fn eval(&self, expression: &str) -> Result<Value> {
        self.enter(|engine| engine.run_source(Str::from_utf8(expression)?, LateKind::Eval))
    }

    /// Calls a global procedure, or whatever else the name means, with copies of `args`.
    pub fn call(&self, name: &str, args: &[Value]) -> Result<Value> {
        let args: Vec<Arg<'_>> = args.iter().map(Arg::constant).collect();
        self.enter(|engine| exec::call(engine, None, &engine.names.intern(name), true, &args))
    }

    /// The value of a global name, which must exist.
    pub fn get(&self, name: &str) -> Result<Value> {
        self.with_variable(name, Purpose::Value, |variable| variable.copy())
    }

    /// Assigns a global variable, declaring it if need be. An object is stored as it is, as by `Set`.
    pub fn set(&self, name: &str, value: impl Into<Value>) -> Result<()> {
        let value = value.into().copy()?;
        let store = |variable: &Variable| exec::store_value(&self.engine, variable, Assignment::Copy, value);
        self.with_variable(name, Purpose::Target, |variable| store(variable).map(|()| Value::EMPTY)).map(drop)
    }

    /// Stops each later use of the script that lasts longer than this, with [`Halt::Timeout`](crate::Halt::Timeout).
    pub fn set_time_limit(&self, limit: Option<Duration>) {
        self.time_limit.set(limit);
    }

    /// A handle with which another thread can stop whatever is running, as the time limit does.
    pub fn interrupt(&self) -> Interrupt {
        self.engine.interrupt()
    }

    /// How much of the calling thread's stack a script may use before it gets error 28. The thread must have that much
    /// left.
    pub fn set_stack_size(&self, bytes: usize) {
        self.stack_size.set(bytes);
    }

    fn with_variable(
        &self,
        name: &str,
        purpose: Purpose,
        then: impl FnOnce(&Variable) -> Result<Value>,
    ) -> Result<Value> {
        self.enter(|engine| {
            let (name, holder) = (&engine.names.intern(name), Variable::default());
            let lookup = Lookup { name, purpose, implicit: None, explicit: purpose != Purpose::Target };
            // SAFETY: the holder is not touched while the variable is in use.
            then(unsafe { &*exec::locate(engine, None, lookup, &holder)? })
        })
    }

    /// Runs script code within the limits, which a host function that comes back in shares with its caller.
    fn enter(&self, work: impl FnOnce(&Engine) -> Result<Value>) -> Result<Value> {
        let engine = &*self.engine;
        if self.is_running.replace(true) {
            return engine.finish(work(engine));
        }
        engine.set_stack_size(self.stack_size.get());
        engine.resume();
        let outcome = match self.time_limit.get() {
            Some(limit) => within(limit, engine.interrupt(), || work(engine)),
            None => work(engine),
        };
        self.is_running.set(false);
        engine.finish(outcome)
    }
}

/// Interrupts `work` if it is still going after `limit`.
fn within(limit: Duration, interrupt: Interrupt, work: impl FnOnce() -> Result<Value>) -> Result<Value> {
    thread::scope(|scope| {
        let (_running, finished) = mpsc::channel::<()>();
        let watch = move || {
            if finished.recv_timeout(limit) == Err(RecvTimeoutError::Timeout) {
                interrupt.stop();
            }
        };
        thread::Builder::new().spawn_scoped(scope, watch).map_err(|_| ErrorCode::OUT_OF_MEMORY)?;
        work()
    })
}

impl Default for Script {
    fn default() -> Script {
        Script::new()
    }
}

impl Drop for Script {
    fn drop(&mut self) {
        if !thread::panicking() {
            _ = self.enter(|engine| engine.close().map(|()| Value::EMPTY));
        }
    }
}
