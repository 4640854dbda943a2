//! What operators and built-in functions usually give.

use vbsc_frontend::builtins::Builtin;
use vbsc_frontend::ir::{Arithmetic, Constant, Logic};

use super::Hint;
use crate::kinds::Kinds;

/// Whether adding or subtracting this is counting, which hardly ever outgrows a Long.
pub fn is_small_step(constant: &Constant) -> bool {
    matches!(constant, Constant::Integer(-256..=256))
}

/// What the text of an operation says about how fast its result grows.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Growth {
    Counting,
    Ordinary,
    /// Soon beyond the whole numbers that a Double holds exactly.
    Explosive,
}

pub fn arithmetic(op: Arithmetic, left: Hint, right: Hint, growth: Growth) -> Hint {
    let either = left.kinds | right.kinds;
    let both = |kinds| left.kinds.meets(kinds) && right.kinds.meets(kinds);
    let mut kinds = either & Kinds::NULL;
    let mut may_outgrow = false;
    match op {
        Arithmetic::IntegerDivide | Arithmetic::Modulo => kinds |= integers(left, right),
        Arithmetic::Power => kinds |= Kinds::DOUBLE,
        Arithmetic::Divide => kinds |= Kinds::DOUBLE | (either & Kinds::SINGLE),
        _ if left.is_anything() || right.is_anything() => kinds = Kinds::COMPUTED - Kinds::EMPTY,
        Arithmetic::Add | Arithmetic::Subtract | Arithmetic::Multiply => {
            kinds |= either & (Kinds::SINGLE | Kinds::CURRENCY | Kinds::DECIMAL);
            let dominant = Kinds::CURRENCY | Kinds::DATE;
            let is_dominated =
                [left, right].iter().any(|side| side.kinds.meets(dominant) && side.kinds.within(dominant));
            if either.meets(Kinds::DOUBLE | Kinds::SINGLE) && !is_dominated {
                kinds |= Kinds::DOUBLE;
            }
            if both(Kinds::INTEGRAL) {
                kinds |= left.kinds & right.kinds & Kinds::BYTE;
                kinds |= integers(left, right);
                may_outgrow = match growth {
                    Growth::Counting => left.may_outgrow || right.may_outgrow,
                    _ => left.is_large || right.is_large,
                };
                if growth == Growth::Explosive {
                    kinds |= Kinds::DOUBLE;
                }
            }
            if either.meets(Kinds::DATE) {
                let is_span = op == Arithmetic::Multiply || (op == Arithmetic::Subtract && both(Kinds::DATE));
                kinds |= if is_span { Kinds::DOUBLE } else { Kinds::DATE };
            }
            if op == Arithmetic::Add && both(Kinds::STRING | Kinds::EMPTY) && either.meets(Kinds::STRING) {
                kinds |= Kinds::STRING;
            } else if either.meets(Kinds::STRING) && both(Kinds::ANY) {
                kinds |= Kinds::DOUBLE;
            }
        }
    }
    let is_large = match op {
        Arithmetic::Modulo => right.is_large || right.kinds.meets(Kinds::DOUBLE),
        _ => true,
    };
    Hint { kinds, may_outgrow, is_large, ..Hint::default() }
}

/// The subtype of a whole result, once there is evidence of both operands.
fn integers(left: Hint, right: Hint) -> Kinds {
    let is_narrow = |side: Hint| !side.kinds.within(Kinds::LONG | Kinds::DOUBLE | Kinds::NULL);
    match () {
        () if left.kinds.is_empty() || right.kinds.is_empty() => Kinds::NONE,
        () if is_narrow(left) && is_narrow(right) => Kinds::INTEGERS,
        () => Kinds::LONG,
    }
}

pub fn logic(op: Logic, left: Hint, right: Hint) -> Hint {
    let either = left.kinds | right.kinds;
    let mut kinds = (either & Kinds::NULL) | (left.kinds & right.kinds & (Kinds::BOOLEAN | Kinds::BYTE));
    if !either.within(Kinds::BOOLEAN | Kinds::NULL) && either != Kinds::BYTE {
        kinds |= integers(left, right);
    }
    let is_large = if op == Logic::And { left.is_large && right.is_large } else { left.is_large || right.is_large };
    Hint { is_large, ..kinds.into() }
}

/// What a value becomes when it is used as a number.
pub fn numeric(value: Hint) -> Hint {
    let mut kinds = value.kinds & (Kinds::COMPUTED - Kinds::EMPTY - Kinds::BOOLEAN - Kinds::STRING);
    if value.kinds.meets(Kinds::EMPTY | Kinds::BOOLEAN) {
        kinds |= Kinds::INTEGER;
    }
    if value.kinds.meets(Kinds::STRING) {
        kinds |= Kinds::DOUBLE;
    }
    Hint { kinds, may_outgrow: value.may_outgrow, is_large: value.is_large, ..Hint::default() }
}

pub fn builtin(builtin: Builtin, first: Option<Hint>) -> Hint {
    match (builtin, first) {
        (Builtin::Abs | Builtin::Int | Builtin::Fix | Builtin::Round, Some(first)) => numeric(first),
        _ => (Kinds::from(builtin.returns()) - Kinds::NULL).into(),
    }
}
