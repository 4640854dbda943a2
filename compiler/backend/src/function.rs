//! A procedure as the back end works on it: its IR, and what the passes have learnt about that.

use cranelift_entity::{EntitySet, SecondaryMap};
use smallvec::smallvec;
use vbsc_frontend::ir::{
    Assignment, Block, BlockId, Body, ClassId, Inst, Local, Module, Op, Operand, Passing, Place, ProcId, Ref,
    Terminator, UnitId,
};

use crate::analysis::Effort;
use crate::predict::{FrameHints, Hint, Predictions};

pub struct Function {
    pub id: ProcId,
    pub body: Body,
    pub effort: Effort,
    /// Every argument arrives as a reference. The body begins by copying those that are ByVal.
    pub parameters: Vec<Ref>,
    /// How many locals last for the whole call. Any others are opened and closed by the body.
    pub own_locals: usize,
    pub hints: FrameHints,
    /// The locals that hold the receiver of a member, this one or an inlined one, and so are never written.
    pub receivers: SecondaryMap<Local, Option<ClassId>>,
    /// For an inlined block, the unit that its text is in.
    pub inlined_from: SecondaryMap<BlockId, Option<UnitId>>,
    /// Blocks that raise an error, or run only if an expectation fails which almost never does.
    pub unlikely: EntitySet<BlockId>,
}

impl Function {
    pub fn new(module: &Module, predictions: &Predictions, id: ProcId, effort: Effort) -> Function {
        let procedure = &module.outline.procedures[id];
        let body = module.bodies[id].clone();
        let mut function = Function {
            id,
            effort,
            parameters: Vec::new(),
            own_locals: body.locals.len(),
            hints: predictions.procedures[id].clone(),
            receivers: body.me.iter().map(|&me| (me, procedure.class)).collect(),
            inlined_from: SecondaryMap::new(),
            unlikely: EntitySet::new(),
            body,
        };
        let mut copies = Vec::new();
        for parameter in &procedure.parameters {
            let reference = match parameter.passing {
                Passing::ByRef(reference) => reference,
                Passing::ByVal(local) => {
                    let reference = function.body.refs.push(parameter.name);
                    function.hints.refs[reference] = function.hints.locals[local];
                    copies.push((local, reference));
                    reference
                }
            };
            function.parameters.push(reference);
        }
        function.copy_on_entry(&copies);
        function
    }

    fn copy_on_entry(&mut self, copies: &[(Local, Ref)]) {
        if copies.is_empty() {
            return;
        }
        let blocks = &mut self.body.blocks;
        let position = blocks[Body::ENTRY].insts.first().map(|inst| inst.position).unwrap_or_default();
        let unwind = blocks.push(Block { insts: vec![], terminator: Terminator::Unwind });
        let catch =
            blocks.push(Block { insts: vec![], terminator: Terminator::Catch { position, resume: None, unwind } });
        let stores = copies.iter().map(|&(local, reference)| Inst {
            op: Op::Store(Place::Local(local), Assignment::Copy),
            operands: smallvec![Operand::Borrow(Place::Ref(reference))],
            result: None,
            on_error: Some(catch),
            position,
        });
        blocks[Body::ENTRY].insts.splice(0..0, stores);
    }

    /// What a place probably holds. A field's class is `class`, if that is known, or else its owner's.
    pub fn hint(&self, predictions: &Predictions, place: Place, class: Option<ClassId>) -> Hint {
        match place {
            Place::Local(local) => self.hints.locals[local],
            Place::Temp(temp) | Place::Lent(temp) => self.hints.temps[temp],
            Place::Ref(reference) => self.hints.refs[reference],
            Place::Global(name) => predictions.globals[name],
            Place::Field(owner, field) => {
                class.or(self.receivers[owner]).map_or_else(Hint::default, |class| predictions.fields[class][field])
            }
        }
    }
}
