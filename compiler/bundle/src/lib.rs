//! From a file name to everything that a program is made of.
//!
//! [`load`] reads a `.vbs` or `.wsf` file and what it includes. It gives the texts to compile, and a [`Bundle`] for the
//! executable to carry to the script host. The rules that the build and the host must agree on live here too: how bytes
//! become text, how a script's paths name files, and which objects a target can serve.

mod bundle;
mod code_page;
mod includes;
mod load;
pub mod paths;
mod services;
mod text;
pub mod wsf;

pub use bundle::{Bundle, Carried, Job, Origin};
pub use code_page::{CodePage, Progress, Unmappable};
pub use load::{LoadError, Options, Program, Script, load, load_bytes};
pub use services::{HOST_OBJECTS, HostClass, System, unserved};
pub use text::{Decoded, decode};
