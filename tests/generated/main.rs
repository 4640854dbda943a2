//! Runs generated programs interpreted, compiled, and compiled without optimisation. All three must print the same.
//!
//! `VBSC_FIRST_SEED` and `VBSC_SEED_COUNT` choose the programs. Each that fails is saved, and the first is also shrunk.

mod expressions;
mod marked;
mod program;
mod statements;
#[path = "../support/mod.rs"]
mod support;

use std::path::Path;
use std::process::Command;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;
use std::{env, fs};

use libtest_mimic::{Arguments, Failed, Trial};

/// A generated program runs for milliseconds, so one that takes this long is stuck.
const PATIENCE: Duration = Duration::from_secs(20);

const SCRIPT: &str = "generated.vbs";

fn main() {
    let first = setting("VBSC_FIRST_SEED", 0);
    let seeds = first..first + setting("VBSC_SEED_COUNT", 200);
    let trials = seeds.map(|seed| Trial::test(format!("seed_{seed}"), move || check(seed))).collect();
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

fn setting(name: &str, default: u64) -> u64 {
    env::var(name).map_or(default, |text| text.parse().unwrap_or_else(|_| panic!("{name} is `{text}`, not a number")))
}

fn check(seed: u64) -> Result<(), Failed> {
    static SHRINKING: AtomicBool = AtomicBool::new(false);

    let scratch = tempfile::tempdir()?;
    let marked = program::generate(seed);
    let source = marked::render(&marked);
    let builds =
        if support::uses_valgrind() { &[Build::Optimised][..] } else { &[Build::Optimised, Build::Unoptimised] };
    let Err(mut fault) = compare(scratch.path(), &source, builds) else {
        return Ok(());
    };
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("generated");
    fs::create_dir_all(&folder)?;
    let mut saved = folder.join(format!("seed_{seed}.vbs"));
    fs::write(&saved, source)?;
    if fault.cause != Cause::Invalid && !SHRINKING.swap(true, Ordering::Relaxed) {
        saved.set_extension("shrunk.vbs");
        let (cause, build) = (fault.cause, fault.build);
        marked::shrink(marked, |source| match compare(scratch.path(), source, build.as_slice()) {
            Err(smaller) if (smaller.cause, smaller.build) == (cause, build) => {
                fault = smaller;
                fs::write(&saved, source).is_ok()
            }
            _ => false,
        });
    }
    let engine = fault.build.map_or("Interpreted".into(), |build| format!("{build:?}"));
    Err(format!("{engine}: {:?}, in {}\n{}", fault.cause, saved.display(), fault.detail).into())
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Build {
    Optimised,
    Unoptimised,
}

struct Fault {
    /// `None` if the interpreter is at fault.
    build: Option<Build>,
    cause: Cause,
    detail: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Cause {
    /// The program does not compile.
    Invalid,
    BuildFailed,
    Crashed,
    Stuck,
    Differs,
}

fn compare(folder: &Path, source: &str, builds: &[Build]) -> Result<(), Fault> {
    fs::write(folder.join(SCRIPT), source).expect("the scratch folder can be written");
    let blame = |build| move |(cause, detail)| Fault { build, cause, detail };
    let expected = run(support::vbsc(folder).args(["run", "--interpret", SCRIPT])).map_err(blame(None))?;
    if !expected.starts_with("start") {
        return Err(Fault { build: None, cause: Cause::Invalid, detail: expected });
    }
    builds.iter().try_for_each(|&build| compare_build(folder, build, &expected).map_err(blame(Some(build))))
}

fn compare_build(folder: &Path, build: Build, expected: &str) -> Result<(), (Cause, String)> {
    let target = support::target();
    let executable = folder.join(format!("generated{}", target.suffix()));
    let mut vbsc = support::vbsc(folder);
    vbsc.args(["build", "--target", target.name(), SCRIPT, "-o"]).arg(&executable);
    let built = support::finish(vbsc.args((build == Build::Unoptimised).then_some("--no-optimise")), b"");
    if !built.status.success() {
        return Err((Cause::BuildFailed, String::from_utf8_lossy(&built.stderr).into_owned()));
    }
    let actual = run(&mut support::program(&executable, target))?;
    if actual == expected {
        return Ok(());
    }
    let difference = similar::TextDiff::configure().timeout(Duration::from_secs(1)).diff_lines(expected, &actual);
    let difference = difference.unified_diff().header("interpreted", "compiled").to_string();
    Err((Cause::Differs, difference.lines().take(24).collect::<Vec<_>>().join("\n")))
}

/// All that a run shows: its output, any unhandled error from the script's name on, and its exit status.
fn run(command: &mut Command) -> Result<String, (Cause, String)> {
    let patience = if support::uses_valgrind() { 10 * PATIENCE } else { PATIENCE };
    let finished = support::finish_within(command, b"", patience).ok_or((Cause::Stuck, String::new()))?;
    let (stdout, stderr) = (String::from_utf8_lossy(&finished.stdout), String::from_utf8_lossy(&finished.stderr));
    let Some(status @ (0 | 1)) = finished.status.code() else {
        return Err((Cause::Crashed, format!("{}\n{stderr}", finished.status)));
    };
    let errors: String =
        stderr.lines().flat_map(|line| [line.split_once(SCRIPT).map_or(line, |(_, rest)| rest), "\n"]).collect();
    Ok(format!("{stdout}{errors}exit status {status}\n").replace("\r\n", "\n"))
}
