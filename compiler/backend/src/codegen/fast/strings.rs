//! Strings, mostly one character at a time. Such a character stays in a register until something needs a string.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I16, I32, I64};
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Type, Value};
use vbsc_frontend::builtins::Builtin;
use vbsc_frontend::ir::{Comparison, Constant, Inst, Operand};
use vbsc_runtime::Str;
use vbsc_runtime::compiled::{Context, EntryPoint, NO_CHAR, Subtype};

use super::Fast;
use super::attempt::{Chance, Want};
use super::characters::NUMERAL;
use super::conditions::integer_condition;
use super::known::{Form, Known};
use super::range::Range;
use super::slices::Span;
use crate::codegen::asm::{Address, Asm};
use crate::kinds::Kinds;

pub const STRING: Want = Want::Kinds(Kinds::STRING);
/// A string, or the Empty that a variable for one starts as.
pub const TEXT: Want = Want::Kinds(Kinds::STRING.union(Kinds::EMPTY));

pub const UNIT: i64 = size_of::<u16>() as i64;

/// A literal of up to this many code units is compared without a call.
const MAX_COMPARED: usize = 16;

/// The fewest words that cover some text, each with its offset and its bits. The last may overlap the one before.
pub fn words_of(units: &[u16]) -> impl Iterator<Item = (i32, Type, i64)> {
    let (width, ty) = match units.len() {
        0..2 => (1, I16),
        2..4 => (2, I32),
        _ => (4, I64),
    };
    (0..units.len()).step_by(width).map(move |start| {
        let start = start.min(units.len() - width);
        let bits = units[start..start + width].iter().rfold(0, |bits, &unit| bits << u16::BITS | i64::from(unit));
        (start as i32 * UNIT as i32, ty, bits)
    })
}

