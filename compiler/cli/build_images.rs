//! Builds the runtime images that `vbsc` carries, with a Cargo of its own: an image has its own target, profile and
//! linker flags. `docs/building.md` describes the environment variables.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

const PROFILES: &str = r#"
[profile.dev]
debug = false
panic = "abort"

[profile.release]
codegen-units = 1
lto = true
panic = "abort"
strip = true

# These are built for size, because little of them is hot.
[profile.release.package]
chrono.opt-level = "z"
libmimalloc-sys.opt-level = 2
regex-automata.opt-level = "s"
vbsc-bundle.opt-level = "s"
vbsc-frontend.opt-level = "s"

[profile.optimised]
inherits = "release"
codegen-units = 16
incremental = true
lto = false
strip = "debuginfo"
"#;

/// These let each of the interpreter's instructions jump straight to the next, where that jump is predicted better.
const THREADED: [&str; 2] = ["-Cllvm-args=-tail-dup-pred-size=1000", "-Cllvm-args=-tail-dup-succ-size=1000"];

fn main() {
    let out = PathBuf::from(variable("OUT_DIR"));
    // The default is beside `vbsc` itself, because `OUT_DIR` moves whenever a dependency changes.
    let workspace = option("VBSC_IMAGE_DIR").map_or_else(
        || out.ancestors().nth(3).unwrap_or(&out).join("images"),
        |directory| Path::new(&variable("CARGO_MANIFEST_DIR")).join(directory),
    );
    let profile = option("VBSC_IMAGE_PROFILE")
        .unwrap_or_else(|| if variable("PROFILE") == "release" { "release" } else { "dev" }.to_owned());
    assert!(
        ["dev", "checking", "optimised", "release"].contains(&profile.as_str()),
        "VBSC_IMAGE_PROFILE is `{profile}`, but must be dev, checking, optimised or release"
    );

    let mut images = String::new();
    // Clippy makes no program, and has a build directory apart from the commands that do.
    if !cfg!(clippy) {
        write_workspace(&workspace);
        for triple in triples() {
            let image = out.join(&triple);
            fs::copy(build_image(&workspace, &triple, &profile), &image).expect("copying the image");
            images += &format!("({triple:?}, include_bytes!({image:?})),");
        }
    }
    fs::write(out.join("images.rs"), format!("&[{images}]")).expect("writing the list of images");
}

/// The targets that `VBSC_TARGETS` names, and the one that `vbsc` itself is built for unless they cover it.
fn triples() -> Vec<String> {
    let platform = |triple: &str| match triple.split_once('-') {
        Some(("x86_64", system)) if system.contains("linux") => Some("x86_64-linux"),
        Some(("aarch64", system)) if system.contains("linux") => Some("aarch64-linux"),
        Some(("x86_64", system)) if system.contains("windows") => Some("x86_64-windows"),
        _ => None,
    };
    let named = option("VBSC_TARGETS").unwrap_or_default();
    let mut triples: Vec<String> = named.replace(',', " ").split_whitespace().map(str::to_owned).collect();
    for triple in &triples {
        assert!(platform(triple).is_some(), "VBSC_TARGETS names `{triple}`, which is not a target of vbsc");
    }
    let own = variable("TARGET");
    if platform(&own).is_some() && triples.iter().all(|triple| platform(triple) != platform(&own)) {
        triples.push(own);
    }
    triples
}

/// Writes a workspace whose one program is the image. Published crates name each other by version, so it patches them.
fn write_workspace(workspace: &Path) {
    let mut crates = String::new();
    for name in image_crates() {
        let root = source_of(&name);
        watch(&root.join("src"));
        watch(&root.join("Cargo.toml"));
        crates += &format!("vbsc-{name} = {{ path = {} }}\n", toml_string(&root));
    }
    let main = toml_string(&source_of("image").join("src/main.rs"));
    let manifest = format!(
        "[workspace]\n[package]\nname = 'image'\nedition = '2024'\n[[bin]]\nname = 'image'\npath = {main}\n\
         [dependencies]\n{crates}[patch.crates-io]\n{crates}{PROFILES}"
    );
    fs::create_dir_all(workspace).expect("making the images' workspace");
    fs::write(workspace.join("Cargo.toml"), manifest).expect("writing the images' manifest");

    let lock = Path::new("Cargo.lock");
    if let Ok(versions) = fs::read(lock) {
        watch(lock);
        fs::write(workspace.join(lock), versions).expect("writing the images' lock file");
    }
}

/// A `cargo rustc` for the package in `directory`, which is linked as images are.
fn cargo_for(directory: &Path, triple: &str, profile: &str) -> Command {
    let mut cargo = Command::new(variable("CARGO"));
    for (name, _) in env::vars_os() {
        let describes_vbsc = ["CARGO_CFG_", "CARGO_FEATURE_", "DEP_", "RUSTC_WORKSPACE_WRAPPER"];
        if describes_vbsc.iter().any(|prefix| name.to_string_lossy().starts_with(prefix)) {
            cargo.env_remove(name);
        }
    }
    let baseline = if triple.starts_with("x86_64") { "x86-64-v2" } else { "generic" };
    // valgrind can only watch the heap of a program that is linked dynamically.
    let sign = if option("VBSC_IMAGE_DYNAMIC").is_some() && triple.ends_with("linux-gnu") { '-' } else { '+' };
    cargo
        .env("CARGO_ENCODED_RUSTFLAGS", format!("-Ctarget-feature={sign}crt-static\x1f-Ctarget-cpu={baseline}"))
        .env("CARGO_TARGET_DIR", directory)
        .env("CARGO_BUILD_BUILD_DIR", directory)
        .env("MIMALLOC_DEFINES", "MI_STATS=0 MI_PROFILE=0")
        .args(["rustc", "--target", triple, "--profile", profile, "--manifest-path"])
        .arg(directory.join("Cargo.toml"));
    cargo
}

