//! A table as a LaTeX `tabular` that needs no package, with its figures as people read them.

use super::{Cell, Table};

impl Table {
    pub fn to_latex(&self) -> String {
        let alignment = |column| if self.has_figures_in(column) { 'r' } else { 'l' };
        let columns: String = (0..self.headings.len()).map(alignment).collect();
        let mut text = format!("\\begin{{tabular}}{{{columns}}}\n\\hline\n");
        text += &line(self.headings.iter().map(|heading| escaped(&heading.label)));
        text += "\\hline\n";
        for row in &self.rows {
            text += &line(row.all_cells().map(field));
        }
        text + "\\hline\n\\end{tabular}\n"
    }
}

/// A comment to stand before a table. The author gives the table its float and its real caption.
pub(super) fn caption(words: &str) -> String {
    format!("% {}\n", escaped(words.trim()))
}

fn line(fields: impl Iterator<Item = String>) -> String {
    fields.collect::<Vec<_>>().join(" & ") + " \\\\\n"
}

fn field(cell: &Cell) -> String {
    let indent = if cell.is_indented() { "\\quad " } else { "" };
    let text = escaped(cell.text.trim());
    if cell.is_best { format!("{indent}\\textbf{{{text}}}") } else { format!("{indent}{text}") }
}

fn escaped(words: &str) -> String {
    let mut text = String::new();
    for letter in words.chars() {
        // TeX would join two of these into one other sign.
        if matches!(letter, '-' | '\'' | ',') && text.ends_with(letter) {
            text += "{}";
        }
        match letter {
            '#' | '$' | '%' | '&' | '_' | '{' | '}' => text.extend(['\\', letter]),
            _ if letter.is_control() => text.push(' '),
            _ => match command_for(letter) {
                Some(command) => text += command,
                None => text.push(letter),
            },
        }
    }
    text
}

/// Spells the signs that TeX would obey or print as others, and those past ASCII that Gridloom itself writes.
fn command_for(letter: char) -> Option<&'static str> {
    Some(match letter {
        '\\' => "\\textbackslash{}",
        '~' => "\\textasciitilde{}",
        '^' => "\\textasciicircum{}",
        '<' => "\\textless{}",
        '>' => "\\textgreater{}",
        '|' => "\\textbar{}",
        '`' => "\\textasciigrave{}",
        '"' => "\\texttt{\\char34}",
        // At the start of a row, these would be read as options of the line break before them.
        '[' => "{[}",
        '*' => "{*}",
        '–' => "\\textendash{}",
        '…' => "\\dots{}",
        '−' => "$-$",
        '±' => "$\\pm$",
        '·' => "$\\cdot$",
        '×' => "$\\times$",
        '²' => "$^2$",
        '→' => "$\\rightarrow$",
        '↔' => "$\\leftrightarrow$",
        '∞' => "$\\infty$",
        'α' => "$\\alpha$",
        'ε' => "$\\varepsilon$",
        _ => return None,
    })
}
