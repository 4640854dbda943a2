//! What `FileSystemObject` needs of Win32 beyond the standard library.

use std::ffi::{OsStr, OsString};
use std::fs::{File, Metadata, OpenOptions};
use std::io;
use std::os::windows::ffi::{OsStrExt, OsStringExt};
use std::os::windows::fs::{MetadataExt, OpenOptionsExt};
use std::os::windows::io::{AsRawHandle, IntoRawHandle};
use std::path::{Path, PathBuf};
use std::ptr::null_mut;

use windows_sys::Win32::Foundation::CloseHandle;
use windows_sys::Win32::Storage::FileSystem::*;
use windows_sys::Win32::System::SystemInformation::{GetSystemDirectoryW, GetWindowsDirectoryW};

use crate::files::{DriveType, SpecialFolder, Volume};

/// The attributes that `File.Attributes` shows.
const KNOWN_ATTRIBUTES: u32 = 0xC3F;
/// The longest path, with its terminator.
const PATH_ROOM: u32 = 32_768;

fn terminated(text: impl AsRef<OsStr>) -> Vec<u16> {
    text.as_ref().encode_wide().chain([0]).collect()
}

fn succeeded(status: i32) -> io::Result<()> {
    if status == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}

/// The path that `fill` writes, given a buffer and its length. It gives the path's length, or zero if it fails.
fn filled(fill: impl FnOnce(*mut u16, u32) -> u32) -> Option<PathBuf> {
    let mut buffer = vec![0; PATH_ROOM as usize];
    let len = fill(buffer.as_mut_ptr(), PATH_ROOM);
    (1..PATH_ROOM).contains(&len).then(|| OsString::from_wide(&buffer[..len as usize]).into())
}

pub fn close(file: File) -> io::Result<()> {
    // SAFETY: the handle is open, and nothing else owns it.
    succeeded(unsafe { CloseHandle(file.into_raw_handle()) })
}

pub fn open_as_only_writer(options: &mut OpenOptions, path: &Path) -> io::Result<File> {
    options.share_mode(FILE_SHARE_READ).open(path)
}

pub fn is_same(one: &Path, other: &Path) -> bool {
    let identity = |path: &Path| {
        let file = OpenOptions::new().access_mode(0).custom_flags(FILE_FLAG_BACKUP_SEMANTICS).open(path).ok()?;
        let mut facts = BY_HANDLE_FILE_INFORMATION::default();
        // SAFETY: the handle is open.
        succeeded(unsafe { GetFileInformationByHandle(file.as_raw_handle(), &mut facts) }).ok()?;
        Some((facts.dwVolumeSerialNumber, facts.nFileIndexHigh, facts.nFileIndexLow))
    };
    identity(one).is_some_and(|own| Some(own) == identity(other))
}

pub fn attributes(_: &Path, metadata: &Metadata) -> u32 {
    metadata.file_attributes() & KNOWN_ATTRIBUTES
}

pub fn set_attributes(path: &Path, attributes: u32) -> io::Result<()> {
    let attributes = if attributes == 0 { FILE_ATTRIBUTE_NORMAL } else { attributes };
    // SAFETY: the path is terminated.
    succeeded(unsafe { SetFileAttributesW(terminated(path).as_ptr(), attributes) })
}

