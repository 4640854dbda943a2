//! The syntax tree: what was written, with the span of every statement, expression and name.
//!
//! Anything that can be long without being nested (operator chains, `ElseIf`s, cases) is a vector, and the parser
//! bounds true nesting, so a pass may recurse over the tree. A tree that came without errors holds no `Invalid` node
//! and obeys every rule that Microsoft's compiler enforces.

use crate::source::Span;

/// A whole script, or the text given to `Execute`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Program {
    pub option_explicit: bool,
    pub body: Block,
}

pub type Block = Vec<Stmt>;

/// An identifier as written, without its brackets. Names compare without regard to ASCII case.
#[derive(Clone, Debug, PartialEq)]
pub struct Name {
    pub text: String,
    pub span: Span,
}

impl Name {
    /// The spelling that all forms of this name share.
    pub fn key(&self) -> String {
        self.text.to_ascii_lowercase()
    }

    pub fn is(&self, other: &str) -> bool {
        self.text.eq_ignore_ascii_case(other)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum StmtKind {
    /// `Dim`, or `Public` or `Private` at top level.
    Dim {
        visibility: Option<Visibility>,
        variables: Vec<Variable>,
    },
    ReDim {
        preserve: bool,
        arrays: Vec<Resize>,
    },
    Const {
        visibility: Option<Visibility>,
        constants: Vec<Constant>,
    },
    /// `target = value`, or with `set`, `Set target = value`. The target is a `Name`, `Member` or `Index`.
    Assign {
        set: bool,
        target: Expr,
        value: Expr,
    },
    /// `callee args`, or with `keyword`, `Call callee(args)`.
    ///
    /// The last argument list is split from the callee: `Call a(1)(2)` has the callee `a(1)`. In a bare call,
    /// parentheses belong to the argument: `Bump(n)` has the one argument `Paren(n)`, and `Bump()` has none.
    /// `Erase a` is a call too.
    Call {
        keyword: bool,
        callee: Expr,
        args: Vec<Argument>,
    },
    /// The `If` and each `ElseIf` are the branches, in order.
    If {
        branches: Vec<Branch>,
        otherwise: Option<Block>,
    },
    Select {
        selector: Expr,
        cases: Vec<Case>,
        otherwise: Option<Block>,
    },
    For(Box<For>),
    ForEach(Box<ForEach>),
    /// `Do ... Loop`, with a test at one end at most.
    Do {
        test: Option<LoopTest>,
        body: Block,
    },
    /// `While ... Wend`, which `Exit Do` does not leave.
    While {
        condition: Expr,
        body: Block,
    },
    With {
        subject: Expr,
        body: Block,
    },
    Exit(ExitKind),
    OnErrorResumeNext,
    OnErrorGoToZero,
    Stop,
    /// A global procedure: at top level, or inside a top-level `If`, `Select Case` or `With`, from where it is hoisted.
    Procedure(Box<Procedure>),
    Class(Box<Class>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Visibility {
    Public,
    Private,
}

/// A declared variable or field.
#[derive(Clone, Debug, PartialEq)]
pub struct Variable {
    pub name: Name,
    /// Upper bounds: `None` for `a`, empty for `a()`.
    pub bounds: Option<Vec<u32>>,
}

/// One array of a `ReDim`, with at least one upper bound.
#[derive(Clone, Debug, PartialEq)]
pub struct Resize {
    pub name: Name,
    pub bounds: Vec<Expr>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Constant {
    pub name: Name,
    /// The literal, with its sign applied.
    pub value: Literal,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Branch {
    /// From `If` or `ElseIf` to `Then`.
    pub header: Span,
    pub condition: Expr,
    pub body: Block,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    pub values: Vec<Expr>,
    pub body: Block,
}

#[derive(Clone, Debug, PartialEq)]
pub struct For {
    pub counter: Name,
    pub start: Expr,
    pub limit: Expr,
    pub step: Option<Expr>,
    pub body: Block,
    /// The closing `Next`.
    pub next: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ForEach {
    pub variable: Name,
    pub collection: Expr,
    pub body: Block,
    /// The closing `Next`.
    pub next: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub struct LoopTest {
    /// Written after `Loop`, not after `Do`.
    pub at_end: bool,
    /// `Until`, not `While`.
    pub until: bool,
    pub condition: Expr,
    /// From `Do` or `Loop` to the end of the condition.
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ExitKind {
    Do,
    For,
    Sub,
    Function,
    Property,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Procedure {
    pub kind: ProcedureKind,
    /// `Public` unless `Private` was written.
    pub visibility: Visibility,
    pub is_default: bool,
    pub name: Name,
    pub parameters: Vec<Parameter>,
    pub body: Block,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ProcedureKind {
    Sub,
    Function,
    PropertyGet,
    PropertyLet,
    PropertySet,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Parameter {
    pub name: Name,
    pub by_val: bool,
    /// Written `name()`, which changes nothing.
    pub is_array: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Class {
    pub name: Name,
    pub fields: Vec<Field>,
    /// Methods and property accessors, in source order.
    pub procedures: Vec<Procedure>,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// `Dim` is `Public`.
    pub visibility: Visibility,
    pub variable: Variable,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    Literal(Literal),
    Name(Name),
    Me,
    New(Name),
    /// Kept because parentheses make an argument a copy.
    Paren(Box<Expr>),
    /// `object.name`, or with no object, `.name` of the innermost `With`.
    Member {
        object: Option<Box<Expr>>,
        name: Name,
    },
    /// `target(args)`: a call, an array element or a default member.
    Index {
        target: Box<Expr>,
        args: Vec<Argument>,
    },
    Unary {
        op: UnaryOp,
        operand: Box<Expr>,
    },
    /// Operators of one precedence, applied from the left: `a - b + c` is `a`, then `- b`, then `+ c`.
    /// `rest` is never empty.
    Chain {
        first: Box<Expr>,
        rest: Vec<Operation>,
    },
    /// Stands for an expression that had a syntax error.
    Invalid,
}

/// One step of a chain: an operator and its right operand.
#[derive(Clone, Debug, PartialEq)]
pub struct Operation {
    pub op: BinaryOp,
    pub operand: Expr,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Argument {
    Value(Expr),
    /// Nothing between two commas; the span is empty.
    Omitted(Span),
}

#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    Empty,
    Null,
    Nothing,
    Bool(bool),
    Integer(i16),
    Long(i32),
    Double(f64),
    /// An OLE Automation date.
    Date(f64),
    String(Vec<u16>),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum UnaryOp {
    Neg,
    Plus,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    Div,
    IntDiv,
    Mod,
    Pow,
    Concat,
    And,
    Or,
    Xor,
    Eqv,
    Imp,
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    Is,
}

impl Expr {
    /// What arguments after this are given to. Parentheses around a name change nothing: `(F)(1)` calls `F` with 1.
    pub fn as_callee(&self) -> &Expr {
        match &self.kind {
            ExprKind::Paren(inner) if matches!(inner.kind, ExprKind::Name(_) | ExprKind::Paren(_)) => inner.as_callee(),
            _ => self,
        }
    }
}

impl UnaryOp {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Neg => "-",
            Self::Plus => "+",
            Self::Not => "Not",
        }
    }
}

impl BinaryOp {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Sub => "-",
            Self::Mul => "*",
            Self::Div => "/",
            Self::IntDiv => "\\",
            Self::Mod => "Mod",
            Self::Pow => "^",
            Self::Concat => "&",
            Self::And => "And",
            Self::Or => "Or",
            Self::Xor => "Xor",
            Self::Eqv => "Eqv",
            Self::Imp => "Imp",
            Self::Eq => "=",
            Self::Ne => "<>",
            Self::Lt => "<",
            Self::Le => "<=",
            Self::Gt => ">",
            Self::Ge => ">=",
            Self::Is => "Is",
        }
    }
}

impl ProcedureKind {
    pub fn keyword(self) -> &'static str {
        match self {
            Self::Sub => "Sub",
            Self::Function => "Function",
            Self::PropertyGet => "Property Get",
            Self::PropertyLet => "Property Let",
            Self::PropertySet => "Property Set",
        }
    }
}
