//! A market's schedule, its spending, and two strategies over deadlines and budgets.

use gridloom_base::text;
use gridloom_present::market::{contrast_text, contrast_title};
use gridloom_schema::report::{Contrast, HeatCell, Heatmap, MarketReport};
use gridloom_schema::scenario::Resource;
use gridloom_schema::view::{MarketView, TaskRun};

use crate::axis::time_axis;
use crate::gantt::Extent;
use crate::heat::{Heat, HeatAxis, Tile};
use crate::legend::{Entry, legend};
use crate::plot::{Axis, Plot, ReferenceLine, Scale};
use crate::{Anchor, Chart, Ink, Label, Rect, Scene, Shape};

const LEAST_LANE_HEIGHT: f64 = 16.0;
const LANE_GAP: f64 = 4.0;
const PRICES_NAMED: usize = 10;
/// The differences, in percent, at which a cell's colour deepens.
const CONTRAST_STEPS: [f64; 3] = [0.05, 5.0, 25.0];

/// The span of time to chart. It reaches the deadline, unless that would squeeze every run into a corner.
pub fn period(report: &MarketReport) -> (f64, f64) {
    let deadline = report.scenario.market.deadline.secs();
    let last_finish = report.runs.iter().map(|run| run.time).fold(0.0, f64::max);
    let is_deadline_far = last_finish > 0.0 && deadline > 2.0 * last_finish;
    let end = if is_deadline_far { last_finish } else { deadline };
    (0.0, 1.01 * end)
}

/// The distinct prices for each MI, from the lowest up, spread over the ramp of colours.
struct PriceRamp {
    prices: Vec<f64>,
}

impl PriceRamp {
    fn new(resources: &[Resource]) -> Self {
        let mut prices: Vec<f64> = resources.iter().map(Resource::price_per_mi).collect();
        prices.sort_by(f64::total_cmp);
        prices.dedup();
        Self { prices }
    }

    fn ink(&self, price: f64) -> Ink {
        let cheaper = self.prices.partition_point(|&other| other < price);
        let last = (self.prices.len() - 1).max(1);
        Ink::Gradient((usize::from(u8::MAX) * cheaper / last) as u8)
    }

    /// Names each price or, if there are many, some from the lowest to the highest.
    fn entries(&self) -> Vec<Entry> {
        let count = self.prices.len().min(PRICES_NAMED);
        let mut entries = vec![Entry::heading("Price of 1,000 MI")];
        for place in 0..count {
            let price = self.prices[place * (self.prices.len() - 1) / (count - 1).max(1)];
            entries.push(Entry::swatch(self.ink(price), text::number(1_000.0 * price)));
        }
        entries
    }
}

/// Stacks a lane for each resource below `top`, with a height that follows its number of PEs.
fn lanes(resources: &[Resource], left: f64, right: f64, mut top: f64) -> Vec<Rect> {
    let total_pes: f64 = resources.iter().map(|resource| f64::from(resource.pes)).sum();
    let pe_height = (300.0 / total_pes).min(34.0);
    let mut lanes = Vec::new();
    for resource in resources {
        let bottom = top + (pe_height * f64::from(resource.pes)).max(LEAST_LANE_HEIGHT);
        lanes.push(Rect { left, top, right, bottom });
        top = bottom + LANE_GAP;
    }
    lanes
}

/// A lane for each resource, in which a task's colour shows the price of each MI.
pub fn timeline(
    report: &MarketReport,
    view: &MarketView,
    width: f64,
    time: Extent,
) -> Chart<TaskRun> {
    let resources = &report.scenario.market.resources;
    let ramp = PriceRamp::new(resources);
    let mut entries = ramp.entries();
    entries.push(Entry::swatch(Ink::Alarm, "deadline"));
    let left = if width < 560.0 { 72.0 } else { 116.0 };
    let right = width - 12.0;
    let legend = legend(&entries, left, right, 0.0);
    let mut shapes = legend.shapes;

    let lanes = lanes(resources, left, right, legend.height + 26.0);
    for (index, (resource, &lane)) in resources.iter().zip(&lanes).enumerate() {
        let name = Label::shortened(&resource.label(index), left - 12.0);
        let (_, middle) = lane.centre();
        shapes.push(Shape::Fill(lane, Ink::Idle));
        shapes.push(Label::new(name, (left - 8.0, middle), Anchor::End).heading().into());
    }
    let end_of_last_gap = lanes[lanes.len() - 1].bottom + LANE_GAP;
    let plot = Rect { bottom: end_of_last_gap - LANE_GAP, ..lanes[0] };
    shapes.extend(time_axis(time, plot));

    let x = |seconds: f64| left + time.share_of(seconds) * plot.width();
    let mut spots = Vec::new();
    let MarketView(runs) = view;
    for &run in runs {
        let lane = lanes[run.resource as usize];
        let resource = &resources[run.resource as usize];
        let y = |pe: u32| lane.top + lane.height() * f64::from(pe) / f64::from(resource.pes);
        let whole = Rect {
            left: x(run.start),
            top: y(run.pe),
            right: x(run.finish),
            bottom: y(run.pe + 1),
        };
        let Some(area) = whole.within(&lane) else { continue };
        let ink = ramp.ink(resource.price_per_mi());
        shapes.push(Shape::Fill(area.with_gap(), ink));
        let name = run.first_task.to_string();
        if run.tasks == 1 && area.holds(&name) {
            shapes.push(Label::on(ink, name, area.centre()).into());
        }
        spots.push((area, run));
    }

    let deadline = x(report.scenario.market.deadline.secs());
    if deadline <= right {
        let points = vec![(deadline, plot.top - 4.0), (deadline, plot.bottom + 4.0)];
        shapes.push(Shape::Line { points, ink: Ink::Alarm, width: 2.0 });
    }
    let scene =
        Scene { width, height: plot.bottom + 26.0, title: "Tasks by resource".into(), shapes };
    Chart { scene, plot, spots }
}

