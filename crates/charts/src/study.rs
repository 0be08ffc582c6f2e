//! A sweep's means: lines with bands, bars with intervals, and heat maps.

use gridloom_present::study::settings_where;
use gridloom_schema::Span;
use gridloom_schema::report::{Cell, Estimate, Gauge, Levels, SweepReport};

use crate::heat::Heat;
use crate::legend::legend;
use crate::plot::{Axis, Plot, Scale};
use crate::{Anchor, Ink, Label, Rect, Scene, Shape};

/// There are no more colours than this that all can tell apart.
const MOST_LINES: usize = 8;
const MOST_BARS: usize = 400;
const MOST_HEAT_LEVELS: usize = 40;
const BAR_STEP: f64 = 20.0;
/// Strategies' names are mostly capitals, which are this much wider than usual text.
const CAPITALS: f64 = 1.15;
const WIDTH: f64 = 520.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Lines,
    Bars,
    Heat,
}

impl Kind {
    /// Those that suit a sweep, the most telling first.
    pub fn all_for(sweep: &SweepReport) -> Vec<Self> {
        let has_lines = sweep.strategies.len() <= MOST_LINES
            && sweep.axes.first().is_some_and(|axis| axis.labels.len() > 2);
        let has_heat = !sweep.axes.is_empty()
            && sweep.axes.iter().take(2).all(|axis| axis.labels.len() <= MOST_HEAT_LEVELS);
        has_lines
            .then_some(Self::Lines)
            .into_iter()
            .chain([Self::Bars])
            .chain(has_heat.then_some(Self::Heat))
            .collect()
    }

    /// Whether it shows all levels of the axis at this place. Any other axis is held at one level.
    pub fn shows(self, sweep: &SweepReport, axis: usize) -> bool {
        match self {
            Self::Lines => axis < 1,
            Self::Bars => sweep.axes[axis].is_compared,
            Self::Heat => axis < 2,
        }
    }

    /// A point for each combination of the levels that it holds.
    pub fn held_points(self, sweep: &SweepReport) -> impl Iterator<Item = usize> {
        (0..sweep.point_count()).filter(move |&point| {
            let mut levels = sweep.levels(point).into_iter().enumerate();
            levels.all(|(axis, level)| level == 0 || !self.shows(sweep, axis))
        })
    }

    /// A map of two settings is of one strategy.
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

pub struct Slice<'a> {
    pub sweep: &'a SweepReport,
    pub kind: Kind,
    pub metric: usize,
    /// It gives the levels of the axes that are not shown.
    pub point: usize,
    pub strategy: usize,
}

