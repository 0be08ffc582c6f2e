//! The button that saves a table as CSV.

use std::rc::Rc;

use gridloom_present::Table;
use yew::prelude::*;

use crate::parts::card::CardHeader;
use crate::parts::download::save;

#[derive(PartialEq, Properties)]
pub struct CsvButtonProps {
    pub table: Rc<Table>,
    /// The indices of the rows, in the order in which they stand on screen.
    pub rows: Vec<usize>,
    pub caption: Option<AttrValue>,
}

#[component]
pub fn CsvButton(props: &CsvButtonProps) -> Html {
    let card_title = use_context::<CardHeader>().map(|header| header.title).unwrap_or_default();
    let caption = props.caption.as_deref().unwrap_or_default();
    let name = file_stem(&format!("{card_title} {caption}")) + ".csv";
    let title = format!("Download {name}");
    let table = Rc::clone(&props.table);
    let order = props.rows.clone();
    let onclick = move |_| {
        let rows = order.iter().map(|&index| table.rows[index].clone()).collect();
        save(&name, Table { headings: table.headings.clone(), rows }.to_csv().as_bytes());
    };
    html! { <button {title} {onclick}>{ "CSV" }</button> }
}

/// Makes the name of a file, without its extension, from a title.
pub fn file_stem(title: &str) -> String {
    let words = title.split(|letter: char| !letter.is_alphanumeric());
    let words: Vec<&str> = words.filter(|word| !word.is_empty()).collect();
    words.join("-").to_lowercase()
}
