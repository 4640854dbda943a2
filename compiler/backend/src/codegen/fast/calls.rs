//! Calls out of the fast track, and what each must save beforehand and forget afterwards.

use cranelift_codegen::ir::Value;
use cranelift_codegen::ir::condcodes::IntCC;
use smallvec::SmallVec;
use vbsc_frontend::ir::{Inst, Local, Op, Operand, Passing, Place, ProcId};
use vbsc_runtime::Arg;
use vbsc_runtime::compiled::FAILED;

use super::Fast;
use super::counts::CONTAINERS;
use super::known::{Facts, Form, Hold, Known};
use super::places::Location;
use crate::codegen::frame::Frame;
use crate::codegen::runtime_call::operand_kind;
use crate::kinds::Kinds;
use crate::predict::Hint;

/// With this many direct calls in a function, most of its code would be exits that each write the same locals.
const MANY_CALLS: usize = 24;

/// The most that a call into the runtime can do, besides releasing what is moved to it and writing its target.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effect {
    None,
    /// Copy values, which for an array depends on whether it is locked.
    Copies,
    /// Release values, or look at their counts.
    Releases,
    RunsScript,
    /// Run script code that can write the operands too.
    PassesByReference,
}

/// A call into the runtime that ends an instruction.
pub struct Call<'i> {
    /// The operation, if the call uses its places too.
    pub op: Option<Op>,
    /// These are consumed.
    pub operands: &'i [Operand],
    pub effect: Effect,
    pub result: Kinds,
}

impl Fast<'_, '_> {
    /// Calls the runtime for the whole instruction.
    pub(super) fn call_general(&mut self, inst: &Inst) {
        let effect = self.effect(inst);
        let call =
            Call { op: Some(inst.op), operands: &inst.operands, effect, result: self.result_kinds(inst, effect) };
        let (block, target) = (self.at.block, inst.op.target().map(|place| self.resolve(place)));
        let address = target.map(|place| self.address(place));
        let may_be_rebound = effect == Effect::PassesByReference;
        self.call_with(inst, call, |frame, operands| frame.call_for(block, inst, operands, address, may_be_rebound));
    }

    /// Whether the operands are none of `kinds`. Where that is predicted, a test makes it so.
    fn rules_out(&mut self, operands: impl Iterator<Item = Operand> + Clone, kinds: Kinds) -> bool {
        if operands.clone().any(|operand| self.facts(operand).likely().meets(kinds)) {
            return false;
        }
        for operand in operands {
            if let (Some(place), true) = (operand.place(), self.facts(operand).kinds.meets(kinds)) {
                let known = self.load(place);
                let known = self.assume(known, known.facts.kinds - kinds);
                self.learn(place, known);
            }
        }
        true
    }

    fn effect(&mut self, inst: &Inst) -> Effect {
        let operands = inst.operands.iter().copied();
        let with_target = operands.clone().chain(inst.op.target().map(Operand::Borrow));
        let mut on_scalars =
            |operands, effect| if self.rules_out(operands, CONTAINERS) { effect } else { Effect::RunsScript };
        match inst.op {
            Op::Unary(_)
            | Op::Arithmetic(_)
            | Op::Logic(_)
            | Op::Compare(..)
            | Op::Case(_)
            | Op::Truth
            | Op::Concat
            | Op::Append(_)
            | Op::ForBound
            | Op::ForStart
            | Op::ForTest
            | Op::ForStep
            | Op::Raise(..)
            | Op::Store(..) => on_scalars(with_target, Effect::None),
            Op::Is | Op::ClearErr | Op::NewRegExp => Effect::None,
            Op::EachElement { .. } => Effect::Copies,
            Op::Dim(_) | Op::ReDim { .. } | Op::Erase(_) if self.rules_out(operands.clone(), CONTAINERS) => {
                Effect::Releases
            }
            Op::Builtin(_, name) if !self.has_builtin_meaning(name) => Effect::PassesByReference,
            Op::Builtin(builtin, _) if !builtin.runs_script() && self.rules_out(operands.clone(), CONTAINERS) => {
                Effect::None
            }
            Op::Index(_) if self.facts(inst.operands[0]).kinds.within(Kinds::ARRAYS) => {
                if self.rules_out(operands.skip(1), CONTAINERS) { Effect::Releases } else { Effect::RunsScript }
            }
            Op::Builtin(..) | Op::New(_) | Op::Locate { .. } | Op::Late(_) | Op::EachAdvance { .. } => {
                Effect::RunsScript
            }
            _ => Effect::PassesByReference,
        }
    }