impl Slice<'_> {
    pub fn has_point(&self, point: usize) -> bool {
        let pairs = self.sweep.levels(point).into_iter().zip(self.sweep.levels(self.point));
        pairs.enumerate().all(|(axis, (level, held))| level == held || self.shows(axis))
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

    fn title(&self) -> String {
        let strategy = self
            .sweep
            .strategies
            .get(self.strategy)
            .filter(|_| self.kind.needs_strategy(self.sweep))
            .cloned();
        let parts = [
            self.gauge().label.into(),
            strategy.unwrap_or_default(),
            settings_where(self.sweep, self.point, |axis| !self.shows(axis)),
        ];
        parts.into_iter().filter(|part| !part.is_empty()).collect::<Vec<_>>().join(", ")
    }

    pub fn draw(&self) -> Scene<'static> {
        match self.kind {
            Kind::Lines => self.lines(),
            Kind::Bars => self.bars(),
            Kind::Heat => self.heat(),
        }
    }

    fn lines(&self) -> Scene<'static> {
        let (axis, places) = across(&self.sweep.axes[0]);
        let scale = Scale::of(self.gauge().unit);
        let y = Axis::new(
            &self.title(),
            scale,
            self.estimates().flat_map(|(_, estimate)| ends(estimate)),
        );
        let entries: Vec<_> = self
            .sweep
            .strategies
            .iter()
            .enumerate()
            .map(|(index, name)| (Some(Ink::Series(index)), name.clone()))
            .collect();
        let mut plot = Plot::new(axis, y, &entries, 0.0);
        let curve = |strategy: usize| {
            let mut points: Vec<_> = self
                .estimates()
                .filter(|(cell, _)| cell.strategy == strategy)
                .map(|(cell, estimate)| (places[self.sweep.levels(cell.point)[0]], estimate))
                .collect();
            points.sort_by(|a, b| a.0.total_cmp(&b.0));
            points
        };
        for strategy in 0..entries.len() {
            let (points, edge) = (curve(strategy), |side: usize| {
                move |&(x, estimate): &(f64, Estimate)| (x, ends(estimate)[side])
            });
            let outline = points
                .iter()
                .map(edge(0))
                .chain(points.iter().rev().map(edge(1)))
                .map(|point| plot.at(point))
                .collect();
            plot.shapes.push(Shape::Area { points: outline, ink: Ink::Band(strategy) });
        }
        for strategy in 0..entries.len() {
            let means: Vec<_> =
                curve(strategy).into_iter().map(|(x, estimate)| (x, estimate.mean)).collect();
            means.iter().for_each(|&point| plot.dot(point, 2.8, Ink::Series(strategy)));
            plot.line(means, Ink::Series(strategy), 2.0);
        }
        plot.finish(&self.title())
    }

    /// Best first, from zero.
    fn bars(&self) -> Scene<'static> {
        let mut rows: Vec<_> = self.estimates().collect();
        rows.sort_by_key(|(_, estimate)| estimate.rank);
        rows.truncate(MOST_BARS);
        let name = |cell: &Cell| {
            let strategy = &self.sweep.strategies[cell.strategy];
            let settings = settings_where(self.sweep, cell.point, |axis| self.shows(axis));
            if settings.is_empty() {
                strategy.clone()
            } else if self.sweep.strategies.len() > 1 {
                format!("{strategy} · {settings}")
            } else {
                settings
            }
        };
        let left = 16.0
            + rows
                .iter()
                .map(|(cell, _)| CAPITALS * Label::width_of(&name(cell)))
                .fold(0.0, f64::max)
                .min(200.0);
        let most =
            rows.iter().map(|&(_, estimate)| ends(estimate)[1]).fold(f64::MIN_POSITIVE, f64::max);
        let x = |value: f64| left + value / most * (WIDTH - left - 92.0);
        let (mut shapes, top) = legend(&[(None, self.title())], 6.0, WIDTH, 2.0);
        for (place, &(cell, estimate)) in (0..).map(f64::from).zip(&rows) {
            let (y, [low, high]) = (top + 16.0 + place * BAR_STEP, ends(estimate).map(x));
            shapes.extend([
                Label {
                    ink: Ink::Text,
                    ..Label::new(
                        Label::shortened(&name(cell), left - 10.0),
                        (left - 8.0, y),
                        Anchor::End,
                    )
                }
                .into(),
                Shape::Fill(
                    Rect { left, top: y - 7.0, right: x(estimate.mean), bottom: y + 7.0 },
                    Ink::Ramp(if estimate.rank == 1 { 2 } else { 0 }),
                ),
                Shape::Line { points: vec![(low, y), (high, y)], ink: Ink::Text, width: 1.5 },
                Label::new(self.gauge().show(estimate.mean), (high + 6.0, y), Anchor::Start).into(),
            ]);
        }
        Scene {
            width: WIDTH,
            height: top + 14.0 + rows.len() as f64 * BAR_STEP,
            title: self.title(),
            shapes,
        }
    }

    fn heat(&self) -> Scene<'static> {
        let axes = &self.sweep.axes;
        let down = axes.get(1).map_or(("Strategy".into(), self.sweep.strategies.clone()), |axis| {
            (axis.name(), axis.labels.clone())
        });
        let (low, high) =
            self.estimates().fold((f64::MAX, 0.0_f64), |(low, high), (_, estimate)| {
                (low.min(estimate.mean), high.max(estimate.mean))
            });
        let mut cells = vec![(Ink::Contrast(0), "–".into()); down.1.len() * axes[0].labels.len()];
        for (cell, Estimate { mean, .. }) in self.estimates() {
            let levels = self.sweep.levels(cell.point);
            let step = ((mean - low) / (high - low) * 5.999) as usize;
            cells[levels.get(1).unwrap_or(&cell.strategy) * axes[0].labels.len() + levels[0]] =
                (Ink::Ramp(step), self.gauge().show(mean));
        }
        let entries =
            vec![(Some(Ink::Ramp(0)), "least".into()), (Some(Ink::Ramp(5)), "most".into())];
        Heat {
            title: self.title(),
            entries,
            across: (axes[0].name(), axes[0].labels.clone()),
            down,
            cells,
        }
        .draw()
        .0
    }
}

/// No metric is negative.
fn ends(estimate: Estimate) -> [f64; 2] {
    [-1.0, 1.0].map(|side| (estimate.mean + side * estimate.margin.unwrap_or(0.0)).max(0.0))
}

/// With where each level lies on it.
fn across(levels: &Levels) -> (Axis, Vec<f64>) {
    let all = |read: fn(&str) -> Option<f64>| {
        levels.labels.iter().map(|label| read(label)).collect::<Option<Vec<f64>>>()
    };
    let (scale, places) = match (
        all(|label| label.parse().ok().filter(|number: &f64| number.is_finite())),
        all(|label| label.parse().ok().map(Span::secs)),
    ) {
        (Some(numbers), _) => (Scale::Number, numbers),
        (_, Some(seconds)) => (Scale::Duration, seconds),
        _ => (
            Scale::Names(levels.labels.clone()),
            (0..levels.labels.len()).map(|place| place as f64).collect(),
        ),
    };
    (Axis::new(&levels.name(), scale, places.clone()), places)
}
