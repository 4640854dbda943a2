//! Reference counts, which are kept lazily.
//!
//! A copy into a local or temporary is only borrowed. It is counted when something could notice the difference: before
//! any release, which might free it or run a terminator, and before a test of whether an array or string is shared. In
//! a hot loop that moment often never comes. Locking an array for a loan is put off in the same way.

use cranelift_codegen::ir::condcodes::IntCC;
use vbsc_frontend::ir::{Inst, Operand, Place, Temp};
use vbsc_runtime::Array;
use vbsc_runtime::compiled::EntryPoint;

use super::Fast;
use super::known::{Facts, Form, Hold, Known};
use crate::kinds::Kinds;

/// What can lead to a terminator when it is released.
pub const CONTAINERS: Kinds = Kinds::OBJECT.union(Kinds::ARRAYS).union(Kinds::PIN);

impl Fast<'_, '_> {
    /// Counts a reference to the value, unless one has been.
    pub(super) fn owned(&mut self, known: Known) -> Known {
        if known.facts.form == Form::Char {
            self.before_effect();
            let string = self.string_of_char(known.value);
            return self.make(Facts { form: Form::Boxed, hold: Hold::Owned, ..known.facts }, None, string);
        }
        if !known.facts.needs_retain() {
            return known;
        }
        self.before_effect();
        let amount = if known.facts.kinds == Kinds::PIN { Array::PIN as i64 } else { 1 };
        self.if_counted(known, |fast| fast.frame.asm.add_to_count(known.value, amount));
        known.with(Facts { hold: Hold::Owned, ..known.facts })
    }

    fn if_counted(&mut self, known: Known, then: impl FnOnce(&mut Self)) {
        if !known.facts.kinds.meets(Kinds::PLAIN) {
            return then(self);
        }
        let is_plain = self.is_among(known, Kinds::PLAIN);
        let done = self.frame.asm.block();
        let counted =
            self.frame.asm.new_block(known.facts.likely().within(Kinds::PLAIN) || self.frame.asm.is_cold(done));
        self.frame.asm.branch(is_plain, done, counted);
        self.frame.asm.goto(counted);
        then(self);
        self.frame.asm.jump(done, &[]);
        self.frame.asm.goto(done);
    }

    pub(super) fn own(&mut self, place: Place) {
        if let Some(&known) = self.state.known.get(&place) {
            let owned = self.owned(known);
            self.state.known.insert(place, owned);
        }
    }

    /// Gives back a private place's count, when another is known to keep its value alive for as long as it is wanted.
    pub(super) fn uncount(&mut self, place: Place) {
        let known = self.load(place);
        if known.facts.needs_release() {
            self.before_effect();
            self.if_counted(known, |fast| fast.frame.asm.add_to_count(known.value, -1));
        }
        self.learn(place, known.with(Facts { hold: Hold::Static, ..known.facts }));
    }

    /// Counts every borrowed reference that could be to one of `kinds`.
    pub(super) fn own_borrowed(&mut self, kinds: Kinds) {
        let is_due = |facts: Facts| facts.hold == Hold::Borrowed && facts.kinds.meets(kinds);
        let due: Vec<_> =
            self.state.known.iter().filter(|(_, known)| is_due(known.facts)).map(|(&place, _)| place).collect();
        due.into_iter().for_each(|place| self.own(place));
    }

    /// Counts the borrowed references that releasing one of `released` could free.
    pub(super) fn own_before_release(&mut self, released: Kinds) {
        self.own_borrowed(if released.meets(CONTAINERS) { Kinds::ANY | Kinds::PIN } else { released - Kinds::PLAIN });
    }

