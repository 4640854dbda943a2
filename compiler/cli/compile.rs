//! From a program's texts to the bytes of an executable: lowering, the backend, and linking into a carried image.

use anyhow::{Context, Result};
use vbsc_bundle::Program;
use vbsc_link::{Target, WindowsOptions};

use crate::progress::Progress;
use crate::script;

/// The runtime images that `build_images.rs` made, by Rust's names for their targets.
static IMAGES: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/images.rs"));

#[derive(clap::Args)]
pub struct Compiler {
    /// x86_64-linux, aarch64-linux or x86_64-windows [default: this machine]
    #[arg(long)]
    pub target: Option<Target>,
    /// Generate plain code, which is slower and gives the same results
    #[arg(long, alias = "no-optimize")]
    pub no_optimise: bool,
}

impl Compiler {
    pub fn target(&self) -> Result<Target> {
        let unserved = "vbsc makes no executables for this kind of machine; use `run --interpret`, or `build --target`";
        self.target.or(Target::host()).context(unserved)
    }

    pub fn options<'a>(&self, progress: &'a (dyn Fn(usize, usize) + Sync)) -> Result<vbsc_backend::Options<'a>> {
        Ok(vbsc_backend::Options { triple: self.target()?.triples()[0], optimise: !self.no_optimise, progress })
    }

    pub fn executable(&self, program: &Program, windows: &WindowsOptions) -> Result<Vec<u8>> {
        let target = self.target()?;
        let image = image_for(target)?;
        let module = script::lower(program)?.into();
        let progress = Progress::start();
        let compiled = vbsc_backend::compile(&module, self.options(&|done, total| progress.update(done, total))?)?;
        let payload = &program.bundle.to_bytes();
        let script = vbsc_link::Program { object: &compiled.object, unwind: &compiled.unwind, payload };
        Ok(vbsc_link::link(target, image, &script, windows)?)
    }
}

fn image_for(target: Target) -> Result<&'static [u8]> {
    let image = IMAGES.iter().find(|(triple, _)| target.triples().contains(triple));
    image.map(|&(_, bytes)| bytes).with_context(|| {
        format!(
            "this vbsc was built without the runtime for {target}\n\
             A release archive has every target. To add this one from source, on Debian, run\n    \
             .ci/cross cargo install --locked --path .\n\
             Elsewhere, install a C cross-compiler and `rustup target add {0}`, and build with VBSC_TARGETS={0}",
            target.triples()[0]
        )
    })
}
