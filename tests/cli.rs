//! Uses the `vbsc` command as its users do.

mod support;

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use support::Finished;
use tempfile::TempDir;
use vbsc_link::Target;

const HELLO: &str = "WScript.Echo \"hello\"\n";
const ARGUMENTS: &str = "For Each a In WScript.Arguments : WScript.Echo \"[\" & a & \"]\" : Next : WScript.Quit 3";
const ENGINES: [&[&str]; 2] = [&["run"], &["run", "--interpret"]];

/// A working folder.
struct Folder(TempDir);

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| fs::write(folder.path(name), text).unwrap());
        folder
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(self.0.path()).unwrap();
        let mut names: Vec<_> = entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect();
        names.sort();
        names
    }

    /// With no tools to find, and with temporary files where [`Self::names`] would see them.
    fn command(&self, arguments: &[&str]) -> Command {
        let mut command = support::vbsc(self.0.path());
        command.args(arguments).env("PATH", "").env("TMPDIR", self.0.path());
        command
    }

    fn vbsc(&self, arguments: &[&str]) -> Outcome {
        support::finish(&mut self.command(arguments), b"").into()
    }
}

#[derive(Debug, PartialEq)]
struct Outcome {
    status: Option<i32>,
    stdout: String,
    stderr: String,
}

impl From<Finished> for Outcome {
    fn from(Finished { status, stdout, stderr }: Finished) -> Self {
        let text = |bytes| String::from_utf8(bytes).unwrap().replace("\r\n", "\n");
        Self { status: status.code(), stdout: text(stdout), stderr: text(stderr) }
    }
}

impl Outcome {
    fn printed(status: i32, stdout: &str) -> Self {
        Self { status: Some(status), stdout: stdout.to_owned(), stderr: String::new() }
    }

    #[track_caller]
    fn assert_refused(&self, reason: &str) {
        assert!(
            matches!(self.status, Some(1 | 2)) && self.stdout.is_empty() && self.stderr.contains(reason),
            "{self:#?}"
        );
    }
}

#[test]
fn build_names_the_output_after_the_script_and_it_outlives_the_script() {
    let folder = Folder::with(&[("say.hello.vbs", HELLO)]);
    assert_eq!(folder.vbsc(&["build", "say.hello.vbs"]), Outcome::printed(0, ""));
    fs::remove_file(folder.path("say.hello.vbs")).unwrap();
    let target = Target::host().unwrap();
    let name = format!("say.hello{}", target.suffix());
    assert_eq!(folder.names(), [name.as_str()]);
    let ran = support::finish(&mut support::program(&folder.path(&name), target), b"");
    assert_eq!(Outcome::from(ran), Outcome::printed(0, "hello\n"));
}

#[test]
fn check_fails_for_errors_but_not_for_warnings_and_summarises_a_folder() {
    let folder = Folder::with(&[("bad.vbs", "x = (\nNext"), ("com.vbs", "CreateObject(\"SAPI.SpVoice\").Speak 1")]);
    folder.vbsc(&["check", "bad.vbs"]).assert_refused("error[1055]");
    assert_eq!(folder.vbsc(&["check", "com.vbs", "--target", "x86_64-windows"]), Outcome::printed(0, ""));
    let warned = folder.vbsc(&["check", "com.vbs", "--target", "aarch64-linux"]);
    assert!(warned.status == Some(0) && warned.stderr.contains("warning[unserved-object]"), "{warned:?}");
    let summary = folder.vbsc(&["check", "."]).stdout;
    assert!(
        summary.ends_with(
            "0  aarch64-linux\n      1  x86_64-windows\n\nScripts that need COM for\n      1  SAPI.SpVoice\n"
        ),
        "{summary}"
    );
}

#[test]
fn a_syntax_error_is_shown_with_its_line_and_leaves_the_output_alone() {
    let folder = Folder::with(&[("bad.vbs", "x = 1\rIf x Thn y\r"), ("app", "earlier")]);
    let expected = "error[1017]: Expected 'Then'\n --> bad.vbs:2:6\n  |\n2 | If x Thn y\n  |      ^^^\n";
    for command in [&["build", "-o", "app"][..], ENGINES[0], ENGINES[1], &["dump", "ast"], &["dump", "ir"]] {
        folder.vbsc(&[command, &["bad.vbs"]].concat()).assert_refused(expected);
    }
    assert_eq!(folder.read("app"), "earlier");
    assert_eq!(folder.names(), ["app", "bad.vbs"]);
}

