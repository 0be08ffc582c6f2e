//! The settings of a federation, in which schedulers forward jobs to each other.

use std::ops::Range;
use std::str::FromStr;

use gridloom_base::text;
use serde::{Deserialize, Serialize};

use crate::{LocalPolicy, PolicyName, Span, Strategy};

/// Schedulers that each own some of the grid's sites, and forward jobs to each other.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(default, deny_unknown_fields)]
pub struct Federation {
    /// Each of these forwarding rules gets a run.
    pub forward: Vec<Forwarding>,
    /// Each of these central strategies gets a run too, for comparison.
    pub central: Vec<Strategy>,
    /// The policy of every scheduler. Under FCFS its clusters share one queue, and under any other each has its own.
    #[serde(skip_serializing_if = "is_fcfs")]
    pub local: PolicyName,
    /// How many sites each scheduler owns, in order. Any further sites have a scheduler each.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub clusters: Vec<u32>,
    pub topology: Topology,
    /// The number of children of each scheduler in a tree.
    pub arity: u32,
    /// The time that each hop between schedulers takes.
    pub delay: Span,
    /// How many hops away a scheduler looks for another to take a job.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub radius: Option<u32>,
    pub max_forwards: u32,
    pub entry: Entry,
    /// Each job's priority is drawn from this many levels, in place of the one that the input gives.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub priority_levels: Option<u32>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub links: Vec<SchedulerLink>,
}

fn is_fcfs(policy: &PolicyName) -> bool {
    *policy == LocalPolicy::Fcfs
}

impl Default for Federation {
    fn default() -> Self {
        Self {
            forward: vec![Forwarding::JobRandom],
            central: Vec::new(),
            local: LocalPolicy::Fcfs.into(),
            clusters: Vec::new(),
            topology: Topology::default(),
            arity: 2,
            delay: Span::default(),
            radius: None,
            max_forwards: 3,
            entry: Entry::default(),
            priority_levels: None,
            links: Vec::new(),
        }
    }
}

impl Federation {
    /// Whether a scheduler has one queue for all its clusters, in order of priority, as in the paper.
    pub fn shares_queues(&self) -> bool {
        is_fcfs(&self.local)
    }

    /// The range of sites that each scheduler owns, in a grid of `sites` sites.
    pub fn groups(&self, sites: usize) -> Vec<Range<usize>> {
        let mut groups = Vec::new();
        let mut start = 0;
        while start < sites {
            let count = self.clusters.get(groups.len()).map_or(1, |&count| count.max(1) as usize);
            let end = start.saturating_add(count).min(sites);
            groups.push(start..end);
            start = end;
        }
        groups
    }
}

/// A link between the schedulers `a` and `b`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "json-schema", derive(schemars::JsonSchema))]
#[serde(deny_unknown_fields)]
pub struct SchedulerLink {
    pub a: u32,
    pub b: u32,
    /// This link's own delay, in place of the federation's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub delay: Option<Span>,
}

impl FromStr for SchedulerLink {
    type Err = String;

    fn from_str(typed: &str) -> Result<Self, String> {
        let (ends, delay) = match typed.split_once(':') {
            Some((ends, delay)) => (ends, Some(delay)),
            None => (typed, None),
        };
        let (a, b) =
            ends.split_once('-').ok_or("Write a link as 0-1, or with its delay as 0-1:30s.")?;
        Ok(Self {
            a: text::parse_whole(a)?,
            b: text::parse_whole(b)?,
            delay: delay.map(str::parse).transpose()?,
        })
    }
}

named_enum! {
    /// Where a job goes when its own scheduler cannot start it.
    Forwarding, "forwarding rule" {
        None = "none": "A job waits at the scheduler where it entered.",
        JobRandom = "job-random": "To one of the nearest schedulers that could start it now, at random.",
        JobLeastLoaded = "job-least-loaded": "To the least loaded of all the schedulers that could start it now.",
    }
}

named_enum! {
    /// How schedulers are linked.
    #[derive(Default)]
    Topology, "topology" {
        #[default]
        Ring = "ring": "Each scheduler to the next, and the last to the first.",
        Tree = "tree": "A hierarchy under the first scheduler, level by level.",
        Mesh = "mesh": "Every scheduler to every other.",
        Links = "links": "Only the links that are listed.",
    }
}

named_enum! {
    /// Where a job enters a federation.
    #[derive(Default)]
    Entry, "rule of entry" {
        #[default]
        Logged = "logged": "At the site that its log names, or at a random scheduler if it names none.",
        Random = "random": "At a random scheduler, whatever its log says.",
    }
}
