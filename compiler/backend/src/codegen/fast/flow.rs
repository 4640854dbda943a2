//! Walks the blocks, from the function's entry to its returns.

use cranelift_codegen::ir::condcodes::{CondCode, IntCC};
use cranelift_codegen::ir::{InstBuilder, InstructionData, Opcode, Value};
use vbsc_frontend::ir::{BlockId, Body, Expectation, Local, Place, Terminator};
use vbsc_runtime::compiled::{Context, EntryPoint, FAILED};
use vbsc_runtime::script::CellKey;

use super::Fast;
use super::attempt::{Chance, Want};
use super::counts::CONTAINERS;
use super::known::{Class, Facts, Hold};
use super::range::Range;
use crate::analysis::LoopId;
use crate::codegen::asm::Address;
use crate::codegen::general::Point;
use crate::codegen::polish::is_on_a_bit;
use crate::kinds::Kinds;

/// With more locals than this to release, returning through the general track is shorter and hardly slower.
const MAX_INLINE_RELEASES: usize = 12;

impl Fast<'_, '_> {
    pub(super) fn enter_function(&mut self) {
        if self.survey.direct_calls > 0 {
            self.check_stack();
        }
        self.frame.initialise();
        let empty = self.empty();
        for local in self.own_locals() {
            self.define(local, empty);
        }
        // The general track can be the only way into a loop, so its exits must know where that way leads.
        for (id, each) in &self.survey.loops.loops {
            if self.survey.covers(each.header) {
                self.general.rejoins.insert(each.header, self.frame.asm.new_block(!self.survey.is_island(id)));
            }
        }
        self.go(Body::ENTRY);
    }

    fn own_locals(&self) -> impl Iterator<Item = Local> + Clone + use<> {
        let me = self.frame.function.body.me;
        (0..self.frame.function.own_locals as u32).map(Local::from_u32).filter(move |&local| Some(local) != me)
    }

