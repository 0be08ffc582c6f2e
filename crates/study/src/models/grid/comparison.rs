//! Each run's distance from the best, in percent, which Yaurima et al. call IRMS.

use gridloom_schema::Metric;
use gridloom_schema::report::Run;

/// Gives each run its distance in every metric, and the mean of its distances in those that are `compared`.
pub(crate) fn add_distances(runs: &mut [Run], compared: &[Metric]) {
    let metrics: Vec<Metric> = runs[0].metrics.keys().copied().collect();
    for metric in metrics {
        let better = if metric.higher_is_better() { f64::max } else { f64::min };
        let best = runs.iter().filter_map(|run| run.metric(metric)).reduce(better);
        for run in runs.iter_mut() {
            let distance = run.metric(metric).zip(best).and_then(|(value, best)| irms(value, best));
            run.irms.insert(metric, distance);
        }
    }
    if compared.is_empty() {
        return;
    }
    for run in runs {
        let sum: Option<f64> = compared.iter().map(|metric| *run.irms.get(metric)?).sum();
        run.mean_irms = sum.map(|sum| sum / compared.len() as f64);
    }
}

/// A value that differs from a best of 0 has no distance, as no percentage of 0 reaches it.
pub(crate) fn irms(value: f64, best: f64) -> Option<f64> {
    if value == best {
        Some(0.0)
    } else {
        (best > 0.0).then(|| (value - best).abs() / best * 100.0)
    }
}
