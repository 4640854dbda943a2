//! The IR as text, with each source line above the instructions that it became.
//!
//! Variables print by name: a global as `@g`, a ByRef parameter as `*p`, a field as `me.f`, and the location that a loan
//! keeps as `*t1`. An error edge follows `!`.

use std::fmt::Write;

use super::{
    Body, Class, ConstId, Constant, Declared, Expectation, FieldId, Inst, Local, Member, Module, NameId, Op, Operand,
    Outline, Passing, Place, ProcId, Terminator,
};
use crate::source::LineIndex;

/// `sources` holds the text of each unit, as far as it is known.
pub fn print_module(module: &Module, sources: &[&str]) -> String {
    let outline = &module.outline;
    let mut text = String::from(if outline.is_open { "open module\n" } else { "closed module\n" });
    for (id, unit) in &outline.units {
        line(&mut text, format_args!("\n{id} {}", unit.file.as_deref().unwrap_or("(late text)")));
        for declaration in &unit.declarations {
            let declared = match declaration.declared {
                Declared::Variable => "variable".to_owned(),
                Declared::Implicit => "implicit variable".to_owned(),
                Declared::Constant(id) => constant(outline, id),
                Declared::Procedure(id) => id.to_string(),
                Declared::Class(id) => id.to_string(),
            };
            line(&mut text, format_args!("    {}: {declared}", outline.names[declaration.name]));
        }
    }
    for (id, class) in &outline.classes {
        line(&mut text, format_args!("\n{id} {}", outline.names[class.name]));
        print_members(outline, class, &mut text);
    }
    let sources: Vec<_> = sources.iter().map(|&source| (source, LineIndex::new(source))).collect();
    for (id, body) in &module.bodies {
        let procedure = &outline.procedures[id];
        let parameters = procedure.parameters.iter().map(|parameter| match parameter.passing {
            Passing::ByVal(_) => outline.names[parameter.name].clone(),
            Passing::ByRef(_) => format!("*{}", outline.names[parameter.name]),
        });
        line(&mut text, format_args!("\n{id} {:?} {}({})", procedure.kind, title(outline, id), list(parameters)));
        let class = procedure.class.map(|class| &outline.classes[class]);
        Printer { outline, body, class }.blocks(sources.get(procedure.unit.as_u32() as usize), &mut text);
    }
    text
}

pub fn print_body(outline: &Outline, body: &Body) -> String {
    let mut text = String::new();
    Printer { outline, body, class: None }.blocks(None, &mut text);
    text
}

fn line(text: &mut String, content: std::fmt::Arguments) {
    writeln!(text, "{content}").expect("a string takes any text");
}

fn list(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}

fn title(outline: &Outline, id: ProcId) -> String {
    let procedure = &outline.procedures[id];
    match (procedure.class, procedure.name) {
        (Some(class), Some(name)) => format!("{}.{}", outline.names[outline.classes[class].name], outline.names[name]),
        (None, Some(name)) => outline.names[name].clone(),
        (_, None) => procedure.unit.to_string(),
    }
}

fn print_members(outline: &Outline, class: &Class, text: &mut String) {
    for &(name, member) in &class.members {
        let description = match member {
            Member::Field(id, visibility) => {
                let bounds = class.fields[id].bounds.as_ref();
                let bounds = bounds.map(|bounds| format!("({})", list(bounds.iter().map(i32::to_string))));
                format!("{visibility:?} {id}{}", bounds.unwrap_or_default())
            }
            Member::Procedures { get, let_, set } => {
                let accessors = [("Get", get), ("Let", let_), ("Set", set)].into_iter();
                list(accessors.filter_map(|(kind, found)| found.map(|(id, reach)| format!("{reach:?} {kind} {id}"))))
            }
        };
        let default = if class.default == Some(name) { ", default" } else { "" };
        line(text, format_args!("    {}: {description}{default}", outline.names[name]));
    }
}

fn constant(outline: &Outline, id: ConstId) -> String {
    match &outline.constants[id] {
        Constant::Boolean(value) => if *value { "True" } else { "False" }.to_owned(),
        Constant::Integer(value) => value.to_string(),
        Constant::Long(value) => format!("{value}&"),
        Constant::Double(value) => format!("{value:?}"),
        Constant::Date(value) => format!("#{value:?}#"),
        Constant::String(units) => format!("{:?}", String::from_utf16_lossy(units)),
        named @ (Constant::Empty | Constant::Null | Constant::Nothing | Constant::Missing | Constant::Err) => {
            format!("{named:?}")
        }
    }
}

/// A variant's name as an instruction spells it: `LessOrEqual` is `less_or_equal`.
fn mnemonic(variant: impl std::fmt::Debug) -> String {
    let mut word = String::new();
    for character in format!("{variant:?}").chars().take_while(char::is_ascii_alphabetic) {
        if character.is_ascii_uppercase() && !word.is_empty() {
            word.push('_');
        }
        word.push(character.to_ascii_lowercase());
    }
    word
}

struct Printer<'a> {
    outline: &'a Outline,
    body: &'a Body,
    class: Option<&'a Class>,
}

