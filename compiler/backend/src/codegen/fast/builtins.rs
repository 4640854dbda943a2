//! The built-in functions that are a few instructions for the usual arguments.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{F64, I32, I64};
use vbsc_frontend::builtins::Builtin;
use vbsc_frontend::ir::{Comparison, Inst, NameId, Op, Operand};
use vbsc_runtime::Tag;
use vbsc_runtime::builtins::Random;
use vbsc_runtime::compiled::{Context, EntryPoint};

use super::Fast;
use super::arithmetic::Growth;
use super::attempt::Want;
use super::characters::NUMERAL;
use super::known::{Facts, Form, Known};
use super::range::Range;
use crate::codegen::asm::Address;
use crate::kinds::Kinds;

impl Fast<'_, '_> {
    pub(super) fn builtin(&mut self, inst: &Inst, builtin: Builtin, name: NameId, arguments: &[Operand]) {
        if inst.result.is_none() || !self.has_builtin_meaning(name) {
            return self.call_general(inst);
        }
        let is = |operand, value| self.facts(operand).is_whole() && self.facts(operand).range == Range::only(value);
        match (builtin, arguments) {
            (Builtin::Array, _) => self.list(inst, arguments),
            (Builtin::Len, &[text]) => self.length(inst, text),
            (Builtin::Mid, &[text, start, len]) if is(len, 1) => self.character(inst, builtin, text, Some(start)),
            (Builtin::Left | Builtin::Right, &[text, len]) if is(len, 1) => self.character(inst, builtin, text, None),
            (Builtin::Left | Builtin::Right, &[text, _]) | (Builtin::Mid, &[text, _] | &[text, _, _]) => {
                self.slice(inst, builtin, text, &arguments[1..]);
            }
            // Joining converts a whole number just as this would.
            (Builtin::CStr, &[number])
                if self.is_numeral(number) && matches!(self.consumer(inst), Some(Op::Concat | Op::Append(_))) =>
            {
                self.attempt(inst, &[(number, NUMERAL)], |fast| fast.copy(inst, number));
            }
            (Builtin::Asc | Builtin::AscW, &[text]) => self.code_of(inst, builtin, text),
            (Builtin::Chr | Builtin::ChrW, &[code]) => self.char_of(inst, builtin, code),
            (Builtin::UCase | Builtin::LCase, &[text]) if self.is_char(text) => self.change_case(inst, builtin, text),
            (Builtin::IsNumeric, &[text]) if self.is_char(text) => self.is_digit(inst, text),
            (Builtin::CByte | Builtin::CInt | Builtin::CLng | Builtin::CDbl, &[text]) if self.is_char(text) => {
                self.convert_digit(inst, builtin, text);
            }
            (Builtin::InStr, &[text, sought]) if self.is_char(sought) && !self.is_char(text) => {
                self.find_char(inst, text, sought);
            }
            (Builtin::LBound | Builtin::UBound, &[array]) => self.bound(inst, builtin, array, 0),
            (Builtin::LBound | Builtin::UBound, &[array, which]) if is(which, 1) => self.bound(inst, builtin, array, 0),
            (Builtin::LBound | Builtin::UBound, &[array, which]) if is(which, 2) => self.bound(inst, builtin, array, 1),
            (Builtin::Rnd, []) => self.random(inst),
            (Builtin::Rnd, &[mode]) if is(mode, 1) => self.random(inst),
            (Builtin::Atn, &[_]) => self.transcendental(inst, EntryPoint::Atn, arguments),
            (Builtin::Cos, &[_]) => self.transcendental(inst, EntryPoint::Cos, arguments),
            (Builtin::Exp, &[_]) => self.transcendental(inst, EntryPoint::Exp, arguments),
            (Builtin::Log, &[_]) => self.transcendental(inst, EntryPoint::Log, arguments),
            (Builtin::Sin, &[_]) => self.transcendental(inst, EntryPoint::Sin, arguments),
            (Builtin::Tan, &[_]) => self.transcendental(inst, EntryPoint::Tan, arguments),
            (Builtin::CByte | Builtin::CInt | Builtin::CLng | Builtin::CDbl, &[number]) => {
                self.attempt(inst, &[self.numeric(number)], |fast| {
                    let number = fast.get(number);
                    let result = fast.converted(builtin, number);
                    fast.finish(inst, result);
                });
            }
            (Builtin::CBool, &[value]) => self.truth(inst, value),
            (Builtin::IsObject, &[value]) => {
                let known = self.get(value);
                self.finish_with_test(inst, known, Kinds::REFERENCE);
            }
            (Builtin::IsEmpty, &[value]) => self.inspect(inst, value, Kinds::EMPTY),
            (Builtin::IsNull, &[value]) => self.inspect(inst, value, Kinds::NULL),
            (Builtin::IsArray, &[value]) => self.inspect(inst, value, Kinds::between(Tag::Bytes, Tag::FixedArray)),
            (Builtin::RGB, &[_, _, _]) => self.colour(inst, arguments),
            (Builtin::TypeName, &[value]) => self.type_name(inst, value),
            (Builtin::VarType, &[value]) => self.var_type(inst, value),
            (Builtin::Abs | Builtin::Int | Builtin::Fix | Builtin::Round | Builtin::Sgn | Builtin::Sqr, &[number]) => {
                self.attempt(
                    inst,
                    &[(number, Want::Kinds(Kinds::NUMBER | (self.facts(number).likely() & Kinds::SINGLE)))],
                    |fast| {
                        let number = fast.get(number);
                        let result = fast.mathematics(builtin, number);
                        fast.finish(inst, result);
                    },
                );
            }
            _ => self.call_general(inst),
        }
    }

