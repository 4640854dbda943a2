//! The shape of a generated program: globals, small procedures, classes, larger procedures, and top-level loops.
//!
//! Every program ends soon and stays small. Loops have bounded counts, a procedure calls only earlier ones, and a call is
//! made only where its cost fits the budget. No statement can double a string: a number's variable never holds one, and
//! other strings are cut short wherever they are read.

use fastrand::Rng;

use crate::marked::{Sort, mark};

/// About how many statements one top-level statement may run.
const BUDGET: u32 = 6000;

/// What a variable usually holds.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Kind {
    /// Integer or Long, until it overflows or meets another numeric subtype, Empty or Null.
    Whole,
    Real,
    Text,
    /// Anything at all.
    Mixed,
    /// An array of numbers with at least eight elements.
    List,
    /// An instance of either class.
    Object,
}

#[derive(Clone)]
pub struct Variable {
    pub name: String,
    pub kind: Kind,
    pub writable: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Passing {
    ByVal,
    ByRef,
    /// ByRef, but never written, so that a loop's counter can be passed.
    ReadOnly,
}

#[derive(Clone)]
pub struct Signature {
    pub name: String,
    pub parameters: Vec<(Kind, Passing)>,
    pub result: Option<Kind>,
    pub cost: u32,
    /// A member of both classes.
    pub is_method: bool,
}

/// What the code in hand can use.
#[derive(Clone, Default)]
pub struct Scope {
    pub variables: Vec<Variable>,
    /// Counters that are likely to be valid subscripts.
    pub subscripts: Vec<String>,
    /// The `Exit` statements that are allowed.
    pub exits: Vec<&'static str>,
    pub loop_depth: usize,
    /// How often this code runs for each call of its procedure.
    pub repeats: u32,
    pub resumes: bool,
    pub in_class: bool,
    pub in_with: bool,
}

pub struct Generator {
    pub rng: Rng,
    pub scope: Scope,
    pub callable: Vec<Signature>,
    /// Of the procedure in hand.
    pub cost: u32,
    /// Scales the chance of everything that upsets a type or raises an error.
    wildness: u32,
    /// Whether the program runs late text, which changes how all of it is compiled.
    pub is_open: bool,
    pub has_objects: bool,
    labels: u32,
}

const SHOW: &str = r#"Function Describe(ByVal value)
Dim element
Describe = TypeName(value)
If IsArray(value) Then
For Each element In value
Describe = Describe & " [" & Describe(element) & "]"
Next
ElseIf Not IsObject(value) Then
Describe = Describe & " " & Len(value) & ":" & Right(value, 40)
End If
End Function
Sub Show(label, ByVal value)
WScript.Echo label & " " & Describe(value)
End Sub
"#;

/// Recursion, and the helpers with which scripts do 32-bit arithmetic.
const HELPERS: &str = "Function Descend(ByVal depth, total)
If depth <= 0 Then Descend = total Else Descend = Descend(depth - 1, total + depth) + 1
End Function
Function Wrap(value)
Wrap = value - Fix(value / 4294967296) * 4294967296
If Wrap > 2147483647 Then Wrap = Wrap - 4294967296
If Wrap < -2147483648 Then Wrap = Wrap + 4294967296
End Function
Function IIf(condition, first, second)
If condition Then IIf = first Else IIf = second
End Function
Sub Swap(first, second)
Dim kept
kept = first : first = second : second = kept
End Sub
";

pub fn generate(seed: u64) -> String {
    let mut rng = Rng::with_seed(seed);
    let (wildness, is_open, has_objects) = ([0, 1, 1, 2, 4][rng.usize(..5)], rng.u8(..4) == 0, rng.u8(..3) > 0);
    let scope = Scope { repeats: 1, ..Scope::default() };
    Generator { rng, scope, callable: Vec::new(), cost: 0, wildness, is_open, has_objects, labels: 0 }.program()
}

pub fn statement(text: impl std::fmt::Display) -> String {
    mark(Sort::Statement, format!("{text}\n"))
}

impl Generator {
    pub fn chance(&mut self, percent: u32) -> bool {
        self.rng.u32(..100) < percent
    }

