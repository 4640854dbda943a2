//! Tells vbsc's build script, which compiles this crate again for the runtime image, where the source is.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    println!("cargo::rustc-check-cfg=cfg(is_stripped)");
    println!("cargo::metadata=root={}", env!("CARGO_MANIFEST_DIR"));
}
