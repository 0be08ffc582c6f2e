//! An optimiser's convergence and front, and a calibration's means.

use gridloom_schema::Metric;
use gridloom_schema::report::{Analysis, LevelMean, Optimization, Run, Standing};

use crate::plot::{Axis, Plot, Scale};
use crate::{Ink, Scene};

/// A figure that an optimiser tracks as it searches.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Objective {
    Owa,
    Makespan,
    MeanTurnaround,
}

impl Objective {
    fn metric(self) -> Metric {
        match self {
            Self::Owa => Metric::Owa,
            Self::Makespan => Metric::Makespan,
            Self::MeanTurnaround => Metric::MeanTurnaround,
        }
    }

    fn value_in(self, standing: Standing) -> f64 {
        match self {
            Self::Owa => standing.owa,
            Self::Makespan => standing.makespan,
            Self::MeanTurnaround => standing.mean_turnaround,
        }
    }
}

/// The best so far, scored on actual run times like the `heuristics` beside it.
pub fn convergence(
    found: &Optimization,
    heuristics: &[Run],
    objective: Objective,
) -> Scene<'static> {
    let metric = objective.metric();
    let mut curve: Vec<(f64, f64)> = Vec::new();
    for milestone in &found.convergence {
        let x = f64::from(milestone.evaluations);
        curve.extend(curve.last().map(|&(_, y)| (x, y)));
        curve.push((x, objective.value_in(milestone.actual)));
    }
    let level = |run: &Run| {
        Some((run.metric(metric)?, run.strategy.to_string().replace("-EASY", ""), Ink::FaintText))
    };
    let bound = (objective.value_in(found.lower_bound), "Lower bound".into(), Ink::Queue);
    let levels: Vec<_> = heuristics.iter().filter_map(level).chain([bound]).collect();

    let values = curve.iter().map(|point| point.1).chain(levels.iter().map(|level| level.0));
    let x = Axis::new("Evaluations", Scale::Count, [found.evaluations.into()]);
    let entries = [(Some(Ink::Busy), "best so far, on actual run times".into())];
    let mut plot =
        Plot::new(x, Axis::new(metric.label(), Scale::of(metric.unit()), values), &entries, 76.0);
    plot.levels(levels);
    curve.last().inspect(|&&last| plot.dot(last, 3.5, Ink::Busy));
    plot.line(curve, Ink::Busy, 2.0);
    plot.finish("Convergence")
}

/// The front as the optimiser believed it to be, and where each of its points is drawn.
pub fn front(found: &Optimization, chosen: Option<usize>) -> (Scene<'static>, Vec<(f64, f64)>) {
    let points: Vec<(f64, f64)> = found
        .front
        .iter()
        .map(|point| (point.believed.makespan, point.believed.mean_turnaround))
        .collect();
    let is_sure = found.convergence.iter().all(|milestone| milestone.believed == milestone.actual);
    let title = |metric: Metric| {
        format!("{}{}", metric.label(), if is_sure { "" } else { ", as believed" })
    };
    let x =
        Axis::new(&title(Metric::Makespan), Scale::Duration, points.iter().map(|point| point.0));
    let y = Axis::new(
        &title(Metric::MeanTurnaround),
        Scale::Duration,
        points.iter().map(|point| point.1),
    );
    let entries = [(Some(Ink::Queue), "least OWA".into()), (Some(Ink::Text), "charted".into())];
    let mut plot = Plot::new(x, y, &entries, 12.0);
    plot.line(points.iter().copied(), Ink::BusyFill, 2.0);
    points.iter().for_each(|&point| plot.dot(point, 4.0, Ink::Busy));
    if let Some(chosen) = chosen {
        [(8.5, Ink::Text), (6.5, Ink::Paper), (4.0, Ink::Busy)]
            .into_iter()
            .for_each(|(radius, ink)| plot.dot(points[chosen], radius, ink));
    }
    plot.dot(points[found.best], 4.5, Ink::Queue);
    let places = points.iter().map(|&point| plot.at(point)).collect();
    (plot.finish("Pareto front"), places)
}

/// Each operator's mean, with its 95% interval.
pub fn level_means(analysis: &Analysis) -> Scene<'static> {
    let inked = |levels: &[LevelMean], ink: Ink| {
        levels.iter().map(|level| (level.clone(), ink)).collect::<Vec<_>>()
    };
    let levels =
        [inked(&analysis.crossovers, Ink::Busy), inked(&analysis.mutations, Ink::Queue)].concat();
    let ends =
        |level: &LevelMean| [-1.0, 1.0].map(|side| level.mean + side * level.margin.unwrap_or(0.0));
    let names = levels.iter().map(|(level, _)| level.level.replace("Queue_", "")).collect();
    let title = format!("{}: % above the best", analysis.metric.label());
    let y = Axis::new(&title, Scale::Number, levels.iter().flat_map(|(level, _)| ends(level)));
    let entries = [(Some(Ink::Busy), "crossover".into()), (Some(Ink::Queue), "mutation".into())];
    let mut plot = Plot::new(
        Axis::new("Means, with 95% intervals", Scale::Names(names), []),
        y,
        &entries,
        0.0,
    );
    for (x, (level, ink)) in (0..).map(f64::from).zip(&levels) {
        plot.line(ends(level).map(|y| (x, y)), *ink, 1.5);
        ends(level).into_iter().for_each(|y| plot.line([(x - 0.12, y), (x + 0.12, y)], *ink, 1.5));
        plot.dot((x, level.mean), 3.5, *ink);
    }
    plot.finish(&title)
}
