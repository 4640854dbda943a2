//! Finds the file that a path names, without regard to case.

use std::cell::OnceCell;
use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::fs::{self, Metadata};
use std::path::{Component, Path, PathBuf};
use std::time::Instant;

use super::{PathError, absolute, exists, fold, native};

/// A path, with what is there. The disk is asked once at most, so this is for one operation and not for keeping.
pub struct Found {
    pub path: PathBuf,
    metadata: OnceCell<Option<Metadata>>,
}

impl Found {
    pub fn at(path: impl Into<PathBuf>) -> Found {
        Found { path: path.into(), metadata: OnceCell::new() }
    }

    /// What is there, past any links.
    pub fn metadata(&self) -> Option<&Metadata> {
        self.metadata.get_or_init(|| self.path.metadata().ok()).as_ref()
    }
}

/// Finds files.
///
/// Learning that a name is missing takes a listing of its folder, so making many files in one folder would take
/// quadratic time. A listing is therefore reused, for a small multiple of the time that it took to make: a long one
/// always, and a short one if its folder has not changed.
pub struct Resolver {
    recent: Option<Listing>,
    has_room: fn(usize) -> bool,
}

impl Default for Resolver {
    fn default() -> Resolver {
        Resolver::new(|_| true)
    }
}

struct Listing {
    folder: PathBuf,
    /// What the folder held, and every name that the caller may have made since, by [`fold`].
    names: HashMap<String, Vec<OsString>>,
    expires: Instant,
    version: Option<Version>,
}

impl Listing {
    fn is_long(&self) -> bool {
        self.names.len() >= LONG_LISTING
    }
}

/// Which folder something is, and when it last changed.
type Version = [i128; 3];

const LONG_LISTING: usize = 256;
const LISTING_LIFE: u32 = 20;
/// The most that an entry of a listing takes, with the longest name.
const BYTES_PER_ENTRY: usize = 1024;

impl Resolver {
    /// `has_room` says whether so many bytes could be allocated. If not, a listing is searched without being kept.
    pub fn new(has_room: fn(usize) -> bool) -> Resolver {
        Resolver { recent: None, has_room }
    }

    /// The absolute path that `written` names. Whatever part of it does not exist stays as written.
    pub fn resolve(&mut self, written: &OsStr) -> Result<PathBuf, PathError> {
        self.look_up(written).map(|found| found.path)
    }

    /// Like [`Resolver::resolve`], but keeps what it learnt on the way.
    pub fn look_up(&mut self, written: &OsStr) -> Result<Found, PathError> {
        // On Linux a name can hold a backslash, and the path of such a file must not lead to another.
        if cfg!(unix) && written.as_encoded_bytes().contains(&b'\\') && exists(written.as_ref()) {
            return Ok(Found::at(absolute(written.as_ref())));
        }
        let path = native(written)?;
        let plain = absolute(&path);
        if cfg!(windows) {
            return Ok(Found::at(plain));
        }
        // Past a symbolic link, `..` may not lead where its spelling says.
        if path.components().any(|component| component == Component::ParentDir)
            && let Ok(real) = path.canonicalize()
            && !plain.canonicalize().is_ok_and(|plain| plain == real)
        {
            return Ok(Found::at(real));
        }
        self.match_case(plain)
    }

    /// Must be called when files may have been made under names that were not resolved here.
    pub fn forget(&mut self) {
        self.recent = None;
    }

    fn match_case(&mut self, path: PathBuf) -> Result<Found, PathError> {
        match path.symlink_metadata() {
            Ok(own) if own.is_symlink() => return Ok(Found::at(path)),
            Ok(own) => return Ok(Found { path, metadata: Some(own).into() }),
            Err(_) => {}
        }
        // Trying to list a folder also tells whether it is there.
        for (folder, entry) in path.ancestors().skip(1).zip(path.ancestors()) {
            let name = entry.file_name().unwrap_or_default();
            let Some(listing) = self.listing(folder, name) else { continue };
            let Some(mut found) = self.choose(listing, name)? else { break };
            for name in path.strip_prefix(entry).into_iter().flatten() {
                found = self.find(&found, name)?;
            }
            return Ok(Found::at(found));
        }
        Ok(Found { path, metadata: None.into() })
    }

    /// The entry of `folder` called `name`, in whatever case.
    pub fn find(&mut self, folder: &Path, name: &OsStr) -> Result<PathBuf, PathError> {
        let exact = folder.join(name);
        if exists(&exact) {
            return Ok(exact);
        }
        let Some(listing) = self.listing(folder, name) else { return Ok(exact) };
        Ok(self.choose(listing, name)?.unwrap_or(exact))
    }

