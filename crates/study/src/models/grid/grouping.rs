//! Sorts jobs into groups, by a label, by their width or by their hour of arrival.

use gridloom_base::calendar::{HOURS_IN_A_WEEK, hour_name};
use gridloom_formats::Trace;
use gridloom_jobs::{Labels, Workload};
use gridloom_schema::Named;
use gridloom_schema::limits::MAX_PROCESSORS;
use gridloom_schema::scenario::Grouping;

/// The classes of widths are 1, 2, 3–4, 5–8 and so on.
pub(super) fn width_class(width: u32) -> usize {
    width.next_power_of_two().ilog2() as usize
}

pub(super) fn width_class_name(class: usize) -> String {
    if class < 2 {
        return (class + 1).to_string();
    }
    let widest = 1_u32 << class;
    format!("{}–{widest}", widest / 2 + 1)
}

pub(crate) struct Group {
    pub name: String,
    /// What a filter for this group holds.
    pub key: String,
}

pub(crate) struct JobGroups<'a> {
    /// Some may have no job.
    pub groups: Vec<Group>,
    /// Gives the index of a job's group.
    pub group_of: Box<dyn Fn(usize) -> usize + 'a>,
    /// Whether the groups have an order of their own, as widths do.
    pub are_ordered: bool,
}

impl<'a> JobGroups<'a> {
    pub fn new(by: Grouping, trace: &'a Trace) -> Self {
        let workload = &trace.workload;
        match by {
            Grouping::User => Self::by_label(workload, |labels| (labels.user, labels.log)),
            Grouping::Partition => {
                Self::by_label(workload, |labels| (labels.partition, labels.log))
            }
            Grouping::Account => Self::by_label(workload, |labels| (labels.account, labels.log)),
            Grouping::Qos => Self::by_label(workload, |labels| (labels.qos, labels.log)),
            Grouping::Status => Self::by_label(workload, |labels| (labels.status.name(), "")),
            Grouping::Log => Self::by_label(workload, |labels| (labels.log, "")),
            Grouping::Width => Self::by_width(workload),
            Grouping::Hour => Self::by_hour(trace),
        }
    }

    /// `label` gives a job's label with its log, which is named only in a mix.
    fn by_label(workload: &'a Workload, label: fn(Labels<&'a str>) -> (&'a str, &'a str)) -> Self {
        let (labels, group_of) = workload.groups(label);
        let (_, first_log) = labels[0];
        let is_mix = labels.iter().any(|&(_, log)| log != first_log);
        let group = |(key, log): (&str, &str)| {
            let label = if key.is_empty() { "Unknown" } else { key };
            let name = if is_mix { format!("{label} in {log}") } else { label.into() };
            Group { name, key: key.into() }
        };
        Self {
            groups: labels.into_iter().map(group).collect(),
            group_of: Box::new(group_of),
            are_ordered: false,
        }
    }

    fn by_width(workload: &'a Workload) -> Self {
        let group =
            |class| Group { name: width_class_name(class), key: (1_u32 << class).to_string() };
        Self {
            groups: (0..=width_class(MAX_PROCESSORS)).map(group).collect(),
            group_of: Box::new(|job| width_class(workload.jobs[job].width)),
            are_ordered: true,
        }
    }

    /// In a log without dates, all jobs are in one group of unknown hour.
    fn by_hour(trace: &'a Trace) -> Self {
        let Some(calendar) = trace.calendar_of_arrivals() else {
            return Self::by_label(&trace.workload, |_| ("", ""));
        };
        let group = |hour: usize| Group { name: hour_name(hour), key: hour.to_string() };
        Self {
            groups: (0..HOURS_IN_A_WEEK).map(group).collect(),
            group_of: Box::new(move |job| {
                calendar.hour_of_week(trace.workload.jobs[job].submit.secs())
            }),
            are_ordered: true,
        }
    }
}