pub fn in_true_case(path: PathBuf) -> PathBuf {
    let real = path.canonicalize().ok();
    let plain = real.as_ref().and_then(|real| real.to_str()?.strip_prefix(r"\\?\"));
    let is_same_name =
        |plain: &&str| vbsc_bundle::paths::fold(plain.as_ref()) == vbsc_bundle::paths::fold(path.as_ref());
    plain.filter(is_same_name).map(PathBuf::from).unwrap_or(path)
}

pub fn short_path(path: &Path) -> PathBuf {
    // SAFETY: the path is terminated, and the buffer has the length given.
    filled(|buffer, room| unsafe { GetShortPathNameW(terminated(path).as_ptr(), buffer, room) }).unwrap_or(path.into())
}

pub fn version(path: &Path) -> Option<String> {
    let path = terminated(path);
    // SAFETY: the strings are terminated, and the buffer has the length given. What the query finds lies in the buffer.
    let fixed = unsafe {
        let size = GetFileVersionInfoSizeW(path.as_ptr(), null_mut());
        let mut resource = vec![0_u32; size.div_ceil(4) as usize];
        succeeded(GetFileVersionInfoW(path.as_ptr(), 0, size, resource.as_mut_ptr().cast())).ok()?;
        let (mut found, mut len) = (null_mut(), 0);
        succeeded(VerQueryValueW(resource.as_ptr().cast(), terminated("\\").as_ptr(), &mut found, &mut len)).ok()?;
        (len as usize >= size_of::<VS_FIXEDFILEINFO>()).then(|| found.cast::<VS_FIXEDFILEINFO>().read_unaligned())?
    };
    let (high, low) = (fixed.dwFileVersionMS, fixed.dwFileVersionLS);
    Some(format!("{}.{}.{}.{}", high >> 16, high & 0xFFFF, low >> 16, low & 0xFFFF))
}

pub fn special_folder(folder: SpecialFolder) -> Option<PathBuf> {
    match folder {
        // SAFETY: the buffer has the length given.
        SpecialFolder::Windows => filled(|buffer, room| unsafe { GetWindowsDirectoryW(buffer, room) }),
        // SAFETY: as above.
        SpecialFolder::System => filled(|buffer, room| unsafe { GetSystemDirectoryW(buffer, room) }),
        SpecialFolder::Temporary => Some(vbsc_bundle::paths::absolute(&std::env::temp_dir())),
    }
}

pub fn drives() -> Vec<PathBuf> {
    // SAFETY: it has no preconditions.
    let present = unsafe { GetLogicalDrives() };
    let letters = ('A'..='Z').enumerate().filter(|(bit, _)| present >> bit & 1 == 1);
    letters.map(|(_, letter)| format!("{letter}:\\").into()).collect()
}

pub fn drive_of(path: &Path) -> PathBuf {
    path.ancestors().last().unwrap_or(path).to_owned()
}

pub fn drive_type(root: &Path) -> DriveType {
    // SAFETY: the path is terminated.
    match unsafe { GetDriveTypeW(terminated(root).as_ptr()) } {
        2 => DriveType::Removable,
        3 => DriveType::Fixed,
        4 => DriveType::Network,
        5 => DriveType::CdRom,
        6 => DriveType::RamDisk,
        _ => DriveType::Unknown,
    }
}

pub fn volume(root: &Path) -> Option<Volume> {
    const ROOM: u32 = 261;
    let root = terminated(root);
    let (mut name, mut system) = ([0; ROOM as usize], [0; ROOM as usize]);
    let (mut serial_number, mut available, mut total, mut free) = (0, 0, 0, 0);
    // SAFETY: the path is terminated, the buffers have the lengths given, and the null pointers are optional.
    unsafe {
        let (root, name, system) = (root.as_ptr(), name.as_mut_ptr(), system.as_mut_ptr());
        succeeded(GetVolumeInformationW(root, name, ROOM, &mut serial_number, null_mut(), null_mut(), system, ROOM))
            .and_then(|()| succeeded(GetDiskFreeSpaceExW(root, &mut available, &mut total, &mut free)))
            .ok()?;
    }
    let text = |buffer: &[u16]| String::from_utf16_lossy(buffer.split(|&unit| unit == 0).next().unwrap_or_default());
    Some(Volume { name: text(&name), file_system: text(&system), serial_number, total, free, available })
}

pub fn rename_volume(root: &Path, name: &[u16]) -> io::Result<()> {
    // SAFETY: both strings are terminated.
    succeeded(unsafe { SetVolumeLabelW(terminated(root).as_ptr(), terminated(OsString::from_wide(name)).as_ptr()) })
}
