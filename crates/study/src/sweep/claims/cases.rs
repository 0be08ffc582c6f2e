//! Splits a claim into its cases.

use std::collections::BTreeMap;

use gridloom_base::text::count;
use gridloom_schema::report::Levels;
use gridloom_schema::scenario::{Claim, Value};

use super::{Evidence, Lack};

const MOST_CASES: usize = 1_000;

/// One strategy, by one metric, under one set of conditions.
pub(super) struct Case<'a> {
    pub sweep: &'a Evidence<'a>,
    /// The points of the sweep to average over.
    pub points: Vec<usize>,
    /// Names the values of the settings that are not averaged over, such as `load 0.8`.
    pub conditions: Vec<String>,
    pub metric: &'a str,
    pub subject: &'a str,
}

pub(super) fn all_of<'a>(
    claim: &'a Claim,
    sweeps: &'a [Evidence<'a>],
) -> Result<Vec<Case<'a>>, Lack> {
    let tested: Vec<&Evidence<'_>> = if claim.sweeps.is_empty() {
        sweeps.iter().collect()
    } else {
        claim.sweeps.iter().map(|name| Evidence::named(sweeps, name)).collect::<Result<_, _>>()?
    };
    let mut cases = Vec::new();
    for sweep in tested {
        let groups = groups_of_points(claim, sweep)?;
        sweep.check_is_finished()?;
        if cases.len() + groups.len() * claim.metrics.len() * claim.of.len() > MOST_CASES {
            return Err(format!(
                "It has more than the limit of {} cases.",
                count(MOST_CASES as u64)
            ));
        }
        for (levels, points) in groups {
            let setting = |&(axis, level): &(usize, usize)| sweep.report.axes[axis].setting(level);
            let conditions: Vec<String> = levels.iter().map(setting).collect();
            for metric in &claim.metrics {
                cases.extend(claim.of.iter().map(|subject| Case {
                    sweep,
                    points: points.clone(),
                    conditions: conditions.clone(),
                    metric,
                    subject,
                }));
            }
        }
    }
    Ok(cases)
}

/// Points that are averaged together, by their level on each axis that is not averaged over.
type Groups = BTreeMap<Vec<(usize, usize)>, Vec<usize>>;

fn groups_of_points(claim: &Claim, sweep: &Evidence<'_>) -> Result<Groups, Lack> {
    let axes = &sweep.report.axes;
    for key in claim.at.keys().chain(&claim.over) {
        if axes.iter().all(|axis| axis.key != *key) {
            return Err(format!("The sweep does not vary {key}."));
        }
    }
    let wanted: Vec<Vec<usize>> =
        axes.iter().map(|axis| wanted_levels(claim, axis)).collect::<Result<_, _>>()?;
    let mut groups = Groups::new();
    for point in 0..sweep.report.point_count() {
        let levels = sweep.report.levels(point);
        if levels.iter().zip(&wanted).all(|(level, wanted)| wanted.contains(level)) {
            let is_separate = |&(axis, _): &(usize, usize)| !claim.over.contains(&axes[axis].key);
            let conditions = levels.into_iter().enumerate().filter(is_separate).collect();
            groups.entry(conditions).or_default().push(point);
        }
    }
    Ok(groups)
}

fn wanted_levels(claim: &Claim, axis: &Levels) -> Result<Vec<usize>, Lack> {
    let values = match claim.at.get(&axis.key) {
        None => return Ok((0..axis.labels.len()).collect()),
        Some(Value::List(values)) if !values.is_empty() => values.as_slice(),
        Some(value) => std::slice::from_ref(value),
    };
    let level_of = |value: &Value| {
        let level = axis.labels.iter().position(|label| *label == value.to_string());
        level.ok_or_else(|| format!("The sweep has no runs at {} {value}.", axis.name()))
    };
    values.iter().map(level_of).collect()
}

impl Case<'_> {
    /// The points of another sweep that have this case's values of the settings which both sweeps vary.
    pub fn points_in(&self, other: &Evidence<'_>) -> Result<Vec<usize>, Lack> {
        let shared = |own: &Evidence<'_>, point: usize, with: &Evidence<'_>| {
            let mut settings = BTreeMap::new();
            for (axis, level) in own.report.axes.iter().zip(own.report.levels(point)) {
                if with.report.axes.iter().any(|theirs| theirs.key == axis.key) {
                    settings.insert(axis.key.clone(), axis.labels[level].clone());
                }
            }
            settings
        };
        let mut theirs: BTreeMap<_, Vec<usize>> = BTreeMap::new();
        for point in 0..other.report.point_count() {
            theirs.entry(shared(other, point, self.sweep)).or_default().push(point);
        }
        let mut points = Vec::new();
        for &point in &self.points {
            let Some(alike) = theirs.get(&shared(self.sweep, point, other)) else {
                return Err(format!("The sweep \"{}\" has other settings.", other.report.name));
            };
            points.extend(alike);
        }
        Ok(points)
    }
}