impl<'a> Fast<'a, '_> {
    /// A counted reference to the string of a character.
    pub(super) fn string_of_char(&mut self, unit: Value) -> Value {
        let (context, asm) = (self.frame.context, &mut self.frame.asm);
        let is_short = asm.compare(IntCC::SignedLessThan, unit, Str::SHORT_UNITS as i64);
        let from_table = |asm: &mut Asm<'_>| {
            let offset = asm.ins().imul_imm_s(unit, size_of::<Str>() as i64);
            let entry = asm.ins().iadd(context, offset);
            let string = asm.load(Address::new(entry, Context::CHARS_OFFSET));
            asm.add_to_count(string, 1);
            string
        };
        asm.choose(is_short, true, from_table, |asm| asm.ask_runtime(EntryPoint::StringOfChar, &[unit]))
    }

    /// The string that some [`TEXT`] stands for, which is not a `Char`.
    pub(super) fn string(&mut self, known: Known) -> Value {
        let empty = Address::new(self.frame.context, Context::CHARS_OFFSET - size_of::<Str>());
        if known.facts.kinds == Kinds::EMPTY {
            return self.frame.asm.load(empty);
        }
        let is_string = self.is_among(known, Kinds::STRING);
        self.frame.asm.unless(is_string, [known.value], true, |asm| [asm.load(empty)])[0]
    }

    pub(super) fn byte_len(&mut self, string: Value) -> Value {
        self.frame.asm.load_widened(I32, Address::new(string, Str::BYTES_OFFSET))
    }

    fn unit_len(&mut self, string: Value) -> Value {
        let bytes = self.byte_len(string);
        self.ins().ushr_imm_u(bytes, 1)
    }

    /// The code unit at a zero-based index, or none if that is past the end.
    fn unit_at(&mut self, string: Value, index: Value) -> Value {
        let len = self.unit_len(string);
        let is_past_end = self.ins().icmp(IntCC::UnsignedGreaterThanOrEqual, index, len);
        let none = self.frame.asm.int(NO_CHAR);
        let [unit] = self.frame.asm.unless(is_past_end, [none], false, |asm| {
            let data = asm.load(Address::new(string, Str::DATA_OFFSET));
            let offset = asm.ins().imul_imm_s(index, UNIT);
            let address = asm.ins().iadd(data, offset);
            [asm.load_widened(I16, address.into())]
        });
        unit
    }

    pub(super) fn first_unit(&mut self, known: Known) -> Value {
        if known.facts.form == Form::Char {
            return known.value;
        }
        let start = self.frame.asm.int(0);
        self.unit_at(known.value, start)
    }

    /// The operand as a character, if it is known to have at most one.
    pub(super) fn as_char(&mut self, operand: Operand) -> Option<Value> {
        if let Operand::Const(id) = operand {
            let Constant::String(units) = &self.frame.program.outline.constants[id] else { return None };
            return (units.len() <= 1).then(|| self.frame.asm.int(units.first().map_or(NO_CHAR, |&unit| unit.into())));
        }
        self.is_char(operand).then(|| self.get(operand).value)
    }

    pub(super) fn compare_strings(&mut self, inst: &Inst, comparison: Comparison, left: Operand, right: Operand) {
        let is_equality = matches!(comparison, Comparison::Equal | Comparison::NotEqual);
        let needs_string = !is_equality && (self.is_char(left) || self.is_char(right));
        if needs_string && [left, right].into_iter().any(|operand| self.as_char(operand).is_none()) {
            return self.call_general(inst);
        }
        self.attempt(inst, &[(left, TEXT), (right, TEXT)], |fast| {
            let code = integer_condition(comparison);
            let literals = [left, right].map(|operand| fast.short_literal(operand));
            let holds = match ([left, right].map(|operand| fast.as_char(operand)), literals, [left, right]) {
                ([Some(left), Some(right)], ..) => fast.ins().icmp(code, left, right),
                (_, [Some(units), _], [_, other]) | (_, [_, Some(units)], [other, _])
                    if is_equality && !fast.is_char(other) =>
                {
                    let difference = fast.difference_from(other, units);
                    fast.frame.asm.compare(code, difference, 0)
                }
                ([Some(unit), None], _, [_, other]) | ([None, Some(unit)], _, [other, _]) if is_equality => {
                    let other = fast.get(other);
                    let other = fast.only_unit(other);
                    fast.ins().icmp(code, other, unit)
                }
                _ if is_equality => {
                    let spans = [left, right].map(|operand| fast.span(operand));
                    let difference = fast.difference(spans);
                    fast.frame.asm.compare(code, difference, 0)
                }
                _ => {
                    let strings = [left, right].map(|operand| {
                        let known = fast.get(operand);
                        fast.string(known)
                    });
                    let order = fast.frame.asm.ask_runtime(EntryPoint::OrderStrings, &strings);
                    fast.frame.asm.compare(code, order, 0)
                }
            };
            let holds = fast.make_truth(holds);
            fast.finish(inst, holds);
        });
    }

    fn short_literal(&self, operand: Operand) -> Option<&'a [u16]> {
        let Operand::Const(id) = operand else { return None };
        let Constant::String(units) = &self.frame.program.outline.constants[id] else { return None };
        (units.len() <= MAX_COMPARED).then_some(units)
    }

    /// Zero exactly if the text is these code units.
    fn difference_from(&mut self, text: Operand, units: &[u16]) -> Value {
        let string = self.get(text).value;
        if let Some(&row) = self.type_names.get(&string).filter(|_| !self.is_slice(text)) {
            let rows = Subtype::rows(self.frame.program.outline)
                .filter(|(_, (_, name))| name.encode_utf16().eq(units.iter().copied()));
            let rows: Vec<_> = rows.map(|(row, _)| row as i64).collect();
            let is_named = self.is_one_of(row, &rows);
            return self.frame.asm.compare(IntCC::Equal, is_named, 0);
        }
        let Span { data, bytes } = self.span(text);
        let difference = self.frame.asm.add(bytes, -(size_of_val(units) as i64));
        if units.is_empty() {
            return difference;
        }
        self.frame.asm.unless(difference, [difference], false, |asm| {
            let same = asm.int(0);
            [words_of(units).fold(same, |differences, (offset, ty, bits)| {
                let word = asm.load_unsigned(ty, MemFlagsData::new().with_notrap(), Address { base: data, offset });
                let difference = asm.ins().bxor_imm_s(word, bits);
                asm.ins().bor(differences, difference)
            })]
        })[0]
    }

    /// Some text as a character if it has at most one, and otherwise a number below any.
    pub(super) fn only_unit(&mut self, text: Known) -> Value {
        let string = self.string(text);
        let bytes = self.byte_len(string);
        // This is `NO_CHAR` for the empty string, and below that for any other.
        let other = self.ins().bnot(bytes);
        let is_other = self.frame.asm.compare(IntCC::NotEqual, bytes, UNIT);
        let [unit] = self.frame.asm.unless(is_other, [other], false, |asm| {
            let data = asm.load(Address::new(string, Str::DATA_OFFSET));
            [asm.load_widened(I16, data.into())]
        });
        unit
    }

    /// Zero exactly if two texts are equal.
    fn difference(&mut self, [left, right]: [Span; 2]) -> Value {
        let difference = self.ins().isub(left.bytes, right.bytes);
        self.frame.asm.unless(difference, [difference], false, |asm| {
            let (is_same, equal) = (asm.ins().icmp(IntCC::Equal, left.data, right.data), asm.int(0));
            let arguments = [left.data, right.data, left.bytes];
            asm.unless(is_same, [equal], false, |asm| [asm.ask_runtime(EntryPoint::TextsDiffer, &arguments)])
        })[0]
    }

    pub(super) fn length(&mut self, inst: &Inst, text: Operand) {
        if self.is_numeral(text) {
            return self.numeral_length(inst, text);
        }
        self.attempt(inst, &[(text, TEXT)], |fast| {
            let known = fast.get(text);
            let len = if known.facts.form == Form::Char {
                let is_char = fast.frame.asm.compare(IntCC::NotEqual, known.value, NO_CHAR);
                fast.ins().uextend(I64, is_char)
            } else {
                let string = fast.string(known);
                fast.unit_len(string)
            };
            let len = fast.make_whole(Kinds::LONG, len, Range::new(0, Str::MAX_BYTES as i64 / UNIT));
            fast.finish(inst, len);
        });
    }

    /// `Mid(text, start, 1)`, or with no start `Left(text, 1)` or `Right(text, 1)`.
    pub(super) fn character(&mut self, inst: &Inst, builtin: Builtin, text: Operand, start: Option<Operand>) {
        if self.is_char(text) {
            return self.call_general(inst);
        }
        if let (true, Some(start)) = (self.is_numeral(text), start) {
            return self.numeral_char(inst, text, start);
        }
        let wants: Vec<_> = [(text, TEXT)].into_iter().chain(start.map(|start| self.numeric(start))).collect();
        let of_text = |fast: &mut Self| {
            let text = fast.get(text);
            let string = fast.string(text);
            let position = match start {
                Some(start) => {
                    let start = fast.get(start);
                    fast.rounded_within(start, Range::new(1, Range::LONG.max)).value
                }
                None if builtin == Builtin::Left => fast.frame.asm.int(1),
                None => fast.unit_len(string),
            };
            let index = fast.frame.asm.add(position, -1);
            let unit = fast.unit_at(string, index);
            let character = fast.make_char(unit);
            fast.finish(inst, character);
        };
        // A variable that serves for both strings and counters should still give a character in a register.
        let is_either = self.facts(text).likely().within(TEXT.kinds() | NUMERAL.kinds());
        match start.filter(|_| is_either && self.chance(&wants) == Chance::Possible) {
            Some(start) => self.if_wanted(
                inst,
                &[(text, TEXT)],
                |fast| fast.attempt(inst, &wants, of_text),
                |fast| {
                    let number = fast.get(text);
                    let number = fast.insist(number, NUMERAL);
                    fast.learn_of(text, number);
                    fast.numeral_char(inst, text, start);
                },
            ),
            None => self.attempt(inst, &wants, of_text),
        }
    }
}
