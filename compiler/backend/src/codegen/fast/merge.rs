//! Where paths meet, their states must agree: on a [`Shape`] that is true of them all, and on registers for it.

use std::collections::BTreeMap;

use cranelift_codegen::ir::types::{F64, I8, I64};
use cranelift_codegen::ir::{Block, Value};
use vbsc_frontend::ir::{BlockId, Place};

use super::Fast;
use super::known::{Facts, Form, Hold, Known, State};
use super::range::Range;
use crate::kinds::Kinds;

/// A path that has reached the end of a Cranelift block, which has no terminator yet.
#[derive(Clone)]
pub struct Edge {
    block: Block,
    state: State,
    checkpoint: Option<Block>,
}

/// A state without its registers.
#[derive(Clone, Default, PartialEq, Eq)]
pub struct Shape(pub BTreeMap<Place, Facts>);

impl Shape {
    pub fn of(state: &State) -> Shape {
        Shape(state.known.iter().map(|(&place, known)| (place, known.facts)).collect())
    }

    pub fn join(&self, other: &Shape) -> Shape {
        let common = self.0.iter().filter_map(|(place, &facts)| Some((*place, join(facts, *other.0.get(place)?))));
        Shape(common.collect())
    }
}

fn join(left: Facts, right: Facts) -> Facts {
    let kinds = left.kinds | right.kinds;
    let has = |form| left.form == form || right.form == form;
    let form = match () {
        () if left.form == right.form => left.form,
        () if has(Form::Memory) => Form::Memory,
        () if left.is_whole() && right.is_whole() => Form::Whole,
        () if kinds.within(Kinds::REAL) && has(Form::Real) => Form::Real,
        () if kinds == Kinds::BOOLEAN => Form::Truth,
        () => Form::Boxed,
    };
    // A string has to be made for a character, and memory owns what it holds.
    let must_own = form == Form::Memory || (has(Form::Char) && form != Form::Char);
    let is_kept = |side: Facts| side.is_saved && (side.form != Form::Char || form == Form::Char);
    let facts = Facts {
        kinds,
        class: left.class.filter(|_| left.class == right.class),
        range: left.range.union(right.range),
        drift: left.drift.join(right.drift),
        form,
        // A borrowed pin is counted differently from anything else, so a value that may be either is not left borrowed.
        hold: if must_own || (kinds.meets(Kinds::PIN) && kinds != Kinds::PIN) {
            Hold::Owned
        } else {
            left.hold.max(right.hold)
        },
        is_saved: form == Form::Memory || (is_kept(left) && is_kept(right)),
        is_writable: left.is_writable && right.is_writable,
        hint: left.hint | right.hint,
    };
    if facts.is_whole() { facts.narrowed(kinds) } else { Facts { range: Range::LONG, ..facts }.narrowed(kinds) }
}

impl Fast<'_, '_> {
    /// Suspends the current path.
    pub(super) fn edge(&mut self) -> Edge {
        self.check_finite();
        self.expose_slices();
        Edge {
            block: self.frame.asm.current(),
            state: std::mem::take(&mut self.state),
            checkpoint: self.checkpoint.take(),
        }
    }

    /// A path that branches from the current one to `block`.
    pub(super) fn edge_from(&mut self, block: Block) -> Edge {
        self.expose_slices();
        debug_assert!(self.unchecked.is_empty());
        Edge { block, state: self.state.clone(), checkpoint: self.checkpoint }
    }

    pub(super) fn resume(&mut self, edge: Edge) {
        self.frame.asm.goto(edge.block);
        (self.state, self.checkpoint, self.is_committed) = (edge.state, edge.checkpoint, false);
    }

    /// Carries on from where `edges` meet, which is at the start of `block` or within an instruction.
    pub(super) fn merge(&mut self, mut edges: Vec<Edge>, block: Option<BlockId>) {
        if edges.len() == 1 {
            return self.resume(edges.remove(0));
        }
        let first = &edges[0].state;
        let mut common = State {
            loans: first.loans.clone(),
            bindings: first.bindings.clone(),
            shapes: first.shapes.clone(),
            ..State::default()
        };
        for Edge { state, .. } in &edges[1..] {
            common.loans.retain(|loan, lent| state.loans.get(loan) == Some(lent));
            common.bindings.retain(|name| state.bindings.contains(name));
            common.shapes.retain(|shape| state.shapes.contains(shape));
        }
        let mut shape: Option<Shape> = None;
        for edge in &mut edges {
            self.revisit(edge, |fast| {
                fast.flush_loans_except(&common);
                block.into_iter().for_each(|block| fast.drop_dead(block));
                let own = Shape::of(&fast.state);
                shape = Some(shape.as_ref().map(|shape| shape.join(&own)).unwrap_or(own));
            });
        }
        let shape = shape.expect("there are edges");

        let mut arguments: Vec<Vec<Value>> = Vec::new();
        for edge in &mut edges {
            self.revisit(edge, |fast| arguments.push(fast.conform(&shape)));
        }
        // A value that arrives by every edge dominates the join, and needs no parameter.
        let is_cold = edges.iter().all(|edge| self.frame.asm.is_cold(edge.block));
        let join = self.frame.asm.new_block(is_cold);
        let mut registers = arguments[0].clone();
        let varies = |&position: &usize| arguments.iter().any(|each| each[position] != arguments[0][position]);
        let varying: Vec<_> = (0..registers.len()).filter(varies).collect();
        for &position in &varying {
            registers[position] = self.frame.asm.parameter(join, self.frame.asm.type_of(registers[position]));
        }
        for (edge, arguments) in edges.iter().zip(&arguments) {
            self.frame.asm.goto(edge.block);
            self.frame.asm.jump(join, &varying.iter().map(|&position| arguments[position]).collect::<Vec<_>>());
        }
        self.resume(Edge { block: join, state: common, checkpoint: None });
        self.adopt(&shape, &registers);
    }

