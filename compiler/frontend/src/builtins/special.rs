//! The predefined names that are neither plain functions nor constants, and the classes that need no host.

/// A name that lowering gives a meaning of its own.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Special {
    /// Finds the debugger's object only before `.Write` or `.WriteLine`, since many scripts keep a flag in this name.
    Debug,
    Erase,
    Err,
    Eval,
    Execute,
    ExecuteGlobal,
    /// Means the built-in class after `New`, whatever the script declares.
    RegExp,
}

impl Special {
    pub const ALL: [Special; 7] =
        [Self::Debug, Self::Erase, Self::Err, Self::Eval, Self::Execute, Self::ExecuteGlobal, Self::RegExp];

    pub fn named(name: &str) -> Option<Special> {
        Self::ALL.into_iter().find(|special| special.name().eq_ignore_ascii_case(name))
    }

    pub const fn name(self) -> &'static str {
        match self {
            Self::Debug => "Debug",
            Self::Erase => "Erase",
            Self::Err => "Err",
            Self::Eval => "Eval",
            Self::Execute => "Execute",
            Self::ExecuteGlobal => "ExecuteGlobal",
            Self::RegExp => "RegExp",
        }
    }

    /// One sentence for an editor to show.
    pub fn summary(self) -> &'static str {
        match self {
            Self::Debug => "The script debugger's object.",
            Self::Erase => "Empties a fixed array, or frees a dynamic one.",
            Self::Err => "The last run-time error.",
            Self::Eval => "The value of the expression in a string.",
            Self::Execute => "Runs the statements in a string, in the caller's scope.",
            Self::ExecuteGlobal => "Runs the statements in a string, in the global scope.",
            Self::RegExp => "The class of regular expressions.",
        }
    }

    /// Whether this runs statements, which can declare and assign anything.
    pub fn executes(self) -> bool {
        matches!(self, Self::Execute | Self::ExecuteGlobal)
    }
}

/// A class that the runtime itself makes for `CreateObject`, on every system.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BuiltinClass {
    Dictionary,
    RegExp,
    ArrayList,
    Queue,
    Stack,
}

impl BuiltinClass {
    /// The class with this ProgID, in any case.
    #[inline]
    pub fn named(prog_id: &[u16]) -> Option<BuiltinClass> {
        const CLASSES: [(&str, BuiltinClass); 5] = [
            ("Scripting.Dictionary", BuiltinClass::Dictionary),
            ("VBScript.RegExp", BuiltinClass::RegExp),
            ("System.Collections.ArrayList", BuiltinClass::ArrayList),
            ("System.Collections.Queue", BuiltinClass::Queue),
            ("System.Collections.Stack", BuiltinClass::Stack),
        ];
        let is_same = |(letter, &unit): (u8, &u16)| {
            unit == letter.into() || letter.is_ascii_alphabetic() && unit == (letter ^ 0x20).into()
        };
        let is_named = |name: &str| name.len() == prog_id.len() && name.bytes().zip(prog_id).all(is_same);
        CLASSES.into_iter().find(|(name, _)| is_named(name)).map(|(_, class)| class)
    }
}
