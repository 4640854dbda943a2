//! `vbsc build`.

use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use vbsc_bundle::System;
use vbsc_link::{Icon, Target, Version, WindowsOptions};

use crate::compile::Compiler;
use crate::script::{self, Files};
use crate::{output, report};

/// Write one standalone executable
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Build {
    /// A .vbs or .wsf file
    file: PathBuf,
    /// The executable to write [default: the script's name without its extension, in this folder]
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[command(flatten)]
    compiler: Compiler,
    #[command(flatten)]
    files: Files,
    #[command(flatten)]
    windows: Windows,
}

const EXAMPLES: &str = "\
Examples:
  vbsc build report.vbs -o daily-report
  vbsc build report.vbs --target aarch64-linux --embed templates
  vbsc build setup.vbs --target x86_64-windows --windowed --elevate --icon setup.ico --file-version 1.2";

#[derive(clap::Args, Default, PartialEq)]
#[command(next_help_heading = "For Windows")]
struct Windows {
    /// Run as under wscript.exe: no console, and Echo and errors in dialogs
    #[arg(long)]
    windowed: bool,
    /// Ask for an administrator's rights on starting
    #[arg(long)]
    elevate: bool,
    /// An .ico file
    #[arg(long, value_name = "FILE")]
    icon: Option<PathBuf>,
    /// The version in the file's properties, such as 1.2.0
    #[arg(long, value_name = "VERSION")]
    file_version: Option<Version>,
    /// The description in the file's properties, which Task Manager shows
    #[arg(long, value_name = "TEXT")]
    description: Option<String>,
    /// The product's name in the file's properties
    #[arg(long, value_name = "TEXT")]
    product: Option<String>,
    /// The company's name in the file's properties
    #[arg(long, value_name = "TEXT")]
    company: Option<String>,
    /// The copyright notice in the file's properties
    #[arg(long, value_name = "TEXT")]
    copyright: Option<String>,
}

impl Build {
    pub fn run(self) -> Result<i32> {
        let target = self.compiler.target()?;
        let system = script::system_of(target);
        ensure!(
            system == System::Windows || self.windows == Windows::default(),
            "--windowed, --elevate, --icon and the file's properties need --target {}",
            Target::X86_64Windows
        );

        let options = vbsc_bundle::Options { windowed: self.windows.windowed, ..self.files.into_options() };
        let mut program = vbsc_bundle::load(&self.file, &options)?;
        let output = self.output.unwrap_or_else(|| {
            let mut name = self.file.file_stem().unwrap_or_default().to_owned();
            name.push(target.suffix());
            name.into()
        });
        program.inputs.extend(self.windows.icon.clone());
        output::check(&output, &program.inputs)?;
        let windows = self.windows.into_options()?;

        program.notes.iter().for_each(report::note);
        let executable = self.compiler.executable(&program, &windows)?;
        script::warn_of_unserved(&program, system);
        output::write(&output, &executable)?;
        Ok(0)
    }
}

impl Windows {
    fn into_options(self) -> Result<WindowsOptions> {
        let details = [
            ("FileDescription", self.description),
            ("ProductName", self.product),
            ("CompanyName", self.company),
            ("LegalCopyright", self.copyright),
        ];
        Ok(WindowsOptions {
            windowed: self.windowed,
            elevate: self.elevate,
            icon: self.icon.as_deref().map(read_icon).transpose()?,
            version: self.file_version,
            details: details.into_iter().filter_map(|(name, value)| Some((name, value?))).collect(),
        })
    }
}

fn read_icon(file: &Path) -> Result<Icon> {
    let bytes = fs::read(file).with_context(|| format!("cannot read {}", file.display()))?;
    Icon::new(bytes).with_context(|| format!("{} is not an icon in the .ico format", file.display()))
}
