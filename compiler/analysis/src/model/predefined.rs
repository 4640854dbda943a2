//! The names that a script need not declare.

use vbsc_bundle::HOST_OBJECTS;
use vbsc_frontend::builtins::{self, Builtin, Special};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Predefined {
    Function(Builtin),
    Constant,
    Special(Special),
    /// `WScript`.
    Host,
}

impl Predefined {
    pub fn named(name: &str) -> Option<Self> {
        (Special::named(name).map(Self::Special))
            .or_else(|| HOST_OBJECTS.iter().any(|host| host.eq_ignore_ascii_case(name)).then_some(Self::Host))
            .or_else(|| Builtin::named(name).map(Self::Function))
            .or_else(|| builtins::constant(name).map(|_| Self::Constant))
    }

    pub fn all() -> impl Iterator<Item = (&'static str, Self)> {
        let functions = Builtin::ALL.iter().map(|&builtin| (builtin.name(), Self::Function(builtin)));
        let constants = builtins::constants().map(|(name, _)| (name, Self::Constant));
        let specials = Special::ALL.map(|special| (special.name(), Self::Special(special)));
        functions.chain(constants).chain(specials).chain(HOST_OBJECTS.iter().map(|&name| (name, Self::Host)))
    }
}
