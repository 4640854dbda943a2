//! Makes values, and moves them between representations. Nothing here changes the state.

use cranelift_codegen::ir::condcodes::{FloatCC, IntCC};
use cranelift_codegen::ir::types::{F64, I16, I32, I64};
use cranelift_codegen::ir::{InstBuilder, Value};
use vbsc_frontend::ir::{ConstId, Constant};
use vbsc_runtime::Tag;

use super::Fast;
use super::known::{Facts, Form, Known};
use super::range::Range;
use crate::codegen::asm::Asm;
use crate::kinds::Kinds;
use crate::predict::Objects;

/// Adding this to a Double below 2^51 rounds it to a whole number, halves to even, and leaves that in the low bits.
const ROUNDER: f64 = (3_u64 << 51) as f64;

/// The nearest whole number if that is below 2^51, and otherwise some number at least as large as that.
pub fn rounded(asm: &mut Asm<'_>, real: Value) -> Value {
    let rounder = asm.ins().f64const(ROUNDER);
    let sum = asm.ins().fadd(real, rounder);
    let bits = asm.bits_of(sum);
    asm.add(bits, -(ROUNDER.to_bits() as i64))
}

/// Whether a value that is known to lie in `range` lies in `limits`.
pub fn is_within(asm: &mut Asm<'_>, value: Value, range: Range, limits: Range) -> Value {
    if range.within(limits) {
        asm.truth(true)
    } else if range.min >= limits.min {
        asm.compare(IntCC::SignedLessThanOrEqual, value, limits.max)
    } else if range.max <= limits.max {
        asm.compare(IntCC::SignedGreaterThanOrEqual, value, limits.min)
    } else if limits == Range::LONG || limits == Range::INTEGER {
        let low = asm.ins().ireduce(if limits == Range::LONG { I32 } else { I16 }, value);
        let extended = asm.ins().sextend(I64, low);
        asm.ins().icmp(IntCC::Equal, extended, value)
    } else {
        let offset = asm.add(value, -limits.min);
        asm.compare(IntCC::UnsignedLessThanOrEqual, offset, limits.max - limits.min)
    }
}

impl Fast<'_, '_> {
    /// A value whose tag, if its facts leave only one, need not be given.
    pub(super) fn make(&mut self, facts: Facts, tag: Option<Value>, value: Value) -> Known {
        let only = facts.kinds.only().map(|tag| self.frame.asm.tag(tag));
        Known { facts, tag: only.or(tag).expect("a value of several subtypes has a tag"), value }
    }

    pub(super) fn narrow(&mut self, known: Known, kinds: Kinds) -> Known {
        self.make(known.facts.narrowed(kinds), Some(known.tag), known.value)
    }

    pub(super) fn empty(&mut self) -> Known {
        let zero = self.frame.asm.int(0);
        Known { facts: Facts::new(Kinds::EMPTY, Form::Boxed), tag: zero, value: zero }
    }

    pub(super) fn make_truth(&mut self, condition: Value) -> Known {
        self.make(Facts::new(Kinds::BOOLEAN, Form::Truth), None, condition)
    }

    pub(super) fn make_whole(&mut self, kinds: Kinds, value: Value, range: Range) -> Known {
        self.make(Facts { range, ..Facts::new(kinds, Form::Whole) }, None, value)
    }

    pub(super) fn make_double(&mut self, value: Value) -> Known {
        self.make(Facts::new(Kinds::DOUBLE, Form::Real), None, value)
    }

    pub(super) fn make_char(&mut self, unit: Value) -> Known {
        self.make(Facts::new(Kinds::STRING, Form::Char), None, unit)
    }

    pub(super) fn constant_facts(&self, id: ConstId) -> Facts {
        let constant = &self.frame.program.outline.constants[id];
        let facts = |form| Facts::new(Kinds::of_constant(constant), form);
        match *constant {
            Constant::Integer(value) => Facts { range: Range::only(value.into()), ..facts(Form::Whole) },
            Constant::Long(value) => Facts { range: Range::only(value.into()), ..facts(Form::Whole) },
            Constant::Double(_) => facts(Form::Real),
            Constant::Boolean(_) => facts(Form::Truth),
            Constant::Err => Facts { hint: Objects::ERR.into(), ..facts(Form::Boxed) },
            _ => facts(Form::Boxed),
        }
    }

