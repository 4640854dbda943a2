//! Finds the string literals that can reach `Execute` or `ExecuteGlobal`.
//!
//! The analysis ignores the order of statements, and takes any call's result to depend on its object and its arguments.
//! That follows a file name through helpers, path arithmetic and `ReadAll` alike, with no knowledge of any of them.

use std::collections::{BTreeSet, HashMap, HashSet};

use vbsc_frontend::builtins::Special;
use vbsc_frontend::syntax::ast::{Argument, Expr, ExprKind, Literal, Name, Procedure, Program, Stmt, StmtKind};

/// Somewhere that a value can be. Procedures and members are told apart by name alone.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
enum Node {
    Executed,
    Literal(String),
    /// A global, a member, or a procedure's result.
    Shared(String),
    /// A procedure's variable.
    Local(String, String),
    /// What callers pass to a procedure at one position.
    Passed(String, usize),
    /// What the procedure assigns to that parameter.
    PassedBack(String, usize),
    /// The subject of the `With` that has this number.
    With(usize),
}

/// The methods that put their arguments into their object.
const STORING_METHODS: [&str; 5] = ["LoadFromFile", "Add", "Push", "Enqueue", "Open"];
/// The methods that read the file that their first argument names.
const READING_METHODS: [&str; 4] = ["OpenTextFile", "LoadFromFile", "OpenAsTextStream", "CopyFile"];

/// Where values can come from, over all the texts added so far.
#[derive(Default)]
pub(crate) struct Flow {
    sources: HashMap<Node, Vec<Node>>,
    withs: usize,
    /// The variables that are assigned the script's own path, and those that name a file to read.
    own_path: HashSet<Node>,
    read_paths: HashSet<Node>,
}

#[derive(Clone, Copy)]
struct Scope<'a> {
    procedure: Option<(&'a Procedure, &'a HashSet<String>)>,
    with: Option<usize>,
}

impl Flow {
    pub fn add(&mut self, program: &Program) {
        self.block(&program.body, Scope { procedure: None, with: None });
    }

    pub fn executed_literals(&self) -> BTreeSet<&str> {
        let mut seen = HashSet::new();
        let mut waiting = vec![&Node::Executed];
        let mut literals = BTreeSet::new();
        while let Some(node) = waiting.pop() {
            if let Node::Literal(text) = node {
                literals.insert(text.as_str());
            }
            waiting.extend(self.sources.get(node).into_iter().flatten().filter(|source| seen.insert(*source)));
        }
        literals
    }

    pub fn reads_own_source(&self) -> bool {
        self.read_paths.iter().any(|path| is_own_path(path) || self.own_path.contains(path))
    }

    fn connect(&mut self, target: Node, sources: &[Node]) {
        self.sources.entry(target).or_default().extend_from_slice(sources);
    }

    fn block(&mut self, block: &[Stmt], scope: Scope<'_>) {
        block.iter().for_each(|statement| self.statement(statement, scope));
    }

    fn statement(&mut self, statement: &Stmt, mut scope: Scope<'_>) {
        match &statement.kind {
            StmtKind::Procedure(procedure) => return self.procedure(procedure),
            StmtKind::Class(class) => return class.procedures.iter().for_each(|method| self.procedure(method)),
            StmtKind::Assign { target, value, .. } => self.assign(target, value, scope),
            StmtKind::Const { constants, .. } => {
                for constant in constants {
                    self.connect(scope.node(&constant.name), literal(&constant.value).as_slice());
                }
            }
            StmtKind::Call { callee, args, .. } => {
                let sources = self.call(callee, args, scope);
                if let ExprKind::Member { object, name } = &callee.kind
                    && STORING_METHODS.iter().any(|method| name.is(method))
                    && let Some(owner) = object.as_ref().map_or(scope.with.map(Node::With), |it| scope.place(it))
                {
                    self.connect(owner, &sources);
                }
            }
            StmtKind::ForEach(each) => {
                let sources = self.value(&each.collection, scope);
                self.connect(scope.node(&each.variable), &sources);
            }
            StmtKind::With { subject, .. } => {
                let sources = self.value(subject, scope);
                self.withs += 1;
                let with = Node::With(self.withs);
                if let Some(place) = scope.place(subject) {
                    self.connect(place, std::slice::from_ref(&with));
                }
                self.connect(with, &sources);
                scope.with = Some(self.withs);
            }
            _ => statement.for_each_expr(&mut |expression| _ = self.value(expression, scope)),
        }
        statement.for_each_block(&mut |block| self.block(block, scope));
    }

