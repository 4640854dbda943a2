//! Bytecode as text, for `vbsc dump bytecode`.

use std::fmt::{self, Write};

use rustc_hash::FxHashMap;
use vbsc_frontend::ir::{self, Assignment, Body, NameId, Op, ProcId};

use super::bytecode::{Bytecode, Instruction, Meaning, Opcode, Operand, Outcome};
use crate::script::Module;
use crate::{Engine, Result, Value, Variable, View};

/// Lists a program's bytecode under the lines of its source. `sources` has the text of each unit.
pub fn listing(program: ir::Module, sources: &[&str]) -> Result<String> {
    let engine = Engine::new(());
    let bodies = program.bodies.clone();
    let module = Module::interpreted(&engine, program)?;
    let constants = module.constants.values().map(|value| (address(value), literal(value)));
    let cell = |name| address(&engine.globals.cell(name).variable);
    let globals = module.names.values().map(|name| (cell(name), format!("global:{}", name.as_str())));
    let absolutes = constants.chain(globals).collect();
    let lines: Vec<Vec<&str>> = sources.iter().map(|source| source.lines().collect()).collect();

    let mut text = String::new();
    _ = tables(&mut text, &module, bodies.values());
    for (id, body) in &bodies {
        let Some(code) = module.bytecode(id) else { continue };
        let lines = lines.get(code.unit.as_u32() as usize).map_or(&[][..], Vec::as_slice);
        _ = Listing { module: &module, absolutes: &absolutes, body, code }.write(&mut text, lines);
    }
    Ok(text)
}

fn address<T>(target: &T) -> usize {
    std::ptr::from_ref(target).addr()
}

fn literal(value: &Value) -> String {
    match value.view() {
        View::String(text) => format!("\"{}\"", text.to_string().escape_debug()),
        View::Integer(integer) => integer.to_string(),
        View::Long(long) => format!("{long}&"),
        View::Double(double) => format!("{double:?}"),
        View::Boolean(truth) => if truth { "True" } else { "False" }.into(),
        View::Object(_) => "Err".into(),
        View::Error(_) => "Missing".into(),
        other => format!("{other:?}"),
    }
}

fn title(module: &Module, id: ProcId) -> String {
    let (outline, procedure) = (&module.outline, &module.outline.procedures[id]);
    let class =
        procedure.class.map_or(String::new(), |class| format!("{}.", outline.names[outline.classes[class].name]));
    match procedure.name {
        Some(name) => format!("{:?} {class}{}", procedure.kind, outline.names[name]),
        None => format!("top level of {}", outline.units[procedure.unit].file.as_deref().unwrap_or("late text")),
    }
}

/// The name that an operation looks up when it runs.
fn external_name(op: Op) -> Option<NameId> {
    match op {
        Op::Locate { name, .. } | Op::Call { name, .. } | Op::Member { name, .. } | Op::New(name) => Some(name),
        _ => None,
    }
}

fn tables<'a>(out: &mut String, module: &Module, bodies: impl Iterator<Item = &'a Body>) -> fmt::Result {
    writeln!(out, "literals")?;
    module.constants.iter().try_for_each(|(id, value)| writeln!(out, "  {:<8} {}", id.to_string(), literal(value)))?;
    writeln!(out, "\nprocedures")?;
    module
        .outline
        .procedures
        .keys()
        .try_for_each(|id| writeln!(out, "  {:<8} {}", id.to_string(), title(module, id)))?;
    writeln!(out, "\nexternal names, looked up as the code runs")?;
    let insts = bodies.flat_map(|body| body.blocks.values()).flat_map(|block| &block.insts);
    let names: std::collections::BTreeSet<_> = insts.filter_map(|inst| external_name(inst.op)).collect();
    names.into_iter().try_for_each(|id| writeln!(out, "  {:<8} {}", id.to_string(), module.outline.names[id]))
}

struct Listing<'a> {
    module: &'a Module,
    absolutes: &'a FxHashMap<usize, String>,
    body: &'a Body,
    code: &'a Bytecode,
}