/// The money that each strategy has spent, against time.
pub fn spending(report: &MarketReport) -> Scene<'static> {
    let budget = report.scenario.market.budget;
    let most_spent = report.runs.iter().map(|run| run.cost).fold(0.0, f64::max);
    // A budget far above all spending would flatten the curves.
    let shows_budget = budget <= 3.0 * most_spent;
    let (start, end) = period(report);
    let x = Axis::new("Time", Scale::Duration, [start, end]);
    let y =
        Axis::new("Spent", Scale::Number, [0.0, if shows_budget { budget } else { most_spent }]);
    let mut entries = Vec::new();
    for run in &report.runs {
        entries.push(Entry::swatch(Ink::Series(run.strategy.index()), run.strategy.to_string()));
    }

    let mut plot = Plot::new(x, y, &entries, 44.0);
    if shows_budget {
        let line = ReferenceLine { value: budget, name: "Budget".into(), ink: Ink::FaintText };
        plot.reference_lines(vec![line]);
    }
    // The first run is drawn last, so that it lies on top.
    for run in report.runs.iter().rev() {
        let ink = Ink::Series(run.strategy.index());
        plot.line(run.spending.iter().copied(), ink, 2.0);
        plot.dot((run.time, run.cost), 3.5, ink);
    }
    plot.finish("Money spent over time")
}

/// Draws one strategy against another at each deadline and budget, and returns the area of each cell.
/// The cell nearest to the `present` deadline and budget, if those are given, is outlined.
pub fn heatmap(
    report: &Heatmap,
    contrast: Contrast,
    present: Option<(f64, f64)>,
) -> (Scene<'static>, Vec<Rect>) {
    let tile = |cell: &HeatCell| {
        let percent = contrast.percent(cell);
        let depth = CONTRAST_STEPS.partition_point(|&step| step <= percent.abs()) as i8;
        let ink = Ink::Contrast(depth * percent.signum() as i8);
        Tile { ink, text: contrast_text(contrast, cell) }
    };
    let budgets = report.budgets.iter().copied().map(text::number).collect();
    let deadlines = report.deadlines.iter().copied().map(text::duration).collect();
    let mut entries =
        vec![Entry::swatch(Ink::Contrast(-2), "less"), Entry::swatch(Ink::Contrast(2), "more")];
    let mut marked = None;
    if let Some((deadline, budget)) = present {
        let index = nearest(&report.deadlines, deadline) * report.budgets.len()
            + nearest(&report.budgets, budget);
        let cell = &report.cells[index];
        let is_exact = cell.deadline == deadline && cell.budget == budget;
        let name = if is_exact { "this run" } else { "nearest to this run" };
        entries.push(Entry::Frame(Ink::Text, name.into()));
        marked = Some(index);
    }
    let heat = Heat {
        title: contrast_title(contrast),
        entries,
        across: HeatAxis { title: "Budget".into(), labels: budgets },
        down: HeatAxis { title: "Deadline".into(), labels: deadlines },
        tiles: report.cells.iter().map(tile).collect(),
    };
    let (mut scene, areas) = heat.draw();
    scene.shapes.extend(marked.map(|index| Shape::Outline(areas[index], Ink::Text)));
    (scene, areas)
}

/// The place of the step of an axis that is nearest to a value, by their ratio.
fn nearest(steps: &[f64], value: f64) -> usize {
    let ratio = |&place: &usize| (steps[place] / value).max(value / steps[place]);
    (0..steps.len()).min_by(|a, b| ratio(a).total_cmp(&ratio(b))).unwrap_or(0)
}
