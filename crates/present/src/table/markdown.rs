//! A table in GitHub's Markdown, with its figures as people read them.

use super::{Cell, Table};

/// These could start markup, a link, an emoji or mathematics, or end a cell.
const SPECIAL: &str = "\\`*_[]<>|&~$#!:@^{}";

impl Table {
    pub fn to_markdown(&self) -> String {
        let mut text = line(self.headings.iter().map(|heading| escaped(&heading.label)));
        let rule = |column| if self.has_figures_in(column) { "--:" } else { ":--" };
        text += &line((0..self.headings.len()).map(|column| rule(column).into()));
        for row in &self.rows {
            text += &line(row.all_cells().map(field));
        }
        text
    }
}

/// A paragraph to stand before a table.
pub(super) fn caption(words: &str) -> String {
    format!("**{}**\n\n", escaped(words.trim()))
}

fn line(fields: impl Iterator<Item = String>) -> String {
    format!("| {} |\n", fields.collect::<Vec<_>>().join(" | "))
}

fn field(cell: &Cell) -> String {
    let indent = if cell.is_indented() { "&emsp;" } else { "" };
    let text = escaped(cell.text.trim());
    if cell.is_best { format!("{indent}**{text}**") } else { format!("{indent}{text}") }
}

fn escaped(words: &str) -> String {
    let mut text = String::new();
    for letter in words.chars() {
        if SPECIAL.contains(letter) {
            text.push('\\');
        }
        // A line end would end the row.
        text.push(if letter.is_control() { ' ' } else { letter });
    }
    text
}
