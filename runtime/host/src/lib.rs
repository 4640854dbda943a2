//! The script host: what `cscript.exe` and the Scripting Runtime give a script, on Linux and on Windows.
//!
//! [`interpret`] and [`run`] run a whole program as a process would, and give its exit code. Everything that
//! differs between systems is behind `platform`.

mod collection;
mod console;
mod context;
mod dialogs;
mod errors;
mod files;
mod options;
mod runner;
mod text;
mod timeout;
mod wscript;

#[cfg(unix)]
mod linux;
#[cfg(windows)]
mod windows;

#[cfg(unix)]
use linux as platform;
#[cfg(windows)]
use windows as platform;

pub use runner::{Invocation, Lowered, Rejected, interpret, lower, run, run_compiled};
pub use text::flush_all;
