//! The optimiser's results: its convergence, its Pareto front, and its best schedule beside the heuristics'.

use std::rc::Rc;

use gridloom_charts::optimize::{self, Objective};
use gridloom_present::{grid, optimization};
use gridloom_schema::Metric;
use gridloom_schema::report::{Report, Standing};
use yew::prelude::*;

use super::front::front_card;
use crate::parts::card::{Card, switch, warnings};
use crate::parts::download::json_button;
use crate::parts::figure::figure;
use crate::parts::gantt::Gantt;
use crate::parts::run::{Shown, use_grid};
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

#[derive(PartialEq, Properties)]
pub struct ResultsProps {
    pub shown: Rc<Shown>,
    pub restart: Callback<()>,
}

/// The schedule that the user has picked for the Gantt chart.
#[derive(Clone, Copy, PartialEq)]
enum Charted {
    /// A row of the table, where row 0 is the optimiser's best and the others are the heuristics.
    Run(usize),
    /// A point of the front is known by its standing, as its index changes while the search goes on.
    Point(Standing),
}

#[component]
pub fn Results(ResultsProps { shown, restart }: &ResultsProps) -> Html {
    let charted = use_state_eq(|| Charted::Run(0));
    let curve = use_state_eq(|| Objective::Owa);
    let grid = use_grid(shown);
    let Some(shown) = &grid else { return Html::default() };
    let report @ Report { runs, optimization: Some(found), .. } = &shown.report else {
        return Html::default();
    };
    // The points of the front have the rows after those of the runs.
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
    let set_charted = Callback::from(move |choice| charted.set(choice));

    let objective = *curve;
    let set_curve = Callback::from(move |objective| curve.set(objective));
    let (convergence, save_convergence) =
        figure(&optimize::convergence(found, &runs[1..], objective), "convergence", Vec::new());
    let convergence_actions =
        html! { <>{ switch(CURVES, objective, &set_curve) }{ save_convergence }</> };

    let actions = html! {
        <>
            <button disabled={!shown.is_final} onclick={restart.reform(|_| ())}>{ "Run again" }</button>
            { json_button(shown) }
        </>
    };
    html! {
        <>
            { headline(&report.workload, format!("{} · {}", grid::job_counts(&runs[0].counts), grid::summary(report))) }
            { warnings(&report.warnings) }
            <div class="pair">
                <Card title="Convergence" actions={convergence_actions}>
                    { convergence }
                    <p class="caption">{ optimization::summary(found) }</p>
                </Card>
                { front_card(found, point, &set_charted.reform(Charted::Point)) }
            </div>
            <Card title="Against the heuristics" subtitle="All are scored on actual run times." {actions}>
                <Comparison shown={Rc::clone(shown)} {row} metrics={METRICS}
                    onchoose={set_charted.reform(Charted::Run)} />
            </Card>
            <Gantt shown={Rc::clone(shown)} {row} />
            { jobs_read(&report.workload) }
        </>
    }
}
