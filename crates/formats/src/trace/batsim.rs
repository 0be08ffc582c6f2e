//! Batsim's workloads. Only a delay profile, or a job's own `runtime`, gives a run time.

use std::collections::BTreeMap;
use std::fmt;

use gridloom_jobs::Labels;
use gridloom_schema::limits::{MAX_LINE_BYTES, MAX_RECORDS};
use gridloom_schema::report::SkipReason;
use serde::de::{Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::value::RawValue;

use super::collector::{Collector, Entry, time, width};
use crate::Cause;
use crate::json_lists::{self, Key};
use crate::lines::LineCounter;
use crate::number::{Fault, decimal};

/// Hands on each member of an object or an array unparsed, so that a long one is never held whole.
struct Members<F>(F);

impl<'a, F: FnMut(String, &'a str) -> Result<(), Cause>> Visitor<'a> for Members<F> {
    type Value = Result<(), Cause>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object or an array")
    }

    fn visit_map<A: MapAccess<'a>>(mut self, mut map: A) -> Result<Self::Value, A::Error> {
        let mut outcome = Ok(());
        while let Some((key, value)) = map.next_entry::<String, &RawValue>()? {
            outcome = outcome.and_then(|()| self.0(key, value.get()));
        }
        Ok(outcome)
    }

    fn visit_seq<A: SeqAccess<'a>>(mut self, mut items: A) -> Result<Self::Value, A::Error> {
        let mut outcome = Ok(());
        while outcome.is_ok()
            && let Some(value) = items.next_element::<&RawValue>()?
        {
            outcome = self.0(String::new(), value.get());
        }
        while items.next_element::<IgnoredAny>()?.is_some() {}
        Ok(outcome)
    }
}

fn each_member<'a>(
    json: &'a str,
    take: impl FnMut(String, &'a str) -> Result<(), Cause>,
) -> Result<(), Cause> {
    let mut parser = serde_json::Deserializer::from_str(json);
    parser.deserialize_any(Members(take))??;
    Ok(parser.end()?)
}

/// The values under some keys, in any letter case. Each key has its other names after it.
fn pick<'a, const N: usize>(
    json: &'a str,
    keys: [&[&str]; N],
) -> Result<[Option<&'a str>; N], Cause> {
    let mut found = [None; N];
    each_member(json, |key, value| {
        let place =
            keys.iter().position(|names| names.iter().any(|name| name.eq_ignore_ascii_case(&key)));
        place
            .into_iter()
            .for_each(|place| found[place] = Some(value).filter(|&value| value != "null"));
        Ok(())
    })?;
    Ok(found)
}

/// A string's text, or a number as written.
fn text(value: Option<&str>) -> String {
    value
        .map(|value| serde_json::from_str(value).unwrap_or_else(|_| value.into()))
        .unwrap_or_default()
}

fn number(value: Option<&str>) -> Result<f64, Fault> {
    value.map_or(Ok(-1.0), |value| decimal(value.trim_matches('"')))
}

pub(super) fn read(json: &str, jobs: &mut Collector) -> Result<(), Cause> {
    // A shorter text has no room for so many items, and is spared the count.
    if json.len() > 2 * MAX_RECORDS as usize {
        json_lists::check(json, [Key::list("jobs", MAX_RECORDS, "records")])?;
    }
    let [size, listed, profiles] = pick(json, [&["nb_res"], &["jobs"], &["profiles"]])?;
    jobs.processors = number(size).ok().and_then(|size| width(size).ok()?);
    let mut delays = BTreeMap::new();
    each_member(profiles.unwrap_or("{}"), |name, profile| {
        let [kind, delay] = pick(profile, [&["type"], &["delay"]])?;
        if ["delay", "delayprofile"].contains(&text(kind).to_lowercase().as_str()) {
            delays.insert(name, delay);
        }
        if delays.len() > MAX_RECORDS as usize / 2 { Err(Cause::TooManyLabels) } else { Ok(()) }
    })?;
    let mut lines = LineCounter::new(json);
    let listed = listed
        .ok_or_else(|| Cause::Malformed("a Batsim workload needs a list of \"jobs\".".into()))?;
    each_member(listed, |_, job| {
        let line = lines.line_at(job.as_ptr().addr() - json.as_ptr().addr());
        let keys: [&[&str]; 7] = [
            &["id", "job_id"],
            &["subtime"],
            &["res"],
            &["walltime", "reqtime"],
            &["runtime"],
            &["profile"],
            &["user", "user_id"],
        ];
        let Some([id, submit, res, estimate, run, profile, user]) = Some(job)
            .filter(|job| job.len() <= MAX_LINE_BYTES && job.starts_with('{'))
            .and_then(|job| pick(job, keys).ok())
        else {
            return jobs.refuse(SkipReason::NotANumber.into(), line);
        };
        let entry = || -> Result<Entry, Fault> {
            let run =
                delays.get(&text(profile)).copied().flatten().or(run).ok_or(SkipReason::NoDelay)?;
            Ok(Entry {
                submit: time(number(submit)?)?,
                run: time(number(Some(run))?)?,
                estimate: time(number(estimate)?)?,
                width: width(number(res)?)?,
                ..Entry::default()
            })
        };
        match entry() {
            Ok(entry) => {
                jobs.add(entry, &text(id), Labels { user: &text(user), ..Labels::default() }, line)
            }
            Err(fault) => jobs.refuse(fault, line),
        }
    })
}
