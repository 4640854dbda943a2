//! `Left`, `Right` and `Mid`, where the result is only compared or joined, and so need not be made.
//!
//! Such a temporary holds the whole string, with the usual counting, and a [`Span`] says which part it means. Nothing
//! else understands that. So if anything else meets one, the function is emitted again with that string made after all.

use cranelift_codegen::ir::{InstBuilder, Value};
use vbsc_frontend::builtins::Builtin;
use vbsc_frontend::ir::{Comparison, Inst, Op, Operand, Place, Temp};
use vbsc_runtime::Str;

use super::Fast;
use super::attempt::Chance;
use super::range::Range;
use super::strings::{TEXT, UNIT};
use crate::codegen::asm::Address;

/// How many instructions on a result's use is looked for.
const MAX_DISTANCE: usize = 16;

/// Some text in memory.
#[derive(Clone, Copy)]
pub struct Span {
    pub data: Value,
    pub bytes: Value,
}

pub struct Slice {
    temp: Temp,
    span: Span,
    is_read: bool,
}

impl Fast<'_, '_> {
    /// The operation that consumes the current instruction's result, if that comes soon.
    pub(super) fn consumer(&self, inst: &Inst) -> Option<Op> {
        let moved = Operand::Move(inst.result?);
        let later = &self.frame.function.body.blocks[self.at.block].insts[self.at.index + 1..];
        let user =
            later.iter().take(MAX_DISTANCE).find(|it| it.operands.iter().any(|it| it.place() == moved.place()))?;
        user.operands.contains(&moved).then_some(user.op)
    }

    pub(super) fn slice(&mut self, inst: &Inst, builtin: Builtin, text: Operand, numbers: &[Operand]) {
        let wants: Vec<_> = [(text, TEXT)].into_iter().chain(numbers.iter().map(|&it| self.numeric(it))).collect();
        let is_understood = matches!(
            self.consumer(inst),
            Some(Op::Concat | Op::Append(_) | Op::Compare(Comparison::Equal | Comparison::NotEqual, _))
        );
        let is_promising = is_understood && self.chance(&wants) >= Chance::Likely && !self.is_char(text);
        let Some(temp) = inst.result.filter(|temp| is_promising && !self.assumptions.made.contains(temp)) else {
            return self.call_general(inst);
        };
        self.attempt(inst, &wants, |fast| {
            let span = fast.part_of(builtin, text, numbers);
            // The consumer's tests will go back to here.
            fast.checkpoint();
            fast.copy(inst, text);
            fast.slices.push(Slice { temp, span, is_read: false });
        });
    }

    fn part_of(&mut self, builtin: Builtin, text: Operand, numbers: &[Operand]) -> Span {
        let mut bytes_in = |number: Operand, least: i64| {
            let number = self.get(number);
            let number = self.rounded_within(number, Range::new(least, Range::LONG.max)).value;
            let units = self.frame.asm.add(number, -least);
            self.ins().imul_imm_s(units, UNIT)
        };
        let (skipped, count) = match (builtin, numbers) {
            (Builtin::Mid, [start, count @ ..]) => {
                (Some(bytes_in(*start, 1)), count.first().map(|&it| bytes_in(it, 0)))
            }
            _ => (None, Some(bytes_in(numbers[0], 0))),
        };
        let Span { data, bytes } = self.span(text);
        // An odd byte at the end is no character.
        let all = self.ins().band_imm_s(bytes, -UNIT);
        let skipped = skipped.map(|skipped| self.ins().umin(skipped, all));
        let left = skipped.map_or(all, |skipped| self.ins().isub(all, skipped));
        let bytes = count.map_or(left, |count| self.ins().umin(count, left));
        let skipped = if builtin == Builtin::Right { Some(self.ins().isub(all, bytes)) } else { skipped };
        Span { data: skipped.map_or(data, |skipped| self.ins().iadd(data, skipped)), bytes }
    }

    pub(super) fn is_slice(&self, operand: Operand) -> bool {
        self.slices.iter().any(|slice| operand == Operand::Move(slice.temp))
    }

    /// Where a slice or any other [`TEXT`] but a `Char` is.
    pub(super) fn span(&mut self, text: Operand) -> Span {
        if let Some(slice) = self.slices.iter_mut().find(|slice| text == Operand::Move(slice.temp)) {
            slice.is_read = true;
            return slice.span;
        }
        let known = self.get(text);
        let string = self.string(known);
        self.span_of(string)
    }

    pub(super) fn span_of(&mut self, string: Value) -> Span {
        Span { data: self.frame.asm.load(Address::new(string, Str::DATA_OFFSET)), bytes: self.byte_len(string) }
    }

    /// Must follow each instruction.
    pub(super) fn end_slices(&mut self, inst: &Inst) {
        let ended = self.slices.extract_if(.., |slice| inst.operands.contains(&Operand::Move(slice.temp)));
        for Slice { temp, .. } in ended.filter(|slice| !slice.is_read) {
            self.assumptions.made.insert(temp);
            self.has_assumed_too_much = true;
        }
    }

    /// Must come before the state is taken to the general track, or along more than one path.
    pub(super) fn expose_slices(&mut self) {
        for &Slice { temp, .. } in self.slices.iter().filter(|it| self.state.known.contains_key(&Place::Temp(it.temp)))
        {
            self.assumptions.made.insert(temp);
            self.has_assumed_too_much = true;
        }
    }
}
