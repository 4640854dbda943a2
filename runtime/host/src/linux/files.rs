//! Windows' ideas of attributes, sharing and drives, in Linux's terms.

use std::ffi::OsString;
use std::fs::{self, File, Metadata, OpenOptions, Permissions, TryLockError};
use std::io::{self, ErrorKind};
use std::os::fd::IntoRawFd;
use std::os::unix::ffi::OsStringExt;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use crate::files::{DriveType, SpecialFolder, Volume};

const READ_ONLY: u32 = 1;
const HIDDEN: u32 = 2;
const DIRECTORY: u32 = 16;
const ARCHIVE: u32 = 32;
const ALIAS: u32 = 1024;

/// Closes a file. A network file system may report a failed write only now.
pub fn close(file: File) -> io::Result<()> {
    // SAFETY: the descriptor is open, and nothing else owns it.
    Ok(unsafe { rustix::io::try_close(file.into_raw_fd()) }?)
}

pub fn open_as_only_writer(options: &mut OpenOptions, path: &Path) -> io::Result<File> {
    let file = options.open(path)?;
    // Where there are no locks, writing goes ahead without one.
    if file.metadata()?.is_file() && matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
        return Err(ErrorKind::PermissionDenied.into());
    }
    Ok(file)
}

pub fn is_same(one: &Path, other: &Path) -> bool {
    let identity = |path: &Path| path.metadata().ok().map(|metadata| (metadata.dev(), metadata.ino()));
    identity(one).is_some_and(|own| Some(own) == identity(other))
}

pub fn attributes(path: &Path, metadata: &Metadata) -> u32 {
    let is_hidden = path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"."));
    let flags = [(metadata.permissions().readonly(), READ_ONLY), (is_hidden, HIDDEN), (path.is_symlink(), ALIAS)];
    let kind = if metadata.is_dir() { DIRECTORY } else { ARCHIVE };
    flags.iter().filter(|(is_set, _)| *is_set).fold(kind, |bits, (_, flag)| bits | flag)
}

/// Only read-only has a meaning here. Clearing it lets the owner write, and no one else.
pub fn set_attributes(path: &Path, attributes: u32) -> io::Result<()> {
    let mode = path.metadata()?.mode();
    let wanted = if attributes & READ_ONLY == 0 { mode | 0o200 } else { mode & !0o222 };
    if wanted == mode { Ok(()) } else { fs::set_permissions(path, Permissions::from_mode(wanted)) }
}

/// A path that has been resolved is in its true case already.
pub fn in_true_case(path: PathBuf) -> PathBuf {
    path
}

pub fn short_path(path: &Path) -> PathBuf {
    path.to_owned()
}

/// Linux's files have no version resource.
pub fn version(_: &Path) -> Option<String> {
    None
}

pub fn special_folder(folder: SpecialFolder) -> Option<PathBuf> {
    match folder {
        SpecialFolder::Windows => Some("/usr".into()),
        SpecialFolder::System => Some("/usr/bin".into()),
        SpecialFolder::Temporary => Some(vbsc_bundle::paths::absolute(&std::env::temp_dir())),
    }
}

struct Mount {
    is_device: bool,
    root: PathBuf,
    file_system: String,
}

fn mounts() -> Vec<Mount> {
    let table = fs::read("/proc/self/mounts").unwrap_or_default();
    let mount = |line: &[u8]| match line.split(|&byte| byte == b' ').collect::<Vec<_>>()[..] {
        [source, root, file_system, ..] => Some(Mount {
            is_device: source.starts_with(b"/"),
            root: unescape(root),
            file_system: String::from_utf8_lossy(file_system).into_owned(),
        }),
        _ => None,
    };
    table.split(|&byte| byte == b'\n').filter_map(mount).collect()
}

/// The table of mounts writes white space and backslashes as a backslash and three octal digits.
fn unescape(field: &[u8]) -> PathBuf {
    let mut pieces = field.split(|&byte| byte == b'\\');
    let mut bytes = pieces.next().unwrap_or_default().to_vec();
    for (digits, rest) in pieces.filter_map(|piece| piece.split_at_checked(3)) {
        bytes.push(digits.iter().fold(0, |value, digit| (value << 3) | (digit & 7)));
        bytes.extend(rest);
    }
    OsString::from_vec(bytes).into()
}

fn mount_of(path: &Path) -> Option<Mount> {
    mounts().into_iter().filter(|mount| path.starts_with(&mount.root)).max_by_key(|mount| mount.root.as_os_str().len())
}

/// The root, and every folder where a device is mounted.
pub fn drives() -> Vec<PathBuf> {
    let devices = mounts().into_iter().filter(|mount| mount.is_device && mount.root.is_dir()).map(|mount| mount.root);
    devices.chain(["/".into()]).collect::<std::collections::BTreeSet<_>>().into_iter().collect()
}

pub fn drive_of(path: &Path) -> PathBuf {
    mount_of(path).map_or_else(|| "/".into(), |mount| mount.root)
}

pub fn drive_type(root: &Path) -> DriveType {
    match mount_of(root).as_ref().map(|mount| mount.file_system.as_str()) {
        None => DriveType::Unknown,
        Some("nfs" | "nfs4" | "cifs" | "smb3") => DriveType::Network,
        Some("iso9660" | "udf") => DriveType::CdRom,
        Some("tmpfs" | "ramfs") => DriveType::RamDisk,
        Some(_) => DriveType::Fixed,
    }
}

pub fn volume(root: &Path) -> Option<Volume> {
    let space = rustix::fs::statvfs(root).ok()?;
    let bytes = |blocks: u64| blocks.saturating_mul(space.f_frsize);
    Some(Volume {
        name: String::new(),
        file_system: mount_of(root).map(|mount| mount.file_system).unwrap_or_default(),
        serial_number: space.f_fsid as u32,
        total: bytes(space.f_blocks),
        free: bytes(space.f_bfree),
        available: bytes(space.f_bavail),
    })
}

pub fn rename_volume(_: &Path, _: &[u16]) -> io::Result<()> {
    Err(ErrorKind::PermissionDenied.into())
}
