//! Copying, moving and deleting, with wildcards. Each stops at its first error and undoes nothing, as on Windows.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use vbsc_bundle::paths::{self, Found, exists, fold, from_units};
use vbsc_runtime::{ErrorCode, Result, memory};

use super::open::{Creation, Mode, open_exclusively};
use super::{Files, Kind, names};
use crate::errors::{At, about_path, because};
use crate::platform;

#[derive(Clone, Copy)]
pub enum Transfer {
    Copy { overwrite: bool },
    Move,
}

/// What a source argument names: never nothing.
pub struct Sources {
    pub kind: Kind,
    pub paths: Vec<PathBuf>,
    pub had_wildcards: bool,
}

impl Sources {
    pub fn find(files: &Files, kind: Kind, written: &[u16]) -> Result<Sources> {
        if written.last().is_some_and(names::is_separator) {
            let code = if kind == Kind::Folder { ErrorCode::PATH_NOT_FOUND } else { ErrorCode::FILE_NOT_FOUND };
            return Err(about_path(code, from_units(written).as_ref()));
        }
        let found = files.look_up(written)?;
        let path = &found.path;
        // On Linux a name can hold `*` or `?`, and deleting that file must not delete others.
        let had_wildcards = names::has_wildcards(names::file_name(written)) && !exists(path);
        let paths = match (path.parent(), path.file_name()) {
            (Some(folder), Some(pattern)) if had_wildcards => {
                if !folder.is_dir() {
                    return Err(about_path(ErrorCode::PATH_NOT_FOUND, folder));
                }
                let pattern = fold(pattern);
                let mut paths = files.list(folder, kind)?;
                paths.retain(|path| names::fits(&pattern, &fold(path.file_name().unwrap_or_default())));
                paths
            }
            _ => Vec::from_iter((files.kind(&found) == Some(kind)).then(|| path.clone())),
        };
        // Emptying a folder that is already empty is not an error.
        let means_all = had_wildcards && path.file_name().is_some_and(|name| name == "*" || name == "*.*");
        let sources = Sources { kind, paths, had_wildcards };
        if sources.paths.is_empty() && !means_all { Err(about_path(kind.not_found(), path)) } else { Ok(sources) }
    }

    /// An unset variable turns `folder & "\*"` into the root, which on Linux is every disk at once.
    fn refuse_root(&self) -> Result<()> {
        let depth = usize::from(self.had_wildcards && cfg!(unix));
        if self.paths.iter().any(|path| path.ancestors().count() <= 1 + depth) {
            return Err(because(ErrorCode::PERMISSION_DENIED, "this would remove the root folder"));
        }
        Ok(())
    }

    pub fn delete(&self, files: &Files, force: bool) -> Result<()> {
        self.refuse_root()?;
        self.paths.iter().try_for_each(|path| remove(files, path, force))
    }

    /// Gives where the last source went.
    pub fn transfer(&self, files: &Files, how: Transfer, destination: &[u16]) -> Result<PathBuf> {
        let mut target = files.resolve(destination)?;
        let Some(first) = self.paths.first() else { return Err(self.kind.not_found().into()) };
        let is_into = self.had_wildcards || destination.last().is_some_and(names::is_separator);
        if names::has_wildcards(names::file_name(destination)) && self.paths.iter().all(|path| !has_wild_name(path)) {
            return Err(about_path(ErrorCode::INVALID_CALL, &target));
        }
        if is_into && !target.is_dir() {
            return Err(about_path(ErrorCode::PATH_NOT_FOUND, &target));
        }
        if let Transfer::Move = how {
            self.refuse_root()?;
            // The destination matched the source only by ignoring case, and changing the case is the point.
            if !is_into && target == *first {
                target.set_file_name(from_units(names::file_name(destination)));
            }
        }
        let mut last = target.clone();
        for source in &self.paths {
            last = if is_into { child(files, &target, source)? } else { target.clone() };
            if self.kind == Kind::Folder && is_inside(&last, source) {
                return Err(because(ErrorCode::INVALID_CALL, "a folder cannot go inside itself"));
            }
            match (how, self.kind) {
                (Transfer::Copy { overwrite }, Kind::File) => copy_file(files, source, &last, overwrite)?,
                (Transfer::Copy { overwrite }, Kind::Folder) => copy_folder(files, source, &last, overwrite)?,
                (Transfer::Move, kind) => rename(files, kind, source, &last)?,
            }
        }
        Ok(last)
    }
}

/// The entry of `folder` that has the name of `namesake`, in whatever case.
fn child(files: &Files, folder: &Path, namesake: &Path) -> Result<PathBuf> {
    let found = files.resolver.borrow_mut().find(folder, namesake.file_name().unwrap_or_default());
    found.map_err(|error| because(ErrorCode::BAD_FILE_NAME, error))
}

fn has_wild_name(path: &Path) -> bool {
    names::has_wildcards(&paths::to_units(path.file_name().unwrap_or_default()))
}

fn is_inside(path: &Path, folder: &Path) -> bool {
    let parent = path.parent().and_then(|parent| parent.canonicalize().ok());
    parent.zip(folder.canonicalize().ok()).is_some_and(|(parent, folder)| parent.starts_with(folder))
}

pub fn expect_parent(path: &Path) -> Result<()> {
    if path.parent().is_some_and(Path::is_dir) { Ok(()) } else { Err(about_path(ErrorCode::PATH_NOT_FOUND, path)) }
}

