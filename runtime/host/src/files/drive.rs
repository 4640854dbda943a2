//! `Drive` and `Drives`. On Linux a drive is a mounted file system.

use std::borrow::Cow;
use std::path::PathBuf;
use std::rc::Rc;

use vbsc_bundle::paths::{from_units, to_units};
use vbsc_runtime::{Call, Dispatch, Engine, Enumerator, ErrorCode, Object, Phrase, Result, Value, members};

use super::item::{Item, size};
use super::{Kind, names};
use crate::collection::{count, member_or, os_string, snapshot, string};
use crate::context::Context;
use crate::errors::{At, about_path};
use crate::platform;

members! {
    enum Member {
        Path, DriveLetter, ShareName, DriveType, RootFolder, IsReady, AvailableSpace, FreeSpace, TotalSize, VolumeName,
        FileSystem, SerialNumber,
    }
}

members! {
    enum ListMember { Item, Count }
}

/// What the system says of a drive that is ready.
pub struct Volume {
    pub name: String,
    pub file_system: String,
    pub serial_number: u32,
    pub total: u64,
    pub free: u64,
    /// The part of `free` that this user may take.
    pub available: u64,
}

struct Drive {
    context: Rc<Context>,
    root: PathBuf,
}

pub fn object(context: &Rc<Context>, root: PathBuf) -> Object {
    Object::new(Drive { context: context.clone(), root })
}

/// The root of the drive that `C`, `C:`, `C:\`, `\\server\share` or a mount point names.
pub fn named(written: &[u16]) -> Result<PathBuf> {
    let path = PathBuf::from(from_units(written));
    if cfg!(unix) && path.is_absolute() && platform::files::drive_of(&path) == path {
        return Ok(path);
    }
    let lettered = [written, &[b':'.into()]].concat();
    let written = if written.len() == 1 { &lettered } else { written };
    let drive = names::drive(written);
    if drive.is_empty() || !written[drive.len()..].iter().all(names::is_separator) {
        return Err(ErrorCode::INVALID_CALL.into());
    }
    let mut root = from_units(drive);
    root.push("\\");
    match drive.len() {
        2 if platform::files::drives().contains(&root.to_ascii_uppercase().into()) => {
            Ok(root.to_ascii_uppercase().into())
        }
        2 => Err(about_path(ErrorCode::DEVICE_UNAVAILABLE, &path)),
        _ if cfg!(windows) && std::fs::metadata(&root).is_ok() => Ok(root.into()),
        _ => Err(about_path(ErrorCode::PATH_NOT_FOUND, &path)),
    }
}

impl Dispatch for Drive {
    fn type_name(&self) -> Cow<'_, str> {
        "Drive".into()
    }

    fn invoke(&self, engine: &Engine, call: Call<'_>) -> Result<Value> {
        let member = member_or(call, Member::named, Member::Path)?;
        if member == Member::VolumeName
            && let Some(name) = call.assigned::<Phrase>(engine)?
        {
            return platform::files::rename_volume(&self.root, &name).at(&self.root).map(|()| Value::EMPTY);
        }
        call.no_arguments()?;
        let volume = || platform::files::volume(&self.root).ok_or(ErrorCode::DISK_NOT_READY);
        let root = to_units(self.root.as_os_str());
        let drive = names::drive(&root);
        match member {
            Member::Path if drive.is_empty() => os_string(&self.root),
            Member::Path => string(drive),
            Member::DriveLetter => string(if drive.len() == 2 { &drive[..1] } else { &[] }),
            Member::ShareName => string(if drive.len() == 2 { &[] } else { drive }),
            Member::DriveType => Ok((platform::files::drive_type(&self.root) as i32).into()),
            Member::RootFolder => Ok(Item::object(&self.context, Kind::Folder, self.root.clone()).into()),
            Member::IsReady => Ok(volume().is_ok().into()),
            Member::AvailableSpace => Ok(size(volume()?.available)),
            Member::FreeSpace => Ok(size(volume()?.free)),
            Member::TotalSize => Ok(size(volume()?.total)),
            Member::VolumeName => Ok(volume()?.name.as_str().into()),
            Member::FileSystem => Ok(volume()?.file_system.as_str().into()),
            Member::SerialNumber => Ok((volume()?.serial_number as i32).into()),
        }
    }
}

/// Numbered as `Drive.DriveType` gives them.
#[derive(Clone, Copy)]
#[cfg_attr(unix, expect(dead_code, reason = "Linux does not say whether a disk is removable"))]
pub enum DriveType {
    Unknown,
    Removable,
    Fixed,
    Network,
    CdRom,
    RamDisk,
}

pub struct Drives(pub Rc<Context>);

impl Dispatch for Drives {
    fn type_name(&self) -> Cow<'_, str> {
        "Drives".into()
    }

    fn invoke(&self, engine: &Engine, call: Call<'_>) -> Result<Value> {
        match member_or(call, ListMember::named, ListMember::Item)? {
            ListMember::Count => count(call, platform::files::drives().len()),
            ListMember::Item => Ok(object(&self.0, named(&call.method(engine, 1..=1)?.required::<Phrase>(0)?)?).into()),
        }
    }

    fn enumerate(&self, _: &Engine, _: &Object) -> Result<Box<dyn Enumerator>> {
        let context = self.0.clone();
        snapshot(platform::files::drives(), move |root| Ok(object(&context, root).into()))
    }
}
