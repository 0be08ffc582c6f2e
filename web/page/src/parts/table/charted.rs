//! Remembers which run of a table is charted, from one result to the next.

use gridloom_present::Table;
use yew::prelude::*;

use super::Choice;
use crate::state::Charted;

/// Returns the choice of a table of runs, which opens on the row `best`. `subject` names what the runs are of.
#[hook]
pub fn use_charted(group: String, subject: &str, table: &Table, best: usize) -> Choice {
    let charted = use_mut_ref(Charted::default);
    let redraw = use_force_update();
    let names = table.rows.iter().map(|row| row.name.text.clone()).collect();
    let row = charted.borrow_mut().follow(subject, names, best);
    let onchoose = Callback::from(move |row| {
        charted.borrow_mut().pick(row);
        redraw.force_update();
    });
    Choice { group: group.into(), row, onchoose }
}