/// Gives a carried file a place on disk, unless it has one.
pub fn unpack(files: &Files, path: &Path, with_contents: bool) -> Result<()> {
    if !exists(path) {
        let mut contents = if with_contents { files.read(&Found::at(path))? } else { Box::new(io::empty()) };
        io::copy(&mut contents, &mut File::create_new(path).at(path)?).at(path)?;
    }
    Ok(())
}

fn copy_file(files: &Files, source: &Path, target: &Path, overwrite: bool) -> Result<()> {
    expect_parent(target)?;
    let found = Found::at(target);
    let open_target = || open_exclusively(&found, Mode::Write, Creation::IfMissing).at(target);
    match files.kind(&found) {
        Some(Kind::File) if !overwrite => return Err(about_path(ErrorCode::FILE_ALREADY_EXISTS, target)),
        Some(kind) if kind == Kind::Folder || source == target || platform::files::is_same(source, target) => {
            return Err(about_path(ErrorCode::PERMISSION_DENIED, target));
        }
        _ => {}
    }
    if files.carried(source).is_some() {
        let mut contents = files.read(&Found::at(source))?;
        io::copy(&mut contents, &mut open_target()?.0).at(target)?;
    } else {
        // The source is opened first, so that the target is not emptied for a copy that cannot be made.
        let mut from = File::open(source).at(source)?;
        let metadata = from.metadata().at(source)?;
        let (mut to, len) = open_target()?;
        // Not every file system keeps permissions and times, and the copy is good without them.
        if len.is_some() {
            _ = to.set_permissions(metadata.permissions());
        }
        io::copy(&mut from, &mut to).at(target)?;
        _ = metadata.modified().and_then(|time| to.set_modified(time));
        platform::files::close(to).at(target)?;
    }
    files.wrote(target);
    Ok(())
}

fn copy_folder(files: &Files, source: &Path, target: &Path, overwrite: bool) -> Result<()> {
    expect_parent(target)?;
    match files.kind(&Found::at(target)) {
        None => fs::create_dir(target).at(target)?,
        Some(Kind::Folder) if overwrite => {}
        Some(_) => return Err(about_path(ErrorCode::FILE_ALREADY_EXISTS, target)),
    }
    // The targets are found first, so that two sources that differ only in case do not become one.
    let entries = [files.list(source, Kind::File)?, files.list(source, Kind::Folder)?];
    let mut targets = Vec::new();
    for entry in entries.iter().flatten() {
        memory::push(&mut targets, child(files, target, entry)?)?;
    }
    for (entry, target) in entries.iter().flatten().zip(&targets) {
        #[cfg(unix)]
        if entry.is_symlink() {
            if overwrite && target.is_symlink() {
                fs::remove_file(target).at(target)?;
            }
            std::os::unix::fs::symlink(entry.read_link().at(entry)?, target).at(target)?;
            continue;
        }
        if entry.is_dir() {
            copy_folder(files, entry, target, overwrite)?;
        } else {
            copy_file(files, entry, target, overwrite)?;
        }
    }
    Ok(())
}

pub fn rename(files: &Files, kind: Kind, source: &Path, target: &Path) -> Result<()> {
    expect_parent(target)?;
    if source == target {
        return Ok(());
    }
    let changes_case = fold(source.as_os_str()) == fold(target.as_os_str()) && platform::files::is_same(source, target);
    if !changes_case && (exists(target) || files.carried(target).is_some()) {
        return Err(about_path(ErrorCode::FILE_ALREADY_EXISTS, target));
    }
    if files.carried(source).is_some() {
        unpack(files, source, true)?;
    }
    match fs::rename(source, target) {
        Err(error) if error.kind() == ErrorKind::CrossesDevices => {
            match kind {
                Kind::File => copy_file(files, source, target, false)?,
                Kind::Folder => copy_folder(files, source, target, false)?,
            }
            remove(files, source, true)?;
        }
        result => result.at(source)?,
    }
    files.wrote(source);
    Ok(())
}

/// A link is removed, never followed.
fn remove(files: &Files, path: &Path, force: bool) -> Result<()> {
    if files.carried(path).is_none() || paths::exists(path) {
        let metadata = path.symlink_metadata().at(path)?;
        if metadata.permissions().readonly() {
            if !force {
                return Err(about_path(ErrorCode::PERMISSION_DENIED, path));
            }
            if metadata.is_dir() || cfg!(windows) {
                platform::files::set_attributes(path, 0).at(path)?;
            }
        }
        if metadata.is_dir() {
            let entries = fs::read_dir(path).and_then(Iterator::collect::<io::Result<Vec<_>>>).at(path)?;
            entries.iter().try_for_each(|entry| remove(files, &entry.path(), force))?;
        }
        let is_folder = metadata.is_dir() || (cfg!(windows) && path.is_dir());
        if is_folder { fs::remove_dir(path) } else { fs::remove_file(path) }.at(path)?;
    }
    files.wrote(path);
    Ok(())
}

#[cfg(all(test, unix))]
mod tests {
    use super::*;

    #[test]
    fn the_root_and_everything_in_it_are_refused() {
        let is_refused = |path: &str, had_wildcards| {
            Sources { kind: Kind::Folder, paths: vec![path.into()], had_wildcards }.refuse_root().is_err()
        };
        assert!(is_refused("/", false) && is_refused("/one", true));
        assert!(!is_refused("/one", false) && !is_refused("/one/two", true));
    }
}
