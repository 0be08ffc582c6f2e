//! A sweep's means: lines with bands, bars with intervals, and heat maps.

use gridloom_base::Unit;
use gridloom_present::study::settings_where;
use gridloom_schema::Span;
use gridloom_schema::report::{Cell, Estimate, Gauge, Levels, SweepReport};

use crate::heat::{Heat, HeatAxis, Tile};
use crate::legend::{Entry, legend};
use crate::plot::{Axis, Plot, Scale};
use crate::{Anchor, Ink, Label, Rect, Scene, Shape};

/// With more lines than this, some readers could not tell their colours apart.
const MOST_LINES: usize = 8;
const MOST_BARS: usize = 400;
const MOST_HEAT_LEVELS: usize = 40;
/// Bars are this many pixels apart, from centre to centre.
const BAR_STEP: f64 = 20.0;
/// Strategies' names are mostly capitals, which are this much wider than usual text.
const CAPITALS_WIDTH: f64 = 1.15;
const WIDTH: f64 = 520.0;
/// The interval of two repeats is over six times their difference either way, and would flatten the means.
const FEWEST_FOR_INTERVAL: usize = 3;

/// A kind of chart.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Lines,
    Bars,
    Heat,
}

impl Kind {
    /// The kinds that suit a sweep, with the most telling one first.
    pub fn all_for(sweep: &SweepReport) -> Vec<Self> {
        let has_lines = sweep.strategies.len() <= MOST_LINES
            && sweep.axes.first().is_some_and(|axis| axis.labels.len() > 2);
        let has_heat = !sweep.axes.is_empty()
            && sweep.axes.iter().take(2).all(|axis| axis.labels.len() <= MOST_HEAT_LEVELS);
        let mut kinds = Vec::new();
        if has_lines {
            kinds.push(Self::Lines);
        }
        kinds.push(Self::Bars);
        if has_heat {
            kinds.push(Self::Heat);
        }
        kinds
    }

    /// Whether the chart shows all levels of the axis with this index. Any other axis is held at one level.
    pub fn shows(self, sweep: &SweepReport, axis: usize) -> bool {
        match self {
            Self::Lines => axis < 1,
            Self::Bars => sweep.axes[axis].is_compared,
            Self::Heat => axis < 2,
        }
    }

    /// One point for each combination of the held levels. Together their charts cover the sweep.
    pub fn held_points(self, sweep: &SweepReport) -> impl Iterator<Item = usize> {
        (0..sweep.point_count()).filter(move |&point| {
            let mut levels = sweep.levels(point).into_iter().enumerate();
            levels.all(|(axis, level)| level == 0 || !self.shows(sweep, axis))
        })
    }

    /// Whether the chart shows only one strategy, as a heat map of two settings does.
    pub fn needs_strategy(self, sweep: &SweepReport) -> bool {
        self == Self::Heat && sweep.axes.len() > 1
    }

    pub fn label(self) -> &'static str {
        match self {
            Self::Lines => "Lines",
            Self::Bars => "Bars",
            Self::Heat => "Heat map",
        }
    }
}

/// The part of a sweep that one chart shows.
pub struct Slice<'a> {
    pub sweep: &'a SweepReport,
    pub kind: Kind,
    pub metric: usize,
    /// The axes that are not shown are held at the levels of this point.
    pub point: usize,
    /// This matters only if the kind of chart needs a strategy.
    pub strategy: usize,
}

impl<'a> Slice<'a> {
    /// The charts of one kind that together show all of a sweep's means of one metric.
    pub fn covering(
        sweep: &'a SweepReport,
        kind: Kind,
        metric: usize,
    ) -> impl Iterator<Item = Self> {
        let strategies = if kind.needs_strategy(sweep) { sweep.strategies.len() } else { 1 };
        kind.held_points(sweep).flat_map(move |point| {
            (0..strategies).map(move |strategy| Self { sweep, kind, metric, point, strategy })
        })
    }

    pub fn has_point(&self, point: usize) -> bool {
        let levels = self.sweep.levels(point);
        let held = self.sweep.levels(self.point);
        (0..levels.len()).all(|axis| levels[axis] == held[axis] || self.shows(axis))
    }

    fn shows(&self, axis: usize) -> bool {
        self.kind.shows(self.sweep, axis)
    }

    pub fn cells(&self) -> impl Iterator<Item = &Cell> {
        self.sweep.cells.iter().filter(move |cell| {
            self.has_point(cell.point)
                && (cell.strategy == self.strategy || !self.kind.needs_strategy(self.sweep))
        })
    }

    fn estimates(&self) -> impl Iterator<Item = (&Cell, Estimate)> {
        self.cells().filter_map(|cell| Some((cell, cell.estimates[self.metric]?)))
    }

