//! Reads a script and the files that belong to it, and lowers it to IR.

use std::path::PathBuf;

use anyhow::Result;
use vbsc_bundle::{CodePage, Program, Script, System};
use vbsc_frontend::diagnostic::Diagnostic;
use vbsc_frontend::syntax::parse_program;
use vbsc_host::{Lowered, Rejected};
use vbsc_link::Target;

use crate::report::{Reported, Reporter};

#[derive(clap::Args)]
#[command(next_help_heading = "The script's files")]
pub struct Files {
    /// Carry and compile a script that is included under a name made at run time
    #[arg(long, value_name = "FILE")]
    include: Vec<PathBuf>,
    /// Leave an included script, or a folder of them, on disk
    #[arg(long, value_name = "PATH")]
    external: Vec<PathBuf>,
    /// Carry a data file, or a folder of them
    #[arg(long, value_name = "PATH")]
    embed: Vec<PathBuf>,
    /// The code page of the source and its ANSI text files, such as 1252, 932 or utf-8
    #[arg(long, value_name = "PAGE")]
    code_page: Option<CodePage>,
}

impl Files {
    pub fn into_options(self) -> vbsc_bundle::Options {
        let Self { include, external, embed, code_page } = self;
        vbsc_bundle::Options { includes: include, externals: external, embeds: embed, code_page, ..Default::default() }
    }
}

/// Gives the program's IR, or reports its errors.
pub fn lower(program: &Program) -> Result<Lowered> {
    vbsc_host::lower(program).map_err(|Rejected { script, diagnostics }| rejected(script, &diagnostics))
}

pub fn rejected(script: &Script, errors: &[Diagnostic]) -> anyhow::Error {
    print(script, errors);
    Reported.into()
}

pub fn system_of(target: Target) -> System {
    if target == Target::X86_64Windows { System::Windows } else { System::Linux }
}

/// Warns of each object that the program names and `system` cannot serve.
pub fn warn_of_unserved(program: &Program, system: System) {
    for script in [&program.main].into_iter().chain(&program.includes) {
        print(script, &vbsc_bundle::unserved(&parse_program(&script.source).tree, system));
    }
}

fn print(script: &Script, diagnostics: &[Diagnostic]) {
    let reporter = Reporter::new(&script.name, &script.source);
    diagnostics.iter().for_each(|diagnostic| reporter.print(diagnostic));
}

/// The texts of a program, in the order in which its IR numbers them.
pub fn texts(program: &Program) -> Vec<&str> {
    [&program.main].into_iter().chain(&program.includes).map(|script| script.source.text()).collect()
}
