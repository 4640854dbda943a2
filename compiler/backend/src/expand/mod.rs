//! Turns late-bound calls in hot code into tests and direct calls, and inlines the small callees.
//!
//! ```text
//!     t = member shape.Area          expect shape is Square: result = <the body of Square.Area>
//!                                    expect shape is Disc:   result = call_direct Disc.Area
//!                                    otherwise:              result = member shape.Area
//!                                    t = close result
//! ```
//!
//! Arguments that are not places move into locals first, so every arm can borrow the same ones, and an inlined ByRef
//! parameter is simply the caller's place.

mod defaults;
mod inline;

use std::collections::VecDeque;

use cranelift_entity::{EntitySet, PrimaryMap};
use smallvec::{SmallVec, smallvec};
use vbsc_frontend::ir::{
    Access, Assignment, Block, BlockId, ClassId, Declared, Expectation, Inst, Local, Member, Module, NameId, Op,
    Operand, Place, Position, ProcId, Temp, Terminator, UnitId, Visibility,
};

use crate::Program;
use crate::analysis::{Effort, Loops};
use crate::function::Function;
use crate::kinds::Kinds;
use crate::members::{ErrMember, accessor, classes_with, referred_to, shared_field};
use crate::predict::{Hint, Predictions};

/// With more classes than this, testing each is no faster than looking the member up.
const MAX_CLASSES: usize = 8;
/// What each class after the first takes from the budget.
const ARM_COST: usize = 6;

pub fn expand_calls(function: &mut Function, program: &Program<'_>) {
    let Program { module, loops, predictions, reaching_recursion, .. } = program;
    let forest = &loops[function.id];
    let hot = forest.order.iter().filter(|&&block| function.effort == Effort::Everything || forest.depth(block) > 0);
    let first_temp = function.body.temp_depth();
    let site = |block| Site { in_loop: forest.depth(block) > 0, callers: smallvec![function.id], first_temp };
    let mut pending: Vec<_> = hot.map(|&block| (block, site(block))).collect();
    // The budget goes first to the deepest loops.
    pending.sort_by_key(|&(block, _)| std::cmp::Reverse(forest.depth(block)));
    let mut expander = Expander {
        budget: inline::budget(function, forest),
        function,
        module,
        loops,
        predictions,
        reaching_recursion,
        pending: pending.into(),
        position: Position::default(),
        unit: None,
    };
    while let Some((block, site)) = expander.pending.pop_front() {
        expander.expand_block(block, &site);
    }
}

struct Expander<'a> {
    function: &'a mut Function,
    module: &'a Module,
    loops: &'a PrimaryMap<ProcId, Loops>,
    predictions: &'a Predictions,
    reaching_recursion: &'a EntitySet<ProcId>,
    pending: VecDeque<(BlockId, Site)>,
    /// How many more instructions may be inlined.
    budget: usize,
    /// Of the call being expanded.
    position: Position,
    unit: Option<UnitId>,
}

/// Where a block stands.
#[derive(Clone)]
struct Site {
    in_loop: bool,
    /// The function itself, and the procedures inlined on the way here.
    callers: SmallVec<[ProcId; 6]>,
    /// The first frame position that no temporary uses here.
    first_temp: u32,
}

/// One thing that a late-bound operation probably does.
#[derive(Clone, Copy)]
enum Arm {
    /// Calls a procedure, after a test unless nothing else is possible.
    Call(ProcId, Option<Test>),
    /// Does just what it did, but code generation then knows the class.
    Field(Test),
}

#[derive(Clone, Copy)]
enum Test {
    Binding(NameId, ProcId),
    Class(ClassId),
    Reference(ProcId),
}

/// A call whose arguments are all places.
#[derive(Clone)]
struct Prepared {
    /// The receiver first, if there is one.
    places: SmallVec<[Place; 4]>,
    /// Empty until the call gives its result.
    result: Local,
    on_success: BlockId,
    on_error: BlockId,
}

/// How an operation uses the object that it is applied to, if that is known before it runs.
fn access_of(op: Op) -> Option<Access> {
    match op {
        Op::Member { access, .. } => Some(access),
        Op::Index(_) => Some(Access::Get),
        Op::StoreIndex(_, Assignment::Let, _) => Some(Access::Let),
        Op::StoreIndex(_, Assignment::Set, _) => Some(Access::Set),
        _ => None,
    }
}

