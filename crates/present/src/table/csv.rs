//! A table as a CSV file, in which words are quoted and figures are plain numbers.

use gridloom_base::spreadsheet::as_number_or_text;

use super::{Datum, Row, Table};

impl Table {
    pub fn to_csv(&self) -> String {
        let labels = self.headings.iter().flat_map(|heading| &heading.saved_as);
        let mut csv = line(labels.map(|label| quoted(label)));
        csv.extend(self.rows.iter().map(Row::to_csv));
        csv
    }
}

impl Row {
    /// One line of the file. A table that is too long to hold can be written a row at a time.
    pub fn to_csv(&self) -> String {
        line(self.all_cells().flat_map(|cell| &cell.data).map(field))
    }
}

fn line(fields: impl Iterator<Item = String>) -> String {
    fields.collect::<Vec<_>>().join(",") + "\n"
}

/// Spreadsheets have no infinity, so such a figure is left empty, as an undefined one is.
fn field(datum: &Datum) -> String {
    match datum {
        Datum::Words(words) => quoted(words),
        Datum::Number(Some(value)) if value.is_finite() => value.to_string(),
        Datum::Number(_) => String::new(),
    }
}

fn quoted(words: &str) -> String {
    format!("\"{}\"", as_number_or_text(words).replace('"', "\"\""))
}

#[cfg(test)]
mod tests {
    use gridloom_base::Unit;

    use crate::{Cell, Heading, Table};

    #[test]
    fn figures_are_plain_numbers_under_their_units() {
        let wait = Heading::with_unit("Wait", Unit::Seconds);
        let mut table = Table::new(["User".into(), "Jobs".into(), wait]);
        table.push("ann", [Cell::count(1_200), Cell::figure(Unit::Seconds, 16_980.5)]);
        table.push("bob", [Cell::count(0), Cell::figure(Unit::Seconds, None)]);
        assert_eq!(table.rows[0].cells, ["1,200", "4 h 43 min"]);
        assert_eq!(
            table.to_csv(),
            "\"User\",\"Jobs\",\"Wait (s)\"\n\"ann\",1200,16980.5\n\"bob\",0,\n"
        );
    }

    #[test]
    fn users_text_is_never_a_formula_or_a_second_field() {
        let mut table = Table::new(["=1+1", "Site"]);
        table.push("@cmd", ["a,\"b\""]);
        assert_eq!(table.to_csv(), "\"'=1+1\",\"Site\"\n\"'@cmd\",\"a,\"\"b\"\"\"\n");
    }
}
