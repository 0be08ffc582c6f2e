//! The order of a table's rows, which a click on a heading sets.

use std::cmp::Ordering;

use gridloom_base::Better;
use gridloom_present::{Cell, Heading, Table};
use yew::prelude::*;

#[derive(Clone, PartialEq)]
pub struct Order {
    /// The column is known by its label, as a later result may have other columns.
    label: String,
    is_descending: bool,
}

impl Order {
    /// The first click puts the best first, and the next turns it round.
    fn after_click(order: Option<&Self>, heading: &Heading) -> Self {
        let is_descending = match order {
            Some(order) if order.label == heading.label => !order.is_descending,
            _ => heading.better == Better::Higher,
        };
        Self { label: heading.label.clone(), is_descending }
    }

    /// Returns the heading's value of `aria-sort`.
    pub fn direction_of(&self, heading: &Heading) -> Option<&'static str> {
        let direction = if self.is_descending { "descending" } else { "ascending" };
        (self.label == heading.label).then_some(direction)
    }

    /// Returns the indices of the rows, as they are to stand.
    pub fn rows(order: Option<&Self>, table: &Table) -> Vec<usize> {
        let mut rows: Vec<usize> = (0..table.rows.len()).collect();
        if let Some(order) = order
            && let Some(column) =
                table.headings.iter().position(|heading| heading.label == order.label)
        {
            let cells: Vec<&Cell> =
                table.rows.iter().filter_map(|row| row.all_cells().nth(column)).collect();
            rows.sort_by(|&a, &b| order.compare(cells[a], cells[b]));
        }
        rows
    }

    fn compare(&self, a: &Cell, b: &Cell) -> Ordering {
        let (a, b) = if self.is_descending { (b, a) } else { (a, b) };
        let number = |cell: &Cell| cell.value().unwrap_or(f64::MAX);
        number(a).total_cmp(&number(b)).then_with(|| a.text.cmp(&b.text))
    }
}

/// Shows a heading as the button that sorts by it.
pub fn button(
    heading: &Heading,
    tabindex: &'static str,
    order: &UseStateHandle<Option<Order>>,
) -> Html {
    let next = Order::after_click(order.as_ref(), heading);
    let order = order.setter();
    let summary = (!heading.summary.is_empty()).then(|| heading.summary.clone());
    html! {
        <button class={classes!(summary.is_some().then_some("term"))} {tabindex} data-explain={summary.clone()}
            onclick={move |_| order.set(Some(next.clone()))}>{ &heading.label }</button>
    }
}
