//! The state of one running script.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::{Rc, Weak};

use vbsc_frontend::ir::{self, LateKind, UnitId};

use crate::builtins::Random;
use crate::compiled::OwnedContext;
use crate::locale::code_page::Encoding;
use crate::locale::{EN_US, Locale};
use crate::object::{Containers, Names};
use crate::regexp::Patterns;
use crate::script::{Classes, ErrObject, Globals, LateCache, Module, NativeProgram, ScriptObject, Stack};
use crate::{Error, ErrorCode, Host, Object, Result, Str, Tag, Value};

/// Script code can re-enter the engine from almost anywhere, even from dropping a value, so it is only ever shared.
/// No `RefCell` in it stays borrowed while script code may run.
pub struct Engine {
    pub names: Names,
    pub(crate) patterns: Patterns,
    pub host: Box<dyn Host>,
    /// The ANSI code page.
    pub code_page: Cell<&'static Encoding>,
    pub(crate) locale: Cell<&'static Locale>,
    pub random: Random,
    /// What `TypeName` gives for each subtype, once it has been asked.
    pub(crate) subtype_names: [OnceCell<Str>; Tag::Pin as usize + 1],
    pub(crate) this: Weak<Engine>,
    pub(crate) stack: Stack,
    /// The error that is being unwound, between an instruction and its `Catch`.
    pub(crate) pending: Cell<Option<Error>>,
    pub(crate) err: Object,
    /// What `Me` means outside a class.
    pub(crate) script: Object,
    pub(crate) globals: Globals,
    pub(crate) classes: Classes,
    pub(crate) containers: Containers,
    pub(crate) late: LateCache,
    /// The program whose other units wait for their text.
    pub(crate) program: RefCell<Option<Rc<Module>>>,
    serial: Cell<u64>,
    /// A compiled program's context. It holds the cells of global names, so it goes last.
    pub(crate) context: Cell<Option<OwnedContext>>,
}

impl Engine {
    pub fn new(host: impl Host) -> Rc<Engine> {
        Rc::new_cyclic(|this| Engine {
            this: this.clone(),
            stack: Stack::default(),
            pending: Cell::new(None),
            err: Object::new(ErrObject::default()),
            script: Object::new(ScriptObject),
            globals: Globals::default(),
            classes: Classes::default(),
            containers: Containers::default(),
            late: LateCache::default(),
            program: RefCell::default(),
            serial: Cell::new(0),
            context: Cell::new(None),
            names: Names::default(),
            patterns: Patterns::default(),
            host: Box::new(host),
            code_page: Cell::new(encoding_rs::UTF_8),
            locale: Cell::new(&EN_US),
            random: Random::default(),
            subtype_names: Default::default(),
        })
    }

    /// Loads a compiled program, without declaring or running anything. Start it with [`Engine::run`].
    ///
    /// # Safety
    /// The engine must be fresh. The program's cells and context must outlive it, and the code must be the outline's.
    pub unsafe fn adopt(&self, program: NativeProgram<'_>) -> Result<Rc<Module>> {
        // SAFETY: the caller's promise.
        unsafe { Module::native(self, program) }
    }

    /// Loads a lowered program for the interpreter. Start it with [`Engine::run`].
    ///
    /// # Safety
    /// The program must be as lowering made it. The interpreter trusts its indices and its ownership.
    pub unsafe fn load(&self, program: ir::Module) -> Result<Rc<Module>> {
        Module::interpreted(self, program)
    }

    /// Runs a program's main unit. From now on, executing the text of another of its units runs that unit.
    pub fn run(&self, program: &Rc<Module>) -> Result<()> {
        if program.outline.units.len() > 1 {
            self.program.replace(Some(program.clone()));
        }
        self.finish(program.run(self, UnitId::MAIN)).map(drop)
    }

    /// Runs text at the top level, as `Eval` or `ExecuteGlobal` would.
    pub fn run_source(&self, text: Str, kind: LateKind) -> Result<Value> {
        self.finish(self.late.run(self, None, kind, text.into()))
    }

    /// Hands the outcome of script code to the host. `Err` keeps an unhandled error, for terminators to see.
    pub(crate) fn finish(&self, outcome: Result<Value>) -> Result<Value> {
        match (self.take_deferred_halt(), &outcome) {
            (Some(halt), _) => return Err(Error::halt(halt)),
            (None, Err(error)) if error.halt.is_none() => self.err().record(error),
            (None, _) => {}
        }
        outcome
    }

    /// Ends the script: runs the terminators that have yet to run, then releases everything, cycles included. Fails
    /// only with the halt that a terminator raised.
    pub fn close(&self) -> Result<()> {
        self.classes.terminate_all();
        self.release_all();
        self.finish(Ok(Value::EMPTY)).map(drop)
    }

    fn release_all(&self) {
        self.globals.clear();
        self.classes.clear_fields();
        self.containers.release_contents();
        self.late.clear();
        self.program.take();
        self.pending.take();
        self.err().clear();
    }

    /// A reference for an object that calls back into the engine later, and must not keep it alive.
    pub fn downgrade(&self) -> Weak<Engine> {
        self.this.clone()
    }

    /// Makes the members of an object global names, as `alert` is `window.alert`.
    pub fn define_members(&self, object: Object) {
        self.globals.add_object(object);
    }

    /// Leaves an error for the next `Catch`, or for the caller of machine code.
    #[inline]
    pub fn set_pending(&self, error: Error) {
        self.pending.set(Some(error));
    }

    #[inline]
    pub fn take_pending(&self) -> Error {
        self.pending.take().unwrap_or_else(|| ErrorCode::INTERNAL_ERROR.into())
    }

    #[inline]
    pub(crate) fn err(&self) -> &ErrObject {
        // SAFETY: `new` made it so.
        unsafe { self.err.downcast_unchecked() }
    }

    /// `Err.Number`, at an address that lasts as long as the engine.
    #[inline]
    pub fn err_number(&self) -> &Cell<i32> {
        &self.err().number
    }

    /// A number that is not zero and has not been given out before.
    pub(crate) fn next_serial(&self) -> u64 {
        self.serial.update(|serial| serial + 1);
        self.serial.get()
    }
}

/// An engine that was not closed runs no terminators, but leaks nothing.
impl Drop for Engine {
    fn drop(&mut self) {
        self.release_all();
    }
}
