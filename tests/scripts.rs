//! Runs every script that has a `.out` file beside it: interpreted, compiled, and compiled without optimisation.
//!
//! `docs/testing.md` describes a test's files and directives, and the environment variables.

#[path = "../benches/speed/scale.rs"]
mod scale;
mod support;

use std::path::{Path, PathBuf};
use std::{env, fs};

use libtest_mimic::{Arguments, Failed, Trial};
use vbsc_link::Target;
use walkdir::WalkDir;

/// Where scripts are, and what their tests' names start with.
const FOLDERS: [(&str, &str); 3] = [("tests/scripts", ""), ("examples", "examples/"), ("benches", "benches/")];

fn main() {
    let target = support::target();
    let modes = [Mode::Interpreted, Mode::Compiled, Mode::Unoptimised];
    // `vbsc` itself runs only on this machine.
    let modes = if Some(target) == Target::host() { &modes[..] } else { &modes[1..] };

    let mut trials = Vec::new();
    // Benchmarks would take hours under valgrind.
    for (folder, prefix) in FOLDERS.into_iter().filter(|&(folder, _)| folder != "benches" || !support::uses_valgrind())
    {
        let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
        for script in files_under(&folder).filter(|file| is_test(file)) {
            let name = script.strip_prefix(&folder).unwrap().with_extension("").to_string_lossy().replace('\\', "/");
            let case = Case::read(script);
            if !case.applies_to(target) {
                continue;
            }
            for &mode in modes {
                let case = case.clone();
                let name = format!("{prefix}{name}::{}", format!("{mode:?}").to_lowercase());
                // One engine writes the expectations, so that the others cannot race with it.
                let rewrite = env::var_os("VBSC_BLESS").is_some() && mode == modes[0];
                // Unless vbsc is optimised, a whole benchmark takes too long in the slower engines.
                trials.push(if prefix == "benches/" && mode != Mode::Compiled && cfg!(debug_assertions) {
                    Trial::test(name, move || case.check_one_round(mode, target))
                } else {
                    Trial::test(name, move || case.check(mode, target, rewrite))
                });
            }
        }
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mode {
    Interpreted,
    Compiled,
    Unoptimised,
}

fn files_under(folder: &Path) -> impl Iterator<Item = PathBuf> + use<> {
    WalkDir::new(folder)
        .sort_by_file_name()
        .into_iter()
        .flatten()
        .map(|entry| entry.into_path())
        .filter(|path| path.is_file())
}

fn is_test(file: &Path) -> bool {
    has_extension(file, &["vbs", "wsf"]) && file.with_extension("out").exists()
}

fn has_extension(file: &Path, extensions: &[&str]) -> bool {
    extensions.iter().any(|extension| file.extension().is_some_and(|own| own == *extension))
}

/// A script, and what its `' test:` lines ask for.
#[derive(Clone, Default)]
struct Case {
    script: PathBuf,
    arguments: Vec<String>,
    options: Vec<String>,
    exit: i32,
    only: Vec<String>,
}

impl Case {
    fn read(script: PathBuf) -> Self {
        let text = String::from_utf8_lossy(&fs::read(&script).unwrap()).into_owned();
        let mut case = Self { script, ..Self::default() };
        for directive in text.lines().filter_map(|line| line.trim().strip_prefix("' test:")) {
            let words = shlex::split(directive).unwrap_or_default();
            match (words.first().map(String::as_str), words.get(1..).unwrap_or_default()) {
                (Some("arguments"), arguments) => case.arguments = arguments.to_vec(),
                (Some("options"), options) => case.options = options.to_vec(),
                (Some("exit"), [status]) if let Ok(status) = status.parse() => case.exit = status,
                (Some("only"), [condition]) if ["linux", "windows", "native"].contains(&condition.as_str()) => {
                    case.only.push(condition.clone())
                }
                _ => panic!("{}: cannot understand `test:{directive}`", case.script.display()),
            }
        }
        case
    }

    fn applies_to(&self, target: Target) -> bool {
        let holds = |condition: &String| match condition.as_str() {
            "native" => Some(target) == Target::host(),
            system => target.name().ends_with(system),
        };
        self.only.iter().all(holds)
    }

    fn check(&self, mode: Mode, target: Target, rewrite: bool) -> Result<(), Failed> {
        let scratch = tempfile::tempdir()?;
        let folder = &scratch.path().canonicalize()?;
        self.copy_to(folder)?;
        let outcome = self.run(folder, mode, target)?;

        // A message names the script by its full path, which is different each time.
        let place = folder.display().to_string();
        let place = place.trim_start_matches(r"\\?\");
        let on_wine = format!("Z:{}\\", place.replace('/', "\\"));
        let stderr = outcome.stderr.replace(&on_wine, "").replace(&format!("{place}{}", std::path::MAIN_SEPARATOR), "");

        let mut faults = String::new();
        for (extension, actual) in [("out", &outcome.stdout), ("err", &stderr)] {
            let file = self.script.with_extension(extension);
            let expected = String::from_utf8_lossy(&fs::read(&file).unwrap_or_default()).into_owned();
            let expected = if target == Target::X86_64Windows { expected.replace("\r\n", "\n") } else { expected };
            if expected == *actual {
                continue;
            }
            if !rewrite {
                let difference = similar::TextDiff::from_lines(&expected, actual);
                faults += &difference.unified_diff().header(&file.to_string_lossy(), "actual").to_string();
            } else if actual.is_empty() && extension == "err" {
                fs::remove_file(file)?;
            } else {
                fs::write(file, actual)?;
            }
        }
        if outcome.status.code() != Some(self.exit) {
            faults += &format!("expected exit status {}, but it ended with {}\n", self.exit, outcome.status);
        }
        if faults.is_empty() { Ok(()) } else { Err(faults.into()) }
    }

    /// Checks that one round of a benchmark prints what it does when compiled, which is checked in full.
    fn check_one_round(&self, mode: Mode, target: Target) -> Result<(), Failed> {
        let scratch = tempfile::tempdir()?;
        self.copy_to(scratch.path())?;
        let (text, _) = scale::rescaled(&fs::read_to_string(&self.script)?, |_| 1).ok_or("it does not define SCALE")?;
        fs::write(scratch.path().join(self.script.file_name().unwrap()), text)?;
        let (expected, actual) =
            (self.run(scratch.path(), Mode::Compiled, target)?, self.run(scratch.path(), mode, target)?);
        if actual.status.success() && actual == expected {
            return Ok(());
        }
        Err(format!("compiled: {expected:#?}\n{mode:?}: {actual:#?}").into())
    }

    /// Copies the script, and whatever is in its folder that is not part of a test.
    fn copy_to(&self, scratch: &Path) -> std::io::Result<()> {
        let folder = self.script.parent().unwrap();
        let is_support = |file: &Path| !is_test(file) && !has_extension(file, &["out", "err", "in"]);
        for file in files_under(folder).filter(|file| *file == self.script || is_support(file)) {
            let copy = scratch.join(file.strip_prefix(folder).unwrap());
            fs::create_dir_all(copy.parent().unwrap())?;
            fs::copy(file, copy)?;
        }
        Ok(())
    }

    fn run(&self, folder: &Path, mode: Mode, target: Target) -> Result<Outcome, Failed> {
        let name = self.script.file_name().unwrap();
        let mut vbsc = support::vbsc(folder);
        let mut command = if mode == Mode::Interpreted {
            vbsc.args(["run", "--interpret"]).args(&self.options).arg(name);
            vbsc
        } else {
            let executable = folder.join(format!("compiled-test{}", target.suffix()));
            vbsc.args(["build", "--target", target.name()]).args(&self.options).arg(name).arg("-o").arg(&executable);
            let built = support::finish(vbsc.args((mode == Mode::Unoptimised).then_some("--no-optimise")), b"");
            if !built.status.success() {
                return Ok(Outcome::from(built, Encoding::Utf8));
            }
            support::program(&executable, target)
        };

        let encoding = if target == Target::X86_64Windows { Encoding::Utf16 } else { Encoding::Utf8 };
        let mut stdin = fs::read(self.script.with_extension("in")).unwrap_or_default();
        if encoding == Encoding::Utf16 {
            command.arg("//U");
            stdin = String::from_utf8(stdin)?.encode_utf16().flat_map(u16::to_le_bytes).collect();
        }
        Ok(Outcome::from(support::finish(command.args(&self.arguments), &stdin), encoding))
    }
}

/// On Windows the tests ask for UTF-16, because the console's code page cannot hold every character.
#[derive(Clone, Copy, PartialEq)]
enum Encoding {
    Utf8,
    Utf16,
}

#[derive(Debug, PartialEq)]
struct Outcome {
    status: std::process::ExitStatus,
    stdout: String,
    stderr: String,
}

impl Outcome {
    fn from(finished: support::Finished, encoding: Encoding) -> Self {
        let decode = |bytes: &[u8]| match encoding {
            Encoding::Utf8 => String::from_utf8_lossy(bytes).into_owned(),
            Encoding::Utf16 => {
                let units: Vec<u16> = bytes.as_chunks().0.iter().copied().map(u16::from_le_bytes).collect();
                String::from_utf16_lossy(&units).replace("\r\n", "\n")
            }
        };
        Self { status: finished.status, stdout: decode(&finished.stdout), stderr: decode(&finished.stderr) }
    }
}
