use std::rc::Rc;

use gridloom_base::text::{counted, duration, number};
use gridloom_charts::market::{period, spending, timeline};
use gridloom_present::market;
use gridloom_schema::Named;
use gridloom_schema::message::{Query, Reply};
use gridloom_schema::report::{AnyReport, MarketRun};
use gridloom_schema::scenario::{Command, Market};
use gridloom_schema::view::TaskRun;
use yew::prelude::*;

use super::heat::Heat;
use crate::canvas_chart::CanvasChart;
use crate::download::{Download, json_button};
use crate::figure::figure;
use crate::parts::{Card, as_table, headline, plain_table, run_table};
use crate::run::{Shown, SideRun, use_answer};

/// Up to this many tasks times resources, the heat map is worked out unasked.
const QUICK_SIZE: u64 = 30_000;

#[derive(PartialEq, Properties)]
pub struct ResultsProps {
    pub shown: Rc<Shown>,
}

#[component]
pub fn Results(ResultsProps { shown }: &ResultsProps) -> Html {
    let chosen = use_state_eq(|| 0_usize);
    let AnyReport::Market(report) = &shown.report else { return Html::default() };
    let row = if *chosen < report.runs.len() { *chosen } else { 0 };
    let table = run_table(
        &report.runs,
        MarketRun::COLUMNS,
        |run| (run.strategy.name(), run.strategy.summary()),
        (market::SHORTFALL_HEADING, &|run| market::shortfall(report, run)),
        row,
        &Callback::from(move |row| chosen.set(row)),
    );
    let actions = html! {
        <>
            <Download label="Tasks CSV" name={format!("tasks.{}.csv", report.runs[row].strategy)} request={shown.question(Query::JobsCsv { row })} />
            { json_button(shown) }
        </>
    };
    let (curves, save) = figure(&spending(report), "spending", Vec::new());
    let spent = report.runs[row]
        .spending
        .iter()
        .step_by(10)
        .map(|&(time, spent)| (duration(time), vec![number(spent)]));
    // The heat map depends on none of these, so it stays while they change.
    let input = shown.input.clone().edited(|scenario| {
        let Market { deadline, budget, strategies, .. } = Market::default();
        (scenario.command, scenario.market) =
            (Command::Heatmap, Market { deadline, budget, strategies, ..scenario.market.clone() });
    });
    let is_quick =
        u64::from(report.bag.tasks) * report.scenario.market.resources.len() as u64 <= QUICK_SIZE;
    html! {
        <>
            { headline(&report.bag.name, &market::summary(report)) }
            <Card title="Strategies" subtitle="Pick a row to chart it." {actions}>{ table }</Card>
            <Schedule shown={Rc::clone(shown)} {row} />
            <div class="pair">
                <Card title="Money spent" actions={save}>{ curves }{ as_table(plain_table(["By", report.runs[row].strategy.name()], spent)) }</Card>
                <SideRun title="Deadline by budget" {input} {is_quick} render={|shown: Rc<Shown>| (html! { <Heat shown={Rc::clone(&shown)} /> }, json_button(&shown))} />
            </div>
        </>
    }
}

#[derive(PartialEq, Properties)]
struct ScheduleProps {
    shown: Rc<Shown>,
    row: usize,
}

#[component]
fn Schedule(ScheduleProps { shown, row }: &ScheduleProps) -> Html {
    // A view is drawn with the report that it belongs to, until the next one comes.
    let drawn = use_mut_ref(|| None);
    if let Some((reply, true)) = use_answer(shown.question(Query::Market { row: *row }))
        && let (AnyReport::Market(report), Reply::Market(view)) = (&shown.report, &*reply)
    {
        drawn.replace(Some(Rc::new((report.clone(), view.clone(), *row))));
    }
    let Some(drawn) = drawn.borrow().clone() else { return Html::default() };
    let (subtitle, period, resources) = (
        drawn.0.runs[drawn.2].strategy.name(),
        period(&drawn.0),
        drawn.0.scenario.market.resources.clone(),
    );
    let describe = move |run: TaskRun| {
        let tasks = if run.tasks == 1 {
            format!("Task {}", run.first_task)
        } else {
            counted(run.tasks, "task")
        };
        [
            format!(
                "{tasks} on {}, PE {}",
                resources[run.resource as usize].label(run.resource as usize),
                run.pe
            ),
            format!(
                "From {} to {}, for {}",
                duration(run.start),
                duration(run.finish),
                number(run.cost)
            ),
        ]
    };
    html! { <CanvasChart<TaskRun> title="Schedule" {subtitle} name="market" {period} draw={move |(width, time)| timeline(&drawn.0, &drawn.1, width, time)} {describe} /> }
}
