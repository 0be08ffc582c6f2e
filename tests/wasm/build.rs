//! A build script runs natively, so this is where the native side of the comparison is made.

#[path = "src/outputs.rs"]
mod outputs;

fn main() -> std::io::Result<()> {
    let folder = std::path::PathBuf::from(std::env::var_os("OUT_DIR").expect("cargo sets OUT_DIR"));
    println!("cargo::rerun-if-changed=src");
    std::fs::write(folder.join("native.txt"), outputs::all())
}
