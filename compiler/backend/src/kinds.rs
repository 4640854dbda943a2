//! Sets of the tags that a value can have.

use std::fmt;
use std::ops::{BitAnd, BitOr, BitOrAssign, Sub};

use vbsc_frontend::builtins::Subtypes;
use vbsc_frontend::ir::Constant;
use vbsc_runtime::Tag;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct Kinds(u32);

impl Kinds {
    pub const NONE: Kinds = Kinds(0);
    pub const EMPTY: Kinds = Kinds::of(Tag::Empty);
    pub const INTEGER: Kinds = Kinds::of(Tag::Integer);
    pub const LONG: Kinds = Kinds::of(Tag::Long);
    pub const DOUBLE: Kinds = Kinds::of(Tag::Double);
    pub const NULL: Kinds = Kinds::of(Tag::Null);
    pub const BOOLEAN: Kinds = Kinds::of(Tag::Boolean);
    pub const BYTE: Kinds = Kinds::of(Tag::Byte);
    pub const SINGLE: Kinds = Kinds::of(Tag::Single);
    pub const CURRENCY: Kinds = Kinds::of(Tag::Currency);
    pub const DATE: Kinds = Kinds::of(Tag::Date);
    pub const NOTHING: Kinds = Kinds::of(Tag::Nothing);
    pub const STRING: Kinds = Kinds::of(Tag::String);
    pub const OBJECT: Kinds = Kinds::of(Tag::Object);
    pub const DECIMAL: Kinds = Kinds::of(Tag::Decimal);
    pub const ARRAY: Kinds = Kinds::of(Tag::Array);
    pub const FIXED_ARRAY: Kinds = Kinds::of(Tag::FixedArray);
    pub const PIN: Kinds = Kinds::of(Tag::Pin);

    pub const INTEGERS: Kinds = Kinds::between(Tag::Integer, Tag::Long);
    /// What arithmetic treats as an Integer or a Long.
    pub const WHOLE: Kinds = Kinds::between(Tag::Empty, Tag::Long);
    pub const NUMBER: Kinds = Kinds::between(Tag::Empty, Tag::Double);
    /// What arithmetic sees as an Integer, though it is none.
    pub const NARROW: Kinds = Kinds::BOOLEAN.union(Kinds::BYTE);
    pub const INTEGRAL: Kinds = Kinds::WHOLE.union(Kinds::NARROW);
    /// What a float register can stand for.
    pub const REAL: Kinds = Kinds::NUMBER.union(Kinds::SINGLE);
    /// What needs no release.
    pub const PLAIN: Kinds = Kinds::between(Tag::Empty, Tag::Nothing);
    /// What an operator can use without running script code.
    pub const SCALAR: Kinds = Kinds::between(Tag::Empty, Tag::String);
    /// What an operator can give.
    pub const COMPUTED: Kinds = Kinds::between(Tag::Empty, Tag::Date).union(Kinds::STRING).union(Kinds::DECIMAL);
    pub const REFERENCE: Kinds = Kinds::OBJECT.union(Kinds::NOTHING);
    pub const ARRAYS: Kinds = Kinds::between(Tag::Array, Tag::FixedArray);
    /// What an expression can give.
    pub const VALUE: Kinds = Kinds::between(Tag::Empty, Tag::Array);
    /// What a variable can hold.
    pub const ANY: Kinds = Kinds::between(Tag::Empty, Tag::FixedArray);

    pub const fn of(tag: Tag) -> Kinds {
        Kinds(1 << tag as u32)
    }

    pub const fn between(first: Tag, last: Tag) -> Kinds {
        // Not every number is a tag.
        const TAGS: u32 = {
            let (mut bits, mut index) = (0, 0);
            while index < Tag::ALL.len() {
                bits |= 1 << Tag::ALL[index] as u32;
                index += 1;
            }
            bits
        };
        Kinds(((2 << last as u32) - (1 << first as u32)) & TAGS)
    }

    pub const fn union(self, other: Kinds) -> Kinds {
        Kinds(self.0 | other.0)
    }

    pub fn is_empty(self) -> bool {
        self == Kinds::NONE
    }

    pub fn within(self, other: Kinds) -> bool {
        (self - other).is_empty()
    }

    pub fn meets(self, other: Kinds) -> bool {
        !(self & other).is_empty()
    }

    /// The tag, if there is exactly one.
    pub fn only(self) -> Option<Tag> {
        self.0.is_power_of_two().then(|| self.tags().next()).flatten()
    }

    pub fn tags(self) -> impl DoubleEndedIterator<Item = Tag> {
        Tag::ALL.into_iter().filter(move |&tag| self.meets(Kinds::of(tag)))
    }

    /// One bit for each tag, by its number.
    pub fn bits(self) -> u32 {
        self.0
    }

    pub fn of_constant(constant: &Constant) -> Kinds {
        Kinds::of(match constant {
            Constant::Empty => Tag::Empty,
            Constant::Null => Tag::Null,
            Constant::Nothing => Tag::Nothing,
            Constant::Missing => Tag::Error,
            Constant::Boolean(_) => Tag::Boolean,
            Constant::Integer(_) => Tag::Integer,
            Constant::Long(_) => Tag::Long,
            Constant::Double(_) => Tag::Double,
            Constant::Date(_) => Tag::Date,
            Constant::String(_) => Tag::String,
            Constant::Err => Tag::Object,
        })
    }
}

impl From<Subtypes> for Kinds {
    fn from(subtypes: Subtypes) -> Kinds {
        [
            (Subtypes::EMPTY, Kinds::EMPTY),
            (Subtypes::NULL, Kinds::NULL),
            (Subtypes::BOOLEAN, Kinds::BOOLEAN),
            (Subtypes::BYTE, Kinds::BYTE),
            (Subtypes::INTEGER, Kinds::INTEGER),
            (Subtypes::LONG, Kinds::LONG),
            (Subtypes::SINGLE, Kinds::SINGLE),
            (Subtypes::DOUBLE, Kinds::DOUBLE),
            (Subtypes::CURRENCY, Kinds::CURRENCY),
            (Subtypes::DATE, Kinds::DATE),
            (Subtypes::DECIMAL, Kinds::DECIMAL),
            (Subtypes::STRING, Kinds::STRING),
            (Subtypes::ERROR, Kinds::of(Tag::Error)),
            (Subtypes::OBJECT, Kinds::REFERENCE),
            (Subtypes::ARRAY, Kinds::between(Tag::Bytes, Tag::Array)),
        ]
        .into_iter()
        .filter(|&(subtype, _)| subtypes.contains(subtype))
        .fold(Kinds::NONE, |all, (_, kinds)| all | kinds)
    }
}

impl BitOr for Kinds {
    type Output = Kinds;

    fn bitor(self, other: Kinds) -> Kinds {
        self.union(other)
    }
}

impl BitOrAssign for Kinds {
    fn bitor_assign(&mut self, other: Kinds) {
        *self = *self | other;
    }
}

impl BitAnd for Kinds {
    type Output = Kinds;

    fn bitand(self, other: Kinds) -> Kinds {
        Kinds(self.0 & other.0)
    }
}

impl Sub for Kinds {
    type Output = Kinds;

    fn sub(self, other: Kinds) -> Kinds {
        Kinds(self.0 & !other.0)
    }
}

impl fmt::Debug for Kinds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if Kinds::VALUE.within(*self) {
            return f.write_str("anything");
        }
        let names: Vec<_> = self.tags().map(|tag| format!("{tag:?}")).collect();
        f.write_str(&names.join(" | "))
    }
}
