//! Arithmetic on numbers.
//!
//! Whole numbers stay in integer registers even after they outgrow a Long and become Doubles, since below 2^53 both
//! kinds of arithmetic agree. So overflow is not a branch, only a larger tag.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{F32, F64};
use cranelift_codegen::ir::{InstBuilder, Value};
use vbsc_frontend::ir::{Arithmetic, Constant, Inst, Operand};
use vbsc_runtime::Tag;
use vbsc_runtime::compiled::EntryPoint;

use super::Fast;
use super::attempt::Want;
use super::drift::Drift;
use super::forms::{is_within, rounded};
use super::known::{Facts, Form, Known};
use super::range::Range;
use crate::codegen::asm::Asm;
use crate::kinds::Kinds;
use crate::predict::{Hint, is_small_step};

/// How a result's value compares with its operands'.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Growth {
    /// No larger, and whole if they are.
    None,
    /// Whole if they are.
    Any,
    Fractional,
}

/// The narrowest and the widest subtype that arithmetic on `operands` works in, leaving Singles aside.
fn domain(operands: &[Known]) -> (Tag, Tag) {
    let tags = operands.iter().map(|known| (known.facts.kinds & Kinds::NUMBER).tags());
    let ends = tags.map(|mut tags| (tags.next(), tags.next_back()));
    ends.fold((Tag::Integer, Tag::Integer), |(narrowest, widest), (first, last)| {
        (narrowest.max(first.unwrap_or(narrowest)), widest.max(last.or(first).unwrap_or(widest)))
    })
}

/// `tag`, which lies between `narrowest` and `widest`, widened to hold a whole number that lies in `range`.
fn tag_to_hold(
    asm: &mut Asm<'_>,
    mut tag: Value,
    (narrowest, widest): (Tag, Tag),
    value: Value,
    range: Range,
) -> Value {
    for (limits, wider) in [(Range::INTEGER, Tag::Long), (Range::LONG, Tag::Double)] {
        if narrowest < wider && !range.within(limits) {
            let fits = is_within(asm, value, range, limits);
            let widened = if wider < widest { asm.ins().bor_imm_u(tag, wider as i64) } else { asm.tag(wider) };
            tag = asm.ins().select(fits, tag, widened);
        }
    }
    tag
}

fn is_integral(known: Known) -> bool {
    known.facts.is_whole() || known.facts.is_narrow()
}

impl Fast<'_, '_> {
    /// What arithmetic wants of an operand.
    pub(super) fn numeric(&self, operand: Operand) -> (Operand, Want) {
        let likely = self.facts(operand).likely();
        let kinds = match () {
            () if likely.within(Kinds::NARROW) => likely,
            () if likely.within(Kinds::INTEGRAL) && likely.meets(Kinds::NARROW) => likely | Kinds::WHOLE,
            // Where little is known, a Single is too rare to pay for.
            () if likely.meets(Kinds::STRING) => Kinds::NUMBER,
            () => Kinds::NUMBER | (likely & Kinds::SINGLE),
        };
        (operand, Want::Kinds(kinds))
    }

    /// What logic and comparison want, which take a flag that may still be Empty in their stride.
    pub(super) fn numeric_or_flag(&self, operand: Operand) -> (Operand, Want) {
        let likely = self.facts(operand).likely();
        let is_flag = likely.meets(Kinds::BOOLEAN) && !likely.meets(Kinds::DOUBLE);
        if is_flag { (operand, Want::Kinds(Kinds::WHOLE | (likely & Kinds::NARROW))) } else { self.numeric(operand) }
    }

    /// Reads two numbers. Beside a whole number, a constant such as 4294967296 is one too.
    pub(super) fn get_numbers(&mut self, operands: [Operand; 2]) -> [Known; 2] {
        let mut numbers = operands.map(|operand| self.get(operand));
        for (own, other) in [(0, 1), (1, 0)] {
            if let (Operand::Const(id), true) = (operands[own], numbers[other].facts.is_whole())
                && let Constant::Double(double) = self.frame.program.outline.constants[id]
                && double.fract() == 0.0
                && Range::EXACT.contains(double as i64)
            {
                let value = self.frame.asm.int(double as i64);
                numbers[own] = self.make_whole(Kinds::DOUBLE, value, Range::only(double as i64));
            }
        }
        numbers
    }

    /// The tags of `operands` ORed together, which is at least an Integer's.
    pub(super) fn widest_tag(&mut self, operands: &[Known]) -> Value {
        let is_integer = |known: &&Known| known.facts.kinds.within(Kinds::EMPTY | Kinds::INTEGER);
        let wider = operands.iter().filter(|known| !is_integer(known));
        let may_be_empty = wider.clone().all(|known| known.facts.kinds.meets(Kinds::EMPTY));
        let least = may_be_empty.then(|| self.frame.asm.tag(Tag::Integer));
        let tags = wider.map(|known| known.tag).chain(least);
        tags.reduce(|all, tag| self.ins().bor(all, tag)).expect("there is at least one tag")
    }

