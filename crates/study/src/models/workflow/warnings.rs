//! Reasons why a workflow's figures may mislead.

use gridloom_base::text::{chance, duration};
use gridloom_schema::report::{Warning, WarningKind, WorkflowRun};
use gridloom_schema::scenario::{Platform, Workflow, WorkflowStrategy};
use gridloom_workflow::Problem;

/// The formula misleads if it is above the trials' whole interval by this much.
const FAR_ABOVE: f64 = 0.05;

/// Sending takes this many times as long as computing before a unit is suspected. MB/s for bytes a second
/// is wrong by a million.
const SUSPECT_RATIO: f64 = 100.0;
/// Transfers of fewer seconds than this are plausible, however little work there is.
const BRIEF: f64 = 60.0;

/// It looks at the platform and not at a schedule, which can hide slow links by keeping to one node.
/// `own` is the platform that the workflow's file lists.
pub(super) fn slow_links(
    problem: &Problem,
    settings: &Workflow,
    own: &Platform,
) -> Option<Warning> {
    let Problem { graph, platform, .. } = problem;
    let nodes = problem.node_count();
    let listed = settings.platform.links.iter().chain(&own.links);
    let mut bandwidths: Vec<f64> = listed
        .filter(|link| (link.a.max(link.b) as usize) < nodes)
        .map(|link| platform.channel(link.a as usize, link.b as usize).bandwidth)
        .collect();
    // A generated graph on generated links has no units to get wrong.
    if bandwidths.is_empty() && settings.file.is_some() {
        bandwidths.extend(platform.links().map(|link| link.bandwidth));
    }
    bandwidths.sort_by(f64::total_cmp);
    let median = *bandwidths.get(bandwidths.len() / 2)?;

    let sending = graph.edges.iter().map(|edge| edge.data).sum::<f64>() / median;
    let mean_run_time =
        |task| (0..nodes).map(|node| problem.run_time(task, node)).sum::<f64>() / nodes as f64;
    let computing: f64 = (0..graph.tasks.len()).map(mean_run_time).sum();
    (sending > BRIEF.max(SUSPECT_RATIO * computing)).then(|| Warning {
        kind: WarningKind::SlowLinks,
        message: format!(
            "The tasks compute for {} in all, but their data takes {} to cross a typical link. Check the \
             units: a listed link's bandwidth is in the workflow's own unit of data a second, so for bytes, \
             100 MB/s is 1e8.",
            duration(computing),
            duration(sending)
        ),
    })
}

pub(super) fn find(runs: &[WorkflowRun], target: f64) -> Vec<Warning> {
    let unreached = runs.iter().filter(|run| run.reached == Some(false));
    let mut warnings: Vec<Warning> = unreached.map(|run| target_unreached(run, target)).collect();
    let overstated = runs.iter().filter(|run| is_overstated(run));
    let names: Vec<String> = overstated.map(|run| run.strategy.to_string()).collect();
    if !names.is_empty() {
        let message = format!(
            "The paper's formula overstates the reliability of {}: it counts a message as delivered even if its \
             sender failed. Trust the simulated figure.",
            names.join(", ")
        );
        warnings.push(Warning { kind: WarningKind::FormulaMisleads, message });
    }
    warnings
}

fn is_overstated(run: &WorkflowRun) -> bool {
    let (_, high_end) = run.reliability.interval;
    run.reliability.formula > high_end + FAR_ABOVE
}

fn target_unreached(run: &WorkflowRun, target: f64) -> Warning {
    let strategy = run.strategy;
    let target = chance(target);
    let message = if strategy == WorkflowStrategy::Assured {
        let best = chance(run.reliability.simulated);
        format!(
            "{strategy} found no schedule that it could confirm at R = {target}. \
             The best that it reached is {best}, in trials."
        )
    } else {
        let best = chance(run.reliability.formula);
        format!(
            "{strategy} cannot reach R = {target}. The best that it reached is {best}, by the formula."
        )
    };
    Warning { kind: WarningKind::TargetUnreached, message }
}
