//! The settings that say how a log is to be read.

use gridloom_schema::scenario::{Arrival, Join};
use yew::prelude::*;

use crate::parts::form::{Editor, Look, More, TextField, bind, typing};

const COLUMNS_HINT: &str = "Such as procs=processors_req, estimate=time_limit:min. \
    Jobs read lists the column that each field has now.";

pub fn reading_fields(editor: &Editor) -> Html {
    let workload = &editor.scenario.workload;
    if workload.generator.is_some() {
        return Html::default();
    }
    let in_use = workload.zone.is_some()
        || workload.arrival != Arrival::default()
        || workload.join != Join::default()
        || !workload.columns.is_empty();
    let set_columns = editor.on(|scenario, columns| scenario.workload.columns = columns);
    html! {
        <More title="How it is read" {in_use}>
            { bind!(editor, workload.zone)
                .field_or("the log's", "Time zone", "", "The zone of the log's dates, such as Europe/Berlin.") }
            { bind!(editor, workload.arrival).menu("Arrival") }
            if workload.traces.len() > 1 { { bind!(editor, workload.join).menu("Join as one log") } }
            <TextField look={Look::Above} label="Columns and units" value={workload.columns.join(", ")}
                hint={COLUMNS_HINT} setting="workload.columns" ontype={typing(read_columns, set_columns)} />
        </More>
    }
}

/// An empty name is kept, as it stands for a column that is not read.
fn read_columns(text: &str) -> Result<Vec<String>, String> {
    let text = text.trim_end_matches([',', ' ']);
    if text.is_empty() {
        return Ok(Vec::new());
    }
    Ok(text.split(',').map(|name| name.trim().into()).collect())
}
