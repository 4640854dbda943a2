//! The steps of `For` and `For Each`.

use cranelift_codegen::ir::InstBuilder;
use cranelift_codegen::ir::condcodes::IntCC;
use vbsc_frontend::ir::{Arithmetic, Comparison, Inst, Local, Operand, Place};
use vbsc_runtime::Array;

use super::Fast;
use super::arithmetic::Growth;
use super::arrays::ARRAY;
use super::attempt::Want;
use super::known::{Facts, Form, Known};
use super::range::Range;
use crate::codegen::asm::Address;
use crate::kinds::Kinds;

const ARRAY_SOURCE: Want = Want::Kinds(Kinds::PIN.union(Kinds::ARRAYS));
const NUMBER: Want = Want::Kinds(Kinds::NUMBER);

impl Fast<'_, '_> {
    /// The first of `operands`, in the widest of their subtypes.
    fn promoted(&mut self, operands: &[Operand]) -> Known {
        let mut operands: Vec<_> = operands.iter().map(|&operand| self.get(operand)).collect();
        if operands.iter().all(|known| known.facts.is_whole()) {
            operands.iter_mut().for_each(|known| *known = self.whole(*known));
            self.widened_whole(operands[0].value, operands[0].facts.range, &operands)
        } else {
            operands.iter_mut().for_each(|known| *known = self.real(*known));
            self.widened_real(operands[0].value, &operands, Growth::None)
        }
    }

    pub(super) fn for_bound(&mut self, inst: &Inst, value: Operand) {
        self.attempt(inst, &[(value, NUMBER)], |fast| {
            let mut bound = fast.get(value);
            if bound.facts.form == Form::Whole && bound.facts.kinds.meets(Kinds::INTEGERS) {
                // A loop that counts past a Long is too rare to slow all the others for.
                bound = fast.assume(bound, Kinds::WHOLE);
                fast.learn_of(value, bound);
            }
            let bound = fast.promoted(&[value]);
            fast.finish(inst, bound);
        });
    }

    pub(super) fn for_start(&mut self, inst: &Inst, start: Operand, limit: Operand, step: Operand) {
        self.attempt(inst, &[start, limit, step].map(|bound| (bound, NUMBER)), |fast| {
            let counter = fast.promoted(&[start, limit, step]);
            fast.finish(inst, counter);
        });
    }

    pub(super) fn for_test(&mut self, inst: &Inst, counter: Operand, limit: Operand, step: Operand) {
        self.attempt(inst, &[counter, limit, step].map(|value| (value, NUMBER)), |fast| {
            let [counter, limit, step] = [counter, limit, step].map(|operand| fast.get(operand));
            let zero = fast.empty();
            let ascends = fast.compare_numbers(Comparison::GreaterOrEqual, step, zero);
            let mut test = |comparison| fast.compare_numbers(comparison, counter, limit);
            let [up, down] = [Comparison::LessOrEqual, Comparison::GreaterOrEqual].map(&mut test);
            let runs = match fast.frame.asm.constant(ascends) {
                Some(0) => down,
                Some(_) => up,
                None => fast.ins().select(ascends, up, down),
            };
            let runs = fast.make_truth(runs);
            fast.finish(inst, runs);
        });
    }

    pub(super) fn for_step(&mut self, inst: &Inst, counter: Operand, step: Operand) {
        self.attempt(inst, &[(counter, NUMBER), (step, Want::Kinds(Kinds::NUMBER - Kinds::EMPTY))], |fast| {
            let operands = [fast.get(counter), fast.get(step)];
            let next = fast.combine(inst, Arithmetic::Add, operands, true);
            fast.finish(inst, next);
        });
    }

    pub(super) fn each_start(&mut self, inst: &Inst, collection: Operand, source: Local, cursor: Local) {
        self.attempt(inst, &[(collection, ARRAY)], |fast| {
            let array = match collection {
                Operand::Borrow(place) => fast.get_to_write(place),
                _ => fast.get(collection),
            };
            // These two are Empty, unless an error has left the loop by a way that did not clear them.
            for place in [source, cursor].map(Place::Local) {
                let left = fast.load(place);
                fast.assume(left, Kinds::PLAIN);
            }
            let held = if let Operand::Move(temp) = collection {
                fast.take(Place::Temp(temp))
            } else {
                fast.assume_writable(array);
                fast.pin(array)
            };
            let before = fast.frame.asm.int(-1);
            let before = fast.make_whole(Kinds::LONG, before, Range::only(-1));
            fast.define(source, held);
            fast.define(cursor, before);
        });
    }

    pub(super) fn each_advance(&mut self, inst: &Inst, source: Local, cursor: Local) {
        let [source, position] = [source, cursor].map(|local| Operand::Borrow(Place::Local(local)));
        self.attempt(inst, &[(source, ARRAY_SOURCE)], |fast| {
            let (array, position) = (fast.get(source), fast.cursor(position));
            let next = fast.frame.asm.add(position.value, 1);
            let len = fast.frame.asm.load(Address::new(array.value, Array::LEN_OFFSET));
            let has_element = fast.ins().icmp(IntCC::SignedLessThan, next, len);
            let next = fast.make_whole(Kinds::LONG, next, Range::NATURAL);
            fast.define(cursor, next);
            let has_element = fast.make_truth(has_element);
            fast.finish(inst, has_element);
        });
    }

    pub(super) fn each_element(&mut self, inst: &Inst, source: Local, cursor: Local) {
        let [source, position] = [source, cursor].map(|local| Operand::Borrow(Place::Local(local)));
        self.attempt(inst, &[(source, ARRAY_SOURCE)], |fast| {
            let (array, position) = (fast.get(source), fast.cursor(position));
            let address = fast.element_address(array, position.value);
            let element = fast.read_in(array, address, inst);
            fast.finish_with_copy(inst, element);
        });
    }

    /// Beside an array, the cursor is always a Long.
    fn cursor(&mut self, cursor: Operand) -> Known {
        let known = self.load(cursor.place().expect("a cursor is a local"));
        self.make(Facts::new(Kinds::LONG, Form::Whole), None, known.value)
    }
}
