//! `Scripting.FileSystemObject`, over a view of the disk in which the program's carried files appear.

mod drive;
mod item;
pub mod names;
mod open;
mod system_object;
mod transfer;

use std::cell::RefCell;
use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::rc::Rc;

pub use drive::{DriveType, Volume};
pub use system_object::{FileSystemObject, SpecialFolder};
use vbsc_bundle::Carried;
use vbsc_bundle::paths::{self, Found, PathError, Resolver};
use vbsc_runtime::{ErrorCode, Result, memory};

use crate::errors::{At, about_path, because};
use crate::text::flush_files;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    File,
    Folder,
}

impl Kind {
    /// What is on disk, past any links.
    fn of(found: &Found) -> Option<Kind> {
        found.metadata().map(|metadata| if metadata.is_dir() { Kind::Folder } else { Kind::File })
    }

    fn not_found(self) -> ErrorCode {
        match self {
            Kind::File => ErrorCode::FILE_NOT_FOUND,
            Kind::Folder => ErrorCode::PATH_NOT_FOUND,
        }
    }
}

pub struct Files {
    script_folder: PathBuf,
    /// By [`key`]. One that the program writes is dropped from here, and is from then on the file on disk.
    carried: RefCell<HashMap<PathBuf, Rc<Carried<'static>>>>,
    resolver: RefCell<Resolver>,
}

fn key(path: &Path) -> PathBuf {
    paths::fold(path.as_os_str()).into()
}

impl Files {
    pub fn new(script_folder: &Path, carried: Vec<Carried<'static>>) -> Files {
        let keyed = |file: Carried<'static>| (key(&paths::absolute(&script_folder.join(&file.path))), Rc::new(file));
        let carried = RefCell::new(carried.into_iter().map(keyed).collect());
        let resolver = RefCell::new(Resolver::new(|bytes| memory::ensure(bytes).is_ok()));
        Files { script_folder: script_folder.to_owned(), carried, resolver }
    }

    /// The absolute path that a script means.
    pub fn resolve(&self, written: &[u16]) -> Result<PathBuf> {
        self.look_up(written).map(|found| found.path)
    }

    /// The same, with what is there. Open files are flushed, since the caller is about to look at one.
    pub fn look_up(&self, written: &[u16]) -> Result<Found> {
        if written.is_empty() {
            return Err(ErrorCode::INVALID_CALL.into());
        }
        flush_files();
        let written = paths::from_units(written);
        self.resolver.borrow_mut().look_up(&written).map_err(|error| {
            let code = match error {
                PathError::OnlyOnWindows => ErrorCode::PATH_NOT_FOUND,
                PathError::Ambiguous(_) => ErrorCode::BAD_FILE_NAME,
            };
            because(code, error).about(written.display().to_string())
        })
    }

    /// Like [`Files::look_up`], but a relative path that names nothing can also name a carried file, so that a program
    /// which expects to start in its own folder can start anywhere.
    pub fn look_up_for_reading(&self, written: &[u16]) -> Result<Found> {
        let found = self.look_up(written)?;
        if found.metadata().is_some() || self.carried.borrow().values().all(|file| file.contents.is_none()) {
            return Ok(found);
        }
        let beside_script = || {
            let relative = paths::native(&paths::from_units(written)).ok()?;
            let beside = paths::absolute(&self.script_folder.join(relative));
            self.carried(&beside).filter(|file| file.contents.is_some() && !paths::exists(&found.path)).map(|_| beside)
        };
        Ok(beside_script().map_or(found, Found::at))
    }

    pub fn forget_listings(&self) {
        self.resolver.borrow_mut().forget();
    }

    pub fn carried(&self, path: &Path) -> Option<Rc<Carried<'static>>> {
        self.carried.borrow().get(&key(path)).cloned()
    }

    /// Records that the program has made, replaced or removed `path`.
    pub fn wrote(&self, path: &Path) {
        self.carried.borrow_mut().remove(&key(path));
    }

    pub fn kind(&self, found: &Found) -> Option<Kind> {
        match Kind::of(found) {
            Some(Kind::File) => Some(Kind::File),
            other => self.carried(&found.path).map(|_| Kind::File).or(other),
        }
    }

    /// The bytes of a file, carried or on disk.
    pub fn read(&self, found: &Found) -> Result<Box<dyn Read>> {
        let path = &found.path;
        match (self.carried(path), Kind::of(found)) {
            (Some(file), _) if file.contents.is_some() => Ok(Box::new(Cursor::new(Contents(file)))),
            (Some(_), None) => {
                Err(because(ErrorCode::FILE_NOT_FOUND, "the script's source is carried only by --embed"))
            }
            (_, Some(Kind::Folder)) => Err(about_path(ErrorCode::PERMISSION_DENIED, path)),
            _ => Ok(Box::new(File::open(path).at(path)?)),
        }
    }

    /// Makes `bytes` the whole of a file.
    #[cfg(unix)]
    pub fn save(&self, found: &Found, bytes: &[u8], overwrite: bool) -> std::io::Result<()> {
        use std::io::Write;
        let creation = if overwrite { open::Creation::IfMissing } else { open::Creation::Always };
        let (mut file, _) = open::open_exclusively(found, open::Mode::Write, creation)?;
        self.wrote(&found.path);
        file.write_all(bytes)?;
        crate::platform::files::close(file)
    }

    /// The files or the folders in `folder`, in the order that NTFS lists them.
    pub fn list(&self, folder: &Path, kind: Kind) -> Result<Vec<PathBuf>> {
        flush_files();
        let mut entries = Vec::new();
        for entry in fs::read_dir(folder).at(folder)? {
            let entry = entry.at(folder)?;
            let own = entry.file_type().at(folder)?;
            let is_folder = own.is_dir() || (own.is_symlink() && entry.path().is_dir());
            if is_folder == (kind == Kind::Folder) {
                memory::push(&mut entries, (paths::fold(&entry.file_name()), entry.path()))?;
            }
        }
        entries.sort_unstable();
        memory::ensure(entries.len() * size_of::<PathBuf>())?;
        Ok(entries.into_iter().map(|(_, path)| path).collect())
    }
}

struct Contents(Rc<Carried<'static>>);

impl AsRef<[u8]> for Contents {
    fn as_ref(&self) -> &[u8] {
        self.0.contents.as_ref().map_or(&[], |bytes| &bytes.0)
    }
}
