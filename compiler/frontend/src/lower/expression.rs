//! Expressions, other than calls and `&`.

use super::call::Wanted;
use super::names::{Binding, Unresolved};
use super::procedure::Lowering;
use crate::builtins::Special;
use crate::error_code::ErrorCode;
use crate::ir::{
    Arithmetic, Comparison, ConstId, Constant, Literals, Logic, NameId, Op, Operand, Place, Purpose, Ref,
    SCRIPT_OBJECT, Temp, Unary,
};
use crate::resolve::{Key, Resolution, Usage};
use crate::source::Span;
use crate::syntax::ast::{BinaryOp, Expr, ExprKind, Literal, Name, Operation, UnaryOp};

/// What an expression was lowered to. A temporary that nothing moves is released at the end of its statement.
#[derive(Clone, Copy)]
pub(super) enum Value {
    Constant(ConstId),
    /// Read by the instruction that uses it.
    Variable(Place),
    /// Not an object.
    Plain(Temp),
    /// A copy of a variable or an element. Keeping it would keep an array shared, and its next store would copy it.
    Copied(Temp),
    /// Perhaps the last reference to an object, which must not terminate before the statement ends.
    Fresh(Temp),
}

impl Value {
    /// As the operand of an operator, a built-in or a store.
    pub fn consumed(self) -> Operand {
        match self {
            Value::Constant(id) => Operand::Const(id),
            Value::Variable(place) => Operand::Borrow(place),
            Value::Plain(temp) | Value::Copied(temp) | Value::Fresh(temp) => Operand::Move(temp),
        }
    }

    /// As a base or an argument.
    pub fn passed(self) -> Operand {
        match self {
            Value::Fresh(temp) => Operand::Borrow(Place::Temp(temp)),
            other => other.consumed(),
        }
    }

    /// As the object whose member is used.
    pub fn receiver(self) -> Operand {
        match self {
            Value::Copied(temp) => Operand::Borrow(Place::Temp(temp)),
            other => other.passed(),
        }
    }
}

/// Whether a comparison treats this as written out.
pub(super) fn is_literal(expression: &Expr) -> bool {
    match &expression.kind {
        ExprKind::Literal(_) => true,
        ExprKind::Paren(inner) => is_literal(inner),
        _ => false,
    }
}