    fn gauge(&self) -> Gauge {
        self.sweep.gauge(self.metric)
    }

    /// Names the metric and all that is held fixed.
    fn title(&self) -> String {
        let mut parts = vec![self.gauge().label.to_owned()];
        if self.kind.needs_strategy(self.sweep)
            && let Some(strategy) = self.sweep.strategies.get(self.strategy)
        {
            parts.push(strategy.clone());
        }
        parts.push(settings_where(self.sweep, self.point, |axis| !self.shows(axis)));
        parts.retain(|part| !part.is_empty());
        parts.join(", ")
    }

    pub fn draw(&self) -> Scene<'static> {
        match self.kind {
            Kind::Lines => self.lines(),
            Kind::Bars => self.bars(),
            Kind::Heat => self.heat(),
        }
    }

    /// A line for each strategy along the first axis, in a band that shows its interval.
    fn lines(&self) -> Scene<'static> {
        let unit = self.gauge().unit;
        let (x, positions) = axis_of_levels(&self.sweep.axes[0]);
        let ends = self
            .estimates()
            .flat_map(|(_, estimate)| [low_end(estimate), high_end(estimate, unit)]);
        let y = Axis::new(&self.title(), Scale::of(unit), ends);

        let mut entries = Vec::new();
        let mut curves = Vec::new();
        for (strategy, name) in self.sweep.strategies.iter().enumerate() {
            entries.push(Entry::swatch(Ink::Series(strategy), name));
            curves.push(self.curve(strategy, &positions));
        }
        let mut plot = Plot::new(x, y, &entries, 0.0);
        // All the bands come first, so that none covers a line.
        for (strategy, curve) in curves.iter().enumerate() {
            let lower_edge = curve.iter().map(|&(x, estimate)| (x, low_end(estimate)));
            let upper_edge = curve.iter().map(|&(x, estimate)| (x, high_end(estimate, unit)));
            plot.polygon(lower_edge.chain(upper_edge.rev()), Ink::Band(strategy));
        }
        for (strategy, curve) in curves.iter().enumerate() {
            let means: Vec<_> = curve.iter().map(|&(x, estimate)| (x, estimate.mean)).collect();
            for &mean in &means {
                plot.dot(mean, 2.8, Ink::Series(strategy));
            }
            plot.line(means, Ink::Series(strategy), 2.0);
        }
        plot.finish(&self.title())
    }

    /// One strategy's estimates from left to right, each with the position of its level on the first axis.
    fn curve(&self, strategy: usize, positions: &[f64]) -> Vec<(f64, Estimate)> {
        let mut curve = Vec::new();
        for (cell, estimate) in self.estimates() {
            if cell.strategy == strategy {
                let level = self.sweep.levels(cell.point)[0];
                curve.push((positions[level], estimate));
            }
        }
        curve.sort_by(|(a, _), (b, _)| a.total_cmp(b));
        curve
    }

    /// A bar from zero for each cell, with the best one first.
    fn bars(&self) -> Scene<'static> {
        let unit = self.gauge().unit;
        let mut rows: Vec<_> = self.estimates().collect();
        rows.sort_by_key(|(_, estimate)| estimate.rank);
        rows.truncate(MOST_BARS);

        let widest_name = Label::widest(rows.iter().map(|(cell, _)| self.bar_name(cell)));
        let left = 16.0 + (CAPITALS_WIDTH * widest_name).min(200.0);
        let high_ends = rows.iter().map(|&(_, estimate)| high_end(estimate, unit));
        let largest = high_ends.fold(f64::MIN_POSITIVE, f64::max);
        let x = |value: f64| left + value / largest * (WIDTH - left - 92.0);

        let legend = legend(&[Entry::heading(self.title())], 6.0, WIDTH, 2.0);
        let mut shapes = legend.shapes;
        for (place, &(cell, estimate)) in rows.iter().enumerate() {
            let y = legend.height + 16.0 + place as f64 * BAR_STEP;
            let name = Label::shortened(&self.bar_name(cell), left - 10.0);
            shapes.push(Label::new(name, (left - 8.0, y), Anchor::End).inked(Ink::Text).into());

            let bar = Rect { left, top: y - 7.0, right: x(estimate.mean), bottom: y + 7.0 };
            let ink = if estimate.rank == 1 { Ink::Ramp(2) } else { Ink::Ramp(0) };
            shapes.push(Shape::Fill(bar, ink));

            let low = x(low_end(estimate));
            let high = x(high_end(estimate, unit));
            shapes.push(Shape::Line {
                points: vec![(low, y), (high, y)],
                ink: Ink::Text,
                width: 1.5,
            });
            let mean = self.gauge().show(estimate.mean);
            shapes.push(Label::new(mean, (high + 6.0, y), Anchor::Start).into());
        }
        let height = legend.height + 14.0 + rows.len() as f64 * BAR_STEP;
        Scene { width: WIDTH, height, title: self.title(), shapes }
    }

    /// Names only what sets a bar apart from the others.
    fn bar_name(&self, cell: &Cell) -> String {
        let strategy = &self.sweep.strategies[cell.strategy];
        let settings = settings_where(self.sweep, cell.point, |axis| self.shows(axis));
        if settings.is_empty() {
            strategy.clone()
        } else if self.sweep.strategies.len() > 1 {
            format!("{strategy} · {settings}")
        } else {
            settings
        }
    }

    /// The first axis runs across. The second runs down, or the strategies do if there is no second.
    fn heat(&self) -> Scene<'static> {
        /// This is just below the ramp's number of steps, so that the highest mean falls in the last step.
        const RAMP_SPAN: f64 = 5.999;
        let heat_axis =
            |levels: &Levels| HeatAxis { title: levels.name(), labels: levels.labels.clone() };
        let across = heat_axis(&self.sweep.axes[0]);
        let down = match self.sweep.axes.get(1) {
            Some(levels) => heat_axis(levels),
            None => HeatAxis { title: "Strategy".into(), labels: self.sweep.strategies.clone() },
        };
        let means = || self.estimates().map(|(_, estimate)| estimate.mean);
        let lowest = means().fold(f64::MAX, f64::min);
        let highest = means().fold(0.0, f64::max);

        let columns = across.labels.len();
        let blank = Tile { ink: Ink::Contrast(0), text: "–".into() };
        let mut tiles = vec![blank; down.labels.len() * columns];
        for (cell, Estimate { mean, .. }) in self.estimates() {
            let levels = self.sweep.levels(cell.point);
            let row = levels.get(1).copied().unwrap_or(cell.strategy);
            let step = ((mean - lowest) / (highest - lowest) * RAMP_SPAN) as usize;
            tiles[row * columns + levels[0]] =
                Tile { ink: Ink::Ramp(step), text: self.gauge().show(mean) };
        }
        let entries = vec![
            Entry::swatch(Ink::Ramp(0), "least"),
            Entry::swatch(Ink::Ramp(Ink::RAMP_STEPS - 1), "most"),
        ];
        let (scene, _) = Heat { title: self.title(), entries, across, down, tiles }.draw();
        scene
    }
}

