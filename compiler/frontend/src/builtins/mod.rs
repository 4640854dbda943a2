//! The one table of built-in functions, constants and other names, read by the resolver, the optimiser and the language
//! server.

mod constants;
mod functions;
mod special;

use std::ops::RangeInclusive;
use std::sync::LazyLock;

pub use constants::{constant, constants};
pub use functions::Builtin;
pub use special::{BuiltinClass, Special};

use crate::error_code::ErrorCode;
use crate::resolve::{Key, NameMap};

bitflags::bitflags! {
    /// A set of the subtypes that a Variant can have.
    #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
    pub struct Subtypes: u16 {
        const EMPTY = 1;
        const NULL = 1 << 1;
        const BOOLEAN = 1 << 2;
        const BYTE = 1 << 3;
        const INTEGER = 1 << 4;
        const LONG = 1 << 5;
        const SINGLE = 1 << 6;
        const DOUBLE = 1 << 7;
        const CURRENCY = 1 << 8;
        const DATE = 1 << 9;
        const DECIMAL = 1 << 10;
        const STRING = 1 << 11;
        const ERROR = 1 << 12;
        /// An object, or Nothing.
        const OBJECT = 1 << 13;
        const ARRAY = 1 << 14;

        /// What `Abs` and its kin can give. A Date is a number to them.
        const NUMBER = Self::BYTE.bits() | Self::INTEGER.bits() | Self::LONG.bits() | Self::SINGLE.bits()
            | Self::DOUBLE.bits() | Self::CURRENCY.bits() | Self::DATE.bits() | Self::DECIMAL.bits();
    }
}

/// One row of the table.
struct Signature {
    name: &'static str,
    parameters: &'static [&'static str],
    arity: RangeInclusive<usize>,
    returns: Subtypes,
    summary: &'static str,
}

impl Builtin {
    pub fn named(name: &str) -> Option<Builtin> {
        static BY_NAME: LazyLock<NameMap<'_, Builtin>> =
            LazyLock::new(|| Builtin::ALL.iter().map(|&builtin| (Key(builtin.name()), builtin)).collect());
        BY_NAME.get(&Key(name)).copied()
    }

    pub fn name(self) -> &'static str {
        self.signature().name
    }

    /// The parameters as the manual writes them: `[optional]` and `repeated...`.
    pub fn parameters(self) -> &'static [&'static str] {
        self.signature().parameters
    }

    /// How many arguments a call may have. Any other number is error 450.
    #[inline]
    pub const fn arity(self) -> RangeInclusive<usize> {
        let arity = &self.signature().arity;
        *arity.start()..=*arity.end()
    }

    /// Every subtype that a call can give, whatever its arguments. The optimiser relies on this.
    pub fn returns(self) -> Subtypes {
        self.signature().returns
    }

    /// One sentence for an editor to show.
    pub fn summary(self) -> &'static str {
        self.signature().summary
    }

    /// The error that follows a successful call because its result is dropped, or because it is used. Microsoft's
    /// conversions have nowhere to put their result in a statement, and `Randomize` is a statement.
    pub fn misuse(self, as_statement: bool) -> Option<ErrorCode> {
        use Builtin::{CByte, CCur, CDate, CDbl, CInt, CLng, CSng, Randomize};
        match self {
            CByte | CCur | CDate | CDbl | CInt | CLng | CSng if as_statement => Some(ErrorCode::UNSUPPORTED_TYPE),
            Randomize if !as_statement => Some(ErrorCode::TYPE_MISMATCH),
            _ => None,
        }
    }

    /// Whether a call can run script code, or let COM call back, even when no argument is an object or an array.
    #[inline]
    pub const fn runs_script(self) -> bool {
        matches!(
            self,
            Builtin::CreateObject | Builtin::GetObject | Builtin::InputBox | Builtin::LoadPicture | Builtin::MsgBox
        )
    }
}

const fn arity(mut parameters: &[&str]) -> RangeInclusive<usize> {
    let (mut least, most) = (0, parameters.len());
    while let [parameter, rest @ ..] = parameters {
        match parameter.as_bytes() {
            [.., b'.'] => return least..=usize::MAX,
            [b'[', ..] => {}
            _ => least += 1,
        }
        parameters = rest;
    }
    least..=most
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn arity_follows_from_the_parameters() {
        assert_eq!(Builtin::Now.arity(), 0..=0);
        assert_eq!(Builtin::InStr.arity(), 2..=4);
        assert_eq!(Builtin::Array.arity(), 0..=usize::MAX);
    }
}
