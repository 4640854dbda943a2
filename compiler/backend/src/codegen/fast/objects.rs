//! Fields at fixed offsets behind a test of the class, and the busiest members of `Err`.

use cranelift_codegen::ir::condcodes::IntCC;
use vbsc_frontend::ir::{Access, Assignment, Declared, Inst, Local, NameId, Op, Operand, Place};
use vbsc_runtime::compiled::{EntryPoint, FAILED};
use vbsc_runtime::object::ObjectKey;
use vbsc_runtime::script::CellKey;

use super::Fast;
use super::arrays::ARRAY;
use super::attempt::{Chance, Want};
use super::collections::Method;
use super::known::{Class, Facts, Form, Hold};
use super::places::Location;
use super::range::Range;
use super::stores::storable;
use crate::codegen::frame::Frame;
use crate::kinds::Kinds;
use crate::members::{CollectionMember, ErrMember, SharedField, shared_field};

/// What an access wants of the value that it assigns, which is its last argument.
pub fn assigned(access: Access, arguments: &[Operand]) -> Option<(Operand, Want)> {
    let assignment = match access {
        Access::Get => return None,
        Access::Let => Assignment::Let,
        Access::Set => Assignment::Set,
    };
    Some((*arguments.last()?, storable(assignment)))
}

impl Fast<'_, '_> {
    pub(super) fn member(&mut self, inst: &Inst, object: Operand, name: NameId, access: Access, arguments: &[Operand]) {
        let outline = self.frame.program.outline;
        if let Some(member) = ErrMember::used_by(outline, inst) {
            return self.use_err(inst, member);
        }
        let facts = self.facts(object);
        let objects = facts.class.map_or(facts.hint.objects, Class::objects);
        match (shared_field(outline, objects, name), CollectionMember::named(&outline.names[name])) {
            (Some(field), _) => self.use_field(inst, object, field, access, arguments),
            (_, Some(member)) => self.use_collection(inst, object, member, access, arguments),
            _ => self.call_general(inst),
        }
    }

    fn use_field(
        &mut self,
        inst: &Inst,
        object: Operand,
        SharedField { field, keys, first }: SharedField,
        access: Access,
        arguments: &[Operand],
    ) {
        let fields = &self.frame.program.predictions.fields;
        let others = fields
            .iter()
            .filter(|&(class, _)| keys.checked_shr(ObjectKey::compiled(class).0).is_some_and(|keys| keys & 1 != 0));
        let hint = others.fold(fields[first][field], |all, (_, hints)| all | hints[field]);
        let value = assigned(access, arguments);
        let subscripts = &arguments[..arguments.len() - usize::from(value.is_some())];
        let held = Facts::in_memory(Kinds::ANY, hint);
        let keyed = Method::likeliest(held, CollectionMember::Item, access, arguments)
            .filter(|method| method.receiver().chance(held) == Chance::Likely && method.suits(object));

        let mut wants = vec![(object, if keys == 0 { Want::Class(Class::Script(first)) } else { Want::Keys(keys) })];
        wants.extend(value);
        wants.extend(keyed.and_then(|method| self.position_want(method, arguments)));
        match self.subscript_wants(subscripts) {
            _ if access == Access::Get && inst.result.is_none() => return self.call_general(inst),
            _ if subscripts.is_empty() || keyed.is_some() => {}
            Some(numbers) if ARRAY.chance(held) == Chance::Likely => wants.extend(numbers),
            _ => return self.call_general(inst),
        }
        self.attempt(inst, &wants, |fast| {
            let instance = fast.get(object).value;
            let location = match object.place().map(|place| fast.resolve(place)) {
                Some(place @ Place::Local(owner)) if fast.is_private(place) && keys == 0 => {
                    Location::Place(Place::Field(owner, field))
                }
                _ => Location::Field(Frame::field(instance, field), field, hint),
            };
            if let (Some((value, _)), []) = (value, subscripts) {
                let prepared = fast.prepare(value);
                return fast.assign(inst, location, value, prepared);
            }
            let may_be_unset = subscripts.is_empty() && fast.result_hint(inst).kinds.meets(Kinds::EMPTY);
            let mut held = fast.read_allowing(location, may_be_unset);
            if subscripts.is_empty() {
                return fast.finish_with_copy(inst, held);
            }
            let want = keyed.map_or(ARRAY, Method::receiver);
            if want.chance(held.facts) == Chance::Unlikely {
                return fast.call_general(inst);
            }
            held = fast.insist(held, want);
            if let Location::Place(place) = location {
                fast.learn(place, held);
            }
            match (keyed, value) {
                (Some(method), _) => fast.call_collection(inst, held, method, arguments),
                (None, Some((value, _))) => fast.write_element(inst, held, subscripts, value),
                (None, None) => fast.read_element(inst, held, subscripts),
            }
        });
    }

