//! Batsim's workloads. Only a delay profile, or a job's own `runtime`, gives a run time.

use std::collections::BTreeMap;
use std::fmt;

use gridloom_jobs::Labels;
use gridloom_schema::limits::{MAX_LINE_BYTES, MAX_RECORDS};
use gridloom_schema::report::SkipReason;
use serde::de::{Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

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

/// The unparsed delay of each delay profile, by the profile's name.
type Delays<'a> = BTreeMap<String, Option<&'a str>>;

pub(super) fn read(json: &str, jobs: &mut Collector) -> Result<(), Cause> {
    // A shorter text has no room for so many items, and is spared the count.
    if json.len() > 2 * MAX_RECORDS as usize {
        json_lists::check(json, [Key::list("jobs", MAX_RECORDS, "records")])?;
    }
    let [size, listed, profiles] = pick(json, [&["nb_res"], &["jobs"], &["profiles"]])?;
    jobs.processors = number(size).ok().and_then(|size| width(size).ok()?);
    let delays = read_delays(profiles.unwrap_or("{}"))?;
    let listed = listed
        .ok_or_else(|| Cause::Malformed("a Batsim workload needs a list of \"jobs\".".into()))?;
    let mut lines = LineCounter::new(json);
    each_member(listed, |_, job| {
        let offset = job.as_ptr().addr() - json.as_ptr().addr();
        read_job(job, &delays, lines.line_at(offset), jobs)
    })
}

fn read_delays(profiles: &str) -> Result<Delays<'_>, Cause> {
    let mut delays = Delays::new();
    each_member(profiles, |name, profile| {
        let [kind, delay] = pick(profile, [&["type"], &["delay"]])?;
        if ["delay", "delayprofile"].contains(&text(kind).to_lowercase().as_str()) {
            delays.insert(name, delay);
        }
        if delays.len() > MAX_RECORDS as usize / 2 { Err(Cause::TooManyLabels) } else { Ok(()) }
    })?;
    Ok(delays)
}

fn read_job(job: &str, delays: &Delays<'_>, line: u32, jobs: &mut Collector) -> Result<(), Cause> {
    const KEYS: [&[&str]; 7] = [
        &["id", "job_id"],
        &["subtime"],
        &["res"],
        &["walltime", "reqtime"],
        &["runtime"],
        &["profile"],
        &["user", "user_id"],
    ];
    if job.len() > MAX_LINE_BYTES || !job.starts_with('{') {
        return jobs.refuse(SkipReason::NotANumber.into(), line);
    }
    let Ok([id, submit, processors, estimate, own_run, profile, user]) = pick(job, KEYS) else {
        return jobs.refuse(SkipReason::NotANumber.into(), line);
    };
    let parse_entry = || -> Result<Entry, Fault> {
        let delay = delays.get(&text(profile)).copied().flatten();
        let run = delay.or(own_run).ok_or(SkipReason::NoDelay)?;
        Ok(Entry {
            submit: time(number(submit)?)?,
            run: time(number(Some(run))?)?,
            estimate: time(number(estimate)?)?,
            width: width(number(processors)?)?,
            ..Entry::default()
        })
    };
    match parse_entry() {
        Ok(entry) => {
            jobs.add(entry, &text(id), Labels { user: &text(user), ..Labels::default() }, line)
        }
        Err(fault) => jobs.refuse(fault, line),
    }
}
