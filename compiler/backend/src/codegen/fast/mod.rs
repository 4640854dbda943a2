//! The fast track: an abstract interpreter that emits code as it goes.
//!
//! It walks the blocks that run when nothing fails, knowing for each place which subtypes it can hold, how that is
//! represented, and whether memory agrees ([`known`]). Where it needs more than it knows, it tests the prediction and
//! leaves for the general track if that is wrong ([`exits`]). So it has no error handling, and few slow paths.
//!
//! | Module | Job |
//! | --- | --- |
//! | [`flow`], [`loops`], [`merge`] | Blocks, loops, and making states agree where paths meet. |
//! | [`places`], [`counts`], [`stores`] | Reading, owning and writing values. |
//! | [`attempt`], [`calls`] | Choosing between inline code and the runtime, and what a call disturbs. |
//! | [`forms`], [`drift`] | Moving between representations. |
//! | The rest | Inline code for one family of operations each. |

mod arithmetic;
mod arrays;
mod attempt;
mod builtins;
mod calls;
mod cases;
mod characters;
mod collections;
mod conditions;
mod counters;
mod counts;
mod division;
mod drift;
mod exits;
mod flow;
mod forms;
mod inspect;
mod joins;
mod known;
mod logic;
mod loops;
mod merge;
mod names;
mod objects;
mod parking;
mod places;
mod range;
mod slices;
mod stores;
mod strings;
mod survey;
mod units;
mod vectors;

use cranelift_codegen::ir::{Block, InstBuilder, StackSlot, Value};
use cranelift_entity::SecondaryMap;
use rustc_hash::{FxHashMap, FxHashSet};
use vbsc_frontend::ir::{BlockId, Body, Comparison, Inst, Op, Operand, Temp, Unary};

use super::frame::Frame;
use super::general::{GeneralTrack, Point};
use super::polish::Marks;
use crate::analysis::LoopId;
use drift::Drift;
use known::State;
use loops::Header;
use merge::{Edge, Shape};
use slices::Slice;
use stores::Waiting;
pub use survey::Survey;

/// What earlier attempts at a function have learnt.
#[derive(Default)]
pub struct Assumptions {
    /// The shape at each loop's header, and at that of its floating version.
    shapes: FxHashMap<(LoopId, Option<LoopId>), Shape>,
    /// The parts of strings that cannot be left as slices.
    made: FxHashSet<Temp>,
}

pub struct Fast<'a, 's> {
    frame: Frame<'a>,
    general: GeneralTrack,
    survey: &'s Survey,

    state: State,
    at: Point,
    /// Where a failed test goes, until the next side effect. It repeats the work since then in the general track.
    checkpoint: Option<Block>,
    /// Doubles computed since the checkpoint that may not be finite.
    unchecked: Vec<Value>,
    /// The stores that wait for those to be tested, so that one test serves several statements.
    waiting: Vec<Waiting>,
    /// Whether the current instruction has done something that must not be repeated.
    is_committed: bool,

    /// Where each float that has been read back after a call was kept.
    parked: FxHashMap<Value, StackSlot>,
    /// The floor that each tag was made from, by that tag, its value and its drift.
    floors: FxHashMap<(Value, Value, Drift), Value>,
    /// The row in the table of subtypes that each result of `TypeName` was read from.
    type_names: FxHashMap<Value, Value>,
    /// Those whose consumers have yet to end.
    slices: Vec<Slice>,

    /// The edges so far into each block that is yet to be emitted.
    incoming: SecondaryMap<BlockId, Vec<Edge>>,
    headers: SecondaryMap<LoopId, Option<Header>>,
    marks: Marks,
    assumptions: &'s mut Assumptions,
    has_assumed_too_much: bool,
    /// Whether the loop in hand multiplies or doubles a whole number that has outgrown a Long.
    may_explode: bool,
    /// The loop whose floating version is being emitted.
    floating: Option<LoopId>,
}

