use std::rc::Rc;

use gridloom_charts::Rect;
use gridloom_charts::optimize::{self, Objective};
use gridloom_present::{grid, optimization};
use gridloom_schema::Metric;
use gridloom_schema::report::{FrontPoint, Report, Standing};
use yew::prelude::*;

use crate::download::json_button;
use crate::figure::{Spot, figure};
use crate::gantt::Gantt;
use crate::parts::{Card, switch, warnings};
use crate::run::Shown;
use crate::views::grid::{Comparison, headline, jobs_read};

const CURVES: [(Objective, &str); 3] = [
    (Objective::Owa, "OWA"),
    (Objective::Makespan, "Makespan"),
    (Objective::MeanTurnaround, "Turnaround"),
];
const METRICS: &[Metric] = &[
    Metric::Owa,
    Metric::Makespan,
    Metric::MeanTurnaround,
    Metric::Utilization,
    Metric::MeanWait,
    Metric::MeanBoundedSlowdown,
    Metric::LowerBound,
];
const SPOT_REACH: f64 = 8.0;

#[derive(PartialEq, Properties)]
pub struct ResultsProps {
    pub shown: Rc<Shown>,
    pub restart: Callback<()>,
}

/// A point of the front is known by its standing, as its place changes while the search goes on.
#[derive(Clone, Copy, PartialEq)]
enum Charted {
    Run(usize),
    Point(Standing),
}

#[component]
pub fn Results(ResultsProps { shown, restart }: &ResultsProps) -> Html {
    let (charted, curve) = (use_state_eq(|| Charted::Run(0)), use_state_eq(|| Objective::Owa));
    let report @ Report { runs, optimization: Some(found), .. } = shown.grid() else {
        return Html::default();
    };
    let (row, point) = match *charted {
        Charted::Run(row @ 1..) => (row, None),
        Charted::Point(standing)
            if let Some(point) =
                found.front.iter().position(|point| point.believed == standing) =>
        {
            (runs.len() + point, Some(point))
        }
        _ => (0, Some(found.best)),
    };
    let chart = Callback::from(move |choice| charted.set(choice));
    let (convergence, save_convergence) =
        figure(&optimize::convergence(found, &runs[1..], *curve), "convergence", Vec::new());
    let curves = html! { <>{ switch(CURVES, *curve, &Callback::from(move |metric| curve.set(metric))) }{ save_convergence }</> };

    let (scene, places) = optimize::front(found, point);
    let spot = |(index, (place, front_point)): (usize, (_, &FrontPoint))| {
        let standing = front_point.believed;
        Spot {
            area: Rect::around(place, SPOT_REACH),
            label: format!("Point {index}: {}", outcome(front_point)),
            is_chosen: point == Some(index),
            onchoose: chart.reform(move |()| Charted::Point(standing)),
        }
    };
    let (front, save_front) = figure(
        &scene,
        "front",
        places.into_iter().zip(&found.front).enumerate().map(spot).collect(),
    );
    let about_point = point.map_or("Click a point to chart it.".into(), |index| {
        format!("Point {index}, on actual run times: {}.", outcome(&found.front[index]))
    });
    let actions = html! { <><button disabled={!shown.is_final} onclick={restart.reform(|_| ())}>{ "Run again" }</button>{ json_button(shown) }</> };
    html! {
        <>
            { headline(&report.workload, format!("{} · {}", grid::job_counts(&runs[0].counts), grid::summary(report))) }
            { warnings(&report.warnings) }
            <div class="pair">
                <Card title="Convergence" actions={curves}>{ convergence }<p class="caption">{ optimization::summary(found) }</p></Card>
                <Card title="Pareto front" subtitle="Click a point to chart it." actions={save_front}>{ front }<p class="caption">{ about_point }</p></Card>
            </div>
            <Card title="Against the heuristics" subtitle="All are scored on actual run times." {actions}>
                <Comparison shown={Rc::clone(shown)} {row} metrics={METRICS} onchoose={chart.reform(Charted::Run)} />
            </Card>
            <Gantt shown={Rc::clone(shown)} {row} />
            { jobs_read(&report.workload) }
        </>
    }
}

fn outcome(point: &FrontPoint) -> String {
    let [makespan, turnaround] = [Metric::Makespan, Metric::MeanTurnaround]
        .map(|metric| metric.show(point.run.metric(metric)));
    format!("makespan {makespan}, turnaround {turnaround}")
}
