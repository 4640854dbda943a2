//! `vbsc dump`.

use std::path::PathBuf;

use anyhow::{Result, anyhow};
use vbsc_frontend::{ir, syntax};

use crate::compile::Compiler;
use crate::script::{self, Files};

/// Print a script as one stage of the compiler sees it
#[derive(clap::Args)]
#[command(after_help = "Example:\n  vbsc dump types report.vbs")]
pub struct Dump {
    stage: Stage,
    /// A .vbs or .wsf file
    file: PathBuf,
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    compiler: Compiler,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Stage {
    /// The lexer's tokens
    Tokens,
    /// The syntax tree
    Ast,
    /// The intermediate representation that both engines start from
    Ir,
    /// The interpreter's instructions
    Bytecode,
    /// The subtypes that the optimiser expects, beside the source
    Types,
    /// The IR after calls have been made direct and inlined
    Optimised,
    /// Cranelift's IR
    Clif,
    /// Machine code
    Asm,
}

impl Dump {
    pub fn run(self) -> Result<i32> {
        let program = vbsc_bundle::load(&self.file, &self.files.into_options())?;
        let (main, texts) = (&program.main, script::texts(&program));
        let backend = |stage| -> Result<String> {
            Ok(vbsc_backend::dump(&script::lower(&program)?.into(), self.compiler.options(&|_, _| {})?, stage, &texts)?)
        };
        let text = match self.stage {
            Stage::Types => backend(vbsc_backend::Stage::Types)?,
            Stage::Optimised => backend(vbsc_backend::Stage::Optimised)?,
            Stage::Clif => backend(vbsc_backend::Stage::Clif)?,
            Stage::Asm => backend(vbsc_backend::Stage::Asm)?,
            Stage::Tokens => syntax::print::tokens(&main.source),
            Stage::Ast => {
                let tree = syntax::parse_program(&main.source).into_result();
                tree.map_err(|error| script::rejected(main, &[error]))?.to_string()
            }
            Stage::Ir => ir::print_module(&script::lower(&program)?.into(), &texts),
            Stage::Bytecode => vbsc_runtime::list_bytecode(script::lower(&program)?.into(), &texts)
                .map_err(|error| anyhow!("{error}"))?,
        };
        crate::print(text.as_bytes()).map(|()| 0)
    }
}