impl<'a, 's> Fast<'a, 's> {
    pub fn new(frame: Frame<'a>, survey: &'s Survey, assumptions: &'s mut Assumptions) -> Self {
        Fast {
            frame,
            general: GeneralTrack::default(),
            survey,
            state: State::default(),
            at: Body::ENTRY.into(),
            checkpoint: None,
            unchecked: Vec::new(),
            waiting: Vec::new(),
            is_committed: false,
            parked: FxHashMap::default(),
            floors: FxHashMap::default(),
            type_names: FxHashMap::default(),
            slices: Vec::new(),
            incoming: SecondaryMap::new(),
            marks: Marks::default(),
            headers: SecondaryMap::new(),
            assumptions,
            has_assumed_too_much: false,
            may_explode: false,
            floating: None,
        }
    }

    /// Gives what is needed to finish the function, unless the assumptions have had to change.
    pub fn emit(mut self) -> Option<(Frame<'a>, GeneralTrack, Marks)> {
        self.enter_function();
        self.emit_members(&self.survey.loops.outside, None);
        if self.has_assumed_too_much {
            return None;
        }
        self.emit_rejoins();
        Some((self.frame, self.general, self.marks))
    }

    fn ins(&mut self) -> impl InstBuilder<'_> {
        self.frame.asm.ins()
    }

    fn emit_inst(&mut self, inst: &Inst) {
        match (inst.op, &inst.operands[..]) {
            (Op::Copy, &[value]) => self.copy(inst, value),
            (Op::Release, &[Operand::Move(temp)]) => self.end_temp(temp),
            (Op::Store(place, assignment), &[value]) => self.store(inst, place, assignment, value),
            (Op::Poll, _) => self.poll(),
            (Op::Clear(local), _) => self.clear(local),
            (Op::Open(local), operands) => self.open(local, operands.first().copied()),
            (Op::Close(local), _) => self.close(inst, local),
            (Op::Unary(Unary::Negate), &[value]) => self.negate(inst, value),
            (Op::Unary(Unary::Not), &[value]) => self.not(inst, value),
            (Op::Arithmetic(op), &[left, right]) => self.arithmetic(inst, op, left, right),
            (Op::Logic(op), &[left, right]) => self.logic(inst, op, left, right),
            (Op::Compare(op, _), &[left, right]) => self.compare(inst, op, left, right),
            (Op::Case(_), &[left, right]) => self.compare(inst, Comparison::Equal, left, right),
            (Op::Is, &[left, right]) => self.is(inst, left, right),
            (Op::Truth, &[value]) => self.truth(inst, value),
            (Op::Concat, _) => self.concat(inst),
            (Op::Append(place), [first, rest @ ..]) => self.append(inst, place, *first, rest),
            (Op::Index(_), [base, arguments @ ..]) => self.index(inst, *base, arguments),
            (Op::StoreIndex(place, assignment, _), arguments) => self.store_index(inst, place, assignment, arguments),
            (Op::Dim(place), uppers) => self.dim(inst, place, uppers),
            (Op::ReDim { place, preserve: false }, &[upper]) => self.redim(inst, place, upper),
            (Op::Lend(place, _), arguments) => self.lend(inst, place, arguments),
            (Op::Locate { name, purpose, implicit, explicit }, _) => {
                self.locate(inst, name, purpose, implicit.filter(|_| !explicit))
            }
            (Op::CallDirect(callee), _) => self.call_direct(inst, callee),
            (Op::Builtin(builtin, name), arguments) => self.builtin(inst, builtin, name, arguments),
            (Op::Member { name, access, .. }, [object, arguments @ ..]) => {
                self.member(inst, *object, name, access, arguments)
            }
            (Op::New(name), _) => self.instantiate(inst, name),
            (Op::ForBound, &[value]) => self.for_bound(inst, value),
            (Op::ForStart, &[start, limit, step]) => self.for_start(inst, start, limit, step),
            (Op::ForTest, &[counter, limit, step]) => self.for_test(inst, counter, limit, step),
            (Op::ForStep, &[counter, step]) => self.for_step(inst, counter, step),
            (Op::EachStart { source, cursor }, &[collection]) => self.each_start(inst, collection, source, cursor),
            (Op::EachAdvance { source, cursor }, _) => self.each_advance(inst, source, cursor),
            (Op::EachElement { source, cursor }, _) => self.each_element(inst, source, cursor),
            _ => self.call_general(inst),
        }
        self.end_slices(inst);
    }
}
