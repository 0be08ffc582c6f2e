//! Tables of results.

use gridloom_present::Table;
use gridloom_schema::report::Column;
use yew::prelude::*;

/// Shows a table of text. Each row is its heading and its other cells.
pub fn plain_table<'a>(
    headings: impl IntoIterator<Item = &'a str>,
    rows: impl IntoIterator<Item = (String, Vec<String>)>,
) -> Html {
    html! {
        <div class="table-frame" tabindex="0">
            <table>
                <thead><tr>for heading in headings { <th scope="col">{ heading }</th> }</tr></thead>
                <tbody>
                    for (heading, cells) in rows {
                        <tr><th scope="row">{ heading }</th>for cell in cells { <td>{ cell }</td> }</tr>
                    }
                </tbody>
            </table>
        </div>
    }
}

/// Shows a table that the command line shows too.
pub fn text_table(Table { headings, rows }: Table) -> Html {
    let rows = rows.into_iter().map(|row| (row.name, row.cells));
    plain_table(headings.iter().map(String::as_str), rows)
}

/// Shows a table of runs, in which the user picks the one to chart.
///
/// `strategy_of` gives the name and the summary of a run's strategy. The last column holds words, and is given by
/// its heading and the function that writes its cells.
pub fn run_table<R>(
    runs: &[R],
    columns: &[Column<R>],
    strategy_of: fn(&R) -> (&'static str, &'static str),
    (last_heading, last_cell): (&'static str, &dyn Fn(&R) -> String),
    chosen: usize,
    onchoose: &Callback<usize>,
) -> Html {
    let row = |(index, run): (usize, &R)| {
        let (name, summary) = strategy_of(run);
        let is_chosen = index == chosen;
        html! {
            <tr class={classes!("choosable", is_chosen.then_some("chosen"))} data-strategy={name}
                onclick={onchoose.reform(move |_| index)}>
                <th scope="row" title={summary}>
                    <label><input type="radio" name={last_heading} checked={is_chosen} />{ name }</label>
                </th>
                for column in columns {
                    <td title={column.summary} data-metric={column.key} data-value={(column.value)(run).to_string()}>
                        { column.text(run) }
                    </td>
                }
                <td>{ last_cell(run) }</td>
            </tr>
        }
    };
    html! {
        <div class="table-frame" tabindex="0">
            <table>
                <thead><tr>
                    <th scope="col">{ "Strategy" }</th>
                    for column in columns { <th scope="col" title={column.summary}>{ column.label }</th> }
                    <th scope="col">{ last_heading }</th>
                </tr></thead>
                <tbody>{ for runs.iter().enumerate().map(row) }</tbody>
            </table>
        </div>
    }
}

/// Folds the table of a chart's figures away under the chart.
pub fn as_table(table: Html) -> Html {
    html! { <details class="as-table"><summary>{ "As a table" }</summary>{ table }</details> }
}
