//! Turns an IR body into bytecode: resolves places to operands, and fuses an operation with what uses its result.

use cranelift_entity::EntityRef;
use vbsc_frontend::ir::{
    self, Assignment, BlockId, Body, Inst, Op, Passing, Place, Position, ProcId, Temp, Terminator,
};

use super::bytecode::{Bytecode, Instruction, Meaning, Opcode, Operand, Outcome, Parameter};
use super::layout::{destination, order};
use super::select::select;
use crate::script::Module;
use crate::{Arg, Engine, ErrorCode, Result};

/// The result holds the addresses of the module's constants and of the engine's cells.
pub(crate) fn assemble(engine: &Engine, module: &Module, id: ProcId, body: &Body) -> Result<Bytecode> {
    let procedure = &module.outline.procedures[id];
    let (locals, refs) = (body.locals.len() as u32, body.refs.len() as u32);
    let loans = body.blocks.values().flat_map(|block| &block.insts).filter(|inst| inst.op.lends());
    let loan_depth = loans.filter_map(|inst| inst.result).map(|loan| body.temps[loan] + 1).max().unwrap_or(0);
    let bases = u32::from(Operand::REFS) + refs + loan_depth;
    let count = body.inst_count();
    if bases > u32::from(u16::MAX) || count > i32::MAX as usize / size_of::<Instruction>() / 4 {
        return Err(ErrorCode::OUT_OF_MEMORY.into());
    }

    let mut assembler = Assembler {
        engine,
        module,
        body,
        instructions: Vec::with_capacity(count),
        meanings: Vec::with_capacity(count),
        starts: vec![None; body.blocks.len()],
        edges: Vec::with_capacity(count),
        position: Position::default(),
    };
    let order = order(body);
    for (index, &block) in order.iter().enumerate() {
        assembler.block(block, order.get(index + 1).copied());
    }
    assembler.steer(Opcode::Unwind, &[], None);
    assembler.resolve_edges();

    let by_ref = |reference: ir::Ref| {
        let index = reference.as_u32();
        Parameter::ByRef { base: Operand::REFS + index as u16, spare: locals + index }
    };
    let declared = procedure.parameters.iter().map(|parameter| match parameter.passing {
        Passing::ByVal(local) => Parameter::ByVal { slot: local.as_u32() },
        Passing::ByRef(reference) => by_ref(reference),
    });
    let is_top_level = procedure.kind == ir::ProcedureKind::TopLevel;
    Ok(Bytecode {
        instructions: assembler.instructions,
        meanings: assembler.meanings,
        parameters: if is_top_level { body.refs.keys().map(by_ref).collect() } else { declared.collect() },
        lasting_slots: locals + refs,
        slots: locals + refs + body.temp_depth(),
        bases,
        me: body.me.map(ir::Local::as_u32),
        result: body.result.map(ir::Local::as_u32),
        is_visible: procedure.scope.is_some() && !is_top_level,
        procedure: id,
        unit: procedure.unit,
    })
}

struct Assembler<'a> {
    engine: &'a Engine,
    module: &'a Module,
    body: &'a Body,
    instructions: Vec<Instruction>,
    meanings: Vec<Meaning>,
    /// The first instruction of each block that has been placed.
    starts: Vec<Option<u32>>,
    edges: Vec<Edges>,
    position: Position,
}

/// Where an instruction can lead, besides the next.
#[derive(Clone, Copy)]
struct Edges {
    jump: Option<BlockId>,
    on_error: Option<BlockId>,
}

/// Whether `inst` consumes `temp` and has no other operand.
fn takes_only(inst: &Inst, temp: Option<Temp>) -> bool {
    temp.is_some_and(|temp| *inst.operands == [ir::Operand::Move(temp)])
}

