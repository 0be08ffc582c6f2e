//! The Pareto front, on which the user picks the point to chart.

use gridloom_base::text::exact_duration;
use gridloom_charts::optimize::{front, point_near};
use gridloom_schema::Metric;
use gridloom_schema::report::{FrontPoint, Optimization, Standing};
use yew::prelude::*;

use crate::parts::card::Card;
use crate::parts::figure::clickable_figure;
use crate::parts::form::{Look, MenuOption, Select};

/// A point is chosen by its standing, as its index changes while the search goes on.
pub fn front_card(
    found: &Optimization,
    chosen: Option<usize>,
    onchoose: &Callback<Standing>,
) -> Html {
    let standings: Vec<Standing> = found.front.iter().map(|point| point.believed).collect();
    let onchoose = onchoose.clone();
    let choose = Callback::from(move |index: Option<usize>| {
        if let Some(&standing) = index.and_then(|index| standings.get(index)) {
            onchoose.emit(standing);
        }
    });
    let (scene, places) = front(found, chosen);
    let onclick = choose.reform(move |click| point_near(&places, click, chosen));
    let (chart, actions) = clickable_figure(&scene, "front", &onclick);

    let count = found.front.len();
    let previous = chosen.map_or(Some(count - 1), |index| index.checked_sub(1));
    let next = chosen.map_or(Some(0), |index| (index + 1 < count).then_some(index + 1));
    let mut options: Vec<_> =
        (0..count).map(|index| MenuOption::plain(format!("Point {index}"))).collect();
    if chosen.is_none() {
        options.push(MenuOption::plain("No point"));
    }
    let caption = match chosen {
        Some(index) => {
            format!("Point {index}, on actual run times: {}.", outcome(&found.front[index]))
        }
        None => "A heuristic is charted.".into(),
    };
    html! {
        <Card title="Pareto front" subtitle="Click near a point to chart it." {actions}>
            { chart }
            <div class="pickers">
                <button disabled={previous.is_none()} onclick={choose.reform(move |_| previous)}>
                    { "Previous point" }
                </button>
                <Select label="Charted point" look={Look::Bare} {options} chosen={chosen.unwrap_or(count)}
                    onchoose={choose.reform(Some)} />
                <button disabled={next.is_none()} onclick={choose.reform(move |_| next)}>{ "Next point" }</button>
            </div>
            <p class="caption" aria-live="polite">{ caption }</p>
        </Card>
    }
}

/// Neighbours on a front can be seconds apart in a run of days, so their figures keep every unit.
fn outcome(point: &FrontPoint) -> String {
    let show = |metric: Metric| point.run.metric(metric).map_or_else(|| "–".into(), exact_duration);
    format!("makespan {}, turnaround {}", show(Metric::Makespan), show(Metric::MeanTurnaround))
}
