//! Writes an executable so that nothing is lost: all at once or not at all, and never over a script.

use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use vbsc_bundle::paths::{PROGRAM_EXTENSIONS, has_extension};

/// Refuses `output` if writing it would destroy one of `inputs`, or what is plainly someone's script.
pub fn check(output: &Path, inputs: &[PathBuf]) -> Result<()> {
    let shown = output.display();
    ensure!(!output.is_dir(), "{shown} is a folder; name the executable with -o");
    if output.is_file() {
        let is_input = inputs.iter().any(|input| same_file::is_same_file(input, output).unwrap_or(false));
        ensure!(!is_input, "{shown} is one of the program's own files; name another output with -o");
    }
    let is_script = has_extension(output, &PROGRAM_EXTENSIONS);
    ensure!(!is_script, "{shown} is a script's name; name another output with -o");
    Ok(())
}

pub fn write(output: &Path, executable: &[u8]) -> Result<()> {
    // Renaming would replace a device such as /dev/null, instead of writing to it.
    let is_device = fs::metadata(output).is_ok_and(|metadata| !metadata.is_file());
    let written = if is_device {
        fs::write(output, executable)
    } else {
        vbsc_image::uninterrupted(|| replace(output, executable))
    };
    written.with_context(|| format!("cannot write {}", output.display()))
}

fn replace(output: &Path, executable: &[u8]) -> io::Result<()> {
    let folder = output.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    let mut temporary = tempfile::Builder::new();
    temporary.prefix(".vbsc-");
    #[cfg(target_os = "linux")]
    if let Ok(file) = temporary.make_in(folder, |path| write_then_name(path, executable)) {
        return Ok(file.into_temp_path().persist(output)?);
    }
    let mut options = fs::File::options();
    options.write(true).create_new(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o777);
    let mut file = temporary.make_in(folder, |path| options.open(path))?;
    file.as_file_mut().write_all(executable)?;
    // Closed first, because Linux will not run a file that is open for writing.
    Ok(file.into_temp_path().persist(output)?)
}

/// A file with no name leaves nothing behind even if the process is killed. Not every file system has them.
#[cfg(target_os = "linux")]
fn write_then_name(path: &Path, executable: &[u8]) -> io::Result<()> {
    use rustix::fs::{AtFlags, CWD, Mode, OFlags};
    use std::os::fd::AsRawFd;

    let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
    let mut file = fs::File::from(rustix::fs::open(path.parent().unwrap_or(path), flags, Mode::from_raw_mode(0o777))?);
    file.write_all(executable)?;
    let unnamed = format!("/proc/self/fd/{}", file.as_raw_fd());
    Ok(rustix::fs::linkat(CWD, unnamed, CWD, path, AtFlags::SYMLINK_FOLLOW)?)
}
