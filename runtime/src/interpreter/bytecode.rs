//! The instruction set.
//!
//! # Frames
//!
//! A frame is an array of slots: the locals, a spare for each ByRef parameter that is given a constant, and the
//! temporaries. A temporary that is not live never holds anything that needs releasing.
//!
//! After the slots comes an array of bases, each an address. Every operand is a base and an offset, so that a slot, a
//! constant, a global, a field, a ByRef parameter and a lent element all cost the same to reach.

use std::cell::Cell;

use smallvec::SmallVec;
use vbsc_frontend::ir::{Assignment, Op, Position, ProcId, UnitId};

use crate::{Arg, Tag, Variable};

/// One procedure.
pub(crate) struct Bytecode {
    pub instructions: Vec<Instruction>,
    /// What each instruction means in full.
    pub meanings: Vec<Meaning>,
    pub parameters: Box<[Parameter]>,
    /// The slots of the locals and spares, which come before those of the temporaries.
    pub lasting_slots: u32,
    pub slots: u32,
    pub bases: u32,
    pub me: Option<u32>,
    pub result: Option<u32>,
    /// Whether late text can see the procedure's variables.
    pub is_visible: bool,
    pub procedure: ProcId,
    pub unit: UnitId,
}

/// For late text, each capture is a ByRef parameter.
#[derive(Clone, Copy)]
pub(crate) enum Parameter {
    ByVal { slot: u32 },
    ByRef { base: u16, spare: u32 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(C, packed(4))]
pub(crate) struct Operand {
    pub offset: usize,
    pub base: u16,
    /// As in [`Arg`].
    pub kind: u8,
}

impl Operand {
    /// The base that is the first slot.
    pub const SLOTS: u16 = 0;
    /// The base that is zero, for constants and globals.
    pub const ABSOLUTE: u16 = 1;
    /// The base that is the first field of `Me`.
    pub const FIELDS: u16 = 2;
    /// From here come a base for each ByRef parameter, and then one for each loan.
    pub const REFS: u16 = 3;

    pub const UNUSED: Operand = Operand { offset: 0, base: Operand::ABSOLUTE, kind: Arg::CONSTANT as u8 };

    pub fn new(base: u16, index: u32, kind: usize) -> Operand {
        Operand { offset: index as usize * size_of::<Variable>(), base, kind: kind as u8 }
    }

    pub fn absolute<T>(target: &T, kind: usize) -> Operand {
        Operand { offset: std::ptr::from_ref(target).expose_provenance(), base: Operand::ABSOLUTE, kind: kind as u8 }
    }

    #[inline(always)]
    pub fn is_moved(&self) -> bool {
        self.kind == Arg::MOVED as u8
    }
}

/// A set of [`Tag`]s.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Tags(u32);

impl Tags {
    pub const NUMBERS: Tags = Tags(1 << Tag::Integer as u32 | 1 << Tag::Long as u32 | 1 << Tag::Double as u32);
    const OBJECTS: Tags = Tags(1 << Tag::Object as u32 | 1 << Tag::Nothing as u32);
    const NOT_ARRAYS: Tags = Tags((1 << Tag::Array as u32) - 1);

    /// What an assignment stores as it is, and copying merely counts.
    pub fn stored_by(assignment: Assignment) -> Tags {
        match assignment {
            Assignment::Let => Tags(Tags::NOT_ARRAYS.0 & !Tags::OBJECTS.0),
            Assignment::Set => Tags::OBJECTS,
            Assignment::Copy => Tags::NOT_ARRAYS,
        }
    }

