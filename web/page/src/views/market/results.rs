//! The Market view's results: the strategies, the chosen one's schedule and spending, and the heat map.

use std::rc::Rc;

use gridloom_base::text::{counted, duration, number};
use gridloom_charts::market::{period, spending, timeline};
use gridloom_messages::{Query, Reply};
use gridloom_present::market;
use gridloom_schema::Named;
use gridloom_schema::report::{AnyReport, MarketReport};
use gridloom_schema::scenario::{Command, Market, Resource};
use gridloom_schema::view::{MarketView, TaskRun};
use yew::prelude::*;

use super::heat::Heat;
use crate::parts::canvas_chart::CanvasChart;
use crate::parts::card::{Card, headline};
use crate::parts::download::{Download, json_button};
use crate::parts::figure::figure;
use crate::parts::gantt::TooltipText;
use crate::parts::run::{Answer, Shown, SideRun, use_answer};
use crate::parts::table::{DataTable, as_table, text_table, use_charted};

/// Up to this many tasks times resources, the heat map is worked out unasked.
const QUICK_SIZE: u64 = 30_000;

#[derive(PartialEq, Properties)]
pub struct ResultsProps {
    pub shown: Rc<Shown>,
}

#[component]
pub fn Results(ResultsProps { shown }: &ResultsProps) -> Html {
    let AnyReport::Market(report) = &shown.report else { return Html::default() };
    let table = Rc::new(market::shortfall_table(report));
    let choice =
        use_charted("charted-market".into(), &report.bag.name, &table, market::best_run(report));
    let row = choice.row;
    let run = &report.runs[row];
    let actions = html! {
        <>
            <Download label="Tasks CSV" name={format!("tasks.{}.csv", run.strategy)}
                request={shown.question(Query::JobsCsv { row })} />
            { json_button(shown) }
        </>
    };
    let (curves, save) = figure(&spending(report), "spending", Vec::new());
    let spending_table = text_table(market::spending_table(run));
    let input = shown.input.clone().edited(|scenario| {
        scenario.command = Command::Heatmap;
        // The heat map depends on none of these, so it stays while they change.
        let defaults = Market::default();
        scenario.market.deadline = defaults.deadline;
        scenario.market.budget = defaults.budget;
        scenario.market.strategies = defaults.strategies;
    });
    let is_quick =
        u64::from(report.bag.tasks) * report.scenario.market.resources.len() as u64 <= QUICK_SIZE;
    html! {
        <>
            { headline(&report.bag.name, &market::summary(report)) }
            <Card title="Strategies" subtitle="Pick a row to chart it." {actions}><DataTable {table} {choice} /></Card>
            <Schedule shown={Rc::clone(shown)} {row} />
            <div class="pair">
                <Card title="Money spent" actions={save}>
                    { curves }
                    <div class="long">{ as_table(spending_table) }</div>
                </Card>
                <SideRun title="Deadline by budget" {input} {is_quick} render={heat_map} />
            </div>
        </>
    }
}

/// Returns the body and the buttons of the heat map's card.
fn heat_map(shown: Rc<Shown>) -> (Html, Html) {
    let buttons = json_button(&shown);
    (html! { <Heat {shown} /> }, buttons)
}

#[derive(PartialEq, Properties)]
struct ScheduleProps {
    shown: Rc<Shown>,
    row: usize,
}

/// A schedule with the report and the row that it belongs to, which stay on screen until the next schedule comes.
struct DrawnSchedule {
    report: MarketReport,
    view: MarketView,
    row: usize,
}

#[component]
fn Schedule(ScheduleProps { shown, row }: &ScheduleProps) -> Html {
    let drawn = use_mut_ref(|| None);
    let answer = use_answer(shown.question(Query::Market { row: *row }));
    if let Some(Answer { reply, is_current: true }) = answer
        && let AnyReport::Market(report) = &shown.report
        && let Reply::Market(view) = &*reply
    {
        let schedule =
            DrawnSchedule { report: MarketReport::clone(report), view: view.clone(), row: *row };
        drawn.replace(Some(Rc::new(schedule)));
    }
    let Some(drawn) = drawn.borrow().clone() else { return Html::default() };
    let subtitle = drawn.report.runs[drawn.row].strategy.name();
    let period = period(&drawn.report);
    let resources = drawn.report.scenario.market.resources.clone();
    let describe = move |run| tooltip_text(run, &resources);
    let draw = move |(width, time)| timeline(&drawn.report, &drawn.view, width, time);
    html! { <CanvasChart<TaskRun> title="Schedule" {subtitle} name="market" {period} {draw} {describe} /> }
}

fn tooltip_text(run: TaskRun, resources: &[Resource]) -> TooltipText {
    let tasks = if run.tasks == 1 {
        format!("Task {}", run.first_task)
    } else {
        counted(run.tasks, "task")
    };
    let resource = resources[run.resource as usize].label(run.resource as usize);
    TooltipText {
        heading: format!("{tasks} on {resource}, PE {}", run.pe),
        line: format!(
            "From {} to {}, for {}",
            duration(run.start),
            duration(run.finish),
            number(run.cost)
        ),
    }
}