    fn procedure(&mut self, procedure: &Procedure) {
        let mut locals: HashSet<_> = procedure.parameters.iter().map(|parameter| parameter.name.key()).collect();
        declared(&procedure.body, &mut locals);
        let scope = Scope { procedure: Some((procedure, &locals)), with: None };
        let name = procedure.name.key();
        for (position, parameter) in procedure.parameters.iter().enumerate() {
            self.connect(scope.node(&parameter.name), &[Node::Passed(name.clone(), position)]);
        }
        self.block(&procedure.body, scope);
    }

    fn assign(&mut self, target: &Expr, value: &Expr, scope: Scope<'_>) {
        let sources = self.value(value, scope);
        let Some(place) = scope.place(target) else { return };
        if named_path(value, scope).is_some_and(|path| is_own_path(&path)) {
            self.own_path.insert(place.clone());
        }
        match (&place, scope.procedure) {
            (Node::Local(owner, name), Some((procedure, _))) => {
                if let Some(position) = procedure.parameters.iter().position(|it| !it.by_val && it.name.is(name)) {
                    self.connect(Node::PassedBack(owner.clone(), position), &sources);
                }
            }
            // It may be a `Property Let`.
            (Node::Shared(name), _) => self.connect(Node::Passed(name.clone(), 0), &sources),
            _ => {}
        }
        self.connect(place, &sources);
    }

    /// What the value of `expression` can come from.
    fn value(&mut self, expression: &Expr, scope: Scope<'_>) -> Vec<Node> {
        match &expression.kind {
            ExprKind::Literal(value) => literal(value).into_iter().collect(),
            ExprKind::Name(name) => vec![scope.node(name)],
            ExprKind::Paren(inner) | ExprKind::Unary { operand: inner, .. } => self.value(inner, scope),
            ExprKind::Member { object, name } => {
                let mut sources = match object {
                    Some(object) => self.value(object, scope),
                    None => scope.with.map(Node::With).into_iter().collect(),
                };
                if name.is("OpenAsTextStream") {
                    self.read_paths.extend(object.as_ref().and_then(|file| named_path(file, scope)));
                }
                sources.push(Node::Shared(name.key()));
                sources
            }
            ExprKind::Index { target, args } => self.call(target, args, scope),
            ExprKind::Chain { first, rest } => {
                let operands = std::iter::once(&**first).chain(rest.iter().map(|operation| &operation.operand));
                operands.flat_map(|operand| self.value(operand, scope)).collect()
            }
            ExprKind::Me | ExprKind::New(_) | ExprKind::Invalid => Vec::new(),
        }
    }

    fn call(&mut self, callee: &Expr, args: &[Argument], scope: Scope<'_>) -> Vec<Node> {
        let mut sources = self.value(callee, scope);
        for (position, argument) in args.iter().enumerate() {
            let Argument::Value(argument) = argument else { continue };
            let passed = self.value(argument, scope);
            if let ExprKind::Name(name) | ExprKind::Member { name, .. } = &callee.kind {
                let is_late = matches!(callee.kind, ExprKind::Name(_))
                    && Special::named(&name.text).is_some_and(Special::executes);
                self.connect(if is_late { Node::Executed } else { Node::Passed(name.key(), position) }, &passed);
                if let ExprKind::Name(variable) = &argument.kind {
                    self.connect(scope.node(variable), &[Node::PassedBack(name.key(), position)]);
                }
                if position == 0 && READING_METHODS.iter().any(|method| name.is(method)) {
                    self.read_paths.extend(named_path(argument, scope));
                }
            }
            sources.extend(passed);
        }
        sources
    }
}

