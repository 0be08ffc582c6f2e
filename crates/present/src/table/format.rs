//! The one way in which every front end writes a table for another program.

use gridloom_schema::files::TableFormat;

use super::{Cell, Datum, Table, latex, markdown};

impl Table {
    pub fn written_as(&self, format: TableFormat) -> String {
        match format {
            TableFormat::Csv => self.to_csv(),
            TableFormat::Markdown => self.to_markdown(),
            TableFormat::Latex => self.to_latex(),
        }
    }

    /// The lines that put a caption before a table. CSV has no place for one.
    pub fn caption_as(caption: &str, format: TableFormat) -> Option<String> {
        match format {
            TableFormat::Csv => None,
            TableFormat::Markdown => Some(markdown::caption(caption)),
            TableFormat::Latex => Some(latex::caption(caption)),
        }
    }

    /// Such a column is aligned on the right. The rows' names never are.
    pub(super) fn has_figures_in(&self, column: usize) -> bool {
        let Some(index) = column.checked_sub(1) else { return false };
        let mut cells = self.rows.iter().filter_map(|row| row.cells.get(index));
        cells.any(|cell| matches!(cell.data.first(), Some(Datum::Number(_))))
    }
}

impl Cell {
    /// A row that is a part of the one above, such as a site of a run, has spaces before its name.
    pub(super) fn is_indented(&self) -> bool {
        self.text.starts_with("  ")
    }
}

#[cfg(test)]
mod tests {
    use gridloom_base::Unit;

    use super::*;

    fn waits() -> Table {
        let mut table = Table::new(["Strategy", "Knew", "95% wait"]);
        let best = Cell { is_best: true, ..Cell::figure(Unit::Seconds, 90.0) };
        table.push("Min_LB-EASY", ["actual".into(), best]);
        table.push("  North", ["".into(), Cell::figure(Unit::Seconds, None)]);
        table
    }

    fn only_name(name: &str, format: TableFormat) -> String {
        let mut table = Table::new(["User"]);
        table.push(name, Vec::<Cell>::new());
        let row = if format == TableFormat::Latex { 4 } else { 2 };
        table.written_as(format).lines().nth(row).unwrap().into()
    }

    #[test]
    fn markdown_aligns_figures_on_the_right_and_marks_the_best() {
        let expected = r"| Strategy | Knew | 95% wait |
| :-- | :-- | --: |
| Min\_LB-EASY | actual | **1 min 30 s** |
| &emsp;North |  | – |
";
        assert_eq!(waits().written_as(TableFormat::Markdown), expected);
    }

    #[test]
    fn latex_aligns_figures_on_the_right_and_marks_the_best() {
        let expected = r"\begin{tabular}{llr}
\hline
Strategy & Knew & 95\% wait \\
\hline
Min\_LB-EASY & actual & \textbf{1 min 30 s} \\
\quad North &  & \textendash{} \\
\hline
\end{tabular}
";
        assert_eq!(waits().written_as(TableFormat::Latex), expected);
    }

    #[test]
    fn users_text_is_never_markup_or_a_second_cell() {
        assert_eq!(
            only_name("a|b\n<i>[x](y) \\*", TableFormat::Markdown),
            r"| a\|b \<i\>\[x\](y) \\\* |"
        );
        assert_eq!(
            only_name("[a&b\n\\input{x}%--^^41", TableFormat::Latex),
            r"{[}a\&b \textbackslash{}input\{x\}\%-{}-\textasciicircum{}\textasciicircum{}41 \\"
        );
    }

    #[test]
    fn a_caption_stays_on_its_line() {
        let caption = |format| Table::caption_as("a\n\\b", format);
        assert_eq!(caption(TableFormat::Latex).unwrap(), "% a \\textbackslash{}b\n");
        assert_eq!(caption(TableFormat::Markdown).unwrap(), "**a \\\\b**\n\n");
    }
}
