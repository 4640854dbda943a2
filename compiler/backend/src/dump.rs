//! The back end's stages as text, for `vbsc dump`.

use std::collections::BTreeMap;
use std::fmt::{self, Write};

use cranelift_codegen::ir as clif;
use cranelift_module::{FuncId, Module as _, ModuleDeclarations};
use vbsc_frontend::ir::{self, Module, Op, Place, ProcId};

use crate::analysis::Effort;
use crate::function::Function;
use crate::kinds::Kinds;
use crate::machine::Machine;
use crate::predict::{Hint, Objects};
use crate::symbols::{Symbols, describe};
use crate::{Error, Options, Program, codegen};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Stage {
    /// What is predicted, beside the source.
    Types,
    /// The IR after calls have been expanded.
    Optimised,
    Clif,
    Asm,
}

/// `sources` has the text of each unit.
pub fn dump(module: &Module, options: Options<'_>, stage: Stage, sources: &[&str]) -> Result<String, Error> {
    let machine = Machine::new(options.triple)?;
    let mut object = machine.object()?;
    let program = Program::analyse(module, Symbols::declare(&mut object, module)?, options.optimise);
    let mut sections = Vec::new();
    for (id, procedure) in &module.outline.procedures {
        let source = sources.get(procedure.unit.as_u32() as usize).copied();
        let name = describe(&module.outline, id);
        let text = match stage {
            Stage::Types => Types { program: &program, id, source: source.unwrap_or_default() }.to_string(),
            Stage::Optimised => ir::print_body(&module.outline, &program.function(id).body),
            Stage::Clif | Stage::Asm => {
                let function = program.function(id);
                let translation = codegen::Translation::new(&program, &function);
                let listing = |(code, effort): (clif::Function, _)| {
                    if stage == Stage::Clif {
                        return Ok(with_symbols(&code.to_string(), object.declarations()));
                    }
                    let mut context = cranelift_codegen::Context::new();
                    context.set_disasm(true);
                    let blame = |reason| Error::Procedure { procedure: name.clone(), reason };
                    machine.compile(&mut context, code, effort).map_err(blame)?;
                    Ok(context.compiled_code().and_then(|code| code.vcode.clone()).unwrap_or_default())
                };
                translation.parts().map(|part| listing(translation.part(part))).collect::<Result<_, Error>>()?
            }
        };
        let effort = match program.efforts[id] {
            Effort::None => "not optimised",
            Effort::Loops => "loops optimised",
            Effort::Everything => "optimised",
        };
        sections.push(format!("; {name}: {effort}\n{text}"));
    }
    Ok(sections.join("\n"))
}

/// Cranelift prints a function's name as `u0:` and its number.
fn with_symbols(text: &str, declarations: &ModuleDeclarations) -> String {
    let mut parts = text.split("u0:");
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |named, part| {
        let (number, rest) = part.split_at(part.find(|c: char| !c.is_ascii_digit()).unwrap_or(part.len()));
        let id = FuncId::from_u32(number.parse().expect("a number follows"));
        named + &declarations.get_function_decl(id).linkage_name(id) + rest
    })
}

/// A procedure's parameters, and its lines, each with what it probably assigns and what it cannot predict.
struct Types<'a> {
    program: &'a Program<'a>,
    id: ProcId,
    source: &'a str,
}

impl fmt::Display for Types<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Program { module, outline, predictions, .. } = self.program;
        let function = Function::new(module, predictions, self.id, Effort::None);
        for &parameter in &function.parameters {
            let name = &outline.names[function.body.refs[parameter]];
            writeln!(f, "; parameter {name}: {}", self.hint(function.hints.refs[parameter]))?;
        }
        let mut notes = BTreeMap::<u32, Vec<String>>::new();
        for inst in module.bodies[self.id].blocks.values().flat_map(|block| &block.insts) {
            let notes = notes.entry(inst.position.line).or_default();
            let assigned = inst.op.target().filter(|_| !inst.op.lends());
            let variable =
                assigned.and_then(|place| Some((self.name(place)?, function.hint(predictions, place, None))));
            let is_late = matches!(inst.op, Op::Member { .. } | Op::Index(_) | Op::Call { .. } | Op::Late(_));
            let is_unknown = is_late && inst.result.is_some_and(|temp| function.hints.temps[temp].is_anything());
            let note = variable.map(|(name, hint)| format!("{name}: {}", self.hint(hint)));
            let note = note.or_else(|| is_unknown.then(|| "a result could be anything".to_owned()));
            notes.extend(note.filter(|note| !notes.contains(note)));
        }
        let lines: Vec<_> = self.source.lines().collect();
        for (number, notes) in notes {
            let line =
                (number as usize).checked_sub(1).and_then(|index| lines.get(index)).map_or("", |line| line.trim_end());
            match notes.as_slice() {
                [] => writeln!(f, "{number:>5}  {line}")?,
                _ => writeln!(f, "{number:>5}  {line:<56} ' {}", notes.join("; "))?,
            }
        }
        Ok(())
    }
}

impl Types<'_> {
    fn name(&self, place: Place) -> Option<&str> {
        let (outline, body) = (self.program.outline, &self.program.module.bodies[self.id]);
        let name = match place {
            Place::Local(local) => body.locals[local]?,
            Place::Ref(reference) => body.refs[reference],
            Place::Global(name) => name,
            Place::Field(_, field) => outline.classes[outline.procedures[self.id].class?].fields[field].name,
            Place::Temp(_) | Place::Lent(_) => return None,
        };
        Some(&outline.names[name])
    }

    fn hint(&self, hint: Hint) -> String {
        if hint.or_anything().is_anything() {
            return "anything".to_owned();
        }
        let outline = self.program.outline;
        let mut text = format!("{:?}", hint.kinds - Kinds::ARRAYS - Kinds::OBJECT);
        let mut add = |part: &str| _ = write!(text, "{}{part}", if text.is_empty() { "" } else { " | " });
        if hint.may_outgrow && !hint.kinds.meets(Kinds::DOUBLE) {
            add("whole Double");
        }
        if hint.kinds.meets(Kinds::ARRAYS) {
            add(&if hint.elements.is_empty() { "array".to_owned() } else { format!("array of ({:?})", hint.elements) });
        }
        let classes =
            outline.classes.iter().map(|(id, class)| (Objects::class(id), outline.names[class.name].as_str()));
        let others = [
            (Objects::DICTIONARY, "Dictionary"),
            (Objects::LIST, "ArrayList"),
            (Objects::QUEUE, "Queue"),
            (Objects::STACK, "Stack"),
            (Objects::REFERENCES, "GetRef"),
            (Objects::ERR, "Err"),
            (Objects::FOREIGN, "Object"),
        ];
        classes.chain(others).filter(|&(objects, _)| hint.objects.meets(objects)).for_each(|(_, name)| add(name));
        text
    }
}