    fn use_err(&mut self, inst: &Inst, member: ErrMember) {
        match member {
            ErrMember::Number => {
                let number = self.frame.err_number();
                let number = self.make_whole(Kinds::LONG, number, Range::LONG);
                self.finish(inst, number);
            }
            ErrMember::Clear => {
                self.commit();
                self.with_floats_parked(|fast| {
                    fast.frame.asm.call_runtime(EntryPoint::ClearErr, &[fast.frame.context])
                });
                self.finish_except(inst, None, None);
            }
            ErrMember::Raise => self.call_general(inst),
        }
    }

    /// Notes that every field is Empty, if the value just stored in `owner` is an instance that has just been made.
    pub(super) fn learn_new_fields(&mut self, owner: Local, stored: Operand) {
        let insts = &self.frame.function.body.blocks[self.at.block].insts[..self.at.index];
        let is_new = insts
            .last()
            .is_some_and(|made| matches!(made.op, Op::New(_)) && made.result.map(Operand::Move) == Some(stored));
        let class = self.place_facts(Place::Local(owner)).class.and_then(Class::script).filter(|_| is_new);
        let Some(class) =
            class.map(|id| &self.frame.program.outline.classes[id]).filter(|class| class.initialize.is_none())
        else {
            return;
        };
        let empty = self.empty();
        let scalars = class.fields.iter().filter(|(_, field)| field.bounds.is_none());
        self.state.known.extend(
            scalars.map(|(id, _)| (Place::Field(owner, id), empty.with(Facts { is_saved: true, ..empty.facts }))),
        );
    }

    pub(super) fn instantiate(&mut self, inst: &Inst, name: NameId) {
        let Some(Declared::Class(class)) = self.frame.program.predictions.bindings[name] else {
            return self.call_general(inst);
        };
        self.assume_binding(name, CellKey::class(class));
        self.commit();
        let [index, name] = [class.as_u32(), name.as_u32()].map(|id| self.frame.asm.int(id.into()));
        let instance = self.frame.asm.ask_runtime(EntryPoint::Instantiate, &[self.frame.context, index, name]);
        let failed = self.frame.asm.compare(IntCC::Equal, instance, 0);
        self.raise_if(inst, failed);
        let facts =
            Facts { hold: Hold::Owned, ..Facts::new(Kinds::OBJECT, Form::Boxed) }.with_class(Class::Script(class));
        let instance = self.make(facts, None, instance);
        if let Some(initialize) = self.frame.program.outline.classes[class].initialize {
            self.own_before_release(Kinds::ANY);
            let procedure = self.frame.program.symbols.procedure(initialize);
            let tag = self.frame.asm.call(procedure, &[self.frame.context, instance.value])[0];
            self.forget_shared();
            let exit = self.exit_to_block(inst.on_error.expect("`New` can raise"));
            let succeeded = self.frame.asm.compare(IntCC::NotEqual, tag, FAILED);
            let (abandon, asm) = (self.frame.asm.new_block(true), &mut self.frame.asm);
            asm.leave_unless(succeeded, abandon);
            let next = asm.current();
            asm.goto(abandon);
            asm.call_runtime(EntryPoint::ReleaseParts, &[instance.tag, instance.value]);
            asm.jump(exit, &[]);
            asm.goto(next);
        }
        self.finish(inst, instance);
    }
}
