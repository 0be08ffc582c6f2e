//! Batsim's workloads. Only delays, alone or in sequence, or a job's own `runtime` give a run time.

use std::collections::BTreeMap;
use std::fmt;

use gridloom_jobs::{Details, Labels};
use gridloom_schema::limits::{MAX_LINE_BYTES, MAX_NESTING, MAX_RECORDS};
use gridloom_schema::report::SkipReason;
use serde::de::{Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::amounts::{milli_gpus, stored};
use super::collector::{Collector, Entry, UNKNOWN, time, width};
use crate::Cause;
use crate::json_lists::{self, Key};
use crate::lines::LineCounter;
use crate::number::{Fault, decimal};

/// Hands each member of an object or an array to `take` unparsed, so that a long one is never held whole.
struct Members<F> {
    take: F,
}

impl<'a, F: FnMut(String, &'a str) -> Result<(), Cause>> Visitor<'a> for Members<F> {
    type Value = Result<(), Cause>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object or an array")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut outcome = Ok(());
        while let Some((key, value)) = map.next_entry::<String, &RawValue>()? {
            if outcome.is_ok() {
                outcome = (self.take)(key, value.get());
            }
        }
        Ok(outcome)
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut items: A) -> Result<Self::Value, A::Error> {
        let mut outcome = Ok(());
        while outcome.is_ok()
            && let Some(value) = items.next_element::<&RawValue>()?
        {
            outcome = (self.take)(String::new(), value.get());
        }
        // The parser must reach the array's end, or its own error would hide ours.
        while items.next_element::<IgnoredAny>()?.is_some() {}
        Ok(outcome)
    }
}

fn each_member<'a>(
    json: &'a str,
    take: impl FnMut(String, &'a str) -> Result<(), Cause>,
) -> Result<(), Cause> {
    let mut parser = serde_json::Deserializer::from_str(json);
    parser.deserialize_any(Members { take })??;
    Ok(parser.end()?)
}

/// Picks the unparsed values of some keys from an object, in any letter case. Each key is a list of its spellings.
fn pick<'a, const N: usize>(
    json: &'a str,
    keys: [&[&str]; N],
) -> Result<[Option<&'a str>; N], Cause> {
    let mut found = [None; N];
    each_member(json, |key, value| {
        let place =
            keys.iter().position(|names| names.iter().any(|name| name.eq_ignore_ascii_case(&key)));
        if let Some(place) = place {
            found[place] = (value != "null").then_some(value);
        }
        Ok(())
    })?;
    Ok(found)
}

/// A string's text, or a number as written.
fn text(value: Option<&str>) -> String {
    let Some(value) = value else { return String::new() };
    serde_json::from_str(value).unwrap_or_else(|_| value.into())
}

fn number(value: Option<&str>) -> Result<f64, Fault> {
    match value {
        Some(value) => decimal(value.trim_matches('"')),
        None => Ok(UNKNOWN),
    }
}

/// A profile that takes a known time.
enum Profile<'a> {
    /// It holds the unparsed delay.
    Delay(Option<&'a str>),
    Sequence {
        names: Vec<String>,
        repeats: f64,
    },
    /// A sequence that has been added up.
    Sum(f64),
}

type Profiles<'a> = BTreeMap<String, Profile<'a>>;

fn seconds_of(profile: &Profile<'_>) -> Option<Result<f64, Fault>> {
    match *profile {
        Profile::Delay(delay) => delay.map(|delay| number(Some(delay))),
        Profile::Sum(seconds) => Some(Ok(seconds)),
        Profile::Sequence { .. } => None,
    }
}

/// Each pass adds up the sequences whose parts are all known. One that holds itself, or a computation, never is.
fn add_up_sequences(profiles: &mut Profiles<'_>) {
    for _ in 0..MAX_NESTING {
        let mut sums = Vec::new();
        for (name, profile) in profiles.iter() {
            let Profile::Sequence { names, repeats } = profile else { continue };
            let part = |name: &String| seconds_of(profiles.get(name)?)?.ok();
            if let Some(once) = names.iter().map(part).sum::<Option<f64>>() {
                sums.push((name.clone(), Profile::Sum(once * repeats)));
            }
        }
        if sums.is_empty() {
            return;
        }
        profiles.extend(sums);
    }
}

