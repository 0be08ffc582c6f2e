//! Derives the build id from the sources that define the types in a message.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::Path;
use std::{fs, io};

const SOURCES: [&str; 3] = ["src", "../schema/src", "../base/src"];

fn hash_folder(folder: &Path, hasher: &mut DefaultHasher) -> io::Result<()> {
    let mut paths =
        fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.sort();
    for path in paths {
        if path.is_dir() {
            hash_folder(&path, hasher)?;
        } else {
            fs::read(&path)?.hash(hasher);
        }
    }
    Ok(())
}

fn main() -> io::Result<()> {
    let mut hasher = DefaultHasher::new();
    for folder in SOURCES {
        // A packaged crate has no siblings. No page is built from one, so nothing compares its id.
        if Path::new(folder).is_dir() {
            hash_folder(Path::new(folder), &mut hasher)?;
            println!("cargo::rerun-if-changed={folder}");
        }
    }
    println!("cargo::rustc-env=GRIDLOOM_BUILD={:016x}", hasher.finish());
    Ok(())
}
