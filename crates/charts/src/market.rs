//! A market's schedule, its spending, and two strategies over deadlines and budgets.

use gridloom_base::text;
use gridloom_present::market::{contrast_text, contrast_title};
use gridloom_schema::report::{Contrast, HeatCell, Heatmap, MarketReport};
use gridloom_schema::view::{MarketView, TaskRun};

use crate::axis::time_axis;
use crate::gantt::Extent;
use crate::heat::Heat;
use crate::legend::{Entry, legend};
use crate::plot::{Axis, Plot, Scale};
use crate::{Anchor, Chart, Ink, Label, Rect, Scene, Shape};

const LEAST_LANE_HEIGHT: f64 = 16.0;
const LANE_GAP: f64 = 4.0;
/// The differences, in percent, at which a cell's colour deepens.
const CONTRAST_STEPS: [f64; 3] = [0.05, 5.0, 25.0];

/// Up to the deadline, unless that would squeeze every run into a corner.
pub fn period(report: &MarketReport) -> (f64, f64) {
    let (deadline, last) = (
        report.scenario.market.deadline.secs(),
        report.runs.iter().map(|run| run.time).fold(0.0, f64::max),
    );
    (0.0, 1.01 * if last > 0.0 && deadline > 2.0 * last { last } else { deadline })
}

/// A lane for each resource, in which a darker task costs more for each MI.
pub fn timeline(
    report: &MarketReport,
    view: &MarketView,
    width: f64,
    time: Extent,
) -> Chart<TaskRun> {
    let resources = &report.scenario.market.resources;
    let mut prices: Vec<f64> = resources.iter().map(|resource| resource.price_per_mi()).collect();
    prices.sort_by(f64::total_cmp);
    prices.dedup();
    let ink_of = |price: f64| {
        Ink::Ramp(5 * prices.partition_point(|&other| other < price) / (prices.len() - 1).max(1))
    };
    let mut entries: Vec<Entry> =
        prices.iter().map(|&price| (Some(ink_of(price)), text::number(1_000.0 * price))).collect();
    entries.dedup_by_key(|entry| entry.0);
    entries.insert(0, (None, "Price of 1,000 MI, from".into()));
    entries.push((Some(Ink::Alarm), "deadline".into()));
    let (left, right) = (if width < 560.0 { 72.0 } else { 116.0 }, width - 12.0);
    let (mut shapes, legend_height) = legend(&entries, left, right, 0.0);

    let per_pe =
        (300.0 / resources.iter().map(|resource| f64::from(resource.pes)).sum::<f64>()).min(34.0);
    let mut top = legend_height + 26.0;
    let mut lanes = Vec::new();
    for (index, resource) in resources.iter().enumerate() {
        let lane = Rect {
            left,
            top,
            right,
            bottom: top + (per_pe * f64::from(resource.pes)).max(LEAST_LANE_HEIGHT),
        };
        let name = Label::new(
            Label::shortened(&resource.label(index), left - 12.0),
            (left - 8.0, lane.centre().1),
            Anchor::End,
        );
        shapes.extend([Shape::Fill(lane, Ink::Idle), name.heading().into()]);
        lanes.push(lane);
        top = lane.bottom + LANE_GAP;
    }
    let plot = Rect { top: lanes[0].top, bottom: top - LANE_GAP, ..lanes[0] };
    shapes.extend(time_axis(time, plot));

    let x = |at: f64| left + time.share_of(at) * plot.width();
    let mut spots = Vec::new();
    for &run in &view.0 {
        let (lane, resource) = (lanes[run.resource as usize], &resources[run.resource as usize]);
        let y = |pe: u32| lane.top + lane.height() * f64::from(pe) / f64::from(resource.pes);
        let Some(area) = Rect {
            left: x(run.start),
            top: y(run.pe),
            right: x(run.finish),
            bottom: y(run.pe + 1),
        }
        .within(&lane) else {
            continue;
        };
        let (ink, name) = (ink_of(resource.price_per_mi()), run.first_task.to_string());
        shapes.push(Shape::Fill(area.parted(), ink));
        if run.tasks == 1 && area.holds(&name) {
            shapes.push(
                Label { ink: ink.contrast(), ..Label::new(name, area.centre(), Anchor::Middle) }
                    .into(),
            );
        }
        spots.push((area, run));
    }
    let deadline = x(report.scenario.market.deadline.secs());
    shapes.extend((deadline <= right).then(|| Shape::Line {
        points: vec![(deadline, plot.top - 4.0), (deadline, plot.bottom + 4.0)],
        ink: Ink::Alarm,
        width: 2.0,
    }));
    Chart {
        scene: Scene {
            width,
            height: plot.bottom + 26.0,
            title: "Tasks by resource".into(),
            shapes,
        },
        plot,
        spots,
    }
}

pub fn spending(report: &MarketReport) -> Scene<'static> {
    let most = report.runs.iter().map(|run| run.cost).fold(0.0, f64::max);
    let budget = Some(report.scenario.market.budget).filter(|&budget| budget <= 3.0 * most);
    let entries: Vec<Entry> = report
        .runs
        .iter()
        .map(|run| (Some(Ink::Series(run.strategy.index())), run.strategy.to_string()))
        .collect();
    let mut plot = Plot::new(
        Axis::new("Time", Scale::Duration, <[f64; 2]>::from(period(report))),
        Axis::new("Spent", Scale::Number, [0.0, budget.unwrap_or(most)]),
        &entries,
        44.0,
    );
    plot.levels(
        budget.map(|budget| (budget, "Budget".into(), Ink::FaintText)).into_iter().collect(),
    );
    for run in report.runs.iter().rev() {
        plot.line(run.spending.iter().copied(), Ink::Series(run.strategy.index()), 2.0);
        plot.dot((run.time, run.cost), 3.5, Ink::Series(run.strategy.index()));
    }
    plot.finish("Money spent over time")
}

/// With where each cell is.
pub fn heatmap(report: &Heatmap, contrast: Contrast) -> (Scene<'static>, Vec<Rect>) {
    let cell = |cell: &HeatCell| {
        let percent = contrast.percent(cell);
        (
            Ink::Contrast(
                CONTRAST_STEPS.partition_point(|&step| step <= percent.abs()) as i8
                    * percent.signum() as i8,
            ),
            contrast_text(contrast, cell),
        )
    };
    Heat {
        title: contrast_title(contrast),
        entries: vec![
            (Some(Ink::Contrast(-2)), "less".into()),
            (Some(Ink::Contrast(2)), "more".into()),
        ],
        across: (
            "Budget".into(),
            report.budgets.iter().map(|&budget| text::number(budget)).collect(),
        ),
        down: (
            "Deadline".into(),
            report.deadlines.iter().map(|&deadline| text::duration(deadline)).collect(),
        ),
        cells: report.cells.iter().map(cell).collect(),
    }
    .draw()
}
