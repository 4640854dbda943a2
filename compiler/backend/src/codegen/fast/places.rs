//! Reading places, and keeping what is known of them true.

use cranelift_codegen::ir::Value;
use cranelift_codegen::ir::types::F64;
use vbsc_frontend::ir::{FieldId, Local, Operand, Place, Temp};

use super::Fast;
use super::attempt::Want;
use super::known::{Class, Facts, Form, Hold, Known, Loan};
use crate::codegen::asm::Address;
use crate::codegen::frame::Frame;
use crate::kinds::Kinds;
use crate::predict::Hint;

/// Somewhere that holds a value, whether or not the IR has a name for it.
#[derive(Clone, Copy)]
pub enum Location {
    Place(Place),
    /// With the tags that it can have.
    Element(Address, Kinds, Hint),
    Field(Address, FieldId, Hint),
}

impl Location {
    /// Whether this and a place that other code can reach could be the same variable.
    pub fn may_be(self, other: Place) -> bool {
        match (self, other) {
            (Location::Place(Place::Ref(_) | Place::Lent(_)), _) | (_, Place::Ref(_) | Place::Lent(_)) => true,
            (Location::Place(Place::Field(_, field)) | Location::Field(_, field, _), Place::Field(_, other)) => {
                field == other
            }
            (Location::Place(place), _) => place == other,
            _ => false,
        }
    }
}

impl Fast<'_, '_> {
    /// Whether nothing but this function's own instructions can reach a place.
    pub(super) fn is_private(&self, place: Place) -> bool {
        match place {
            Place::Local(local) => !self.survey.lendable.contains(local),
            Place::Temp(_) => true,
            _ => false,
        }
    }

    pub(super) fn may_alias(&self, place: Place, other: Place) -> bool {
        place == other || (!self.is_private(place) && !self.is_private(other) && Location::Place(place).may_be(other))
    }

    /// The place itself, for a loan that is known to be of one.
    pub(super) fn resolve(&self, place: Place) -> Place {
        match place {
            Place::Lent(loan) if let Some(&Loan::Alias(alias)) = self.state.loans.get(&loan) => alias,
            _ => place,
        }
    }

    fn is_me(&self, place: Place) -> bool {
        self.frame.function.body.me.map(Place::Local) == Some(place)
    }

    pub(super) fn place_facts(&self, place: Place) -> Facts {
        let place = self.resolve(place);
        if let Some(known) = self.state.known.get(&place) {
            return known.facts;
        }
        let function = self.frame.function;
        let class = match place {
            Place::Field(owner, _) => self.place_facts(Place::Local(owner)).class.and_then(Class::script),
            _ => None,
        };
        let hint = function.hint(&self.frame.program.predictions, place, class);
        let kinds = if self.survey.pin_holders.contains(&place) { Kinds::ANY | Kinds::PIN } else { Kinds::ANY };
        let mut facts = Facts::in_memory(kinds, hint);
        if let Place::Local(local) = place
            && let Some(class) = function.receivers[local]
        {
            facts = facts.with_class(Class::Script(class));
        }
        if self.is_me(place) { Facts { form: Form::Boxed, hold: Hold::Static, ..facts } } else { facts }
    }

    pub(super) fn facts(&self, operand: Operand) -> Facts {
        match operand {
            Operand::Const(constant) => self.constant_facts(constant),
            Operand::Borrow(place) => self.place_facts(place),
            Operand::Move(temp) => self.place_facts(Place::Temp(temp)),
        }
    }

    pub(super) fn facts_at(&self, location: Location) -> Facts {
        match location {
            Location::Place(place) => self.place_facts(place),
            Location::Element(_, kinds, hint) => Facts::in_memory(kinds, hint),
            Location::Field(_, _, hint) => Facts::in_memory(Kinds::ANY, hint),
        }
    }

    pub(super) fn address(&mut self, place: Place) -> Address {
        match self.resolve(place) {
            Place::Field(owner, field) => Frame::field(self.load(Place::Local(owner)).value, field),
            Place::Lent(loan) if let Some(&Loan::Element(address)) = self.state.loans.get(&loan) => address,
            place => self.frame.address(place),
        }
    }

    pub(super) fn address_at(&mut self, location: Location) -> Address {
        match location {
            Location::Place(place) => self.address(place),
            Location::Element(address, ..) | Location::Field(address, ..) => address,
        }
    }

