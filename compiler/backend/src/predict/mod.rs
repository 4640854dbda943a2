//! Predicts, over the whole program, what each variable, field, element and result will hold.
//!
//! A prediction is a guess and never a fact: code generation tests whatever it relies on. So late text, COM and
//! aliasing cannot make one wrong in a way that matters, and this analysis is free to ignore what rarely happens, such
//! as a counter overflowing or a variable being read before it is set.

mod graph;
mod hint;
mod operators;
mod solve;

use cranelift_entity::{PrimaryMap, SecondaryMap};
use vbsc_frontend::ir::{BlockId, ClassId, Declared, FieldId, Local, Module, NameId, ProcId, Ref, Temp};

pub use hint::{Hint, Objects};
pub use operators::is_small_step;

pub struct Predictions {
    pub procedures: PrimaryMap<ProcId, FrameHints>,
    pub globals: SecondaryMap<NameId, Hint>,
    pub fields: PrimaryMap<ClassId, PrimaryMap<FieldId, Hint>>,
    /// What each global name will probably mean: its last declaration in any unit.
    pub bindings: SecondaryMap<NameId, Option<Declared>>,
    /// The procedures that each one probably calls, and from which block.
    pub calls: SecondaryMap<ProcId, Vec<(BlockId, ProcId)>>,
    /// The procedures that `GetRef` may find. They may be called from places that `calls` does not show.
    pub escaping: Vec<ProcId>,
}

#[derive(Clone, Default)]
pub struct FrameHints {
    pub locals: SecondaryMap<Local, Hint>,
    pub refs: SecondaryMap<Ref, Hint>,
    /// For a loan, what its location holds.
    pub temps: SecondaryMap<Temp, Hint>,
}

impl Predictions {
    pub fn of(module: &Module) -> Predictions {
        solve::predict(module)
    }
}