    pub(super) fn constant(&mut self, id: ConstId) -> Known {
        let facts = self.constant_facts(id);
        let value = match self.frame.program.outline.constants[id] {
            Constant::Integer(_) | Constant::Long(_) => self.frame.asm.int(facts.range.min),
            Constant::Double(value) => self.ins().f64const(value),
            Constant::Boolean(value) => self.frame.asm.truth(value),
            Constant::Empty | Constant::Null | Constant::Nothing => self.frame.asm.int(0),
            _ => self.frame.asm.load(self.frame.constant(id).payload()),
        };
        self.make(facts, None, value)
    }

    /// Whether the value's tag is one of `kinds`.
    pub(super) fn is_among(&mut self, known: Known, kinds: Kinds) -> Value {
        self.frame.asm.is_among(known.tag, known.facts.kinds, kinds)
    }

    /// Any form but `Char`, which needs a string to be made.
    pub(super) fn boxed(&mut self, known: Known) -> Known {
        let Known { facts, value, .. } = known;
        let payload = match facts.form {
            Form::Boxed => return known,
            Form::Truth if let Some(truth) = self.frame.asm.constant(value) => self.frame.asm.int(-truth),
            Form::Truth => self.ins().bmask(I64, value),
            Form::Whole if !facts.kinds.meets(Kinds::DOUBLE) => value,
            Form::Whole => {
                let fits = self.is_among(known, Kinds::WHOLE);
                let [payload] = self.frame.asm.unless(fits, [value], true, |asm| {
                    let real = asm.ins().fcvt_from_sint(F64, value);
                    [asm.bits_of(real)]
                });
                payload
            }
            Form::Real if !facts.kinds.meets(Kinds::WHOLE) => self.frame.asm.bits_of(value),
            Form::Real => {
                let (is_float, bits) =
                    (self.is_among(known, Kinds::REAL - Kinds::WHOLE), self.frame.asm.bits_of(value));
                self.frame.asm.unless(is_float, [bits], false, |asm| [rounded(asm, value)])[0]
            }
            Form::Memory | Form::Char => unreachable!("{:?} cannot be boxed in place", facts.form),
        };
        Known { facts: Facts { form: Form::Boxed, ..facts }.narrowed(facts.kinds), value: payload, ..known }
    }

    /// A value for which [`Facts::is_whole`] or [`Facts::is_narrow`] holds.
    pub(super) fn whole(&mut self, known: Known) -> Known {
        let Facts { kinds, range, .. } = known.facts;
        if !known.facts.is_narrow() {
            return known.with(Facts { form: Form::Whole, ..known.facts });
        }
        let wholes = range.clamp(Range::of(kinds & Kinds::WHOLE));
        let ranges = [(Kinds::WHOLE, wholes), (Kinds::BYTE, Range::BYTE), (Kinds::BOOLEAN, Range::new(-1, 0))];
        let range =
            ranges.into_iter().filter(|&(some, _)| kinds.meets(some)).map(|(_, range)| range).reduce(Range::union);
        let facts = Facts::new((kinds & Kinds::WHOLE) | Kinds::INTEGER, Form::Whole);
        let (is_whole, integer) = (self.is_among(known, Kinds::WHOLE), self.frame.asm.tag(Tag::Integer));
        let (tag, payload) = (self.ins().select(is_whole, known.tag, integer), self.boxed(known).value);
        self.make(Facts { range: range.expect("it has a subtype"), ..facts }, Some(tag), payload)
    }