impl Printer<'_> {
    fn blocks(&self, source: Option<&(&str, LineIndex)>, text: &mut String) {
        let mut shown = 0;
        for (id, block) in &self.body.blocks {
            // Error paths take a line each, so that they do not drown the script's own flow.
            if block.insts.iter().all(|inst| inst.op == Op::Release) {
                let releases: String = block.insts.iter().map(|inst| self.inst(inst) + "; ").collect();
                line(text, format_args!("  {id}: {releases}{}", self.terminator(&block.terminator)));
                continue;
            }
            line(text, format_args!("  {id}:"));
            for inst in &block.insts {
                let number = inst.position.line;
                if let Some((source, lines)) = source.filter(|_| std::mem::replace(&mut shown, number) != number) {
                    line(text, format_args!("    ' {number}: {}", source[lines.line_span(number).range()].trim()));
                }
                line(text, format_args!("    {}", self.inst(inst)));
            }
            line(text, format_args!("    {}", self.terminator(&block.terminator)));
        }
    }

    fn inst(&self, inst: &Inst) -> String {
        let result = inst.result.map(|temp| format!("{temp} = ")).unwrap_or_default();
        let operands = list(inst.operands.iter().map(|&operand| match operand {
            Operand::Const(id) => constant(self.outline, id),
            Operand::Borrow(place) => self.place(place),
            Operand::Move(temp) if inst.op == Op::Release => temp.to_string(),
            Operand::Move(temp) => format!("move {temp}"),
        }));
        let operands = match (inst.op.target(), operands.is_empty()) {
            (Some(place), true) => format!(" {}", self.place(place)),
            (Some(place), false) => format!(" {} <- {operands}", self.place(place)),
            (None, true) => operands,
            (None, false) => format!(" {operands}"),
        };
        let edge = inst.on_error.map(|block| format!(" ! {block}")).unwrap_or_default();
        format!("{result}{}{operands}{edge}", self.op(inst.op))
    }

    fn op(&self, op: Op) -> String {
        let word = mnemonic(op);
        let flag = |set: bool, name: &str| if set { format!(".{name}") } else { String::new() };
        let literals =
            |literals: super::Literals| flag(literals.left, "left_literal") + &flag(literals.right, "right_literal");
        match op {
            Op::Unary(operator) => mnemonic(operator),
            Op::Arithmetic(operator) => mnemonic(operator),
            Op::Logic(operator) => mnemonic(operator),
            Op::Late(kind) => mnemonic(kind),
            Op::Compare(comparison, written) => mnemonic(comparison) + &literals(written),
            Op::Case(written) => word + &literals(written),
            Op::Store(_, assignment) | Op::StoreIndex(_, assignment, _) => format!("{word}.{}", mnemonic(assignment)),
            Op::Clear(local) | Op::Open(local) | Op::Close(local) => format!("{word} {}", self.local(local)),
            Op::ReDim { preserve, .. } => "redim".to_owned() + &flag(preserve, "preserve"),
            Op::Locate { name, purpose, implicit, explicit } => {
                let implicit = flag(implicit.is_some(), "or_local");
                format!("{word}.{}{}{implicit}[{}]", mnemonic(purpose), flag(explicit, "explicit"), self.name(name))
            }
            Op::Call { name, explicit } => format!("{word}{}[{}]", flag(explicit, "explicit"), self.name(name)),
            Op::CallDirect(id) => format!("{word}[{}]", title(self.outline, id)),
            Op::Builtin(builtin, _) => format!("{word}[{}]", builtin.name()),
            Op::Member { name, access, reach, .. } => {
                let private = flag(reach == super::Visibility::Private, "private");
                format!("{word}.{}{private}[{}]", mnemonic(access), self.name(name))
            }
            Op::New(name) | Op::RequireCallable(name) => format!("{word}[{}]", self.name(name)),
            Op::EachStart { source, cursor }
            | Op::EachAdvance { source, cursor }
            | Op::EachElement { source, cursor } => {
                format!("{word}[{}, {}]", self.local(source), self.local(cursor))
            }
            Op::Raise(code, Some(name)) => format!("{word}[{code}, {}]", self.name(name)),
            Op::Raise(code, None) => format!("{word}[{code}]"),
            _ => word,
        }
    }

    fn terminator(&self, terminator: &Terminator) -> String {
        match *terminator {
            Terminator::Jump(target) => format!("jump {target}"),
            Terminator::Branch { condition, then, otherwise } => format!("branch {condition} ? {then} : {otherwise}"),
            Terminator::Catch { position, resume, unwind } => {
                let resume = resume.map(|(flag, target)| format!("{} ? {target} : ", self.local(flag)));
                format!("catch {}:{}, {}{unwind}", position.line, position.column, resume.unwrap_or_default())
            }
            Terminator::Expect { expectation, then, otherwise } => {
                let (subject, expected) = match expectation {
                    Expectation::Binding(name, id) => (format!("@{}", self.name(name)), id.to_string()),
                    Expectation::Instance(place, id) => (self.place(place), self.name(self.outline.classes[id].name)),
                    Expectation::Reference(place, id) => (self.place(place), id.to_string()),
                };
                format!("expect {subject} is {expected} ? {then} : {otherwise}")
            }
            Terminator::Return => "return".to_owned(),
            Terminator::Unwind => "unwind".to_owned(),
        }
    }

    fn place(&self, place: Place) -> String {
        match place {
            Place::Local(local) => self.local(local),
            Place::Temp(temp) => temp.to_string(),
            Place::Ref(reference) => format!("*{}", self.name(self.body.refs[reference])),
            Place::Global(name) => format!("@{}", self.name(name)),
            Place::Field(local, field) => format!("{}.{}", self.local(local), self.field(field)),
            Place::Lent(temp) => format!("*{temp}"),
        }
    }

    fn field(&self, field: FieldId) -> String {
        let declared = self.class.and_then(|class| class.fields.get(field));
        declared.map_or_else(|| field.to_string(), |declared| self.name(declared.name))
    }

    fn local(&self, local: Local) -> String {
        match self.body.locals[local] {
            Some(name) => self.name(name),
            None if self.body.me == Some(local) => "me".to_owned(),
            None => format!("${}", local.as_u32()),
        }
    }

    fn name(&self, name: NameId) -> String {
        self.outline.names[name].clone()
    }
}
