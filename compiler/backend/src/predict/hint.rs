//! One prediction.

use std::ops::BitOr;

use cranelift_entity::EntityRef;
use vbsc_frontend::ir::{ClassId, ProcId};

use crate::kinds::Kinds;

/// What something will probably hold. The default, nothing at all, means that there is no evidence.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Hint {
    pub kinds: Kinds,
    /// Whether it may also be a whole number that has outgrown a Long, and so become a Double.
    pub may_outgrow: bool,
    /// Whether a whole number here may be beyond 16 bits, whatever its subtype.
    pub is_large: bool,
    /// Whether it may be a constant so large that a Long times it can pass 2^53.
    pub is_huge: bool,
    pub objects: Objects,
    /// For an array, what its elements hold.
    pub elements: Kinds,
}

impl Hint {
    pub const ANYTHING: Hint = Hint {
        kinds: Kinds::ANY,
        may_outgrow: false,
        is_large: true,
        is_huge: false,
        objects: Objects::ALL,
        elements: Kinds::ANY,
    };

    /// This, or anything if there is no evidence.
    pub fn or_anything(self) -> Hint {
        if self.kinds.is_empty() { Hint::ANYTHING } else { self }
    }

    pub fn is_anything(self) -> bool {
        Kinds::VALUE.within(self.kinds)
    }
}

impl From<Kinds> for Hint {
    fn from(kinds: Kinds) -> Hint {
        Hint { kinds, is_large: kinds.meets(Kinds::LONG), ..Hint::default() }
    }
}

impl From<Objects> for Hint {
    fn from(objects: Objects) -> Hint {
        Hint { kinds: Kinds::OBJECT, objects, ..Hint::default() }
    }
}

impl BitOr for Hint {
    type Output = Hint;

    fn bitor(self, other: Hint) -> Hint {
        Hint {
            kinds: self.kinds | other.kinds,
            may_outgrow: self.may_outgrow || other.may_outgrow,
            is_large: self.is_large || other.is_large,
            is_huge: self.is_huge || other.is_huge,
            objects: self.objects | other.objects,
            elements: self.elements | other.elements,
        }
    }
}

/// A set of kinds of object. In a program with very many classes or procedures, some share a bit.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Objects {
    types: u64,
    /// The procedures of the results of `GetRef`.
    references: u32,
}

impl Objects {
    pub const ALL: Objects = Objects { types: u64::MAX, references: u32::MAX };
    /// Any that the optimiser knows nothing about.
    pub const FOREIGN: Objects = Objects::of_type(0);
    pub const ERR: Objects = Objects::of_type(1);
    pub const DICTIONARY: Objects = Objects::of_type(2);
    pub const LIST: Objects = Objects::of_type(3);
    pub const QUEUE: Objects = Objects::of_type(4);
    pub const STACK: Objects = Objects::of_type(5);
    pub const SEQUENCES: Objects = Objects::LIST.union(Objects::QUEUE).union(Objects::STACK);
    /// Any result of `GetRef`.
    pub const REFERENCES: Objects = Objects { types: 0, references: u32::MAX };

    const FIRST_CLASS: usize = 6;
    const INSTANCES: Objects = Objects { types: u64::MAX << Objects::FIRST_CLASS, references: 0 };

    const fn of_type(bit: usize) -> Objects {
        Objects { types: 1 << bit, references: 0 }
    }

    pub fn class(class: ClassId) -> Objects {
        Objects::of_type(Objects::FIRST_CLASS + class.index() % (u64::BITS as usize - Objects::FIRST_CLASS))
    }

    pub fn reference(procedure: ProcId) -> Objects {
        Objects { types: 0, references: 1 << (procedure.as_u32() % u32::BITS) }
    }

    const fn union(self, other: Objects) -> Objects {
        Objects { types: self.types | other.types, references: self.references | other.references }
    }

    pub fn meets(self, other: Objects) -> bool {
        self.types & other.types != 0 || self.references & other.references != 0
    }

    /// Whether there are some, and all are among `others`.
    pub fn are_among(self, others: Objects) -> bool {
        self != Objects::default() && self | others == others
    }

    /// Whether the type of each can be told by its key.
    pub fn have_keys(self) -> bool {
        self.are_among(Objects::INSTANCES | Objects::DICTIONARY | Objects::SEQUENCES)
    }

    pub fn are_instances(self) -> bool {
        self.are_among(Objects::INSTANCES)
    }

    /// Whether applying arguments to any of these can only use the script's own procedures.
    pub fn are_scripted(self) -> bool {
        self.are_among(Objects::INSTANCES | Objects::REFERENCES)
    }
}

impl BitOr for Objects {
    type Output = Objects;

    fn bitor(self, other: Objects) -> Objects {
        self.union(other)
    }
}