    /// A listing of `folder`. One that will not be reused may leave out what cannot be `wanted`.
    fn listing(&mut self, folder: &Path, wanted: &OsStr) -> Option<Listing> {
        let start = Instant::now();
        let version = settled_version(&folder.metadata().ok()?);
        let is_current = |listing: &Listing| {
            start < listing.expires && (listing.is_long() || (version.is_some() && listing.version == version))
        };
        if let Some(listing) = self.recent.take_if(|listing| listing.folder == folder).filter(is_current) {
            return Some(listing);
        }
        let mut unread = fs::read_dir(folder).ok()?.flatten().map(|entry| entry.file_name()).peekable();
        let mut entries: Vec<_> = unread.by_ref().take(LONG_LISTING).collect();
        while unread.peek().is_some() && (self.has_room)(2 * entries.len() * BYTES_PER_ENTRY) {
            entries.extend(unread.by_ref().take(entries.len()));
        }
        let is_kept = unread.peek().is_none() && (entries.len() >= LONG_LISTING || version.is_some());
        let is_wanted = |name: &OsString| match name.is_ascii() && wanted.is_ascii() {
            true => name.eq_ignore_ascii_case(wanted),
            false => fold(name) == fold(wanted),
        };
        let (mut names, version) = (HashMap::<_, Vec<_>>::new(), version.filter(|_| is_kept));
        for name in entries.into_iter().chain(unread).filter(|name| is_kept || is_wanted(name)) {
            names.entry(fold(&name)).or_default().push(name);
        }
        Some(Listing { folder: folder.to_owned(), names, version, expires: start + start.elapsed() * LISTING_LIFE })
    }

    /// The entry that is spelt as `name` is, or else the only one that differs from it in case.
    fn choose(&mut self, mut listing: Listing, name: &OsStr) -> Result<Option<PathBuf>, PathError> {
        let spellings = listing.names.entry(fold(name)).or_default();
        let paths = spellings.iter().map(|spelling| listing.folder.join(spelling));
        let mut matches: Vec<_> = paths.filter(|path| exists(path)).collect();
        if !spellings.iter().any(|spelling| spelling == name) {
            spellings.push(name.to_owned());
        }
        if listing.is_long() || listing.version.is_some() {
            self.recent = Some(listing);
        }
        if let Some(exact) = matches.iter().find(|path| path.file_name() == Some(name)) {
            return Ok(Some(exact.clone()));
        }
        matches.sort();
        match &matches[..] {
            [one, other, ..] => Err(PathError::Ambiguous([one.clone(), other.clone()])),
            _ => Ok(matches.pop()),
        }
    }
}

/// None if the folder changed so lately that it could again within one tick of its file system's clock.
#[cfg(unix)]
fn settled_version(folder: &Metadata) -> Option<Version> {
    use std::os::unix::fs::MetadataExt;

    const BILLION: i128 = 1_000_000_000;
    let tick = if folder.ctime_nsec() == 0 { 3 * BILLION } else { BILLION / 20 };
    let changed = i128::from(folder.ctime()) * BILLION + i128::from(folder.ctime_nsec());
    let now = std::time::UNIX_EPOCH.elapsed().ok()?.as_nanos() as i128;
    (changed + tick < now).then_some([folder.dev().into(), folder.ino().into(), changed])
}

#[cfg(windows)]
fn settled_version(_: &Metadata) -> Option<Version> {
    None
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn a_listing_that_was_kept_does_not_hide_a_new_file() {
        let (root, mut resolver) = (tempfile::tempdir().unwrap(), Resolver::default());
        let mut resolve = |name: &str| resolver.resolve(root.path().join(name).as_os_str()).unwrap();
        for name in ["First", "Second"] {
            while settled_version(&root.path().metadata().unwrap()).is_none() {
                std::thread::sleep(std::time::Duration::from_millis(10));
            }
            assert_eq!(resolve(&name.to_lowercase()), root.path().join(name.to_lowercase()));
            fs::write(root.path().join(name), "").unwrap();
            assert_eq!(resolve(&name.to_lowercase()), root.path().join(name));
        }
    }

    #[test]
    fn a_listing_that_there_is_no_room_for_is_still_searched() {
        let (root, mut resolver) = (tempfile::tempdir().unwrap(), Resolver::new(|_| false));
        let path = |name: &str, number| root.path().join(format!("{name}{number}"));
        (0..2 * LONG_LISTING).for_each(|number| fs::write(path("Été", number), "").unwrap());
        for number in (0..2 * LONG_LISTING).step_by(50) {
            assert_eq!(resolver.resolve(path("éTÉ", number).as_os_str()), Ok(path("Été", number)));
            assert!(resolver.recent.is_none());
        }
    }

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
    fn what_is_found_is_past_links_and_in_any_case() {
        let root = tempfile::tempdir().unwrap();
        let root = root.path();
        fs::create_dir_all(root.join("Lib/Deep")).unwrap();
        for name in ["Lib/Deep/file", "Lib/Deep/straße", "lib"] {
            fs::write(root.join(name), "").unwrap();
        }
        std::os::unix::fs::symlink("Lib", root.join("link")).unwrap();
        std::os::unix::fs::symlink("nowhere", root.join("LINK")).unwrap();
        for (written, path, is_folder) in [
            ("link", "link", Some(true)),
            ("LINK", "LINK", None),
            ("link/DEEP/FILE", "link/Deep/file", Some(false)),
            ("Lib/deep/STRASSE", "Lib/Deep/straße", Some(false)),
            ("Lib/deep/none/More", "Lib/Deep/none/More", None),
            ("Lib/none/more", "Lib/none/more", None),
            // What is there as written wins, even if nothing can be inside it.
            ("LINK/Deep", "LINK/Deep", None),
            ("lib/Deep", "lib/Deep", None),
        ] {
            let found = Resolver::default().look_up(root.join(written).as_os_str()).unwrap();
            assert_eq!((&found.path, found.metadata().map(Metadata::is_dir)), (&root.join(path), is_folder));
        }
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