    /// Like `chance`, for something that upsets a type or may raise.
    pub fn surprise(&mut self, percent: u32) -> bool {
        self.chance(percent * self.wildness)
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
    }

    pub fn label(&mut self) -> String {
        self.labels += 1;
        format!("\"#{}\"", self.labels)
    }

    /// Whether something of this cost can run here.
    pub fn affords(&self, cost: u32) -> bool {
        self.cost + self.scope.repeats * cost <= BUDGET
    }

    pub fn spend(&mut self, cost: u32) {
        self.cost += self.scope.repeats * cost;
    }

    fn kinds(&self) -> &'static [Kind] {
        use Kind::{List, Mixed, Object, Real, Text, Whole};
        let all = &[Whole, Whole, Whole, Real, Text, Mixed, List, Object];
        &all[..all.len() - usize::from(!self.has_objects)]
    }

    fn program(mut self) -> String {
        let explicit = self.chance(40);
        let mut text = String::from(if explicit { "Option Explicit\n" } else { "" });
        text += "WScript.Echo \"start\"\nConst LIMIT = 7, WORD = \"generated\"\n";
        text += "Dim grid(3, 3), fixed(7), rows, table, pile, line, made, callback\n";
        let globals: Vec<_> =
            self.kinds().iter().enumerate().map(|(index, &kind)| variable("g", index, kind)).collect();
        if explicit || self.chance(50) {
            text += &format!("Dim {}, turn, i0, i1, i2, i3\n", names(&globals));
        }
        text += "turn = 0 : made = 0\n";
        text +=
            &statement("rows = Array(Array(1, 2, 3, 4), Array(5, 6, 7, 8), Array(9, 10, 11, 12), Array(0, 0, 0, 0))");
        text += &statement("Set table = CreateObject(\"Scripting.Dictionary\")");
        text += &statement("Set pile = CreateObject(\"System.Collections.Stack\") : pile.Push 1");
        text += &statement("Set line = CreateObject(\"System.Collections.Queue\") : line.Enqueue 2");
        text += &statement("Set callback = GetRef(\"Wrap\")").repeat(usize::from(self.chance(50)));
        text += &self.initialise(&globals);
        self.scope.variables = globals.clone();
        self.scope.variables.push(Variable { name: "turn".into(), kind: Kind::Whole, writable: false });

        let mut declarations = [SHOW.to_owned(), mark(Sort::Statement, HELPERS)].concat();
        for index in 0..self.rng.usize(1..4) {
            declarations += &self.global_procedure(format!("Small{index}"), 0..3);
        }
        if self.has_objects {
            declarations += &self.classes();
        }
        for index in 0..self.rng.usize(1..3) {
            declarations += &self.global_procedure(format!("Large{index}"), 3..7);
        }

        self.scope.resumes = self.chance(75);
        text += &statement("On Error Resume Next").repeat(usize::from(self.scope.resumes));
        for _ in 0..self.rng.usize(1..4) {
            text += &self.main_loop();
            text += &self.show_all(&globals);
        }
        for whole in ["grid", "fixed", "rows", "table.Keys", "table.Items", "made"] {
            text += &statement(format!("Show \"{whole}\", {whole}"));
        }
        text + "WScript.Echo \"end\"\n" + &declarations
    }

    /// Calls the last procedures from a loop, which is what gets them optimised.
    fn main_loop(&mut self) -> String {
        let (outer, turns) = (self.scope.clone(), self.rng.u32(2..9));
        self.cost = 0;
        self.scope.repeats = turns;
        self.scope.subscripts.push("turn".into());
        self.scope.exits.push("Exit For");
        let mut body = self.block(1..5, 3);
        for signature in self.callable.clone().iter().rev().filter(|signature| !signature.is_method).take(2) {
            let call = self.call(signature, 1);
            body += &statement(match signature.result {
                Some(_) => format!("Show {}, {call}", self.label()),
                None => format!("Call {call}"),
            });
            body += &self.report_error();
        }
        self.scope = outer;
        statement(format!("For turn = 0 To {}\n{body}Next", turns - 1))
    }

