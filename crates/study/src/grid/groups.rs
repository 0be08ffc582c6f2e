//! Metrics by user, partition, width or log.

use gridloom_base::Time;
use gridloom_batch::Labels;
use gridloom_batch::metrics::Scope;
use gridloom_schema::report::GroupRun;
use gridloom_schema::scenario::Grouping;

use super::Ground;

/// 1, 2, 3–4, 5–8 and so on.
pub(super) fn width_class(width: u32) -> usize {
    width.next_power_of_two().ilog2() as usize
}

pub(super) fn width_class_name(class: usize) -> String {
    if class < 2 {
        (class + 1).to_string()
    } else {
        format!("{}–{}", (1_u32 << (class - 1)) + 1, 1_u32 << class)
    }
}

/// Widths are in their order, and other groups have the most jobs first.
pub(super) fn groups(by: Grouping, ground: &Ground, scope: &Scope<'_>) -> Vec<GroupRun> {
    let workload = &ground.selection.trace.workload;
    let (labels, label_of) = workload.groups(|Labels { user, partition, log, .. }| match by {
        Grouping::User => (user, log),
        Grouping::Partition => (partition, log),
        Grouping::Log | Grouping::Width => (log, ""),
    });
    let is_mix = labels.iter().any(|(_, log)| *log != labels[0].1);
    let name = |&(name, log): &(&str, &str)| {
        format!(
            "{}{}",
            if name.is_empty() { "Unknown" } else { name },
            if is_mix { format!(" in {log}") } else { String::new() }
        )
    };
    let names: Vec<String> = if by == Grouping::Width {
        (0..28).map(width_class_name).collect()
    } else {
        labels.iter().map(name).collect()
    };
    let group_of = |job: usize| {
        if by == Grouping::Width { width_class(ground.jobs[job].width) } else { label_of(job) }
    };

    let mut logged = vec![(0_u32, 0_u32, 0.0); names.len()];
    for job in ground.selection.measured.clone() {
        let ((jobs, known, total), wait) =
            (&mut logged[group_of(job)], workload.recorded_wait(job));
        (*jobs, *known, *total) =
            (*jobs + 1, *known + u32::from(wait.is_some()), *total + wait.map_or(0.0, Time::secs));
    }
    let measured = scope.groups(&vec![ground.sizes.iter().sum(); names.len()], |attempt| {
        group_of(attempt.job.index())
    });
    let mut groups: Vec<_> = logged
        .into_iter()
        .zip(names.into_iter().zip(measured))
        .filter(|((jobs, ..), _)| *jobs > 0)
        .collect();
    if by != Grouping::Width {
        groups.sort_by_key(|((jobs, ..), _)| std::cmp::Reverse(*jobs));
    }
    groups
        .into_iter()
        .map(|((_, known, total), (name, (jobs, metrics)))| GroupRun {
            name,
            jobs,
            recorded_mean_wait: (known > 0).then(|| total / f64::from(known)),
            metrics,
        })
        .collect()
}
