//! Reading, writing and lending the elements of arrays of up to three dimensions.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::{I32, I64};
use cranelift_codegen::ir::{InstBuilder, Type, Value};
use vbsc_frontend::builtins::Builtin;
use vbsc_frontend::ir::{Access, Assignment, Inst, Op, Operand, Place};
use vbsc_runtime::Array;
use vbsc_runtime::compiled::EntryPoint;

use super::Fast;
use super::attempt::{Chance, Want};
use super::known::{Class, Element, Facts, Form, Hold, Known, Loan};
use super::places::Location;
use super::range::Range;
use super::stores::storable;
use crate::codegen::asm::Address;
use crate::codegen::frame::VARIANT;
use crate::kinds::Kinds;
use crate::members::CollectionMember;

pub const ARRAY: Want = Want::Kinds(Kinds::ARRAYS);

pub const MAX_RANK: usize = Array::LENS_OFFSETS.len();

/// Keeps only the latest few, since each takes a register for as long as it may be used again.
fn remember<T>(list: &mut Vec<T>, latest: T) {
    const REMEMBERED: usize = 4;
    if list.len() == REMEMBERED {
        list.remove(0);
    }
    list.push(latest);
}

impl Fast<'_, '_> {
    /// What inline code wants of subscripts, if it can deal with that many.
    pub(super) fn subscript_wants(&self, subscripts: &[Operand]) -> Option<Vec<(Operand, Want)>> {
        matches!(subscripts.len(), 1..=MAX_RANK)
            .then(|| subscripts.iter().map(|&subscript| self.numeric(subscript)).collect())
    }

    /// Whether arguments applied to this are more likely to select a collection's item than an array's element.
    fn is_keyed(&self, base: Operand, subscripts: &[Operand]) -> bool {
        let as_array = self
            .subscript_wants(subscripts)
            .map_or(Chance::Unlikely, |wants| self.chance(&wants).min(self.chance(&[(base, ARRAY)])));
        [Class::Dictionary, Class::List].into_iter().any(|class| self.chance(&[(base, Want::Class(class))]) > as_array)
    }

    fn attempt_on_array(
        &mut self,
        inst: &Inst,
        base: Operand,
        subscripts: &[Operand],
        also: Option<(Operand, Want)>,
        inline: impl FnOnce(&mut Self),
    ) {
        let Some(mut wants) = self.subscript_wants(subscripts) else { return self.call_general(inst) };
        wants.insert(0, (base, ARRAY));
        wants.extend(also);
        self.attempt(inst, &wants, inline);
    }

    pub(super) fn index(&mut self, inst: &Inst, base: Operand, subscripts: &[Operand]) {
        if self.is_keyed(base, subscripts) {
            return self.use_collection(inst, base, CollectionMember::Item, Access::Get, subscripts);
        }
        if inst.result.is_none() {
            return self.call_general(inst);
        }
        self.attempt_on_array(inst, base, subscripts, None, |fast| {
            let array = fast.get(base);
            fast.read_element(inst, array, subscripts);
        });
    }

    pub(super) fn store_index(&mut self, inst: &Inst, place: Place, assignment: Assignment, arguments: &[Operand]) {
        let (base, Some((&value, subscripts))) = (Operand::Borrow(place), arguments.split_last()) else {
            return self.call_general(inst);
        };
        if self.is_keyed(base, subscripts) && assignment != Assignment::Copy {
            let access = if assignment == Assignment::Set { Access::Set } else { Access::Let };
            return self.use_collection(inst, base, CollectionMember::Item, access, arguments);
        }
        self.attempt_on_array(inst, base, subscripts, Some((value, storable(assignment))), |fast| {
            let array = fast.get_to_write(place);
            fast.write_element(inst, array, subscripts, value);
        });
    }

    pub(super) fn lend(&mut self, inst: &Inst, place: Place, subscripts: &[Operand]) {
        let (base, loan) = (Operand::Borrow(place), inst.result.expect("a loan is a result"));
        if self.is_keyed(base, subscripts) {
            return self.use_collection(inst, base, CollectionMember::Item, Access::Get, subscripts);
        }
        self.attempt_on_array(inst, base, subscripts, None, |fast| {
            let array = fast.get_to_write(place);
            fast.assume_writable(array);
            let address = fast.element(array, subscripts).address;
            let pin = fast.pin(array);
            fast.finish(inst, pin);
            fast.state.loans.insert(loan, Loan::Element(address));
        });
    }

