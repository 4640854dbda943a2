//! What using an object gives: members of the script's classes, and of the built-in objects that scripts lean on.

use std::collections::BTreeMap;

use cranelift_entity::SecondaryMap;
use rustc_hash::FxHashSet;
use vbsc_frontend::builtins::Builtin;
use vbsc_frontend::ir::{
    Access, Assignment, ClassId, Constant, Declared, Inst, Member, Module, NameId, Op, Operand, ProcId,
};

use super::Solver;
use crate::kinds::Kinds;
use crate::members::{CollectionMember, accessor, classes_with, referred_to};
use crate::predict::graph::{Node, Part};
use crate::predict::{Hint, Objects};

pub fn created(prog_id: Option<&Constant>) -> Objects {
    match prog_id.and_then(in_lower_case).unwrap_or_default().as_str() {
        "scripting.dictionary" => Objects::DICTIONARY,
        "system.collections.arraylist" => Objects::LIST,
        "system.collections.queue" => Objects::QUEUE,
        "system.collections.stack" => Objects::STACK,
        _ => Objects::FOREIGN,
    }
}

/// The global procedures that `GetRef` is given the name of, or all of them if it is given a computed one. Each is under
/// its name in lower case.
pub fn referenced_procedures(
    module: &Module,
    bindings: &SecondaryMap<NameId, Option<Declared>>,
) -> BTreeMap<String, ProcId> {
    let insts = module.bodies.values().flat_map(|body| body.blocks.values()).flat_map(|block| &block.insts);
    let names: Option<FxHashSet<_>> = insts
        .filter(|inst| matches!(inst.op, Op::Builtin(Builtin::GetRef, _)))
        .map(|inst| match inst.operands[..] {
            [Operand::Const(name)] => in_lower_case(&module.outline.constants[name]),
            _ => None,
        })
        .collect();
    (bindings.iter())
        .filter_map(|(name, binding)| match binding {
            Some(Declared::Procedure(procedure)) => Some((module.outline.names[name].to_ascii_lowercase(), *procedure)),
            _ => None,
        })
        .filter(|(name, _)| names.as_ref().is_none_or(|names| names.contains(name)))
        .collect()
}

fn in_lower_case(name: &Constant) -> Option<String> {
    let Constant::String(name) = name else { return None };
    Some(String::from_utf16_lossy(name).to_ascii_lowercase())
}

/// What members of `Err`, `RegExp` and files give, and hosts' members of the same names most likely do too.
fn well_known(member: &str) -> Hint {
    match member.to_ascii_lowercase().as_str() {
        "count" | "length" | "firstindex" | "number" => Kinds::INTEGERS.into(),
        "readline" | "readall" | "description" | "replace" => Kinds::STRING.into(),
        "test" | "exists" | "contains" | "atendofstream" | "fileexists" | "folderexists" => Kinds::BOOLEAN.into(),
        _ => Hint::ANYTHING,
    }
}