impl Scope<'_> {
    fn node(self, name: &Name) -> Node {
        let key = name.key();
        match self.procedure {
            Some((procedure, locals)) if locals.contains(&key) => Node::Local(procedure.name.key(), key),
            _ => Node::Shared(key),
        }
    }

    /// The variable or member that `expression` is, or is an element of.
    fn place(self, expression: &Expr) -> Option<Node> {
        match &expression.kind {
            ExprKind::Name(name) => Some(self.node(name)),
            ExprKind::Member { name, .. } => Some(Node::Shared(name.key())),
            ExprKind::Index { target, .. } => self.place(target),
            _ => None,
        }
    }
}

/// The variable or member that holds the path in `x` or `fso.GetFile(x)`.
fn named_path(expression: &Expr, scope: Scope<'_>) -> Option<Node> {
    match &expression.kind {
        ExprKind::Paren(inner) => named_path(inner, scope),
        ExprKind::Index { target, args } => match (&target.kind, &args[..]) {
            (ExprKind::Member { name, .. }, [Argument::Value(path)]) if name.is("GetFile") => named_path(path, scope),
            _ => None,
        },
        _ => scope.place(expression),
    }
}

fn is_own_path(node: &Node) -> bool {
    matches!(node, Node::Shared(name) if name == "scriptfullname" || name == "scriptname")
}

fn literal(value: &Literal) -> Option<Node> {
    /// Anything longer is not a list of file names.
    const LONGEST: usize = 4096;
    match value {
        Literal::String(units) if units.len() <= LONGEST => Some(Node::Literal(String::from_utf16_lossy(units))),
        _ => None,
    }
}

fn declared(block: &[Stmt], names: &mut HashSet<String>) {
    for statement in block {
        match &statement.kind {
            StmtKind::Dim { variables, .. } => names.extend(variables.iter().map(|variable| variable.name.key())),
            StmtKind::Const { constants, .. } => names.extend(constants.iter().map(|constant| constant.name.key())),
            _ => statement.for_each_block(&mut |inner| declared(inner, names)),
        }
    }
}

#[cfg(test)]
mod tests {
    use vbsc_frontend::source::Source;
    use vbsc_frontend::syntax::parse_program;

    use super::*;

    fn flow(text: &str) -> Flow {
        let mut flow = Flow::default();
        flow.add(&parse_program(&Source::new(text)).into_result().unwrap());
        flow
    }

    #[test]
    fn a_name_is_followed_to_execute_by_every_route() {
        for text in [
            r#"ExecuteGlobal fso.OpenTextFile("yes").ReadAll"#,
            r#"Use "yes" : Sub Use(p) : Dim f : Set f = fso.OpenTextFile(p) : t = f.ReadAll : Execute(t) : End Sub"#,
            r#"Const C = "yes" : With s : .LoadFromFile C : ExecuteGlobal .ReadText : End With"#,
            r#"With s : .LoadFromFile "yes" : End With : ExecuteGlobal s.ReadText"#,
            r#"For Each n In Array("yes") : Execute Text(n) : Next"#,
            r#"Fetch "yes", t : Execute t : Sub Fetch(p, out) : out = fso.OpenTextFile(p).ReadAll : End Sub"#,
            "Class L\nSub Use(p) : ExecuteGlobal Text(p) : End Sub\nEnd Class\nIf x Then loader.Use \"yes\"",
        ] {
            let text = format!("{text}\nfso.DeleteFile \"no\" : Other \"no\"\nSub Other(p) : Dim f : f = p : End Sub");
            assert_eq!(Vec::from_iter(flow(&text).executed_literals()), ["yes"], "{text}");
        }
    }

    #[test]
    fn reading_beside_the_script_is_not_reading_the_script() {
        assert!(flow("p = WScript.ScriptFullName : t = fso.OpenTextFile(p).ReadAll").reads_own_source());
        assert!(flow("Set s = fso.GetFile(WScript.ScriptFullName).OpenAsTextStream(1)").reads_own_source());
        assert!(!flow(r#"Set s = fso.OpenTextFile(WScript.ScriptFullName & ".log")"#).reads_own_source());
    }
}
