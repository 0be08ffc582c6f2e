//! An optimiser's report, against a plain replay and against itself.

use std::sync::atomic::{AtomicU32, Ordering};

use gridloom_base::JobId;
use gridloom_batch::allocate::{Problem, Task};
use gridloom_schema::scenario::{Example, Method, Weights};
use gridloom_schema::{Metric, Overrun, Scenario};
use gridloom_study::{
    Clock, GridResult, GridStudy, Optimizing, Stepped, example, generated_trace, run_to_end,
};
use gridloom_testkit::batch::run_queues;

fn optimizing(scenario: &Scenario, clock: Clock) -> Optimizing {
    let trace = generated_trace(&scenario.workload.generator.unwrap(), scenario.seed);
    Optimizing::new(scenario.clone(), &[trace.into()], clock).unwrap()
}

fn optimized(scenario: &Scenario) -> GridResult {
    run_to_end(optimizing(scenario, || 0.0)).unwrap()
}

#[test]
fn the_schedule_is_what_easy_makes_of_the_reported_queues() {
    for method in [Method::Search, Method::CalibGa] {
        let mut scenario = example(Example::Batch);
        scenario.optimize.method = method;
        scenario.optimize.evaluations = Some(150);
        let result = optimized(&scenario);

        let trace = generated_trace(&scenario.workload.generator.unwrap(), scenario.seed);
        let jobs = GridStudy::new(scenario, &[trace.into()]).unwrap().jobs().clone();
        let tasks: Vec<Task> = jobs
            .iter()
            .map(|job| Task { width: job.width, estimate: job.estimate, run: job.run })
            .collect();
        let job = |id: &String| JobId::new(id.parse::<usize>().unwrap() - 1);
        let queues = result
            .report
            .optimization
            .as_ref()
            .unwrap()
            .queues
            .iter()
            .map(|ids| ids.iter().map(job).collect());
        let problem = Problem {
            jobs: jobs.to_vec(),
            sizes: result.report.sites.iter().map(|site| site.processors).collect(),
            speeds: Vec::new(),
            overrun: Overrun::Run,
            weights: Weights::PAPER,
        };
        let expected = run_queues(&tasks, &problem, &queues.collect());

        assert_eq!(result.schedule(0).attempts.len(), jobs.len());
        for attempt in &result.schedule(0).attempts {
            assert_eq!(
                expected[attempt.job.index()],
                Some((attempt.site.index(), attempt.start, attempt.finish))
            );
        }
        let [owa, makespan, turnaround] = [Metric::Owa, Metric::Makespan, Metric::MeanTurnaround]
            .map(|metric| result.report.runs[0].metric(metric).unwrap());
        assert_eq!(owa, 0.75 * makespan + 0.25 * turnaround);
    }
}

#[test]
fn a_run_that_is_stopped_or_timed_is_repeated_by_its_scenario() {
    static TICKS: AtomicU32 = AtomicU32::new(0);
    let mut scenario = example(Example::SmallBatch);
    scenario.optimize.seconds = Some(3.0);
    let timed =
        run_to_end(optimizing(&scenario, || TICKS.fetch_add(1, Ordering::Relaxed).into())).unwrap();

    let mut stopped = optimizing(&scenario, || 0.0);
    // The heuristics run first. Each later step makes 500 evaluations.
    while stopped.best_so_far().is_none() {
        assert!(!stopped.step().unwrap());
    }
    assert!(!stopped.step().unwrap());
    stopped.stop();

    for (result, evaluations) in [(timed, 1_500), (run_to_end(stopped).unwrap(), 1_000)] {
        assert_eq!(result.report.scenario.optimize.evaluations, Some(evaluations));
        assert_eq!(optimized(&result.report.scenario).report, result.report);
    }
}
