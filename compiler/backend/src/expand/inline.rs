//! Copies a callee's body into its caller.

use cranelift_entity::{EntityRef, PrimaryMap, SecondaryMap};
use smallvec::smallvec;
use vbsc_frontend::ir::{
    Assignment, BlockId, Body, Local, Op, Operand, Passing, Place, ProcId, Ref, Rename, Temp, Terminator,
};

use super::{Expander, Prepared, Site};
use crate::analysis::Loops;
use crate::function::Function;

/// Sizes count the instructions that run when nothing fails. Up to this one, a body is no larger than a call.
const TINY: usize = 8;
const SMALL: usize = 36;
const SMALL_IN_A_LOOP: usize = 80;
const LONG: usize = 300;
const MAX_NESTING: usize = 5;

pub fn budget(function: &Function, loops: &Loops) -> usize {
    let own = size(&function.body, loops);
    // A longer function gets more, until its length itself makes it slow to compile.
    let share = own.min(LONG.saturating_sub(own));
    if loops.loops.is_empty() { 3 * SMALL + share } else { 8 * SMALL_IN_A_LOOP + share }
}

fn size(body: &Body, loops: &Loops) -> usize {
    loops.order.iter().map(|&block| body.blocks[block].insts.len()).sum()
}

/// The caller's names for what the callee names.
struct Renaming {
    locals: PrimaryMap<Local, Local>,
    refs: SecondaryMap<Ref, Option<Place>>,
    first_temp: usize,
    first_block: usize,
}

impl Rename for Renaming {
    fn local(&self, local: Local) -> Local {
        self.locals[local]
    }

    fn temp(&self, temp: Temp) -> Temp {
        Temp::new(self.first_temp + temp.index())
    }

    fn reference(&self, reference: Ref) -> Place {
        self.refs[reference].expect("every reference of a procedure is a parameter")
    }

    fn block(&self, block: BlockId) -> BlockId {
        BlockId::new(self.first_block + block.index())
    }
}

impl Expander<'_> {
    pub(super) fn admits_inlining(&mut self, callee: ProcId, site: &Site) -> bool {
        let size = size(&self.module.bodies[callee], &self.loops[callee]);
        let limit = if site.in_loop && self.loops[callee].loops.is_empty() { SMALL_IN_A_LOOP } else { SMALL };
        // Recursion unrolls into itself once, or twice if it is very small. Elsewhere one call is little beside it.
        let unrollings = site.callers.iter().filter(|&&caller| caller == callee).count();
        let is_worthwhile = match site.callers[0] == callee {
            true => unrollings <= if size <= 2 * TINY { 2 } else { 1 },
            false => unrollings == 0 && (size <= TINY || !self.reaching_recursion.contains(callee)),
        };
        let is_admitted = self.module.outline.procedures[callee].scope.is_none()
            && is_worthwhile
            && site.callers.len() <= MAX_NESTING
            && size <= limit.min(self.budget.max(TINY));
        if is_admitted {
            self.budget = self.budget.saturating_sub(size);
        }
        is_admitted
    }

    pub(super) fn inline(&mut self, block: BlockId, id: ProcId, call: &Prepared, site: &Site) {
        let (callee, procedure) = (&self.module.bodies[id], &self.module.outline.procedures[id]);
        let hints = &self.predictions.procedures[id];
        let mut own = Vec::new();
        let mut locals = PrimaryMap::new();
        for (local, &name) in &callee.locals {
            locals.push(match call.places.first() {
                Some(&Place::Local(receiver)) if Some(local) == callee.me => receiver,
                _ if Some(local) == callee.result => call.result,
                _ => {
                    let fresh = self.open(block, None);
                    self.function.body.locals[fresh] = name;
                    self.function.hints.locals[fresh] = hints.locals[local];
                    own.push(fresh);
                    fresh
                }
            });
        }
        let on_success = self.closing(own.iter().copied(), call.on_success);
        let on_error = self.block(Terminator::Jump(call.on_error));
        // A call that fails releases its result in turn with its other locals.
        for &local in locals.values().filter(|local| own.contains(local) || **local == call.result) {
            let op = if local == call.result { Op::Clear(local) } else { Op::Close(local) };
            self.push(on_error, op, smallvec![], None, None);
        }

        let mut refs = SecondaryMap::new();
        let arguments = &call.places[usize::from(procedure.class.is_some())..];
        for (parameter, &argument) in procedure.parameters.iter().zip(arguments) {
            match parameter.passing {
                Passing::ByRef(reference) => refs[reference] = Some(argument),
                Passing::ByVal(local) => {
                    let store = Op::Store(Place::Local(locals[local]), Assignment::Copy);
                    self.push(block, store, smallvec![Operand::Borrow(argument)], None, Some(on_error));
                }
            }
        }

        let body = &self.function.body;
        let renaming = Renaming { locals, refs, first_temp: body.temps.len(), first_block: body.blocks.len() };
        for (temp, &position) in &callee.temps {
            self.temp(site.first_temp + position, hints.temps[temp]);
        }
        for original in callee.blocks.values() {
            let mut copy = renaming.apply(original);
            match copy.terminator {
                Terminator::Return => copy.terminator = Terminator::Jump(on_success),
                Terminator::Unwind => copy.terminator = Terminator::Jump(on_error),
                _ => {}
            }
            let copied = self.function.body.blocks.push(copy);
            self.function.inlined_from[copied] = Some(procedure.unit);
        }
        self.function.body.blocks[block].terminator = Terminator::Jump(renaming.block(Body::ENTRY));

        let mut inner = Site { first_temp: site.first_temp + callee.temp_depth(), ..site.clone() };
        inner.callers.push(id);
        for &original in &self.loops[id].order {
            let in_loop = site.in_loop || self.loops[id].depth(original) > 0;
            self.pending.push_back((renaming.block(original), Site { in_loop, ..inner.clone() }));
        }
    }
}
