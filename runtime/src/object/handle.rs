//! A counted reference to an object, and the header that every object starts with.

use std::any::Any;
use std::cell::Cell;
use std::fmt;
use std::mem::{ManuallyDrop, offset_of};
use std::ptr::NonNull;

use vbsc_frontend::ir::{ClassId, ProcId};

use super::{Access, Args, Call, Dispatch, Enumerator, Name};
use crate::collections::Collection;
use crate::value::{Counted, census, without_recursion};
use crate::{Engine, Result, Value, memory};

#[repr(transparent)]
pub struct Object(NonNull<Header>);

#[repr(C)]
pub(crate) struct Header {
    pub count: Counted,
    pub key: ObjectKey,
    /// Whether `Class_Terminate` has yet to run.
    pub awaits_terminate: Cell<bool>,
    pub descriptor: NonNull<Descriptor>,
}

/// What objects of one kind share. It outlives them.
pub(crate) struct Descriptor {
    pub behaviour: unsafe fn(NonNull<Header>) -> *const dyn Dispatch,
    /// Called when the count reaches zero.
    pub free: unsafe fn(NonNull<Header>),
}

/// Lets compiled code recognise an object with one comparison.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(transparent)]
pub struct ObjectKey(pub u32);

impl ObjectKey {
    /// An object implemented in Rust that compiled code has no shortcut for.
    pub const NATIVE: ObjectKey = ObjectKey(0);
    pub const DICTIONARY: ObjectKey = ObjectKey(1);
    /// An ArrayList.
    pub const LIST: ObjectKey = ObjectKey(2);
    pub const QUEUE: ObjectKey = ObjectKey(3);
    pub const STACK: ObjectKey = ObjectKey(4);
    /// An instance of a class that the interpreter defined.
    pub const INTERPRETED: ObjectKey = ObjectKey(5);
    /// Above every class's key.
    pub const FIRST_REFERENCE: ObjectKey = ObjectKey(1 << 30);

    /// An instance of a class of the compiled program.
    pub fn compiled(class: ClassId) -> ObjectKey {
        ObjectKey(ObjectKey::INTERPRETED.0 + 1 + class.as_u32())
    }

    /// What `GetRef` gives for a procedure of the compiled program.
    pub fn reference(procedure: ProcId) -> ObjectKey {
        ObjectKey(ObjectKey::FIRST_REFERENCE.0 + procedure.as_u32())
    }

    /// Whether the object is an instance of a script's class.
    #[inline]
    pub fn is_instance(self) -> bool {
        (ObjectKey::INTERPRETED.0..ObjectKey::FIRST_REFERENCE.0).contains(&self.0)
    }
}

#[repr(C)]
pub(super) struct Native<T> {
    header: Header,
    behaviour: T,
}

impl<T: Dispatch> Native<T> {
    pub const DESCRIPTOR: &Descriptor = &Descriptor {
        // SAFETY: only what starts with a `Native<T>` has this function.
        behaviour: |header| unsafe { &raw const (*header.cast::<Self>().as_ptr()).behaviour },
        free: |header| {
            census::record(-1);
            // SAFETY: as above; it came from a `Box`, and the last reference is gone.
            drop(unsafe { Box::from_raw(header.cast::<Self>().as_ptr()) });
        },
    };

    pub fn new(behaviour: T, key: ObjectKey, descriptor: &'static Descriptor) -> Native<T> {
        census::record(1);
        let header =
            Header { count: Counted::one(), key, awaits_terminate: Cell::new(false), descriptor: descriptor.into() };
        Native { header, behaviour }
    }
}

impl Object {
    pub const KEY_OFFSET: usize = offset_of!(Header, key);
    /// An instance of a script class has its fields straight after its header.
    pub const FIELDS_OFFSET: usize = size_of::<Header>();

    pub fn new<T: Dispatch>(behaviour: T) -> Object {
        Object::with_key(behaviour, ObjectKey::NATIVE)
    }

