//! `/`, `\` and `Mod`, with a division instruction only where nothing quicker gives the same answer.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{InstBuilder, Value};
use vbsc_frontend::ir::Arithmetic;

use super::Fast;
use super::arithmetic::Growth;
use super::forms::is_within;
use super::known::Known;
use super::range::Range;
use crate::codegen::asm::Asm;
use crate::kinds::Kinds;

impl Fast<'_, '_> {
    pub(super) fn divide(&mut self, operands: [Known; 2]) -> Known {
        let [left, right] = operands.map(|known| self.real(known));
        let whole = operands[1].facts.is_whole().then_some(operands[1].facts.range);
        let quotient = match whole.and_then(Range::constant).filter(|divisor| divisor.count_ones() == 1) {
            Some(power_of_two) => {
                let reciprocal = self.ins().f64const((power_of_two as f64).recip());
                self.ins().fmul(left.value, reciprocal)
            }
            None => self.ins().fdiv(left.value, right.value),
        };
        if whole.is_some_and(|range| range.contains(0)) {
            let is_divisible = self.frame.asm.compare(IntCC::NotEqual, operands[1].value, 0);
            self.guard(is_divisible);
        }
        if whole.is_none() || self.unchecked.contains(&left.value) {
            // Dividing by an infinity hides it, so the divisor is still to be tested.
            self.expect_finite(quotient, &[left.value]);
        }
        self.widened_real(quotient, &[left, right], Growth::Fractional)
    }

    /// `\` or `Mod`.
    pub(super) fn divide_wholes(&mut self, op: Arithmetic, operands: [Known; 2]) -> Known {
        let (left, right) = (self.rounded_whole(operands[0]), self.rounded_within(operands[1], Range::LONG));
        let (dividend, mut divisor) = (left.facts.range.clamp(Range::LONG), right.facts.range);
        if divisor.contains(0) || divisor.contains(-1) {
            // Besides zero, -1 is left to the runtime, since it alone can make a quotient overflow.
            let offset = self.frame.asm.add(right.value, 1);
            let is_ordinary = self.frame.asm.compare(IntCC::UnsignedGreaterThan, offset, 1);
            self.guard(is_ordinary);
            divisor = if divisor.min >= -1 { divisor.clamp(Range::new(1, Range::LONG.max)) } else { divisor };
        }
        let division = Division { op, dividend: left.value, divisor: right.value, divisors: divisor };
        let value = if dividend.min < 0 && !left.facts.range.within(Range::LONG) {
            // The test that this needs anyway may as well find that it is not negative, as a checksum is not.
            let (exit, asm) = (self.checkpoint(), &mut self.frame.asm);
            let is_natural = is_within(asm, left.value, Range::UNBOUNDED, Range::NATURAL);
            let signed = |asm: &mut Asm<'_>| {
                let fits = is_within(asm, left.value, left.facts.range, Range::LONG);
                asm.leave_unless(fits, exit);
                division.of_long(asm)
            };
            asm.choose(is_natural, true, |asm| division.of_natural(asm), signed)
        } else {
            self.confined(left, Range::LONG);
            if dividend.min < 0 {
                division.of_long(&mut self.frame.asm)
            } else {
                division.of_natural(&mut self.frame.asm)
            }
        };
        let range = match op {
            Arithmetic::Modulo => {
                let largest = (divisor.magnitude() - 1).max(0);
                Range::new(dividend.min.clamp(-largest, 0), dividend.max.clamp(0, largest))
            }
            _ if divisor.min > 0 => dividend.combine(divisor, i64::checked_div),
            _ => Range::new(-dividend.magnitude(), dividend.magnitude()).clamp(Range::LONG),
        };
        self.integer_or_long(value, range, &[left, right], Kinds::REAL - Kinds::EMPTY - Kinds::INTEGER)
    }
}

/// Of two Longs, where the divisor is neither 0 nor -1.
#[derive(Clone, Copy)]
struct Division {
    op: Arithmetic,
    dividend: Value,
    divisor: Value,
    divisors: Range,
}

impl Division {
    fn of_long(self, asm: &mut Asm<'_>) -> Value {
        let [left, right] = [self.dividend, self.divisor].map(|value| asm.ins().ireduce(I32, value));
        let narrow =
            if self.op == Arithmetic::Modulo { asm.ins().srem(left, right) } else { asm.ins().sdiv(left, right) };
        asm.ins().sextend(I64, narrow)
    }

    fn of_natural(self, asm: &mut Asm<'_>) -> Value {
        match self.divisors.constant() {
            Some(divisor @ 1..) => self.by_constant(asm, divisor),
            None if self.op == Arithmetic::IntegerDivide => {
                // Having no shifts, scripts divide by an entry in a table of powers of two.
                let below = asm.add(self.divisor, -1);
                let other_bits = asm.ins().band(self.divisor, below);
                let is_power = asm.compare(IntCC::Equal, other_bits, 0);
                let shift = |asm: &mut Asm<'_>| {
                    let places = asm.ins().popcnt(below);
                    asm.ins().ushr(self.dividend, places)
                };
                asm.choose(is_power, false, shift, |asm| self.of_long(asm))
            }
            _ => self.of_long(asm),
        }
    }

    /// Cranelift would allow for a dividend of 32 bits. One of 31 needs only a multiplication and a shift.
    fn by_constant(self, asm: &mut Asm<'_>, divisor: i64) -> Value {
        if divisor.count_ones() == 1 {
            return match self.op {
                Arithmetic::Modulo => asm.ins().band_imm_u(self.dividend, divisor - 1),
                _ => asm.ins().ushr_imm_u(self.dividend, i64::from(divisor.ilog2())),
            };
        }
        let shift = i32::BITS + divisor.ilog2();
        let product = asm.ins().imul_imm_s(self.dividend, (1_u64 << shift).div_ceil(divisor as u64) as i64);
        let quotient = asm.ins().ushr_imm_u(product, i64::from(shift));
        if self.op != Arithmetic::Modulo {
            return quotient;
        }
        let multiple = asm.ins().imul_imm_s(quotient, divisor);
        asm.ins().isub(self.dividend, multiple)
    }
}