    /// The address, once any store that is waiting to write there has.
    pub(super) fn address_to_read(&mut self, location: Location) -> Address {
        let is_shared = !matches!(location, Location::Place(place) if self.is_private(self.resolve(place)));
        if is_shared && self.waiting.iter().any(|store| location.may_be(store.place)) {
            self.check_finite();
        }
        self.address_at(location)
    }

    /// Records more about the value that a place already holds.
    pub(super) fn learn(&mut self, place: Place, known: Known) {
        let place = self.resolve(place);
        if !self.is_me(place) {
            self.state.known.insert(place, known);
        }
    }

    pub(super) fn learn_of(&mut self, operand: Operand, known: Known) {
        operand.place().into_iter().for_each(|place| self.learn(place, known));
    }

    /// Brings a place's value into registers, assuming nothing.
    pub(super) fn load(&mut self, place: Place) -> Known {
        let place = self.resolve(place);
        let facts = self.place_facts(place);
        if let (true, Some(this)) = (self.is_me(place), self.frame.this) {
            return self.make(facts, None, this);
        }
        if facts.form != Form::Memory {
            return self.state.known[&place];
        }
        let address = self.address_to_read(Location::Place(place));
        let known = self.load_from(address, facts, None);
        self.learn(place, known);
        known
    }

    pub(super) fn load_at(&mut self, location: Location) -> Known {
        if let Location::Place(place) = location {
            return self.load(place);
        }
        let address = self.address_to_read(location);
        self.load_from(address, self.facts_at(location), None)
    }

    fn load_from(&mut self, address: Address, facts: Facts, tag: Option<Value>) -> Known {
        let tag = tag.or_else(|| facts.kinds.only().is_none().then(|| self.frame.asm.load(address.tag())));
        // The payload of Empty is the Double zero too.
        if facts.kinds - Kinds::EMPTY == Kinds::DOUBLE {
            let value = self.frame.asm.load_as(F64, address.payload());
            return self.make(Facts { form: Form::Real, ..facts }, tag, value);
        }
        let payload = self.frame.asm.load(address.payload());
        self.make(Facts { form: Form::Boxed, ..facts }, tag, payload)
    }

    /// Reads a value. If it is predicted to be a number, tests that and unboxes it.
    pub(super) fn read(&mut self, location: Location) -> Known {
        self.read_allowing(location, matches!(location, Location::Place(Place::Temp(_))))
    }

    /// The same, allowing if asked for an item or an element that was never set, which predictions leave out.
    pub(super) fn read_allowing(&mut self, location: Location, may_be_unset: bool) -> Known {
        let facts = self.facts_at(location);
        let mut expected = facts.likely() | if may_be_unset { facts.kinds & Kinds::EMPTY } else { Kinds::NONE };
        let is_single = [Kinds::DOUBLE, Kinds::LONG].contains(&(expected - Kinds::EMPTY));
        if expected == Kinds::EMPTY | Kinds::LONG {
            // One comparison does for these, and not for the two alone.
            expected = Kinds::WHOLE;
        }
        let known = match location {
            _ if facts.form == Form::Memory && is_single => {
                // Testing first lets a Double go straight to a floating-point register.
                let address = self.address_to_read(location);
                let tag = facts.kinds.only().is_none().then(|| self.frame.asm.load(address.tag()));
                if let Some(tag) = tag {
                    let is_expected = self.frame.asm.is_among(tag, facts.kinds, expected);
                    self.guard(is_expected);
                }
                self.load_from(address, facts.narrowed(expected), tag)
            }
            _ => self.load_at(location),
        };
        let known = self.unboxed(known);
        if let Location::Place(place) = location {
            self.learn(place, known);
        }
        known
    }

    fn unboxed(&mut self, known: Known) -> Known {
        let (facts, likely) = (known.facts, known.facts.likely());
        if facts.form != Form::Boxed || !likely.within(Kinds::NUMBER) || facts.kinds.within(Kinds::WHOLE) {
            known
        } else if likely == Kinds::LONG {
            self.assume(known, Kinds::LONG)
        } else if likely.within(Kinds::WHOLE) {
            // Testing for Empty as well costs nothing.
            self.assume(known, if likely.meets(Kinds::LONG) { Kinds::WHOLE } else { Kinds::EMPTY | Kinds::INTEGER })
        } else if likely == Kinds::DOUBLE {
            let double = self.assume(known, Kinds::DOUBLE);
            self.real(double)
        } else if !facts.hint.kinds.meets(Kinds::DOUBLE) && facts.hint.may_outgrow && self.floating.is_none() {
            self.outgrown_whole(known)
        } else {
            self.assume(known, Kinds::NUMBER)
        }
    }

