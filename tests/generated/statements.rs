//! Statements, with loops among the commonest.

use std::ops::Range;

use crate::program::{Generator, Kind, Variable, statement};

/// Each is a start, a limit and a step that cross a boundary or have another subtype, in at most eight turns.
const ODD_RANGES: &[&str] = &[
    "32764 To 32767",
    "32765 To 32770",
    "-32765 To -32770 Step -1",
    "CInt(-32765) To CInt(-32768) Step -1",
    "2147483644 To 2147483647",
    "2147483645 To 2147483650",
    "-2147483645 To &H80000000 Step -1",
    "0 To 30000 Step 10000",
    "1 To 2000000000 Step 700000000",
    "0 To 2 Step 0.5",
    "0.5 To 4",
    "CByte(252) To CByte(255) Step CByte(1)",
    "CCur(1) To 4",
    "CSng(1) To 3",
    "\"1\" To \"3\"",
    "Empty To 3",
    "True To 2",
    "1 To Null",
    "3 To 1",
    "CLng(0) To 5",
    "#2001-02-03# To #2001-02-06#",
];

impl Generator {
    pub fn block(&mut self, size: Range<usize>, depth: u32) -> String {
        (0..self.rng.usize(size)).map(|_| self.any_statement(depth)).collect()
    }

    fn any_statement(&mut self, depth: u32) -> String {
        self.spend(1);
        let text = match self.rng.u8(..if depth == 0 { 60 } else { 100 }) {
            _ if self.surprise(3) => self.upset(),
            0..60 if self.is_open && self.chance(12) && self.affords(5) => self.late(),
            0..60 => self.simple(),
            60..78 if self.affords(32) => self.any_loop(depth),
            78..83 => self.select(depth - 1),
            83..87 if self.has_objects => {
                let subject = self.value(Kind::Object, 1);
                let outer = std::mem::replace(&mut self.scope.in_with, true);
                let body = self.block(1..4, depth - 1);
                self.scope.in_with = outer;
                format!("With {subject}\n{body}End With")
            }
            87..90 => {
                let exit = self.pick(&self.scope.exits.clone());
                format!("If ({}) And turn > 1 Then {exit}", self.condition(1))
            }
            90..93 => self.bit_branch(),
            _ => self.conditional(depth - 1),
        };
        statement(text) + &if self.chance(10) { self.report_error() } else { String::new() }
    }

    pub fn report_error(&mut self) -> String {
        if !self.scope.resumes {
            return String::new();
        }
        let label = self.label();
        statement(format!("If Err.Number <> 0 Then WScript.Echo {label}, Err.Number, Err.Description : Err.Clear"))
    }

    pub fn assignment(&mut self, target: &str, kind: Kind) -> String {
        let depth = self.rng.u32(1..4);
        let value = self.value(kind, depth);
        match kind {
            Kind::Object => format!("Set {target} = {value}"),
            Kind::Whole if self.chance(50) => {
                format!("{target} = {value} Mod {}", self.pick(&[100, 1009, 32768, 1000003]))
            }
            _ => format!("{target} = {value}"),
        }
    }

    /// One line, which can also be given to `Execute`.
    fn simple(&mut self) -> String {
        let kind = self.pick(&[Kind::Whole, Kind::Whole, Kind::Whole, Kind::Real]);
        match self.rng.u8(..40) {
            0..11 => {
                let target = self.number_place(kind, true);
                self.assignment(&target, kind)
            }
            11..17 => {
                let target = self.number_place(kind, true);
                format!("{target} = {target} {} {}", self.pick(&["+", "+", "+", "-"]), self.number(kind, 1))
            }
            17 => {
                let target = self.variable(kind, true);
                format!("{target} = {target} {} {}", self.pick(&["+", "-"]), self.pick(&["1", "1", "2", "200"]))
            }
            18 => {
                let target = self.variable(kind, true);
                format!("{target} = {target} * {}", self.pick(&["2", "-3", "31"]))
            }
            19..22 => {
                let target = self.variable(Kind::Text, true);
                let count = self.rng.u8(1..4);
                let part = |_| match self.rng.u8(..8) {
                    0 => self.number(Kind::Whole, 0),
                    1 => self.slice(1),
                    _ => self.text(1),
                };
                let parts: Vec<_> = (0..count).map(part).collect();
                let operator = if count == 1 && self.chance(30) { "+" } else { "&" };
                format!("{target} = {target} {operator} {}", parts.join(" & "))
            }
            22..27 => {
                let kinds = [Kind::Text, Kind::Mixed, Kind::List, Kind::Object];
                let kind = self.pick(&kinds[..3 + usize::from(self.has_objects)]);
                let target = self.variable(kind, true);
                self.assignment(&target, kind)
            }
            27..32 if let Some(call) = self.call_for(None, 1) => format!("Call {call}"),
            32 => format!("Swap {}, {}", self.number_place(kind, true), self.number_place(kind, true)),
            33 | 36 => self.collection_update(),
            34 if self.has_objects => format!("Set {}.link = {}", self.receiver(), self.value(Kind::Object, 0)),
            35 => {
                let kind = self.pick(&[Kind::Text, Kind::Mixed, Kind::List]);
                format!("Show {}, {}", self.label(), self.variable(kind, false))
            }
            _ => format!("Show {}, {}", self.label(), self.number(kind, 2)),
        }
    }

