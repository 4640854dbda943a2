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
    let mut options = fs::File::options();
    options.write(true).create_new(true);
    #[cfg(unix)]
    std::os::unix::fs::OpenOptionsExt::mode(&mut options, 0o777);
    let folder = output.parent().unwrap_or(Path::new("."));
    let mut file = tempfile::Builder::new().prefix(".vbsc-").make_in(folder, |path| options.open(path))?;
    file.as_file_mut().write_all(executable)?;
    // Closed first, because Linux will not run a file that is open for writing.
    Ok(file.into_temp_path().persist(output)?)
}