    fn result_kinds(&self, inst: &Inst, effect: Effect) -> Kinds {
        let may_be_null = |operand: &Operand| self.facts(*operand).kinds.meets(Kinds::NULL | Kinds::OBJECT);
        let null_if = |is_possible| if is_possible { Kinds::NULL } else { Kinds::NONE };
        match inst.op {
            Op::Concat | Op::Append(_) => Kinds::STRING | null_if(inst.operands.iter().all(may_be_null)),
            Op::Compare(..) => Kinds::BOOLEAN | null_if(inst.operands.iter().any(may_be_null)),
            Op::Is | Op::Case(_) | Op::Truth | Op::ForTest | Op::EachAdvance { .. } => Kinds::BOOLEAN,
            Op::Unary(_) | Op::Arithmetic(_) | Op::Logic(_) | Op::ForBound | Op::ForStart | Op::ForStep => {
                Kinds::COMPUTED
            }
            Op::Builtin(builtin, _) if effect != Effect::PassesByReference => builtin.returns().into(),
            Op::New(_) | Op::NewRegExp => Kinds::OBJECT,
            _ => Kinds::VALUE,
        }
    }

    /// `emit` is given the operands as [`Arg`]s, and leaves any result in the frame.
    pub(super) fn call_with(
        &mut self,
        inst: &Inst,
        call: Call<'_>,
        emit: impl FnOnce(&mut Frame<'_>, &[Value]) -> Option<Value>,
    ) {
        let Call { op, operands, effect, result } = call;
        let target = op.and_then(Op::target).map(|place| self.resolve(place));
        let overwritten = target.map_or(Kinds::NONE, |place| self.place_facts(place).kinds);
        let mut released = if effect >= Effect::Releases { Kinds::ANY } else { overwritten };
        for &operand in operands {
            if matches!(operand, Operand::Move(_)) && self.facts(operand).needs_release() {
                released |= self.facts(operand).kinds;
            }
        }
        self.commit();
        self.own_before_release(released);
        if effect == Effect::Copies {
            self.own_borrowed(Kinds::PIN);
        }

        let mut disturbed: SmallVec<[Place; 4]> =
            op.into_iter().flat_map(Op::places).map(|place| self.resolve(place)).collect();
        if effect == Effect::PassesByReference {
            // The object or array that a member or subscripts are applied to is only read.
            let receivers = usize::from(matches!(inst.op, Op::Index(_) | Op::Member { .. }));
            let passed = operands.iter().skip(receivers).filter_map(|operand| operand.place());
            disturbed.extend(passed.map(|place| self.resolve(place)));
        }
        if matches!(inst.op, Op::Late(_)) {
            disturbed
                .extend((0..self.frame.function.own_locals as u32).map(|local| Place::Local(Local::from_u32(local))));
        }
        disturbed.iter().for_each(|&place| self.flush(place));
        let arguments: SmallVec<[Value; 8]> = operands.iter().map(|&operand| self.argument(operand, effect)).collect();

        let failed = self.with_floats_parked(|fast| emit(&mut fast.frame, &arguments));

        if effect != Effect::None
            || target.is_some_and(|place| !self.is_private(place) || overwritten.meets(Kinds::ARRAYS))
        {
            self.state.forget_arrays();
            self.forget_writable();
        }
        let moved =
            operands.iter().filter_map(|&operand| operand.place().filter(|_| matches!(operand, Operand::Move(_))));
        moved.chain(disturbed).for_each(|place| self.forget(place));
        if effect >= Effect::RunsScript || (released.meets(CONTAINERS) && self.frame.program.has_terminators) {
            self.forget_shared();
        } else if let Some(place) = target.filter(|&place| !self.is_private(place)) {
            self.forget_aliases(Location::Place(place), overwritten);
        }
        failed.into_iter().for_each(|failed| self.raise_if(inst, failed));

        match (inst.result, target) {
            (Some(temp), _) if !op.is_some_and(Op::lends) => {
                let facts = Facts::in_memory(result, self.result_hint(inst));
                self.state.known.insert(Place::Temp(temp), Known::in_memory(facts));
            }
            (_, Some(place)) if effect == Effect::None && matches!(inst.op, Op::Append(_)) => {
                self.state.known.insert(place, Known::in_memory(Facts::in_memory(result, Kinds::STRING.into())));
            }
            (_, Some(place)) if matches!(inst.op, Op::ReDim { .. }) && self.is_private(place) => {
                let facts = Facts::in_memory(Kinds::ARRAY, self.place_facts(place).hint);
                self.state.known.insert(place, Known::in_memory(Facts { is_writable: true, ..facts }));
                self.load(place);
            }
            _ => {}
        }
    }

    pub(super) fn result_hint(&self, inst: &Inst) -> Hint {
        inst.result.map(|temp| self.frame.function.hints.temps[temp]).unwrap_or_default().or_anything()
    }

    fn argument(&mut self, operand: Operand, effect: Effect) -> Value {
        let mut kind = operand_kind(&self.frame, operand);
        let address = match operand {
            Operand::Const(constant) => self.frame.constant(constant),
            Operand::Borrow(_) | Operand::Move(_) => {
                let place = self.resolve(operand.place().expect("only a constant has no place"));
                self.save(place);
                if kind == Arg::MOVED && effect != Effect::PassesByReference && !self.place_facts(place).needs_release()
                {
                    kind = Arg::TEMPORARY;
                }
                self.address(place)
            }
        };
        self.frame.asm.pointer(address.plus(kind))
    }

    pub(super) fn raise_if(&mut self, inst: &Inst, failed: Value) {
        let exit = self.exit_to_block(inst.on_error.expect("what can fail has an error edge"));
        self.frame.asm.leave_if(failed, exit);
    }

    pub(super) fn call_direct(&mut self, inst: &Inst, callee: ProcId) {
        let borrowed =
            |operand: &Operand| if let &Operand::Borrow(place) = operand { Some(self.resolve(place)) } else { None };
        let Some(places) = inst.operands.iter().map(borrowed).collect::<Option<SmallVec<[Place; 4]>>>() else {
            return self.call_general(inst);
        };
        let procedure = &self.frame.program.outline.procedures[callee];
        let (receiver, passed) = places.split_at(usize::from(procedure.class.is_some()));
        let parameters = procedure.parameters.iter().zip(passed);
        let writable =
            parameters.filter(|(parameter, _)| matches!(parameter.passing, Passing::ByRef(_))).map(|(_, &place)| place);

        self.commit();
        self.own_before_release(Kinds::ANY);
        writable.clone().for_each(|place| self.flush(place));
        if self.survey.direct_calls >= MANY_CALLS {
            self.save_all();
        }
        let mut arguments: SmallVec<[Value; 8]> = smallvec::smallvec![self.frame.context];
        arguments.extend(receiver.iter().map(|&place| self.load(place).value));
        for &place in passed {
            self.save(place);
            let address = self.address(place);
            arguments.push(self.frame.asm.pointer(address));
        }
        let callee_code = self.frame.program.symbols.procedure(callee);
        let [tag, payload] = self.with_floats_parked(|fast| {
            fast.frame.asm.call(callee_code, &arguments).try_into().expect("a procedure returns a tag and a payload")
        });
        writable.for_each(|place| self.forget(place));
        self.forget_shared();
        let failed = self.frame.asm.compare(IntCC::Equal, tag, FAILED);
        self.raise_if(inst, failed);

        let kinds = if self.frame.program.module.bodies[callee].result.is_some() { Kinds::VALUE } else { Kinds::EMPTY };
        let facts = Facts { hold: Hold::Owned, hint: self.result_hint(inst), ..Facts::new(kinds, Form::Boxed) };
        let result = self.make(facts.narrowed(kinds), Some(tag), payload);
        self.finish(inst, result);
    }
}
