//! How a path written for Windows names a file.
//!
//! On Linux a backslash separates too, and a name that does not exist as written is matched without regard to case.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::path::{Component, Path, PathBuf};
use std::time::Instant;
use std::{fmt, fs};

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

/// Finds files.
///
/// Learning that a name is missing takes a listing of its folder, so making many files in one folder would take
/// quadratic time. A long listing is therefore reused, for a small multiple of the time that it took to make.
#[derive(Default)]
pub struct Resolver {
    recent: Option<Listing>,
}

struct Listing {
    folder: PathBuf,
    /// What the folder held, and every name that the caller may have made since, by [`fold`].
    names: HashMap<String, Vec<OsString>>,
    expires: Instant,
}

const LONG_LISTING: usize = 256;
const LISTING_LIFE: u32 = 20;

impl Resolver {
    /// The absolute path that `written` names. Whatever part of it does not exist stays as written.
    pub fn resolve(&mut self, written: &OsStr) -> Result<PathBuf, PathError> {
        // On Linux a name can hold a backslash, and the path of such a file must not lead to another.
        if cfg!(unix) && written.as_encoded_bytes().contains(&b'\\') && exists(written.as_ref()) {
            return Ok(absolute(written.as_ref()));
        }
        let path = native(written)?;
        let plain = absolute(&path);
        if cfg!(windows) {
            return Ok(plain);
        }
        // Past a symbolic link, `..` may not lead where its spelling says.
        if path.components().any(|component| component == Component::ParentDir)
            && let Ok(real) = path.canonicalize()
            && !plain.canonicalize().is_ok_and(|plain| plain == real)
        {
            return Ok(real);
        }
        self.match_case(&plain)
    }

    /// Must be called when files may have been made under names that were not resolved here.
    pub fn forget(&mut self) {
        self.recent = None;
    }

    fn match_case(&mut self, path: &Path) -> Result<PathBuf, PathError> {
        let existing = path.ancestors().find(|ancestor| exists(ancestor)).unwrap_or(path);
        let mut found = existing.to_owned();
        for name in path.strip_prefix(existing).into_iter().flatten() {
            found = self.find(&found, name)?;
        }
        Ok(found)
    }

    /// The entry of `folder` called `name`, in whatever case.
    pub fn find(&mut self, folder: &Path, name: &OsStr) -> Result<PathBuf, PathError> {
        let exact = folder.join(name);
        if exists(&exact) {
            return Ok(exact);
        }
        let recent = self.recent.take_if(|listing| listing.folder == folder);
        let mut listing = recent.filter(|listing| Instant::now() < listing.expires).unwrap_or_else(|| list(folder));
        let spellings = listing.names.entry(fold(name)).or_default();
        let mut matches: Vec<_> = spellings.iter().map(|name| folder.join(name)).filter(|path| exists(path)).collect();
        if !spellings.iter().any(|spelling| spelling == name) {
            spellings.push(name.to_owned());
        }
        if listing.names.len() >= LONG_LISTING {
            self.recent = Some(listing);
        }
        matches.sort();
        match &matches[..] {
            [] => Ok(exact),
            [only] => Ok(only.clone()),
            [one, other, ..] => Err(PathError::Ambiguous([one.clone(), other.clone()])),
        }
    }
}

fn list(folder: &Path) -> Listing {
    let start = Instant::now();
    let mut names = HashMap::<_, Vec<_>>::new();
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        names.entry(fold(&name)).or_default().push(name);
    }
    Listing { folder: folder.to_owned(), names, expires: start + start.elapsed() * LISTING_LIFE }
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
    name.to_str().map_or_else(|| name.as_encoded_bytes().escape_ascii().to_string(), str::to_owned).to_uppercase()
}

/// `path` from the root, without `.`, `..` or a final separator. The disk is not consulted.
pub fn absolute(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for component in std::path::absolute(path).as_deref().unwrap_or(path).components() {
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
        let mut bytes = Vec::new();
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

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn case_matters_only_between_two_files() {
        let root = tempfile::tempdir().unwrap();
        let root = root.path();
        fs::create_dir(root.join("Lib")).unwrap();
        for name in ["Lib/É.vbs", "Lib/twin", "Lib/TWIN"] {
            fs::write(root.join(name), "").unwrap();
        }
        let resolve = |path: &str| Resolver::default().resolve(root.join(path).as_os_str());
        assert_eq!(resolve(r"lib\é.VBS"), Ok(root.join("Lib/É.vbs")));
        assert_eq!(resolve(r"none\..\LIB\New"), Ok(root.join("Lib/New")));
        assert_eq!(resolve("lib/twin"), Ok(root.join("Lib/twin")));
        assert_eq!(resolve("lib/Twin"), Err(PathError::Ambiguous([root.join("Lib/TWIN"), root.join("Lib/twin")])));
    }

    #[test]
    fn a_reused_listing_knows_the_files_made_since() {
        let root = tempfile::tempdir().unwrap();
        let mut resolver = Resolver::default();
        for number in 0..2 * LONG_LISTING {
            let made = resolver.resolve(root.path().join(format!("File{number}")).as_os_str()).unwrap();
            fs::write(&made, "").unwrap();
            assert_eq!(resolver.resolve(root.path().join(format!("FILE{number}")).as_os_str()), Ok(made));
        }
    }
}