impl Expander<'_> {
    fn expand_block(&mut self, mut current: BlockId, site: &Site) {
        let insts = &self.function.body.blocks[current].insts;
        if insts.iter().any(|inst| ErrMember::used_by(&self.module.outline, inst) == Some(ErrMember::Raise)) {
            self.function.unlikely.insert(current);
            return;
        }
        self.unit = self.function.inlined_from[current];
        let placeholder = Block { insts: vec![], terminator: Terminator::Return };
        let Block { insts, terminator } = std::mem::replace(&mut self.function.body.blocks[current], placeholder);
        for inst in insts {
            match self.arms(&inst) {
                Some((arms, is_complete)) => current = self.expand(current, inst, &arms, is_complete, site),
                None if self.uses_default_value(&inst) => current = self.expand_defaults(current, inst, site),
                None => self.function.body.blocks[current].insts.push(inst),
            }
        }
        self.function.body.blocks[current].terminator = terminator;
    }

    /// What the instruction probably does, and whether that is all that it probably does.
    fn arms(&self, inst: &Inst) -> Option<(Vec<Arm>, bool)> {
        let outline = &self.module.outline;
        let takes = |callee: ProcId, count| outline.procedures[callee].parameters.len() == count;
        let (receiver, arguments, name) = match inst.op {
            Op::CallDirect(callee) => return Some((vec![Arm::Call(callee, None)], true)),
            Op::Call { name, .. } | Op::Builtin(_, name) => {
                let Some(Declared::Procedure(callee)) = self.predictions.bindings[name] else { return None };
                let test = outline.is_open.then_some(Test::Binding(name, callee));
                return takes(callee, inst.operands.len()).then(|| (vec![Arm::Call(callee, test)], true));
            }
            Op::Member { name, .. } => (inst.operands[0].place()?, inst.operands.len() - 1, Some(name)),
            Op::Index(_) => (inst.operands[0].place()?, inst.operands.len() - 1, None),
            Op::StoreIndex(place, ..) => (place, inst.operands.len(), None),
            _ => return None,
        };
        let (access, hint) = (access_of(inst.op)?, self.function.hint(self.predictions, receiver, None));
        if hint.is_anything() && name.is_none() {
            return None;
        }
        let arm = |(class, member)| match member {
            Member::Field(_, Visibility::Public) => Some(Arm::Field(Test::Class(class))),
            _ => (accessor(member, access).filter(|&callee| takes(callee, arguments)))
                .map(|callee| Arm::Call(callee, Some(Test::Class(class)))),
        };
        let mut arms: Vec<_> = classes_with(outline, hint.objects, name).map(arm).collect::<Option<_>>()?;
        if name.is_none() && access == Access::Get {
            let callees = referred_to(&self.predictions.escaping, hint.objects);
            let callees = callees.filter(|&callee| takes(callee, arguments));
            arms.extend(callees.map(|callee| Arm::Call(callee, Some(Test::Reference(callee)))));
        }
        let is_complete = hint.objects.are_scripted() && (name.is_some() || !hint.kinds.meets(Kinds::ARRAYS));
        // Code generation needs no help with a field that is in the same position in every class.
        let is_shared = name.is_some_and(|name| shared_field(outline, hint.objects, name).is_some());
        let most = (self.budget / ARM_COST).clamp(1, MAX_CLASSES);
        let is_worthwhile = !is_shared && (1..=most).contains(&arms.len());
        is_worthwhile.then_some((arms, is_complete))
    }

    /// Ends `current` with the expanded call, and returns the block that follows it.
    fn expand(&mut self, mut current: BlockId, inst: Inst, arms: &[Arm], is_complete: bool, site: &Site) -> BlockId {
        self.position = inst.position;
        self.budget = self.budget.saturating_sub((arms.len() - 1) * ARM_COST);
        let mut opened = Vec::new();
        let places = (inst.op.target().map(Operand::Borrow).iter().chain(&inst.operands))
            .map(|&operand| match operand {
                Operand::Borrow(place) => place,
                Operand::Const(_) | Operand::Move(_) => {
                    opened.push(self.open(current, Some(operand)));
                    Place::Local(opened[opened.len() - 1])
                }
            })
            .collect();
        let result = self.open(current, None);
        self.function.hints.locals[result] = inst.result.map_or(Hint::ANYTHING, |temp| self.function.hints.temps[temp]);

        let on_error = self.closing(opened.iter().copied().chain([result]), inst.on_error.expect("a call can raise"));
        let on_success = self.closing(opened, on_error);
        self.push(on_success, Op::Close(result), smallvec![], inst.result, None);
        let call = Prepared { places, result, on_success, on_error };

        for &arm in arms {
            let (Arm::Call(_, Some(test)) | Arm::Field(test)) = arm else {
                self.arm(current, arm, &inst, &call, site);
                return on_success;
            };
            let expectation = match test {
                Test::Binding(name, callee) => Expectation::Binding(name, callee),
                Test::Class(class) => Expectation::Instance(call.places[0], class),
                Test::Reference(callee) => Expectation::Reference(call.places[0], callee),
            };
            let [then, otherwise] = [(); 2].map(|()| self.block(Terminator::Return));
            self.function.body.blocks[current].terminator = Terminator::Expect { expectation, then, otherwise };
            self.arm(then, arm, &inst, &call, site);
            current = otherwise;
        }
        self.call(current, inst.op, inst.result.is_some(), &call, site);
        if is_complete {
            self.function.unlikely.insert(current);
        }
        on_success
    }

    fn arm(&mut self, block: BlockId, arm: Arm, inst: &Inst, call: &Prepared, site: &Site) {
        let Arm::Call(callee, test) = arm else { return self.call(block, inst.op, inst.result.is_some(), call, site) };
        if let (Some(Access::Set), Some(&value)) = (access_of(inst.op), call.places.last()) {
            // The runtime would refuse anything but an object before it called `Property Set`.
            let checked = self.open(block, None);
            let refused = self.closing([checked], call.on_error);
            let store = Op::Store(Place::Local(checked), Assignment::Set);
            self.push(block, store, smallvec![Operand::Borrow(value)], None, Some(refused));
            self.push(block, Op::Close(checked), smallvec![], None, None);
        }
        let mut call = call.clone();
        if let Some(Test::Reference(_)) = test {
            call.places.remove(0);
        } else if let Some(class) = self.module.outline.procedures[callee].class {
            // The receiver must outlive the call, whatever the callee does to the variable that it came from.
            if !matches!(call.places[0], Place::Local(local) if self.function.receivers[local] == Some(class)) {
                let receiver = self.open(block, Some(Operand::Borrow(call.places[0])));
                self.function.receivers[receiver] = Some(class);
                call.places[0] = Place::Local(receiver);
                call.on_success = self.closing([receiver], call.on_success);
                call.on_error = self.closing([receiver], call.on_error);
            }
        }
        if self.admits_inlining(callee, site) {
            self.inline(block, callee, &call, site);
        } else {
            self.call(block, Op::CallDirect(callee), inst.result.is_some(), &call, site);
        }
    }

    fn call(&mut self, block: BlockId, op: Op, has_result: bool, call: &Prepared, site: &Site) {
        let result = has_result.then(|| self.temp(site.first_temp, self.function.hints.locals[call.result]));
        let operands = call.places[usize::from(op.target().is_some())..].iter().copied().map(Operand::Borrow);
        self.push(block, op, operands.collect(), result, Some(call.on_error));
        if let Some(temp) = result {
            let store = Op::Store(Place::Local(call.result), Assignment::Copy);
            self.push(block, store, smallvec![Operand::Move(temp)], None, Some(call.on_error));
        }
        self.function.body.blocks[block].terminator = Terminator::Jump(call.on_success);
    }

    fn temp(&mut self, position: u32, hint: Hint) -> Temp {
        let temp = self.function.body.temps.push(position);
        self.function.hints.temps[temp] = hint;
        temp
    }

    fn open(&mut self, block: BlockId, value: Option<Operand>) -> Local {
        let local = self.function.body.locals.push(None);
        self.function.hints.locals[local] = match value {
            Some(Operand::Const(id)) => Kinds::of_constant(&self.module.outline.constants[id]).into(),
            _ => value
                .and_then(Operand::place)
                .map(|place| self.function.hint(self.predictions, place, None))
                .unwrap_or_default(),
        };
        self.push(block, Op::Open(local), value.into_iter().collect(), None, None);
        local
    }

    /// A block that closes `locals` and goes on to `next`.
    fn closing(&mut self, locals: impl IntoIterator<Item = Local>, next: BlockId) -> BlockId {
        let block = self.block(Terminator::Jump(next));
        locals.into_iter().for_each(|local| self.push(block, Op::Close(local), smallvec![], None, None));
        block
    }

    fn block(&mut self, terminator: Terminator) -> BlockId {
        let block = self.function.body.blocks.push(Block { insts: vec![], terminator });
        self.function.inlined_from[block] = self.unit;
        block
    }

    fn push(
        &mut self,
        block: BlockId,
        op: Op,
        operands: SmallVec<[Operand; 2]>,
        result: Option<Temp>,
        on_error: Option<BlockId>,
    ) {
        self.function.body.blocks[block].insts.push(Inst { op, operands, result, on_error, position: self.position });
    }
}
