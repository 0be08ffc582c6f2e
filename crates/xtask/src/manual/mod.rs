//! Renders the README and `docs/` as the one piece of HTML that the page shows as its manual.
//!
//! A chapter has the id `manual/grid.md`, and a heading in it has `manual/grid.md#brokers`. Links inside the manual,
//! and the panels' links to it, name these ids.

mod chapter;
#[cfg(test)]
mod tests;

use std::fs;
use std::path::Path;

use anyhow::Result;
use chapter::Chapter;

const FRONT_PAGE: &str = "README.md";
/// This page is for those who change Gridloom, and not for those who use it.
const LEFT_OUT: &str = "development.md";

/// Returns the contents, followed by an article for each chapter.
pub fn render(root: &Path) -> Result<String> {
    let front_text = fs::read_to_string(root.join(FRONT_PAGE))?;
    let mut chapters = vec![Chapter::render(root, FRONT_PAGE, &without_left_out_row(&front_text))?];
    let docs = root.join("docs");
    for name in chapter_names(&docs, &front_text)? {
        chapters.push(Chapter::render(&docs, &name, &fs::read_to_string(docs.join(&name))?)?);
    }
    let entries: String = chapters.iter().map(Chapter::entry_in_contents).collect();
    let articles: String = chapters.iter().map(Chapter::article).collect();
    Ok(format!(
        "<nav id=\"manual/contents\" aria-label=\"Contents\" tabindex=\"-1\"><ul>\n{entries}</ul></nav>\n{articles}"
    ))
}

fn without_left_out_row(front_text: &str) -> String {
    let is_left_out = |line: &str| line.starts_with('|') && line.contains(LEFT_OUT);
    front_text.split_inclusive('\n').filter(|line| !is_left_out(line)).collect()
}

/// The chapters take the order of the table that ends the README. Any that it does not list come last.
fn chapter_names(docs: &Path, front_text: &str) -> Result<Vec<String>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(docs)? {
        let name = entry?.file_name().display().to_string();
        if name.ends_with(".md") && name != LEFT_OUT {
            names.push(name);
        }
    }
    names.sort();
    names.sort_by_key(|name| front_text.rfind(&format!("(docs/{name})")).unwrap_or(usize::MAX));
    Ok(names)
}
