//! What arrays hold. Scripts use short ones as records, so each of the first few positions has a prediction of its own.

use vbsc_frontend::ir::{Access, Assignment, Constant, Declared, Inst, Operand, Place};

use super::Solver;
use crate::kinds::Kinds;
use crate::predict::Hint;
use crate::predict::graph::{Node, POSITIONS, Part};

impl Solver<'_> {
    /// Gives the node for the result's elements.
    pub(super) fn give_array(&mut self, inst: &Inst) -> Option<Node> {
        self.give(inst, Kinds::ARRAY);
        inst.result.map(|result| self.graph.part(self.frame().temps[result], Part::Items))
    }

    /// `Array`.
    pub(super) fn list_of(&mut self, inst: &Inst, elements: &[Operand]) {
        let Some(items) = self.give_array(inst) else { return };
        for (position, &element) in elements.iter().enumerate() {
            let node = if elements.len() <= POSITIONS { self.graph.position(items, position) } else { items };
            self.graph.flow(self.operand(element), node);
        }
    }

    pub(super) fn index(&mut self, inst: &Inst, base: Node, arguments: &[Operand]) {
        let hint = self.graph.hint(base);
        if hint.kinds.meets(Kinds::ARRAYS) {
            let items = self.graph.part(base, Part::Items);
            match self.position(items, arguments) {
                Some(position) => [items, position].into_iter().for_each(|node| self.give_from(inst, node)),
                None => self.give_any_element(inst, items),
            }
        }
        if hint.is_anything() {
            self.give(inst, Hint::ANYTHING);
        }
        self.default_member(inst, base, Access::Get, arguments);
    }

    pub(super) fn give_any_element(&mut self, inst: &Inst, items: Node) {
        self.graph.with_positions(items).into_iter().for_each(|node| self.give_from(inst, node));
    }

    pub(super) fn store_index(&mut self, inst: &Inst, base: Node, assignment: Assignment, arguments: &[Operand]) {
        if let (true, Some((&value, subscripts))) =
            (self.graph.hint(base).kinds.meets(Kinds::ARRAYS), arguments.split_last())
        {
            let items = self.graph.part(base, Part::Items);
            let element = self.position(items, subscripts).unwrap_or(items);
            self.assign(value, assignment, element);
        }
        let access = if assignment == Assignment::Set { Access::Set } else { Access::Let };
        self.default_member(inst, base, access, arguments);
    }

    /// The node for a subscript that is a small constant.
    fn position(&mut self, items: Node, subscripts: &[Operand]) -> Option<Node> {
        let constant = match *subscripts {
            [Operand::Const(constant)] => constant,
            [Operand::Borrow(Place::Global(name))] if let Some(Declared::Constant(id)) = self.bindings[name] => id,
            _ => return None,
        };
        let Constant::Integer(position) = self.module.outline.constants[constant] else { return None };
        let position = usize::try_from(position).ok().filter(|&position| position < POSITIONS)?;
        Some(self.graph.position(items, position))
    }
}