    fn initialise(&mut self, variables: &[Variable]) -> String {
        let mut text = String::new();
        for Variable { name, kind, .. } in variables {
            let value = match kind {
                Kind::Whole | Kind::Real | Kind::Text | Kind::Mixed if self.chance(15) => continue,
                Kind::Whole | Kind::Real | Kind::Mixed => self.number_literal(*kind),
                Kind::Text => self.text_literal(),
                Kind::List => self.list_literal(),
                Kind::Object => self.new_object(),
            };
            text += &statement(format!("{}{name} = {value}", if *kind == Kind::Object { "Set " } else { "" }));
        }
        text
    }

    fn show_all(&mut self, variables: &[Variable]) -> String {
        let show = |Variable { name, kind, .. }: &Variable| {
            let field = if *kind == Kind::Object { ".count" } else { "" };
            statement(format!("Show \"{name}\", {name}{field}"))
        };
        variables.iter().map(show).collect()
    }

    fn signature(&mut self, name: String, is_method: bool) -> Signature {
        let parameters = (0..self.rng.usize(..4))
            .map(|_| (self.pick(self.kinds()), self.pick(&[Passing::ByVal, Passing::ByRef, Passing::ReadOnly])))
            .collect();
        let results = [None, Some(Kind::Whole), Some(Kind::Whole), Some(self.pick(self.kinds()))];
        Signature { name, parameters, result: self.pick(&results), cost: 0, is_method }
    }

    fn global_procedure(&mut self, name: String, size: std::ops::Range<usize>) -> String {
        let mut signature = self.signature(name, false);
        let mut text = self.procedure(&mut signature, size.clone());
        if self.is_open && size.start == 0 && self.chance(50) {
            // `Replace...` swaps the procedure for another, perhaps while callers that inlined it are running.
            let other = self.procedure(&mut signature, size).replace('"', "\"\"").replace('\n', "\" & vbLf & \"");
            let name = format!("Replace{}", signature.name);
            text += &statement(format!("Sub {name}()\nExecuteGlobal \"{other}\"\nEnd Sub"));
            self.callable.push(Signature { name, parameters: Vec::new(), result: None, cost: 100, is_method: false });
        }
        self.callable.push(signature);
        text
    }

    fn procedure(&mut self, signature: &mut Signature, size: std::ops::Range<usize>) -> String {
        let outer = self.scope.clone();
        let (keyword, exit) =
            if signature.result.is_some() { ("Function", "Exit Function") } else { ("Sub", "Exit Sub") };
        let is_large = size.start > 0;
        // Much of the budget is left for the callers' loops.
        let reserved = if is_large { BUDGET * 3 / 4 } else { BUDGET - 40 };
        self.cost = reserved;
        self.scope.exits = vec![exit];
        self.scope.resumes = self.chance(if is_large { 45 } else { 15 });

        let (mut header, mut own) = (Vec::new(), Vec::new());
        for (index, &(kind, passing)) in signature.parameters.iter().enumerate() {
            own.push(Variable { writable: passing != Passing::ReadOnly, ..variable("p", index, kind) });
            header.push(format!("{}p{index}", if passing == Passing::ByVal { "ByVal " } else { "" }));
        }
        let count = if is_large { self.rng.usize(3..7) } else { self.rng.usize(..2) };
        let locals: Vec<_> = (0..count).map(|index| variable("v", index, self.pick(self.kinds()))).collect();
        let mut body = format!("Dim i0, i1, i2, i3{}{}\n", if locals.is_empty() { "" } else { ", " }, names(&locals));
        body += &statement("On Error Resume Next").repeat(usize::from(self.scope.resumes));
        body += &self.initialise(&locals);
        own.extend(locals);
        if self.chance(25) {
            body += self.pick(&[
                "Dim scratch(7)\n",
                "Dim scratch()\nReDim scratch(7)\n",
                "Dim scratch()\nReDim Preserve scratch(7)\n",
            ]);
            own.push(Variable { name: "scratch".into(), kind: Kind::List, writable: true });
        }
        // Several times over, so that they are chosen more often than globals.
        self.scope.variables.extend(own.iter().cycle().take(own.len() * 4).cloned());
        if let Some(kind @ (Kind::Whole | Kind::Real | Kind::Text)) = signature.result {
            self.scope.variables.push(Variable { name: signature.name.clone(), kind, writable: true });
        }
        if is_large {
            body += &statement(self.any_loop(3));
        }
        body += &self.block(size, if is_large { 3 } else { 1 });
        if let Some(kind) = signature.result {
            body += &statement(self.assignment(&signature.name, kind));
        }
        if is_large {
            own.retain(|_| self.rng.bool());
            body += &self.show_all(&own);
        }
        signature.cost = signature.cost.max(self.cost - reserved + 2);
        self.scope = outer;
        statement(format!("{keyword} {}({})\n{body}End {keyword}", signature.name, header.join(", ")))
    }