#[test]
fn the_output_is_never_one_of_the_programs_files() {
    let folder = Folder::with(&[("a.vbs", HELLO), ("other.vbs", HELLO), ("data.txt", "kept"), ("plain", HELLO)]);
    fs::hard_link(folder.path("a.vbs"), folder.path("alias")).unwrap();
    for output in ["a.vbs", "./a.vbs", "alias", "data.txt"] {
        folder.vbsc(&["build", "a.vbs", "--embed", "data.txt", "-o", output]).assert_refused("the program's own files");
    }
    folder.vbsc(&["build", "plain", "--target", "x86_64-linux"]).assert_refused("the program's own files");
    folder.vbsc(&["build", "a.vbs", "-o", "other.vbs"]).assert_refused("a script's name");
    assert_eq!(
        ["a.vbs", "other.vbs", "plain", "data.txt"].map(|name| folder.read(name)),
        [HELLO, HELLO, HELLO, "kept"]
    );
}

#[test]
fn bad_requests_name_their_cause() {
    let folder = Folder::with(&[("a.vbs", HELLO)]);
    for (arguments, reason) in [
        ("build missing.vbs", "cannot read missing.vbs"),
        ("run missing.vbs", "cannot read missing.vbs"),
        ("run //Nologo", "name a script"),
        ("run //T:9 --interpret a.vbs", "--interpret must come before cscript's options"),
        ("build a.vbs -o .", "is a folder"),
        ("build a.vbs -o missing/app", "cannot write missing/app"),
        ("build a.vbs --target riscv64-linux", "the targets are x86_64-linux, aarch64-linux, x86_64-windows"),
        ("build a.vbs --target aarch64-linux --elevate", "need --target x86_64-windows"),
        ("build a.vbs --target x86_64-windows --icon a.vbs", "a.vbs is not an icon"),
        ("build a.vbs --target x86_64-windows --file-version 1.x", "one to four numbers"),
    ] {
        folder.vbsc(&arguments.split(' ').collect::<Vec<_>>()).assert_refused(reason);
    }
    assert_eq!(folder.names(), ["a.vbs"]);
}

#[test]
fn everything_after_the_script_is_the_scripts() {
    let folder = Folder::with(&[("a.vbs", ARGUMENTS)]);
    for engine in ENGINES {
        let arguments = [engine, &["//Nologo", "a.vbs", "--help", "two words", "-e", "--", ""]].concat();
        assert_eq!(folder.vbsc(&arguments), Outcome::printed(3, "[--help]\n[two words]\n[-e]\n[--]\n[]\n"));
    }
    assert_eq!(folder.names(), ["a.vbs"]);
}

#[test]
fn a_script_can_come_from_the_command_line_or_standard_input() {
    let folder = Folder::with(&[]);
    for engine in ENGINES {
        assert_eq!(folder.vbsc(&[engine, &["-e", ARGUMENTS, "one"]].concat()), Outcome::printed(3, "[one]\n"));
        let piped = support::finish(folder.command(engine).args(["-", "two"]), ARGUMENTS.as_bytes());
        assert_eq!(Outcome::from(piped), Outcome::printed(3, "[two]\n"));
    }
}

#[test]
fn run_gives_the_script_its_own_path() {
    let folder = Folder::with(&[]);
    fs::create_dir(folder.path("sub")).unwrap();
    fs::write(folder.path("sub/a.vbs"), "WScript.StdOut.Write WScript.ScriptFullName").unwrap();
    for engine in ENGINES {
        let path = PathBuf::from(folder.vbsc(&[engine, &["sub/a.vbs"]].concat()).stdout);
        assert!(path.is_absolute() && same_file::is_same_file(&path, folder.path("sub/a.vbs")).unwrap(), "{path:?}");
    }
}

#[test]
fn every_stage_can_be_dumped() {
    let folder = Folder::with(&[("a.vbs", "Function Twice(n) : Twice = n * 2 : End Function : x = Twice(Timer)")]);
    for stage in ["tokens", "ast", "ir", "types", "optimised", "bytecode", "clif", "asm"] {
        let outcome = folder.vbsc(&["dump", stage, "a.vbs"]);
        assert!(outcome.status == Some(0) && outcome.stdout.contains("Twice"), "{stage}: {outcome:#?}");
    }
}

#[test]
fn completions_know_the_options() {
    assert!(Folder::with(&[]).vbsc(&["completions", "bash"]).stdout.contains("--code-page"));
}

#[cfg(target_os = "linux")]
mod process {
    use std::os::unix::process::{CommandExt, ExitStatusExt};
    use std::process::Stdio;
    use std::time::Duration;

    use rustix::process::{Pid, Signal, kill_process};

    use super::*;