fn drawn_margin(estimate: Estimate) -> f64 {
    estimate.margin.filter(|_| estimate.count >= FEWEST_FOR_INTERVAL).unwrap_or(0.0)
}

/// An interval is cut off at 0, as no metric is negative.
fn low_end(estimate: Estimate) -> f64 {
    (estimate.mean - drawn_margin(estimate)).max(0.0)
}

/// The interval of a share or a probability is cut off at 1.
fn high_end(estimate: Estimate, unit: Unit) -> f64 {
    let most = if matches!(unit, Unit::Share | Unit::Probability) { 1.0 } else { f64::INFINITY };
    (estimate.mean + drawn_margin(estimate)).min(most).max(estimate.mean)
}

/// Returns an axis for a varied setting, and where each level lies on it. The labels are the setting's values as
/// a scenario writes them. They are spaced to scale if all are numbers or all are durations, and evenly otherwise.
fn axis_of_levels(levels: &Levels) -> (Axis, Vec<f64>) {
    let labels = &levels.labels;
    let as_number = |label: &String| label.parse::<f64>().ok().filter(|number| number.is_finite());
    let as_seconds = |label: &String| label.parse().ok().map(Span::secs);
    let (scale, positions): (Scale, Vec<f64>) =
        if let Some(numbers) = labels.iter().map(as_number).collect() {
            (Scale::Number, numbers)
        } else if let Some(seconds) = labels.iter().map(as_seconds).collect() {
            (Scale::Duration, seconds)
        } else {
            (Scale::Names(labels.clone()), (0..labels.len()).map(|index| index as f64).collect())
        };
    (Axis::new(&levels.name(), scale, positions.clone()), positions)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn drawn(count: usize, unit: Unit) -> [f64; 2] {
        let estimate = Estimate {
            count,
            mean: 0.75,
            margin: Some(0.5),
            from_best: None,
            rank: 1,
            difference: None,
            difference_margin: None,
        };
        [low_end(estimate), high_end(estimate, unit)]
    }

    #[test]
    fn an_interval_needs_three_repeats_and_stays_within_its_units_range() {
        assert_eq!(drawn(2, Unit::Number), [0.75, 0.75]);
        assert_eq!(drawn(3, Unit::Number), [0.25, 1.25]);
        assert_eq!(drawn(3, Unit::Probability), [0.25, 1.0]);
    }
}