    fn revisit(&mut self, edge: &mut Edge, work: impl FnOnce(&mut Self)) {
        self.resume(Edge { state: std::mem::take(&mut edge.state), ..*edge });
        work(self);
        *edge = self.edge();
    }

    pub(super) fn flush_loans_except(&mut self, kept: &State) {
        let others: Vec<_> = self.state.loans.keys().copied().filter(|loan| !kept.loans.contains_key(loan)).collect();
        others.into_iter().for_each(|loan| self.flush_loan(loan));
    }

    /// Makes Empty each local that will not be read again, unless its release has work to do or could be noticed.
    pub(super) fn drop_dead(&mut self, block: BlockId) {
        let is_inert = |facts: Facts| facts.kinds.within(Kinds::SCALAR) && !facts.needs_release();
        let dead: Vec<_> = (self.state.known.iter())
            .filter(|&(&place, known)| self.is_dead(place, block) && is_inert(known.facts))
            .map(|(&place, _)| place)
            .collect();
        if !dead.is_empty() {
            let empty = self.empty();
            self.state.known.extend(dead.into_iter().map(|place| (place, empty)));
        }
    }

    pub(super) fn is_dead(&self, place: Place, block: BlockId) -> bool {
        matches!(place, Place::Local(local) if self.is_private(place) && !self.survey.liveness.is_live(local, block))
    }

    /// Brings the state to a shape that is true of it, and gives the registers that the shape calls for.
    pub(super) fn conform(&mut self, shape: &Shape) -> Vec<Value> {
        let mut registers = Vec::new();
        for place in self.state.known.keys().copied().collect::<Vec<_>>() {
            let Some(&wanted) = shape.0.get(&place).filter(|wanted| wanted.form != Form::Memory) else {
                self.flush(place);
                continue;
            };
            if wanted.hold == Hold::Owned {
                self.own(place);
            }
            if wanted.is_saved {
                self.save(place);
            }
            let known = self.load(place);
            let known = match wanted.form {
                Form::Boxed => self.boxed(known),
                Form::Whole => self.whole(known),
                Form::Real => self.real(known),
                Form::Truth => Known { value: self.condition(known), ..known },
                Form::Char | Form::Memory => known,
            };
            registers.extend(wanted.has_tag().then(|| self.floor(known, wanted)));
            registers.extend(wanted.has_value().then_some(known.value));
        }
        registers
    }

    /// A block with a parameter for each register of a shape.
    pub(super) fn block_for(&mut self, shape: &Shape) -> (Block, Vec<Value>) {
        let block = self.frame.asm.new_block(false);
        let types = shape.0.values().flat_map(|facts| {
            let value = match facts.form {
                Form::Real => F64,
                Form::Truth => I8,
                _ => I64,
            };
            facts.has_tag().then_some(I64).into_iter().chain(facts.has_value().then_some(value))
        });
        (block, types.map(|ty| self.frame.asm.parameter(block, ty)).collect())
    }

    /// Makes the state that of a shape, with these registers.
    pub(super) fn adopt(&mut self, shape: &Shape, registers: &[Value]) {
        let mut registers = registers.iter().copied();
        let mut empty = None;
        self.state.known.clear();
        for (&place, &facts) in &shape.0 {
            let known = if facts.form == Form::Memory {
                Known::in_memory(facts)
            } else if facts.kinds == Kinds::EMPTY && !facts.has_value() {
                empty.get_or_insert_with(|| self.empty()).with(facts)
            } else {
                let tag = facts.has_tag().then(|| registers.next()).flatten();
                let value = facts.has_value().then(|| registers.next()).flatten();
                let value = value.unwrap_or_else(|| self.frame.asm.int(facts.range.min));
                let known = self.make(facts, tag, value);
                self.above_floor(known)
            };
            self.state.known.insert(place, known);
        }
    }
}
