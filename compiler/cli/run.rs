//! `vbsc run`.

use std::ffi::OsString;
use std::io::{self, Read};
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result, bail};
use vbsc_bundle::Origin;
use vbsc_host::Invocation;

use crate::compile::Compiler;
use crate::script::{self, Files};

/// Build a script and run it, leaving no file behind
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, override_usage = USAGE)]
pub struct Run {
    /// Interpret the script instead of compiling it
    #[arg(long)]
    interpret: bool,
    /// Generate plain code, which is slower and gives the same results
    #[arg(long, alias = "no-optimize", conflicts_with = "interpret")]
    no_optimise: bool,
    /// Run this text instead of a file
    #[arg(short, long, value_name = "CODE")]
    execute: Option<String>,
    /// A .vbs or .wsf file, or - for standard input, and then the script's arguments
    #[arg(value_name = "FILE", trailing_var_arg = true, required_unless_present = "execute")]
    #[arg(value_hint = clap::ValueHint::AnyPath)]
    words: Vec<OsString>,
    #[command(flatten)]
    files: Files,
}

const USAGE: &str = "vbsc run [OPTIONS] <FILE> [ARGS]...\n       vbsc run [OPTIONS] -e <CODE> [ARGS]...";

const EXAMPLES: &str = "\
Examples:
  vbsc run report.vbs logs /verbose
  vbsc run //T:60 report.vbs
  vbsc run -e 'WScript.Echo UCase(WScript.Arguments(0))' hello
  generate-script | vbsc run --interpret -";

impl Run {
    pub fn run(self, stack_size: usize) -> Result<i32> {
        let options = self.files.into_options();
        let mut arguments = self.words;
        let (file, text) = match self.execute {
            // The mark says that this is UTF-8, whatever the code page.
            Some(code) => ("command-line.vbs".into(), Some(format!("\u{feff}{code}").into_bytes())),
            None => {
                let position = arguments.iter().position(|word| !is_host_option(word));
                match arguments.remove(position.context("name a script to run")?) {
                    file if file == "-" => ("standard-input.vbs".into(), Some(read_standard_input()?)),
                    // Parsing stopped at cscript's option, so this was not taken for one of vbsc's.
                    word if position != Some(0) && word.as_encoded_bytes().starts_with(b"-") => {
                        bail!("{} must come before cscript's options, which start with //", word.display())
                    }
                    file => (file, None),
                }
            }
        };
        let file = Path::new(&file);
        let mut program = match text {
            Some(text) => vbsc_bundle::load_bytes(file, text, &options)?,
            None => vbsc_bundle::load(file, &options)?,
        };
        let vbsc = std::env::current_exe().context("cannot find vbsc's own file")?;
        let runner = [vbsc.into(), "run".into()].into_iter().chain(self.interpret.then(|| "--interpret".into()));
        program.bundle.origin = Some(Origin::new(file, runner));

        if self.interpret {
            let module = script::lower(&program)?;
            return Ok(vbsc_host::interpret(module, program.bundle, &Invocation { arguments, stack_size }));
        }
        let compiler = Compiler { target: None, no_optimise: self.no_optimise };
        let executable = compiler.executable(&program, &Default::default())?;
        start(&executable, file, &arguments).context("cannot start the compiled script")
    }
}

/// Whether this is one of cscript's options, such as `//Nologo`, which may come before the script's name.
fn is_host_option(word: &OsString) -> bool {
    word.to_str().and_then(|word| word.strip_prefix("//")).is_some_and(|name| !name.contains('/'))
}

fn read_standard_input() -> Result<Vec<u8>> {
    let mut text = Vec::new();
    io::stdin().read_to_end(&mut text).context("cannot read standard input")?;
    Ok(text)
}

/// Replaces this process with the executable, from memory, so that there is nothing to clean up however it ends.
#[cfg(target_os = "linux")]
fn start(executable: &[u8], script: &Path, arguments: &[OsString]) -> io::Result<i32> {
    use std::io::Write;
    use std::os::fd::AsRawFd;
    use std::os::unix::process::CommandExt;

    let mut file = std::fs::File::from(rustix::fs::memfd_create("vbsc", rustix::fs::MemfdFlags::CLOEXEC)?);
    file.write_all(executable)?;
    Err(Command::new(format!("/proc/self/fd/{}", file.as_raw_fd())).arg0(script).args(arguments).exec())
}

/// Runs the executable from a folder of its own. Ctrl-C reaches it too, so the folder is soon removed.
#[cfg(not(target_os = "linux"))]
fn start(executable: &[u8], script: &Path, arguments: &[OsString]) -> io::Result<i32> {
    vbsc_image::uninterrupted(|| {
        let folder = tempfile::Builder::new().prefix("vbsc-").tempdir()?;
        let file = folder.path().join(script.file_name().unwrap_or_default()).with_extension("exe");
        std::fs::write(&file, executable)?;
        Ok(Command::new(file).args(arguments).status()?.code().unwrap_or(1))
    })
}