    /// A lock on a writable array, which like any copy is not counted until it matters.
    pub(super) fn pin(&mut self, array: Known) -> Known {
        let facts = Facts { hold: Hold::Borrowed, hint: array.facts.hint, ..Facts::new(Kinds::PIN, Form::Boxed) };
        self.make(facts, None, array.value)
    }

    /// Ends an instruction with a copy of an element.
    pub(super) fn read_element(&mut self, inst: &Inst, array: Known, subscripts: &[Operand]) {
        let Element { address, number, .. } = self.element(array, subscripts);
        let element = number.unwrap_or_else(|| self.read_in(array, address, inst));
        let seen = self.state.elements.iter_mut().find(|seen| seen.address == address);
        if let Some(seen) = seen.filter(|_| !element.facts.is_counted()) {
            (seen.is_plain, seen.number) = (true, Some(element));
        }
        self.finish_with_copy(inst, element);
    }

    /// Reads the element that an instruction gives.
    pub(super) fn read_in(&mut self, array: Known, address: Address, inst: &Inst) -> Known {
        // Only what `Dim` and `ReDim` make is predicted to be fixed, and starts unset. In an array of Doubles, allowing
        // for that would leave the subtype of every sum in doubt, though it costs a comparison nothing.
        let hint = self.result_hint(inst);
        let is_harmless = hint.kinds != Kinds::DOUBLE || matches!(self.consumer(inst), Some(Op::Compare(..)));
        let may_be_unset = array.facts.hint.kinds.meets(Kinds::FIXED_ARRAY) && is_harmless;
        self.read_allowing(Location::Element(address, Kinds::VALUE, hint), may_be_unset)
    }

    /// Ends an instruction by storing an element.
    pub(super) fn write_element(&mut self, inst: &Inst, array: Known, subscripts: &[Operand], value: Operand) {
        let prepared = self.prepare(value);
        if prepared.facts.kinds.meets(Kinds::ARRAYS) && prepared.facts.form == Form::Boxed {
            // An array that is stored in itself is shared, though the copy has not been counted yet.
            let is_other = self.ins().icmp(IntCC::NotEqual, prepared.value, array.value);
            self.guard(is_other);
        }
        self.assume_writable(array);
        let Element { address, is_plain, .. } = self.element(array, subscripts);
        let kinds = if is_plain { Kinds::PLAIN } else { Kinds::VALUE };
        let held = array.facts.hint.elements | prepared.facts.likely();
        self.assign(inst, Location::Element(address, kinds, held.into()), value, prepared);
    }

    /// Reads the array in a place that is about to be written or locked. Where the function gives reason to think that
    /// it is shared, this unshares it without leaving the fast track.
    pub(super) fn get_to_write(&mut self, place: Place) -> Known {
        let place = self.resolve(place);
        // Unsharing what others can reach forgets its aliases, so a loop only does that if every turn may need it.
        let within = self.survey.loops.innermost(self.at.block).filter(|_| !self.is_private(place));
        let is_passed_in = matches!(place, Place::Ref(_)) && within.is_none();
        if (is_passed_in || self.survey.copied.contains(&(within, place))) && !self.place_facts(place).is_writable {
            self.unshare(place);
        }
        self.get(Operand::Borrow(place))
    }

    fn unshare(&mut self, place: Place) {
        self.own_borrowed(Kinds::ARRAYS);
        let array = self.load(place);
        if array.facts.hold != Hold::Owned {
            return;
        }
        let shared = (!self.is_private(place)).then(|| self.address(place));
        self.before_effect();
        let (exit, asm) = (self.checkpoint(), &mut self.frame.asm);
        let count = asm.load(array.value.into());
        let is_unique = asm.compare(IntCC::Equal, count, 1);
        let [value] = asm.unless(is_unique, [array.value], true, |asm| {
            let writable = asm.ask_runtime(EntryPoint::Unshare, &[array.value]);
            asm.leave_unless(writable, exit);
            shared.into_iter().for_each(|address| asm.store(writable, address.payload()));
            [writable]
        });
        self.before_effect();
        if shared.is_some() {
            self.forget_aliases(Location::Place(place), Kinds::ARRAYS);
        }
        let facts = Facts { is_writable: true, is_saved: shared.is_some(), ..array.facts };
        self.learn(place, Known { value, facts, ..array });
    }

