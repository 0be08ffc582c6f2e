//! Guesses how jobs are ordered, from the `Priority` column.

use std::collections::BTreeMap;

use super::{Guesses, value_of};
use crate::SiteError;
use crate::site::log::{Job, Log};

const BASIC: &str = "PriorityType=priority/basic";
/// `priority/basic` counts down from near the largest number, which weights seldom come near.
const LEAST_BASIC_PRIORITY: u32 = 4_000_000_000;
/// The dump cannot tell age from fair share. Sites commonly give age the smaller weight, so it gets this part.
const FAIR_SHARE_PER_AGE: u32 = 5;

/// Takes a sorted list that is not empty.
fn percentile<T: Copy>(values: &[T], percent: usize) -> T {
    values[(values.len() - 1) * percent / 100]
}

pub(super) fn guess(log: &Log<'_>, guesses: &mut Guesses<'_>) -> Result<(), SiteError> {
    let mut by_qos: BTreeMap<&str, Vec<u32>> = BTreeMap::new();
    for job in &log.jobs {
        if let Some(priority) = priority_of(job) {
            by_qos.entry(job.qos()).or_default().push(priority);
        }
    }
    for priorities in by_qos.values_mut() {
        priorities.sort_unstable();
    }
    let Some((commonest_qos, commonest)) = by_qos.iter().max_by_key(|(_, all)| all.len()) else {
        let text = "The dump has no priorities, so jobs are taken in order of submission.";
        return guesses.add(text.into(), BASIC);
    };
    if percentile(commonest, 50) >= LEAST_BASIC_PRIORITY {
        let text =
            "The priorities count down from the top, so jobs are taken in order of submission.";
        return guesses.add(text.into(), BASIC);
    }

    let spread = percentile(commonest, 95) - percentile(commonest, 5);
    let mut edit = String::from("PriorityType=priority/multifactor");
    if spread > 0 {
        edit += &format!(
            " PriorityWeightFairshare={spread} PriorityWeightAge={}",
            spread / FAIR_SHARE_PER_AGE
        );
    }
    let leads = leads_by_qos(log, commonest_qos);
    let largest_lead = leads.iter().map(|&(_, lead)| lead).max().unwrap_or(0);
    // A smaller lead may be chance.
    let weighs_qos = largest_lead > spread / 4;
    if weighs_qos {
        edit += &format!(" PriorityWeightQOS={largest_lead}");
    }
    let text = "The weights are rough: the spread of priorities within a QOS is put down to fair share and age.";
    guesses.add(text.into(), &edit)?;

    if weighs_qos && !guesses.configuration.has_qos_table() {
        for (qos, lead) in leads.into_iter().filter(|&(qos, lead)| lead > 0 && !qos.is_empty()) {
            let text = format!(
                "A user's jobs in the QOS {qos:.40} rank this far above those in the lowest."
            );
            guesses.add(text, &format!("QOS={} Priority={lead}", value_of([qos])))?;
        }
    }
    Ok(())
}

fn median(mut values: Vec<i64>) -> i64 {
    values.sort_unstable();
    percentile(&values, 50)
}

/// How far each QOS ranks above the lowest. Users differ in fair share, so each is compared with its own usual jobs.
fn leads_by_qos<'a>(log: &Log<'a>, usual_qos: &'a str) -> Vec<(&'a str, u32)> {
    let mut priorities: BTreeMap<(&str, &str), Vec<i64>> = BTreeMap::new();
    for job in &log.jobs {
        if let Some(priority) = priority_of(job) {
            priorities.entry((job.qos(), &job.last.user)).or_default().push(priority.into());
        }
    }
    let medians: BTreeMap<_, _> =
        priorities.into_iter().map(|(key, all)| (key, median(all))).collect();
    let usual = medians.iter().filter(|((qos, _), _)| *qos == usual_qos);
    let of_all_users = median(usual.map(|(_, &median)| median).collect());
    let mut differences: BTreeMap<&str, Vec<i64>> = BTreeMap::new();
    for (&(qos, user), own) in &medians {
        let base = medians.get(&(usual_qos, user)).unwrap_or(&of_all_users);
        differences.entry(qos).or_default().push(own - base);
    }
    let offsets: Vec<_> = differences.into_iter().map(|(qos, all)| (qos, median(all))).collect();
    let lowest = offsets.iter().map(|&(_, offset)| offset).min().unwrap_or(0);
    let lead = |offset: i64| (offset - lowest).min(LEAST_BASIC_PRIORITY.into()) as u32;
    offsets.into_iter().map(|(qos, offset)| (qos, lead(offset))).collect()
}

/// A held job has the priority 0.
fn priority_of(job: &Job<'_>) -> Option<u32> {
    job.last.priority.filter(|&priority| priority > 0)
}
