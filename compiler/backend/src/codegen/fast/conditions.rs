//! Comparisons, and the test of a condition.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{F32, F64};
use cranelift_codegen::ir::{InstBuilder, Value};
use vbsc_frontend::ir::{Comparison, Constant, Inst, Operand};

use vbsc_runtime::Tag;
use vbsc_runtime::object::ObjectKey;

use super::Fast;
use super::attempt::{Chance, Want};
use super::known::{Facts, Known};
use super::range::Range;
use super::strings::TEXT;
use crate::kinds::Kinds;

pub fn integer_condition(comparison: Comparison) -> IntCC {
    match comparison {
        Comparison::Equal => IntCC::Equal,
        Comparison::NotEqual => IntCC::NotEqual,
        Comparison::Less => IntCC::SignedLessThan,
        Comparison::LessOrEqual => IntCC::SignedLessThanOrEqual,
        Comparison::Greater => IntCC::SignedGreaterThan,
        Comparison::GreaterOrEqual => IntCC::SignedGreaterThanOrEqual,
    }
}

pub fn float_condition(comparison: Comparison) -> FloatCC {
    match comparison {
        Comparison::Equal => FloatCC::Equal,
        Comparison::NotEqual => FloatCC::NotEqual,
        Comparison::Less => FloatCC::LessThan,
        Comparison::LessOrEqual => FloatCC::LessThanOrEqual,
        Comparison::Greater => FloatCC::GreaterThan,
        Comparison::GreaterOrEqual => FloatCC::GreaterThanOrEqual,
    }
}

/// The answer, if the ranges alone give it.
fn decided(comparison: Comparison, left: Range, right: Range) -> Option<bool> {
    match comparison {
        Comparison::Less if left.max < right.min => Some(true),
        Comparison::Less if left.min >= right.max => Some(false),
        Comparison::Less => None,
        Comparison::Equal if left.max < right.min || left.min > right.max => Some(false),
        Comparison::Equal => left.constant().and(right.constant()).map(|_| true),
        Comparison::Greater => decided(Comparison::Less, right, left),
        Comparison::NotEqual => decided(Comparison::Equal, left, right).map(|holds| !holds),
        Comparison::LessOrEqual => decided(Comparison::Less, right, left).map(|holds| !holds),
        Comparison::GreaterOrEqual => decided(Comparison::Less, left, right).map(|holds| !holds),
    }
}

impl Fast<'_, '_> {
    pub(super) fn compare(&mut self, inst: &Inst, comparison: Comparison, left: Operand, right: Operand) {
        if let Some(unit) = self.unit_of([left, right]) {
            return self.compare_in(unit, inst, comparison, [left, right]);
        }
        let numbers = [self.numeric_or_flag(left), self.numeric_or_flag(right)];
        let texts = [(left, TEXT), (right, TEXT)];
        let has_string = [left, right].into_iter().any(|operand| self.facts(operand).likely() == Kinds::STRING);
        if self.chance(&texts) > self.chance(&numbers) || has_string {
            return self.compare_strings(inst, comparison, left, right);
        }
        let as_numbers = |fast: &mut Self| {
            let [left, right] = fast.get_numbers([left, right]);
            let holds = fast.compare_numbers(comparison, left, right);
            let holds = fast.make_truth(holds);
            fast.finish(inst, holds);
        };
        let may_be_string = |operand| self.facts(operand).likely().meets(Kinds::STRING);
        if self.chance(&numbers) == Chance::Possible && may_be_string(left) && may_be_string(right) {
            return self
                .if_wanted(inst, &numbers, as_numbers, |fast| fast.compare_strings(inst, comparison, left, right));
        }
        self.attempt(inst, &numbers, as_numbers);
    }

    pub(super) fn compare_numbers(&mut self, comparison: Comparison, left: Known, right: Known) -> Value {
        let [left, right] = [left, right].map(|known| if known.facts.is_narrow() { self.whole(known) } else { known });
        if !(left.facts.is_whole() && right.facts.is_whole()) {
            let reals = [left, right].map(|known| self.real(known));
            let [left, right] = self.at_common_precision(reals);
            return self.ins().fcmp(float_condition(comparison), left, right);
        }
        match decided(comparison, left.facts.range, right.facts.range) {
            Some(holds) => self.frame.asm.truth(holds),
            None => self.ins().icmp(integer_condition(comparison), left.value, right.value),
        }
    }

    /// A Double is compared with a Single as a Single.
    fn at_common_precision(&mut self, operands: [Known; 2]) -> [Value; 2] {
        let (values, all) = (operands.map(|known| known.value), operands[0].facts.kinds | operands[1].facts.kinds);
        if !(Kinds::SINGLE | Kinds::DOUBLE).within(all) {
            return values;
        }
        let tags = self.widest_tag(&operands);
        let is_exact = self.frame.asm.compare(IntCC::NotEqual, tags, Tag::Single as i64 | Tag::Double as i64);
        self.frame.asm.unless(is_exact, values, false, |asm| {
            values.map(|value| {
                let single = asm.ins().fdemote(F32, value);
                asm.ins().fpromote(F64, single)
            })
        })
    }

    pub(super) fn truth(&mut self, inst: &Inst, operand: Operand) {
        self.attempt(
            inst,
            &[(operand, Want::Kinds(Kinds::NUMBER | Kinds::BOOLEAN | (self.facts(operand).likely() & Kinds::BYTE)))],
            |fast| {
                let known = fast.get(operand);
                let holds = fast.condition(known);
                let holds = fast.make_truth(holds);
                fast.finish(inst, holds);
            },
        );
    }

    pub(super) fn is(&mut self, inst: &Inst, left: Operand, right: Operand) {
        let constants = &self.frame.program.outline.constants;
        let is_nothing = |operand| matches!(operand, Operand::Const(id) if constants[id] == Constant::Nothing);
        // A proxy can stand for the same thing as another, but nothing stands for an instance.
        let is_own = |facts: Facts| facts.hint.objects.are_instances();
        let references = [left, right].map(|operand| (operand, Want::Kinds(Kinds::REFERENCE)));
        let is_by_address = is_nothing(left) || is_nothing(right);
        if !is_by_address && !is_own(self.facts(left)) && !is_own(self.facts(right)) {
            return self.call_general(inst);
        }
        self.attempt(inst, &references, |fast| {
            let [left, right] = [left, right].map(|operand| fast.get(operand));
            if !is_by_address {
                fast.assume_not_foreign(if is_own(left.facts) { left } else { right });
            }
            // The payload of Nothing is zero.
            let is_same = fast.ins().icmp(IntCC::Equal, left.value, right.value);
            let is_same = fast.make_truth(is_same);
            fast.finish(inst, is_same);
        });
    }

    fn assume_not_foreign(&mut self, reference: Known) {
        if reference.facts.class.is_some() {
            return;
        }
        let exit = self.checkpoint();
        let done = self.frame.asm.block();
        let is_nothing = self.is_among(reference, Kinds::NOTHING);
        self.frame.asm.leave_if(is_nothing, done);
        let is_foreign = self.frame.has_key(reference.value, ObjectKey::NATIVE);
        self.frame.asm.branch(is_foreign, exit, done);
        self.frame.asm.goto(done);
    }
}