    /// Two classes with the same members, in different positions and with different bodies.
    fn classes(&mut self) -> String {
        let mut methods: Vec<_> = (0..2).map(|index| self.signature(format!("Act{index}"), true)).collect();
        let outer = self.scope.clone();
        self.scope.in_class = true;
        for (name, kind) in
            [("count", Kind::Whole), ("hidden", Kind::Whole), ("title", Kind::Text), ("items", Kind::List)]
        {
            self.scope.variables.extend(std::iter::repeat_n(Variable { name: name.into(), kind, writable: true }, 3));
        }
        let mut text = String::new();
        for (class, fields) in [("Alpha", "count, title, items, link"), ("Beta", "link, items, title, count")] {
            let mut members = format!("Dim {fields}\nPrivate hidden, serial\n");
            let (count, items) = (self.number_literal(Kind::Whole), self.list_literal());
            members += &statement(format!(
                "Sub Class_Initialize\nmade = made + 1 : serial = made : count = {count} : items = {items}\nEnd Sub"
            ));
            if self.chance(60) {
                let effect =
                    self.pick(&["g0 = g0 + 1", "g1 = serial / 2", "g4 = \"gone\"", "g6 = items", "fixed(1) = count"]);
                let echo = "WScript.Echo \"terminate \" & serial";
                members += &statement(format!("Sub Class_Terminate\n{}{}End Sub", statement(echo), statement(effect)));
            }
            let read = self.pick(&["hidden", "hidden + count", "count * 2"]);
            members += &statement(format!("Property Get Level\nLevel = {read}\nEnd Property"));
            let (passing, stored) = self.pick(&[("", "value"), ("ByVal ", "value Mod 1000"), ("", "hidden + value")]);
            members += &statement(format!("Property Let Level({passing}value)\nhidden = {stored}\nEnd Property"));
            let effect = statement(self.pick(&["", "g2 = g2 + 1", "count = count + 1"]));
            let default = if self.surprise(8) { "" } else { "Default " };
            members += &statement(format!("Public {default}Function Worth\n{effect}Worth = count\nEnd Function"));
            for method in &mut methods {
                members += &self.procedure(method, 0..4);
            }
            text += &statement(format!("Class {class}\n{members}End Class"));
        }
        self.scope = outer;
        self.callable.extend(methods);
        text
    }
}

fn variable(prefix: &str, index: usize, kind: Kind) -> Variable {
    Variable { name: format!("{prefix}{index}"), kind, writable: true }
}

fn names(variables: &[Variable]) -> String {
    variables.iter().map(|variable| variable.name.as_str()).collect::<Vec<_>>().join(", ")
}