pub(super) fn read(json: &str, jobs: &mut Collector) -> Result<(), Cause> {
    // A shorter text has no room for so many items, and is spared the count.
    if json.len() > 2 * MAX_RECORDS as usize {
        json_lists::check(json, [Key::list("jobs", MAX_RECORDS, "records")])?;
    }
    let [size, listed, profiles] = pick(json, [&["nb_res"], &["jobs"], &["profiles"]])?;
    jobs.processors = number(size).ok().and_then(|size| width(size).ok()?);
    let profiles = read_profiles(profiles.unwrap_or("{}"))?;
    let listed = listed
        .ok_or_else(|| Cause::Malformed("a Batsim workload needs a list of \"jobs\".".into()))?;
    let mut lines = LineCounter::new(json);
    each_member(listed, |_, job| {
        let offset = job.as_ptr().addr() - json.as_ptr().addr();
        read_job(job, &profiles, lines.line_at(offset), jobs)
    })
}

fn read_profiles(listed: &str) -> Result<Profiles<'_>, Cause> {
    let mut profiles = Profiles::new();
    each_member(listed, |name, profile| {
        let [kind, delay, sequence, repeats] =
            pick(profile, [&["type"], &["delay"], &["seq"], &["repeat", "nb"]])?;
        match text(kind).to_lowercase().as_str() {
            "delay" | "delayprofile" => _ = profiles.insert(name, Profile::Delay(delay)),
            "composed" | "sequentialcompositionprofile" => {
                let names = serde_json::from_str(sequence.unwrap_or_default());
                if let (Ok(names), Ok(repeats)) = (names, number(repeats.or(Some("1")))) {
                    profiles.insert(name, Profile::Sequence { names, repeats });
                }
            }
            _ => {}
        }
        if profiles.len() > MAX_RECORDS as usize / 2 { Err(Cause::TooManyLabels) } else { Ok(()) }
    })?;
    add_up_sequences(&mut profiles);
    Ok(profiles)
}

/// The keys that Batsim knows, and then those that Gridloom's own export adds.
const JOB_KEYS: [&[&str]; 13] = [
    &["id", "job_id"],
    &["subtime"],
    &["res"],
    &["walltime", "reqtime"],
    &["runtime"],
    &["profile"],
    &["user", "user_id"],
    &["account"],
    &["partition"],
    &["qos"],
    &["recorded_wait"],
    &["memory_mib"],
    &["gpus"],
];

fn read_job(
    job: &str,
    profiles: &Profiles<'_>,
    line: u32,
    jobs: &mut Collector,
) -> Result<(), Cause> {
    if job.len() > MAX_LINE_BYTES || !job.starts_with('{') {
        return jobs.refuse(SkipReason::NotANumber.into(), line);
    }
    let Ok([id, submit, processors, estimate, own_run, profile, added @ ..]) = pick(job, JOB_KEYS)
    else {
        return jobs.refuse(SkipReason::NotANumber.into(), line);
    };
    let [user, account, partition, qos, wait, memory, gpus] = added;
    let parse_entry = || -> Result<Entry, Fault> {
        let run = match profiles.get(&text(profile)).and_then(seconds_of) {
            Some(seconds) => seconds?,
            None => number(Some(own_run.ok_or(SkipReason::NoDelay)?))?,
        };
        Ok(Entry {
            submit: time(number(submit)?)?,
            wait: time(number(wait)?)?,
            run: time(run)?,
            estimate: time(number(estimate)?)?,
            width: width(number(processors)?)?,
            priority: 0,
        })
    };
    let entry = match parse_entry() {
        Ok(entry) => entry,
        Err(fault) => return jobs.refuse(fault, line),
    };
    let [user, account, partition, qos] = &[user, account, partition, qos].map(text);
    let labels = Labels::<&str> { user, account, partition, qos, ..Labels::default() };
    let details = Details {
        memory_mib: number(memory).map_or(0, stored),
        milli_gpus: number(gpus).map_or(0, milli_gpus),
        ..Details::default()
    };
    jobs.add(entry, &text(id), labels, details, line)
}