impl<'a> Lowering<'a, '_> {
    pub fn operand(&mut self, expression: &'a Expr) -> Operand {
        self.value(expression).consumed()
    }

    pub fn value(&mut self, expression: &'a Expr) -> Value {
        match &expression.kind {
            ExprKind::Literal(literal) => self.literal(literal, expression.span),
            ExprKind::Name(name) => self.named(name),
            ExprKind::Me => match self.code.body.me {
                Some(me) => Value::Variable(Place::Local(me)),
                None => self.engine_object(SCRIPT_OBJECT, Purpose::Value),
            },
            ExprKind::New(class) if class.is(Special::RegExp.name()) => {
                Value::Fresh(self.code.value(Op::NewRegExp, []))
            }
            ExprKind::New(class) => self.instance(class),
            ExprKind::Paren(inner) => self.value(inner),
            ExprKind::Member { .. } => self.result_of(expression, &[]),
            ExprKind::Index { target, args } => match &target.kind {
                ExprKind::Member { object, name } if args.is_empty() && self.layout.has_public_field(name) => {
                    self.call_of_possible_field(object.as_deref(), name)
                }
                _ => self.result_of(target, args),
            },
            ExprKind::Unary { op, operand } => self.unary(*op, operand),
            ExprKind::Chain { first, rest } if rest[0].op == BinaryOp::Concat => self.concat(first, rest),
            ExprKind::Chain { first, rest } => self.chain(first, rest),
            ExprKind::Invalid => self.failure(ErrorCode::SYNTAX_ERROR, None),
        }
    }

    fn literal(&mut self, literal: &Literal, span: Span) -> Value {
        match self.text.holes.binary_search_by_key(&span.start, |&(offset, _)| offset) {
            Ok(hole) if self.scope == Resolution::TOP_LEVEL => {
                let capture = Place::Ref(Ref::from_u32(hole as u32));
                Value::Plain(self.code.value(Op::Copy, [Operand::Borrow(capture)]))
            }
            _ => Value::Constant(self.tables.literal(literal)),
        }
    }

    /// The object in `object.member`.
    pub fn owner(&mut self, object: &'a Expr, member: &Name) -> Value {
        let debug = Special::Debug.name();
        if let ExprKind::Name(name) = &object.kind
            && name.is(debug)
            && (member.is("Write") || member.is("WriteLine"))
            && self.text.resolution.scopes[self.scope].free(debug).is_some_and(|free| free.usage == Usage::READ)
            && let Binding::Unresolved(_) = self.binding(name, Usage::READ)
        {
            return self.engine_object(debug, Purpose::Callee);
        }
        self.value(object)
    }

    fn engine_object(&mut self, name: &'static str, purpose: Purpose) -> Value {
        let locate = Unresolved { implicit: None, explicit: false }.locate(self.tables.name(name), purpose);
        Value::Variable(Place::Lent(self.code.value(locate, [])))
    }

    /// Stands for an expression that always raises.
    pub fn failure(&mut self, code: ErrorCode, name: Option<NameId>) -> Value {
        Value::Plain(self.code.value(Op::Raise(code, name), []))
    }

    /// A value that nothing else can write, or be written through.
    pub fn detached(&mut self, value: Value) -> Value {
        match value {
            Value::Variable(place) => Value::Copied(self.code.value(Op::Copy, [Operand::Borrow(place)])),
            other => other,
        }
    }

    fn named(&mut self, name: &'a Name) -> Value {
        let binding = match self.binding(name, Usage::READ) {
            // Until its unit has run, the name reads as any unknown one does.
            Binding::Procedure(None) if !self.is_surely_declared(name) => self.elsewhere(),
            binding => binding,
        };
        match binding {
            Binding::Variable { place, .. } => Value::Variable(place),
            Binding::Constant(id) => Value::Constant(id),
            Binding::Unresolved(unresolved) => {
                let locate = unresolved.locate(self.name(name), Purpose::Value);
                Value::Variable(Place::Lent(self.code.value(locate, [])))
            }
            binding @ (Binding::Procedure(_) | Binding::Method(_) | Binding::Intrinsic(_)) => {
                self.call(name, binding, &[], Wanted::Value).expect("a value was wanted")
            }
        }
    }

    fn instance(&mut self, class: &'a Name) -> Value {
        let name = self.name(class);
        // A name that means nothing at all is an undefined variable, rather than an undefined class.
        if self.text.is_explicit()
            && !self.layout.declared.contains_key(&Key(&class.text))
            && let Binding::Unresolved(unresolved) = self.binding(class, Usage::READ)
        {
            let loan = self.code.value(unresolved.locate(name, Purpose::Callee), []);
            self.code.release(loan);
        }
        Value::Fresh(self.code.value(Op::New(name), []))
    }

    fn unary(&mut self, op: UnaryOp, operand: &'a Expr) -> Value {
        let value = self.value(operand);
        let op = match op {
            UnaryOp::Plus => return value,
            UnaryOp::Neg => Unary::Negate,
            UnaryOp::Not => Unary::Not,
        };
        if let (Unary::Negate, Value::Constant(id)) = (op, value)
            && let Some(negated) = negated(&self.tables.constants[id])
        {
            return Value::Constant(self.tables.constant(negated));
        }
        Value::Plain(self.code.value(Op::Unary(op), [value.consumed()]))
    }

    fn chain(&mut self, first: &'a Expr, rest: &'a [Operation]) -> Value {
        let mut left = self.value(first);
        let mut left_is_literal = is_literal(first);
        for Operation { op, operand } in rest {
            let right = self.value(operand);
            let op = binary(*op, Literals { left: left_is_literal, right: is_literal(operand) });
            left = Value::Plain(self.code.value(op, [left.consumed(), right.consumed()]));
            left_is_literal = false;
        }
        left
    }
}

fn negated(constant: &Constant) -> Option<Constant> {
    match *constant {
        Constant::Integer(value) => value.checked_neg().map(Constant::Integer),
        Constant::Long(value) => value.checked_neg().map(Constant::Long),
        Constant::Double(value) => Some(Constant::Double(-value)),
        _ => None,
    }
}

fn binary(op: BinaryOp, literals: Literals) -> Op {
    match op {
        BinaryOp::Add => Op::Arithmetic(Arithmetic::Add),
        BinaryOp::Sub => Op::Arithmetic(Arithmetic::Subtract),
        BinaryOp::Mul => Op::Arithmetic(Arithmetic::Multiply),
        BinaryOp::Div => Op::Arithmetic(Arithmetic::Divide),
        BinaryOp::IntDiv => Op::Arithmetic(Arithmetic::IntegerDivide),
        BinaryOp::Mod => Op::Arithmetic(Arithmetic::Modulo),
        BinaryOp::Pow => Op::Arithmetic(Arithmetic::Power),
        BinaryOp::Concat => Op::Concat,
        BinaryOp::And => Op::Logic(Logic::And),
        BinaryOp::Or => Op::Logic(Logic::Or),
        BinaryOp::Xor => Op::Logic(Logic::Xor),
        BinaryOp::Eqv => Op::Logic(Logic::Eqv),
        BinaryOp::Imp => Op::Logic(Logic::Imp),
        BinaryOp::Eq => Op::Compare(Comparison::Equal, literals),
        BinaryOp::Ne => Op::Compare(Comparison::NotEqual, literals),
        BinaryOp::Lt => Op::Compare(Comparison::Less, literals),
        BinaryOp::Le => Op::Compare(Comparison::LessOrEqual, literals),
        BinaryOp::Gt => Op::Compare(Comparison::Greater, literals),
        BinaryOp::Ge => Op::Compare(Comparison::GreaterOrEqual, literals),
        BinaryOp::Is => Op::Is,
    }
}
