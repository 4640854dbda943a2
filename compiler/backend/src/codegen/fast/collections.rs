//! Direct calls into `Dictionary`, `ArrayList`, `Queue` and `Stack`, behind a test of the object's key.

use cranelift_codegen::ir::Value;
use cranelift_codegen::ir::condcodes::IntCC;
use vbsc_frontend::ir::{Access, Inst, Operand, Place};
use vbsc_runtime::compiled::{EntryPoint, FAILED};

use super::Fast;
use super::attempt::Want;
use super::calls::{Call, Effect};
use super::known::{Class, Facts, Form, Known, Loan};
use super::objects::assigned;
use super::places::Location;
use super::range::Range;
use crate::kinds::Kinds;
use crate::members::CollectionMember;

/// One use of a collection that has an entry point of its own.
#[derive(Clone, Copy)]
pub struct Method {
    class: Class,
    entry: EntryPoint,
    answer: Answer,
}

/// What an entry point gives. All but a change leave any error for the general track to raise.
#[derive(Clone, Copy)]
enum Answer {
    Count,
    /// One, zero or [`FAILED`].
    Truth,
    /// The address of an item, so that it can be borrowed like an array's element, or null.
    Item,
    /// Whether it failed, having changed the collection and written a result of these kinds.
    Change(Kinds, Effect),
}

impl Method {
    fn of(class: Class, member: CollectionMember, access: Access, arguments: usize) -> Option<Method> {
        use Access::{Get, Let, Set};
        use Class::{Dictionary, List, Queue, Stack};
        use CollectionMember::{Add, Count, Dequeue, Enqueue, Exists, Item, Peek, Pop, Push, Remove};
        let [adds, replaces] = [Effect::Copies, Effect::Releases].map(|effect| Answer::Change(Kinds::EMPTY, effect));
        let gives = Answer::Change(Kinds::VALUE, Effect::Releases);
        let (entry, answer) = match (class, member, access, arguments) {
            (Dictionary, Item, Get, 1) => (EntryPoint::DictionaryItem, Answer::Item),
            (Dictionary, Item, Let | Set, 2) => (EntryPoint::DictionarySetItem, replaces),
            (Dictionary, Exists, Get, 1) => (EntryPoint::DictionaryExists, Answer::Truth),
            (Dictionary, Add, Get, 2) => (EntryPoint::DictionaryAdd, adds),
            (Dictionary, Remove, Get, 1) => (EntryPoint::DictionaryRemove, replaces),
            (Dictionary, Count, Get, 0) => (EntryPoint::DictionaryCount, Answer::Count),
            (List, Item, Get, 1) => (EntryPoint::ListItem, Answer::Item),
            (List, Item, Let | Set, 2) => (EntryPoint::ListSetItem, replaces),
            (List, Add, Get, 1) => (EntryPoint::ListAdd, Answer::Change(Kinds::LONG, Effect::Copies)),
            (List | Queue | Stack, Count, Get, 0) => (EntryPoint::ListCount, Answer::Count),
            (Queue, Enqueue, Get, 1) | (Stack, Push, Get, 1) => (EntryPoint::QueuePut, adds),
            (Queue, Dequeue, Get, 0) | (Stack, Pop, Get, 0) => (EntryPoint::QueueTake, gives),
            (Queue | Stack, Peek, Get, 0) => (EntryPoint::QueuePeek, gives),
            _ => return None,
        };
        Some(Method { class, entry, answer })
    }

    /// Between equal chances this chooses Dictionary, which scripts use far more.
    pub fn likeliest(object: Facts, member: CollectionMember, access: Access, arguments: &[Operand]) -> Option<Method> {
        let classes = [Class::Stack, Class::Queue, Class::List, Class::Dictionary];
        let methods = classes.map(|class| Method::of(class, member, access, arguments.len()));
        methods.into_iter().flatten().max_by_key(|method| method.receiver().chance(object))
    }

    /// A change consumes only its arguments, so it cannot be given the last reference to what it changes.
    pub fn suits(self, owner: Operand) -> bool {
        !matches!((self.answer, owner), (Answer::Change(..), Operand::Move(_)))
    }

    pub fn receiver(self) -> Want {
        Want::Class(self.class)
    }
}

impl Fast<'_, '_> {
    /// A position in a list must be a number, since converting an object would run script code.
    pub(super) fn position_want(&self, method: Method, arguments: &[Operand]) -> Option<(Operand, Want)> {
        matches!(method.entry, EntryPoint::ListItem | EntryPoint::ListSetItem).then(|| self.numeric(arguments[0]))
    }

    pub(super) fn use_collection(
        &mut self,
        inst: &Inst,
        object: Operand,
        member: CollectionMember,
        access: Access,
        arguments: &[Operand],
    ) {
        let method = Method::likeliest(self.facts(object), member, access, arguments);
        let Some(method) = method.filter(|method| method.suits(object)) else {
            return self.call_general(inst);
        };
        let wants =
            [Some((object, method.receiver())), self.position_want(method, arguments), assigned(access, arguments)];
        self.attempt(inst, &wants.into_iter().flatten().collect::<Vec<_>>(), |fast| {
            let collection = fast.get(object);
            fast.call_collection(inst, collection, method, arguments);
        });
    }

    pub(super) fn call_collection(&mut self, inst: &Inst, collection: Known, method: Method, operands: &[Operand]) {
        match method.answer {
            Answer::Count => {
                let count = self.ask_collection(collection, method, operands);
                let count = self.make_whole(Kinds::LONG, count, Range::NATURAL);
                self.finish(inst, count);
            }
            Answer::Truth => {
                let answer = self.ask_collection(collection, method, operands);
                let [is_valid, holds] = [FAILED, 0].map(|other| self.frame.asm.compare(IntCC::NotEqual, answer, other));
                self.guard(is_valid);
                let holds = self.make_truth(holds);
                self.finish(inst, holds);
            }
            Answer::Item => {
                let address = self.ask_collection(collection, method, operands);
                self.guard(address);
                let item = Location::Element(address.into(), Kinds::VALUE, self.result_hint(inst));
                let item = self.read_allowing(item, method.class == Class::Dictionary);
                self.finish_with_copy(inst, item);
            }
            Answer::Change(result, effect) => {
                self.call_with(inst, Call { op: None, operands, effect, result }, |frame, arguments| {
                    let result = inst.result.map(|temp| frame.temp(temp));
                    let result = result.map(|address| frame.asm.pointer(address)).unwrap_or_else(|| frame.asm.int(0));
                    let arguments = [&[frame.context, result, collection.value], arguments].concat();
                    frame.asm.call_runtime(method.entry, &arguments)
                });
            }
        }
        if let Some(loan) = inst.result.filter(|_| inst.op.lends()) {
            self.state.loans.insert(loan, Loan::Alias(Place::Temp(loan)));
        }
    }

    /// Reading a key that is not there adds it. That can be repeated, but what came before it cannot.
    fn ask_collection(&mut self, collection: Known, method: Method, operands: &[Operand]) -> Value {
        let mut arguments = vec![collection.value];
        for &operand in operands {
            if let (Some(place), Form::Char) = (operand.place(), self.facts(operand).form) {
                self.own(self.resolve(place));
            }
            let known = self.get(operand);
            if method.class == Class::List {
                arguments.push(self.rounded_whole(known).value);
            } else {
                let key = self.boxed(known);
                arguments.extend([key.tag, key.value]);
            }
        }
        self.before_effect();
        self.with_floats_parked(|fast| fast.frame.asm.ask_runtime(method.entry, &arguments))
    }
}
