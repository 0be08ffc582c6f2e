//! What a job's details show of its record, beside its times.

use gridloom_base::text::{exact_duration, number, whole};
use gridloom_jobs::Record;
use gridloom_schema::Named;
use gridloom_schema::scenario::Status;

/// Gives each label with its value, and leaves out what the log does not know.
pub(super) fn facts(Record { labels, details, .. }: &Record<'_>) -> Vec<(String, String)> {
    let if_known =
        |value: f64, show: fn(f64) -> String| if value > 0.0 { show(value) } else { String::new() };
    let status = if labels.status == Status::Unknown { "" } else { labels.status.name() };
    let nodes = match details.node_list {
        "" => if_known(details.node_count.into(), whole),
        list => list.into(),
    };
    let mut facts = vec![
        ("Partition", labels.partition.into()),
        ("Account", labels.account.into()),
        ("QOS", labels.qos.into()),
        ("Status in the log", status.replace('_', " ")),
        ("Held before it was eligible", if_known(details.held.secs(), exact_duration)),
        ("Nodes in the log", nodes),
        ("Memory, GiB", if_known(f64::from(details.memory_mib) / 1024.0, number)),
        ("GPUs", if_known(f64::from(details.milli_gpus) / 1000.0, |gpus| gpus.to_string())),
        ("Submit line", details.submit_line.into()),
    ];
    for (heading, value) in details.numbers.headings.iter().zip(details.numbers.values) {
        if !value.is_nan() {
            facts.push((heading, value.to_string()));
        }
    }
    facts.retain(|(_, value)| !value.is_empty());
    facts.into_iter().map(|(label, value)| (label.into(), value)).collect()
}