    fn random(&mut self, inst: &Inst) {
        self.commit();
        let (context, asm) = (self.frame.context, &mut self.frame.asm);
        let address = asm.load(Address::new(context, Context::RANDOM_OFFSET)).into();
        let state = asm.load_as(I32, address);
        let product = asm.ins().imul_imm_u(state, i64::from(Random::MULTIPLIER));
        let sum = asm.ins().iadd_imm_u(product, i64::from(Random::INCREMENT));
        let state = asm.ins().band_imm_u(sum, i64::from(Random::MODULUS - 1));
        asm.store(state, address);
        let (whole, scale) =
            (asm.ins().fcvt_from_sint(F64, state), asm.ins().f64const(f64::from(Random::MODULUS).recip()));
        let fraction = asm.ins().fmul(whole, scale);
        let fraction = self.make(Facts::new(Kinds::SINGLE, Form::Real), None, fraction);
        self.finish(inst, fraction);
    }

    fn colour(&mut self, inst: &Inst, components: &[Operand]) {
        let wants: Vec<_> = components.iter().map(|&component| self.numeric(component)).collect();
        self.attempt(inst, &wants, |fast| {
            let (mut colour, brightest) = (fast.frame.asm.int(0), fast.frame.asm.int(Range::BYTE.max));
            for &component in components.iter().rev() {
                let component = fast.get(component);
                let level = fast.rounded_within(component, Range::NATURAL).value;
                let (level, higher) = (fast.ins().umin(level, brightest), fast.ins().ishl_imm_u(colour, 8));
                colour = fast.ins().bor(higher, level);
            }
            let colour = fast.make_whole(Kinds::LONG, colour, Range::new(0, 0xFF_FFFF));
            fast.finish(inst, colour);
        });
    }

    /// `2 ^ n`, which is how scripts shift.
    pub(super) fn power_of_two(&mut self, inst: &Inst, exponent: Operand) {
        const FRACTION_BITS: i64 = f64::MANTISSA_DIGITS as i64 - 1;
        const BIAS: i64 = f64::MAX_EXP as i64 - 1;
        self.attempt(inst, &[self.numeric(exponent)], |fast| {
            let mut exponent = fast.get(exponent);
            if !exponent.facts.is_whole() {
                exponent = fast.assume(exponent, Kinds::WHOLE);
            }
            let Known { value: exponent, facts: Facts { range, .. }, .. } = fast.whole(exponent);
            let power = if range.within(Range::new(0, FRACTION_BITS)) {
                let one = fast.frame.asm.int(1);
                let power = fast.ins().ishl(one, exponent);
                fast.make_whole(Kinds::DOUBLE, power, Range::new(1 << range.min, 1 << range.max))
            } else {
                let (exit, asm) = (fast.checkpoint(), &mut fast.frame.asm);
                let above_least = asm.add(exponent, BIAS - 1);
                let is_normal = asm.compare(IntCC::UnsignedLessThan, above_least, 2 * BIAS);
                asm.leave_unless(is_normal, exit);
                let biased = asm.add(exponent, BIAS);
                let bits = asm.ins().ishl_imm_u(biased, FRACTION_BITS);
                let power = asm.real_of(bits);
                fast.make_double(power)
            };
            fast.finish(inst, power);
        });
    }

