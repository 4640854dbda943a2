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
        self.attempt(inst, &[self.numeric_or_flag(left), self.numeric_or_flag(right)], |fast| {
            let operands = [fast.get(left), fast.get(right)];
            let result = fast.bitwise(op, operands);
            fast.finish(inst, result);
        });
    }

    pub(super) fn not(&mut self, inst: &Inst, operand: Operand) {
        let want = self.numeric_or_flag(operand);
        if want.1.kinds().meets(Kinds::BYTE) {
            return self.call_general(inst);
        }
        self.attempt(inst, &[want], |fast| {
            // Except for a Byte, `Not x` is `x Xor True`, in subtype too.
            let always = fast.frame.asm.truth(true);
            let operands = [fast.get(operand), fast.make_truth(always)];
            let result = fast.bitwise(Logic::Xor, operands);
            fast.finish(inst, result);
        });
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
        let [left, right] = operands.map(|known| self.rounded_within(known, Range::LONG));
        let value = self.apply(op, left.value, right.value, -1);
        let (a, b) = (left.facts.range, right.facts.range);
        let range = match (op, [a, b].into_iter().filter(|range| range.min >= 0).map(|range| range.max).min()) {
            (Logic::And, Some(mask)) => Range::new(0, mask),
            (Logic::Eqv | Logic::Imp, _) => a.union(Range::only(-1)).bitwise(b),
            _ => a.bitwise(b),
        };
        let number = self.integer_or_long(value, range, &[left, right], Kinds::REAL - Kinds::INTEGER);
        let common = operands[0].facts.kinds & operands[1].facts.kinds & Kinds::NARROW;
        common.tags().fold(number, |result, tag| self.unless_both_are(tag, operands, result))
    }

    /// Two Booleans give a Boolean, and two Bytes a Byte. Any other operands give `result`.
    fn unless_both_are(&mut self, tag: Tag, operands: [Known; 2], result: Known) -> Known {
        let kinds = Kinds::of(tag);
        let bits = if tag == Tag::Byte { self.ins().band_imm_u(result.value, Range::BYTE.max) } else { result.value };
        if operands.iter().all(|known| known.facts.kinds == kinds) {
            return self.make(Facts::new(kinds, Form::Boxed), None, bits);
        }
        let [left, right] = operands.map(|known| self.is_among(known, kinds));
        let (are_both, tag) = (self.ins().band(left, right), self.frame.asm.tag(tag));
        let [tag, value] =
            [(tag, result.tag), (bits, result.value)].map(|(then, other)| self.ins().select(are_both, then, other));
        self.make(Facts::new(result.facts.kinds | kinds, Form::Boxed), Some(tag), value)
    }
}
