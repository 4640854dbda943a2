//! Copies and assignments.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC;
use vbsc_frontend::ir::{Assignment, Inst, Local, Op, Operand, Place};
use vbsc_runtime::{Array, Tag};

use super::Fast;
use super::attempt::Want;
use super::known::{Facts, Hold, Known};
use super::places::Location;
use crate::codegen::asm::Address;
use crate::kinds::Kinds;

/// What an assignment stores as it is.
pub fn storable(assignment: Assignment) -> Want {
    Want::Kinds(match assignment {
        Assignment::Let => Kinds::ANY - Kinds::REFERENCE,
        Assignment::Set => Kinds::REFERENCE,
        Assignment::Copy => Kinds::ANY,
    })
}

/// A store of one value that needs no counting over another, which the state already shows as made.
pub struct Waiting {
    pub place: Place,
    pub address: Address,
    pub value: Known,
    pub overwritten: Kinds,
}

impl Fast<'_, '_> {
    /// Leaves the fast track if the value is a locked array, or an array at all where none is expected.
    fn unlocked(&mut self, known: Known) -> Known {
        if !known.facts.kinds.meets(Kinds::ARRAYS) {
            return known;
        }
        if !known.facts.likely().meets(Kinds::ARRAYS) {
            return self.assume(known, Kinds::ANY - Kinds::ARRAYS);
        }
        self.own_borrowed(Kinds::PIN);
        let count = if known.facts.kinds.within(Kinds::ARRAYS) {
            self.frame.asm.load(known.value.into())
        } else {
            let is_other = self.is_among(known, Kinds::ANY - Kinds::ARRAYS);
            let none = self.frame.asm.int(0);
            self.frame.asm.unless(is_other, [none], false, |asm| [asm.load(known.value.into())])[0]
        };
        let is_unlocked = self.frame.asm.compare(IntCC::UnsignedLessThan, count, Array::PIN as i64);
        self.guard(is_unlocked);
        known
    }

    /// A copy of a value that stays where it is.
    pub(super) fn copied(&mut self, known: Known) -> Known {
        let known = self.unlocked(known);
        let mut facts =
            Facts { hold: known.facts.hold.min(Hold::Borrowed), is_saved: false, is_writable: false, ..known.facts };
        if facts.kinds.meets(Kinds::ARRAYS) {
            self.forget_writable();
        }
        if !facts.kinds.meets(Kinds::FIXED_ARRAY) {
            return known.with(facts);
        }
        facts.kinds = (facts.kinds - Kinds::FIXED_ARRAY) | Kinds::ARRAY;
        let unfixed = self.frame.asm.tag(Tag::Array);
        let tag = self.ins().umin(known.tag, unfixed);
        self.make(facts, Some(tag), known.value)
    }

    /// Ends an instruction with a copy of a value. If the next needs that to be an object or an array, one test serves both.
    pub(super) fn finish_with_copy(&mut self, inst: &Inst, mut known: Known) {
        let next = self.frame.function.body.blocks[self.at.block].insts.get(self.at.index + 1);
        let user =
            next.filter(|next| next.operands.first().and_then(|first| first.place()) == inst.result.map(Place::Temp));
        let needed = match user.map(|user| user.op) {
            Some(Op::Store(_, Assignment::Set) | Op::Member { .. }) => Kinds::OBJECT,
            Some(Op::Index(_)) => Kinds::ARRAYS,
            _ => Kinds::NONE,
        };
        if known.facts.likely().within(needed) {
            known = self.assume(known, needed);
        }
        let copy = self.copied(known);
        self.finish(inst, copy);
    }

    /// Makes every test that using an operand's value needs. A copy is ready, and a move waits for [`Self::claim`].
    pub(super) fn prepare(&mut self, operand: Operand) -> Known {
        let known = self.get(operand);
        if matches!(operand, Operand::Move(_)) { known } else { self.copied(known) }
    }

    pub(super) fn claim(&mut self, operand: Operand, prepared: Known) -> Known {
        if let Operand::Move(temp) = operand { self.take(Place::Temp(temp)) } else { prepared }
    }

