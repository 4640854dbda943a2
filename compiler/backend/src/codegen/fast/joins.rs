//! `&`, for parts that are known to be text or whole numbers. Room is made once, and then each part is written.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I32;
use cranelift_codegen::ir::{InstBuilder, MemFlagsData, Value};
use vbsc_frontend::ir::{Constant, Inst, Operand, Place};
use vbsc_runtime::Str;
use vbsc_runtime::compiled::{EntryPoint, MAX_WHOLE_BYTES};

use super::Fast;
use super::attempt::{Chance, Want};
use super::characters::NUMERAL;
use super::known::{Facts, Form, Hold, Known};
use super::places::Location;
use super::slices::Span;
use super::strings::{STRING, TEXT, UNIT, words_of};
use crate::codegen::asm::Address;
use crate::kinds::Kinds;

/// A longer chain is left to the runtime, whose code for it is shorter.
const MAX_PARTS: usize = 8;
/// A literal of up to this many code units is written without a call.
const MAX_LITERAL: usize = 12;

#[derive(Clone, Copy)]
enum Part<'a> {
    Literal(&'a [u16]),
    Char(Value),
    String(Value),
    Slice(Span),
    Whole(Value),
}

fn owned_string() -> Facts {
    Facts { hold: Hold::Owned, ..Facts::new(Kinds::STRING, Form::Boxed) }
}

