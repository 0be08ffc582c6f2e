//! Tests the rendering of the manual.

use std::fs;
use std::path::Path;

use super::render;

fn manual_of(files: &[(&str, &str)]) -> String {
    let root = tempfile::tempdir().unwrap();
    fs::create_dir(root.path().join("docs")).unwrap();
    for (name, text) in files {
        fs::write(root.path().join(name), text).unwrap();
    }
    render(root.path()).unwrap()
}

fn workspace() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap()
}

/// Returns what stands between each `start` and the next quotation mark.
fn values_after<'a>(text: &'a str, start: &str) -> Vec<&'a str> {
    text.split(start).skip(1).filter_map(|rest| rest.split('"').next()).collect()
}

#[test]
fn chapters_follow_the_readme_and_leave_development_out() {
    let readme = "# Front\n\n| Page |\n|---|\n| [Z](docs/z.md) |\n| [B](docs/b.md) |\n| [Dev](docs/development.md) |\n";
    let manual = manual_of(&[
        ("README.md", readme),
        ("docs/a.md", "# Unlisted"),
        ("docs/b.md", "# B"),
        ("docs/z.md", "# Z"),
        ("docs/development.md", "# Dev"),
    ]);
    let chapters = values_after(&manual, "<article id=\"manual/");
    assert_eq!(chapters, ["README.md", "z.md", "b.md", "a.md"]);
    assert!(!manual.contains("Dev"));
}

#[test]
fn headings_get_the_anchors_that_github_gives_them() {
    let readme = "# Stopping, shards and `Min_LB`\n## Ramírez & Yu\n## Again\n## Again";
    let manual = manual_of(&[("README.md", readme)]);
    assert_eq!(
        values_after(&manual, "id=\"manual/README.md#"),
        ["stopping-shards-and-min_lb", "ramírez--yu", "again", "again-1"]
    );
}

#[test]
fn links_stay_in_the_manual_or_become_text() {
    let page = "# A\n[here](#a), [there](b.md#c), [front](../README.md), \
        [tools](development.md#tools), [law](../LICENSE)";
    let manual = manual_of(&[("README.md", "# Front"), ("docs/a.md", page)]);
    let expected = "<p><a href=\"#manual/a.md#a\">here</a>, <a href=\"#manual/b.md#c\">there</a>, \
        <a href=\"#manual/README.md\">front</a>, tools, law</p>";
    assert!(manual.contains(expected), "{manual}");
}

#[test]
fn every_link_in_the_docs_and_on_a_panel_leads_to_a_part_of_the_manual() {
    let manual = render(workspace()).unwrap();
    let parts = values_after(&manual, " id=\"manual/");
    let in_docs = values_after(&manual, "href=\"#manual/");
    let help = fs::read_to_string(workspace().join("web/page/src/parts/help.rs")).unwrap();
    let quoted = help.split('"').skip(1).step_by(2);
    let on_panels: Vec<&str> = quoted.filter(|text| text.contains(".md")).collect();
    assert!(!in_docs.is_empty() && !on_panels.is_empty());

    let broken: Vec<_> =
        in_docs.iter().chain(&on_panels).filter(|link| !parts.contains(link)).collect();
    assert!(broken.is_empty(), "the manual has no {broken:?}");
}