    /// Fails when the stack has run out, or a halt is waiting.
    fn is_above_stack_limit(&mut self) -> Value {
        let (context, asm) = (self.frame.context, &mut self.frame.asm);
        let limit = asm.load(Address::new(context, Context::STACK_LIMIT_OFFSET));
        let limit = asm.load(limit.into());
        let ty = asm.type_of(limit);
        let pointer = asm.ins().get_stack_pointer(ty);
        asm.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, pointer, limit)
    }

    pub(super) fn poll(&mut self) {
        let may_go_on = self.is_above_stack_limit();
        self.guard(may_go_on);
    }

    fn check_stack(&mut self) {
        let has_room = self.is_above_stack_limit();
        let (context, asm) = (self.frame.context, &mut self.frame.asm);
        let (fault, next) = (asm.new_block(true), asm.block());
        asm.branch(has_room, next, fault);
        asm.goto(fault);
        asm.call_runtime(EntryPoint::StackFault, &[context]);
        let failed = asm.int(FAILED);
        asm.ins().return_(&[failed, failed]);
        asm.goto(next);
    }

    /// Emits the blocks of a loop, or of the function, and the loops among them.
    pub(super) fn emit_members(&mut self, members: &[BlockId], within: Option<LoopId>) {
        for &block in members {
            match self.survey.loops.headed_by(block).filter(|&id| Some(id) != within) {
                Some(id) if self.survey.covers(block) => self.emit_loop(id),
                _ if self.arrive(block) => self.emit_block(block),
                _ => {}
            }
        }
    }

    /// Merges the paths that lead to a block, if any do.
    pub(super) fn arrive(&mut self, block: BlockId) -> bool {
        let edges = std::mem::take(&mut self.incoming[block]);
        let is_reached = !edges.is_empty();
        if is_reached {
            self.merge(edges, Some(block));
        }
        is_reached
    }

    /// Ends the current path with a jump to a block.
    pub(super) fn go(&mut self, target: BlockId) {
        let entered = self.survey.loops.headed_by(target).filter(|&id| self.headers[id].is_some());
        let leaves_floating = self.floating.is_some_and(|id| self.survey.loops.innermost(target) != Some(id));
        if let (Some(id), false) = (entered, leaves_floating) {
            self.close_loop(id, target);
        } else if self.survey.covers(target) && !self.frame.function.unlikely.contains(target) && !leaves_floating {
            let edge = self.edge();
            self.incoming[target].push(edge);
        } else {
            self.check_finite();
            let exit = self.exit_to_block(target);
            self.frame.asm.jump(exit, &[]);
        }
    }

    fn emit_block(&mut self, id: BlockId) {
        let block = &self.frame.function.body.blocks[id];
        for (index, inst) in block.insts.iter().enumerate() {
            (self.at, self.is_committed) = (Point { block: id, index }, false);
            if let Some(choice) = (index + 1 == block.insts.len()).then(|| self.choice_ending(id)).flatten() {
                return self.choose(choice);
            }
            self.emit_inst(inst);
        }
        (self.at, self.is_committed) = (Point { block: id, index: block.insts.len() }, false);
        match block.terminator {
            Terminator::Jump(target) => self.go(target),
            Terminator::Branch { condition, then, otherwise } => {
                let known = self.take(Place::Temp(condition));
                let known = self.narrow(known, Kinds::BOOLEAN);
                let condition = self.condition(known);
                self.branch(condition, then, otherwise);
            }
            Terminator::Expect { expectation: Expectation::Binding(name, procedure), then, .. } => {
                self.assume_binding(name, CellKey::procedure(procedure));
                self.go(then);
            }
            Terminator::Expect { expectation: Expectation::Instance(place, class), then, otherwise } => {
                self.expect_object(place, Want::Class(Class::Script(class)), then, otherwise);
            }
            Terminator::Expect { expectation: Expectation::Reference(place, procedure), then, otherwise } => {
                self.expect_object(place, Want::Class(Class::Reference(procedure)), then, otherwise);
            }
            Terminator::Return => self.leave(),
            Terminator::Catch { .. } | Terminator::Unwind => unreachable!("only error edges lead here"),
        }
    }

    fn branch(&mut self, condition: Value, then: BlockId, otherwise: BlockId) {
        if let Some(holds) = self.frame.asm.constant(condition) {
            return self.go(if holds != 0 { then } else { otherwise });
        }
        self.check_finite();
        if is_on_a_bit(&self.frame.asm, condition) {
            self.marks.bit_tests.push(self.frame.asm.current());
        }
        let blocks = [(); 2].map(|()| self.frame.asm.block());
        let edges = blocks.map(|block| self.edge_from(block));
        self.frame.asm.branch_by_parts(condition, blocks[0], blocks[1]);
        for (edge, (target, holds)) in edges.into_iter().zip([(then, true), (otherwise, false)]) {
            self.resume(edge);
            self.learn_from_comparison(condition, holds);
            self.go(target);
        }
    }

    /// Narrows the ranges of the whole numbers that a condition compares.
    fn learn_from_comparison(&mut self, condition: Value, holds: bool) {
        let (code, [left, right]) = match self.frame.asm.definition(condition) {
            Some(InstructionData::IntCompare { cond, args, .. }) => {
                (if holds { cond } else { cond.complement() }, args)
            }
            Some(InstructionData::Binary { opcode, args })
                if opcode == if holds { Opcode::Band } else { Opcode::Bor } =>
            {
                return args.into_iter().for_each(|part| self.learn_from_comparison(part, holds));
            }
            _ => return,
        };
        for (code, value, other) in [(code, left, right), (code.swap_args(), right, left)] {
            let mut wholes = self.state.known.values().filter(|known| known.facts.is_whole());
            let known_range = wholes.find(|known| known.value == other).map(|known| known.facts.range);
            let Some(bound) = self.frame.asm.constant(other).map(Range::only).or(known_range) else { continue };
            let limits = match code {
                IntCC::SignedLessThan => Range::new(i64::MIN, bound.max - 1),
                IntCC::SignedLessThanOrEqual => Range::new(i64::MIN, bound.max),
                IntCC::SignedGreaterThan => Range::new(bound.min + 1, i64::MAX),
                IntCC::SignedGreaterThanOrEqual => Range::new(bound.min, i64::MAX),
                _ => continue,
            };
            self.learn_range(value, limits);
        }
    }

    /// Notes bounds on a register, for every place that holds it.
    pub(super) fn learn_range(&mut self, value: Value, limits: Range) {
        for known in self.state.known.values_mut().filter(|known| known.facts.is_whole() && known.value == value) {
            known.facts.range = limits.clamp(known.facts.range);
        }
    }

    fn expect_object(&mut self, place: Place, want: Want, then: BlockId, otherwise: BlockId) {
        let known = self.load(place);
        let is_impossible = !known.facts.kinds.meets(Kinds::OBJECT) || known.facts.class.is_some();
        if want.chance(known.facts) != Chance::Certain && is_impossible {
            return self.go(otherwise);
        }
        if self.frame.function.unlikely.contains(otherwise) || known.facts.class.is_some() {
            let known = self.insist(known, want);
            self.learn(place, known);
            return self.go(then);
        }
        self.check_finite();
        let block = self.frame.asm.block();
        let unexpected = self.edge_from(block);
        let known = self.test(known, want, block);
        self.learn(place, known);
        self.go(then);
        self.resume(unexpected);
        self.go(otherwise);
    }

    fn leave(&mut self) {
        let result = self.frame.function.body.result;
        let locals = self.own_locals().filter(|&local| Some(local) != result).map(Place::Local);
        let releases = locals.clone().filter(|&place| self.place_facts(place).needs_release()).count();
        if releases > MAX_INLINE_RELEASES || self.frame.activation(Body::ENTRY).is_some() {
            self.check_finite();
            self.checkpoint = None;
            let exit = self.checkpoint();
            return self.frame.asm.jump(exit, &[]);
        }
        self.commit();
        let returned = match result {
            Some(result) => self.take(Place::Local(result)),
            None => self.empty(),
        };
        // A local that is about to be released can hand its reference over instead.
        let holds_it = |place: &Place| {
            self.state
                .known
                .get(place)
                .is_some_and(|known| known.facts.needs_release() && known.value == returned.value)
        };
        let donor = locals.clone().find(holds_it).filter(|_| returned.facts.needs_retain());
        let returned = match donor {
            Some(_) => returned.with(Facts { hold: Hold::Owned, ..returned.facts }),
            None => self.owned(returned),
        };
        donor.into_iter().for_each(|place| self.forget(place));
        let locals = locals.filter(|&place| Some(place) != donor);
        // Dropping what is only borrowed saves counting it just to release it. That can change the order of terminators.
        let is_order_visible = self.frame.program.has_terminators;
        let is_inert = |facts: Facts| !(facts.needs_release() || (is_order_visible && facts.kinds.meets(CONTAINERS)));
        let (inert, others): (Vec<_>, Vec<_>) = locals.partition(|&place| is_inert(self.place_facts(place)));
        inert.into_iter().for_each(|place| self.forget(place));
        others.into_iter().for_each(|place| self.discard(place));
        let returned = self.boxed(returned);
        self.ins().return_(&[returned.tag, returned.value]);
    }
}