    pub(super) fn get(&mut self, operand: Operand) -> Known {
        match operand {
            Operand::Const(constant) => self.constant(constant),
            Operand::Borrow(place) => self.read(Location::Place(place)),
            Operand::Move(temp) => self.read(Location::Place(Place::Temp(temp))),
        }
    }

    /// Leaves the fast track unless the value's tag is one of `kinds`.
    pub(super) fn assume(&mut self, known: Known, kinds: Kinds) -> Known {
        self.insist(known, Want::Kinds(kinds))
    }

    /// Writes a value that is not a `Char`, over one whose tag may be known.
    pub(super) fn write(&mut self, known: Known, address: Address, overwritten: Option<Kinds>) {
        let kinds = known.facts.kinds;
        let payload = if known.facts.form == Form::Real && !kinds.meets(Kinds::WHOLE) {
            known.value
        } else {
            self.boxed(known).value
        };
        if kinds.only().is_none() || overwritten != Some(kinds) {
            self.frame.asm.store(known.tag, address.tag());
        }
        self.frame.asm.store(payload, address.payload());
    }

    /// Makes memory hold a private place's tag and payload.
    pub(super) fn save(&mut self, place: Place) {
        let Some(mut known) = self.state.known.get(&place).copied().filter(|known| !known.facts.is_saved) else {
            return;
        };
        self.before_effect();
        if known.facts.form == Form::Char {
            known = self.owned(known);
        }
        let address = self.frame.address(place);
        self.write(known, address, None);
        known.facts.is_saved = true;
        self.state.known.insert(place, known);
    }

    /// Saves every private place, so that later exits need not. They have a shorter way to write Empty.
    pub(super) fn save_all(&mut self) {
        let held = self.state.known.iter().filter(|(_, known)| known.facts.kinds != Kinds::EMPTY);
        let private: Vec<_> = held.map(|(&place, _)| place).filter(|&place| self.is_private(place)).collect();
        private.into_iter().for_each(|place| self.save(place));
    }

    /// Makes memory hold and own a place's value, so that other code can use it as a variable.
    pub(super) fn flush(&mut self, place: Place) {
        if self.is_private(place) {
            self.own(place);
            self.save(place);
        }
    }

    /// Drops what is known of a place whose value has gone, or is in memory and may change.
    pub(super) fn forget(&mut self, place: Place) {
        self.state.known.remove(&place);
        if let Place::Local(local) = place {
            self.forget_fields_of(local);
        }
    }

    pub(super) fn forget_fields_of(&mut self, owner: Local) {
        let all = Place::Field(owner, FieldId::from_u32(0))..=Place::Field(owner, FieldId::from_u32(u32::MAX - 1));
        self.state.known.extract_if(all, |_, _| true).for_each(drop);
    }

    /// For when some array may have gained a reference.
    pub(super) fn forget_writable(&mut self) {
        self.state.known.values_mut().for_each(|known| known.facts.is_writable = false);
    }

    /// For when script code may have run.
    pub(super) fn forget_shared(&mut self) {
        let mut known = std::mem::take(&mut self.state.known);
        known.retain(|&place, _| self.is_private(place));
        self.state.known = known;
        self.state.bindings.clear();
        self.state.forget_arrays();
        self.forget_writable();
    }

    /// For when a location that held one of `overwritten` has been written.
    pub(super) fn forget_aliases(&mut self, written: Location, overwritten: Kinds) {
        let mut known = std::mem::take(&mut self.state.known);
        known.retain(|&place, known| {
            self.is_private(place) || !known.facts.kinds.meets(overwritten) || !written.may_be(place)
        });
        self.state.known = known;
    }

    pub(super) fn write_loan(&mut self, loan: Temp, lent: Loan) {
        let address = match lent {
            Loan::Alias(place) => self.frame.address(place),
            Loan::Element(address) => address,
        };
        let (pointer, stored) = (self.frame.asm.pointer(address), self.frame.loan(loan));
        self.frame.asm.store(pointer, stored);
    }

    /// Puts a loan's address in the frame, and forgets where it points.
    pub(super) fn flush_loan(&mut self, loan: Temp) {
        self.before_effect();
        let Some(lent) = self.state.loans.remove(&loan) else { return };
        if let Loan::Alias(holder @ Place::Temp(_)) = lent {
            self.flush(holder);
            self.forget(holder);
        }
        self.write_loan(loan, lent);
    }
}