    /// A whole result of whole `operands`, widened as far as its value needs.
    pub(super) fn widened_whole(&mut self, value: Value, range: Range, operands: &[Known]) -> Known {
        let needed = match () {
            () if range.within(Range::INTEGER) => Tag::Integer,
            () if range.within(Range::LONG) => Tag::Long,
            () => Tag::Double,
        };
        let (narrowest, widest) = domain(operands);
        let kinds = Kinds::between(narrowest, widest.max(needed));
        let mut tag = self.widest_tag(operands);
        if range.within(Range::EXACT) {
            tag = tag_to_hold(&mut self.frame.asm, tag, (narrowest, widest), value, range);
        } else {
            // One test finds both that the result fits a Long and that it is exact.
            let (exit, asm) = (self.checkpoint(), &mut self.frame.asm);
            let small = tag_to_hold(asm, tag, (narrowest, widest), value, range.clamp(Range::LONG));
            let fits = is_within(asm, value, range, Range::LONG);
            [tag] = asm.unless(fits, [small], true, |asm| {
                let is_exact = is_within(asm, value, range, Range::EXACT);
                asm.leave_unless(is_exact, exit);
                [asm.tag(Tag::Double)]
            });
        }
        let hint = Hint { may_outgrow: kinds.meets(Kinds::DOUBLE), ..(kinds - Kinds::DOUBLE).into() };
        self.make(Facts { range: range.clamp(Range::EXACT), hint, ..Facts::new(kinds, Form::Whole) }, Some(tag), value)
    }

    /// The same for operands in the form `Real`, where the result is as `growth` says.
    pub(super) fn widened_real(&mut self, value: Value, operands: &[Known], growth: Growth) -> Known {
        let (narrowest, widest) = match growth {
            Growth::None => domain(operands),
            Growth::Any => (domain(operands).0, Tag::Double),
            Growth::Fractional => (Tag::Double, Tag::Double),
        };
        let all = operands.iter().fold(Kinds::NONE, |all, known| all | known.facts.kinds);
        let fits_single = |known: &Known| known.facts.kinds.meets(Kinds::SINGLE | Kinds::EMPTY | Kinds::INTEGER);
        if all.meets(Kinds::SINGLE) && operands.iter().all(fits_single) {
            return self.possibly_single(value, operands, growth);
        }
        if narrowest == Tag::Double || operands.iter().any(|known| !known.facts.kinds.meets(Kinds::WHOLE)) {
            return self.make_double(value);
        }
        let mut tag = self.widest_tag(operands);
        // Empty with Empty gives zero, which needs no widening.
        if (growth == Growth::Any && all.meets(Kinds::INTEGERS)) || all.meets(Kinds::SINGLE) {
            let asm = &mut self.frame.asm;
            let (is_float, double) =
                (asm.compare(IntCC::UnsignedGreaterThan, tag, Tag::Long as i64), asm.tag(Tag::Double));
            [tag] = asm.unless(is_float, [double], false, |asm| {
                let whole = rounded(asm, value);
                [tag_to_hold(asm, tag, (narrowest, Tag::Long), whole, Range::UNBOUNDED)]
            });
        }
        let widest = if all.meets(Kinds::SINGLE) { Tag::Double } else { widest };
        self.make(Facts::new(Kinds::between(narrowest, widest), Form::Real), Some(tag), value)
    }

    /// A Single with nothing wider than an Integer gives a Single.
    fn possibly_single(&mut self, value: Value, operands: &[Known], growth: Growth) -> Known {
        let narrow = self.ins().fdemote(F32, value);
        let single = self.ins().fpromote(F64, narrow);
        let is_certain = operands.iter().any(|known| known.facts.kinds == Kinds::SINGLE)
            && operands.iter().all(|known| !known.facts.kinds.meets(Kinds::LONG | Kinds::DOUBLE));
        let result = if is_certain {
            self.make(Facts::new(Kinds::SINGLE, Form::Real), None, single)
        } else {
            // Failing that, a Single counts as a Double, whose tag it then leaves too large.
            let as_double = |known: &Known| {
                let kinds = if known.facts.kinds.meets(Kinds::SINGLE) {
                    (known.facts.kinds - Kinds::SINGLE) | Kinds::DOUBLE
                } else {
                    known.facts.kinds
                };
                known.with(Facts { kinds, ..known.facts })
            };
            let other =
                self.widened_real(value, &operands.iter().map(as_double).collect::<Vec<_>>(), growth.max(Growth::Any));
            let tags = self.widest_tag(operands);
            let is_single = self.frame.asm.compare(IntCC::Equal, tags, Tag::Single as i64);
            let [tag, value] = self.frame.asm.unless(is_single, [tags, single], false, |_| [other.tag, value]);
            self.make(Facts::new(other.facts.kinds | Kinds::SINGLE, Form::Real), Some(tag), value)
        };
        self.expect_finite(result.value, &[value]);
        result
    }