impl Assembler<'_> {
    fn block(&mut self, id: BlockId, next: Option<BlockId>) {
        self.starts[id.index()] = Some(self.instructions.len() as u32);
        let block = &self.body.blocks[id];
        let is_tested = |inst: &Inst| match block.terminator {
            Terminator::Branch { condition, .. } => inst.result == Some(condition),
            _ => false,
        };
        let mut rest = &block.insts[..];
        while let [inst, after @ ..] = rest {
            self.position = inst.position;
            rest = after;
            match (inst.op, after) {
                (Op::Store(place, assignment), _) => {
                    let outcome = Outcome::Store(self.place(place), assignment);
                    self.operation(&Inst { op: Op::Copy, ..inst.clone() }, outcome, inst.on_error);
                }
                (op, _) if op.lends() => {
                    let loan = inst.result.expect("a loan is a result");
                    let outcome = Outcome::Loan(self.place(Place::Temp(loan)), self.loan_base(loan));
                    self.operation(inst, outcome, inst.on_error);
                }
                (_, []) if is_tested(inst) => return self.branch(inst, inst.on_error, &block.terminator, next),
                (_, [truth]) if truth.op == Op::Truth && takes_only(truth, inst.result) && is_tested(truth) => {
                    return self.branch(inst, inst.on_error.or(truth.on_error), &block.terminator, next);
                }
                (_, [store @ Inst { op: Op::Store(place, assignment), .. }, after @ ..])
                    if takes_only(store, inst.result) && store.position == inst.position =>
                {
                    if let (Op::ForStep, Assignment::Let | Assignment::Copy) = (inst.op, assignment) {
                        self.for_next(inst, *place, after, &block.terminator);
                    }
                    let outcome = Outcome::Store(self.place(*place), *assignment);
                    self.operation(inst, outcome, inst.on_error.or(store.on_error));
                    rest = after;
                }
                _ => {
                    let define = |temp| Outcome::Define(self.place(Place::Temp(temp)));
                    self.operation(inst, inst.result.map_or(Outcome::Discard, define), inst.on_error);
                }
            }
        }
        self.terminator(&block.terminator, next);
    }

    fn terminator(&mut self, terminator: &Terminator, next: Option<BlockId>) {
        match *terminator {
            // An expectation only guards an optimisation, so its other side is always right.
            Terminator::Jump(target) | Terminator::Expect { otherwise: target, .. } => self.jump(target, next),
            Terminator::Branch { condition, .. } => {
                let operands = [ir::Operand::Move(condition)].into_iter().collect();
                let test = Inst { op: Op::Truth, operands, result: None, on_error: None, position: self.position };
                self.branch(&test, None, terminator, next);
            }
            Terminator::Catch { position, resume, unwind } => {
                self.position = position;
                let mode = resume.map_or(Operand::UNUSED, |(mode, _)| self.place(Place::Local(mode)));
                self.steer(Opcode::Catch, &[Operand::UNUSED, mode], Some(unwind));
                if let Some((_, target)) = resume {
                    self.steer(Opcode::Loop, &[], Some(target));
                }
            }
            Terminator::Return => self.steer(Opcode::Return, &[], None),
            Terminator::Unwind => self.steer(Opcode::Unwind, &[], None),
        }
    }

    fn is_placed(&self, block: BlockId) -> bool {
        self.starts[destination(self.body, block).index()].is_some()
    }

    fn jump(&mut self, target: BlockId, next: Option<BlockId>) {
        let target = destination(self.body, target);
        match &self.body.blocks[target] {
            _ if Some(target) == next => {}
            ir::Block { insts, terminator: Terminator::Return } if insts.is_empty() => {
                self.steer(Opcode::Return, &[], None);
            }
            _ => self.steer(if self.is_placed(target) { Opcode::Loop } else { Opcode::Jump }, &[], Some(target)),
        }
    }

    /// Branches on the truth of what `test` gives. It only jumps forwards, so that every cycle can be stopped.
    fn branch(&mut self, test: &Inst, on_error: Option<BlockId>, terminator: &Terminator, next: Option<BlockId>) {
        let &Terminator::Branch { then, otherwise, .. } = terminator else { unreachable!("only a branch has a test") };
        let falls_to_then =
            self.is_placed(then) || (Some(destination(self.body, then)) == next && !self.is_placed(otherwise));
        let (sense, taken, other) = if falls_to_then { (false, otherwise, then) } else { (true, then, otherwise) };
        let index = self.instructions.len();
        let meaning = self.meaning(test, Outcome::Branch);
        let jump = Some(taken).filter(|&taken| !self.is_placed(taken));
        self.push(select(self.module, test, &meaning, sense), meaning, Edges { jump, on_error });
        self.jump(other, next.filter(|_| jump.is_some()));
        if jump.is_none() {
            self.instructions[index].jump = ((self.instructions.len() - index) * size_of::<Instruction>()) as i32;
            self.jump(taken, None);
        }
    }

    /// Puts a `ForNext` before a `ForStep` whose result is stored in `counter` and then tested.
    fn for_next(&mut self, step: &Inst, counter: Place, after: &[Inst], terminator: &Terminator) {
        let body = self.body;
        let (after, terminator) = match (after, terminator) {
            ([], &Terminator::Jump(header)) => {
                let header = &body.blocks[destination(body, header)];
                (&header.insts[..], &header.terminator)
            }
            same => same,
        };
        let ([test], &Terminator::Branch { condition, then, .. }) = (after, terminator) else { return };
        let counter = ir::Operand::Borrow(counter);
        if let (Op::ForTest, &[tested, limit, by]) = (test.op, &*test.operands)
            && (tested, test.result) == (counter, Some(condition))
            && *step.operands == [counter, by]
        {
            self.steer(Opcode::ForNext, &[counter, limit, by].map(|operand| self.operand(operand)), Some(then));
        }
    }

    fn operation(&mut self, inst: &Inst, outcome: Outcome, on_error: Option<BlockId>) {
        let meaning = self.meaning(inst, outcome);
        self.push(select(self.module, inst, &meaning, true), meaning, Edges { jump: None, on_error });
    }

    fn steer(&mut self, opcode: Opcode, operands: &[Operand], jump: Option<BlockId>) {
        self.push(Instruction::new(opcode, operands), self.no_meaning(), Edges { jump, on_error: None });
    }

    fn meaning(&self, inst: &Inst, outcome: Outcome) -> Meaning {
        Meaning {
            op: Some(inst.op),
            target: inst.op.target().map_or(Operand::UNUSED, |place| self.place(place)),
            operands: inst.operands.iter().map(|&operand| self.operand(operand)).collect(),
            moves: inst.operands.iter().any(|operand| matches!(operand, ir::Operand::Move(_))),
            outcome,
            ..self.no_meaning()
        }
    }

    fn no_meaning(&self) -> Meaning {
        Meaning {
            op: None,
            target: Operand::UNUSED,
            operands: Default::default(),
            moves: false,
            outcome: Outcome::Discard,
            on_error: 0,
            position: self.position,
            last_field: Default::default(),
        }
    }

    fn push(&mut self, instruction: Instruction, meaning: Meaning, edges: Edges) {
        self.instructions.push(Instruction { index: self.instructions.len() as u32, ..instruction });
        self.meanings.push(meaning);
        self.edges.push(edges);
    }

    /// An instruction without an error edge gets the final `Unwind`.
    fn resolve_edges(&mut self) {
        let start =
            |block| self.starts[destination(self.body, block).index()].expect("every reachable block is placed");
        let last = self.instructions.len() as u32 - 1;
        for (index, &Edges { jump, on_error }) in self.edges.iter().enumerate() {
            self.meanings[index].on_error = on_error.map_or(last, start);
            if let Some(target) = jump {
                self.instructions[index].jump = (start(target) as i32 - index as i32) * size_of::<Instruction>() as i32;
            }
        }
    }

    fn operand(&self, operand: ir::Operand) -> Operand {
        match operand {
            ir::Operand::Const(constant) => Operand::absolute(&self.module.constants[constant], Arg::CONSTANT),
            ir::Operand::Borrow(place) => self.place(place),
            ir::Operand::Move(temp) => Operand { kind: Arg::MOVED as u8, ..self.place(Place::Temp(temp)) },
        }
    }

    fn place(&self, place: Place) -> Operand {
        let body = self.body;
        match place {
            Place::Local(local) => {
                let kind = if body.me == Some(local) { Arg::CONSTANT } else { Arg::VARIABLE };
                Operand::new(Operand::SLOTS, local.as_u32(), kind)
            }
            Place::Temp(temp) => {
                Operand::new(Operand::SLOTS, body.temp_index(temp).0 + body.refs.len() as u32, Arg::TEMPORARY)
            }
            Place::Ref(reference) => Operand::new(Operand::REFS + reference.as_u32() as u16, 0, Arg::VARIABLE),
            Place::Global(name) => {
                Operand::absolute(&self.engine.globals.cell(&self.module.names[name]).variable, Arg::VARIABLE)
            }
            Place::Field(local, field) if body.me == Some(local) => {
                Operand::new(Operand::FIELDS, field.as_u32(), Arg::VARIABLE)
            }
            Place::Field(..) => unreachable!("lowering only uses the fields of `Me`"),
            Place::Lent(loan) => Operand::new(self.loan_base(loan), 0, Arg::VARIABLE),
        }
    }

    fn loan_base(&self, loan: Temp) -> u16 {
        Operand::REFS + (self.body.refs.len() as u32 + self.body.temps[loan]) as u16
    }
}
