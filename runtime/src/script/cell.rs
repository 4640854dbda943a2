//! Name cells: what a global name, or one that `Execute` declared in a procedure, means just now.

use std::cell::{Cell, OnceCell};
use std::mem::offset_of;
use std::rc::Rc;

use vbsc_frontend::ir::{ClassId, ProcId};

use super::{Callable, Class, Reference};
use crate::{Object, Tag, Value, Variable};

/// A name's binding. All zeroes is an unbound cell.
///
/// Binding the name to a procedure or a class leaves its variable alone, for the code that already uses it.
#[derive(Default)]
#[repr(C)]
pub struct NameCell {
    pub variable: Variable,
    key: Cell<CellKey>,
    is_implicit: Cell<bool>,
    definition: Cell<Option<Rc<Definition>>>,
}

/// Lets compiled code check a binding with one comparison.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(transparent)]
pub struct CellKey(pub u32);

pub(crate) enum Definition {
    Procedure { callable: Callable, reference: OnceCell<Object> },
    Class(Rc<Class>),
}

impl CellKey {
    /// The name has its built-in meaning, if any.
    pub const UNBOUND: CellKey = CellKey(0);
    pub const VARIABLE: CellKey = CellKey(1);
    /// A constant or a host's named object. The variable holds its value.
    pub const CONSTANT: CellKey = CellKey(2);
    /// A procedure or class that the interpreter defined.
    pub const INTERPRETED: CellKey = CellKey(3);

    /// A procedure of the compiled program.
    pub fn procedure(procedure: ProcId) -> CellKey {
        CellKey(4 + 2 * procedure.as_u32())
    }

    /// A class of the compiled program.
    pub fn class(class: ClassId) -> CellKey {
        CellKey(5 + 2 * class.as_u32())
    }
}

impl NameCell {
    pub const KEY_OFFSET: usize = offset_of!(NameCell, key);

    #[inline]
    pub fn key(&self) -> CellKey {
        self.key.get()
    }

    #[inline]
    pub fn is_bound(&self) -> bool {
        self.key() != CellKey::UNBOUND
    }

    /// The procedure or class that the name means, which the result keeps alive.
    #[inline]
    pub(crate) fn definition(&self) -> Option<Rc<Definition>> {
        // SAFETY: nothing can write the cell while the `Rc` is cloned.
        unsafe { &*self.definition.as_ptr() }.clone()
    }

    pub(super) fn bind(&self, key: CellKey, definition: Option<Definition>) {
        self.key.set(key);
        self.is_implicit.set(false);
        self.definition.set(definition.map(Rc::new));
    }

    pub(super) fn bind_implicitly(&self) {
        self.bind(CellKey::VARIABLE, None);
        self.is_implicit.set(true);
    }

    /// Whether a constant or a class of this name would redefine it. Top-level code binds a name merely by mentioning
    /// it, but that does not count until it has been assigned.
    pub(super) fn is_taken(&self) -> bool {
        self.is_bound() && !(self.is_implicit.get() && self.variable.tag() == Tag::Empty)
    }

    pub(super) fn bind_constant(&self, value: Value) {
        self.bind(CellKey::CONSTANT, None);
        drop(self.variable.replace(value));
    }
}

impl Definition {
    pub fn procedure(callable: Callable) -> Definition {
        Definition::Procedure { callable, reference: OnceCell::new() }
    }

    /// An object whose default member calls this, if it is a procedure.
    pub fn reference(&self) -> Option<Object> {
        let Definition::Procedure { callable, reference } = self else { return None };
        Some(reference.get_or_init(|| Object::new(Reference::Procedure(callable.clone()))).clone())
    }
}
