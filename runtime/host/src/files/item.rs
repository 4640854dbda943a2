//! `File` and `Folder`, and a folder's collections of them.

use std::borrow::Cow;
use std::cell::RefCell;
use std::fs::{self, Metadata};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use vbsc_bundle::paths::{Found, from_units, to_units};
use vbsc_runtime::{
    Call, Dispatch, Engine, Enumerator, ErrorCode, Object, Phrase, Result, Value, builtins, members, memory,
};

use super::open::{self, Creation, Format, Mode};
use super::transfer::{self, Sources, Transfer};
use super::{Kind, drive, names};
use crate::collection::{count, member_or, os_string, property, snapshot};
use crate::context::Context;
use crate::errors::{At, about_path};
use crate::platform;
use crate::text::flush_files;

members! {
    enum Member {
        Path, Name, Size, Attributes, DateCreated, DateLastAccessed, DateLastModified, Drive, ParentFolder, ShortName,
        ShortPath, Type, Copy, Move, Delete, OpenAsTextStream, CreateTextFile, Files, SubFolders, IsRootFolder,
    }
}

members! {
    enum ListMember { Item, Count, Add }
}

/// The attributes that a script may change: read-only, hidden, system and archive.
const WRITABLE_ATTRIBUTES: u32 = 1 | 2 | 4 | 32;
/// The attributes of a carried file: archive.
const CARRIED_ATTRIBUTES: i32 = 32;

pub struct Item {
    context: Rc<Context>,
    kind: Kind,
    /// It follows the item when the item is moved or renamed.
    path: RefCell<PathBuf>,
}

impl Item {
    pub fn object(context: &Rc<Context>, kind: Kind, path: PathBuf) -> Object {
        Object::new(Item { context: context.clone(), kind, path: RefCell::new(path) })
    }

    pub fn existing(context: &Rc<Context>, kind: Kind, found: Found) -> Result<Object> {
        if context.files.kind(&found) != Some(kind) {
            return Err(about_path(kind.not_found(), &found.path));
        }
        Ok(Item::object(context, kind, platform::files::in_true_case(found.path)))
    }

    pub fn create_folder(context: &Rc<Context>, path: PathBuf) -> Result<Object> {
        let made = fs::create_dir(&path).at(&path);
        made.or_else(|error| transfer::expect_parent(&path).and(Err(error)))?;
        Ok(Item::object(context, Kind::Folder, path))
    }

    /// A carried file that is not on disk has the executable's dates.
    fn metadata(&self, path: &Path) -> Result<Metadata> {
        flush_files();
        let found = fs::metadata(path).or_else(|error| match self.context.files.carried(path) {
            Some(_) => std::env::current_exe().and_then(fs::metadata),
            None => path.symlink_metadata().or(Err(error)),
        });
        found.map_err(|_| about_path(self.kind.not_found(), path))
    }

    fn read_only(&self, member: Member, path: &Path) -> Result<Value> {
        let context = &self.context;
        match member {
            Member::Size => Ok(size(match (self.kind, context.files.carried(path)) {
                (Kind::File, Some(file)) => file.size,
                (Kind::File, None) => self.metadata(path)?.len(),
                (Kind::Folder, _) => self.metadata(path).and_then(|_| folder_size(path))?,
            })),
            Member::DateCreated | Member::DateLastAccessed | Member::DateLastModified => {
                let metadata = self.metadata(path)?;
                let time = match member {
                    // Not every file system knows when a file was made.
                    Member::DateCreated => metadata.created().or_else(|_| metadata.modified()),
                    Member::DateLastAccessed => metadata.accessed(),
                    _ => metadata.modified(),
                };
                Ok(Value::date(builtins::local_date(time.at(path)?)))
            }
            Member::Drive => Ok(drive::object(context, platform::files::drive_of(path)).into()),
            Member::ParentFolder => {
                Ok(path.parent().map_or(Value::NOTHING, |up| Item::object(context, Kind::Folder, up.into()).into()))
            }
            Member::IsRootFolder => Ok(path.parent().is_none().into()),
            Member::ShortPath => os_string(platform::files::short_path(path)),
            Member::ShortName => os_string(platform::files::short_path(path).file_name().unwrap_or_default()),
            Member::Type => Ok(type_name(self.kind, path).as_str().into()),
            _ => os_string(path),
        }
    }

    fn rename(&self, path: &Path, name: &[u16]) -> Result<()> {
        if name.is_empty() || name.iter().any(names::is_separator) {
            return Err(ErrorCode::INVALID_CALL.into());
        }
        let (files, written) = (&self.context.files, path.with_file_name(from_units(name)));
        let target = Some(files.resolve(&to_units(written.as_os_str()))?).filter(|found| found != path);
        let target = target.unwrap_or(written);
        transfer::rename(files, self.kind, path, &target)?;
        self.path.replace(target);
        Ok(())
    }

    fn as_sources(&self, path: PathBuf) -> Result<Sources> {
        self.metadata(&path)?;
        Ok(Sources { kind: self.kind, paths: vec![path], had_wildcards: false })
    }
}