    pub(crate) fn with_key<T: Dispatch>(behaviour: T, key: ObjectKey) -> Object {
        Object(NonNull::from(Box::leak(Box::new(Native::new(behaviour, key, Native::<T>::DESCRIPTOR)))).cast())
    }

    /// # Safety
    /// The header must start a live object, one reference to which the result takes over.
    #[inline]
    pub(crate) unsafe fn from_header(header: NonNull<Header>) -> Object {
        Object(header)
    }

    /// A new reference, unless the count is zero.
    ///
    /// # Safety
    /// The memory must start with a count, and be a live object if that is not zero.
    pub(crate) unsafe fn revive(header: NonNull<Header>) -> Option<Object> {
        // SAFETY: the caller's promise.
        let is_live = unsafe { header.cast::<Counted>().as_ref() }.get() > 0;
        is_live.then(|| Object::clone(&ManuallyDrop::new(Object(header))))
    }

    #[inline]
    pub(crate) fn as_ptr(&self) -> NonNull<Header> {
        self.0
    }

    #[inline]
    pub(crate) fn header(&self) -> &Header {
        // SAFETY: the handle keeps the header alive.
        unsafe { self.0.as_ref() }
    }

    /// Private, because a behaviour may trust that the `this` it is given is its own object.
    #[inline]
    pub(crate) fn behaviour(&self) -> &dyn Dispatch {
        // SAFETY: the descriptor is this object's, and what it gives lives as long as the object.
        unsafe { &*(self.header().descriptor.as_ref().behaviour)(self.0) }
    }

    pub fn downcast_ref<T: Dispatch>(&self) -> Option<&T> {
        (self.behaviour() as &dyn Any).downcast_ref()
    }

    /// # Safety
    /// The object must have been made from a `T`.
    #[inline]
    pub(crate) unsafe fn downcast_unchecked<T: Dispatch>(&self) -> &T {
        // SAFETY: the caller's promise.
        unsafe { &self.0.cast::<Native<T>>().as_ref().behaviour }
    }

    /// Uses a member, or with `None` the default member. `self` must stay alive meanwhile, so it must not be merely
    /// peeked from a variable.
    #[inline]
    pub fn invoke(&self, engine: &Engine, member: Option<&Name>, access: Access, args: Args<'_>) -> Result<Value> {
        let result = self.behaviour().invoke(engine, Call { this: self, member, access, args });
        // An element that a Queue has given up would be lost if it were refused.
        if memory::is_short() && self.downcast_ref::<Collection>().is_none() {
            memory::check_new(result?)
        } else {
            result
        }
    }

    /// Starts a `For Each`.
    pub fn enumerate(&self, engine: &Engine) -> Result<Box<dyn Enumerator>> {
        self.behaviour().enumerate(engine, self)
    }

    /// What `Is` tests.
    pub fn is(&self, other: &Object) -> bool {
        self.0 == other.0 || self.behaviour().identity().is_some_and(|own| Some(own) == other.behaviour().identity())
    }

    /// A number that is the same for two live objects exactly when [`Object::is`] holds.
    pub fn identity(&self) -> usize {
        self.behaviour().identity().unwrap_or(self.0.addr().get())
    }

    #[inline]
    pub(crate) fn into_raw(self) -> u64 {
        ManuallyDrop::new(self).0.as_ptr() as u64
    }

    #[inline(never)]
    fn free(header: NonNull<Header>) {
        // SAFETY: the last reference is gone, and the descriptor is this object's.
        let free = || unsafe { (header.as_ref().descriptor.as_ref().free)(header) };
        without_recursion(free, || Object::clone(&ManuallyDrop::new(Object(header))).into());
    }
}

impl Clone for Object {
    #[inline]
    fn clone(&self) -> Object {
        self.header().count.add(1);
        Object(self.0)
    }
}

impl Drop for Object {
    #[inline]
    fn drop(&mut self) {
        if self.header().count.subtract(1) {
            Object::free(self.0);
        }
    }
}

impl fmt::Debug for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.behaviour().type_name())
    }
}
