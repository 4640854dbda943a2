//! `And`, `Or` and their kin, on Booleans and on the bits of numbers.

use cranelift_codegen::ir::{InstBuilder, Value};
use vbsc_frontend::ir::{Inst, Logic, Operand};
use vbsc_runtime::Tag;

use super::Fast;
use super::known::{Facts, Form, Known};
use super::range::Range;
use crate::kinds::Kinds;

impl Fast<'_, '_> {
    pub(super) fn logic(&mut self, inst: &Inst, op: Logic, left: Operand, right: Operand) {
        if self.may_be_bytes([left, right]) {
            return self.call_general(inst);
        }
        self.attempt(inst, &[self.numeric_or_flag(left), self.numeric_or_flag(right)], |fast| {
            let operands = [fast.get(left), fast.get(right)];
            let result = fast.bitwise(op, operands);
            fast.finish(inst, result);
        });
    }

    pub(super) fn not(&mut self, inst: &Inst, operand: Operand) {
        if self.may_be_bytes([operand; 2]) {
            return self.call_general(inst);
        }
        self.attempt(inst, &[self.numeric_or_flag(operand)], |fast| {
            // `Not x` is `x Xor True`, in subtype too.
            let always = fast.frame.asm.truth(true);
            let operands = [fast.get(operand), fast.make_truth(always)];
            let result = fast.bitwise(Logic::Xor, operands);
            fast.finish(inst, result);
        });
    }

    /// The operand of a bitwise operator as a Long, with its own subtype still.
    pub(super) fn bits(&mut self, known: Known) -> Known {
        if known.facts.kinds.meets(Kinds::BOOLEAN) {
            let boxed = self.boxed(known);
            let range =
                if known.facts.kinds.within(Kinds::BOOLEAN | Kinds::EMPTY) { Range::new(-1, 0) } else { Range::LONG };
            boxed.with(Facts { range, ..boxed.facts })
        } else {
            self.rounded_within(known, Range::LONG)
        }
    }

    fn apply(&mut self, op: Logic, left: Value, right: Value, all_ones: i64) -> Value {
        match op {
            Logic::And => self.ins().band(left, right),
            Logic::Or => self.ins().bor(left, right),
            Logic::Xor => self.ins().bxor(left, right),
            Logic::Eqv | Logic::Imp => {
                let inverse = self.ins().bxor_imm_s(left, all_ones);
                self.apply(if op == Logic::Eqv { Logic::Xor } else { Logic::Or }, inverse, right, all_ones)
            }
        }
    }

    fn bitwise(&mut self, op: Logic, operands: [Known; 2]) -> Known {
        if operands.iter().all(|known| known.facts.kinds == Kinds::BOOLEAN) {
            let [left, right] = operands.map(|known| self.condition(known));
            let condition = self.apply(op, left, right, 1);
            return self.make_truth(condition);
        }
        let [left, right] = operands.map(|known| self.bits(known));
        let value = self.apply(op, left.value, right.value, -1);
        let (a, b) = (left.facts.range, right.facts.range);
        let range = match (op, [a, b].into_iter().filter(|range| range.min >= 0).map(|range| range.max).min()) {
            (Logic::And, Some(mask)) => Range::new(0, mask),
            (Logic::Eqv | Logic::Imp, _) => a.union(Range::only(-1)).bitwise(b),
            _ => a.bitwise(b),
        };
        let number = self.integer_or_long(value, range, &[left, right], Kinds::REAL - Kinds::INTEGER);
        if !operands.iter().all(|known| known.facts.kinds.meets(Kinds::BOOLEAN)) {
            return number;
        }
        let [left, right] = [left, right].map(|known| self.is_among(known, Kinds::BOOLEAN));
        let are_booleans = self.ins().band(left, right);
        let boolean = self.frame.asm.tag(Tag::Boolean);
        let tag = self.ins().select(are_booleans, boolean, number.tag);
        self.make(Facts::new(number.facts.kinds | Kinds::BOOLEAN, Form::Boxed), Some(tag), value)
    }
}
