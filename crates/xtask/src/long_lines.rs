//! Finds Rust lines that are too long. rustfmt leaves alone a long string or comment, and often the code around it.

use std::fs;
use std::path::Path;

use anyhow::{Result, bail};

use crate::sources::rust_files;

const MOST_COLUMNS: usize = 120;

/// Fails with a list of every line that is too long, in the Rust files under `root`.
pub fn check(root: &Path) -> Result<()> {
    let mut complaints = Vec::new();
    for file in rust_files(root)? {
        let name = file.strip_prefix(root)?.display();
        for (number, line) in (1..).zip(fs::read_to_string(&file)?.lines()) {
            let columns = line.chars().count();
            if columns > MOST_COLUMNS {
                complaints.push(format!("{name}:{number}: {columns} columns"));
            }
        }
    }
    if !complaints.is_empty() {
        bail!("these lines pass {MOST_COLUMNS} columns:\n{}", complaints.join("\n"));
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_rust_sources_past_120_characters_are_listed() {
        let root = tempfile::tempdir().unwrap();
        let write = |name: &str, text: &str| {
            let file = root.path().join(name);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, text).unwrap();
        };
        let too_long = "x".repeat(121);
        write("fits.rs", &format!("{}\r\n", "é".repeat(120)));
        write("README.md", &too_long);
        write("target/built.rs", &too_long);
        check(root.path()).unwrap();

        write("src/long.rs", &format!("short\n{too_long}\n{too_long}x"));
        assert_eq!(
            check(root.path()).unwrap_err().to_string().replace('\\', "/"),
            "these lines pass 120 columns:\nsrc/long.rs:2: 121 columns\nsrc/long.rs:3: 122 columns"
        );
    }
}