    #[test]
    fn an_interrupted_script_keeps_what_it_wrote_and_leaves_nothing_else() {
        let script = r#"Set files = CreateObject("Scripting.FileSystemObject")
            Set journal = files.CreateTextFile("log") : journal.Write "logged" : WScript.Echo "echoed"
            files.CreateFolder "ready" : Do : Loop"#;
        for (engine, signal) in ENGINES.into_iter().zip([Signal::INT, Signal::TERM]) {
            let folder = Folder::with(&[("a.vbs", script)]);
            let mut command = folder.command(engine);
            // SAFETY: `signal` is safe to call between fork and exec.
            unsafe {
                // A shell starts background jobs with Ctrl-C ignored, and a program leaves it so.
                command.pre_exec(|| {
                    libc::signal(libc::SIGINT, libc::SIG_DFL);
                    Ok(())
                });
            }
            let mut child = command.arg("a.vbs").stdout(Stdio::piped()).spawn().unwrap();
            while !folder.path("ready").exists() {
                assert_eq!(child.try_wait().unwrap(), None);
                std::thread::sleep(Duration::from_millis(5));
            }
            kill_process(Pid::from_child(&child), signal).unwrap();
            let output = child.wait_with_output().unwrap();
            assert_eq!((output.status.signal(), &output.stdout[..]), (Some(signal.as_raw()), &b"echoed\n"[..]));
            assert_eq!(folder.read("log"), "logged");
            assert_eq!(folder.names(), ["a.vbs", "log", "ready"]);
        }
    }

    #[test]
    fn a_closed_pipe_ends_vbsc_and_the_script_quietly() {
        let folder = Folder::with(&[("a.vbs", "Do : WScript.Echo 1 : Loop")]);
        for command in [ENGINES[0], ENGINES[1], &["dump", "tokens"]] {
            let (_, closed) = std::io::pipe().unwrap();
            let output = folder.command(command).arg("a.vbs").stdout(closed).output().unwrap();
            assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{command:?}");
        }
    }

    /// Runs `script` in each engine, with 200 MB of address space.
    fn in_little_memory(script: &str) -> [Outcome; 2] {
        let folder = Folder::with(&[("a.vbs", script)]);
        assert_eq!(folder.vbsc(&["build", "a.vbs"]), Outcome::printed(0, ""));
        ["./a", "\"$0\" run --interpret a.vbs"].map(|program| {
            let mut shell = Command::new("sh");
            shell.args(["-c", &format!("ulimit -v 200000 && exec {program}"), env!("CARGO_BIN_EXE_vbsc")]);
            support::finish(shell.current_dir(folder.0.path()), b"").into()
        })
    }

    #[test]
    fn limits_are_trappable_under_a_cap_on_address_space() {
        let script = "Function Down(n) : Down = Down(n + 1) + 1 : End Function : On Error Resume Next
            x = Down(0) : WScript.Echo Err.Number
            ReDim a(100000000) : WScript.Echo Err.Number";
        for outcome in in_little_memory(script) {
            assert_eq!(outcome, Outcome::printed(0, "28\n7\n"));
        }
    }

    #[test]
    fn running_out_of_memory_by_small_steps_is_an_error_and_keeps_the_output() {
        let script = "Class Node : Public link, a, b, c, d, e, f, g, h, i, j, k, l, m, o, p : End Class
            WScript.Echo \"started\" : Set last = Nothing
            Do : Set n = New Node : Set n.link = last : Set last = n : Loop";
        for outcome in in_little_memory(script) {
            assert_eq!((outcome.status, outcome.stdout.as_str()), (Some(1), "started\n"), "{outcome:?}");
            assert!(outcome.stderr.contains("error 7: Out of memory"), "{outcome:?}");
        }
    }

    #[test]
    fn a_cap_on_the_size_of_files_is_a_full_disk() {
        let script = r#"CreateObject("Scripting.FileSystemObject").CreateTextFile("log").Write Space(200000)"#;
        let folder = Folder::with(&[("a.vbs", script)]);
        for (command, error) in [("build", "cannot write a: File too large"), ("run --interpret", "61: Disk full")] {
            let mut shell = Command::new("sh");
            shell.args(["-c", &format!("ulimit -f 100 && exec \"$0\" {command} a.vbs"), env!("CARGO_BIN_EXE_vbsc")]);
            let outcome = Outcome::from(support::finish(shell.current_dir(folder.0.path()), b""));
            assert!(outcome.status == Some(1) && outcome.stderr.contains(error), "{outcome:?}");
        }
        assert_eq!(folder.names(), ["a.vbs", "log"]);
    }

    #[test]
    fn a_pipe_given_as_the_output_is_written_and_not_replaced() {
        let folder = Folder::with(&[("a.vbs", HELLO)]);
        let output = folder.command(&["build", "a.vbs", "-o", "/proc/self/fd/1"]).output().unwrap();
        assert!(output.status.success() && output.stdout.starts_with(b"\x7fELF"));
    }
}