    /// Gives up a value that no place holds any more.
    pub(super) fn release(&mut self, known: Known) {
        if !known.facts.needs_release() {
            return;
        }
        self.commit();
        let kinds = known.facts.kinds;
        self.own_before_release(kinds);
        let by_runtime = self.frame.asm.new_block(true);
        self.if_counted(known, |fast| {
            let asm = &mut fast.frame.asm;
            let amount = if kinds == Kinds::PIN { Array::PIN as i64 } else { 1 };
            if kinds != Kinds::PIN && kinds.meets(Kinds::PIN) {
                let is_pin = asm.is_among(known.tag, kinds, Kinds::PIN);
                asm.leave_if(is_pin, by_runtime);
            }
            let count = asm.load(known.value.into());
            let is_last = asm.compare(IntCC::Equal, count, amount);
            asm.leave_if(is_last, by_runtime);
            let count = asm.add(count, -amount);
            asm.store(count, known.value.into());
        });
        let (entry, arguments) = match kinds - Kinds::PLAIN {
            Kinds::STRING => (EntryPoint::ReleaseString, &[known.value][..]),
            Kinds::OBJECT => (EntryPoint::ReleaseObject, &[known.value][..]),
            counted if counted.within(Kinds::ARRAYS) => (EntryPoint::ReleaseArray, &[known.value][..]),
            _ => (EntryPoint::ReleaseParts, &[known.tag, known.value][..]),
        };
        self.join_aside(by_runtime, [], |fast| {
            fast.with_floats_parked(|fast| fast.frame.asm.call_runtime(entry, arguments));
            []
        });
        if kinds.meets(CONTAINERS) {
            // Another array could be given the address of one that has been freed.
            self.state.forget_arrays();
        }
        if kinds.meets(CONTAINERS) && self.frame.program.has_terminators {
            self.forget_shared();
        }
    }

    /// Takes the value out of a private place, which is then undefined.
    pub(super) fn take(&mut self, place: Place) -> Known {
        let known = self.load(place);
        self.forget(place);
        known.with(Facts { is_saved: false, ..known.facts })
    }

    /// Releases what a place in the frame holds, which is then undefined.
    pub(super) fn discard(&mut self, place: Place) {
        let facts = self.place_facts(place);
        let mut known = facts.needs_release().then(|| self.load(place));
        if !self.is_committed && facts.likely().within(Kinds::PLAIN) {
            known = known.map(|known| self.assume(known, Kinds::PLAIN));
        }
        self.forget(place);
        known.into_iter().for_each(|known| self.release(known));
    }

    pub(super) fn end_temp(&mut self, temp: Temp) {
        let facts = self.place_facts(Place::Temp(temp));
        if facts.needs_release() && self.survey.pin_holders.contains(&Place::Temp(temp)) {
            // The hint is of what was lent, and says nothing about the holder.
            self.commit();
        }
        self.discard(Place::Temp(temp));
        self.state.loans.remove(&temp);
        self.forget(Place::Lent(temp));
    }

    /// Ends an instruction: defines its result, and releases whatever it moved and has not used up.
    pub(super) fn finish_except(&mut self, inst: &Inst, result: Option<Known>, used: Option<Operand>) {
        let mut moved = smallvec::SmallVec::<[Known; 2]>::new();
        for &operand in inst.operands.iter().filter(|&&operand| Some(operand) != used) {
            if let Operand::Move(temp) = operand {
                let place = Place::Temp(temp);
                moved.extend(self.place_facts(place).needs_release().then(|| self.load(place)));
                self.forget(place);
            }
        }
        match (inst.result, result) {
            (Some(temp), Some(result)) => _ = self.state.known.insert(Place::Temp(temp), result),
            (Some(temp), None) => {
                let empty = self.empty();
                self.state.known.insert(Place::Temp(temp), empty);
            }
            (None, result) => moved.extend(result),
        }
        moved.into_iter().for_each(|known| self.release(known));
    }

    pub(super) fn finish(&mut self, inst: &Inst, result: Known) {
        let result = result.with(Facts { is_saved: false, ..result.facts });
        self.finish_except(inst, Some(result), None);
    }
}
