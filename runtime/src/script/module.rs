//! A loaded module: an outline with its names interned, its constants made, and code for each procedure.

use std::cell::RefCell;
use std::mem::MaybeUninit;
use std::ptr::NonNull;
use std::rc::{Rc, Weak};

use cranelift_entity::PrimaryMap;
use smallvec::SmallVec;
use vbsc_frontend::ir::{self, ClassId, ConstId, Constant, Declared, NameId, Outline, ProcId, UnitId};

use super::{Activation, CellKey, Class, Definition, NameCell};
use crate::interpreter::{self, Bytecode};
use crate::{Args, Engine, Error, ErrorCode, Name, Object, Result, Str, Value, Variable};

/// A procedure's machine code. It returns whether it failed, leaving the error pending in the engine.
///
/// `this` is the receiver's header or null, and the caller keeps it alive. There are exactly as many
/// `arguments` as parameters, and each may be written. `result` is uninitialised, and written only on success.
pub type NativeCode = unsafe extern "C" fn(
    context: *const (),
    this: *const (),
    arguments: *const *const Variable,
    result: *mut Value,
) -> bool;

/// What a compiled program hands to its engine.
pub struct NativeProgram<'a> {
    pub outline: Outline,
    /// Passed to each procedure.
    pub context: *const (),
    /// One zeroed cell for each name of the outline.
    pub cells: NonNull<NameCell>,
    /// One entry for each procedure of the outline.
    pub code: &'a [NativeCode],
}

pub struct Module {
    pub outline: Outline,
    pub names: PrimaryMap<NameId, Name>,
    pub constants: PrimaryMap<ConstId, Value>,
    /// What each unit's errors name as their file.
    pub files: PrimaryMap<UnitId, Option<Rc<str>>>,
    /// No other module of the engine has had this number.
    pub(super) serial: u64,
    pub(super) engine: Weak<Engine>,
    /// The classes that this text has declared in a procedure's call, as they last were.
    local_classes: RefCell<Vec<LocalClass>>,
    code: Code,
}

struct LocalClass {
    name: NameId,
    id: ClassId,
    module: Weak<Module>,
    class: Weak<Class>,
}

enum Code {
    Bytecode(PrimaryMap<ProcId, Bytecode>),
    Native { context: *const (), entries: PrimaryMap<ProcId, NativeCode> },
}

/// A procedure outside any class, which this keeps alive.
#[derive(Clone)]
pub(crate) enum Callable {
    Script(Rc<Module>, ProcId),
    Host(Rc<HostFunction>),
}

type HostFunction = dyn Fn(&Engine, &[Value]) -> Result<Value>;

impl Module {
    /// Loads a module for the interpreter.
    pub(crate) fn interpreted(engine: &Engine, module: ir::Module) -> Result<Rc<Module>> {
        let mut loaded = Module::without_code(engine, module.outline)?;
        let bodies = module.bodies.iter().map(|(id, body)| interpreter::assemble(engine, &loaded, id, body));
        loaded.code = Code::Bytecode(bodies.collect::<Result<_>>()?);
        Ok(Rc::new(loaded))
    }

    /// # Safety
    /// As for [`Engine::adopt`].
    pub(crate) unsafe fn native(engine: &Engine, program: NativeProgram<'_>) -> Result<Rc<Module>> {
        let mut loaded = Module::without_code(engine, program.outline)?;
        for (index, name) in loaded.names.values().enumerate() {
            // SAFETY: the caller promises a lasting cell for each name.
            unsafe { engine.globals.adopt(name, program.cells.add(index)) };
        }
        loaded.code = Code::Native { context: program.context, entries: program.code.iter().copied().collect() };
        Ok(Rc::new(loaded))
    }

    fn without_code(engine: &Engine, outline: Outline) -> Result<Module> {
        Ok(Module {
            names: outline.names.values().map(|name| engine.names.intern(name)).collect(),
            constants: outline.constants.values().map(|constant| engine.constant(constant)).collect::<Result<_>>()?,
            files: outline.units.values().map(|unit| unit.file.as_deref().map(Rc::from)).collect(),
            serial: engine.next_serial(),
            engine: engine.this.clone(),
            local_classes: RefCell::default(),
            code: Code::Bytecode(PrimaryMap::new()),
            outline,
        })
    }

