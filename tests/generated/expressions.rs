//! Expressions that mostly keep their subtype, with an occasional value at a boundary or of another kind.

use crate::marked::{Sort, mark};
use crate::program::{Generator, Kind, Passing, Signature};

const BOUNDARIES: &[&str] = &[
    "255",
    "256",
    "181",
    "182",
    "32766",
    "32767",
    "32768",
    "(-32767)",
    "(-32768)",
    "CInt(-32768)",
    "46340",
    "46341",
    "65535",
    "65536",
    "1073741824",
    "2147483646",
    "2147483647",
    "(-2147483647)",
    "&H80000000",
    "&HFFFF",
    "CLng(1)",
    "CLng(0)",
    "(-1)",
    "0",
];

const OTHER_NUMBERS: &[&str] = &[
    "Empty",
    "Null",
    "True",
    "False",
    "CByte(200)",
    "CByte(3)",
    "CSng(1.5)",
    "CSng(16777216)",
    "CCur(2.25)",
    "CCur(900000000000000)",
    "#2001-02-03#",
    "0.5",
    "2.5",
    "(-1.5)",
    "3.0",
    "(-0.0)",
    "32767.5",
    "2147483647.5",
    "2147483648",
    "4294967296",
    "9007199254740992",
    "9007199254740993",
    "9.3E18",
    "1E308",
    "1E-308",
];

impl Generator {
    pub fn variable(&mut self, kind: Kind, to_write: bool) -> String {
        let fitting = self.scope.variables.iter().filter(|own| own.kind == kind && (own.writable || !to_write));
        let names: Vec<_> = fitting.map(|own| own.name.clone()).collect();
        self.pick(&names)
    }

    /// A variable that is not a function's result, whose name with arguments would be a call.
    fn list_variable(&mut self, to_write: bool) -> String {
        if self.chance(15) { "fixed".into() } else { self.variable(Kind::List, to_write) }
    }

    pub fn number_literal(&mut self, kind: Kind) -> String {
        if self.surprise(3) {
            self.pick(OTHER_NUMBERS).into()
        } else if kind == Kind::Real {
            self.pick(&["0.5", "1.25", "0.1", "2.0", "(-3.5)", "0.001", "100.75"]).into()
        } else if self.chance(12) {
            self.pick(BOUNDARIES).into()
        } else {
            let below = self.pick(&[4, 10, 10, 100, 5000]);
            self.rng.u32(1..below).to_string()
        }
    }

    pub fn other_number(&mut self) -> String {
        let choices = if self.chance(70) { OTHER_NUMBERS } else { BOUNDARIES };
        self.pick(choices).into()
    }

    pub fn text_literal(&mut self) -> String {
        let usual = ["\"a\"", "\"e\"", "\"ab\"", "\"Hello, world\"", "\"7\"", "\"12\"", "WORD", "\" x \""];
        let odd = ["\"\"", "\"07\"", "\"1.5\"", "\"True\"", "ChrW(8364)", "ChrW(0)", "ChrB(65)", "vbCrLf"];
        let choices = if self.surprise(8) { odd } else { usual };
        self.pick(&choices).into()
    }

    pub fn list_literal(&mut self) -> String {
        let kind = self.pick(&[Kind::Whole, Kind::Whole, Kind::Real]);
        format!("Array({})", (0..8).map(|_| self.number_literal(kind)).collect::<Vec<_>>().join(", "))
    }

    pub fn new_object(&mut self) -> String {
        self.pick(&["New Alpha", "New Alpha", "New Beta"]).into()
    }