    /// Calls the mathematics library. Each of these raises an error exactly where its result is not finite.
    pub(super) fn transcendental(&mut self, inst: &Inst, entry: EntryPoint, operands: &[Operand]) {
        let wants: Vec<_> = operands.iter().map(|&operand| self.numeric(operand)).collect();
        self.attempt(inst, &wants, |fast| {
            let mut bits = Vec::new();
            for &operand in operands {
                let known = fast.get(operand);
                let real = fast.real(known).value;
                bits.push(fast.frame.asm.bits_of(real));
            }
            let result = fast.frame.asm.ask_runtime(entry, &bits);
            let result = fast.frame.asm.real_of(result);
            fast.expect_finite(result, &[]);
            let result = fast.make_double(result);
            fast.finish(inst, result);
        });
    }

    pub(super) fn converted(&mut self, builtin: Builtin, number: Known) -> Known {
        let (kinds, form, limits) = match builtin {
            Builtin::CByte => (Kinds::BYTE, Form::Boxed, Range::BYTE),
            Builtin::CInt => (Kinds::INTEGER, Form::Whole, Range::INTEGER),
            Builtin::CLng => (Kinds::LONG, Form::Whole, Range::LONG),
            _ if number.facts.is_whole() => (Kinds::DOUBLE, Form::Whole, Range::EXACT),
            _ => {
                let real = self.real(number);
                return self.make_double(real.value);
            }
        };
        let whole = self.rounded_within(number, limits);
        self.make(Facts { range: whole.facts.range, ..Facts::new(kinds, form) }, None, whole.value)
    }

    fn mathematics(&mut self, builtin: Builtin, number: Known) -> Known {
        match builtin {
            Builtin::Sqr => {
                let (real, zero) = (self.real(number).value, self.ins().f64const(0.0));
                let has_root = self.ins().fcmp(FloatCC::GreaterThanOrEqual, real, zero);
                self.guard(has_root);
                let root = self.ins().sqrt(real);
                self.make_double(root)
            }
            Builtin::Sgn => {
                let zero = self.empty();
                let [above, below] = [Comparison::Greater, Comparison::Less].map(|comparison| {
                    let holds = self.compare_numbers(comparison, number, zero);
                    self.ins().uextend(I64, holds)
                });
                let sign = self.ins().isub(above, below);
                self.make_whole(Kinds::INTEGER, sign, Range::new(-1, 1))
            }
            Builtin::Abs if number.facts.is_whole() => {
                let whole = self.whole(number);
                let whole = self.confined(whole, Range::new(-Range::EXACT.max, Range::EXACT.max));
                let absolute = self.ins().iabs(whole.value);
                self.widened_whole(absolute, Range::new(0, whole.facts.range.magnitude()), &[whole])
            }
            _ if number.facts.is_whole() => {
                let whole = self.whole(number);
                self.widened_whole(whole.value, whole.facts.range, &[whole])
            }
            _ => {
                let real = self.real(number);
                let value = match builtin {
                    Builtin::Abs => self.ins().fabs(real.value),
                    Builtin::Int => self.ins().floor(real.value),
                    Builtin::Round => self.ins().nearest(real.value),
                    _ => self.ins().trunc(real.value),
                };
                self.widened_real(value, &[real], if builtin == Builtin::Abs { Growth::Any } else { Growth::None })
            }
        }
    }
}
