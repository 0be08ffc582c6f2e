//! Reasons why a workflow's figures may mislead.

use gridloom_base::text::{chance, count, counted, duration};
use gridloom_schema::report::{Warning, WarningKind, WorkflowReport, WorkflowRun};
use gridloom_schema::scenario::{Platform, Workflow, WorkflowStrategy};
use gridloom_workflow::{Problem, Schedule};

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
    let computing: f64 = (0..graph.tasks.len()).map(|task| problem.mean_run_time(task)).sum();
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

pub(super) fn find(report: &WorkflowReport, schedules: &[Schedule]) -> Vec<Warning> {
    let runs = &report.runs;
    let unreached = runs.iter().filter(|run| run.reached == Some(false));
    let mut warnings: Vec<Warning> = unreached.map(|run| target_unreached(run, report)).collect();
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
    warnings.extend(links_contend(runs, schedules));
    warnings.extend(too_reliable(report));
    warnings
}

/// The classic heuristics were published for links without contention, and may rank differently with it.
fn links_contend(runs: &[WorkflowRun], schedules: &[Schedule]) -> Option<Warning> {
    let classic = || runs.iter().zip(schedules).filter(|(run, _)| !run.strategy.replicates());
    let matters = classic().count() > 1 && classic().any(|(_, schedule)| schedule.has_contention());
    matters.then(|| Warning {
        kind: WarningKind::LinksContend,
        message: "Messages waited for busy links. The papers of these heuristics let a link carry any number at \
                  once, and their ranking can differ: on its own paper's example, heft falls behind cpop. To \
                  compare with the papers, turn link contention off (--no-contention)."
            .into(),
    })
}

/// On a file's usual hardware, a short workflow meets R without replicas, and the strategies have nothing to show.
fn too_reliable(report: &WorkflowReport) -> Option<Warning> {
    let settings = &report.scenario.workflow;
    let has_usual_failures =
        settings.platform.node_mtbf.is_none() && settings.platform.nodes.is_empty();
    let aiming = || report.runs.iter().filter(|run| run.strategy.has_target());
    let needs_no_replicas =
        |run: &WorkflowRun| run.reached == Some(true) && run.replica_count == report.workflow.tasks;
    let compute_use = aiming().next()?.compute_use;
    let applies = settings.file.is_some() && report.can_fail && has_usual_failures;
    if !(applies && compute_use > 0.0 && aiming().all(needs_no_replicas)) {
        return None;
    }
    // Without replicas, the workflow would then succeed half of the time, or well below R if that is less.
    let hazard = -libm::log(0.5_f64.min(report.target / 2.0));
    let mtbf = round_duration(compute_use / hazard);
    Some(Warning {
        kind: WarningKind::TooReliable,
        message: format!(
            "This hardware fails so seldom that no task needs a replica, so the strategies differ little. \
             To tell them apart, try a node MTBF of {mtbf} (--node-mtbf {mtbf})."
        ),
    })
}

/// A duration as a user would type it, with one significant digit.
fn round_duration(seconds: f64) -> String {
    let units = [("h", 3_600.0), ("min", 60.0)];
    let (unit, length) =
        units.into_iter().find(|&(_, length)| seconds >= length).unwrap_or(("s", 1.0));
    let rounded: f64 =
        format!("{:.0e}", seconds / length).parse().expect("it was written as a number");
    format!("{rounded}{unit}")
}

fn is_overstated(run: &WorkflowRun) -> bool {
    let (_, high_end) = run.reliability.interval;
    run.reliability.formula > high_end + FAR_ABOVE
}

fn target_unreached(run: &WorkflowRun, report: &WorkflowReport) -> Warning {
    let strategy = run.strategy;
    let target = chance(report.target);
    let message = if strategy == WorkflowStrategy::Assured {
        let best = chance(run.reliability.simulated);
        format!(
            "{strategy} found no schedule that it could confirm at R = {target}. \
             The best that it reached is {best}, in trials."
        )
    } else if let Some(placed) = run.gave_up_after {
        format!(
            "R = {target} is out of reach for {strategy}: after {} of {}, the reliability was below a thousandth of \
             it, so the rest got no replicas. Try a lower R, more nodes, or hardware that fails less.",
            count(placed),
            counted(report.workflow.tasks, "task")
        )
    } else {
        let best = chance(run.reliability.formula);
        format!(
            "{strategy} cannot reach R = {target}. The best that it reached is {best}, by the formula."
        )
    };
    Warning { kind: WarningKind::TargetUnreached, message }
}
