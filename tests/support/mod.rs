//! What the tests need to run `vbsc` and the programs that it builds.

#![allow(dead_code, reason = "each test program uses a part of this")]

use std::fs::File;
use std::io::{Read, Seek, Write};
use std::path::Path;
use std::process::{Command, ExitStatus};
use std::time::{Duration, Instant};

use vbsc_link::Target;

/// A program that runs for longer is taken to be stuck.
const PATIENCE: Duration = Duration::from_secs(300);

pub struct Finished {
    pub status: ExitStatus,
    pub stdout: Vec<u8>,
    pub stderr: Vec<u8>,
}

/// The target to build for: the one that `VBSC_TEST_TARGET` names, or else this machine.
pub fn target() -> Target {
    match std::env::var("VBSC_TEST_TARGET") {
        Ok(name) => name.parse().unwrap_or_else(|error| panic!("VBSC_TEST_TARGET is `{name}`, but {error}")),
        Err(_) => Target::host().expect("this machine is not a target, so set VBSC_TEST_TARGET"),
    }
}

pub fn vbsc(folder: &Path) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_vbsc"));
    command.current_dir(folder);
    command
}

/// Starts an executable for `target`, in its own folder, through an emulator if this machine needs one.
pub fn program(executable: &Path, target: Target) -> Command {
    let emulator = match target {
        _ if uses_valgrind() => return under_valgrind(executable),
        _ if Some(target) == Target::host() => None,
        Target::X86_64Linux => Some("qemu-x86_64"),
        Target::Aarch64Linux => Some("qemu-aarch64"),
        Target::X86_64Windows => Some("wine"),
    };
    let mut command = Command::new(emulator.map_or(executable, Path::new));
    command.args(emulator.map(|_| executable)).current_dir(executable.parent().unwrap());
    command
}

/// Whether `VBSC_TEST_VALGRIND` asks for compiled programs to be run under valgrind.
pub fn uses_valgrind() -> bool {
    std::env::var_os("VBSC_TEST_VALGRIND").is_some()
}

/// valgrind says nothing unless it finds a fault, and then it also changes the exit status.
fn under_valgrind(executable: &Path) -> Command {
    let bytes = std::fs::read(executable).unwrap();
    let is_dynamic = bytes[..4096].windows(9).any(|window| window == b"/ld-linux");
    assert!(is_dynamic, "valgrind cannot watch this program's heap; set VBSC_IMAGE_DYNAMIC=1");
    let mut command = Command::new("valgrind");
    command.args(["--quiet", "--error-exitcode=99", "--leak-check=full", "--max-stackframe=16777216"]);
    command.args(["--show-leak-kinds=definite", "--errors-for-leak-kinds=definite"]);
    command.arg(executable).current_dir(executable.parent().unwrap());
    command
}

/// Runs `command` to its end.
pub fn finish(command: &mut Command, stdin: &[u8]) -> Finished {
    finish_within(command, stdin, PATIENCE)
        .unwrap_or_else(|| panic!("{command:?} was still running after {PATIENCE:?}"))
}

/// Gives `None` if `command` had to be stopped. Its streams are files, because Wine's server would keep a pipe open.
pub fn finish_within(command: &mut Command, stdin: &[u8], patience: Duration) -> Option<Finished> {
    let [mut input, stdout, stderr] = [(); 3].map(|()| tempfile::tempfile().unwrap());
    input.write_all(stdin).and_then(|()| input.rewind()).unwrap();
    command.stdin(input).stdout(stdout.try_clone().unwrap()).stderr(stderr.try_clone().unwrap());
    let mut child = command.spawn().unwrap_or_else(|error| panic!("cannot start {command:?}: {error}"));

    let start = Instant::now();
    let status = loop {
        if let Some(status) = child.try_wait().unwrap() {
            break status;
        }
        if start.elapsed() > patience {
            child.kill().and_then(|()| child.wait()).unwrap();
            return None;
        }
        std::thread::sleep(Duration::from_millis(1) + start.elapsed() / 20);
    };
    Some(Finished { status, stdout: contents(stdout), stderr: contents(stderr) })
}

fn contents(mut file: File) -> Vec<u8> {
    let mut bytes = Vec::new();
    file.rewind().and_then(|()| file.read_to_end(&mut bytes)).unwrap();
    bytes
}
