//! Each run's distance from the best, in percent (IRMS).

use gridloom_schema::Metric;
use gridloom_schema::report::Run;

pub(super) fn add_distances(runs: &mut [Run], compared: &[Metric]) {
    let metrics: Vec<Metric> = runs[0].metrics.keys().copied().collect();
    for metric in metrics {
        let better = if metric.higher_is_better() { f64::max } else { f64::min };
        let best = runs.iter().filter_map(|run| run.metric(metric)).reduce(better);
        for run in runs.iter_mut() {
            let distance = run.metric(metric).zip(best).and_then(|(value, best)| irms(value, best));
            run.irms.insert(metric, distance);
        }
    }
    for run in runs {
        let sum: Option<f64> = compared.iter().map(|metric| *run.irms.get(metric)?).sum();
        run.mean_irms = sum.filter(|_| !compared.is_empty()).map(|sum| sum / compared.len() as f64);
    }
}

/// No percentage of a best of 0 reaches another value.
pub(crate) fn irms(value: f64, best: f64) -> Option<f64> {
    if value == best {
        Some(0.0)
    } else {
        (best > 0.0).then(|| (value - best).abs() / best * 100.0)
    }
}