/// Saves 100 kB.
const PACK_RELOCATIONS: &str = "-Clink-arg=-Wl,-z,pack-relative-relocs";

/// An older C library, such as glibc before 2.36, links with packed relocations and then crashes. So this runs a program.
fn can_pack_relocations(workspace: &Path, triple: &str) -> bool {
    let probe = workspace.join("probe");
    let manifest = "[workspace]\n[package]\nname = 'probe'\nedition = '2024'\n";
    fs::create_dir_all(probe.join("src"))
        .and_then(|()| fs::write(probe.join("Cargo.toml"), manifest))
        .and_then(|()| fs::write(probe.join("src/main.rs"), "fn main() {}"))
        .expect("writing a program to try the linker on");
    let succeeds = |command: &mut Command| command.output().is_ok_and(|output| output.status.success());
    succeeds(cargo_for(&probe, triple, "dev").args(["--", PACK_RELOCATIONS]))
        && succeeds(Command::new(probe.join(triple).join("debug/probe")).current_dir(&probe))
}

fn build_image(workspace: &Path, triple: &str, profile: &str) -> PathBuf {
    // A checking image shares its dependencies with an optimised one.
    let is_checking = profile == "checking";
    let profile = if is_checking { "optimised" } else { profile };
    let mut cargo = cargo_for(workspace, triple, profile);
    for name in image_crates().iter().map(|name| format!("vbsc-{name}")).filter(|_| is_checking) {
        cargo.arg(format!("--config=profile.{profile}.package.{name}.debug-assertions=true"));
    }
    cargo.args(["--", "--check-cfg=cfg(is_stripped)"]);

    // Each of these leaves room for the script: spare segments in ELF, and spare section headers in PE.
    let windows = triple.contains("windows");
    if !windows {
        for script in ["src/segments.ld"].into_iter().chain((profile == "release").then_some("src/release.ld")) {
            cargo.arg("-Clink-arg=-T").arg(format!("-Clink-arg={}", source_of("image").join(script).display()));
        }
        // Programs would all share the image's build id, and perf would show one program's symbols for another.
        cargo.arg("-Clink-arg=-Wl,--build-id=none");
        if profile == "release" {
            // See `release.ld` and `last_words.rs`.
            cargo.args(["-Clink-arg=-Wl,--no-eh-frame-hdr,--allow-multiple-definition", "--cfg=is_stripped"]);
            cargo.args(can_pack_relocations(workspace, triple).then_some(PACK_RELOCATIONS));
        }
    } else if triple.ends_with("msvc") {
        cargo.arg("-Clink-arg=/FILEALIGN:4096");
    } else {
        cargo.args(["-Clink-arg=-Wl,--file-alignment=4096,--no-insert-timestamp", "-Cstrip=symbols"]);
    }

    // LLVM may drop these options one day, and would then refuse them.
    if Command::new(variable("RUSTC"))
        .args(THREADED)
        .arg("--print=sysroot")
        .output()
        .is_ok_and(|it| it.status.success())
    {
        cargo.args(THREADED);
    }

    if is_checking {
        cargo.arg("-Cdebug-assertions=on");
    }

    let status = cargo.status().expect("starting Cargo");
    assert!(status.success(), "the runtime image for {triple} did not build; Cargo's messages are above");
    let directory = if profile == "dev" { "debug" } else { profile };
    workspace.join(triple).join(directory).join(if windows { "image.exe" } else { "image" })
}

/// The crates that go into an image are those whose build script says where their source is.
fn image_crates() -> BTreeSet<String> {
    let name_in = |variable: &str| Some(variable.strip_prefix("DEP_VBSC_")?.strip_suffix("_ROOT")?.to_lowercase());
    env::vars_os().filter_map(|(variable, _)| name_in(variable.to_str()?)).collect()
}

/// A checkout's manifest has the path. It is asked first, because Cargo keeps what a build script said before a move.
fn source_of(name: &str) -> PathBuf {
    let manifest = fs::read_to_string("Cargo.toml").expect("reading vbsc's manifest");
    match manifest.split_once(&format!("\nvbsc-{name} = {{ path = \"")).and_then(|(_, rest)| rest.split_once('"')) {
        Some((path, _)) => Path::new(&variable("CARGO_MANIFEST_DIR")).join(path),
        None => variable(&format!("DEP_VBSC_{}_ROOT", name.to_uppercase())).into(),
    }
}

fn toml_string(path: &Path) -> String {
    format!("\"{}\"", path.display().to_string().replace('\\', "\\\\").replace('"', "\\\""))
}

fn watch(path: &Path) {
    println!("cargo::rerun-if-changed={}", path.display());
}

/// A variable that Cargo sets.
fn variable(name: &str) -> String {
    env::var(name).unwrap_or_else(|error| panic!("{name}: {error}"))
}

/// A variable that the user may set.
fn option(name: &str) -> Option<String> {
    println!("cargo::rerun-if-env-changed={name}");
    env::var(name).ok().filter(|value| !value.is_empty())
}