    pub(super) fn copy(&mut self, inst: &Inst, operand: Operand) {
        let prepared = self.prepare(operand);
        let value = self.claim(operand, prepared);
        self.finish_except(inst, Some(value), Some(operand));
    }

    pub(super) fn store(&mut self, inst: &Inst, place: Place, assignment: Assignment, operand: Operand) {
        self.attempt(inst, &[(operand, storable(assignment))], |fast| {
            let prepared = fast.prepare(operand);
            fast.assign(inst, Location::Place(fast.resolve(place)), operand, prepared);
        });
    }

    /// What a location holds, once it is certain that it may be replaced.
    pub(super) fn displaced(&mut self, location: Location) -> (Kinds, Option<Known>) {
        let facts = self.facts_at(location);
        if !facts.is_counted() {
            return (facts.kinds, None);
        }
        let mut old = self.load_at(location);
        if facts.likely().within(Kinds::PLAIN) {
            old = self.assume(old, Kinds::PLAIN);
        } else {
            old = self.unlocked(old);
            old = self.assume(old, Kinds::VALUE | Kinds::PIN);
        }
        (old.facts.kinds, Some(old))
    }

    /// Ends an instruction by storing one of its operands.
    pub(super) fn assign(&mut self, inst: &Inst, location: Location, operand: Operand, prepared: Known) {
        let (overwritten, old) = self.displaced(location);
        match location {
            Location::Place(place) if self.is_private(place) => {
                let value = self.claim(operand, prepared);
                self.forget(place);
                self.state.known.insert(place, value);
                place.local().into_iter().for_each(|owner| self.learn_new_fields(owner, operand));
            }
            Location::Place(place @ (Place::Global(_) | Place::Field(..)))
                if !self.unchecked.is_empty() && (overwritten | prepared.facts.kinds).within(Kinds::PLAIN) =>
            {
                let (address, value) = (self.address(place), self.claim(operand, prepared));
                self.waiting.push(Waiting { place, address, value, overwritten });
                self.note_written(location, value, overwritten);
            }
            _ => {
                let address = self.address_at(location);
                self.commit();
                let value = self.claim(operand, prepared);
                self.write_shared(location, address, value, overwritten);
            }
        }
        old.into_iter().for_each(|old| self.release(old));
        self.finish_except(inst, None, Some(operand));
    }

    pub(super) fn write_shared(&mut self, location: Location, address: Address, value: Known, overwritten: Kinds) {
        let value = self.owned(value);
        self.write(value, address, Some(overwritten));
        self.note_written(location, value, overwritten);
    }

    fn note_written(&mut self, location: Location, value: Known, overwritten: Kinds) {
        self.forget_aliases(location, overwritten);
        if !matches!(location, Location::Place(Place::Global(_) | Place::Field(..)) | Location::Field(..)) {
            for element in &mut self.state.elements {
                (element.number, element.is_plain) = (None, element.is_plain && !value.facts.is_counted());
            }
        }
        if let Location::Place(place) = location {
            self.forget(place);
            self.state.known.insert(place, value.with(Facts { is_saved: true, ..value.facts }));
        }
    }

    /// Gives a value to a local that holds none.
    pub(super) fn define(&mut self, local: Local, value: Known) {
        let place = Place::Local(local);
        if self.is_private(place) {
            self.state.known.insert(place, value);
        } else {
            self.commit();
            let address = self.frame.local(local);
            self.write_shared(Location::Place(place), address, value, Kinds::NONE);
        }
    }

    pub(super) fn open(&mut self, local: Local, operand: Option<Operand>) {
        let value = match operand {
            None => self.empty(),
            Some(Operand::Move(temp)) => self.take(Place::Temp(temp)),
            Some(operand) => self.prepare(operand),
        };
        self.define(local, value);
    }

    pub(super) fn close(&mut self, inst: &Inst, local: Local) {
        let Some(result) = inst.result else { return self.discard(Place::Local(local)) };
        let value = self.take(Place::Local(local));
        self.state.known.insert(Place::Temp(result), value);
    }

    pub(super) fn clear(&mut self, local: Local) {
        self.discard(Place::Local(local));
        let empty = self.empty();
        self.define(local, empty);
    }
}
