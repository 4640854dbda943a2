//! Builds a body's blocks. It knows which temporaries are live, so it makes every error edge and every release.

use cranelift_entity::PrimaryMap;
use smallvec::SmallVec;

use super::tidy;
use crate::ir::{Block, BlockId, Body, Inst, Local, Op, Operand, Position, Temp, Terminator};

pub(super) type Operands = SmallVec<[Operand; 2]>;

pub(super) struct Builder {
    pub body: Body,
    /// Holds True under `On Error Resume Next`, in a procedure that has that statement.
    pub resume_flag: Option<Local>,
    /// The blocks of the script's own flow, in the order in which they were entered. The last is being filled.
    order: Vec<BlockId>,
    unwind: Option<BlockId>,
    step: Step,
    /// Oldest first.
    live: Vec<Live>,
    /// Frame positions below `depth` that no live temporary has.
    vacant: Vec<u32>,
    depth: u32,
}

/// The part of a statement that an error abandons.
#[derive(Default)]
struct Step {
    position: Position,
    resume: Option<BlockId>,
    catch: Option<BlockId>,
}

struct Live {
    temp: Temp,
    /// The block that releases this and every older temporary, and then catches the error.
    cleanup: Option<BlockId>,
}

impl Builder {
    pub fn new() -> Self {
        let mut builder = Self {
            body: Body {
                blocks: PrimaryMap::with_capacity(8),
                temps: PrimaryMap::with_capacity(16),
                ..Body::default()
            },
            resume_flag: None,
            order: Vec::with_capacity(8),
            unwind: None,
            step: Step::default(),
            live: Vec::with_capacity(8),
            vacant: Vec::new(),
            depth: 0,
        };
        let entry = builder.new_block();
        builder.enter(entry);
        builder
    }

    pub fn finish(mut self) -> Body {
        // A straight line has only its error paths besides, and they are last already.
        if self.order.len() > 1 {
            self.body.blocks = tidy::tidy(self.body.blocks, &self.order);
        }
        self.body
    }

    pub fn new_block(&mut self) -> BlockId {
        self.push_block(Vec::new(), Terminator::Unwind)
    }

    /// Starts to fill a block. The one before it must have been terminated.
    pub fn enter(&mut self, block: BlockId) {
        self.order.push(block);
    }

    pub fn terminate(&mut self, terminator: Terminator) {
        self.current().terminator = terminator;
    }

    pub fn jump(&mut self, target: BlockId) {
        self.terminate(Terminator::Jump(target));
    }

    pub fn fall_into(&mut self, block: BlockId) {
        self.jump(block);
        self.enter(block);
    }

    /// Starts a step. After an error in it, `On Error Resume Next` goes to `resume`, or else to the step's end.
    pub fn begin(&mut self, position: Position, resume: Option<BlockId>) {
        debug_assert!(self.live.is_empty());
        self.step = Step { position, resume, catch: None };
        self.vacant.clear();
        self.depth = 0;
    }

    /// Ends a step that began with nowhere else to resume.
    pub fn end(&mut self) {
        self.release_all();
        if let Some(resume) = self.step.resume.take() {
            self.fall_into(resume);
        }
    }

    /// Ends a step with a choice, after releasing its other temporaries.
    pub fn branch(&mut self, condition: Temp, then: BlockId, otherwise: BlockId) {
        self.retire(condition);
        self.release_all();
        self.terminate(Terminator::Branch { condition, then, otherwise });
    }

    /// Whether an error in this step so far can be resumed from.
    pub fn may_have_resumed(&self) -> bool {
        self.resume_flag.is_some() && self.step.catch.is_some()
    }

    pub fn value(&mut self, op: Op, operands: impl IntoIterator<Item = Operand>) -> Temp {
        // Placed first, so that it shares no position with an operand.
        let position = self.vacant.pop().unwrap_or_else(|| {
            self.depth += 1;
            self.depth - 1
        });
        let temp = self.body.temps.push(position);
        self.emit(op, operands.into_iter().collect(), Some(temp));
        self.live.push(Live { temp, cleanup: None });
        temp
    }

    pub fn effect(&mut self, op: Op, operands: impl IntoIterator<Item = Operand>) {
        self.emit(op, operands.into_iter().collect(), None);
    }

    pub fn release(&mut self, temp: Temp) {
        self.effect(Op::Release, [Operand::Move(temp)]);
    }

    pub fn release_all(&mut self) {
        while let Some(last) = self.live.last() {
            self.release(last.temp);
        }
    }

    fn emit(&mut self, op: Op, operands: Operands, result: Option<Temp>) {
        for &operand in operands.iter().rev() {
            if let Operand::Move(temp) = operand {
                self.retire(temp);
            }
        }
        let on_error = op.can_raise().then(|| self.error_edge());
        let position = self.step.position;
        self.current().insts.push(Inst { op, operands, result, on_error, position });
    }

    /// Notes that a temporary has been consumed.
    fn retire(&mut self, temp: Temp) {
        let index = self.live.iter().rposition(|live| live.temp == temp).expect("a temporary is consumed once");
        self.live.remove(index);
        self.live[index..].iter_mut().for_each(|newer| newer.cleanup = None);
        self.vacant.push(self.body.temps[temp]);
    }

    /// Where an error goes from here. Instructions with the same older temporaries share the blocks that release them.
    fn error_edge(&mut self) -> BlockId {
        let shared = self.live.iter().enumerate().rev().find_map(|(index, live)| Some((index + 1, live.cleanup?)));
        let (first, mut next) = shared.unwrap_or_else(|| (0, self.catch()));
        for index in first..self.live.len() {
            let operands = Operands::from_slice(&[Operand::Move(self.live[index].temp)]);
            let release =
                Inst { op: Op::Release, operands, result: None, on_error: None, position: self.step.position };
            next = self.push_block(vec![release], Terminator::Jump(next));
            self.live[index].cleanup = Some(next);
        }
        next
    }

    fn catch(&mut self) -> BlockId {
        if let Some(catch) = self.step.catch {
            return catch;
        }
        let unwind = self.unwind.unwrap_or_else(|| self.push_block(Vec::new(), Terminator::Unwind));
        self.unwind = Some(unwind);
        let resume = self.resume_flag.map(|flag| {
            let target = self.step.resume.unwrap_or_else(|| self.new_block());
            self.step.resume = Some(target);
            (flag, target)
        });
        let catch = self.push_block(Vec::new(), Terminator::Catch { position: self.step.position, resume, unwind });
        *self.step.catch.insert(catch)
    }

    fn push_block(&mut self, insts: Vec<Inst>, terminator: Terminator) -> BlockId {
        self.body.blocks.push(Block { insts, terminator })
    }

    fn current(&mut self) -> &mut Block {
        &mut self.body.blocks[self.order[self.order.len() - 1]]
    }
}
