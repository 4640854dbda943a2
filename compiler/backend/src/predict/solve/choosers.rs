//! Functions such as `IIf` and `Max`, which only choose among their arguments.
//!
//! A script calls these from everywhere. If their results were predicted once for all callers, each caller's subtypes
//! would spread to every other.

use vbsc_frontend::ir::{Assignment, Module, Op, Operand, Passing, Place, ProcId};

/// Something that a function returns unchanged.
#[derive(Clone, Copy)]
pub enum Choice {
    /// By position.
    Argument(usize),
    Constant(Operand),
}

/// Every assignment to a function's result, if each is of a constant or of a parameter that is never written.
pub fn choices(module: &Module, id: ProcId) -> Option<Vec<(Choice, Assignment)>> {
    let (body, parameters) = (&module.bodies[id], &module.outline.procedures[id].parameters);
    let result = Place::Local(body.result?);
    let position = |place| {
        parameters.iter().position(|parameter| match parameter.passing {
            Passing::ByVal(local) => place == Place::Local(local),
            Passing::ByRef(reference) => place == Place::Ref(reference),
        })
    };
    let writes = body.blocks.values().flat_map(|block| &block.insts).filter(|inst| {
        let is_passed = inst.operands.contains(&Operand::Borrow(result)) && matches!(inst.op, Op::Call { .. });
        is_passed || inst.op.target().is_some_and(|place| place == result || position(place).is_some())
    });
    writes
        .map(|inst| match (inst.op, &inst.operands[..]) {
            (Op::Store(place, assignment), &[value]) if place == result => match value {
                Operand::Const(_) => Some((Choice::Constant(value), assignment)),
                _ => Some((Choice::Argument(position(value.place()?)?), assignment)),
            },
            _ => None,
        })
        .collect::<Option<Vec<_>>>()
        .filter(|choices| choices.iter().any(|(choice, _)| matches!(choice, Choice::Argument(_))))
}