    /// Usually from 0 to `size - 1`.
    pub fn subscript(&mut self, size: u32) -> String {
        if self.surprise(1) {
            return self.pick(&["-1", "8", "1.5", "\"2\"", "Empty", "True", "Null", "65536", "4294967296"]).into();
        }
        match (self.rng.u8(..10), self.scope.subscripts.clone()) {
            (0..6, counters) if !counters.is_empty() => {
                let counter = self.pick(&counters);
                match (size, self.rng.u8(..6)) {
                    (8, 0) => format!("7 - {counter}"),
                    (8, 1..5) => counter,
                    _ => format!("({counter} + 1) Mod {size}"),
                }
            }
            (0..8, _) => self.rng.u32(..size).to_string(),
            _ => format!("{} And {}", self.variable(Kind::Whole, false), size - 1),
        }
    }

    /// A variable, an element, a field or an item, which holds a number.
    pub fn number_place(&mut self, kind: Kind, to_write: bool) -> String {
        match self.rng.u8(..30) {
            0..5 => format!("{}({})", self.list_variable(to_write), self.subscript(8)),
            5 => format!("grid({}, {})", self.subscript(4), self.subscript(4)),
            6 => format!("rows({})({})", self.subscript(4), self.subscript(4)),
            7 => format!("table({})", self.key()),
            8..11 if self.has_objects => {
                let member = match self.rng.u8(..4) {
                    0 => format!("items({})", self.subscript(8)),
                    1 => "Level".into(),
                    _ => "count".into(),
                };
                format!("{}.{member}", self.receiver())
            }
            _ => self.variable(kind, to_write),
        }
    }

    pub fn receiver(&mut self) -> String {
        if self.scope.in_with && self.chance(70) {
            String::new()
        } else if self.scope.in_class && self.chance(30) {
            "Me".into()
        } else if self.surprise(2) {
            self.variable(Kind::Object, false) + ".link"
        } else {
            self.variable(Kind::Object, false)
        }
    }

    pub fn key(&mut self) -> String {
        match self.rng.u8(..8) {
            0..4 => self.subscript(4),
            4..7 => format!("\"k\" & ({})", self.subscript(4)),
            _ => self.text_literal(),
        }
    }

    pub fn number(&mut self, kind: Kind, depth: u32) -> String {
        let text = match depth {
            0 if self.chance(30) => self.number_literal(kind),
            0 => self.number_place(kind, false),
            _ if self.chance(20) => return self.number(kind, 0),
            _ if self.surprise(2) => self.unusual_number(depth - 1),
            _ if self.chance(10)
                && let Some(call) = self.call_for(Some(kind), depth - 1) =>
            {
                call
            }
            _ if kind == Kind::Real => self.real(depth - 1),
            _ => self.whole(depth - 1),
        };
        mark(Sort::Number, text)
    }

    fn whole(&mut self, depth: u32) -> String {
        let left = self.number(Kind::Whole, depth);
        match self.rng.u8(..35) {
            0..10 => format!("({left} {} {})", self.pick(&["+", "+", "-"]), self.number(Kind::Whole, depth)),
            10..13 => format!("({left} * {})", self.number(Kind::Whole, 0)),
            13..18 => {
                let divisor = match self.surprise(10) {
                    true => self.number(Kind::Whole, 0),
                    false if self.chance(15) => format!("(({}) + 1)", self.subscript(8)),
                    false => {
                        self.pick(&["2", "3", "7", "16", "256", "1009", "65536", "1000003", "(-1)", "(-4)"]).into()
                    }
                };
                format!("({left} {} {divisor})", self.pick(&["Mod", "Mod", "\\"]))
            }
            18..21 => {
                let operator = self.pick(&["And", "And", "Or", "Xor", "Xor", "Eqv", "Imp"]);
                format!("({left} {operator} {})", self.number(Kind::Whole, 0))
            }
            21 if self.chance(50) => {
                let operator = self.pick(&["Xor", "And", "Eqv", "Imp", "+", "-", "Mod"]);
                format!("({} {operator} {})", self.byte(), if self.chance(50) { self.byte() } else { left })
            }
            21 => format!("({}{left})", self.pick(&["-", "Not "])),
            22..24 => format!("{}({left})", self.pick(&["Abs", "Sgn", "CLng", "Int", "Fix", "Wrap", "VarType"])),
            24 => format!("{}({left} Mod 200)", self.pick(&["CInt", "CLng", "Abs"])),
            25 => format!("{}({})", self.pick(&["Int", "Fix", "CLng", "Round"]), self.number(Kind::Real, depth)),
            26 if self.chance(30) => format!("Len({left})"),
            26 => format!("{}({})", self.pick(&["Len", "Len", "LenB"]), self.variable(Kind::Text, false)),
            27 => format!("{}(Mid(WORD, ({}) + 1, 1))", self.pick(&["Asc", "AscW"]), self.subscript(8)),
            28 => format!("InStr({}, {})", self.text(depth), self.text(0)),
            29 => format!("{}({})", self.pick(&["UBound", "UBound", "LBound"]), self.list_variable(false)),
            30 => self.pick(&["table.Count", "LIMIT", "Err.Number", "made", "UBound(grid, 2)"]).into(),
            31 => format!("RGB({left} And 511, {}, 7)", self.subscript(8)),
            32 => format!("IIf({}, {left}, {})", self.condition(0), self.number(Kind::Whole, 0)),
            33 => self.pick(&["pile.Count", "pile.Peek", "line.Count", "line.Peek()"]).into(),
            _ => format!("Descend({}, {left})", self.rng.u8(..4)),
        }
    }