    pub(super) fn arithmetic(&mut self, inst: &Inst, op: Arithmetic, left: Operand, right: Operand) {
        if let (Arithmetic::Add, Some(wants)) = (op, self.joining_wants(left, right)) {
            return self.attempt(inst, &wants, |fast| fast.concat(inst));
        }
        let [is_shift, is_square] = [left, right]
            .map(|operand| self.facts(operand))
            .map(|facts| facts.is_whole() && facts.range == Range::only(2));
        let is_whole = self.facts(right).is_whole() || self.facts(right).hint.kinds.within(Kinds::WHOLE);
        if op == Arithmetic::Power && is_shift && is_whole {
            return self.power_of_two(inst, right);
        }
        // Beside anything else a Byte counts as an Integer, but two of them give a Byte.
        let numbers = [left, right].map(|operand| self.numeric(operand));
        if numbers.iter().all(|(_, want)| want.kinds().meets(Kinds::BYTE)) {
            return self.call_general(inst);
        }
        if op == Arithmetic::Power && !is_square {
            return self.transcendental(inst, EntryPoint::Power, &[left, right]);
        }
        if let Some(unit) = self.unit_of([left, right]) {
            return self.arithmetic_in(unit, inst, op, [left, right]);
        }
        let constants = &self.frame.program.outline.constants;
        let is_step = |operand| matches!(operand, Operand::Const(id) if is_small_step(&constants[id]));
        let is_counting = op != Arithmetic::Multiply && (is_step(left) || is_step(right));
        let inline = |fast: &mut Self| {
            let operands = fast.get_numbers([left, right]);
            let result = match op {
                Arithmetic::Add | Arithmetic::Subtract | Arithmetic::Multiply => {
                    fast.combine(inst, op, operands, is_counting)
                }
                Arithmetic::Power => fast.square(operands[0]),
                Arithmetic::Divide => fast.divide(operands),
                Arithmetic::IntegerDivide | Arithmetic::Modulo => fast.divide_wholes(op, operands),
            };
            fast.finish(inst, result);
        };
        let Some(unknown) = self.probably_whole(op, [left, right]) else { return self.attempt(inst, &numbers, inline) };
        let whole = [(unknown, Want::Kinds(Kinds::WHOLE))];
        self.if_wanted(inst, &whole, inline, |fast| fast.attempt(inst, &numbers, inline));
    }

    /// An operand that could be anything, where the other suggests that it deserves a way that avoids floats.
    fn probably_whole(&self, op: Arithmetic, [left, right]: [Operand; 2]) -> Option<Operand> {
        let suggests = |operand: Operand| match op {
            Arithmetic::Power | Arithmetic::Divide => false,
            Arithmetic::IntegerDivide | Arithmetic::Modulo => self.facts(operand).is_whole(),
            _ => self.facts(operand).is_whole() && operand.place().is_some(),
        };
        let is_unknown =
            |operand| (Kinds::INTEGERS | Kinds::DOUBLE | Kinds::STRING).within(self.facts(operand).likely());
        let mut pairs = [(left, right), (right, left)].into_iter();
        pairs.find(|&(operand, other)| is_unknown(operand) && suggests(other)).map(|(operand, _)| operand)
    }

    fn square(&mut self, base: Known) -> Known {
        let base = self.real(base).value;
        let square = self.ins().fmul(base, base);
        self.expect_finite(square, &[base]);
        self.make_double(square)
    }

    pub(super) fn negate(&mut self, inst: &Inst, operand: Operand) {
        self.attempt(inst, &[self.numeric(operand)], |fast| {
            let zero = fast.frame.asm.int(0);
            let operands = [fast.make_whole(Kinds::INTEGER, zero, Range::only(0)), fast.get(operand)];
            let result = fast.combine(inst, Arithmetic::Subtract, operands, true);
            fast.finish(inst, result);
        });
    }

