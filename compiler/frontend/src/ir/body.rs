//! A procedure's code: blocks of instructions, their operands, and who owns what.
//!
//! # Ownership
//!
//! A [`Temp`] is defined by one instruction and owns its value. On every path from there, error edges included, it
//! is consumed exactly once: by an [`Operand::Move`], which [`Op::Release`] also uses. An instruction consumes what it
//! moves whether or not it raises, and defines its result only if it does not. Any other operand is borrowed for the
//! length of its instruction, and a place is read when the instruction runs, not when the expression names it.
//!
//! Locals start Empty. Leaving the body releases them in order, except the result, which `Return` hands over.
//!
//! # Loans
//!
//! [`Op::Lend`] and [`Op::Locate`] define a temporary that is a loan. It keeps a location valid, [`Place::Lent`]
//! names that location, and releasing the temporary ends the loan. Nothing else may use it.
//!
//! # Errors
//!
//! An instruction that can raise has an error edge. The edge leads, through blocks that only release temporaries,
//! to a [`Terminator::Catch`].

use cranelift_entity::{EntityRef, PrimaryMap};
use serde::{Deserialize, Serialize};
use smallvec::SmallVec;

use super::{BlockId, ClassId, ConstId, FieldId, Local, NameId, Op, Position, ProcId, Ref, Temp};

#[derive(Clone, Debug, Default)]
pub struct Body {
    /// Locals that lowering made for itself, such as a loop's limit, have no name.
    pub locals: PrimaryMap<Local, Option<NameId>>,
    /// ByRef parameters, or the captures of late text.
    pub refs: PrimaryMap<Ref, NameId>,
    /// Each temporary's position after the locals in the frame. Two that are never live together may share one.
    pub temps: PrimaryMap<Temp, u32>,
    /// Holds the receiver, and keeps it alive, in a member of a class. Never written.
    pub me: Option<Local>,
    /// What the body returns. Without one it returns Empty.
    pub result: Option<Local>,
    /// Execution starts at [`Body::ENTRY`], which no edge leads to.
    pub blocks: PrimaryMap<BlockId, Block>,
}

#[derive(Clone, Debug)]
pub struct Block {
    pub insts: Vec<Inst>,
    pub terminator: Terminator,
}

#[derive(Clone, Debug)]
pub struct Inst {
    pub op: Op,
    /// Laid out as the [`Op`] describes.
    pub operands: SmallVec<[Operand; 2]>,
    /// A call made as a statement has none; every other operation that gives a value has one.
    pub result: Option<Temp>,
    pub on_error: Option<BlockId>,
    /// The statement that this is part of.
    pub position: Position,
}

/// Somewhere that holds a value.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Place {
    Local(Local),
    Temp(Temp),
    Ref(Ref),
    /// The variable in a name's cell. Lowering uses this only for a name that it knows to be a global variable.
    Global(NameId),
    /// A field of the instance in a local. Lowering only uses [`Body::me`].
    Field(Local, FieldId),
    /// The location that a loan keeps valid.
    Lent(Temp),
}

/// An input. As an argument of a call, a borrowed place is passed by reference, so lowering copies `(x)` into a
/// temporary first; the callee may write a temporary, and gets a scratch copy of a constant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Operand {
    Const(ConstId),
    Borrow(Place),
    Move(Temp),
}

#[derive(Clone, Debug)]
pub enum Terminator {
    Jump(BlockId),
    /// Consumes a temporary that holds a Boolean: the result of [`Op::Truth`], [`Op::Case`] or a loop's test.
    Branch {
        condition: Temp,
        then: BlockId,
        otherwise: BlockId,
    },
    /// Records the position of the pending error, unless a callee has. If the local in `resume` holds True and the
    /// error can be trapped, stores it in `Err` and goes to the block beside it; otherwise goes to `unwind`.
    Catch {
        position: Position,
        resume: Option<(Local, BlockId)>,
        unwind: BlockId,
    },
    /// Tests what the optimiser expects. Lowering makes none.
    Expect {
        expectation: Expectation,
        then: BlockId,
        otherwise: BlockId,
    },
    Return,
    /// Leaves the body with the error still pending.
    Unwind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Expectation {
    /// The name still means this procedure.
    Binding(NameId, ProcId),
    /// The place holds an instance of this class.
    Instance(Place, ClassId),
    /// The place holds what `GetRef` gives for this procedure.
    Reference(Place, ProcId),
}

/// A position in a frame of values: the locals, then the temporaries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct FrameIndex(pub u32);

impl Body {
    pub const ENTRY: BlockId = BlockId(0);

    pub fn local_index(&self, local: Local) -> FrameIndex {
        FrameIndex(local.index() as u32)
    }

    pub fn temp_index(&self, temp: Temp) -> FrameIndex {
        FrameIndex(self.locals.len() as u32 + self.temps[temp])
    }

    /// How many frame positions the temporaries take.
    pub fn temp_depth(&self) -> u32 {
        self.temps.values().map(|position| position + 1).max().unwrap_or(0)
    }

    pub fn inst_count(&self) -> usize {
        self.blocks.values().map(|block| block.insts.len() + 1).sum()
    }
}

impl Place {
    /// The local that this is, or is a field of.
    pub fn local(self) -> Option<Local> {
        match self {
            Place::Local(local) | Place::Field(local, _) => Some(local),
            Place::Temp(_) | Place::Ref(_) | Place::Global(_) | Place::Lent(_) => None,
        }
    }
}

impl Operand {
    /// Where the value is, unless it is a constant.
    pub fn place(self) -> Option<Place> {
        match self {
            Operand::Const(_) => None,
            Operand::Borrow(place) => Some(place),
            Operand::Move(temp) => Some(Place::Temp(temp)),
        }
    }
}

impl Terminator {
    /// The place that this looks at.
    pub fn place(&self) -> Option<Place> {
        match *self {
            Terminator::Branch { condition, .. } => Some(Place::Temp(condition)),
            Terminator::Catch { resume, .. } => resume.map(|(flag, _)| Place::Local(flag)),
            Terminator::Expect { expectation: Expectation::Instance(place, _), .. }
            | Terminator::Expect { expectation: Expectation::Reference(place, _), .. } => Some(place),
            Terminator::Expect { .. } | Terminator::Jump(_) | Terminator::Return | Terminator::Unwind => None,
        }
    }

    /// The blocks that this can go to.
    pub fn successors(&self) -> impl DoubleEndedIterator<Item = BlockId> + use<> {
        let targets = match *self {
            Terminator::Jump(target) => [Some(target), None],
            Terminator::Branch { then, otherwise, .. } | Terminator::Expect { then, otherwise, .. } => {
                [Some(then), Some(otherwise)]
            }
            Terminator::Catch { resume, unwind, .. } => [resume.map(|(_, target)| target), Some(unwind)],
            Terminator::Return | Terminator::Unwind => [None, None],
        };
        targets.into_iter().flatten()
    }
}