impl<'a> Fast<'a, '_> {
    pub(super) fn concat(&mut self, inst: &Inst) {
        // Beside a part that is not Null, a Null adds nothing.
        let operands: Vec<_> =
            inst.operands.iter().copied().filter(|&operand| self.facts(operand).kinds != Kinds::NULL).collect();
        let Some(wants) = self.part_wants(&operands) else { return self.call_general(inst) };
        self.attempt(inst, &wants, |fast| {
            if let [only] = operands[..]
                && fast.facts(only).kinds == Kinds::STRING
            {
                return fast.copy(inst, only);
            }
            let parts: Vec<_> = operands.iter().map(|&operand| fast.part(operand)).collect();
            let (entry, first, rest) = match parts[0] {
                Part::String(first) => (EntryPoint::CopyWithRoom, Some(first), &parts[1..]),
                _ => (EntryPoint::StringWithRoom, None, &parts[..]),
            };
            let arguments: Vec<_> = first.into_iter().chain([fast.most_bytes(rest)]).collect();
            let string = fast.allocate(entry, &arguments);
            fast.write_parts(string, rest);
            let joined = fast.make(owned_string(), None, string);
            fast.finish(inst, joined);
        });
    }

    /// What `+` wants in order to join its operands, if they will probably be so. Two Empties would give zero.
    pub(super) fn joining_wants(&self, left: Operand, right: Operand) -> Option<[(Operand, Want); 2]> {
        let either_way = [[(left, TEXT), (right, STRING)], [(left, STRING), (right, TEXT)]];
        either_way.into_iter().find(|wants| self.chance(wants) >= Chance::Likely)
    }

    /// `first` is the place, or an earlier copy of what it probably still holds.
    pub(super) fn append(&mut self, inst: &Inst, place: Place, first: Operand, rest: &[Operand]) {
        let place = self.resolve(place);
        let texts = [(Operand::Borrow(place), TEXT), (first, TEXT)];
        let are_strings =
            self.chance(&texts) >= Chance::Likely && texts.iter().all(|&(operand, _)| !self.is_char(operand));
        let Some(wants) = self.part_wants(rest).filter(|_| are_strings) else { return self.call_general(inst) };
        self.attempt(inst, &[&texts, &wants[..]].concat(), |fast| {
            let parts: Vec<_> = rest.iter().map(|&operand| fast.part(operand)).collect();
            let [held, copy] = texts.map(|(operand, _)| {
                let text = fast.get(operand);
                fast.boxed(text).value
            });
            if held != copy {
                let is_unchanged = fast.ins().icmp(IntCC::Equal, held, copy);
                fast.guard(is_unchanged);
            }
            // Making room would free a part that is the same variable, or an uncounted slice of it.
            for (&operand, &part) in rest.iter().zip(&parts) {
                let string = match (operand, part) {
                    (Operand::Borrow(other), Part::String(string)) if fast.may_alias(place, fast.resolve(other)) => {
                        string
                    }
                    (Operand::Move(temp), Part::Slice(_)) if fast.facts(operand).hold == Hold::Borrowed => {
                        fast.uncount(Place::Temp(temp));
                        fast.get(operand).value
                    }
                    _ => continue,
                };
                let is_other = fast.ins().icmp(IntCC::NotEqual, held, string);
                fast.guard(is_other);
            }
            fast.own(place);
            if let Operand::Move(temp) = first {
                fast.uncount(Place::Temp(temp));
            }
            fast.own_borrowed(Kinds::STRING);

            let (held, extra) = (fast.load(place), fast.most_bytes(&parts));
            let held = fast.boxed(held);
            let string = fast.with_room(held, extra);
            fast.write_parts(string, &parts);
            let joined = fast.make(owned_string(), None, string);
            if fast.is_private(place) {
                fast.learn(place, joined);
            } else {
                let address = fast.address(place);
                fast.write_shared(Location::Place(place), address, joined, held.facts.kinds);
            }
            fast.finish_except(inst, None, None);
        });
    }

    /// What inline code wants of the parts, if they will probably be so.
    fn part_wants(&self, operands: &[Operand]) -> Option<Vec<(Operand, Want)>> {
        let want = |&operand: &Operand| {
            let is_text = TEXT.chance(self.facts(operand)) >= Chance::Likely;
            if is_text { Some((operand, TEXT)) } else { self.is_numeral(operand).then_some((operand, NUMERAL)) }
        };
        (1..=MAX_PARTS).contains(&operands.len()).then(|| operands.iter().map(want).collect())?
    }

    fn part(&mut self, operand: Operand) -> Part<'a> {
        if let Operand::Const(id) = operand
            && let Constant::String(units) = &self.frame.program.outline.constants[id]
            && units.len() <= MAX_LITERAL
        {
            return Part::Literal(units);
        }
        if self.is_slice(operand) {
            return Part::Slice(self.span(operand));
        }
        let known = self.get(operand);
        match known.facts.form {
            Form::Char => Part::Char(known.value),
            _ if known.facts.kinds.meets(Kinds::INTEGERS) => Part::Whole(self.boxed(known).value),
            _ => Part::String(self.string(known)),
        }
    }

    fn most_bytes(&mut self, parts: &[Part<'_>]) -> Value {
        let fixed = parts.iter().map(|part| match part {
            Part::Literal(units) => size_of_val(*units) as i64,
            Part::Char(_) => UNIT,
            Part::String(_) | Part::Slice(_) => 0,
            Part::Whole(_) => MAX_WHOLE_BYTES as i64,
        });
        let mut bytes = self.frame.asm.int(fixed.sum());
        for part in parts {
            let len = match *part {
                Part::String(string) => self.byte_len(string),
                Part::Slice(span) => span.bytes,
                _ => continue,
            };
            bytes = self.ins().iadd(bytes, len);
        }
        bytes
    }

    /// A failure must go back to before any slice. Otherwise a new checkpoint keeps fewer values alive across the call.
    fn before_allocation(&mut self) {
        if self.slices.is_empty() { self.before_effect() } else { self.check_finite() }
    }

    /// Calls an entry point that gives a string or an array, or else null and has had no effect.
    pub(super) fn allocate(&mut self, entry: EntryPoint, arguments: &[Value]) -> Value {
        self.before_allocation();
        let string = self.with_floats_parked(|fast| fast.frame.asm.ask_runtime(entry, arguments));
        self.guard(string);
        string
    }

    /// Exchanges some counted text for the only reference to a string that can grow by `extra` bytes.
    fn with_room(&mut self, text: Known, extra: Value) -> Value {
        self.before_allocation();
        let (is_string, asm) = (self.is_among(text, Kinds::STRING), &mut self.frame.asm);
        let cramped = asm.new_block(true);
        asm.leave_unless(is_string, cramped);
        let count = asm.load(text.value.into());
        let is_unique = asm.compare(IntCC::Equal, count, 1);
        asm.leave_unless(is_unique, cramped);
        let [bytes, room] =
            [Str::BYTES_OFFSET, Str::ROOM_OFFSET].map(|at| asm.load_widened(I32, Address::new(text.value, at)));
        let grown = asm.ins().iadd(bytes, extra);
        let fits = asm.ins().icmp(IntCC::UnsignedLessThanOrEqual, grown, room);
        asm.leave_unless(fits, cramped);
        let grow = |fast: &mut Self| [fast.allocate(EntryPoint::MakeRoom, &[text.value, extra])];
        self.join_aside(cramped, [text.value], grow)[0]
    }

    fn write_parts(&mut self, string: Value, parts: &[Part<'_>]) {
        self.commit();
        let data = self.frame.asm.load(Address::new(string, Str::DATA_OFFSET));
        let bytes = self.byte_len(string);
        let start = self.ins().iadd(data, bytes);
        let write = |fast: &mut Self| parts.iter().fold(start, |end, &part| fast.write_part(end, part));
        let has_calls = parts.iter().any(|part| !matches!(part, Part::Literal(_) | Part::Char(_)));
        let end = if has_calls { self.with_floats_parked(write) } else { write(self) };
        let bytes = self.ins().isub(end, data);
        self.ins().istore32(MemFlagsData::trusted(), bytes, string, Str::BYTES_OFFSET as i32);
    }

    /// Gives where the text then ends.
    fn write_part(&mut self, end: Value, part: Part<'_>) -> Value {
        let (asm, unaligned) = (&mut self.frame.asm, MemFlagsData::new().with_notrap());
        match part {
            Part::Literal(units) => {
                for (offset, ty, bits) in words_of(units) {
                    let word = asm.ins().iconst(ty, bits);
                    asm.ins().store(unaligned, word, end, offset);
                }
                asm.add(end, size_of_val(units) as i64)
            }
            Part::Char(unit) => {
                asm.ins().istore16(unaligned, unit, end, 0);
                // `NO_CHAR` is negative, and takes back the step.
                let (sign, after) = (asm.ins().sshr_imm_u(unit, i64::from(i64::BITS - 1)), asm.add(end, UNIT));
                let back = asm.ins().imul_imm_s(sign, UNIT);
                asm.ins().iadd(after, back)
            }
            Part::String(string) => {
                let span = self.span_of(string);
                self.write_part(end, Part::Slice(span))
            }
            Part::Slice(Span { data, bytes }) => asm.ask_runtime(EntryPoint::WriteText, &[end, data, bytes]),
            Part::Whole(whole) => asm.ask_runtime(EntryPoint::WriteWhole, &[end, whole]),
        }
    }
}
