//! Syntax tree to IR: the one place that decides what each statement and name means.
//!
//! The parser has reported every compile error by now, so lowering cannot fail. A mistake that VBScript reports at run
//! time becomes [`Op::Raise`](crate::ir::Op::Raise).
//!
//! `module` lays out what the texts declare, `names` says what a name means in a procedure, and `statement`, `loops`,
//! `assign`, `expression`, `concat` and `call` lower a body through `builder`, which tracks ownership and makes the error
//! edges. `tidy` then drops the blocks that turned out to be needless.

mod assign;
mod builder;
mod call;
mod concat;
mod environment;
mod expression;
mod loops;
mod module;
mod names;
mod procedure;
mod statement;
mod tables;
mod tidy;

pub use environment::{Caller, ClassMember, Context, Environment, Global, HostObjects};

use crate::diagnostic::Diagnostic;
use crate::ir::{LateKind, Module, Operand, Place, UnitId};
use crate::source::Source;
use crate::syntax::{self, Scanned, Template, ast};
use module::Text;

/// A text, and the name that error messages give it.
#[derive(Clone, Copy, Debug)]
pub struct File<'a> {
    pub name: &'a str,
    pub source: &'a Source,
}

/// Lowers a script and the texts that it may give to `ExecuteGlobal`.
///
/// The diagnostics are the script's. An include with a syntax error is left out, and raises that error if it is run.
pub fn program(main: File, includes: &[File], environment: &dyn Environment) -> Result<Module, Vec<Diagnostic>> {
    let parsed =
        syntax::parse_program_within(main.source, &syntax::tokenize(main.source.text()), environment.max_nesting());
    if !parsed.diagnostics.is_empty() {
        return Err(parsed.diagnostics);
    }
    let included =
        includes.iter().filter_map(|&file| Some((file, syntax::parse_program(file.source).into_result().ok()?)));
    let trees: Vec<(File, ast::Program)> = [(main, parsed.tree)].into_iter().chain(included).collect();
    let texts = trees.iter().map(|(file, tree)| Text::program(Some(file.name), file.source, tree)).collect();
    Ok(module::lower(texts, environment, environment.context()))
}

/// Lowers the text given to `Eval`, `Execute` or `ExecuteGlobal`.
pub fn late(text: &Scanned, kind: LateKind, environment: &dyn Environment) -> Result<Module, Diagnostic> {
    late_with(text, &[], kind, environment)
}

/// Like [`late`], but the code serves every text of the template's shape: the literals are its first captures.
///
/// There is no such code if a literal is more than a value for top-level code, as it is in `Dim a(9)`.
pub fn template(text: &Scanned, template: &Template, kind: LateKind, environment: &dyn Environment) -> Option<Module> {
    let module = late_with(text, &template.literals, kind, environment).ok()?;
    let mut is_read = vec![false; template.literals.len()];
    let blocks = module.bodies[module.outline.units[UnitId::MAIN].top_level].blocks.values();
    for operand in blocks.flat_map(|block| &block.insts).flat_map(|inst| &inst.operands) {
        if let Operand::Borrow(Place::Ref(capture)) = operand
            && let Some(is_read) = is_read.get_mut(capture.as_u32() as usize)
        {
            *is_read = true;
        }
    }
    (!is_read.contains(&false)).then_some(module)
}

fn late_with(
    Scanned { source, tokens }: &Scanned,
    holes: &[(u32, ast::Literal)],
    kind: LateKind,
    environment: &dyn Environment,
) -> Result<Module, Diagnostic> {
    let context = match (kind, environment.context()) {
        (LateKind::ExecuteGlobal, _) | (_, Context::Program) => Context::Global,
        (_, context) => context,
    };
    let (expression, program);
    let mut text = if kind == LateKind::Eval {
        expression = syntax::parse_expression_within(source, tokens, environment.max_nesting()).into_result()?;
        Text::expression(source, &expression)
    } else {
        program = syntax::parse_program_within(source, tokens, environment.max_nesting()).into_result()?;
        Text::program(None, source, &program)
    };
    text.holes = holes;
    Ok(module::lower(vec![text], environment, context))
}