impl Solver<'_> {
    pub(super) fn instantiate(&mut self, inst: &Inst, name: NameId) {
        let Some(Declared::Class(id)) = self.bindings[name] else { return self.give(inst, Objects::FOREIGN) };
        let class = &self.module.outline.classes[id];
        let block = self.block;
        self.calls[self.procedure]
            .extend(class.initialize.into_iter().chain(class.terminate).map(|callee| (block, callee)));
        self.give(inst, Objects::class(id));
    }

    /// What `GetRef` gives for a name.
    pub(super) fn reference_to(&self, name: Operand) -> Objects {
        let Some(name) = self.constant(name).and_then(in_lower_case) else { return Objects::REFERENCES };
        self.referenced.get(&name).map_or(Objects::FOREIGN, |&procedure| Objects::reference(procedure))
    }

    pub(super) fn default_value(&mut self, objects: Objects) -> Hint {
        if !objects.are_instances() {
            return Hint::ANYTHING;
        }
        let mut hint = Hint::default();
        for callee in
            classes_with(&self.module.outline, objects, None).filter_map(|(_, member)| accessor(member, Access::Get))
        {
            self.calls[self.procedure].push((self.block, callee));
            if let Some(result) = self.module.bodies[callee].result {
                hint = hint | self.graph.hint(self.frames[callee].locals[result]);
            }
        }
        hint
    }

    pub(super) fn default_member(&mut self, inst: &Inst, object: Node, access: Access, arguments: &[Operand]) {
        let hint = self.graph.hint(object);
        if hint.is_anything() || !hint.kinds.meets(Kinds::OBJECT) {
            return;
        }
        for (class, member) in classes_with(&self.module.outline, hint.objects, None) {
            self.class_member(inst, class, member, access, arguments);
        }
        if hint.objects.meets(Objects::DICTIONARY) {
            self.dictionary(inst, object, CollectionMember::Item, access, arguments);
        }
        if hint.objects.meets(Objects::LIST) {
            self.list(inst, object, "Item", access, arguments);
        }
        if hint.objects.meets(Objects::REFERENCES) {
            for callee in referred_to(self.referenced.values(), hint.objects).collect::<Vec<_>>() {
                self.call(inst, callee, arguments);
            }
        }
        if hint.objects.meets(Objects::FOREIGN) {
            self.give(inst, Hint::ANYTHING);
        }
    }

    pub(super) fn member(&mut self, inst: &Inst, object: Node, name: NameId, access: Access, arguments: &[Operand]) {
        let objects = self.graph.hint(object).objects;
        for position in 0..self.members.get(&name).map_or(0, Vec::len) {
            let (class, member) = self.members[&name][position];
            if objects.meets(Objects::class(class)) {
                self.class_member(inst, class, member, access, arguments);
            }
        }
        let spelling = &self.module.outline.names[name];
        if let (true, Some(member)) = (objects.meets(Objects::DICTIONARY), CollectionMember::named(spelling)) {
            self.dictionary(inst, object, member, access, arguments);
        }
        if objects.meets(Objects::SEQUENCES) && objects != Objects::ALL {
            self.list(inst, object, spelling, access, arguments);
        }
        // An object of unknown origin whose member one of the script's classes has is probably of that class.
        let is_explained = objects == Objects::ALL && self.members.contains_key(&name);
        let is_native = [Objects::FOREIGN, Objects::ERR].into_iter().any(|native| objects.meets(native));
        if is_native && !is_explained && inst.result.is_some() {
            match arguments {
                [_, ..] if spelling.eq_ignore_ascii_case("CreateObject") => {
                    self.give(inst, created(self.constant(arguments[0])))
                }
                _ => self.give(inst, well_known(spelling)),
            }
        }
    }

    fn class_member(&mut self, inst: &Inst, class: ClassId, member: Member, access: Access, arguments: &[Operand]) {
        let Member::Field(field, _) = member else {
            return accessor(member, access).into_iter().for_each(|callee| self.call(inst, callee, arguments));
        };
        let field = self.fields[class][field];
        let assignment = if access == Access::Set { Assignment::Set } else { Assignment::Let };
        match (access, arguments) {
            (Access::Get, []) => self.give_from(inst, field),
            (Access::Get, _) => self.index(inst, field, arguments),
            (_, &[value]) => self.assign(value, assignment, field),
            _ => self.store_index(inst, field, assignment, arguments),
        }
    }

    fn dictionary(
        &mut self,
        inst: &Inst,
        dictionary: Node,
        member: CollectionMember,
        access: Access,
        arguments: &[Operand],
    ) {
        let [items, keys] = [Part::Items, Part::Keys].map(|part| self.graph.part(dictionary, part));
        if self.graph.hint(dictionary).is_anything() {
            [items, keys].into_iter().for_each(|part| self.graph.add(part, Hint::ANYTHING));
        }
        match (member, access, arguments) {
            (CollectionMember::Item, Access::Get, _) => self.give_from(inst, items),
            (CollectionMember::Item | CollectionMember::Add, _, &[key, item]) => {
                self.graph.flow(self.operand(key), keys);
                self.graph.flow(self.operand(item), items);
            }
            (CollectionMember::Keys | CollectionMember::Items, _, _) => {
                let listed = if member == CollectionMember::Keys { keys } else { items };
                match arguments {
                    [] => self.give_array(inst).into_iter().for_each(|elements| self.graph.flow(listed, elements)),
                    _ => self.give_from(inst, listed),
                }
            }
            (CollectionMember::Exists, ..) => self.give(inst, Kinds::BOOLEAN),
            (CollectionMember::Count, ..) => self.give(inst, Kinds::LONG),
            _ => {}
        }
    }

    fn list(&mut self, inst: &Inst, list: Node, member: &str, access: Access, arguments: &[Operand]) {
        let items = self.graph.part(list, Part::Items);
        match (member.to_ascii_lowercase().as_str(), access, arguments) {
            ("item" | "peek" | "pop" | "dequeue", Access::Get, _) => self.give_from(inst, items),
            ("item" | "add" | "insert", _, &[.., item]) => {
                self.graph.flow(self.operand(item), items);
                self.give(inst, Kinds::LONG);
            }
            ("push" | "enqueue", _, &[item]) => self.graph.flow(self.operand(item), items),
            ("addrange" | "insertrange" | "setrange", ..) => self.graph.add(items, Hint::ANYTHING),
            ("count", ..) => self.give(inst, Kinds::LONG),
            _ => self.give(inst, well_known(member)),
        }
    }

    pub(super) fn each_element(&mut self, inst: &Inst, collection: Node) {
        let hint = self.graph.hint(collection);
        let is_dictionary = hint.objects == Objects::DICTIONARY;
        let is_list = hint.objects.are_among(Objects::SEQUENCES);
        for (part, is_listed) in
            [(Part::Items, is_list || hint.kinds.meets(Kinds::ARRAYS)), (Part::Keys, is_dictionary)]
        {
            if is_listed {
                let listed = self.graph.part(collection, part);
                self.give_any_element(inst, listed);
            }
        }
        if hint.kinds.meets(Kinds::OBJECT) && !is_dictionary && !is_list {
            self.give(inst, Hint::ANYTHING);
        }
    }
}
