use gridloom_schema::report::{Warning, WarningKind, WorkflowRun};
use gridloom_schema::scenario::WorkflowStrategy;
use gridloom_schema::text::chance;

/// The formula misleads if it is above the trials' whole interval by this much.
const FAR_ABOVE: f64 = 0.05;

pub(super) fn find(runs: &[WorkflowRun], target: f64) -> Vec<Warning> {
    let unreached = runs.iter().filter(|run| run.reached == Some(false)).map(|run| {
        let (failure, best, measure) = match run.strategy {
            WorkflowStrategy::Assured => (
                "found no schedule that it could confirm at",
                run.reliability.simulated,
                "in trials",
            ),
            _ => ("cannot reach", run.reliability.formula, "by the formula"),
        };
        let message = format!(
            "{} {failure} R = {}. The best that it reached is {}, {measure}.",
            run.strategy,
            chance(target),
            chance(best)
        );
        Warning { kind: WarningKind::TargetUnreached, message }
    });
    let flattered =
        runs.iter().filter(|run| run.reliability.formula > run.reliability.interval.1 + FAR_ABOVE);
    let names: Vec<String> = flattered.map(|run| run.strategy.to_string()).collect();
    let misleads = (!names.is_empty()).then(|| Warning {
        kind: WarningKind::FormulaMisleads,
        message: format!("The paper's formula overstates the reliability of {}: it counts a message as delivered even if its sender failed. Trust the simulated figure.", names.join(", ")),
    });
    unreached.chain(misleads).collect()
}