    /// Often a Byte, which makes whatever it is assigned to a mixture of those and whole numbers.
    fn byte(&mut self) -> String {
        match self.rng.u8(..3) {
            0 => self.variable(Kind::Whole, false),
            _ => format!("CByte({} And 255)", self.number(Kind::Whole, 0)),
        }
    }

    fn real(&mut self, depth: u32) -> String {
        let kind = self.pick(&[Kind::Real, Kind::Real, Kind::Whole]);
        let left = self.number(kind, depth);
        match self.rng.u8(..12) {
            0..6 => format!("({left} {} {})", self.pick(&["+", "-", "*"]), self.number(Kind::Real, depth)),
            6..8 if self.surprise(10) => format!("({left} / {})", self.number(kind, 0)),
            6..8 => format!("({left} / {})", self.pick(&["2", "3", "7.5", "65536"])),
            8 => format!("{}(Abs({left}) + 1)", self.pick(&["Sqr", "Sqr", "Log", "Atn"])),
            9 => format!("({left} ^ {})", self.pick(&["2", "2", "3", "0", "1"])),
            _ => format!("{}({left})", self.pick(&["CDbl", "CDbl", "Abs", "Int", "Sin", "-"])),
        }
    }

    /// Converts from, or to, the subtypes that the optimiser does not keep in registers.
    fn unusual_number(&mut self, depth: u32) -> String {
        let mixed = self.variable(Kind::Mixed, false);
        match self.rng.u8(..9) {
            0 => format!("({mixed} {} {})", self.pick(&["-", "*", "And", "Mod"]), self.number(Kind::Whole, depth)),
            1 => format!("({mixed} + 1)"),
            2 => format!("{}({mixed})", self.pick(&["CLng", "CDbl", "Len", "Int", "Abs", "UBound", "Asc"])),
            3 => format!("({} * 1)", self.text(depth)),
            4 => format!("({})", self.condition(depth)),
            5 if self.has_objects => format!("({} + 1)", self.variable(Kind::Object, false)),
            6 => format!("callback({})", self.number(Kind::Whole, depth)),
            7 => format!("Asc(Mid({}, {}, 1))", self.variable(Kind::Text, false), self.number(Kind::Whole, 0)),
            _ => {
                let conversion = self.pick(&["CByte", "CInt", "CSng", "CCur", "CDate", "CBool", "Sqr", "Exp"]);
                format!("{conversion}({})", self.number(Kind::Whole, depth))
            }
        }
    }

