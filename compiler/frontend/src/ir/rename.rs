//! Copies code into another body.

use super::{Block, BlockId, Expectation, Inst, Local, Op, Operand, Place, Ref, Temp, Terminator};

/// What each entity of one body becomes in another.
pub trait Rename {
    fn local(&self, local: Local) -> Local;
    fn temp(&self, temp: Temp) -> Temp;
    fn reference(&self, reference: Ref) -> Place;
    fn block(&self, block: BlockId) -> BlockId;

    fn apply(&self, block: &Block) -> Block {
        let insts = block.insts.iter().map(|inst| Inst {
            op: op(self, inst.op),
            operands: inst.operands.iter().map(|&each| operand(self, each)).collect(),
            result: inst.result.map(|temp| self.temp(temp)),
            on_error: inst.on_error.map(|target| self.block(target)),
            position: inst.position,
        });
        Block { insts: insts.collect(), terminator: terminator(self, &block.terminator) }
    }
}

fn place(names: &(impl Rename + ?Sized), place: Place) -> Place {
    match place {
        Place::Local(local) => Place::Local(names.local(local)),
        Place::Temp(temp) => Place::Temp(names.temp(temp)),
        Place::Ref(reference) => names.reference(reference),
        Place::Global(_) => place,
        Place::Field(owner, field) => Place::Field(names.local(owner), field),
        Place::Lent(loan) => Place::Lent(names.temp(loan)),
    }
}

fn operand(names: &(impl Rename + ?Sized), operand: Operand) -> Operand {
    match operand {
        Operand::Const(_) => operand,
        Operand::Borrow(borrowed) => Operand::Borrow(place(names, borrowed)),
        Operand::Move(temp) => Operand::Move(names.temp(temp)),
    }
}

fn op(names: &(impl Rename + ?Sized), mut op: Op) -> Op {
    op.target_mut().into_iter().for_each(|target| *target = place(names, *target));
    op.locals_mut().for_each(|local| *local = names.local(*local));
    op
}

fn terminator(names: &(impl Rename + ?Sized), terminator: &Terminator) -> Terminator {
    match *terminator {
        Terminator::Jump(target) => Terminator::Jump(names.block(target)),
        Terminator::Branch { condition, then, otherwise } => Terminator::Branch {
            condition: names.temp(condition),
            then: names.block(then),
            otherwise: names.block(otherwise),
        },
        Terminator::Catch { position, resume, unwind } => Terminator::Catch {
            position,
            resume: resume.map(|(flag, target)| (names.local(flag), names.block(target))),
            unwind: names.block(unwind),
        },
        Terminator::Expect { expectation, then, otherwise } => Terminator::Expect {
            expectation: match expectation {
                Expectation::Binding(..) => expectation,
                Expectation::Instance(tested, class) => Expectation::Instance(place(names, tested), class),
                Expectation::Reference(tested, procedure) => Expectation::Reference(place(names, tested), procedure),
            },
            then: names.block(then),
            otherwise: names.block(otherwise),
        },
        Terminator::Return | Terminator::Unwind => terminator.clone(),
    }
}
