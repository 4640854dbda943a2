//! A module's names and constants, each entered once.

use cranelift_entity::PrimaryMap;
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::ir::{ConstId, Constant, NameId};
use crate::resolve::{Key, NameMap};
use crate::syntax::ast::Literal;

pub(super) struct Tables<'a> {
    pub names: PrimaryMap<NameId, String>,
    pub constants: PrimaryMap<ConstId, Constant>,
    name_ids: NameMap<'a, NameId>,
    constant_ids: FxHashMap<Identity, ConstId>,
}

/// What tells constants apart. Numbers go by their bits, so that 0 is not -0.
#[derive(PartialEq, Eq, Hash)]
enum Identity {
    Scalar(std::mem::Discriminant<Constant>, u64),
    String(Vec<u16>),
}

impl<'a> Tables<'a> {
    /// With room for that many names.
    pub fn with_capacity(names: usize) -> Self {
        Tables {
            names: PrimaryMap::with_capacity(names),
            constants: PrimaryMap::new(),
            name_ids: NameMap::with_capacity_and_hasher(names, FxBuildHasher),
            constant_ids: FxHashMap::default(),
        }
    }

    pub fn name(&mut self, name: &'a str) -> NameId {
        *self.name_ids.entry(Key(name)).or_insert_with(|| self.names.push(name.to_owned()))
    }

    pub fn constant(&mut self, constant: Constant) -> ConstId {
        let scalar = |bits| Identity::Scalar(std::mem::discriminant(&constant), bits);
        let identity = match &constant {
            Constant::Empty | Constant::Null | Constant::Nothing | Constant::Missing | Constant::Err => scalar(0),
            Constant::Boolean(value) => scalar(u64::from(*value)),
            Constant::Integer(value) => scalar(*value as u64),
            Constant::Long(value) => scalar(*value as u64),
            Constant::Double(value) | Constant::Date(value) => scalar(value.to_bits()),
            Constant::String(units) => Identity::String(units.clone()),
        };
        *self.constant_ids.entry(identity).or_insert_with(|| self.constants.push(constant))
    }

    pub fn literal(&mut self, literal: &Literal) -> ConstId {
        self.constant(literal.clone().into())
    }
}

impl From<Literal> for Constant {
    #[inline]
    fn from(literal: Literal) -> Constant {
        match literal {
            Literal::Empty => Constant::Empty,
            Literal::Null => Constant::Null,
            Literal::Nothing => Constant::Nothing,
            Literal::Bool(value) => Constant::Boolean(value),
            Literal::Integer(value) => Constant::Integer(value),
            Literal::Long(value) => Constant::Long(value),
            Literal::Double(value) => Constant::Double(value),
            Literal::Date(value) => Constant::Date(value),
            Literal::String(units) => Constant::String(units),
        }
    }
}
