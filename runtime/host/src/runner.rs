//! Runs a program as a process: from its command line to its exit code.

use std::ffi::OsString;
use std::io::{self, Write};
use std::rc::Rc;

use vbsc_bundle::{Bundle, HOST_OBJECTS, Job, Script};
use vbsc_frontend::diagnostic::Diagnostic;
use vbsc_frontend::lower::{File, HostObjects};
use vbsc_frontend::{ir, syntax};
use vbsc_runtime::compiled::Program;
use vbsc_runtime::value::census;
use vbsc_runtime::{Engine, Error, Halt, Result};

use crate::context::{Context, ScriptHost};
use crate::options::{Options, USAGE};
use crate::wscript::{WScript, show_usage};
use crate::{platform, text};

pub struct Invocation {
    /// The command line after the script's name, cscript's options included.
    pub arguments: Vec<OsString>,
    /// How many bytes of stack the calling thread has left.
    pub stack_size: usize,
}

/// A text that does not compile.
pub struct Rejected<'a> {
    pub script: &'a Script,
    pub diagnostics: Vec<Diagnostic>,
}

/// IR that nothing has changed since [`lower`] made it, which is what makes it safe to run.
pub struct Lowered(ir::Module);

impl From<Lowered> for ir::Module {
    fn from(lowered: Lowered) -> ir::Module {
        lowered.0
    }
}

/// Lowers a program that is to run under this host.
pub fn lower(program: &vbsc_bundle::Program) -> Result<Lowered, Rejected<'_>> {
    fn file(script: &Script) -> File<'_> {
        File { name: &script.name, source: &script.source }
    }
    for script in program.includes.iter().filter(|script| script.is_required) {
        let diagnostics = syntax::parse_program(&script.source).diagnostics;
        if !diagnostics.is_empty() {
            return Err(Rejected { script, diagnostics });
        }
    }
    let includes: Vec<_> = program.includes.iter().map(file).collect();
    vbsc_frontend::lower::program(file(&program.main), &includes, &HostObjects(HOST_OBJECTS))
        .map(Lowered)
        .map_err(|diagnostics| Rejected { script: &program.main, diagnostics })
}

/// Runs a program in the interpreter, and gives its exit code.
pub fn interpret(Lowered(module): Lowered, bundle: Bundle<'static>, invocation: &Invocation) -> i32 {
    run(bundle, invocation, |engine| {
        // SAFETY: see `Lowered`.
        unsafe { engine.load(module) }.map(|module| move |engine: &Engine| engine.run(&module))
    })
}

/// Runs the program that is part of this executable, with the bundle that was linked beside it.
pub fn run_compiled(program: Program, bundle: &'static [u8], invocation: &Invocation) -> i32 {
    match Bundle::from_bytes(bundle) {
        Some(bundle) => run(bundle, invocation, |engine| {
            program.load(engine).map(|module| move |engine: &Engine| engine.run(&module))
        }),
        None => refuse("this executable is damaged\n"),
    }
}

/// `load` is given a fresh engine, and gives what to do once the host's objects are in it. Gives the exit code.
pub fn run<Start: FnOnce(&Engine) -> Result<()>>(
    mut bundle: Bundle<'static>,
    invocation: &Invocation,
    load: impl FnOnce(&Rc<Engine>) -> Result<Start>,
) -> i32 {
    let options = match Options::parse(&invocation.arguments) {
        Ok(options) if options.wants_help => return io::stdout().write_all(USAGE.as_bytes()).is_err().into(),
        Ok(options) => options,
        Err(message) => return refuse(&format!("{message}\n{USAGE}")),
    };
    let Some(job) = take_job(&mut bundle, options.job.as_deref()) else {
        return refuse(&format!("{} has no job called {}\n", bundle.script_name, options.job.unwrap_or_default()));
    };
    let timeout = options.timeout;
    let context = Context::new(bundle, job, options);
    let status = if context.job.usage.is_some() && context.arguments.contains(&text::units("/?")) {
        conclude(&context, show_usage(&context))
    } else {
        let engine = Engine::new(ScriptHost(context.clone()));
        match context.set_timeout(timeout).and_then(|()| load(&engine)) {
            Ok(start) => run_to_end(&context, &engine, start, invocation.stack_size),
            Err(error) => conclude(&context, Err(error)),
        }
    };
    let lost = text::take_lost();
    lost.iter().for_each(|message| platform::report(&context, &format!("error: {message}")));
    drop(context);
    // COM may rightly keep what a script has given it.
    if cfg!(not(windows)) {
        census::assert_empty();
    }
    status.filter(|&status| status != 0).unwrap_or(i32::from(!lost.is_empty()))
}

fn refuse(message: &str) -> i32 {
    _ = write!(io::stderr(), "error: {message}");
    1
}

fn take_job(bundle: &mut Bundle<'_>, id: Option<&str>) -> Option<Job> {
    let mut jobs = std::mem::take(&mut bundle.jobs).into_iter();
    match id {
        Some(id) => jobs.find(|job| job.id.as_ref().is_some_and(|own| own.eq_ignore_ascii_case(id))),
        None => Some(jobs.next().unwrap_or_default()),
    }
}

fn run_to_end(
    context: &Rc<Context>,
    engine: &Engine,
    start: impl FnOnce(&Engine) -> Result<()>,
    stack_size: usize,
) -> Option<i32> {
    engine.set_stack_size(stack_size);
    engine.code_page.set(context.code_page.encoding());
    let wscript = WScript::object(context);
    HOST_OBJECTS.iter().for_each(|name| engine.define_object(name, wscript.clone()));
    engine.set_locale(platform::default_locale());
    let references =
        context.job.libraries.iter().try_for_each(|name| platform::reference_library(context, engine, name));
    // An error is reported before the terminators that run after it.
    let status = conclude(context, references.and_then(|()| start(engine)));
    #[cfg(windows)]
    platform::finish(context);
    status.or(conclude(context, engine.close()))
}

/// Reports a failure. Gives the exit code, unless the script simply reached its end.
fn conclude(context: &Context, outcome: Result<()>) -> Option<i32> {
    let error = outcome.err()?;
    match error.halt {
        Some(Halt::Quit(status)) => return Some(status),
        Some(_) => {}
        None => report(context, &error),
    }
    Some(1)
}

/// Says `file(line, column): error number: description`.
pub(crate) fn report(context: &Context, error: &Error) {
    if !context.is_interactive.get() {
        return;
    }
    let place = error.location.as_ref().map_or_else(
        || context.bundle.script_name.clone(),
        |at| format!("{}({}, {})", at.file, at.position.line, at.position.column),
    );
    let number = if error.code.0 < 0 { format!("0x{:08X}", error.code.0) } else { error.code.to_string() };
    // `Err.Description` must read as it does under cscript, but a report can also say which file was meant.
    let subject = error.description.as_ref().and(error.subject.as_ref());
    let subject = subject.map(|subject| format!(" ({subject})")).unwrap_or_default();
    platform::report(context, &format!("{place}: error {number}: {error}{subject}"));
}
