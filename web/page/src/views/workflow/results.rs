//! The Workflow view's results: the strategies, the chosen one's schedule, and the trade-off curves.

use std::rc::Rc;

use gridloom_charts::workflow::tradeoff;
use gridloom_messages::Query;
use gridloom_present::workflow;
use gridloom_schema::report::AnyReport;
use gridloom_schema::scenario::{Command, Workflow};
use yew::prelude::*;

use super::faults::{Schedule, trouble_of};
use crate::parts::card::{Card, headline, warnings};
use crate::parts::download::Download;
use crate::parts::figure::figure;
use crate::parts::form::use_editor;
use crate::parts::run::{Shown, SideRun};
use crate::parts::table::{DataTable, as_table, text_table, use_charted};

/// Up to this many tasks and nodes, the curves are worked out unasked.
const QUICK_SIZE: u32 = 60;

#[derive(PartialEq, Properties)]
pub struct ResultsProps {
    pub shown: Rc<Shown>,
}

#[component]
pub fn Results(ResultsProps { shown }: &ResultsProps) -> Html {
    let editor = use_editor();
    let AnyReport::Workflow(report) = &shown.report else { return Html::default() };
    let table = Rc::new(workflow::run_table(report));
    // After a reload, the user's kills must be in sight again.
    let killed = editor.work.kills.as_ref().map(|kills| kills.strategy);
    let first = report.runs.iter().position(|run| Some(run.strategy) == killed);
    let first = first.unwrap_or_else(|| workflow::best_run(report));
    let choice = use_charted("charted-workflow".into(), &report.workflow.name, &table, first);
    let row = choice.row;
    let input = shown.input.clone().edited(|scenario| {
        scenario.command = Command::Tradeoff;
        // The curves do not depend on the target R, so they stay while it slides.
        scenario.workflow.reliability = Workflow::default().reliability;
    });
    let is_quick = report.workflow.tasks.max(report.nodes.len() as u32) <= QUICK_SIZE;
    let mut sentences = vec![workflow::summary(report) + "."];
    sentences.extend_from_slice(&report.workflow.notes);
    let json_request = shown.question(Query::ReplayJson(trouble_of(&editor, shown, row)));
    let save_json = html! { <Download label="JSON" name="report.json" request={json_request} /> };
    html! {
        <>
            { headline(&report.workflow.name, &sentences.join(" ")) }
            { warnings(&report.warnings) }
            <Card title="Strategies" subtitle="Pick a row to chart it." actions={save_json}>
                <DataTable {table} {choice} />
            </Card>
            <Schedule shown={Rc::clone(shown)} {row}>
                if report.can_fail {
                    <SideRun title="Makespan against reliability, as R varies" {input} {is_quick} render={curves} />
                }
            </Schedule>
        </>
    }
}

/// Returns the body and the buttons of the trade-off's card.
fn curves(shown: Rc<Shown>) -> (Html, Html) {
    let AnyReport::Tradeoff(report) = &shown.report else { return Default::default() };
    let (chart, save) = figure(&tradeoff(report), "tradeoff", Vec::new());
    let table = as_table(text_table(workflow::tradeoff_table(report)));
    (html! { <>{ chart }{ table }</> }, save)
}
