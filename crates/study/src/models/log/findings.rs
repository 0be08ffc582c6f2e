//! The few things that matter most in a log, in sentences.
//!
//! The first always sums the log up. Each other has a weight, which is roughly the share of the machine or of
//! the waiting that it is about, and the heaviest are told.

use gridloom_base::text::{count, counted, duration, number, percent};
use gridloom_schema::Metric;
use gridloom_schema::Named;
use gridloom_schema::report::{LogAnalysis, LogFinding, LoggedGroup, Report};
use gridloom_schema::scenario::{Grouping, Status};

const FINDINGS_TOLD: usize = 4;
/// Work that is lost, and processors that stand idle, are what an operator can win back, so they weigh more.
const WASTE_WEIGHT: f64 = 3.0;
/// Loose limits and a large user are usual, so they weigh less.
const USUAL_WEIGHT: f64 = 0.3;
/// A plain fact is told only if too little else stands out.
const FACT_WEIGHT: f64 = 0.02;
/// A group stands out if it waits this many times as long as the other jobs.
const WAIT_RATIO: f64 = 2.0;
/// A tail matters if it takes this share of the log's period.
const LONG_TAIL: f64 = 0.5;
const FEWEST_JOBS: u32 = 10;
const SHORTEST_WAIT_SECONDS: f64 = 60.0;

pub(super) struct Log<'a> {
    pub report: &'a Report,
    pub analysis: &'a LogAnalysis,
    pub processors: u64,
    /// The processor-seconds of the analysed jobs.
    pub work: f64,
    pub jobs: u32,
    pub is_filtered: bool,
    /// When the last of all the log's jobs was submitted.
    pub last_submission: f64,
}

struct Candidate {
    kind: &'static str,
    weight: f64,
    text: String,
}

