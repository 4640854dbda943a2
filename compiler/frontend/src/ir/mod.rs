//! The intermediate representation that both the bytecode compiler and the native back end start from.
//!
//! A [`Module`] is an [`Outline`], which says what the text declares and is all that the runtime needs to load it,
//! and one [`Body`] for each procedure: a control-flow graph of [`Inst`]s over [`Place`]s and [`Temp`]s.
//!
//! Entities are 32-bit indices into tables of their module or body, and print as they appear in `vbsc dump ir`.

mod body;
mod op;
mod outline;
mod print;
mod rename;
mod verify;

use cranelift_entity::{PrimaryMap, entity_impl};
use serde::{Deserialize, Serialize};

pub use body::{Block, Body, Expectation, FrameIndex, Inst, Operand, Place, Terminator};
pub use op::{Access, Arithmetic, Assignment, Comparison, LateKind, Literals, Logic, Op, Purpose, Unary, Visibility};
pub use outline::{
    Class, Constant, Declaration, Declared, Field, Member, Members, Outline, Parameter, Passing, Procedure,
    ProcedureKind, Scope, Unit,
};
pub use print::{print_body, print_module};
pub use rename::Rename;
pub use verify::{VerifyError, verify, verify_body};

pub use crate::source::Position;

/// The name by which [`Op::Locate`] finds what `Me` means outside a class. No script can spell it.
pub const SCRIPT_OBJECT: &str = "[Me]";
/// Texts that were lowered together: a script and its includes, or one string given to `Eval` or `Execute`.
#[derive(Clone, Debug, Default)]
pub struct Module {
    pub outline: Outline,
    pub bodies: PrimaryMap<ProcId, Body>,
}

macro_rules! entities {
    ($($(#[$doc:meta])* $name:ident = $prefix:literal;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(u32);
        entity_impl!($name, $prefix);
    )*};
}

entities! {
    /// An identifier. Spellings that differ only in case share one.
    NameId = "name";
    /// An entry in the module's table of constants.
    ConstId = "const";
    /// A procedure, a property accessor, or the top-level code of a unit.
    ProcId = "proc";
    ClassId = "class";
    /// A field's position in the instances of its class.
    FieldId = "field";
    /// One source text.
    UnitId = "unit";
    BlockId = "block";
    /// A variable that lives in the frame for the whole call.
    Local = "local";
    /// A variable that lives elsewhere and is bound when the call starts.
    Ref = "ref";
    /// The result of one instruction.
    Temp = "t";
}

impl UnitId {
    /// The unit that runs first.
    pub const MAIN: UnitId = UnitId(0);
}
