//! Loops, and the way back into them from the general track.
//!
//! A small innermost loop is emitted twice. Its first iteration does the loading and testing, and turns the Integer
//! zero that a sum starts from into a Double, so that the steady state has everything unboxed and hoisted. If its whole
//! numbers could grow past 2^53, as Fibonacci's do, it also gets a *floating* version to carry on in.

use cranelift_codegen::ir::{Block, InstBuilder, TrapCode, Value};
use vbsc_frontend::ir::{BlockId, Place};
use vbsc_runtime::compiled::EntryPoint;

use super::Fast;
use super::attempt::Want;
use super::known::{Facts, Form, Hold, Known, State};
use super::merge::Shape;
use super::range::Range;
use crate::analysis::LoopId;
use crate::codegen::asm::block_arguments;
use crate::codegen::polish::SteadyLoop;
use crate::function::Function;
use crate::kinds::Kinds;

/// The start of a loop's steady state.
#[derive(Clone)]
pub struct Header {
    /// Where back edges go.
    block: Block,
    /// Where all other edges go, so that Cranelift sees a loop with none of the general track in it.
    entry: Block,
    shape: Shape,
    /// The entry of the floating version.
    floating: Option<Block>,
}

impl Fast<'_, '_> {
    pub(super) fn emit_loop(&mut self, id: LoopId) {
        let header = self.survey.loops.loops[id].header;
        if self.survey.is_island(id) {
            self.enter_from(self.general.rejoins[&header], header);
        }
        self.may_explode = false;
        self.emit_version(id);
        if self.may_explode
            && self.survey.peeled.contains(id)
            && !self.survey.is_island(id)
            && let Some(usual) = self.headers[id].take()
        {
            let entry = self.frame.asm.new_block(false);
            self.enter_from(entry, header);
            self.floating = Some(id);
            self.emit_version(id);
            self.floating = None;
            self.headers[id] = Some(Header { floating: Some(entry), ..usual });
        }
    }

    /// Adds an edge into a loop from a block where everything is in memory.
    fn enter_from(&mut self, block: Block, header: BlockId) {
        self.frame.asm.goto(block);
        (self.state, self.checkpoint) = (State::default(), None);
        let entry = self.edge();
        self.incoming[header].push(entry);
    }

    fn emit_version(&mut self, id: LoopId) {
        let each = &self.survey.loops.loops[id];
        if self.survey.peeled.contains(id) {
            self.emit_members(&each.members, Some(id));
        }
        if !self.arrive(each.header) {
            return;
        }
        self.settle_for_header(each.header);
        let seen = self.header_shape(id);
        let shape =
            self.assumptions.shapes.get(&(id, self.floating)).map(|assumed| widened(assumed, &seen)).unwrap_or(seen);
        let shape = shape.with_safe_fields(self.frame.function);
        self.assumptions.shapes.insert((id, self.floating), shape.clone());
        let (entry, arguments) = self.block_for(&shape);
        let (block, registers) = self.block_for(&shape);
        let initial = self.conform(&shape);
        self.frame.asm.jump(entry, &initial);

        self.start_block(entry, &shape, &arguments);
        (self.at, self.is_committed) = (each.header.into(), false);
        let exit = self.survey.peeled.contains(id).then(|| self.checkpoint());
        let jump = self.ins().jump(block, &block_arguments(&arguments));
        self.start_block(block, &shape, &registers);
        if let Some(exit) = exit {
            let is_array =
                |known: &&Known| known.facts.has_value() && known.facts.kinds.within(Kinds::ARRAYS | Kinds::PIN);
            let arrays = self.state.known.values().filter(is_array).map(|known| known.value).collect();
            self.marks.loops.push(SteadyLoop { entry: jump, header: block, exit, arrays });
        }
        self.headers[id] = Some(Header { block, entry, shape, floating: None });
        let start = self.edge();
        self.incoming[each.header].push(start);
        self.emit_members(&each.members, Some(id));
    }

    fn start_block(&mut self, block: Block, shape: &Shape, registers: &[Value]) {
        self.frame.asm.goto(block);
        (self.state, self.checkpoint) = (State::default(), None);
        self.adopt(shape, registers);
    }

    fn settle_for_header(&mut self, header: BlockId) {
        self.check_finite();
        self.flush_loans_except(&State::default());
        self.drop_dead(header);
    }

