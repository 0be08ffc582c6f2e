//! Guesses how jobs are ordered, from the `Priority` column.

use std::collections::BTreeMap;

use super::{Guesses, value_of};
use crate::SiteError;
use crate::site::log::Log;

const BASIC: &str = "PriorityType=priority/basic";
/// `priority/basic` counts down from near the largest number, which weights seldom come near.
const LEAST_BASIC_PRIORITY: u32 = 4_000_000_000;
/// The dump cannot tell age from fair share. Sites commonly give age the smaller weight, so it gets this part.
const FAIR_SHARE_PER_AGE: u32 = 5;

/// Takes a sorted list that is not empty.
fn percentile(values: &[u32], percent: usize) -> u32 {
    values[(values.len() - 1) * percent / 100]
}

pub(super) fn guess(log: &Log<'_>, guesses: &mut Guesses<'_>) -> Result<(), SiteError> {
    let mut by_qos: BTreeMap<&str, Vec<u32>> = BTreeMap::new();
    for job in &log.jobs {
        // A held job has the priority 0.
        if let Some(priority) = job.last.priority.filter(|&priority| priority > 0) {
            by_qos.entry(job.qos()).or_default().push(priority);
        }
    }
    for priorities in by_qos.values_mut() {
        priorities.sort_unstable();
    }
    let Some(commonest) = by_qos.values().max_by_key(|priorities| priorities.len()) else {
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
    let medians = by_qos.iter().map(|(&qos, priorities)| (qos, percentile(priorities, 50)));
    let lowest = medians.clone().map(|(_, median)| median).min().unwrap_or(0);
    let leads: Vec<_> = medians.map(|(qos, median)| (qos, median - lowest)).collect();
    let largest_lead = leads.iter().map(|&(_, lead)| lead).max().unwrap_or(0);
    // A smaller lead may come from who uses the QOS, and not from the QOS.
    let weighs_qos = largest_lead > spread / 4;
    if weighs_qos {
        edit += &format!(" PriorityWeightQOS={largest_lead}");
    }
    let text = "The weights are rough: the spread of priorities within a QOS is put down to fair share and age.";
    guesses.add(text.into(), &edit)?;

    if weighs_qos && !guesses.configuration.has_qos_table() {
        for (qos, lead) in leads.into_iter().filter(|&(qos, lead)| lead > 0 && !qos.is_empty()) {
            let text = format!(
                "The median priority in the QOS {qos:.40} is this far above that of the lowest."
            );
            guesses.add(text, &format!("QOS={} Priority={lead}", value_of([qos])))?;
        }
    }
    Ok(())
}
