//! Classes: their members, and the beginning and end of their instances.

use std::borrow::Cow;
use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::atomic::{AtomicU64, Ordering};

use rustc_hash::FxHashMap;
use vbsc_frontend::ir::{ClassId, Member, ProcId, Visibility};

use super::instance::{self, Birth, Pool};
use super::{Instance, Module};
use crate::object::{Descriptor, ObjectKey};
use crate::{
    Access, Args, Array, Bound, Call, Dispatch, Engine, Error, ErrorCode, Name, Object, Result, Str, Value, exec,
};

/// Terminators that each make an object with a terminator are recursion, though they take no stack.
const MAX_GENERATION: u32 = 100_000;
/// The stack that an instance's terminator is sure to find, where the instance was made.
const TERMINATOR_STACK: usize = 32 << 10;

static NEXT_SERIAL: AtomicU64 = AtomicU64::new(1);

/// A declared class. Its name and its instances keep it alive.
#[repr(C)]
pub struct Class {
    descriptor: Descriptor,
    /// No other class has had this number, in any engine, since a host may pass instances between them.
    pub(crate) serial: u64,
    pub(super) key: ObjectKey,
    pub(super) pool: Pool,
    pub(super) terminator: Option<ProcId>,
    initializer: Option<ProcId>,
    members: FxHashMap<Name, Member>,
    default: Option<Member>,
    /// The positions and bounds of the fields that are declared as arrays.
    arrays: Vec<(usize, Vec<Bound>)>,
    pub(crate) name: Str,
    module: Rc<Module>,
}

/// An engine's classes, through which it finds every live instance.
#[derive(Default)]
pub(crate) struct Classes {
    all: RefCell<Vec<Weak<Class>>>,
    /// The generation of an instance that is made now.
    generation: Cell<u32>,
}

impl Class {
    pub(super) fn new(engine: &Engine, module: &Rc<Module>, id: ClassId) -> Rc<Class> {
        let outline = &module.outline.classes[id];
        let bounds =
            |uppers: &[i32]| uppers.iter().map(|&upper| Bound::zero_based(upper.wrapping_add(1) as u32)).collect();
        let fields = outline.fields.values().enumerate();
        let class = Rc::new(Class {
            descriptor: instance::DESCRIPTOR,
            serial: NEXT_SERIAL.fetch_add(1, Ordering::Relaxed),
            key: if module.is_native() { ObjectKey::compiled(id) } else { ObjectKey::INTERPRETED },
            pool: Pool::new(outline.fields.len(), outline.terminate.is_some()),
            terminator: outline.terminate,
            initializer: outline.initialize,
            members: outline.members.iter().map(|&(name, member)| (module.names[name].clone(), member)).collect(),
            default: outline.default.and_then(|name| outline.member(name)),
            arrays: fields.filter_map(|(index, field)| Some((index, bounds(field.bounds.as_ref()?)))).collect(),
            name: module.outline.names[outline.name].as_str().into(),
            module: module.clone(),
        });
        let mut all = engine.classes.all.borrow_mut();
        if all.len() == all.capacity() {
            all.retain(|class| class.strong_count() > 0);
            let live = all.len();
            all.reserve(live);
        }
        all.push(Rc::downgrade(&class));
        class
    }

    /// Makes an instance, without running `Class_Initialize`.
    #[inline]
    pub fn instantiate(self: &Rc<Class>, engine: &Engine) -> Result<Object> {
        let object = self.allocate()?;
        if !self.is_plain() {
            self.prepare(engine, &object)?;
        }
        Ok(object)
    }

    /// The same, if that takes no call and cannot fail.
    #[inline(always)]
    pub(crate) fn instantiate_at_once(self: &Rc<Class>) -> Option<Object> {
        (self.is_plain() && self.pool.has_slot()).then(|| self.allocate().ok())?
    }

    #[inline(always)]
    fn is_plain(&self) -> bool {
        self.arrays.is_empty() && self.terminator.is_none()
    }

    fn prepare(&self, engine: &Engine, object: &Object) -> Result<()> {
        let this = Instance::of(object).expect("a class makes instances");
        for (index, bounds) in &self.arrays {
            let array = Array::new(bounds)?;
            this.fields()[*index].replace(if bounds.is_empty() { array.into() } else { Value::fixed_array(array) });
        }
        if let Some(birth) = this.birth() {
            let generation = engine.classes.generation.get();
            if generation > MAX_GENERATION {
                return Err(ErrorCode::OUT_OF_STACK.into());
            }
            engine.check_stack_for(TERMINATOR_STACK)?;
            birth.set(Birth { serial: engine.next_serial(), generation });
            object.header().awaits_terminate.set(true);
        }
        Ok(())
    }

    /// Makes an instance and runs `Class_Initialize`.
    #[inline]
    pub fn construct(self: &Rc<Class>, engine: &Engine) -> Result<Object> {
        let object = self.instantiate(engine)?;
        if let Some(initializer) = self.initializer {
            self.module.call(engine, initializer, Some(&object), &[])?;
        }
        Ok(object)
    }