    fn collection_update(&mut self) -> String {
        let (list, key) = (self.variable(Kind::List, true), self.key());
        match self.rng.u8(..11) {
            0 => format!("ReDim Preserve {list}(7 + ({}))", self.subscript(4).replace("65536", "3")),
            1 => format!("If UBound({list}) < 11 Then ReDim Preserve {list}(UBound({list}) + 1)"),
            2 => format!("ReDim {list}(7)"),
            3 => format!("rows({}) = {list}", self.subscript(4)),
            4 => format!("If table.Exists({key}) Then table.Remove {key}"),
            5 => format!("If Not table.Exists({key}) Then table.Add {key}, {}", self.number(Kind::Whole, 1)),
            6 => format!("ReDim {list}(7 + ({}))", self.subscript(4).replace("65536", "30")),
            7 | 8 => format!("{} {}", self.pick(&["pile.Push", "line.Enqueue"]), self.number(Kind::Whole, 1)),
            9 => {
                let (from, member) = self.pick(&[("pile", "Pop"), ("line", "Dequeue()")]);
                format!("If {from}.Count > 1 Then {} = {from}.{member}", self.variable(Kind::Whole, true))
            }
            _ => format!("table.Item({key}) = table.Item({key}) + 1"),
        }
    }

    /// Something that a loop which has run for a while does not expect.
    fn upset(&mut self) -> String {
        let (list, mixed) = (self.variable(Kind::List, true), self.variable(Kind::Mixed, true));
        let action = match self.rng.u8(..16) {
            0..7 => {
                let kind = self.pick(&[Kind::Whole, Kind::Whole, Kind::Real]);
                format!("{} = {}", self.number_place(kind, true), self.other_number())
            }
            7 => format!("{} = {}", self.variable(Kind::Text, true), self.other_number()),
            8 => format!("Erase {}", self.pick(&[list.as_str(), "fixed", "grid"])),
            9 => format!("{list} = {}", self.pick(&["Array(1, 2)", "grid", "Empty", "fixed"])),
            10 => format!("Err.Raise {}", self.pick(&["5", "1000, \"here\", \"raised\"", "vbObjectError + 1"])),
            11 if self.has_objects => format!("Set {mixed} = {}", self.value(Kind::Object, 0)),
            12 => self.pick(&["On Error Resume Next", "On Error GoTo 0", "Err.Clear"]).into(),
            13 => "turn = turn + 1".into(),
            14 => self.pick(&["table.RemoveAll", "table.Add 1, 1", "table.Remove 2", "Swap 1", "LIMIT = 1"]).into(),
            _ => format!("{mixed} = {}", self.other_number()),
        };
        format!("If ({}) = {} Then {action}", self.subscript(8), self.rng.u8(1..6))
    }

    fn late(&mut self) -> String {
        self.spend(5);
        let quoted = |text: String| format!("\"{}\"", text.replace('"', "\"\""));
        let outer = std::mem::take(&mut self.scope.in_with);
        let text = match self.rng.u8(..5) {
            0..2 => format!("Execute {}", quoted(self.simple())),
            2..4 => format!("{} = Eval({})", self.variable(Kind::Whole, true), quoted(self.number(Kind::Whole, 2))),
            _ => format!("ExecuteGlobal \"g{} = {}\"", self.rng.u8(..4), self.other_number()),
        };
        self.scope.in_with = outer;
        text
    }

    fn conditional(&mut self, depth: u32) -> String {
        let mut text = format!("If {} Then\n{}", self.condition(2), self.block(1..3, depth));
        if self.chance(20) {
            text += &format!("ElseIf {} Then\n{}", self.condition(1), self.block(1..3, depth));
        }
        if self.chance(50) {
            text += &format!("Else\n{}", self.block(1..3, depth));
        }
        text + "End If"
    }

    fn select(&mut self, depth: u32) -> String {
        let by_text = self.chance(30);
        if self.chance(35) {
            return self.wide_select(by_text);
        }
        let selector = match self.rng.u8(..8) {
            0 => self.variable(Kind::Mixed, false),
            _ if by_text => self.text(0),
            1..4 => self.subscript(8),
            _ => format!("{} Mod 4", self.number(Kind::Whole, 1)),
        };
        let mut text = format!("Select Case {selector}\n");
        for case in 0..self.rng.u8(1..4) {
            let values = match self.rng.u8(..4) {
                _ if by_text => self.text_literal(),
                0 => format!("{case}, {}", self.number(Kind::Whole, 0)),
                _ => case.to_string(),
            };
            text += &format!("Case {values}\n{}", self.block(1..3, depth));
        }
        if self.chance(50) {
            text += &format!("Case Else\n{}", self.block(1..2, depth));
        }
        text + "End Select"
    }

