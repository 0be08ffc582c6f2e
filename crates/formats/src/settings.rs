//! A scenario's settings by their paths, such as `grid.sites[0].processors`.

use gridloom_base::text;
use gridloom_schema::limits::{MAX_LEVELS, MAX_RUNS};
use gridloom_schema::scenario::{GridPreset, LOGS_KEY, Site, Sweep, Value};
use gridloom_schema::{Named, Scenario};
use serde_json::{Value as Json, json};

/// It goes through the scenario's own parser, so whatever a file can say, a study can set.
pub fn set(scenario: &Scenario, key: &str, value: &Value) -> Result<Scenario, String> {
    let key = if key == LOGS_KEY { "workload.traces" } else { key };
    let mut tree = json!(scenario);
    // Left out at their defaults, which hold lists that a path can reach into.
    (tree["market"], tree["workflow"], tree["federation"]) =
        (json!(scenario.market), json!(scenario.workflow), json!(scenario.federation));
    if key == "workload.traces" {
        (tree["workload"]["generator"], tree["workload"]["table"]) = (Json::Null, Json::Null);
    }
    let given = match value {
        _ if key == "grid.sites"
            && let Some(sites) = sites(value) =>
        {
            json!(sites)
        }
        Value::Text(text) if text == "none" => Json::Null,
        _ => json!(value),
    };
    let mut parse = |spelling: Json| {
        *reach(&mut tree, key)? = spelling;
        serde_json::from_value(tree.clone()).map_err(|error| explain(&error.to_string()))
    };
    let parsed = parse(given).or_else(|first| {
        [json!(value.to_string()), json!([value])]
            .into_iter()
            .find_map(|other| parse(other).ok())
            .ok_or(first)
    });
    parsed.map_err(|why| format!("{key} cannot be {value}: {why}"))
}

/// A size, a list of sizes or a paper's grid.
fn sites(value: &Value) -> Option<Vec<Site>> {
    match value {
        Value::Whole(size) => Some(vec![Site::unnamed((*size).try_into().ok()?)]),
        Value::Text(name) => GridPreset::parse(name).ok().map(GridPreset::sites),
        Value::List(items) => {
            items.iter().map(sites).collect::<Option<Vec<_>>>().map(|sites| sites.concat())
        }
        _ => None,
    }
}

fn reach<'a>(tree: &'a mut Json, key: &str) -> Result<&'a mut Json, String> {
    if key.len() > 200 || key.starts_with("study") || key == "version" {
        return Err("a study cannot set that.".into());
    }
    key.split(['.', '[']).try_fold(tree, |node, step| match step.strip_suffix(']') {
        Some(index) => index
            .parse()
            .ok()
            .and_then(|index: usize| node.get_mut(index))
            .ok_or(format!("the list has no item {index}.")),
        None if node.is_object() || node.is_null() => Ok(&mut node[step]),
        None => Err(format!("what comes before \"{step}\" has no parts by name.")),
    })
}

/// TOML can say `nan` and `inf`. JSON cannot, and a study passes through it, in `set` and in its journal.
pub fn check_finite(scenario: &Scenario) -> Result<(), String> {
    match toml::Value::try_from(scenario).ok().and_then(|tree| first_not_finite(&tree)) {
        Some((path, number)) => Err(format!(
            "{} must be a finite number, and is {number}.",
            path.trim_start_matches('.')
        )),
        None => Ok(()),
    }
}

/// With its path from `tree`.
fn first_not_finite(tree: &toml::Value) -> Option<(String, f64)> {
    match tree {
        toml::Value::Float(number) if !number.is_finite() => Some((String::new(), *number)),
        toml::Value::Array(items) => items.iter().enumerate().find_map(|(index, item)| {
            first_not_finite(item).map(|(path, number)| (format!("[{index}]{path}"), number))
        }),
        toml::Value::Table(table) => table.iter().find_map(|(key, item)| {
            first_not_finite(item).map(|(path, number)| (format!(".{key}{path}"), number))
        }),
        _ => None,
    }
}

/// A sweep past the limits is refused for its size, so trying each of its values would only delay that.
fn is_within_limits(sweep: &Sweep) -> bool {
    let sizes: Vec<usize> = sweep.vary.iter().map(|axis| axis.levels().len()).collect();
    sizes.iter().all(|&size| size <= MAX_LEVELS)
        && sizes.into_iter().fold(1, usize::saturating_mul) <= MAX_RUNS
}

/// The first setting of its study that cannot be applied, with its key.
pub fn check_study(scenario: &Scenario) -> Result<(), (String, String)> {
    let Some(study) = &scenario.study else { return Ok(()) };
    let apply = |base: Scenario, (key, value): (&String, &Value)| {
        set(&base, key, value).map_err(|why| (key.clone(), why))
    };
    for sweep in study.sweeps.iter().filter(|sweep| is_within_limits(sweep)) {
        let base = sweep
            .set
            .iter()
            .filter(|(key, _)| *key != LOGS_KEY)
            .try_fold(Scenario { study: None, ..scenario.clone() }, apply)?;
        study.quick.iter().flat_map(|quick| &quick.set).try_fold(base.clone(), apply)?;
        // Two numbers stand for the rest of a long range.
        for axis in &sweep.vary {
            for level in
                axis.levels().iter().take(if axis.range.is_some() { 2 } else { usize::MAX })
            {
                level.set.iter().try_fold(base.clone(), apply)?;
            }
        }
    }
    Ok(())
}

/// Adds the nearest name to what serde says of an unknown one.
pub(crate) fn explain(message: &str) -> String {
    let mut quoted = message.split('`').skip(1).step_by(2);
    match quoted.next().filter(|_| message.starts_with("unknown ")) {
        Some(unknown) => format!("{message}.{}", text::did_you_mean(unknown, quoted)),
        None => message.into(),
    }
}
