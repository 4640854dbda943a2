//! The members of `Scripting.FileSystemObject` itself.

use std::borrow::Cow;
use std::hash::{BuildHasher, RandomState};
use std::rc::Rc;

use vbsc_bundle::paths;
use vbsc_runtime::{
    Arg, Call, Dispatch, Engine, ErrorCode, Object, Parameter, Parameters, Phrase, Result, Str, Value, members,
};

use super::drive::{self, Drives};
use super::item::Item;
use super::open::{self, Creation, Format, Mode};
use super::transfer::{Sources, Transfer};
use super::{Kind, names};
use crate::collection::{os_string, property, string};
use crate::console::Standard;
use crate::context::Context;
use crate::errors::about_path;
use crate::platform;

members! {
    enum Member {
        BuildPath, CopyFile, CopyFolder, CreateFolder, CreateTextFile, DeleteFile, DeleteFolder, DriveExists, Drives,
        FileExists, FolderExists, GetAbsolutePathName, GetBaseName, GetDrive, GetDriveName, GetExtensionName, GetFile,
        GetFileName, GetFileVersion, GetFolder, GetParentFolderName, GetSpecialFolder, GetStandardStream, GetTempName,
        MoveFile, MoveFolder, OpenTextFile,
    }
}

pub struct FileSystemObject(pub Rc<Context>);

/// What `GetSpecialFolder` can be asked for.
#[derive(Clone, Copy)]
pub enum SpecialFolder {
    Windows,
    System,
    Temporary,
}

impl Parameter for SpecialFolder {
    fn from_arg(engine: &Engine, arg: Arg<'_>) -> Result<SpecialFolder> {
        match i32::from_arg(engine, arg)? {
            0 => Ok(SpecialFolder::Windows),
            1 => Ok(SpecialFolder::System),
            2 => Ok(SpecialFolder::Temporary),
            _ => Err(ErrorCode::INVALID_CALL.into()),
        }
    }
}

impl Dispatch for FileSystemObject {
    fn type_name(&self) -> Cow<'_, str> {
        "FileSystemObject".into()
    }

    fn invoke(&self, engine: &Engine, call: Call<'_>) -> Result<Value> {
        use Member::*;
        let member = call.member.and_then(Member::named).ok_or(ErrorCode::NO_SUCH_MEMBER)?;
        let context = &self.0;
        let arity = match member {
            Drives => return property(engine, call, Object::new(self::Drives(context.clone()))),
            GetTempName => {
                call.no_arguments()?;
                return Ok(format!("rad{:05X}.tmp", RandomState::new().hash_one(()) >> 44).as_str().into());
            }
            GetSpecialFolder => {
                let path = platform::files::special_folder(call.method(engine, 1..=1)?.required(0)?);
                return Ok(Item::object(context, Kind::Folder, path.ok_or(ErrorCode::INVALID_CALL)?).into());
            }
            GetStandardStream => {
                let which = usize::try_from(call.method(engine, 1..=2)?.required::<i32>(0)?).ok();
                let which = which.and_then(|which| [Standard::In, Standard::Out, Standard::Error].get(which).copied());
                return Ok(context.console.stream(which.ok_or(ErrorCode::INVALID_CALL)?).into());
            }
            BuildPath | MoveFile | MoveFolder => 2..=2,
            CopyFile | CopyFolder => 2..=3,
            DeleteFile | DeleteFolder => 1..=2,
            CreateTextFile => 1..=3,
            OpenTextFile => 1..=4,
            _ => 1..=1,
        };
        let arguments = call.method(engine, arity)?;
        let path: Phrase = arguments.required(0)?;
        self.with_path(member, &path, arguments)
    }
}

impl FileSystemObject {
    /// Serves a member whose first argument is `path`.
    fn with_path(&self, member: Member, path: &Str, arguments: Parameters<'_>) -> Result<Value> {
        use Member::*;
        let (context, files) = (&self.0, &self.0.files);
        let is_about_files = matches!(member, CopyFile | DeleteFile | FileExists | GetFile | MoveFile);
        let kind = if is_about_files { Kind::File } else { Kind::Folder };
        match member {
            BuildPath => string(&names::join(path, &arguments.required::<Phrase>(1)?)),
            GetBaseName => string(names::base_and_extension(path).0),
            GetExtensionName => string(names::base_and_extension(path).1),
            GetFileName => string(names::file_name(path)),
            GetParentFolderName => string(names::parent(path)),
            GetDriveName if cfg!(unix) && path.starts_with(&[b'/'.into()]) => Ok("/".into()),
            GetDriveName => string(names::drive(path)),
            GetAbsolutePathName if cfg!(unix) && !names::drive(path).is_empty() => Ok(path.clone().into()),
            GetAbsolutePathName if path.is_empty() => os_string(paths::absolute(".".as_ref())),
            GetAbsolutePathName => os_string(files.resolve(path)?),
            DriveExists => Ok(drive::named(path).is_ok().into()),
            GetDrive => Ok(drive::object(context, drive::named(path)?).into()),
            FileExists | FolderExists => match files.look_up_for_reading(path) {
                Ok(found) => Ok((files.kind(&found) == Some(kind)).into()),
                Err(ambiguity) if ambiguity.code == ErrorCode::BAD_FILE_NAME => Err(ambiguity),
                Err(_) => Ok(false.into()),
            },
            GetFile | GetFolder => Ok(Item::existing(context, kind, files.look_up(path)?)?.into()),
            GetFileVersion => {
                let found = files.look_up(path)?;
                files.kind(&found).ok_or_else(|| about_path(ErrorCode::FILE_NOT_FOUND, &found.path))?;
                Ok(platform::files::version(&found.path).unwrap_or_default().as_str().into())
            }
            CreateFolder => Ok(Item::create_folder(context, files.resolve(path)?)?.into()),
            CreateTextFile => {
                let (overwrite, is_unicode) = (arguments.or(1, true)?, arguments.or(2, false)?);
                Ok(open::create(context, files.look_up(path)?, overwrite, is_unicode)?.into())
            }
            OpenTextFile => {
                let (mode, format) = (arguments.or(1, Mode::Read)?, arguments.or(3, Format::Ansi)?);
                let creation = if arguments.or(2, false)? { Creation::IfMissing } else { Creation::Never };
                let found = if mode == Mode::Read { files.look_up_for_reading(path) } else { files.look_up(path) }?;
                Ok(open::open(context, found, mode, creation, format)?.into())
            }
            DeleteFile | DeleteFolder => {
                let force = arguments.or(1, false)?;
                Sources::find(files, kind, path)?.delete(files, force).map(|()| Value::EMPTY)
            }
            CopyFile | CopyFolder | MoveFile | MoveFolder => {
                let destination: Phrase = arguments.required(1)?;
                let is_move = matches!(member, MoveFile | MoveFolder);
                let how = if is_move { Transfer::Move } else { Transfer::Copy { overwrite: arguments.or(2, true)? } };
                if destination.is_empty() || (member == MoveFolder && path.last().is_some_and(names::is_separator)) {
                    return Err(ErrorCode::INVALID_CALL.into());
                }
                Sources::find(files, kind, path)?.transfer(files, how, &destination).map(|_| Value::EMPTY)
            }
            Drives | GetSpecialFolder | GetStandardStream | GetTempName => Err(ErrorCode::NO_SUCH_MEMBER.into()),
        }
    }
}
