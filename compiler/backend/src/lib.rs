//! Turns IR into an object file.
//!
//! ```text
//! module ─ predict ─ plan ─┬─ expand calls ─ code generation ─ Cranelift ─┬─ object file
//!                          └─          for each procedure, in parallel   ─┘
//! ```
//!
//! What an operation means is the runtime's business. This crate only knows short cuts for the usual cases, and tests
//! that each applies before it takes it.

mod analysis;
mod codegen;
mod dump;
mod expand;
mod function;
mod kinds;
mod machine;
mod members;
mod predict;
mod symbols;

use std::sync::atomic::{AtomicUsize, Ordering};

use cranelift_entity::{EntitySet, PrimaryMap, SecondaryMap};
use rayon::prelude::*;
use vbsc_frontend::ir::{Module, Outline, ProcId};
use vbsc_runtime::compiled::Layout;

use analysis::{Effort, Loops};
use codegen::Translation;
pub use dump::{Stage, dump};
use function::Function;
use machine::Machine;
use predict::Predictions;
use symbols::Symbols;

#[derive(Clone, Copy)]
pub struct Options<'a> {
    /// Rust's name for the target.
    pub triple: &'a str,
    pub optimise: bool,
    /// Told how many procedures are done, and how many there are.
    pub progress: &'a (dyn Fn(usize, usize) + Sync),
}

pub struct Compiled {
    /// Relocatable ELF, whatever the target.
    pub object: Vec<u8>,
    /// On Windows, each function's symbol and its `UNWIND_INFO`.
    pub unwind: Vec<(String, Vec<u8>)>,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot generate code for {0}")]
    Target(String),
    #[error("cannot compile {procedure}: {reason}")]
    Procedure { procedure: String, reason: String },
    #[error("cannot write the object file: {0}")]
    Object(String),
}

impl From<cranelift_module::ModuleError> for Error {
    fn from(error: cranelift_module::ModuleError) -> Error {
        Error::Object(error.to_string())
    }
}

/// What is known of the whole program while its procedures are compiled.
struct Program<'a> {
    module: &'a Module,
    outline: &'a Outline,
    predictions: Predictions,
    loops: PrimaryMap<ProcId, Loops>,
    efforts: SecondaryMap<ProcId, Effort>,
    reaching_recursion: EntitySet<ProcId>,
    symbols: Symbols,
    layout: Layout,
    /// Whether releasing an object can run script code.
    has_terminators: bool,
}

impl<'a> Program<'a> {
    fn analyse(module: &'a Module, symbols: Symbols, optimise: bool) -> Program<'a> {
        let outline = &module.outline;
        let predictions = Predictions::of(module);
        let loops = module.bodies.values().map(Loops::of).collect();
        let efforts = if optimise { analysis::plan_effort(module, &loops, &predictions) } else { SecondaryMap::new() };
        let has_terminators = outline.is_open || outline.classes.values().any(|class| class.terminate.is_some());
        let (reaching_recursion, layout) = (analysis::reaching_recursion(module, &predictions), Layout::of(outline));
        Program { module, outline, predictions, loops, efforts, reaching_recursion, symbols, layout, has_terminators }
    }

    /// A procedure's IR, ready for code generation.
    fn function(&self, id: ProcId) -> Function {
        let mut function = Function::new(self.module, &self.predictions, id, self.efforts[id]);
        if function.effort != Effort::None {
            expand::expand_calls(&mut function, self);
        }
        debug_assert_eq!(vbsc_frontend::ir::verify_body(self.outline, &function.body), Ok(()));
        function
    }
}

pub fn compile(module: &Module, options: Options<'_>) -> Result<Compiled, Error> {
    // A cap on address space or on processes may leave room for no thread but this one.
    let alone = |_| rayon::ThreadPoolBuilder::new().num_threads(1).use_current_thread().build();
    let pool = rayon::ThreadPoolBuilder::new().build().or_else(alone);
    pool.map_err(|error| Error::Object(error.to_string()))?.install(|| compile_in_pool(module, options))
}

fn compile_in_pool(module: &Module, options: Options<'_>) -> Result<Compiled, Error> {
    let machine = Machine::new(options.triple)?;
    let mut object = machine.object()?;
    let program = Program::analyse(module, Symbols::declare(&mut object, module)?, options.optimise);

    // The longest go first, so that no core is left waiting for one at the end.
    let mut order: Vec<_> = module.bodies.keys().collect();
    order.sort_by_cached_key(|&id| {
        (program.efforts[id] == Effort::None, std::cmp::Reverse(module.bodies[id].inst_count()))
    });
    let done = AtomicUsize::new(0);
    let compile_one = |context: &mut _, id| {
        let function = program.function(id);
        let blame = |reason| Error::Procedure { procedure: symbols::describe(&module.outline, id), reason };
        let translation = Translation::new(&program, &function);
        let compile_part = |context: &mut _, part| {
            let (code, effort) = translation.part(part);
            machine.compile(context, code, effort).map_err(blame)
        };
        let mut codes = match translation.parts().collect::<Vec<_>>()[..] {
            [only] => vec![compile_part(context, only)?],
            ref parts => (parts.par_iter().copied())
                .map_init(cranelift_codegen::Context::new, compile_part)
                .collect::<Result<_, _>>()?,
        };
        codes.push(machine.compile(context, codegen::glue::adapter(&program, id), Effort::None).map_err(blame)?);
        (options.progress)(done.fetch_add(1, Ordering::Relaxed) + 1, module.bodies.len());
        Ok(codes)
    };
    let compiled: Vec<_> = (order.into_iter().par_bridge())
        .map_init(cranelift_codegen::Context::new, compile_one)
        .collect::<Result<_, Error>>()?;

    let mut functions: Vec<_> = compiled.into_iter().flatten().collect();
    let directory = codegen::glue::directory(&program, machine.isa(Effort::None));
    functions
        .push(machine.compile(&mut cranelift_codegen::Context::new(), directory, Effort::None).map_err(Error::Object)?);
    machine::finish(object, functions, program.symbols.outline, vbsc_runtime::compiled::serialise(&module.outline))
}