    /// Many short arms, whose candidates are all characters or all whole numbers.
    fn wide_select(&mut self, by_text: bool) -> String {
        let selector = match self.rng.u8(..3) {
            0 if by_text => self.variable(Kind::Text, false),
            _ if by_text => self.text(0),
            0 => self.variable(Kind::Whole, false),
            _ => format!("{} Mod 12", self.number(Kind::Whole, 1)),
        };
        let mut text = format!("Select Case {selector}\n");
        for _ in 0..self.rng.u8(2..10) {
            let count = self.pick(&[1, 1, 2, 4]);
            let candidate = |_| match by_text {
                true => format!("\"{}\"", self.pick(&["", "a", "e", "l", "o", "A", "B", "C", "E", "G", "H", "7", " "])),
                false => self.pick(&[0, 1, 2, 3, 4, 5, 6, 7, 9, 11, 40, 32768]).to_string(),
            };
            let candidates: Vec<_> = (0..count).map(candidate).collect();
            text += &format!("Case {}\n{}", candidates.join(", "), self.block(1..2, 0));
        }
        text + "End Select"
    }

    /// A branch on a bit, as scripts write shifts and rotations.
    fn bit_branch(&mut self) -> String {
        let (tested, target) = (self.number(Kind::Whole, 1), self.variable(Kind::Whole, true));
        let test = self.pick(&[" And 1", " And &H80000000", " And 6", " < 0", " Mod 2 = 0"]);
        let [then, otherwise] = [(); 2].map(|()| self.number(Kind::Whole, 1));
        let otherwise = if self.chance(70) { format!("Else\n{target} = {otherwise}\n") } else { String::new() };
        format!("If {tested}{test} Then\n{target} = {then}\n{otherwise}End If")
    }

    pub fn any_loop(&mut self, depth: u32) -> String {
        let outer = self.scope.clone();
        let counter = format!("i{}", self.scope.loop_depth);
        let (mut turns, mut is_subscript, mut exit) = (8, true, Some("Exit For"));
        let (head, tail) = match self.rng.u8(..20) {
            _ if self.surprise(6) => {
                is_subscript = false;
                (format!("For {counter} = {}", self.pick(ODD_RANGES)), "Next".into())
            }
            0..2 if self.affords(400) => {
                (turns, is_subscript) = (self.pick(&[20, 40, 70]), false);
                (format!("For {counter} = 1 To {turns}"), "Next".into())
            }
            0..12 => (format!("For {counter} = {}", self.range()), "Next".into()),
            12..15 => {
                is_subscript = false;
                let list = self.variable(Kind::List, false);
                let collection =
                    self.pick(&[list.as_str(), &list, &list, "fixed", "rows(1)", "Array(1, 2.5, 70000)"]).to_owned();
                (format!("For Each {counter} In {collection}"), "Next".into())
            }
            15..17 => {
                exit = None;
                (format!("{counter} = 0\nWhile {counter} < 7\n{counter} = {counter} + 1"), "Wend".into())
            }
            _ => {
                exit = Some("Exit Do");
                let test = format!("{} {}", self.pick(&["While", "Until"]), self.condition(1));
                let (top, bottom) = self.pick(&[(test.as_str(), ""), ("", &test), ("", "")]);
                let count = format!("{counter} = {counter} + 1\nIf {counter} > 7 Then Exit Do");
                (format!("{counter} = 0\nDo {top}\n{count}"), format!("Loop {bottom}"))
            }
        };
        self.scope.loop_depth += 1;
        self.scope.repeats *= turns;
        self.scope.exits.extend(exit);
        self.scope.subscripts.extend(std::iter::repeat_n(counter.clone(), if is_subscript { 2 } else { 0 }));
        let readable = Variable { name: counter.clone(), kind: Kind::Whole, writable: false };
        self.scope.variables.extend(std::iter::repeat_n(readable, 4));
        let mut body = self.block(1..5, depth - 1);
        if is_subscript && !head.contains("Step -") && self.surprise(4) {
            let nudge = self.pick(&["1", "0.5", "CLng(1)", "CCur(1)", "40000"]);
            body += &statement(format!("If {counter} = 3 Then {counter} = {counter} + {nudge}"));
        }
        self.scope = outer;
        let after =
            if self.chance(15) { statement(format!("Show {}, {counter}", self.label())) } else { String::new() };
        format!("{head}\n{body}{tail}\n{after}")
    }

    fn range(&mut self) -> String {
        match self.rng.u8(..10) {
            0..2 => format!("0 To UBound({})", self.variable(Kind::List, false)),
            2 => format!("0 To {} Mod 8", self.number(Kind::Whole, 1)),
            3 => format!("({} And 3) To 7 Step 1 + (turn And 1)", self.number(Kind::Whole, 0)),
            4 => self.pick(&["7 To 0 Step -1", "LIMIT To 1 Step -2", "6 To 0 Step -1 - (turn And 1)"]).into(),
            _ => self.pick(&["0 To 7", "1 To LIMIT", "0 To 3", "1 To 7 Step 2", "1 To Len(WORD) - 2"]).into(),
        }
    }
}
