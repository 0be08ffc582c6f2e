//! Dumps of one cluster as one log.

use std::collections::{BTreeSet, HashMap};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::RangeInclusive;
use std::sync::Arc;

use gridloom_base::Time;
use gridloom_formats::{Cause, Ledger, ReadError, Trace, guess_machine};
use gridloom_jobs::{Id, Labels, Record, WorkloadBuilder};
use gridloom_schema::limits::MAX_RECORDS;
use gridloom_schema::report::{MachineSource, SkipReason};
use gridloom_schema::scenario::Join;

use crate::StudyError;

/// A line number means nothing among several files.
const NO_LINE: u32 = 0;

/// Gives one trace for each cluster. A trace that joins no other is left as it is.
pub(super) fn join(traces: &[Arc<Trace>], rule: Join) -> Result<Vec<Arc<Trace>>, StudyError> {
    let may_join = |trace: &&Arc<Trace>| match rule {
        Join::Always => true,
        Join::Never => false,
        // An SWF file is a finished log, and people mix those on purpose, even with themselves.
        Join::Auto => trace.clock.is_some() && trace.format != "swf",
    };
    let (candidates, others): (Vec<&Arc<Trace>>, Vec<&Arc<Trace>>) =
        traces.iter().partition(may_join);
    if candidates.len() < 2 {
        return Ok(traces.to_vec());
    }
    let mut dumps: Vec<Dump> = candidates.into_iter().map(Dump::new).collect();
    dumps.sort_by_key(|dump| *dump.ends.start());

    let mut clusters: Vec<Vec<Dump>> = Vec::new();
    for dump in dumps {
        let is_kin = |other: &Dump| rule == Join::Always || dump.is_of_same_cluster(other);
        match clusters.iter().position(|cluster| cluster.iter().any(is_kin)) {
            Some(index) => clusters[index].push(dump),
            None => clusters.push(vec![dump]),
        }
    }
    let mut logs: Vec<Arc<Trace>> = others.into_iter().cloned().collect();
    for cluster in clusters {
        logs.push(match cluster.as_slice() {
            [only] => Arc::clone(only.trace),
            several => Arc::new(joined(several, rule)?),
        });
    }
    Ok(logs)
}

struct Dump<'a> {
    trace: &'a Arc<Trace>,
    /// The Unix time at which the trace's clock reads 0.
    zero: Time,
    /// How often each record stands in the dump, by its fingerprint.
    records: HashMap<u64, u32>,
    /// The Unix times of the earliest and the latest end of a job.
    ends: RangeInclusive<Time>,
}

impl<'a> Dump<'a> {
    fn new(trace: &'a Arc<Trace>) -> Self {
        let zero = Time::from_secs(trace.clock.as_ref().map_or(0, |clock| clock.start));
        let mut records = HashMap::new();
        let mut earliest = Time::MAX;
        let mut latest = Time::MIN;
        for record in trace.workload.records() {
            *records.entry(fingerprint(&record, zero)).or_default() += 1;
            let end = zero
                + record.job.submit
                + record.recorded_wait.unwrap_or_default()
                + record.job.run;
            earliest = earliest.min(end);
            latest = latest.max(end);
        }
        Self { trace, zero, records, ends: earliest..=latest }
    }

    fn is_of_same_cluster(&self, other: &Self) -> bool {
        self.is_surely_of_same_cluster(other) || self.seems_to_continue(other)
    }

    fn is_surely_of_same_cluster(&self, other: &Self) -> bool {
        let clusters = self.names(|labels| labels.origin);
        let name_one_cluster =
            clusters.len() == 1 && clusters == other.names(|labels| labels.origin);
        name_one_cluster || self.records.keys().any(|record| other.records.contains_key(record))
    }

