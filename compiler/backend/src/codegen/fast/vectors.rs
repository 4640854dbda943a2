//! Making arrays of one dimension: `Array`, `Dim` and `ReDim`.

use cranelift_codegen::ir::Value;
use smallvec::SmallVec;
use vbsc_frontend::ir::{Inst, Operand, Place};
use vbsc_runtime::Array;
use vbsc_runtime::compiled::{Context, EntryPoint};

use super::Fast;
use super::known::{Facts, Form, Hold, Known};
use super::places::Location;
use super::range::Range;
use crate::codegen::asm::Address;
use crate::codegen::frame::VARIANT;
use crate::kinds::Kinds;
use crate::predict::Hint;

/// A longer list is a table, whose code should be short rather than fast.
const MAX_LISTED: usize = 12;

impl Fast<'_, '_> {
    pub(super) fn list(&mut self, inst: &Inst, operands: &[Operand]) {
        if operands.len() > MAX_LISTED {
            return self.call_general(inst);
        }
        let prepared: SmallVec<[_; 4]> = operands.iter().map(|&operand| self.prepare(operand)).collect();
        let len = self.frame.asm.int(operands.len() as i64);
        let array = self.new_vector(len, Kinds::ARRAY, self.result_hint(inst));
        let data = self.frame.asm.load(Address::new(array.value, Array::DATA_OFFSET));
        for (position, (&operand, prepared)) in operands.iter().zip(prepared).enumerate() {
            let element = self.claim(operand, prepared);
            let element = self.owned(element);
            self.write(element, Address::new(data, position * VARIANT), Some(Kinds::EMPTY));
        }
        let result = inst.result.expect("only a call with a result has inline code");
        self.state.known.insert(Place::Temp(result), array);
    }

    pub(super) fn dim(&mut self, inst: &Inst, place: Place, uppers: &[Operand]) {
        let facts = self.place_facts(place);
        if !self.is_private(place) || facts.kinds != Kinds::EMPTY {
            return self.call_general(inst);
        }
        match *uppers {
            [] => {
                let shared = self.frame.asm.load(Address::new(self.frame.context, Context::UNALLOCATED_OFFSET));
                let array = self.make(Facts::new(Kinds::ARRAY, Form::Boxed), None, shared);
                self.learn(place, array);
            }
            [upper] => self.attempt(inst, &[self.numeric(upper)], |fast| {
                let len = fast.length_to(upper);
                let array = fast.new_vector(len, Kinds::FIXED_ARRAY, fast.declared_hint(place));
                fast.learn(place, array);
            }),
            _ => self.call_general(inst),
        }
    }

    /// `ReDim`, without `Preserve`.
    pub(super) fn redim(&mut self, inst: &Inst, place: Place, upper: Operand) {
        self.attempt(inst, &[self.numeric(upper)], |fast| {
            let place = fast.resolve(place);
            let (len, location) = (fast.length_to(upper), Location::Place(place));
            let (overwritten, old) = fast.displaced(location);
            let address = (!fast.is_private(place)).then(|| fast.address(place));
            let array = fast.new_vector(len, Kinds::ARRAY, fast.declared_hint(place));
            match address {
                Some(address) => fast.write_shared(location, address, array, overwritten),
                None => {
                    fast.forget(place);
                    fast.learn(place, array);
                }
            }
            old.into_iter().for_each(|old| fast.release(old));
            fast.finish_except(inst, None, None);
        });
    }

    fn declared_hint(&self, place: Place) -> Hint {
        self.frame.function.hint(&self.frame.program.predictions, place, None)
    }

    fn length_to(&mut self, upper: Operand) -> Value {
        let upper = self.get(upper);
        let upper = self.rounded_within(upper, Range::new(-1, Range::LONG.max));
        self.frame.asm.add(upper.value, 1)
    }

    /// Makes an array of Empty, and commits. A failure is left for the general track to raise.
    fn new_vector(&mut self, len: Value, kinds: Kinds, hint: Hint) -> Known {
        let array = self.allocate(EntryPoint::NewVector, &[len]);
        self.commit();
        self.make(Facts { hold: Hold::Owned, is_writable: true, hint, ..Facts::new(kinds, Form::Boxed) }, None, array)
    }
}