    pub(super) fn is_native(&self) -> bool {
        matches!(self.code, Code::Native { .. })
    }

    #[inline]
    pub(crate) fn bytecode(&self, procedure: ProcId) -> Option<&Bytecode> {
        match &self.code {
            Code::Bytecode(bodies) => Some(&bodies[procedure]),
            Code::Native { .. } => None,
        }
    }

    /// Code holds addresses in its own engine, so no other may run it.
    pub(super) fn check_engine(&self, engine: &Engine) -> Result<()> {
        if std::ptr::eq(self.engine.as_ptr(), engine) {
            return Ok(());
        }
        Err(Error::new(ErrorCode::AUTOMATION_ERROR).described("The object belongs to another script engine"))
    }

    /// Calls a procedure. The caller keeps the module alive, and gives a receiver exactly if it is a class's member.
    #[inline]
    pub(crate) fn call(
        &self,
        engine: &Engine,
        procedure: ProcId,
        this: Option<&Object>,
        args: Args<'_>,
    ) -> Result<Value> {
        match &self.code {
            Code::Bytecode(bodies) => interpreter::run(engine, self, &bodies[procedure], this, args, None),
            Code::Native { context, entries } => {
                if args.len() != self.outline.procedures[procedure].parameters.len() {
                    return Err(self.wrong_argument_count(procedure));
                }
                // SAFETY: the entry and the context are the program's own, and the count is right.
                unsafe { call_native(engine, entries[procedure], *context, this, args) }
            }
        }
    }

    #[cold]
    pub(crate) fn wrong_argument_count(&self, procedure: ProcId) -> Error {
        let name = self.outline.procedures[procedure].name.map(|name| &self.names[name]);
        Error::new(ErrorCode::WRONG_ARGUMENT_COUNT).naming(name)
    }

    /// What `New` means in one of this text's procedures, if the text declared the class in a procedure's call. The
    /// name is only bound there, and that call may be over.
    pub(crate) fn own_class(&self, engine: &Engine, user: ProcId, name: NameId) -> Option<Rc<Class>> {
        let mut locals = self.local_classes.borrow_mut();
        let local = locals.iter_mut().find(|local| self.names[local.name] == self.names[name])?;
        if user == self.outline.units[UnitId::MAIN].top_level {
            return None;
        }
        let module = local.module.upgrade()?;
        let class = local.class.upgrade().unwrap_or_else(|| Class::new(engine, &module, local.id));
        local.class = Rc::downgrade(&class);
        Some(class)
    }

    /// Declares a unit's names globally and runs its top-level code.
    pub fn run(self: &Rc<Module>, engine: &Engine, unit: UnitId) -> Result<Value> {
        self.check_engine(engine)?;
        self.declare(engine, unit, None)?;
        self.call(engine, self.outline.units[unit].top_level, None, &[])
    }

    /// Binds what a unit declares, in `activation` if there is one.
    pub(super) fn declare(
        self: &Rc<Module>,
        engine: &Engine,
        unit: UnitId,
        activation: Option<&Activation>,
    ) -> Result<()> {
        for declaration in &self.outline.units[unit].declarations {
            let name = &self.names[declaration.name];
            let cell = engine.cell_for(activation, name);
            let before = cell.key();
            let key = |compiled| if self.is_native() { compiled } else { CellKey::INTERPRETED };
            match declaration.declared {
                Declared::Variable if before == CellKey::VARIABLE => {
                    if activation.is_none() {
                        engine.globals.note_redeclared(&cell.variable);
                    }
                }
                Declared::Variable => {
                    cell.bind(CellKey::VARIABLE, None);
                    if before == CellKey::CONSTANT {
                        drop(cell.variable.take());
                    }
                }
                Declared::Implicit if cell.is_bound() => {}
                Declared::Implicit => cell.bind_implicitly(),
                Declared::Constant(_) | Declared::Class(_) if cell.is_taken() => {
                    return Err(Error::compilation(ErrorCode::NAME_REDEFINED).naming(Some(name)));
                }
                Declared::Constant(constant) => cell.bind_constant(self.constants[constant].clone()),
                Declared::Procedure(procedure) => {
                    let definition = Definition::procedure(Callable::Script(self.clone(), procedure));
                    cell.bind(key(CellKey::procedure(procedure)), Some(definition));
                }
                Declared::Class(id) => {
                    let class = Class::new(engine, self, id);
                    if activation.is_some() {
                        let (module, class) = (Rc::downgrade(self), Rc::downgrade(&class));
                        let mut locals = self.local_classes.borrow_mut();
                        locals.retain(|local| local.id != id);
                        locals.push(LocalClass { name: declaration.name, id, module, class });
                    }
                    cell.bind(key(CellKey::class(id)), Some(Definition::Class(class)));
                }
            }
            if cell.key() != before && activation.is_none() {
                engine.globals.note_change();
            }
        }
        Ok(())
    }
}

