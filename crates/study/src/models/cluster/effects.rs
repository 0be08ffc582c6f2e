//! What a what-if changes, from repeats that are paired with the baseline's by their seeds.

use gridloom_present::cluster::effect_sentence;
use gridloom_schema::report::{Effect, EffectBreakdown, GroupEffect, MetricEffect, WhatIfEffect};
use gridloom_schema::scenario::Grouping;

use super::analysis::{Replays, capacity, never_ran};
use super::figures::{GROUPINGS, grouped, main_metrics, mean_waits};
use crate::statistics::{Intervals, mean};

pub(super) fn what_if_effect(baseline: &Replays<'_>, changed: &Replays<'_>) -> WhatIfEffect {
    let mut jobs = baseline.started.clone();
    jobs.retain(|job| changed.started.binary_search(job).is_ok());
    let mut pairs = Pairs { baseline, changed, jobs, intervals: Intervals::default() };
    let variant = changed.variant;
    let mut what_if = WhatIfEffect {
        name: variant.edits.clone(),
        sentence: String::new(),
        hardware: capacity(variant.site.cluster.nodes.iter()),
        compared_jobs: pairs.jobs.len() as u32,
        lost_jobs: run_only_in(baseline, changed),
        gained_jobs: run_only_in(changed, baseline),
        metrics: pairs.metrics(),
        groups: GROUPINGS.map(|by| pairs.breakdown(by)).into(),
        never_ran: never_ran(changed),
        conf_lines: variant.instructions.conf_lines.clone(),
        commands: variant.instructions.commands.clone(),
    };
    what_if.sentence = effect_sentence(&what_if);
    // These tell of an edit that another setting keeps idle, which would otherwise look like one that does no good.
    let known = &baseline.variant.site.not_modelled;
    for remark in variant.site.not_modelled.iter().filter(|remark| !known.contains(remark)) {
        what_if.sentence += &format!(" {remark}");
    }
    what_if
}

/// Counts the jobs that run in `one`, and can never run in `other`.
fn run_only_in(one: &Replays<'_>, other: &Replays<'_>) -> u32 {
    let stuck = other.stuck().filter(|stuck| one.typical.repeat.wait(stuck.job.index()).is_some());
    stuck.count() as u32
}

struct Pairs<'a> {
    baseline: &'a Replays<'a>,
    changed: &'a Replays<'a>,
    /// The jobs that started in every repeat of both.
    jobs: Vec<usize>,
    intervals: Intervals,
}

impl Pairs<'_> {
    fn metrics(&mut self) -> Vec<MetricEffect> {
        let before = main_metrics(self.baseline.repeats, &self.jobs);
        let after = main_metrics(self.changed.repeats, &self.jobs);
        let mut metrics = Vec::new();
        for ((metric, before), (_, after)) in before.into_iter().zip(after) {
            let effect = paired_effect(&before, &after, &mut self.intervals);
            metrics.push(MetricEffect { metric, effect });
        }
        metrics
    }

    fn breakdown(&mut self, by: Grouping) -> EffectBreakdown {
        let mut groups = Vec::new();
        for (name, jobs) in grouped(by, &self.baseline.variant.site.trace, &self.jobs) {
            let before = mean_waits(self.baseline.repeats, &jobs);
            let after = mean_waits(self.changed.repeats, &jobs);
            let mean_wait = paired_effect(&before, &after, &mut self.intervals);
            groups.push(GroupEffect { name, jobs: jobs.len() as u32, mean_wait });
        }
        groups.sort_by(|a, b| a.mean_wait.difference().total_cmp(&b.mean_wait.difference()));
        EffectBreakdown { by, groups }
    }
}

pub(crate) fn paired_effect(before: &[f64], after: &[f64], intervals: &mut Intervals) -> Effect {
    let differences: Vec<f64> = before.iter().zip(after).map(|(old, new)| new - old).collect();
    let centre = mean(&differences);
    Effect {
        baseline: mean(before),
        changed: mean(after),
        interval: intervals.margin(&differences).map(|margin| (centre - margin, centre + margin)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_interval_is_that_of_the_paired_differences() {
        // The differences are 9, 10 and 11, and Student's t for two degrees of freedom is 4.303.
        let before = [100.0, 500.0, 900.0];
        let effect = paired_effect(&before, &[109.0, 510.0, 911.0], &mut Intervals::default());
        let (low, high) = effect.interval.unwrap();
        let margin = 4.303 / 3.0_f64.sqrt();
        assert_eq!((effect.baseline, effect.changed), (500.0, 510.0));
        assert!((low - (10.0 - margin)).abs() < 0.001, "{low}");
        assert!((high - (10.0 + margin)).abs() < 0.001, "{high}");
    }
}
