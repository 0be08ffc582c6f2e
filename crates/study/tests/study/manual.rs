//! The manual's examples, as a reader would paste them.

use std::fs;
use std::path::Path;

use gridloom_formats::scenario_toml;
use gridloom_study::Plan;

/// Each with the name of its page.
fn toml_examples() -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.extension().is_some_and(|kind| kind == "md"));
    let mut examples = Vec::new();
    for page in pages.chain([root.join("README.md")]) {
        for rest in fs::read_to_string(&page).unwrap().split("```toml").skip(1) {
            let (example, _) = rest.split_once("```").unwrap();
            examples.push((page.display().to_string(), example.trim_start().to_owned()));
        }
    }
    examples
}

#[test]
fn every_toml_example_parses_and_each_whole_one_can_run() {
    let examples = toml_examples();
    assert!(examples.iter().any(|(_, example)| example.contains("cases = ")));
    for (page, example) in examples {
        let is_whole = example.starts_with("version");
        let text = if is_whole { example } else { format!("version = 1\n{example}") };
        let scenario = scenario_toml::read(text.as_bytes())
            .unwrap_or_else(|why| panic!("{page}: {why}\n{text}"));
        if is_whole {
            let checked = Plan::new(scenario).and_then(|plan| plan.check());
            checked.unwrap_or_else(|why| panic!("{page}: {why}\n{text}"));
        }
    }
}
