//! One choice of a search, as lines, as a scenario and as a link.

use std::rc::Rc;

use gridloom_messages::Request;
use gridloom_present::tuning;
use gridloom_schema::report::{Choice, TuningReport};
use gridloom_schema::scenario::Command;
use yew::prelude::*;

use crate::parts::card::Card;
use crate::parts::download::Download;
use crate::parts::form::{CopyLink, Editor};
use crate::parts::snippet::Snippet;
use crate::parts::table::DataTable;

pub fn takeaway_card(report: &TuningReport, choice: &Choice, editor: &Editor) -> Html {
    let subtitle = tuning::title(choice);
    if choice.lines.is_empty() {
        return html! {
            <Card title="Take it away" {subtitle}>
                <p class="caption">{ "These are the settings that you have." }</p>
            </Card>
        };
    }
    let is_cluster = report.scenario.command == Command::Cluster;
    let label = if is_cluster { "In slurm.conf" } else { "In a scenario" };
    let tuned = choice.scenario.clone();
    let save = Request::WriteScenario(tuned.clone().into());
    let run = editor.on(move |scenario, _| scenario.clone_from(&tuned));
    html! {
        <Card title="Take it away" {subtitle}>
            <div class="card-body instructions">
                <Snippet {label} text={choice.lines.join("\n")} />
                <div class="buttons">
                    <button class="primary" title="Leave tuning, and run it beside the baseline on the whole log"
                        onclick={run}>{ "Run it" }</button>
                    <Download label="Save scenario" name="tuned.toml" request={save} />
                    <CopyLink scenario={choice.scenario.clone()} />
                </div>
            </div>
            <DataTable table={Rc::new(tuning::metrics_table(choice))} caption="Beside the baseline" />
        </Card>
    }
}
