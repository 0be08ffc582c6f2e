//! Tables of results. Each can be saved, and explains its names.

mod charted;
mod order;
mod save;

use std::rc::Rc;

pub use charted::use_charted;
use gridloom_base::text::count;
use gridloom_present::{Cell, Heading, Table};
use order::Order;
use save::SaveButtons;
pub use save::file_stem;
use yew::prelude::*;

use crate::parts::card::CardButtons;
use crate::parts::form::shown;
use crate::parts::tooltip;

/// The row that is charted, in a table in which the user picks one.
#[derive(Clone, PartialEq)]
pub struct Choice {
    /// The name of the table's radio buttons, which no other table in the page may have.
    pub group: AttrValue,
    pub row: usize,
    pub onchoose: Callback<usize>,
}

#[derive(PartialEq, Properties)]
pub struct DataTableProps {
    pub table: Rc<Table>,
    /// A table that shares its card needs a caption, beside which its buttons then stand.
    #[prop_or_default]
    pub caption: Option<AttrValue>,
    /// The page shows no more rows than this. The CSV has them all.
    #[prop_or(500)]
    pub most_rows: usize,
    /// A table with a choice can also be sorted.
    #[prop_or_default]
    pub choice: Option<Choice>,
    /// The heading of a last column of buttons, and what makes the button of each row.
    #[prop_or_default]
    pub buttons: Option<(&'static str, Callback<usize, Html>)>,
    /// This callback gives what a click on each row does, if anything.
    #[prop_or_default]
    pub row_action: Option<Callback<usize, Option<Callback<MouseEvent>>>>,
    /// This takes the place of the buttons that save it, if only the worker has all the rows.
    #[prop_or_default]
    pub download: Option<Html>,
}

#[component]
pub fn DataTable(props: &DataTableProps) -> Html {
    let order = use_state(|| None::<Order>);
    let is_unfolded = use_state(|| false);
    let table = &props.table;
    let rows = Order::rows(order.as_ref(), table);
    let is_folded = |heading: &Heading| heading.is_minor && !*is_unfolded;

    // A table is one Tab stop, from which the arrow keys reach its other names.
    let tab_stop = table.headings.iter().position(|heading| !heading.summary.is_empty());
    let tab_stop = if props.choice.is_some() { Some(0) } else { tab_stop };
    let heading_cell = |(column, heading): (usize, &Heading)| {
        let tabindex = if tab_stop == Some(column) { "0" } else { "-1" };
        let label = if props.choice.is_some() {
            order::button(heading, tabindex, &order)
        } else {
            tooltip::term(&heading.label, &heading.summary, tabindex)
        };
        let direction = order.as_ref().and_then(|order| order.direction_of(heading));
        html! { <th scope="col" aria-sort={direction} hidden={is_folded(heading)}>{ label }</th> }
    };
    let body_row = |&index: &usize| {
        let row = &table.rows[index];
        let cells = html! {
            <>
                for (cell, heading) in row.cells.iter().zip(&table.headings[1..]) {
                    { data_cell(cell, heading, is_folded(heading)) }
                }
                if let Some((_, button)) = &props.buttons { <td>{ button.emit(index) }</td> }
            </>
        };
        let action = props.row_action.as_ref().and_then(|action| action.emit(index));
        match (&props.choice, action) {
            (Some(choice), _) => choosable_row(table, index, choice, cells),
            // The button lets the keyboard click the row.
            (None, Some(onclick)) => html! {
                <tr class="choosable" {onclick}>
                    <th scope="row"><button class="group-name">{ &row.name.text }</button></th>{ cells }
                </tr>
            },
            (None, None) => html! { <tr><th scope="row">{ name(&row.name) }</th>{ cells }</tr> },
        }
    };

    let toggle_folding = {
        let is_unfolded = is_unfolded.clone();
        move |_| is_unfolded.set(!*is_unfolded)
    };
    let buttons = html! {
        <>
            if table.headings.iter().any(|heading| heading.is_minor) {
                <button aria-pressed={is_unfolded.to_string()} onclick={toggle_folding}>{ "All metrics" }</button>
            }
            if let Some(download) = &props.download {
                { download.clone() }
            } else {
                <SaveButtons table={Rc::clone(table)} rows={rows.clone()} is_unfolded={*is_unfolded}
                    caption={props.caption.clone()} />
            }
        </>
    };
    html! {
        <>
            if let Some(caption) = &props.caption {
                <div class="table-caption"><h4>{ caption }</h4>{ buttons }</div>
            } else {
                <CardButtons>{ buttons }</CardButtons>
            }
            <div class="table-frame" tabindex={tab_stop.is_none().then_some("0")} onkeydown={tooltip::step_to_name}>
                <table aria-label={props.caption.clone()}>
                    <thead><tr>
                        { for table.headings.iter().enumerate().map(heading_cell) }
                        if let Some((heading, _)) = &props.buttons { <th scope="col">{ *heading }</th> }
                    </tr></thead>
                    <tbody>{ for rows.iter().take(props.most_rows).map(body_row) }</tbody>
                </table>
            </div>
            if rows.len() > props.most_rows { { first_rows_note(props.most_rows, rows.len()) } }
        </>
    }
}

pub fn first_rows_note(listed: usize, all: usize) -> Html {
    let [listed, all] = [listed, all].map(|rows| count(rows as u64));
    html! { <p class="table-note">{ format!("These are the first {listed} of {all}. The CSV has them all.") }</p> }
}

fn name(cell: &Cell) -> Html {
    tooltip::term(&cell.text, &cell.summary, "-1")
}

/// A folded cell stays in the page, as scripts read every metric from its attributes.
fn data_cell(cell: &Cell, heading: &Heading, is_folded: bool) -> Html {
    let value = heading.key.map(|_| shown(cell.value()));
    let title = (!cell.summary.is_empty()).then(|| cell.summary.clone());
    html! {
        <td class={classes!(cell.is_best.then_some("best"))} hidden={is_folded} {title}
            data-metric={heading.key} data-value={value}>
            <span>{ &cell.text }</span>
        </td>
    }
}

fn choosable_row(table: &Table, index: usize, choice: &Choice, cells: Html) -> Html {
    let strategy = &table.rows[index].name;
    let is_comparison = table.rows.len() > 1;
    let is_chosen = is_comparison && index == choice.row;
    html! {
        <tr class={classes!("choosable", is_chosen.then_some("chosen"))} data-strategy={strategy.text.clone()}
            onclick={choice.onchoose.reform(move |_| index)}>
            <th scope="row">
                if is_comparison {
                    <label data-explain={strategy.summary.clone()}>
                        <input type="radio" name={&choice.group} checked={is_chosen} />
                        <span class="term">{ &strategy.text }</span>
                    </label>
                } else {
                    { name(strategy) }
                }
            </th>
            { cells }
        </tr>
    }
}

/// Shows a table that has its card to itself.
pub fn text_table(table: Table) -> Html {
    html! { <DataTable table={Rc::new(table)} /> }
}

/// Folds the table of a chart's figures away under the chart.
pub fn as_table(table: Html) -> Html {
    html! { <details class="as-table"><summary>{ "As a table" }</summary>{ table }</details> }
}