    /// A short string.
    pub fn text(&mut self, depth: u32) -> String {
        let variable = self.variable(Kind::Text, false);
        let text = match self.rng.u8(..if depth == 0 { 6 } else { 14 }) {
            0..2 => self.text_literal(),
            2 => self.slice(depth),
            3 if self.chance(20) => {
                format!("Mid({}, ({}) + 1, 1)", self.variable(Kind::Whole, false), self.subscript(4))
            }
            3..5 => format!("Mid({}, ({}) + 1, 1)", self.pick(&[variable.as_str(), "WORD"]), self.subscript(8)),
            5 => format!("{}(65 + ({}))", self.pick(&["Chr", "ChrW"]), self.subscript(8)),
            6..9 => format!("({} {} {})", self.text(depth - 1), self.pick(&["&", "&", "+"]), self.text(depth - 1)),
            9 => format!("({} & {} & \",\")", self.text(0), self.number(Kind::Whole, depth - 1)),
            10 => format!("{}({})", self.pick(&["CStr", "Hex", "TypeName"]), self.number(Kind::Whole, depth - 1)),
            11 => format!("{}({})", self.pick(&["UCase", "LCase", "Trim", "StrReverse"]), self.text(depth - 1)),
            12 if let Some(call) = self.call_for(Some(Kind::Text), depth - 1) => format!("Left({call}, 6)"),
            _ => format!("TypeName({})", self.variable(Kind::Mixed, false)),
        };
        mark(Sort::Text, text)
    }

    /// `Left`, `Right` or `Mid`, of no more than a few characters.
    pub fn slice(&mut self, depth: u32) -> String {
        let whole = if depth > 0 && self.chance(40) { self.text(depth - 1) } else { self.variable(Kind::Text, false) };
        let count = if self.chance(70) { self.rng.u8(..5).to_string() } else { self.subscript(8) };
        match self.rng.u8(..5) {
            0 => format!("Mid({whole}, ({}) + 1, {count})", self.subscript(8)),
            1 => format!("Mid(WORD, ({}) + 1)", self.subscript(8)),
            _ => format!("{}({whole}, {count})", self.pick(&["Left", "Right"])),
        }
    }

    pub fn condition(&mut self, depth: u32) -> String {
        let comparison = self.pick(&["=", "<>", "<", "<=", ">", ">="]);
        let text = match self.rng.u8(..20) {
            _ if self.surprise(3) => {
                let left = self.variable(Kind::Mixed, false);
                let right = if self.chance(50) { self.text(0) } else { self.number(Kind::Whole, 0) };
                format!("{left} {comparison} {right}")
            }
            0..3 if depth > 0 => {
                let operator = self.pick(&["And", "And", "Or", "Or", "Xor"]);
                format!("({}) {operator} ({})", self.condition(depth - 1), self.condition(depth - 1))
            }
            3 if depth > 0 => format!("Not ({})", self.condition(depth - 1)),
            4..6 => format!("{} {comparison} {}", self.number(Kind::Real, depth), self.number(Kind::Real, 0)),
            6 => format!("{} {comparison} {}", self.text(depth), self.text(0)),
            7 => format!("{} {comparison} {}", self.variable(Kind::Text, false), self.text(0)),
            8 => {
                let kinds = [Kind::Mixed, Kind::Whole, Kind::Text, Kind::List, Kind::Object];
                let kind = self.pick(&kinds[..4 + usize::from(self.has_objects)]);
                let test = self.pick(&["IsEmpty", "IsNull", "IsNumeric", "IsObject", "IsArray"]);
                format!("{test}({})", self.variable(kind, false))
            }
            15 => {
                let (kind, operator) = (self.pick(&[Kind::Mixed, Kind::Whole, Kind::List]), self.pick(&["=", "<>"]));
                let name = self.pick(&["Integer", "Long", "String", "Variant()", "Alpha", "long"]);
                format!("TypeName({}) {operator} \"{name}\"", self.variable(kind, false))
            }
            16 => format!("{} {} {}", self.slice(depth), self.pick(&["=", "<>"]), self.value(Kind::Text, 0)),
            17 => format!("{} {comparison} {}", self.variable(Kind::Mixed, false), self.variable(Kind::Mixed, false)),
            9 => format!("table.Exists({})", self.key()),
            10 if self.has_objects => {
                let other = if self.chance(50) { "Nothing".into() } else { self.variable(Kind::Object, false) };
                format!("{} Is {other}", self.variable(Kind::Object, false))
            }
            11 => format!("{} And 1", self.number(Kind::Whole, depth)),
            12..15 => format!("({}) {comparison} {}", self.subscript(8), self.rng.u8(..8)),
            _ => format!("{} {comparison} {}", self.number(Kind::Whole, depth), self.number(Kind::Whole, 0)),
        };
        mark(Sort::Condition, text)
    }

