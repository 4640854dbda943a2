//! Where a script relies on something starting as Empty: a total that nothing starts, or a result that is not always set.
//!
//! Predictions otherwise leave Empty out. Doing so here would fail a test for every new object, element or call.

use cranelift_entity::EntitySet;
use vbsc_frontend::ir::{Body, Local, Operand, Place, Temp, Terminator};

use super::Solver;
use crate::kinds::Kinds;
use crate::predict::Hint;
use crate::predict::graph::Node;

/// A sum of any number of terms.
#[derive(Clone, Copy)]
pub struct Sum {
    first_term: Place,
    /// The variable, element or field that the first term is, or was read from.
    source: Node,
    /// What the sum would be if that were Empty.
    unstarted: Hint,
}

impl Solver<'_> {
    /// `add` gives the sum's prediction from that of `left`.
    pub(super) fn note_sum(&mut self, result: Temp, left: Operand, add: impl FnOnce(Hint) -> Hint) {
        let begun = left.place().and_then(|first_term| {
            let begin = |source| Sum { first_term, source, unstarted: Kinds::EMPTY.into() };
            match first_term {
                Place::Temp(temp) => self.frame().sums[temp].or(self.frame().origins[temp].map(begin)),
                _ => Some(begin(self.place(first_term))),
            }
        });
        self.frames[self.procedure].sums[result] = begun.map(|sum| Sum { unstarted: add(sum.unstarted), ..sum });
    }

    /// The sum that `value` is, if assigning it only adds to what is there.
    pub(super) fn running_total(&mut self, value: Operand, to: Node) -> Option<Sum> {
        let Operand::Move(temp) = value else { return None };
        self.frame().sums[temp].filter(|sum| self.graph.are_same([sum.source, to]))
    }

    pub(super) fn accumulate(&mut self, sum: Sum, from: Node, to: Node) {
        let mut hint = self.graph.hint(from);
        if self.assumes_empty && !self.graph.has_start(to) {
            // It is whole for as long as its terms are.
            hint = hint | sum.unstarted;
            // A variable is only Empty once, but each new instance or array has Empty again.
            if let Place::Temp(_) | Place::Field(..) = sum.first_term {
                self.graph.accumulate(self.place(sum.first_term), Kinds::EMPTY.into());
            }
        }
        self.graph.accumulate(to, hint);
    }

    pub(super) fn assume_unset_results(&mut self) {
        for (id, body) in &self.module.bodies {
            if let Some(result) = body.result.filter(|&result| may_return_unset(body, result)) {
                self.graph.accumulate(self.frames[id].locals[result], Kinds::EMPTY.into());
            }
        }
    }
}

/// Whether some path returns without an error, and without mentioning the result.
fn may_return_unset(body: &Body, result: Local) -> bool {
    let (mut pending, mut seen, result) = (vec![Body::ENTRY], EntitySet::new(), Place::Local(result));
    while let Some(id) = pending.pop() {
        let block = &body.blocks[id];
        if seen.insert(id) && block.insts.iter().all(|inst| inst.op.target() != Some(result)) {
            if matches!(block.terminator, Terminator::Return) {
                return true;
            }
            pending.extend(block.terminator.successors());
        }
    }
    false
}
