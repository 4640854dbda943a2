//! The built-in functions that ask what a value is.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::types::I32;
use cranelift_codegen::ir::{InstBuilder, Value};
use vbsc_frontend::ir::{Inst, Operand};
use vbsc_runtime::Object;
use vbsc_runtime::compiled::{Context, Subtype};
use vbsc_runtime::object::ObjectKey;

use super::Fast;
use super::attempt::Want;
use super::known::{Facts, Form, Known};
use super::range::Range;
use crate::codegen::asm::Address;
use crate::kinds::Kinds;
use crate::members::valueless;

impl Fast<'_, '_> {
    pub(super) fn finish_with_test(&mut self, inst: &Inst, known: Known, kinds: Kinds) {
        let holds = self.is_among(known, kinds);
        let holds = self.make_truth(holds);
        self.finish(inst, holds);
    }

    /// Whether a value is one of `kinds`. For an object that has a default value, the answer lies with that.
    pub(super) fn inspect(&mut self, inst: &Inst, value: Operand, kinds: Kinds) {
        let facts = self.facts(value);
        if !facts.likely().meets(Kinds::OBJECT) {
            return self.attempt(inst, &[(value, Want::Kinds(Kinds::ANY - Kinds::OBJECT))], |fast| {
                let known = fast.get(value);
                fast.finish_with_test(inst, known, kinds);
            });
        }
        let (known, (objects, keys)) = (self.get(value), valueless(self.frame.program.outline));
        self.or_general(inst, facts.hint.objects.are_among(objects), |fast, otherwise| {
            let (is_value, done) = (fast.is_among(known, Kinds::ANY - Kinds::OBJECT), fast.frame.asm.block());
            fast.frame.asm.leave_if(is_value, done);
            let is_valueless = fast.frame.has_key_among(known.value, keys);
            fast.frame.asm.branch(is_valueless, done, otherwise);
            fast.frame.asm.goto(done);
            fast.finish_with_test(inst, known, kinds);
        });
    }

    pub(super) fn type_name(&mut self, inst: &Inst, value: Operand) {
        let facts = self.facts(value);
        let known = self.get(value);
        let look_up = |fast: &mut Self, otherwise| {
            let is_value = fast.is_among(known, Kinds::ANY - Kinds::OBJECT);
            let [row] = fast.frame.asm.unless(is_value, [known.tag], false, |asm| {
                let key = asm.load_widened(I32, Address::new(known.value, Object::KEY_OFFSET));
                for shared in Subtype::SHARED_KEYS {
                    let is_shared = asm.compare(IntCC::Equal, key, shared.0.into());
                    asm.leave_if(is_shared, otherwise);
                }
                let has_row = asm.compare(IntCC::UnsignedLessThan, key, ObjectKey::FIRST_REFERENCE.0.into());
                asm.leave_unless(has_row, otherwise);
                [asm.add(key, Subtype::FIRST_KEY as i64)]
            });
            let name = fast.subtype(row, Subtype::NAME_OFFSET);
            fast.type_names.insert(name, row);
            let name = fast.make(Facts::new(Kinds::STRING, Form::Boxed), None, name);
            fast.finish(inst, name);
        };
        self.or_general(inst, !facts.likely().meets(Kinds::OBJECT) || facts.hint.objects.have_keys(), look_up);
    }

    pub(super) fn var_type(&mut self, inst: &Inst, value: Operand) {
        self.attempt(inst, &[(value, Want::Kinds(Kinds::ANY - Kinds::REFERENCE))], |fast| {
            let known = fast.get(value);
            let code = fast.subtype(known.tag, Subtype::CODE_OFFSET);
            let code = fast.make_whole(Kinds::INTEGER, code, Range::INTEGER);
            fast.finish(inst, code);
        });
    }

    fn subtype(&mut self, row: Value, offset: usize) -> Value {
        let (context, asm) = (self.frame.context, &mut self.frame.asm);
        let table = asm.load(Address::new(context, Context::SUBTYPES_OFFSET));
        let row = asm.ins().imul_imm_s(row, size_of::<Subtype>() as i64);
        let row = asm.ins().iadd(table, row);
        asm.load(Address::new(row, offset))
    }
}