impl Log<'_> {
    pub fn findings(&self) -> Vec<LogFinding> {
        let candidates = [
            Some(self.summary()),
            self.tail(),
            self.longest_waits(),
            self.lost_work(),
            self.idleness(),
            self.limits(),
            self.largest_user(),
            self.holds(),
            self.gpus(),
            self.queue(),
        ];
        let mut found: Vec<Candidate> = candidates.into_iter().flatten().collect();
        found.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        found.truncate(FINDINGS_TOLD);
        found
            .into_iter()
            .map(|candidate| LogFinding { kind: candidate.kind.into(), text: candidate.text })
            .collect()
    }

    fn metric(&self, metric: Metric) -> f64 {
        self.report.runs[0].metric(metric).unwrap_or_default()
    }

    fn seconds(&self) -> f64 {
        self.analysis.timeline.to - self.analysis.timeline.from
    }

    fn summary(&self) -> Candidate {
        let waits = if self.metric(Metric::MaxWait) == 0.0 {
            "No job waited.".into()
        } else {
            let median = match self.metric(Metric::MedianWait) {
                0.0 => "at once".into(),
                wait => format!("within {}", duration(wait)),
            };
            let p95 = duration(self.metric(Metric::P95Wait));
            format!("Half started {median}, and 95% within {p95}.")
        };
        let text = format!(
            "{}{} kept {} of {} busy over {}. {waits}",
            if self.is_filtered { "The selected " } else { "" },
            counted(self.jobs, "job"),
            percent(self.metric(Metric::Utilization)),
            counted(self.processors, "processor"),
            duration(self.seconds())
        );
        Candidate { kind: "summary", weight: f64::INFINITY, text }
    }

    /// The seconds of the period that follow the last submission.
    fn tail_seconds(&self) -> f64 {
        self.analysis.timeline.to - self.last_submission.max(self.analysis.timeline.from)
    }

    fn has_long_tail(&self) -> bool {
        self.jobs >= FEWEST_JOBS && self.tail_seconds() > LONG_TAIL * self.seconds()
    }

    /// A dump of a period follows its jobs to their ends, and lacks the later jobs that ran beside them.
    fn tail(&self) -> Option<Candidate> {
        if !self.has_long_tail() {
            return None;
        }
        let text = format!(
            "The log runs on for {} after its last submission. If it lacks later jobs, \
             the machine was busier then than it seems here.",
            duration(self.tail_seconds())
        );
        Some(Candidate { kind: "long_tail", weight: f64::MAX, text })
    }

    /// Finds the group whose share of all waiting most exceeds its share of the jobs.
    fn longest_waits(&self) -> Option<Candidate> {
        let mut candidates = Vec::new();
        for breakdown in &self.analysis.breakdowns {
            candidates.extend(
                breakdown.groups.iter().filter_map(|group| self.long_waits_of(breakdown.by, group)),
            );
        }
        candidates.into_iter().min_by(|a, b| b.weight.total_cmp(&a.weight))
    }

    fn long_waits_of(&self, by: Grouping, group: &LoggedGroup) -> Option<Candidate> {
        let other_jobs = self.jobs - group.jobs;
        if group.jobs.min(other_jobs) < FEWEST_JOBS
            || group.mean_wait < SHORTEST_WAIT_SECONDS
            || group.key.is_empty()
        {
            return None;
        }
        let all_waiting = self.metric(Metric::MeanWait) * f64::from(self.jobs);
        let own_waiting = group.mean_wait * f64::from(group.jobs);
        let others_mean = (all_waiting - own_waiting).max(0.0) / f64::from(other_jobs);
        if group.mean_wait < WAIT_RATIO * others_mean {
            return None;
        }
        let name = &group.name;
        let subject = match by {
            Grouping::Partition => format!("in partition {name}"),
            Grouping::Account => format!("of account {name}"),
            Grouping::User => format!("of user {name}"),
            Grouping::Qos => format!("with QOS {name}"),
            Grouping::Width if name == "1" => "of 1 processor".into(),
            Grouping::Width => format!("of {name} processors"),
            Grouping::Log => format!("of {name}"),
            Grouping::Hour | Grouping::Status => return None,
        };
        let text = format!(
            "The {} {subject} waited {} on average, against {} for the others.",
            counted(group.jobs, "job"),
            duration(group.mean_wait),
            duration(others_mean)
        );
        let weight = own_waiting / all_waiting - f64::from(group.jobs) / f64::from(self.jobs);
        Some(Candidate { kind: "long_waits", weight, text })
    }

    fn lost_work(&self) -> Option<Candidate> {
        if self.analysis.lost_work == 0.0 {
            return None;
        }
        let share = self.analysis.lost_work / self.work;
        let mut text = format!(
            "Jobs that failed, timed out or were stopped by the system did {} of the work.",
            percent(share)
        );
        let statuses = &self.analysis.breakdown(Grouping::Status)?.groups;
        if let Some(timeouts) = statuses.iter().find(|group| group.key == Status::Timeout.name()) {
            text += &format!(" Time-outs alone took {}.", percent(timeouts.work / self.work));
        }
        Some(Candidate { kind: "lost_work", weight: WASTE_WEIGHT * share, text })
    }

    fn idleness(&self) -> Option<Candidate> {
        // Most of the idle time may then be only jobs that the log lacks.
        if self.has_long_tail() {
            return None;
        }
        let idle = &self.analysis.idle;
        let worst = idle.spans.first()?;
        let start = match &self.report.calendar {
            Some(calendar) => format!("at {}", calendar.show(worst.from)),
            None => format!(
                "{} into the log",
                duration(worst.from - self.report.runs[0].charted_period().0)
            ),
        };
        let text = format!(
            "For {} ({} of the time), at least half the processors stood idle while jobs waited. \
             The worst span began {start}, and lasted {}.",
            duration(idle.seconds),
            percent(idle.seconds / self.seconds()),
            duration(worst.to - worst.from)
        );
        let share = idle.work / (self.processors as f64 * self.seconds());
        Some(Candidate { kind: "idle", weight: WASTE_WEIGHT * share, text })
    }

    fn limits(&self) -> Option<Candidate> {
        let share = self.analysis.limit_use.as_ref()?.median_share;
        let mut text =
            format!("Half of the jobs with a time limit used at most {} of it.", percent(share));
        if share < 0.5 {
            text += " A scheduler plans on the limits, so such jobs are harder to backfill.";
        }
        Some(Candidate { kind: "limits", weight: USUAL_WEIGHT * (1.0 - share).max(0.0), text })
    }

    fn largest_user(&self) -> Option<Candidate> {
        let users = &self.analysis.breakdown(Grouping::User)?.groups;
        let [largest, _, ..] = users.as_slice() else { return None };
        if largest.key.is_empty() || largest.work == 0.0 {
            return None;
        }
        let share = largest.work / self.work;
        let text = format!(
            "User {} did {} of the work, the most of {}.",
            largest.name,
            percent(share),
            counted(users.len() as u64, "user")
        );
        Some(Candidate { kind: "largest_user", weight: USUAL_WEIGHT * share, text })
    }

    fn holds(&self) -> Option<Candidate> {
        let hold = self.analysis.mean_hold;
        if hold < SHORTEST_WAIT_SECONDS {
            return None;
        }
        let wait = self.metric(Metric::MeanWait);
        let text = format!(
            "Dependencies, holds and begin times kept jobs back for {} on average. \
             The mean wait of {} counts from when they became eligible.",
            duration(hold),
            duration(wait)
        );
        Some(Candidate { kind: "holds", weight: USUAL_WEIGHT * hold / (hold + wait), text })
    }

    fn gpus(&self) -> Option<Candidate> {
        let gpus = self.analysis.timeline.gpus.as_ref()?;
        let text = format!(
            "On average {} GPUs were in use, and at most {}.",
            number(gpus.mean),
            number(gpus.peak)
        );
        Some(Candidate { kind: "gpus", weight: FACT_WEIGHT, text })
    }

    fn queue(&self) -> Option<Candidate> {
        let queue = &self.analysis.timeline.queue;
        let text = format!(
            "The queue held {} jobs on average, and at most {}.",
            number(queue.mean),
            count(queue.peak as u64)
        );
        (queue.peak > 0.0).then_some(Candidate { kind: "queue", weight: FACT_WEIGHT, text })
    }
}