    /// `+`, `-` or `*`. A count that outgrows a Long leaves the fast track, which keeps its subtype simple.
    pub(super) fn combine(&mut self, inst: &Inst, op: Arithmetic, operands: [Known; 2], is_counting: bool) -> Known {
        if operands.into_iter().all(is_integral) {
            let [left, right] = operands.map(|known| self.whole(known));
            let range = left.facts.range.combine(
                right.facts.range,
                match op {
                    Arithmetic::Add => i64::checked_add,
                    Arithmetic::Subtract => i64::checked_sub,
                    _ => i64::checked_mul,
                },
            );
            let hint = self.result_hint(inst);
            let has_double =
                [left, right].iter().any(|known| known.facts.kinds == Kinds::DOUBLE) || hint.kinds.meets(Kinds::DOUBLE);
            let means_double = self.floating.is_some() || (op == Arithmetic::Multiply && has_double);
            if range.within(Range::EXACT) || !means_double {
                let outgrown = [left, right].iter().filter(|known| known.facts.kinds.meets(Kinds::DOUBLE)).count();
                self.may_explode |= !range.within(Range::EXACT) && outgrown > usize::from(op != Arithmetic::Multiply);
                let limits = match () {
                    () if is_counting && outgrown == 0 => Range::LONG,
                    // These outgrow a Long too often for that to be the rare way.
                    () if op == Arithmetic::Multiply || has_double => Range::EXACT,
                    () => Range::UNBOUNDED,
                };
                return self.combine_wholes(op, [left, right], range, limits);
            }
        }
        let [left, right] = operands.map(|known| self.real(known));
        let is_two = |known: Known| known.facts.is_whole() && known.facts.range == Range::only(2);
        let value = match op {
            Arithmetic::Add => self.ins().fadd(left.value, right.value),
            Arithmetic::Subtract => self.ins().fsub(left.value, right.value),
            _ if is_two(operands[0]) => self.ins().fadd(right.value, right.value),
            _ if is_two(operands[1]) => self.ins().fadd(left.value, left.value),
            _ => self.ins().fmul(left.value, right.value),
        };
        // Adding a whole number cannot make a Double overflow, though it passes on one that has.
        let is_bounded =
            operands.into_iter().filter(|&known| is_integral(known)).count() > usize::from(op == Arithmetic::Multiply);
        if !is_bounded || self.unchecked.contains(&left.value) || self.unchecked.contains(&right.value) {
            self.expect_finite(value, &[left.value, right.value]);
        }
        self.widened_real(value, &[left, right], Growth::Any)
    }

    fn combine_wholes(&mut self, op: Arithmetic, [left, right]: [Known; 2], range: Range, limits: Range) -> Known {
        let value = match op {
            _ if let Some(constant) = range.constant() => self.frame.asm.int(constant),
            Arithmetic::Add => self.ins().iadd(left.value, right.value),
            Arithmetic::Subtract => self.ins().isub(left.value, right.value),
            _ if range == Range::UNBOUNDED => {
                let (product, has_overflowed) = self.ins().smul_overflow(left.value, right.value);
                let exit = self.checkpoint();
                self.frame.asm.leave_if(has_overflowed, exit);
                product
            }
            _ => self.ins().imul(left.value, right.value),
        };
        let range = self.confined(Known { value, facts: Facts { range, ..left.facts }, ..left }, limits).facts.range;
        let result = self.widened_whole(value, range, &[left, right]);
        let Some(drift) = Drift::of(op, right.facts.range).filter(|_| result.facts.kinds.within(Kinds::WHOLE)) else {
            return result;
        };
        let facts = Facts { drift, ..result.facts };
        let floor = self.widest_tag(&[Known { tag: self.floor(left, facts), ..left }, right]);
        let result = self.make(facts, Some(floor), value);
        self.above_floor(result)
    }

    /// A result that is a Long if any operand is one of `widening`, and otherwise an Integer.
    pub(super) fn integer_or_long(&mut self, value: Value, range: Range, operands: &[Known], widening: Kinds) -> Known {
        let any = |test: fn(Kinds, Kinds) -> bool| operands.iter().any(|known| test(known.facts.kinds, widening));
        let kinds = match (any(Kinds::within), any(Kinds::meets)) {
            (true, _) => Kinds::LONG,
            (false, true) => Kinds::INTEGERS,
            (false, false) => Kinds::INTEGER,
        };
        let as_whole = |&known: &Known| {
            if known.facts.kinds.within(Kinds::INTEGERS) {
                return known.tag;
            }
            let is_long = self.is_among(known, widening);
            let [long, integer] = [Tag::Long, Tag::Integer].map(|tag| self.frame.asm.tag(tag));
            self.ins().select(is_long, long, integer)
        };
        let tags: Vec<_> = operands.iter().map(as_whole).collect();
        let tag = tags.into_iter().reduce(|all, tag| self.ins().bor(all, tag));
        self.make(Facts { range, ..Facts::new(kinds, Form::Whole) }.narrowed(kinds), tag, value)
    }
}