    /// A boxed number as a `Whole`. Leaves the fast track if it is a Double that is not a whole number.
    pub(super) fn outgrown_whole(&mut self, known: Known) -> Known {
        let exit = self.checkpoint();
        let is_small = self.is_among(known, Kinds::WHOLE);
        let [value] = self.frame.asm.unless(is_small, [known.value], true, |asm| {
            let is_double = asm.is_among(known.tag, known.facts.kinds - Kinds::WHOLE, Kinds::DOUBLE);
            asm.leave_unless(is_double, exit);
            let real = asm.real_of(known.value);
            let whole = asm.ins().fcvt_to_sint_sat(I64, real);
            // Discarding the bits that a `Whole` cannot have makes a number that is too large unequal too.
            let unused = i64::from(Range::EXACT.max.leading_zeros() - 1);
            let raised = asm.ins().ishl_imm_u(whole, unused);
            let whole = asm.ins().sshr_imm_u(raised, unused);
            let again = asm.ins().fcvt_from_sint(F64, whole);
            let is_exact = asm.ins().fcmp(FloatCC::Equal, real, again);
            asm.leave_unless(is_exact, exit);
            [whole]
        });
        let facts = Facts { form: Form::Whole, range: Range::EXACT, ..known.facts.narrowed(Kinds::NUMBER) };
        self.make(facts, Some(known.tag), value)
    }

    /// Any number, or a Boolean.
    pub(super) fn real(&mut self, mut known: Known) -> Known {
        let value = match known.facts.form {
            Form::Real => return known,
            Form::Boxed if known.facts.kinds.meets(Kinds::REAL - Kinds::WHOLE) => {
                let (is_float, float) =
                    (self.is_among(known, Kinds::REAL - Kinds::WHOLE), self.frame.asm.real_of(known.value));
                self.frame.asm.unless(is_float, [float], false, |asm| [asm.ins().fcvt_from_sint(F64, known.value)])[0]
            }
            _ => {
                known = self.whole(known);
                match known.facts.range.constant() {
                    Some(constant) => self.ins().f64const(constant as f64),
                    None => self.ins().fcvt_from_sint(F64, known.value),
                }
            }
        };
        Known { facts: Facts { form: Form::Real, range: Range::LONG, ..known.facts }, value, ..known }
    }

    /// A number rounded to a whole one, which must lie in `limits`. Its tag is still the original's.
    pub(super) fn rounded_within(&mut self, known: Known, limits: Range) -> Known {
        let whole = self.rounded_whole(known);
        self.confined(whole, limits)
    }

    /// A number rounded to a whole one, with no test of whether it is too large for that to be right.
    pub(super) fn rounded_whole(&mut self, known: Known) -> Known {
        if known.facts.is_whole() || known.facts.is_narrow() {
            return self.whole(known);
        }
        let value = if known.facts.form == Form::Real {
            rounded(&mut self.frame.asm, known.value)
        } else {
            let is_whole = self.is_among(known, Kinds::WHOLE);
            self.frame.asm.unless(is_whole, [known.value], false, |asm| {
                let real = asm.real_of(known.value);
                [rounded(asm, real)]
            })[0]
        };
        Known { facts: Facts { form: Form::Whole, range: Range::UNBOUNDED, ..known.facts }, value, ..known }
    }

    /// Leaves the fast track unless a whole number lies in `limits`.
    pub(super) fn confined(&mut self, whole: Known, limits: Range) -> Known {
        let range = whole.facts.range;
        let fits = is_within(&mut self.frame.asm, whole.value, range, limits);
        self.guard(fits);
        whole.with(Facts { range: range.clamp(limits), ..whole.facts })
    }

    /// Whether a Boolean or a number is not zero.
    pub(super) fn condition(&mut self, known: Known) -> Value {
        match known.facts.form {
            Form::Truth => known.value,
            Form::Real => {
                let zero = self.ins().f64const(0.0);
                self.ins().fcmp(FloatCC::NotEqual, known.value, zero)
            }
            Form::Boxed if known.facts.kinds.meets(Kinds::REAL - Kinds::WHOLE) => {
                let unsigned = self.ins().ishl_imm_u(known.value, 1);
                self.frame.asm.compare(IntCC::NotEqual, unsigned, 0)
            }
            _ if known.facts.kinds == Kinds::EMPTY => self.frame.asm.truth(false),
            _ => self.frame.asm.compare(IntCC::NotEqual, known.value, 0),
        }
    }
}
