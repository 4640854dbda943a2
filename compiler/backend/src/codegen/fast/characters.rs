//! Built-in functions of one character, or of a number's digits.
//!
//! ASCII is the same in every code page and locale, so it is done in line.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I16, I64};
use cranelift_codegen::ir::{InstBuilder, Value};
use vbsc_frontend::builtins::Builtin;
use vbsc_frontend::ir::{Inst, Operand};
use vbsc_runtime::Str;
use vbsc_runtime::compiled::{EntryPoint, MAX_WHOLE_BYTES, NO_ANSWER, NO_CHAR};

use super::Fast;
use super::attempt::Want;
use super::forms::is_within;
use super::known::Form;
use super::range::Range;
use super::strings::{STRING, TEXT, UNIT};
use crate::kinds::Kinds;

const ASCII: Range = Range::new(0, 0x7F);
const DIGITS: Range = Range::new(b'0' as i64, b'9' as i64);
pub const NUMERAL: Want = Want::Kinds(Kinds::INTEGERS);
const CASE_BIT: i64 = (b'a' ^ b'A') as i64;

impl Fast<'_, '_> {
    pub(super) fn is_char(&self, operand: Operand) -> bool {
        self.facts(operand).form == Form::Char
    }

    /// `Asc` or `AscW`.
    pub(super) fn code_of(&mut self, inst: &Inst, builtin: Builtin, text: Operand) {
        self.attempt(inst, &[(text, STRING)], |fast| {
            let text = fast.get(text);
            let unit = fast.first_unit(text);
            if builtin == Builtin::AscW {
                let is_char = fast.frame.asm.compare(IntCC::NotEqual, unit, NO_CHAR);
                fast.guard(is_char);
                let narrow = fast.ins().ireduce(I16, unit);
                let code = fast.ins().sextend(I64, narrow);
                let code = fast.make_whole(Kinds::INTEGER, code, Range::INTEGER);
                return fast.finish(inst, code);
            }
            let code = fast.unless_beyond_ascii(builtin, unit, unit);
            let code = fast.make_whole(Kinds::INTEGER, code, Range::INTEGER);
            fast.finish(inst, code);
        });
    }

    /// `Chr` or `ChrW`.
    pub(super) fn char_of(&mut self, inst: &Inst, builtin: Builtin, code: Operand) {
        self.attempt(inst, &[self.numeric(code)], |fast| {
            let code = fast.get(code);
            let code = fast.rounded_within(code, Range::new(Range::INTEGER.min, u16::MAX.into()));
            let unit = match builtin {
                Builtin::ChrW => fast.ins().band_imm_u(code.value, i64::from(u16::MAX)),
                _ if code.facts.range.within(ASCII) => code.value,
                _ => fast.unless_beyond_ascii(builtin, code.value, code.value),
            };
            let character = fast.make_char(unit);
            fast.finish(inst, character);
        });
    }

    /// `UCase` or `LCase`.
    pub(super) fn change_case(&mut self, inst: &Inst, builtin: Builtin, character: Operand) {
        let unit = self.get(character).value;
        let [first, last] = if builtin == Builtin::UCase { [b'a', b'z'] } else { [b'A', b'Z'] }.map(i64::from);
        let is_letter = is_within(&mut self.frame.asm, unit, Range::UNBOUNDED, Range::new(first, last));
        let other_case = self.ins().bxor_imm_u(unit, CASE_BIT);
        let changed = self.ins().select(is_letter, other_case, unit);
        let changed = self.unless_beyond_ascii(builtin, unit, changed);
        let changed = self.make_char(changed);
        self.finish(inst, changed);
    }

    pub(super) fn is_digit(&mut self, inst: &Inst, character: Operand) {
        let unit = self.get(character).value;
        let is_digit = is_within(&mut self.frame.asm, unit, Range::UNBOUNDED, DIGITS);
        let is_digit = self.ins().uextend(I64, is_digit);
        let answer = self.unless_beyond_ascii(Builtin::IsNumeric, unit, is_digit);
        let holds = self.frame.asm.compare(IntCC::NotEqual, answer, 0);
        let holds = self.make_truth(holds);
        self.finish(inst, holds);
    }

    /// `CInt`, `CLng` or their like.
    pub(super) fn convert_digit(&mut self, inst: &Inst, builtin: Builtin, character: Operand) {
        let unit = self.get(character).value;
        let is_digit = is_within(&mut self.frame.asm, unit, Range::UNBOUNDED, DIGITS);
        self.guard(is_digit);
        let digit = self.frame.asm.add(unit, -DIGITS.min);
        let digit = self.make_whole(Kinds::INTEGER, digit, Range::new(0, DIGITS.max - DIGITS.min));
        let number = self.converted(builtin, digit);
        self.finish(inst, number);
    }

    /// `InStr(text, character)`.
    pub(super) fn find_char(&mut self, inst: &Inst, text: Operand, character: Operand) {
        self.attempt(inst, &[(text, TEXT)], |fast| {
            let (text, unit) = (fast.get(text), fast.as_char(character).expect("the caller has checked"));
            let string = fast.string(text);
            let position = fast.frame.asm.ask_runtime(EntryPoint::FindChar, &[string, unit]);
            let position = fast.make_whole(Kinds::LONG, position, Range::new(0, Str::MAX_BYTES as i64 / UNIT));
            fast.finish(inst, position);
        });
    }

    /// Whether something that is used as text is probably an Integer or a Long.
    pub(super) fn is_numeral(&self, operand: Operand) -> bool {
        let facts = self.facts(operand);
        facts.hint.kinds.within(Kinds::INTEGERS) && facts.form != Form::Real
    }

    /// `Len(number)`, which makes no string.
    pub(super) fn numeral_length(&mut self, inst: &Inst, number: Operand) {
        self.attempt(inst, &[(number, NUMERAL)], |fast| {
            let number = fast.get(number).value;
            let len = fast.frame.asm.ask_runtime(EntryPoint::NumeralLength, &[number]);
            let len = fast.make_whole(Kinds::LONG, len, Range::new(1, MAX_WHOLE_BYTES as i64 / UNIT));
            fast.finish(inst, len);
        });
    }

    /// `Mid(number, start, 1)`, which makes none either.
    pub(super) fn numeral_char(&mut self, inst: &Inst, number: Operand, start: Operand) {
        self.attempt(inst, &[(number, NUMERAL), self.numeric(start)], |fast| {
            let (number, start) = (fast.get(number).value, fast.get(start));
            let start = fast.rounded_within(start, Range::new(1, Range::LONG.max)).value;
            let unit = fast.frame.asm.ask_runtime(EntryPoint::NumeralChar, &[number, start]);
            let character = fast.make_char(unit);
            fast.finish(inst, character);
        });
    }

    /// Gives `usual` if the argument, a code or a character, is ASCII. Otherwise the runtime calls the function.
    fn unless_beyond_ascii(&mut self, builtin: Builtin, argument: Value, usual: Value) -> Value {
        let (exit, context) = (self.checkpoint(), self.frame.context);
        let is_ascii = is_within(&mut self.frame.asm, argument, Range::UNBOUNDED, ASCII);
        let [answer] = self.frame.asm.unless(is_ascii, [usual], true, |asm| {
            let builtin = asm.int(builtin as i64);
            let answer = asm.ask_runtime(EntryPoint::CharBuiltin, &[context, builtin, argument]);
            let is_valid = asm.compare(IntCC::NotEqual, answer, NO_ANSWER);
            asm.leave_unless(is_valid, exit);
            [answer]
        });
        answer
    }
}
