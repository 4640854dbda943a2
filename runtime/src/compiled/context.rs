//! The block of memory that every compiled procedure is given: this header, the constants, and a cell for each name.

use std::cell::{Cell, OnceCell};
use std::mem::offset_of;
use std::ops::Deref;
use std::ptr::NonNull;
use std::rc::Rc;
use std::sync::atomic::AtomicUsize;

use cranelift_entity::EntityRef;
use vbsc_frontend::ir::{ConstId, NameId, Outline};

use super::{NO_NAME, Subtype};
use crate::builtins::Random;
use crate::script::{Class, Module, NameCell};
use crate::{Arg, Array, Engine, Error, Name, Result, Str, Value};

#[repr(C)]
pub struct Context {
    stack_limit: *const AtomicUsize,
    err_number: *const Cell<i32>,
    random: *const Random,
    first_subtype: *const Subtype,
    /// What `Dim a()` gives. With two references here, no variable ever seems to have the only one.
    unallocated: [Array; 2],
    subtypes: Vec<Subtype>,
    pub(super) engine: Owner,
    pub(super) module: Rc<Module>,
    /// Each class of the program, once `New` has found it.
    pub(super) classes: Box<[OnceCell<Rc<Class>>]>,
    /// The empty string, then each of one short code unit.
    chars: [Str; Str::SHORT_UNITS + 1],
}

/// The engine that owns a context.
pub(super) struct Owner(NonNull<Engine>);

impl Deref for Owner {
    type Target = Engine;

    #[inline(always)]
    fn deref(&self) -> &Engine {
        // SAFETY: only its engine runs a program's code, and an engine does not move.
        unsafe { self.0.as_ref() }
    }
}

/// Where a program's constants and cells are in its context.
#[derive(Clone, Copy)]
pub struct Layout {
    cells: usize,
    pub(super) size: usize,
}

impl Layout {
    const CONSTANTS: usize = size_of::<Context>();

    pub fn of(outline: &Outline) -> Layout {
        let cells = Layout::CONSTANTS + outline.constants.len() * size_of::<Value>();
        Layout { cells, size: cells + outline.names.len() * size_of::<NameCell>() }
    }

    pub fn constant(self, constant: ConstId) -> usize {
        Layout::CONSTANTS + constant.index() * size_of::<Value>()
    }

    pub fn cell(self, name: NameId) -> usize {
        self.cells + name.index() * size_of::<NameCell>()
    }
}

/// Whether an entry point failed, leaving the error pending.
#[repr(transparent)]
pub(super) struct Failed(u64);

/// Where an entry point writes its result, over nothing that needs release. Null if the result is not wanted.
#[derive(Clone, Copy)]
#[repr(transparent)]
pub(super) struct Out(pub *mut Value);

/// A list of operands, as its two words are passed.
///
/// # Safety
/// There must be `count` of them at `first`, for as long as the result is used.
#[inline]
pub(super) unsafe fn list<'a>(first: *const Arg<'a>, count: usize) -> &'a [Arg<'a>] {
    // SAFETY: the caller's promise.
    unsafe { std::slice::from_raw_parts(first, count) }
}

impl Context {
    pub const STACK_LIMIT_OFFSET: usize = offset_of!(Context, stack_limit);
    pub const ERR_NUMBER_OFFSET: usize = offset_of!(Context, err_number);
    pub const RANDOM_OFFSET: usize = offset_of!(Context, random);
    pub const SUBTYPES_OFFSET: usize = offset_of!(Context, first_subtype);
    pub const UNALLOCATED_OFFSET: usize = offset_of!(Context, unallocated);
    /// Of the string for code unit 0.
    pub const CHARS_OFFSET: usize = offset_of!(Context, chars) + size_of::<Str>();

    pub(super) fn new(engine: &Engine, module: Rc<Module>, unallocated: Array) -> Context {
        let chars = std::array::from_fn(|index| {
            index.checked_sub(1).map_or_else(Str::empty, |unit| Str::from_unit(unit as u16))
        });
        let subtypes = Subtype::table(&module.outline);
        Context {
            first_subtype: subtypes.as_ptr(),
            subtypes,
            unallocated: [unallocated.clone(), unallocated],
            stack_limit: engine.stack_limit(),
            err_number: engine.err_number(),
            random: &raw const engine.random,
            classes: module.outline.classes.keys().map(|_| OnceCell::new()).collect(),
            engine: Owner(engine.into()),
            module,
            chars,
        }
    }

    #[inline]
    pub(super) fn name(&self, name: u32) -> &Name {
        &self.module.names[NameId::from_u32(name)]
    }

    #[inline]
    pub(super) fn subject(&self, name: u32) -> Option<&Name> {
        self.module.names.values().as_slice().get(name as usize).filter(|_| name != NO_NAME)
    }

    /// Ends an entry point that gives nothing.
    #[inline(always)]
    pub(super) fn done(&self, operands: &[Arg<'_>], outcome: Result<()>) -> Failed {
        match outcome {
            Ok(()) => {
                release_moved(operands);
                Failed(0)
            }
            Err(error) => self.fail(operands, error),
        }
    }

    /// Ends an entry point that gives a value. The result may share its place with an operand, so it comes last.
    #[inline(always)]
    pub(super) fn give(&self, Out(result): Out, operands: &[Arg<'_>], outcome: Result<Value>) -> Failed {
        match outcome {
            Ok(value) => {
                release_moved(operands);
                if !result.is_null() {
                    // SAFETY: compiled code passes the address of a temporary that is not live.
                    unsafe { result.write(value) };
                }
                Failed(0)
            }
            Err(error) => self.fail(operands, error),
        }
    }

    #[cold]
    pub(super) fn fail(&self, operands: &[Arg<'_>], error: Error) -> Failed {
        self.engine.set_pending(error);
        release_moved(operands);
        Failed(1)
    }
}

#[inline(always)]
pub(super) fn release_moved(operands: &[Arg<'_>]) {
    for operand in operands.iter().filter(|operand| operand.kind() == Arg::MOVED) {
        drop(operand.location().map(crate::Variable::take));
    }
}