    pub fn value(&mut self, kind: Kind, depth: u32) -> String {
        match kind {
            Kind::Whole | Kind::Real => self.number(kind, depth),
            Kind::Text if self.chance(20) => self.variable(kind, false),
            Kind::Text => self.text(depth),
            Kind::Mixed => match self.rng.u8(..8) {
                0 => self.other_number(),
                1 => self.condition(depth),
                2 => self.variable(kind, false),
                3 => format!("{} + {}", self.variable(kind, false), self.text_literal()),
                _ => {
                    let kind = self.pick(&[Kind::Whole, Kind::Whole, Kind::Real, Kind::Text, Kind::Text, Kind::List]);
                    self.value(kind, depth)
                }
            },
            Kind::List | Kind::Object
                if depth > 0
                    && let Some(call) = self.call_for(Some(kind), depth - 1) =>
            {
                call
            }
            Kind::List if self.chance(20) => self.list_literal(),
            Kind::List if self.chance(20) => {
                let kinds = [Kind::Whole, Kind::Whole, self.pick(&[Kind::Whole, Kind::Real, Kind::Text, Kind::Mixed])];
                let elements = (0..8).map(|position| self.value(kinds[position % 3], 0));
                format!("Array({})", elements.collect::<Vec<_>>().join(", "))
            }
            Kind::List if self.has_objects && self.chance(20) => self.receiver() + ".items",
            Kind::List => self.list_variable(false),
            Kind::Object if self.surprise(3) => "Nothing".into(),
            Kind::Object if self.chance(50) => self.new_object(),
            Kind::Object if self.scope.in_class && self.chance(30) => "Me".into(),
            Kind::Object => self.variable(kind, false),
        }
    }

    /// A call that gives this kind of result, or any call for `None`, if one fits the budget.
    pub fn call_for(&mut self, result: Option<Kind>, depth: u32) -> Option<String> {
        let fits = |own: &&Signature| (result.is_none() || own.result == result) && self.affords(own.cost);
        let candidates: Vec<_> = self.callable.iter().filter(fits).cloned().collect();
        let signature = (!candidates.is_empty()).then(|| self.pick(&candidates))?;
        Some(self.call(&signature, depth))
    }

    pub fn call(&mut self, signature: &Signature, depth: u32) -> String {
        self.spend(signature.cost);
        let arguments: Vec<_> = signature.parameters.iter().map(|&parameter| self.argument(parameter, depth)).collect();
        let callee = match &signature.name {
            name if signature.is_method => format!("{}.{name}", self.receiver()),
            name if self.chance(12) => format!("GetRef(\"{name}\")"),
            name => name.clone(),
        };
        format!("{callee}({})", arguments.join(", "))
    }

    /// There are few variables, so arguments often alias each other and the globals.
    fn argument(&mut self, (kind, passing): (Kind, Passing), depth: u32) -> String {
        let is_written = passing == Passing::ByRef;
        match kind {
            Kind::Whole | Kind::Real if self.chance(60) => self.number_place(kind, is_written),
            _ if self.chance(60) => self.variable(kind, is_written),
            _ if is_written => format!("({})", self.value(kind, depth)),
            _ => self.value(kind, depth),
        }
    }
}