    /// The runtime unshares an array, after which it is writable for the rest of the loop.
    pub(super) fn assume_writable(&mut self, array: Known) {
        let holds_it = |known: &Known| known.facts.form == Form::Boxed && known.value == array.value;
        if self.state.known.values().any(|known| holds_it(known) && known.facts.is_writable) {
            return;
        }
        self.own_borrowed(Kinds::ARRAYS);
        let exit = self.checkpoint();
        let count = self.frame.asm.load(array.value.into());
        let is_unique = self.frame.asm.compare(IntCC::Equal, count, 1);
        self.frame.asm.unless(is_unique, [], true, |asm| {
            let is_locked = asm.compare(IntCC::UnsignedGreaterThanOrEqual, count, Array::PIN as i64);
            asm.leave_unless(is_locked, exit);
            []
        });
        let holders =
            self.state.known.values_mut().filter(|known| holds_it(known) && known.facts.kinds.within(Kinds::ARRAYS));
        holders.for_each(|known| known.facts.is_writable = true);
    }

    /// Checks the subscripts, and with them the array's rank, since the length for any other rank reads as zero.
    fn element(&mut self, array: Known, subscripts: &[Operand]) -> Element {
        let mut key = (array.value, [None; MAX_RANK]);
        for (index, &subscript) in key.1.iter_mut().zip(subscripts) {
            let subscript = self.get(subscript);
            *index = Some(self.rounded_whole(subscript).value);
        }
        if let Some(&seen) = self.state.elements.iter().find(|seen| seen.key == key) {
            return seen;
        }
        let lens = Address::new(array.value, Array::LENS_OFFSETS[subscripts.len() - 1]);
        let mut position = None;
        for (dimension, index) in
            key.1.into_iter().enumerate().rev().filter_map(|(dimension, index)| Some((dimension, index?)))
        {
            let len = self.check_subscript(index, lens.plus(dimension * size_of::<u32>()));
            let before = position.map(|outer| self.ins().imul(outer, len));
            position = Some(before.map_or(index, |before| self.ins().iadd(before, index)));
        }
        let position = position.expect("there is a subscript");
        let element = Element { key, address: self.element_address(array, position), is_plain: false, number: None };
        remember(&mut self.state.elements, element);
        element
    }

    fn load_shape(&mut self, ty: Type, address: Address) -> Value {
        if let Some(&(_, loaded)) = self.state.shapes.iter().find(|(seen, _)| *seen == address) {
            return loaded;
        }
        let loaded = self.frame.asm.load_widened(ty, address);
        remember(&mut self.state.shapes, (address, loaded));
        loaded
    }

    /// Gives the length.
    fn check_subscript(&mut self, index: Value, len: Address) -> Value {
        let len = self.load_shape(I32, len);
        let is_within = self.ins().icmp(IntCC::UnsignedLessThan, index, len);
        self.guard(is_within);
        self.learn_range(index, Range::new(0, Array::MAX_LEN as i64 - 1));
        len
    }

    pub(super) fn element_address(&mut self, array: Known, position: Value) -> Address {
        let data = self.load_shape(I64, Address::new(array.value, Array::DATA_OFFSET));
        let offset = self.ins().imul_imm_s(position, VARIANT as i64);
        self.ins().iadd(data, offset).into()
    }

    /// `LBound` or `UBound`, of the first or second dimension.
    pub(super) fn bound(&mut self, inst: &Inst, builtin: Builtin, array: Operand, dimension: usize) {
        self.attempt(inst, &[(array, ARRAY)], |fast| {
            let (array, exit) = (fast.get(array).value, fast.checkpoint());
            let asm = &mut fast.frame.asm;
            let upper = asm.load(Address::new(array, Array::UPPER_BOUNDS_OFFSET + dimension * size_of::<i64>()));
            let has_dimension = asm.compare(IntCC::NotEqual, upper, Array::NO_BOUND);
            asm.leave_unless(has_dimension, exit);
            let (bound, range) = match builtin {
                Builtin::LBound => (asm.int(0), Range::only(0)),
                _ => (upper, Range::new(-1, Array::MAX_LEN as i64 - 1)),
            };
            let bound = fast.make_whole(Kinds::LONG, bound, range);
            fast.finish(inst, bound);
        });
    }
}
