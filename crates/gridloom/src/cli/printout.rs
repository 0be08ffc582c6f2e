//! What a command prints: sentences and tables, which `--tables` can set apart.

use gridloom_present::{Fact, Table};
use gridloom_schema::files::TableFormat;

use super::table::{fact_list, text_table};

#[derive(Default)]
pub struct Printout {
    /// All of it, as the terminal shows it.
    whole: String,
    /// All of it but the tables and their captions.
    sentences: String,
    tables: Vec<CaptionedTable>,
}

struct CaptionedTable {
    /// It may be empty.
    caption: String,
    table: Table,
}

impl Printout {
    /// The most common answer: one line, and a table under it.
    pub fn of_table(title: &str, table: Table) -> Self {
        let mut printout = Self::from(format!("{title}\n"));
        printout.table(table);
        printout
    }

    /// Adds lines, each with its line end.
    pub fn text(&mut self, lines: &str) {
        self.whole += lines;
        self.sentences += lines;
    }

    /// Adds an empty line, unless nothing stands above it.
    pub fn gap(&mut self) {
        if !self.whole.is_empty() {
            self.whole.push('\n');
        }
    }

    /// Adds lines after a gap. If there are none, there is no gap either.
    pub fn paragraph(&mut self, lines: &str) {
        if !lines.is_empty() {
            self.gap();
            self.text(lines);
        }
    }

    /// Adds a table after a gap.
    pub fn table(&mut self, table: Table) {
        self.table_about("", table);
    }

    /// The sentences above a table say what it is about. Without them, it needs this caption.
    pub fn table_about(&mut self, caption: &str, table: Table) {
        self.gap();
        self.table_shown_as(&text_table(&table), caption, table);
    }

    /// Does as `table_about` does, and the terminal shows `heading` right above the table.
    pub fn table_under(&mut self, heading: &str, caption: &str, table: Table) {
        self.gap();
        self.table_shown_as(&format!("{heading}\n{}", text_table(&table)), caption, table);
    }

    /// Adds a table that the terminal shows in a layout of its own.
    pub fn table_shown_as(&mut self, lines: &str, caption: &str, table: Table) {
        self.whole += lines;
        self.tables.push(CaptionedTable { caption: caption.into(), table });
    }

    pub fn facts(&mut self, facts: &[Fact]) {
        let mut table = Table::new(["Fact", "Value"]);
        for (label, value) in facts {
            table.push(*label, [value]);
        }
        self.table_shown_as(&fact_list(facts), "", table);
    }

    pub fn whole(&self) -> &str {
        &self.whole
    }

    /// The tables alone, with an empty line between them.
    pub fn tables_as(&self, format: TableFormat) -> String {
        let mut written = Vec::new();
        for CaptionedTable { caption, table } in &self.tables {
            let caption = Table::caption_as(caption, format).filter(|_| !caption.is_empty());
            written.push(caption.unwrap_or_default() + &table.written_as(format));
        }
        written.join("\n")
    }

    /// All that `tables_as` leaves out.
    pub fn rest_beside(&self, format: TableFormat) -> String {
        let mut rest = self.sentences.clone();
        for (number, CaptionedTable { caption, .. }) in (1..).zip(&self.tables) {
            if !caption.is_empty() && Table::caption_as(caption, format).is_none() {
                rest += &format!("Table {number}: {caption}\n");
            }
        }
        if self.tables.is_empty() {
            rest += "This answer has no table for --tables.\n";
        }
        rest
    }
}

impl From<String> for Printout {
    fn from(lines: String) -> Self {
        Self { whole: lines.clone(), sentences: lines, tables: Vec::new() }
    }
}