    /// Daily accounting files share no record. They share their users and partitions, and follow each other in time.
    fn seems_to_continue(&self, other: &Self) -> bool {
        let are_alike = |label: for<'b> fn(Labels<&'b str>) -> &'b str| {
            let own = self.names(label);
            let others = other.names(label);
            own == others || !own.is_disjoint(&others)
        };
        let follow_each_other =
            self.ends.start() >= other.ends.end() || other.ends.start() >= self.ends.end();
        follow_each_other
            && self.trace.format == other.trace.format
            && !self.names(|labels| labels.user).is_empty()
            && are_alike(|labels| labels.user)
            && are_alike(|labels| labels.partition)
            && are_alike(|labels| labels.origin)
    }

    fn names(&self, label: for<'b> fn(Labels<&'b str>) -> &'b str) -> BTreeSet<&str> {
        let (names, _) = self.trace.workload.groups(label);
        names.into_iter().filter(|name| !name.is_empty()).collect()
    }
}

/// The runs of a requeued job have one id, but differ in their starts.
fn fingerprint(record: &Record<'_>, zero: Time) -> u64 {
    let mut hasher = DefaultHasher::new();
    match record.id {
        Id::Number(number) => number.hash(&mut hasher),
        Id::Text(text) => text.hash(&mut hasher),
    }
    let submitted = record.arriving_at_submission();
    (zero + submitted.job.submit).millis().hash(&mut hasher);
    submitted.recorded_wait.map(Time::millis).hash(&mut hasher);
    record.job.run.millis().hash(&mut hasher);
    record.job.width.hash(&mut hasher);
    hasher.finish()
}

fn joined(dumps: &[Dump], rule: Join) -> Result<Trace, StudyError> {
    let names: Vec<String> = dumps.iter().map(|dump| dump.trace.name.clone()).collect();
    let name = match names.as_slice() {
        [one, other] => format!("{one} and {other}"),
        _ => format!("{} and {} more dumps", names[0], names.len() - 1),
    };
    let refuse = |cause| Err(ReadError { file: name.clone(), cause }.into());
    let records: u64 = dumps.iter().map(|dump| u64::from(dump.trace.ledger.read)).sum();
    if records > MAX_RECORDS.into() {
        return refuse(Cause::TooManyRecords);
    }

    // The earliest clock serves for all, so that no time is negative.
    let base = dumps.iter().min_by_key(|dump| dump.zero).expect("a cluster has dumps");
    let mut ledger = joint_ledger(dumps, rule);
    ledger.dumps = names;
    let mut jobs = WorkloadBuilder::default();
    let mut kept: HashMap<u64, u32> = HashMap::new();
    for dump in dumps {
        for mut record in dump.trace.workload.records() {
            // Twins within one file are different jobs, so as many are kept as any one file has.
            let fingerprint = fingerprint(&record, dump.zero);
            let copies = kept.entry(fingerprint).or_default();
            if *copies >= dump.records[&fingerprint] {
                ledger.skip(SkipReason::Duplicate, NO_LINE);
                continue;
            }
            *copies += 1;
            record.job.submit += dump.zero - base.zero;
            jobs.push(record);
        }
        if jobs.has_too_many_labels() {
            return refuse(Cause::TooManyLabels);
        }
    }
    let workload = jobs.finish();
    let machines = dumps.iter().map(|dump| dump.trace.machine);
    let stated = machines.filter(|machine| machine.source == MachineSource::Header);
    let machine =
        stated.max_by_key(|machine| machine.processors).unwrap_or_else(|| guess_machine(&workload));
    Ok(Trace {
        name,
        format: base.trace.format,
        workload,
        machine,
        ledger,
        clock: base.trace.clock.clone(),
    })
}

fn joint_ledger(dumps: &[Dump], rule: Join) -> Ledger {
    let mut ledger = Ledger { columns: dumps[0].trace.ledger.columns.clone(), ..Ledger::default() };
    for dump in dumps {
        ledger.absorb(&dump.trace.ledger);
        for doubt in &dump.trace.ledger.doubts {
            if !ledger.doubts.contains(doubt) {
                ledger.doubts.push(doubt.clone());
            }
        }
    }
    let is_sure = dumps.array_windows().all(|[one, next]| one.is_surely_of_same_cluster(next));
    if rule == Join::Auto && !is_sure {
        ledger.doubts.push(
            "The files share users and follow each other in time, so they are taken as one cluster's log. \
             If they are not, keep them apart (--join never)."
                .into(),
        );
    }
    ledger
}