impl Callable {
    #[inline]
    pub fn call(&self, engine: &Engine, args: Args<'_>) -> Result<Value> {
        match self {
            Callable::Script(module, procedure) => module.call(engine, *procedure, None, args),
            Callable::Host(function) => call_host(engine, &**function, args),
        }
    }
}

#[inline(never)]
fn call_host(engine: &Engine, function: &HostFunction, args: Args<'_>) -> Result<Value> {
    engine.check_stack()?;
    function(engine, &args.iter().map(|arg| arg.copy()).collect::<Result<SmallVec<[_; 4]>>>()?)
}

/// # Safety
/// `entry` must take this context, this kind of receiver and this many arguments.
#[inline(never)]
unsafe fn call_native(
    engine: &Engine,
    entry: NativeCode,
    context: *const (),
    this: Option<&Object>,
    args: Args<'_>,
) -> Result<Value> {
    engine.check_stack()?;
    let mut scratch = SmallVec::<[Variable; 4]>::new();
    for arg in args.iter().filter(|arg| arg.location().is_none()) {
        scratch.push(arg.copy()?.into());
    }
    let mut copies = scratch.iter();
    let mut addresses = SmallVec::<[*const Variable; 8]>::new();
    for variable in args.iter().filter_map(|arg| arg.location().or_else(|| copies.next())) {
        addresses.push(variable);
    }
    let this = this.map_or(std::ptr::null(), |this| this.as_ptr().as_ptr().cast_const().cast());
    let mut result = MaybeUninit::uninit();
    // SAFETY: the caller's promise. The result is written unless the call fails.
    unsafe {
        match entry(context, this, addresses.as_ptr(), result.as_mut_ptr()) {
            true => Err(engine.take_pending()),
            false => Ok(Value::read_by_halves(result.as_ptr())),
        }
    }
}

impl Engine {
    pub(crate) fn constant(&self, constant: &Constant) -> Result<Value> {
        Ok(match *constant {
            Constant::Empty => Value::EMPTY,
            Constant::Null => Value::NULL,
            Constant::Nothing => Value::NOTHING,
            Constant::Missing => Value::MISSING,
            Constant::Boolean(truth) => truth.into(),
            Constant::Integer(integer) => integer.into(),
            Constant::Long(long) => long.into(),
            Constant::Double(double) => double.into(),
            Constant::Date(days) => Value::date(days),
            Constant::String(ref units) => Str::from_units(units)?.into(),
            Constant::Err => self.err.clone().into(),
        })
    }

    /// The cell that a declaration of the name binds.
    fn cell_for<'a>(&'a self, activation: Option<&'a Activation>, name: &Name) -> &'a NameCell {
        activation.map_or_else(|| self.globals.cell(name), |activation| activation.cell(name))
    }

    /// Makes the variable that assigning to an unknown name implies.
    pub(crate) fn declare_implicitly<'a>(&'a self, activation: Option<&'a Activation>, name: &Name) -> &'a Variable {
        let cell = self.cell_for(activation, name);
        cell.bind_implicitly();
        self.globals.note_change();
        &cell.variable
    }

    pub(crate) fn define_procedure(&self, name: &str, callable: Callable) {
        self.globals.cell(&self.names.intern(name)).bind(CellKey::INTERPRETED, Some(Definition::procedure(callable)));
        self.globals.note_change();
    }

    /// Gives scripts an object under a name, as a host gives `WScript`.
    pub fn define_object(&self, name: &str, object: Object) {
        self.globals.cell(&self.names.intern(name)).bind_constant(object.into());
        self.globals.note_change();
    }
}
