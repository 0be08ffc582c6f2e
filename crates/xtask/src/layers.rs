//! Checks that the page's layers import one way.

use std::fs;
use std::path::Path;

use anyhow::{Result, bail};

use crate::sources::rust_files;

/// A layer may import from itself, and from those after it.
const LAYERS: [&str; 5] = ["shell", "views", "parts", "state", "engine"];

/// Fails with a list of every `crate::` path under `sources` that points the wrong way.
pub fn check(sources: &Path) -> Result<()> {
    let mut complaints = Vec::new();
    for file in rust_files(sources)? {
        let name = file.strip_prefix(sources)?;
        let is_in = |layer: &&str| name.with_extension("").starts_with(layer);
        let Some(depth) = LAYERS.iter().position(is_in) else { continue };
        for (number, line) in (1..).zip(fs::read_to_string(&file)?.lines()) {
            for fault in faults(line, &LAYERS[..depth]) {
                complaints.push(format!("{}:{number}: {fault}", name.display()));
            }
        }
    }
    if !complaints.is_empty() {
        bail!("the page's imports must point {}:\n{}", LAYERS.join(" → "), complaints.join("\n"));
    }
    Ok(())
}

fn faults(line: &str, layers_above: &[&str]) -> Vec<String> {
    let mut faults = Vec::new();
    if line.trim_start().starts_with("//") {
        return faults;
    }
    for path in line.split("crate::").skip(1) {
        let ends_name = |letter: char| !letter.is_alphanumeric() && letter != '_';
        let module = path.split(ends_name).next().unwrap_or_default();
        if layers_above.contains(&module) {
            faults.push(format!("imports from {module}"));
        } else if path.starts_with('{') {
            faults.push("groups its imports, which hides their layers".to_owned());
        }
    }
    faults
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_paths_to_a_layer_above_are_listed() {
        let sources = tempfile::tempdir().unwrap();
        let write = |name: &str, text: &str| {
            let file = sources.path().join(name);
            fs::create_dir_all(file.parent().unwrap()).unwrap();
            fs::write(file, text).unwrap();
        };
        write("main.rs", "use crate::shell::App;");
        write("shell/app.rs", "use crate::views;\nuse crate::engine::Engine;");
        write("parts/card.rs", "use crate::parts::help;\n// It is used by crate::views::grid.");
        check(sources.path()).unwrap();

        write("engine.rs", "use crate::state::Input;");
        write("parts/form/save.rs", "\nlet link = crate::parts::text(crate::shell::link());");
        write("state/mod.rs", "use crate::{engine, views};");
        assert_eq!(
            check(sources.path()).unwrap_err().to_string().replace('\\', "/"),
            "the page's imports must point shell → views → parts → state → engine:\n\
            engine.rs:1: imports from state\n\
            parts/form/save.rs:2: imports from shell\n\
            state/mod.rs:1: groups its imports, which hides their layers"
        );
    }
}
