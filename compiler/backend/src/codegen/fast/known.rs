//! What the fast track knows at one point in the code.

use std::collections::{BTreeMap, BTreeSet};

use cranelift_codegen::ir::Value;
use cranelift_entity::packed_option::ReservedValue;
use vbsc_frontend::ir::{ClassId, NameId, Place, ProcId, Temp};
use vbsc_runtime::object::ObjectKey;

use super::arrays::MAX_RANK;
use super::drift::Drift;
use super::range::Range;
use crate::codegen::asm::Address;
use crate::kinds::Kinds;
use crate::predict::{Hint, Objects};

#[derive(Clone, Default)]
pub struct State {
    /// A place that is not here is in memory, owns what it holds, and could hold anything.
    ///
    /// A local or temporary may be ahead of memory. Any other place can be reached by other code, so every write to it
    /// goes to memory at once, and its entry is only a cache.
    pub known: BTreeMap<Place, Known>,
    /// A loan that is not here has its address in the frame.
    pub loans: BTreeMap<Temp, Loan>,
    /// The names that have been seen to mean what was predicted, since script code last ran.
    pub bindings: BTreeSet<NameId>,
    /// The elements that have been found on this path, since anything could have resized an array.
    pub elements: Vec<Element>,
    /// What has been read of arrays' shapes since then.
    pub shapes: Vec<(Address, Value)>,
}

impl State {
    pub fn forget_arrays(&mut self) {
        self.elements.clear();
        self.shapes.clear();
    }
}

#[derive(Clone, Copy)]
pub struct Element {
    /// The array, and the subscripts.
    pub key: (Value, [Option<Value>; MAX_RANK]),
    pub address: Address,
    /// Whether it is known to hold nothing that needs a release.
    pub is_plain: bool,
    /// The number that it holds, if that has been read and nothing could have written it since.
    pub number: Option<Known>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Loan {
    Alias(Place),
    Element(Address),
}

#[derive(Clone, Copy)]
pub struct Known {
    pub facts: Facts,
    pub tag: Value,
    pub value: Value,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Facts {
    pub kinds: Kinds,
    /// Set only if the value is certainly an object.
    pub class: Option<Class>,
    /// Holds if the value is Empty, an Integer or a Long, or is in the form `Whole`.
    pub range: Range,
    pub drift: Drift,
    pub form: Form,
    pub hold: Hold,
    /// Whether memory has the same tag and payload.
    pub is_saved: bool,
    /// Whether this is an array that can be written where it is.
    pub is_writable: bool,
    /// A guess, unlike the rest.
    pub hint: Hint,
}

/// How a value is represented beside its tag.
///
/// A number's tag is computed apart from its value, from its operands' tags and its own size. That takes no code at all
/// if it is the same every time, or if nothing asks for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Form {
    /// In no register.
    Memory,
    /// The payload.
    Boxed,
    /// A 64-bit integer: Empty, an Integer, a Long, or a Double that is a whole number.
    Whole,
    /// A float: Empty, an Integer, a Long, a Single or a Double.
    Real,
    /// A Boolean, as a condition.
    Truth,
    /// A string of at most one character, as its code unit or -1.
    Char,
}

/// Whether a reference to a string, array or object has been counted.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hold {
    /// It need not be, since the value outlives the call or is not counted at all.
    Static,
    /// Not yet. It must be before anything is released, or any count is looked at.
    Borrowed,
    Owned,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Script(ClassId),
    /// A result of `GetRef`.
    Reference(ProcId),
    Dictionary,
    List,
    Queue,
    Stack,
}

impl Class {
    pub fn key(self) -> ObjectKey {
        match self {
            Class::Script(class) => ObjectKey::compiled(class),
            Class::Reference(procedure) => ObjectKey::reference(procedure),
            Class::Dictionary => ObjectKey::DICTIONARY,
            Class::List => ObjectKey::LIST,
            Class::Queue => ObjectKey::QUEUE,
            Class::Stack => ObjectKey::STACK,
        }
    }

    pub fn objects(self) -> Objects {
        match self {
            Class::Script(class) => Objects::class(class),
            Class::Reference(procedure) => Objects::reference(procedure),
            Class::Dictionary => Objects::DICTIONARY,
            Class::List => Objects::LIST,
            Class::Queue => Objects::QUEUE,
            Class::Stack => Objects::STACK,
        }
    }

    pub fn script(self) -> Option<ClassId> {
        if let Class::Script(class) = self { Some(class) } else { None }
    }
}

impl Facts {
    /// A fresh value that needs no counting.
    pub fn new(kinds: Kinds, form: Form) -> Facts {
        let range = if form == Form::Whole { Range::of(kinds) } else { Range::of(kinds - Kinds::DOUBLE) };
        Facts {
            kinds,
            class: None,
            range,
            drift: Drift::Still,
            form,
            hold: Hold::Static,
            is_saved: false,
            is_writable: false,
            hint: kinds.into(),
        }
    }

    pub fn in_memory(kinds: Kinds, hint: Hint) -> Facts {
        Facts { hold: Hold::Owned, is_saved: true, hint: hint.or_anything(), ..Facts::new(kinds, Form::Memory) }
            .narrowed(kinds)
    }

    pub fn narrowed(mut self, kinds: Kinds) -> Facts {
        self.kinds = self.kinds & kinds;
        self.range = self.range.clamp(Facts::new(self.kinds, self.form).range);
        if self.kinds.within(Kinds::PLAIN) {
            self.hold = Hold::Static;
        }
        self
    }

    pub fn with_class(self, class: Class) -> Facts {
        Facts { class: Some(class), hint: class.objects().into(), ..self.narrowed(Kinds::OBJECT) }
    }

    /// The tags that the value will probably have. A hint does not tell the tags of arrays apart.
    pub fn likely(self) -> Kinds {
        let mut likely = self.hint.kinds;
        if likely.meets(Kinds::ARRAYS | Kinds::PIN) {
            likely |= Kinds::ARRAYS | Kinds::PIN;
        }
        if self.hint.may_outgrow {
            likely |= Kinds::DOUBLE;
        }
        if likely.meets(self.kinds) { likely & self.kinds } else { self.kinds }
    }

    /// Whether the payload points to something with a count.
    pub fn is_counted(self) -> bool {
        self.form != Form::Char && !self.kinds.within(Kinds::PLAIN)
    }

    pub fn needs_release(self) -> bool {
        self.is_counted() && self.hold == Hold::Owned
    }

    pub fn needs_retain(self) -> bool {
        self.is_counted() && self.hold != Hold::Owned
    }

    /// Whether the value is, or can at no cost be seen as, a 64-bit integer.
    pub fn is_whole(self) -> bool {
        self.form == Form::Whole || (self.form == Form::Boxed && self.kinds.within(Kinds::WHOLE))
    }

    /// Whether this may be a Boolean or a Byte, and is otherwise whole.
    pub fn is_narrow(self) -> bool {
        self.kinds.meets(Kinds::NARROW) && self.kinds.within(Kinds::INTEGRAL)
    }

    /// Whether the tag varies at run time, and so needs a register.
    pub fn has_tag(self) -> bool {
        self.form != Form::Memory && self.kinds.only().is_none()
    }

    pub fn has_value(self) -> bool {
        let is_constant = self.is_whole() && self.range.constant().is_some();
        self.form != Form::Memory && !is_constant
    }
}

impl Known {
    pub fn in_memory(facts: Facts) -> Known {
        Known { facts, tag: Value::reserved_value(), value: Value::reserved_value() }
    }

    pub fn with(self, facts: Facts) -> Known {
        Known { facts, ..self }
    }
}
