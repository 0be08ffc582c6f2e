//! The buttons that save a table as Markdown, LaTeX or CSV.

use std::rc::Rc;

use gridloom_present::{Row, Table};
use gridloom_schema::files::TableFormat;
use yew::prelude::*;

use crate::parts::card::CardHeader;
use crate::parts::download::save;

const BUTTONS: [(TableFormat, &str); 3] =
    [(TableFormat::Markdown, "Markdown"), (TableFormat::Latex, "LaTeX"), (TableFormat::Csv, "CSV")];

#[derive(Clone, PartialEq, Properties)]
pub struct SaveButtonsProps {
    pub table: Rc<Table>,
    /// The indices of the rows, in the order in which they stand on screen.
    pub rows: Vec<usize>,
    /// Whether the minor columns are on screen.
    pub is_unfolded: bool,
    pub caption: Option<AttrValue>,
}

#[component]
pub fn SaveButtons(props: &SaveButtonsProps) -> Html {
    let card_title = use_context::<CardHeader>().map(|header| header.title).unwrap_or_default();
    let caption = props.caption.as_deref().unwrap_or_default();
    let stem = file_stem(&format!("{card_title} {caption}"));
    let button = |(format, label): (TableFormat, &'static str)| {
        let name = format!("{stem}.{}", format.extension());
        let title = format!("Download {name}");
        let props = props.clone();
        let onclick =
            move |_| save(&name, saved_table(&props, format).written_as(format).as_bytes());
        html! { <button {title} {onclick}>{ label }</button> }
    };
    BUTTONS.into_iter().map(button).collect()
}

/// A CSV file has every column. A table for a document has those on screen, as all would not fit a page.
fn saved_table(props: &SaveButtonsProps, format: TableFormat) -> Table {
    let source = &props.table;
    let mut table = Table::new([source.headings[0].clone()]);
    let rows = || props.rows.iter().map(|&index| &source.rows[index]);
    table.rows.extend(rows().map(|row| Row { name: row.name.clone(), cells: Vec::new() }));
    for (column, heading) in source.headings[1..].iter().enumerate() {
        if format == TableFormat::Csv || props.is_unfolded || !heading.is_minor {
            table.push_column(heading.clone(), rows().map(|row| row.cells[column].clone()));
        }
    }
    table
}

/// Makes the name of a file, without its extension, from a title.
pub fn file_stem(title: &str) -> String {
    let words = title.split(|letter: char| !letter.is_alphanumeric());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    words.join("-").to_lowercase()
}