    #[inline]
    pub(crate) fn member(&self, name: &Name) -> Option<&Member> {
        self.members.get(name)
    }

    #[inline]
    pub(crate) fn has_default(&self) -> bool {
        self.default.is_some()
    }
}

impl Instance<'_> {
    /// Uses a member, or the default one. `Private` reaches private members too, and is for the class's own code.
    #[inline]
    pub fn invoke(
        self,
        engine: &Engine,
        name: Option<&Name>,
        access: Access,
        reach: Visibility,
        args: Args<'_>,
    ) -> Result<Value> {
        let class = self.class();
        let is_visible = |visibility| visibility == Visibility::Public || reach == Visibility::Private;
        match name.map_or(class.default.as_ref(), |name| class.member(name)) {
            Some(&Member::Field(field, visibility)) if is_visible(visibility) => {
                return exec::field(engine, &self.fields()[field.as_u32() as usize], access, args, name);
            }
            Some(Member::Procedures { get, let_, set }) => {
                let accessor = match access {
                    Access::Get => get,
                    Access::Let => let_,
                    Access::Set => set,
                };
                if let Some((procedure, _)) = accessor.filter(|&(_, visibility)| is_visible(visibility)) {
                    return class.module.call(engine, procedure, Some(self.object()), args);
                }
            }
            _ => {}
        }
        Err(Error::new(ErrorCode::NO_SUCH_MEMBER))
    }

    /// Runs `Class_Terminate` if it has yet to run. A release cannot fail, so the error that is being unwound waits,
    /// the terminator's own goes to the host, and a halt is deferred.
    #[inline(never)]
    pub(super) fn terminate(self) {
        let class = self.class();
        let is_due = self.object().header().awaits_terminate.replace(false);
        let (true, Some(terminator), Some(birth), Some(engine)) =
            (is_due, class.terminator, self.birth(), class.module.engine.upgrade())
        else {
            return;
        };
        let pending = engine.pending.take();
        if let Some(error) = pending.as_ref().filter(|error| error.halt.is_none()) {
            engine.err().record(error);
        }
        let halt = engine.take_deferred_halt();
        let generation = engine.classes.generation.replace(birth.get().generation + 1);
        let failure = class.module.call(&engine, terminator, Some(self.object()), &[]).err();
        engine.classes.generation.set(generation);
        if let Some(error) = failure.as_ref().filter(|error| error.halt.is_none()) {
            engine.host.report(&engine, error);
        }
        if let Some(halt) = failure.and_then(|error| error.halt).or(halt) {
            engine.defer_halt(halt);
        }
        engine.pending.set(pending);
    }
}

impl Dispatch for Class {
    fn type_name(&self) -> Cow<'_, str> {
        self.name.to_string().into()
    }

    fn invoke(&self, engine: &Engine, call: Call<'_>) -> Result<Value> {
        let this = Instance::of(call.this).ok_or(ErrorCode::OBJECT_REQUIRED)?;
        this.class().module.check_engine(engine)?;
        this.invoke(engine, call.member, call.access, Visibility::Public, call.args)
    }

    fn has_member(&self, name: &Name) -> bool {
        self.member(name).is_some()
    }
}

impl Classes {
    /// Lists only the classes, because the script may have left no memory for a list of its instances.
    fn for_each_instance(&self, include: impl Fn(&Class) -> bool, mut visit: impl FnMut(Object)) {
        let classes: Vec<_> = self.all.borrow().iter().filter_map(Weak::upgrade).collect();
        classes.iter().filter(|class| include(class)).for_each(|class| class.pool.instances().for_each(&mut visit));
    }

    /// Runs every terminator that has yet to run, while all objects and globals are still intact. The oldest goes first,
    /// among as many as there is memory to sort.
    pub fn terminate_all(&self) {
        let terminate = |due: &mut Vec<Object>| {
            due.sort_unstable_by_key(|object| Instance::of(object).and_then(Instance::birth).map(|it| it.get().serial));
            due.iter().filter_map(Instance::of).for_each(Instance::terminate);
            due.clear();
        };
        let mut due = Vec::new();
        loop {
            self.for_each_instance(
                |class| class.terminator.is_some(),
                |object| {
                    if object.header().awaits_terminate.get() {
                        if due.try_reserve(1).is_err() {
                            terminate(&mut due);
                        }
                        due.push(object);
                    }
                },
            );
            if due.is_empty() {
                return;
            }
            terminate(&mut due);
        }
    }

    /// Empties every field, which breaks every cycle through an instance.
    pub fn clear_fields(&self) {
        self.for_each_instance(
            |_| true,
            |object| Instance::of(&object).into_iter().flat_map(Instance::fields).for_each(|field| drop(field.take())),
        );
    }
}
