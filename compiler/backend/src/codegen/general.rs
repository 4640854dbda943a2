//! The general track: code for any values, which keeps everything in the frame and calls the runtime for each step.
//!
//! It is all that cold code gets. In hot code it is where the fast track goes when a test fails or an error is raised,
//! until the next loop header takes it back.

use cranelift_codegen::ir::condcodes::IntCC;
use cranelift_codegen::ir::{Block, InstBuilder, Value};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;
use vbsc_frontend::ir::{
    BlockId, Body, Expectation, FrameIndex, Inst, Local, Op, Operand, Place, Position, Terminator,
};
use vbsc_runtime::Tag;
use vbsc_runtime::compiled::{EntryPoint, FAILED, pack_position};
use vbsc_runtime::object::ObjectKey;
use vbsc_runtime::script::CellKey;

use super::frame::Frame;
use super::parts::{PartId, Parts, choose};
use super::runtime_call::operand_kind;
use crate::members::ErrMember;

/// Just before an instruction of a block, or its terminator.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Point {
    pub block: BlockId,
    pub index: usize,
}

impl From<BlockId> for Point {
    fn from(block: BlockId) -> Point {
        Point { block, index: 0 }
    }
}

/// Code is made only for the points that something has asked to go to.
#[derive(Default)]
pub struct GeneralTrack {
    labels: FxHashMap<Point, Block>,
    pending: Vec<Point>,
    /// Where to go instead of these loop headers, to rejoin the fast track.
    pub rejoins: FxHashMap<BlockId, Block>,
    /// The code that all `Catch`es of one unit with the same way out share. It takes the position.
    catches: FxHashMap<(BlockId, u32), Block>,
}

impl GeneralTrack {
    pub fn label(&mut self, frame: &mut Frame<'_>, point: Point) -> Block {
        *self.labels.entry(point).or_insert_with(|| {
            self.pending.push(point);
            frame.asm.new_block(true)
        })
    }

    pub fn target(&mut self, frame: &mut Frame<'_>, block: BlockId) -> Block {
        self.rejoins.get(&block).copied().unwrap_or_else(|| self.label(frame, block.into()))
    }

    /// Finishes the procedure's own function.
    pub fn emit_main(mut self, frame: &mut Frame<'_>, parts: &Parts) {
        let dispatcher = (parts.entries.len() > 1).then(|| {
            let (dispatcher, entries) = (frame.asm.new_block(true), self.entries(frame, parts, PartId::MAIN));
            parts.emit_dispatcher(frame, dispatcher, &entries);
            dispatcher
        });
        self.emit_pending(frame, parts, PartId::MAIN, dispatcher);
    }

    pub fn emit_part(mut self, frame: &mut Frame<'_>, parts: &Parts, part: PartId, destination: Value) {
        let entries = self.entries(frame, parts, part);
        choose(&mut frame.asm, destination, &entries);
        self.emit_pending(frame, parts, part, None);
    }

    fn entries(&mut self, frame: &mut Frame<'_>, parts: &Parts, part: PartId) -> Vec<Block> {
        let entry = |&point: &Point| match point.index {
            0 => self.target(frame, point.block),
            _ => self.label(frame, point),
        };
        parts.entries[part].iter().map(entry).collect()
    }

    /// A point of another part is reached through the dispatcher: by a jump if it is here, or else by returning to it.
    fn emit_pending(&mut self, frame: &mut Frame<'_>, parts: &Parts, part: PartId, dispatcher: Option<Block>) {
        while let Some(start) = self.pending.pop() {
            frame.asm.goto(self.labels[&start]);
            if parts.owner(start) == part {
                self.emit_from(frame, parts, start);
                continue;
            }
            let destination = frame.asm.int(parts.destination(start));
            match dispatcher {
                Some(dispatcher) => frame.asm.jump(dispatcher, &[destination]),
                None => _ = frame.asm.ins().return_(&[destination]),
            }
        }
    }

    fn emit_from(&mut self, frame: &mut Frame<'_>, parts: &Parts, from: Point) {
        let Point { block, index: start } = from;
        let code = &frame.function.body.blocks[block];
        for (index, inst) in code.insts.iter().enumerate().skip(start) {
            if let Some(failed) = emit_inst(frame, block, inst) {
                let handler = self.target(frame, inst.on_error.expect("what can fail has an error edge"));
                frame.asm.leave_if(failed, handler);
            }
            let next = Point { block, index: index + 1 };
            if self.labels.contains_key(&next) || parts.owner(next) != parts.owner(from) {
                let next = self.label(frame, next);
                return frame.asm.jump(next, &[]);
            }
        }
        match code.terminator {
            Terminator::Jump(target) => {
                let target = self.target(frame, target);
                frame.asm.jump(target, &[]);
            }
            Terminator::Branch { condition, then, otherwise } => {
                let address = frame.temp(condition);
                let truth = frame.asm.load(address.payload());
                self.branch(frame, truth, then, otherwise);
            }
            Terminator::Catch { position, resume, unwind } => self.catch(frame, block, position, resume, unwind),
            Terminator::Expect { expectation, then, otherwise } => {
                self.expect(frame, block, expectation, then, otherwise)
            }
            Terminator::Return => leave(frame, true),
            Terminator::Unwind => leave(frame, false),
        }
    }

    fn branch(&mut self, frame: &mut Frame<'_>, condition: Value, then: BlockId, otherwise: BlockId) {
        let [then, otherwise] = [then, otherwise].map(|block| self.target(frame, block));
        frame.asm.branch(condition, then, otherwise);
    }