    #[inline(always)]
    pub fn contains(self, tag: Tag) -> bool {
        self.0 >> tag as u32 & 1 != 0
    }
}

/// The shortcuts. A "number" is Empty, an Integer, a Long or a Double; a "whole" is one that is not a Double.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(u8)]
pub(crate) enum Opcode {
    /// No shortcut.
    General,
    /// `a = b`, if `accepts` has b's subtype.
    Copy,
    /// `a = b`, likewise, and b is left Empty.
    Move,
    /// `a = Empty`, whatever it held.
    Release,
    /// `a = b + c`, for numbers.
    Add,
    /// `a = b - c`, for numbers.
    Subtract,
    /// `a = b * c`, for numbers.
    Multiply,
    /// `a = b / c`, for numbers.
    Divide,
    /// `a = b \ c`, for numbers without a fraction.
    IntegerDivide,
    /// `a = b Mod c`, likewise.
    Modulo,
    /// `a = b And c`, for two Booleans, or Integers and Longs.
    And,
    /// `a = b Or c`, likewise.
    Or,
    /// `a = b Xor c`, likewise.
    Xor,
    /// `a = Not b`, for a Boolean, an Integer or a Long.
    Not,
    /// Gives a whether the order of b and c is in `orders`, for two numbers or two strings.
    Compare,
    /// `a = b Is Nothing`, for an object.
    IsNothing,
    /// `a = b(c)`, for an array, if `accepts` has the element's subtype.
    Element,
    /// `a = b(c, d)`, likewise.
    Element2,
    /// `b(c) = a`, for an unshared array, if `accepts` has a's subtype.
    SetElement,
    /// `b(c, d) = a`, likewise.
    SetElement2,
    /// Lends the element `b(c)` of an unshared array to a and the base of d.
    LendElement,
    /// `a = b.Field`, for an instance, if `accepts` has the field's subtype.
    Field,
    /// `b.Field = a`, likewise.
    SetField,
    /// Gives a the element of the array b at the cursor c, if `accepts` has its subtype.
    EachElement,
    /// Calls a procedure of this module. Always finishes.
    Call,
    /// Calls whatever a name means. Always finishes.
    CallByName,
    /// Calls a built-in function with the right number of arguments. Always finishes.
    Builtin,
    /// Uses a member of an object. Always finishes.
    Member,
    /// Jumps if the Boolean b is `sense`.
    JumpIf,
    /// Jumps if the Boolean b is not `sense`.
    JumpIfNot,
    /// Jumps if the order of b and c is in `orders`, for two numbers or two strings.
    JumpIfOrdered,
    /// Jumps if `b Is Nothing` is `sense`, for an object.
    JumpIfNothing,
    /// Jumps if whether the counter a is within the limit b, given the step c, is `sense`, for wholes.
    ForTest,
    /// If `a + c` is within the limit b, stores it in a and jumps back to the body. The general form follows.
    ForNext,
    /// Moves the cursor c over the array b, and jumps if whether there is an element is `sense`.
    EachAdvance,
    /// Jumps forwards.
    Jump,
    /// Jumps anywhere, unless the script is being stopped.
    Loop,
    /// Traps the pending error if b is True; otherwise jumps.
    Catch,
    /// Leaves with the result.
    Return,
    /// Leaves with the pending error.
    Unwind,
}

#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub(crate) struct Instruction {
    pub opcode: Opcode,
    /// A set of [`Instruction::LESS`], [`Instruction::EQUAL`] and [`Instruction::GREATER`].
    pub orders: u8,
    pub sense: bool,
    /// In bytes, from this instruction.
    pub jump: i32,
    pub accepts: Tags,
    pub a: Operand,
    pub b: Operand,
    pub c: Operand,
    pub d: Operand,
    /// This instruction's position, and so its meaning's.
    pub index: u32,
}

impl Instruction {
    pub const LESS: u8 = 1;
    pub const EQUAL: u8 = 2;
    pub const GREATER: u8 = 4;

    /// An instruction with its first operands.
    #[inline(always)]
    pub fn new(opcode: Opcode, operands: &[Operand]) -> Instruction {
        let operand = |index| operands.get(index).copied().unwrap_or(Operand::UNUSED);
        let (a, b, c, d) = (operand(0), operand(1), operand(2), operand(3));
        Instruction { opcode, orders: 0, sense: true, jump: 0, accepts: Tags::NUMBERS, a, b, c, d, index: 0 }
    }

    #[inline(always)]
    pub fn next(&self) -> *const Instruction {
        std::ptr::from_ref(self).wrapping_add(1)
    }

    #[inline(always)]
    pub fn target(&self) -> *const Instruction {
        std::ptr::from_ref(self).wrapping_byte_offset(self.jump as isize)
    }

    /// Where a branch goes when its condition is `truth`.
    #[inline(always)]
    pub fn branch(&self, truth: bool) -> *const Instruction {
        self.jump_if(truth == self.sense)
    }

    #[inline(always)]
    pub fn jump_if(&self, jumps: bool) -> *const Instruction {
        if jumps {
            // Keeps this a branch, which is predicted, rather than a conditional move, which must be waited for.
            std::hint::black_box(());
            self.target()
        } else {
            self.next()
        }
    }
}

/// An IR instruction, with its places resolved.
pub(crate) struct Meaning {
    /// `None` for the opcodes that only steer, from `Jump` on, and for `ForNext`. A `Store` is a `Copy` that stores.
    pub op: Option<Op>,
    /// [`Op::target`].
    pub target: Operand,
    pub operands: SmallVec<[Operand; 3]>,
    pub moves: bool,
    pub outcome: Outcome,
    /// The instruction that an error leads to.
    pub on_error: u32,
    pub position: Position,
    /// For `Field` and `SetField`: the serial number of the class last seen, and the field's position in it.
    pub last_field: Cell<(u64, u32)>,
}

/// What becomes of an operation's result.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Outcome {
    Discard,
    /// Goes into a temporary.
    Define(Operand),
    Store(Operand, Assignment),
    /// The loan's holder goes into a temporary, and its address into a base.
    Loan(Operand, u16),
    /// The instruction jumps if the result's truth is its `sense`.
    Branch,
}
