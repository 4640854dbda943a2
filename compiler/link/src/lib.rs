//! Joins a compiled script to a prelinked runtime image, giving an ordinary executable.
//!
//! The script is one relocatable ELF object, whatever the target. Its code and its constants become two more segments
//! (ELF) or sections (PE) of a copy of the image, and its calls are bound to the image's entry points, so nothing is left
//! to do when the program loads. The output depends on the inputs alone. This crate does no I/O and knows no VBScript.

mod elf;
mod pe;
mod relocate;
mod resource_tree;
mod resources;
mod script;
mod table;
mod target;

pub use resources::{Icon, Version, WindowsOptions};
pub use target::{Target, UnknownTarget};

use script::Script;

/// What to add to an image.
pub struct Program<'a> {
    /// The relocatable object, which defines `vbsc_program`.
    pub object: &'a [u8],
    /// For Windows: each function's symbol, and its `UNWIND_INFO`.
    pub unwind: &'a [(String, Vec<u8>)],
    /// Bytes that the image hands to the host.
    pub payload: &'a [u8],
}

/// Gives the executable for `target`, whose runtime image is `image`. Other targets than Windows ignore `windows`.
pub fn link(target: Target, image: &[u8], program: &Program, windows: &WindowsOptions) -> Result<Vec<u8>, Error> {
    let script = Script::lay_out(program)?;
    match target {
        Target::X86_64Linux | Target::Aarch64Linux => elf::link(image, script),
        Target::X86_64Windows => pe::link(image, script, program.unwind, windows),
    }
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("the program and the files it carries are too large for one executable")]
    TooLarge,
    #[error("the version information is over 64 KB")]
    VersionTooLong,
    #[error("the script calls `{0}`, which the runtime image does not have")]
    UndefinedSymbol(String),
    #[error("the script's object has a relocation of type {0}, which is not relative to the code")]
    UnsupportedRelocation(u32),
    #[error("{0}")]
    Malformed(&'static str),
    #[error(transparent)]
    Unreadable(#[from] object::Error),
}

/// Pads `bytes` to a multiple of `alignment`, appends `addition`, and says where it starts.
fn append(bytes: &mut Vec<u8>, alignment: u64, addition: &[u8]) -> u64 {
    let start = (bytes.len() as u64).next_multiple_of(alignment.max(1));
    bytes.resize(start as usize, 0);
    bytes.extend_from_slice(addition);
    start
}

/// Overwrites `bytes` at `offset` with a structure that was read from there, or that has room reserved there.
fn store<T: object::Pod>(bytes: &mut [u8], offset: u64, values: &[T]) {
    let values = object::bytes_of_slice(values);
    bytes[offset as usize..][..values.len()].copy_from_slice(values);
}
