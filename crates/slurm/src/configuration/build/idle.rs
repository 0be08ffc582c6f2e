//! Edits that another setting keeps from having any effect, as it would in Slurm.

use gridloom_cluster::{Cluster, Multifactor, PreemptMode, PreemptType, Priority};

use crate::configuration::Configuration;
use crate::edit::Subject;

impl Configuration {
    pub(super) fn idle_edits(&self, cluster: &Cluster) -> Vec<String> {
        let sentence = |&(subject, key): &(Subject, &str)| {
            let needed = missing_for_priority(subject, key, &cluster.priority)
                .or_else(|| missing_for_scheduling(subject, key, cluster))?;
            Some(format!("The change to {key} has no effect without {needed}."))
        };
        let mut sentences: Vec<String> = self.edited_keys.iter().filter_map(sentence).collect();
        sentences.sort();
        sentences.dedup();
        sentences
    }
}

fn missing_for_priority(subject: Subject, key: &str, priority: &Priority) -> Option<&'static str> {
    let none = Multifactor::default();
    let all = match priority {
        Priority::Multifactor(all) => all,
        Priority::Basic => &none,
    };
    let weight = match (subject, key) {
        (
            _,
            "Fairshare"
            | "RawUsage"
            | "UsageFactor"
            | "TRESBillingWeights"
            | "PriorityDecayHalfLife",
        ) => Some((all.weight_fair_share, "a PriorityWeightFairshare")),
        (_, "PriorityMaxAge") => Some((all.weight_age, "a PriorityWeightAge")),
        (_, "PriorityFavorSmall") => Some((all.weight_job_size, "a PriorityWeightJobSize")),
        (_, "PriorityJobFactor") => Some((all.weight_partition, "a PriorityWeightPartition")),
        (Subject::Qos, "Priority") => Some((all.weight_qos, "a PriorityWeightQOS")),
        (Subject::Account | Subject::User, "Priority") => {
            Some((all.weight_association, "a PriorityWeightAssoc"))
        }
        (Subject::Cluster, _) if key.starts_with("Priority") && key != "PriorityType" => None,
        _ => return None,
    };
    if *priority == Priority::Basic {
        return Some("PriorityType=priority/multifactor");
    }
    weight.filter(|&(weight, _)| weight == 0).map(|(_, needed)| needed)
}

fn missing_for_scheduling(subject: Subject, key: &str, cluster: &Cluster) -> Option<&'static str> {
    let is_of_sacctmgr = matches!(subject, Subject::Qos | Subject::Account | Subject::User);
    let is_limit = is_of_sacctmgr && (key.starts_with("Grp") || key.starts_with("Max"));
    // To turn preemption off for the whole cluster needs nothing else.
    let turns_preemption_off =
        subject == Subject::Cluster && cluster.preempt_mode == PreemptMode::Off;
    let is_of_preemption = matches!(key, "PreemptMode" | "GraceTime") && !turns_preemption_off;
    if is_limit && !cluster.enforces_limits {
        Some("AccountingStorageEnforce=limits")
    } else if key.starts_with("bf_") && key != "bf_interval" && !cluster.scheduler.backfills {
        Some("SchedulerType=sched/backfill")
    } else if key == "Preempt" && cluster.preempt_type != PreemptType::Qos {
        Some("PreemptType=preempt/qos")
    } else if is_of_preemption && cluster.preempt_type == PreemptType::None {
        Some("a PreemptType")
    } else {
        None
    }
}
