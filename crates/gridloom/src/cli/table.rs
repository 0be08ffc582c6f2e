//! Tables for the terminal.

use gridloom_present::{Fact, Table};

use super::terminal::without_escape_codes;

/// Aligns the first column left and the others right.
pub fn aligned(rows: &[Vec<String>]) -> String {
    // Control characters are spelt out before cells are measured, so that columns stay straight.
    let shown = |cell: &String| without_escape_codes(cell).replace('\n', "\\n");
    let rows: Vec<Vec<String>> = rows.iter().map(|row| row.iter().map(shown).collect()).collect();
    let length = |cell: &String| cell.chars().count();
    let columns = rows.iter().map(Vec::len).max().unwrap_or(0);
    let widest = |column: usize| {
        rows.iter().filter_map(|row| row.get(column)).map(length).max().unwrap_or(0)
    };
    let widths: Vec<usize> = (0..columns).map(widest).collect();
    let line = |row: &Vec<String>| {
        let cells =
            row.iter().zip(&widths).enumerate().map(|(column, (cell, &width))| match column {
                0 => format!("{cell:<width$}"),
                _ => format!("  {cell:>width$}"),
            });
        cells.collect::<String>().trim_end().to_owned() + "\n"
    };
    rows.iter().map(line).collect()
}

/// Lays out a table in columns.
pub fn text_table(shared: &Table) -> String {
    let mut lines = vec![shared.headings.iter().map(|heading| heading.label.clone()).collect()];
    for row in &shared.rows {
        lines.push(row.all_cells().map(|cell| cell.text.clone()).collect());
    }
    aligned(&lines)
}

/// An indented line for each label and its value.
pub fn fact_list(facts: &[Fact]) -> String {
    let mut text = String::new();
    for (label, value) in facts {
        text += &format!("  {label:<21}{value}\n");
    }
    text
}
