//! How a path written for Windows names a file.
//!
//! On Linux a backslash separates too, and a name that does not exist as written is matched without regard to case.

mod resolver;

use std::ffi::{OsStr, OsString};
use std::fmt;
use std::path::{Component, Path, PathBuf};

pub use resolver::{Found, Resolver};

/// Why a path cannot name anything here.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PathError {
    /// It starts with a drive letter or a server's name.
    OnlyOnWindows,
    /// Two files differ from it only in case.
    Ambiguous([PathBuf; 2]),
}

impl fmt::Display for PathError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            PathError::OnlyOnWindows => f.write_str("drive letters and UNC paths exist only on Windows"),
            PathError::Ambiguous([one, other]) => write!(f, "it could be '{}' or '{}'", one.display(), other.display()),
        }
    }
}

/// Whether anything has this name, even a broken link.
pub fn exists(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// The extensions of the files that are whole programs.
pub const PROGRAM_EXTENSIONS: [&str; 2] = ["vbs", "wsf"];

/// Whether `path` has one of `extensions`, in any case.
pub fn has_extension(path: &Path, extensions: &[&str]) -> bool {
    path.extension().is_some_and(|own| extensions.iter().any(|extension| own.eq_ignore_ascii_case(extension)))
}

/// The spelling that all cases of a name share.
pub fn fold(name: &OsStr) -> String {
    name.to_str().map_or_else(|| name.as_encoded_bytes().escape_ascii().to_string().to_uppercase(), str::to_uppercase)
}

/// `path` from the root, without `.`, `..` or a final separator. The disk is not consulted.
pub fn absolute(path: &Path) -> PathBuf {
    let whole = std::path::absolute(path);
    let whole = whole.as_deref().unwrap_or(path);
    let mut plain = PathBuf::with_capacity(whole.as_os_str().len());
    for component in whole.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir => _ = plain.pop(),
            other => plain.push(other),
        }
    }
    plain
}

pub use system::{from_units, native, to_units};

#[cfg(unix)]
mod system {
    use std::os::unix::ffi::{OsStrExt, OsStringExt};

    use super::*;
    use crate::CodePage;

    /// `written` with this system's separators.
    pub fn native(written: &OsStr) -> Result<PathBuf, PathError> {
        if let [b'\\', b'\\', ..] | [b'a'..=b'z' | b'A'..=b'Z', b':', ..] = written.as_bytes() {
            return Err(PathError::OnlyOnWindows);
        }
        let bytes = written.as_bytes().iter().map(|&byte| if byte == b'\\' { b'/' } else { byte });
        Ok(OsString::from_vec(bytes.collect()).into())
    }

    /// The system's text as a script sees it. [`from_units`] restores it exactly, even if it is not Unicode.
    pub fn to_units(text: &OsStr) -> Vec<u16> {
        CodePage::UTF_8.decode_all(text.as_bytes())
    }

    pub fn from_units(units: &[u16]) -> OsString {
        let mut bytes = Vec::with_capacity(units.len());
        CodePage::UTF_8.encode_lossy(units, &mut bytes);
        OsString::from_vec(bytes)
    }
}

#[cfg(windows)]
mod system {
    use std::os::windows::ffi::{OsStrExt, OsStringExt};

    use super::*;

    pub fn native(written: &OsStr) -> Result<PathBuf, PathError> {
        Ok(written.into())
    }

    pub fn to_units(text: &OsStr) -> Vec<u16> {
        text.encode_wide().collect()
    }

    pub fn from_units(units: &[u16]) -> OsString {
        OsString::from_wide(units)
    }
}