    fn catch(
        &mut self,
        frame: &mut Frame<'_>,
        block: BlockId,
        position: Position,
        resume: Option<(Local, BlockId)>,
        unwind: BlockId,
    ) {
        let unit = frame.unit(block).as_u32();
        let position = frame.asm.int(pack_position(position));
        let call = |frame: &mut Frame<'_>, position, flag: Option<Local>| {
            let flag = flag.map(|flag| frame.local(flag));
            let is_resuming = match flag {
                Some(flag) => frame.asm.load(flag.payload()),
                None => frame.asm.int(0),
            };
            let unit = frame.asm.int(unit.into());
            frame.asm.ask_runtime(EntryPoint::Catch, &[frame.context, unit, position, is_resuming])
        };
        if let Some((flag, target)) = resume {
            let is_trapped = call(frame, position, Some(flag));
            return self.branch(frame, is_trapped, target, unwind);
        }
        if let Some(&shared) = self.catches.get(&(unwind, unit)) {
            return frame.asm.jump(shared, &[position]);
        }
        let shared = frame.asm.new_block(true);
        self.catches.insert((unwind, unit), shared);
        frame.asm.jump(shared, &[position]);
        frame.asm.goto(shared);
        let position = frame.asm.parameter(shared, frame.asm.type_of(position));
        call(frame, position, None);
        let unwind = self.target(frame, unwind);
        frame.asm.jump(unwind, &[]);
    }

    fn expect(
        &mut self,
        frame: &mut Frame<'_>,
        block: BlockId,
        expectation: Expectation,
        then: BlockId,
        otherwise: BlockId,
    ) {
        let unexpected = self.target(frame, otherwise);
        let holds = match expectation {
            Expectation::Binding(name, procedure) => {
                frame
                    .hides_nothing(block)
                    .into_iter()
                    .for_each(|is_clear| frame.asm.leave_unless(is_clear, unexpected));
                frame.is_bound_as(name, CellKey::procedure(procedure))
            }
            Expectation::Instance(place, class) => holds_key(frame, place, ObjectKey::compiled(class), unexpected),
            Expectation::Reference(place, id) => holds_key(frame, place, ObjectKey::reference(id), unexpected),
        };
        self.branch(frame, holds, then, otherwise);
    }
}

/// Whether the object in a place has a key. Goes to `no_object` if there is none.
fn holds_key(frame: &mut Frame<'_>, place: Place, key: ObjectKey, no_object: Block) -> Value {
    let address = frame.address(place);
    let tag = frame.asm.load(address.tag());
    let is_object = frame.asm.compare(IntCC::Equal, tag, Tag::Object as i64);
    frame.asm.leave_unless(is_object, no_object);
    let object = frame.asm.load(address.payload());
    frame.has_key(object, key)
}

/// Gives whether the instruction failed, if it can.
fn emit_inst(frame: &mut Frame<'_>, block: BlockId, inst: &Inst) -> Option<Value> {
    let (target, contents) = match (inst.op, &inst.operands[..], inst.result) {
        (Op::Open(local), [], _) => (frame.local(local), [frame.asm.int(0); 2]),
        (Op::Open(local), &[Operand::Move(temp)], _) => {
            let from = frame.temp(temp);
            (frame.local(local), [frame.asm.load(from.tag()), frame.asm.load(from.payload())])
        }
        (Op::Close(local), _, Some(result)) => {
            let from = frame.local(local);
            (frame.temp(result), [frame.asm.load(from.tag()), frame.asm.load(from.payload())])
        }
        (_, _, Some(result)) if ErrMember::used_by(frame.program.outline, inst) == Some(ErrMember::Number) => {
            (frame.temp(result), [frame.asm.tag(Tag::Long), frame.err_number()])
        }
        (_, _, None) if ErrMember::used_by(frame.program.outline, inst) == Some(ErrMember::Clear) => {
            return frame.asm.call_runtime(EntryPoint::ClearErr, &[frame.context]);
        }
        _ => {
            let operands: SmallVec<[Value; 8]> =
                inst.operands.iter().map(|&operand| argument(frame, operand)).collect();
            let target = inst.op.target().map(|place| frame.address(place));
            return frame.call_for(block, inst, &operands, target, frame.program.outline.is_open);
        }
    };
    frame.asm.store_variant(contents, target);
    None
}

fn argument(frame: &mut Frame<'_>, operand: Operand) -> Value {
    let address = match operand {
        Operand::Const(constant) => frame.constant(constant),
        Operand::Borrow(place) => frame.address(place),
        Operand::Move(temp) => frame.temp(temp),
    };
    let tagged = address.plus(operand_kind(frame, operand));
    frame.asm.pointer(tagged)
}

/// Releases the locals, and returns the result or that an error is pending.
fn leave(frame: &mut Frame<'_>, succeeded: bool) {
    let Body { result, me, .. } = frame.function.body;
    let empty = [frame.asm.int(0); 2];
    let mut returned = [frame.asm.int(if succeeded { Tag::Empty as i64 } else { FAILED }), empty[1]];
    if let Some(result) = result.filter(|_| succeeded) {
        let address = frame.local(result);
        returned = [frame.asm.load(address.tag()), frame.asm.load(address.payload())];
        frame.asm.store_variant(empty, address);
    }
    if let Some(me) = me {
        let address = frame.local(me);
        frame.asm.store_variant(empty, address);
    }
    let activation = frame.activation(Body::ENTRY).map_or(empty[0], |record| frame.asm.pointer(record));
    let locals = frame.value_pointer(FrameIndex(0));
    let count = frame.asm.int(frame.function.own_locals as i64);
    frame.asm.call_runtime(EntryPoint::Leave, &[frame.context, locals, count, activation]);
    frame.asm.ins().return_(&returned);
}