impl Dispatch for Item {
    fn type_name(&self) -> Cow<'_, str> {
        if self.kind == Kind::File { "File" } else { "Folder" }.into()
    }

    fn invoke(&self, engine: &Engine, call: Call<'_>) -> Result<Value> {
        let (context, files, path) = (&self.context, &self.context.files, self.path.borrow().clone());
        let list = |kind| Object::new(List { context: context.clone(), kind, folder: path.clone() });
        match (member_or(call, Member::named, Member::Path)?, self.kind) {
            (Member::OpenAsTextStream, Kind::Folder)
            | (Member::CreateTextFile | Member::Files | Member::SubFolders | Member::IsRootFolder, Kind::File) => {
                return Err(ErrorCode::NO_SUCH_MEMBER.into());
            }
            (Member::Files, _) => return property(engine, call, list(Kind::File)),
            (Member::SubFolders, _) => return property(engine, call, list(Kind::Folder)),
            (Member::OpenAsTextStream, _) => {
                let arguments = call.method(engine, 0..=2)?;
                let (mode, format) = (arguments.or(0, Mode::Read)?, arguments.or(1, Format::Ansi)?);
                return Ok(open::open(context, Found::at(path), mode, Creation::Never, format)?.into());
            }
            (Member::CreateTextFile, _) => {
                let arguments = call.method(engine, 1..=3)?;
                let found = within(context, &path, &arguments.required::<Phrase>(0)?)?;
                return Ok(open::create(context, found, arguments.or(1, true)?, arguments.or(2, false)?)?.into());
            }
            (Member::Name, _) => match call.assigned::<Phrase>(engine)? {
                Some(name) => self.rename(&path, &name)?,
                None => return os_string(path.file_name().unwrap_or_default()),
            },
            (Member::Attributes, _) => match call.assigned::<i32>(engine)? {
                Some(bits) => platform::files::set_attributes(&path, bits as u32 & WRITABLE_ATTRIBUTES).at(&path)?,
                None if !path.exists() && files.carried(&path).is_some() => return Ok(CARRIED_ATTRIBUTES.into()),
                None => return Ok((platform::files::attributes(&path, &self.metadata(&path)?) as i32).into()),
            },
            (Member::Copy, _) => {
                let arguments = call.method(engine, 1..=2)?;
                let (destination, overwrite) = (arguments.required::<Phrase>(0)?, arguments.or(1, true)?);
                self.as_sources(path)?.transfer(files, Transfer::Copy { overwrite }, &destination)?;
            }
            (Member::Move, _) => {
                let destination: Phrase = call.method(engine, 1..=1)?.required(0)?;
                self.path.replace(self.as_sources(path)?.transfer(files, Transfer::Move, &destination)?);
            }
            (Member::Delete, _) => {
                let force = call.method(engine, 0..=1)?.or(0, false)?;
                self.as_sources(path)?.delete(files, force)?;
            }
            (member, _) => return call.no_arguments().and_then(|()| self.read_only(member, &path)),
        }
        Ok(Value::EMPTY)
    }
}

/// A number of bytes: a Long if it fits.
pub fn size(bytes: u64) -> Value {
    i32::try_from(bytes).map_or((bytes as f64).into(), Value::from)
}

/// Links are not followed.
fn folder_size(folder: &Path) -> Result<u64> {
    fs::read_dir(folder).at(folder)?.try_fold(0, |total, entry| {
        let entry = entry.at(folder)?;
        let metadata = entry.metadata().at(folder)?;
        Ok(total + if metadata.is_dir() { folder_size(&entry.path())? } else { metadata.len() })
    })
}

/// What an English Windows with nothing installed calls it.
fn type_name(kind: Kind, path: &Path) -> String {
    let extension = path.extension().unwrap_or_default().to_string_lossy().to_uppercase();
    match extension.as_str() {
        _ if kind == Kind::Folder => "File folder",
        "" => "File",
        "TXT" | "LOG" => "Text Document",
        "VBS" => "VBScript Script File",
        "EXE" => "Application",
        "DLL" => "Application extension",
        "BAT" => "Windows Batch File",
        "INI" => "Configuration settings",
        "LNK" => "Shortcut",
        "XML" => "XML Document",
        "ZIP" => "Compressed (zipped) Folder",
        _ => return extension + " File",
    }
    .to_owned()
}

fn within(context: &Context, folder: &Path, name: &[u16]) -> Result<Found> {
    memory::ensure_for_text(name)?;
    context.files.look_up(&names::join(&to_units(folder.as_os_str()), name))
}

/// `Files` or `Folders`. It lists the folder afresh each time that it is used.
struct List {
    context: Rc<Context>,
    kind: Kind,
    folder: PathBuf,
}

impl Dispatch for List {
    fn type_name(&self) -> Cow<'_, str> {
        if self.kind == Kind::File { "Files" } else { "Folders" }.into()
    }

    fn invoke(&self, engine: &Engine, call: Call<'_>) -> Result<Value> {
        let named = || {
            let name: Value = call.method(engine, 1..=1)?.required(0)?;
            within(&self.context, &self.folder, name.as_str().ok_or(ErrorCode::INVALID_CALL)?)
        };
        match member_or(call, ListMember::named, ListMember::Item)? {
            ListMember::Count => count(call, self.context.files.list(&self.folder, self.kind)?.len()),
            ListMember::Item => Ok(Item::existing(&self.context, self.kind, named()?)?.into()),
            ListMember::Add if self.kind == Kind::Folder => {
                Ok(Item::create_folder(&self.context, named()?.path)?.into())
            }
            ListMember::Add => Err(ErrorCode::NO_SUCH_MEMBER.into()),
        }
    }

    fn enumerate(&self, _: &Engine, _: &Object) -> Result<Box<dyn Enumerator>> {
        let (context, kind) = (self.context.clone(), self.kind);
        snapshot(context.files.list(&self.folder, kind)?, move |path| Ok(Item::object(&context, kind, path).into()))
    }
}