impl Listing<'_> {
    fn write(&self, out: &mut String, lines: &[&str]) -> fmt::Result {
        let code = self.code;
        writeln!(out, "\n{}: {}, {} slots", code.procedure, title(self.module, code.procedure), code.slots)?;
        let mut shown = 0;
        for (instruction, meaning) in code.instructions.iter().zip(&code.meanings) {
            let line = meaning.position.line;
            if let Some(text) =
                lines.get((line as usize).wrapping_sub(1)).filter(|_| line != shown && meaning.op.is_some())
            {
                writeln!(out, "  ' {line}: {}", text.trim())?;
                shown = line;
            }
            let opcode = format!("{:?}", instruction.opcode);
            let row = format!("  {:>4}  {opcode:<14} {}", instruction.index, self.describe(instruction, meaning));
            let can_raise =
                meaning.op.is_some_and(Op::can_raise) && meaning.on_error as usize + 1 < code.instructions.len();
            match can_raise {
                true => writeln!(out, "{row:<88} on error {}", meaning.on_error)?,
                false => writeln!(out, "{}", row.trim_end())?,
            }
        }
        Ok(())
    }

    fn describe(&self, it: &Instruction, meaning: &Meaning) -> String {
        let target = it.index as i32 + it.jump / size_of::<Instruction>() as i32;
        let Some(op) = meaning.op else {
            let [a, b, c] =
                [it.a, it.b, it.c].map(|operand| (operand != Operand::UNUSED).then(|| self.operand(operand)));
            return match (it.opcode, a, b, c) {
                (Opcode::ForNext, Some(a), Some(b), Some(c)) => format!("{a} to {b} step {c}: go to {target}"),
                (Opcode::Catch, _, Some(mode), _) => format!("unless {mode}: go to {target}"),
                (Opcode::Return | Opcode::Unwind, ..) => String::new(),
                _ => format!("go to {target}"),
            };
        };
        let operands: Vec<_> = meaning.operands.iter().map(|&operand| self.operand(operand)).collect();
        let value = match (op, operands.join(", ")) {
            (Op::Copy | Op::Truth | Op::Release, operand) => operand,
            (_, operands) => format!("{}({operands})", self.operation(op, meaning)),
        };
        match meaning.outcome {
            Outcome::Discard => value,
            Outcome::Store(to, Assignment::Set) => format!("set {} = {value}", self.operand(to)),
            Outcome::Define(to) | Outcome::Store(to, _) => format!("{} = {value}", self.operand(to)),
            Outcome::Loan(to, _) => format!("{} = loan {value}", self.operand(to)),
            Outcome::Branch => format!("{} {value}: go to {target}", if it.sense { "if" } else { "unless" }),
        }
    }

    fn operation(&self, op: Op, meaning: &Meaning) -> String {
        let names = &self.module.outline.names;
        let debug = format!("{op:?}");
        let kind = debug.split(|letter: char| !letter.is_alphabetic()).next().unwrap_or_default();
        match (op, external_name(op)) {
            (Op::Member { access, .. }, Some(name)) => format!("{access:?} by name \"{}\"", names[name]),
            (_, Some(name)) => format!("{kind} by name \"{}\"", names[name]),
            (Op::CallDirect(procedure), _) => title(self.module, procedure),
            (Op::Builtin(builtin, _), _) => builtin.name().into(),
            (Op::Unary(op), _) => format!("{op:?}"),
            (Op::Arithmetic(op), _) => format!("{op:?}"),
            (Op::Logic(op), _) => format!("{op:?}"),
            (Op::Compare(op, _), _) => format!("{op:?}"),
            (Op::Late(kind), _) => format!("{kind:?}"),
            (Op::Raise(code, _), _) => format!("Raise {code}"),
            (Op::ReDim { preserve: true, .. }, _) => format!("ReDim Preserve {}", self.operand(meaning.target)),
            (Op::Clear(source) | Op::EachStart { source, .. }, _)
            | (Op::EachAdvance { source, .. } | Op::EachElement { source, .. }, _) => {
                format!("{kind} {}", self.slot(source.as_u32()))
            }
            _ if op.target().is_some() => format!("{kind} {}", self.operand(meaning.target)),
            _ => kind.into(),
        }
    }

    fn operand(&self, operand: Operand) -> String {
        let (outline, offset) = (&self.module.outline, operand.offset);
        let index = (offset / size_of::<Variable>()) as u32;
        let place = match operand.base {
            Operand::SLOTS => self.slot(index),
            Operand::ABSOLUTE => self.absolutes.get(&offset).cloned().unwrap_or_default(),
            Operand::FIELDS => outline.procedures[self.code.procedure].class.map_or(String::new(), |class| {
                format!(
                    "field{index}:{}",
                    outline.names[outline.classes[class].fields[ir::FieldId::from_u32(index)].name]
                )
            }),
            base => {
                let index = u32::from(base - Operand::REFS);
                match self.body.refs.get(ir::Ref::from_u32(index)) {
                    Some(&name) => format!("ref{index}:{}", outline.names[name]),
                    None => format!("*t{}", index as usize - self.body.refs.len()),
                }
            }
        };
        if operand.is_moved() { format!("move {place}") } else { place }
    }

    fn slot(&self, index: u32) -> String {
        match self.body.locals.get(ir::Local::from_u32(index)) {
            _ if self.code.me == Some(index) => "Me".into(),
            Some(&Some(name)) => format!("slot{index}:{}", self.module.outline.names[name]),
            Some(None) => format!("slot{index}"),
            None => format!("t{}", index - self.code.lasting_slots),
        }
    }
}