    /// The most that a loop's header could assume of the current state. The general track has to be able to give it
    /// the same, so everything is owned; and what the loop does not use takes no register.
    fn header_shape(&self, id: LoopId) -> Shape {
        let mentions = &self.survey.mentions[id];
        let entries = self.state.known.iter().filter_map(|(&place, known)| {
            let mut facts = known.facts;
            let is_used = match place {
                Place::Field(owner, _) => {
                    mentions.contains(&place) || (mentions.contains(&Place::Local(owner)) && facts.form != Form::Memory)
                }
                _ => mentions.contains(&place),
            };
            if !is_used && (facts.kinds != Kinds::EMPTY || !self.is_private(place)) {
                let in_memory = Facts { class: facts.class, ..Facts::in_memory(facts.kinds, facts.hint) };
                return self.is_private(place).then_some((place, in_memory));
            }
            if facts.form == Form::Char {
                facts.form = Form::Boxed;
            }
            if !facts.is_whole() {
                facts.range = Range::LONG;
            }
            Some((place, Facts { hold: Hold::Owned, ..facts }.narrowed(facts.kinds)))
        });
        Shape(entries.collect())
    }

    pub(super) fn close_loop(&mut self, id: LoopId, header: BlockId) {
        self.settle_for_header(header);
        let assumed = &self.assumptions.shapes[&(id, self.floating)];
        let shape = widened(assumed, &self.header_shape(id)).with_safe_fields(self.frame.function);
        let Some(Header { block, shape: emitted, .. }) = &self.headers[id] else {
            unreachable!("the header has been emitted")
        };
        if shape == *emitted {
            let block = *block;
            let arguments = self.conform(&shape);
            self.frame.asm.jump(block, &arguments);
        } else {
            self.assumptions.shapes.insert((id, self.floating), shape);
            self.has_assumed_too_much = true;
            self.ins().trap(TrapCode::HEAP_OUT_OF_BOUNDS);
        }
    }

    /// Emits the code by which the general track, at each loop header, tests what the loop assumes and comes back.
    pub(super) fn emit_rejoins(&mut self) {
        for (id, each) in &self.survey.loops.loops {
            if !self.survey.covers(each.header) || self.survey.is_island(id) {
                continue;
            }
            self.frame.asm.goto(self.general.rejoins[&each.header]);
            let stay = self.general.label(&mut self.frame, each.header.into());
            let Some(Header { entry, shape, floating, .. }) = self.headers[id].take() else {
                self.frame.asm.jump(stay, &[]);
                continue;
            };
            self.state = State::default();
            for (&place, &wanted) in &shape.0 {
                (self.checkpoint, self.is_committed) = (floating.or(Some(stay)), false);
                self.recover(place, wanted, each.header);
            }
            let arguments = self.conform(&shape);
            self.frame.asm.jump(entry, &arguments);
        }
    }

    /// Loads a place, and leaves unless it is as a header assumes.
    fn recover(&mut self, place: Place, wanted: Facts, header: BlockId) {
        let mut known = self.load(place);
        if wanted.kinds == Kinds::EMPTY && self.is_dead(place, header) {
            self.assume(known, Kinds::SCALAR);
            let address = self.frame.address(place);
            let pointer = self.frame.asm.pointer(address);
            let is_plain = self.is_among(known, Kinds::PLAIN);
            let context = self.frame.context;
            self.frame.asm.unless(is_plain, [], true, |asm| {
                asm.call_runtime(EntryPoint::Clear, &[context, pointer]);
                []
            });
            known = self.empty();
        } else {
            known = self.assume(known, wanted.kinds);
            known = wanted.class.map_or(known, |class| self.insist(known, Want::Class(class)));
            if wanted.form == Form::Whole && !known.facts.is_whole() {
                known = self.outgrown_whole(known);
            }
            if wanted.is_writable {
                self.assume_writable(known);
            }
            if wanted.is_whole() {
                known = self.confined(known, wanted.range);
            }
        }
        self.learn(place, known);
    }
}

impl Shape {
    /// Leaves out each field that the general track could not load, because it does not test its owner's class.
    fn with_safe_fields(mut self, function: &Function) -> Shape {
        let has_class = |owner| {
            function.receivers[owner].is_some()
                || self.0.get(&Place::Local(owner)).is_some_and(|facts| facts.class.is_some())
        };
        let unsafe_fields: Vec<_> = self
            .0
            .keys()
            .copied()
            .filter(|place| matches!(*place, Place::Field(owner, _) if !has_class(owner)))
            .collect();
        unsafe_fields.iter().for_each(|place| _ = self.0.remove(place));
        self
    }
}

/// The join of two shapes, with ranges that have grown rounded outwards.
fn widened(assumed: &Shape, seen: &Shape) -> Shape {
    let mut shape = assumed.join(seen);
    for (place, facts) in &mut shape.0 {
        *facts = Facts { range: facts.range.widen(assumed.0[place].range), ..*facts }.narrowed(facts.kinds);
    }
    shape
}
