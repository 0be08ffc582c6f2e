//! A scenario's settings by their paths, such as `grid.sites[0].processors`.

use gridloom_base::text;
use gridloom_schema::limits::{MAX_LEVELS, MAX_RUNS};
use gridloom_schema::scenario::{Axis, Cluster, Command, GridPreset, LOGS_KEY, Site, Sweep, Value};
use gridloom_schema::{Named, Scenario};
use serde_json::{Value as Json, json};

const LONGEST_KEY: usize = 200;
/// This is how serde starts its message about a key that a table does not have.
const UNKNOWN_FIELD: &str = "unknown field";
/// When a study is checked, this many levels stand for the rest of a range, which may be long.
const RANGE_LEVELS_CHECKED: usize = 2;

/// Returns the scenario with one setting changed.
///
/// The change goes through the scenario's own parser, so whatever a file can say, a study can set.
pub fn set(scenario: &Scenario, key: &str, value: &Value) -> Result<Scenario, String> {
    if key.starts_with("study") || key.starts_with("tune") {
        return Err(format!("{key} cannot be {value}: a study cannot set that."));
    }
    set_any(scenario, key, value)
}

/// As [`set`], but it reaches the settings of a study and of a search too.
pub fn set_any(scenario: &Scenario, key: &str, value: &Value) -> Result<Scenario, String> {
    if scenario.command == Command::Cluster && Cluster::is_slurm_key(key) {
        return Ok(with_edit(scenario, key, value));
    }
    let key = match key {
        LOGS_KEY => "workload.traces",
        // A cluster's what-ifs have this short name for it.
        "load" if scenario.command == Command::Cluster => "workload.load",
        other => other,
    };
    parse_changed(scenario, key, value).map_err(|why| {
        if why.starts_with(UNKNOWN_FIELD)
            && let Some(path) = full_path(scenario, key, value)
        {
            return format!("There is no setting {key}. Did you mean {path}?");
        }
        match wanted_kind(&why) {
            Some(kind) => format!("{key} cannot be {value}: it takes {kind}."),
            None => format!("{key} cannot be {value}: {why}"),
        }
    })
}

/// A setting in Slurm's words becomes the cluster's last edit, which is checked against its files in the run.
fn with_edit(scenario: &Scenario, key: &str, value: &Value) -> Scenario {
    let mut changed = scenario.clone();
    changed.cluster.set.push(format!("{key}={value}"));
    changed
}

/// Finds the setting of the scenario's model whose path ends as `key` does, as `workload.load` does for `load`.
fn full_path(scenario: &Scenario, key: &str, value: &Value) -> Option<String> {
    let ending = format!(".{}", key.rsplit('.').next()?);
    // Any word can name a policy, so that section would match every slip.
    let sections =
        scenario.command.model().sections.iter().filter(|&&section| section != "policies");
    let in_sections = sections.map(|section| format!("{section}{ending}"));
    let suggested = Axis::suggestions(scenario).into_iter().map(|axis| axis.key);
    let mut paths = in_sections.chain(suggested.filter(|path| path.ends_with(&ending)));
    paths.find(|path| parse_changed(scenario, path, value).is_ok())
}

/// Puts in a user's words the Rust type that serde says it expected.
fn wanted_kind(message: &str) -> Option<&'static str> {
    let (_, expected) = message.rsplit_once(", expected ")?;
    match expected {
        "f64" => Some("a number"),
        "u8" | "u16" | "u32" | "u64" | "usize" => Some("a whole number, from 0 up"),
        "a boolean" => Some("true or false"),
        "a sequence" => Some("a list"),
        _ if expected.starts_with("struct ") => Some("a table of settings"),
        _ => None,
    }
}

/// The error is the parser's own.
fn parse_changed(scenario: &Scenario, key: &str, value: &Value) -> Result<Scenario, String> {
    let mut tree = json!(scenario);
    // These sections are left out while they are at their defaults, yet a path can reach into their lists.
    tree["market"] = json!(scenario.market);
    tree["workflow"] = json!(scenario.workflow);
    tree["federation"] = json!(scenario.federation);
    if key.starts_with("study.") {
        tree["study"] = json!(scenario.study.clone().unwrap_or_default());
    }
    if key.starts_with("tune.") {
        tree["tune"] = json!(scenario.tune.clone().unwrap_or_default());
    }
    if key == "workload.traces" {
        // Traces take the place of the other sources of jobs.
        tree["workload"]["generator"] = Json::Null;
        tree["workload"]["table"] = Json::Null;
    }
    let mut parse_with = |spelling: Json| -> Result<Scenario, String> {
        *node_at(&mut tree, key)? = spelling;
        serde_json::from_value(tree.clone()).map_err(|error| explain(&error.to_string()))
    };
    let why = match parse_with(as_json(key, value)) {
        Ok(changed) => return Ok(changed),
        Err(why) => why,
    };
    // The setting may want the value as text, or as a list of one.
    for spelling in [json!(value.to_string()), json!([value])] {
        if let Ok(changed) = parse_with(spelling) {
            return Ok(changed);
        }
    }
    Err(why)
}

/// Spells out the shorthands that a study may use: sites by their sizes, and `none` to unset a setting.
fn as_json(key: &str, value: &Value) -> Json {
    if key == "grid.sites"
        && let Some(sites) = sites(value)
    {
        return json!(sites);
    }
    match value {
        Value::Text(text) if text == "none" => Json::Null,
        _ => json!(value),
    }
}

/// The sites that a value stands for, if it is a size, the name of a paper's grid, or a list of those.
fn sites(value: &Value) -> Option<Vec<Site>> {
    match value {
        Value::Whole(size) => Some(vec![Site::unnamed((*size).try_into().ok()?)]),
        Value::Text(name) => GridPreset::parse(name).ok().map(GridPreset::sites),
        Value::List(items) => {
            let groups: Vec<Vec<Site>> = items.iter().map(sites).collect::<Option<_>>()?;
            Some(groups.concat())
        }
        _ => None,
    }
}

/// Follows the path `key` into the tree, and adds any named part that is absent.
fn node_at<'a>(tree: &'a mut Json, key: &str) -> Result<&'a mut Json, String> {
    if key.len() > LONGEST_KEY || key == "version" {
        return Err("a study cannot set that.".into());
    }
    let mut node = tree;
    for step in key.split(['.', '[']) {
        if let Some(index) = step.strip_suffix(']') {
            let item = index.parse().ok().and_then(|index: usize| node.get_mut(index));
            node = item.ok_or_else(|| format!("the list has no item {index}."))?;
        } else if node.is_object() || node.is_null() {
            node = &mut node[step];
        } else {
            return Err(format!("what comes before \"{step}\" has no parts by name."));
        }
    }
    Ok(node)
}

/// Refuses `nan` and `inf`. TOML can say them, but a study passes through JSON, which cannot.
pub fn check_finite(scenario: &Scenario) -> Result<(), String> {
    match toml::Value::try_from(scenario).ok().and_then(|tree| first_not_finite(&tree)) {
        Some((path, number)) => Err(format!(
            "{} must be a finite number, and is {number}.",
            path.trim_start_matches('.')
        )),
        None => Ok(()),
    }
}

/// The first number that is not finite, with its path from `tree`.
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

/// Tries every setting of the scenario's study. The error is the key of the first that fails, and the reason.
pub fn check_study(scenario: &Scenario) -> Result<(), (String, String)> {
    let Some(study) = &scenario.study else { return Ok(()) };
    let apply = |base: Scenario, (key, value): (&String, &Value)| {
        set(&base, key, value).map_err(|why| (key.clone(), why))
    };
    for sweep in study.sweeps.iter().filter(|sweep| is_within_limits(sweep)) {
        let without_study = Scenario { study: None, ..scenario.clone() };
        let base =
            sweep.set.iter().filter(|(key, _)| *key != LOGS_KEY).try_fold(without_study, apply)?;
        if let Some(quick) = &study.quick {
            quick.set.iter().try_fold(base.clone(), apply)?;
        }
        for axis in &sweep.vary {
            let checked = if axis.range.is_some() { RANGE_LEVELS_CHECKED } else { usize::MAX };
            for level in axis.levels().iter().take(checked) {
                level.set.iter().try_fold(base.clone(), apply)?;
            }
        }
    }
    Ok(())
}

/// Adds the nearest name to what serde says of an unknown one.
pub fn explain(message: &str) -> String {
    // serde quotes the unknown name first, and then the names that it expected.
    let mut quoted = message.split('`').skip(1).step_by(2);
    if message.starts_with("unknown ")
        && let Some(unknown) = quoted.next()
    {
        return format!("{message}.{}", text::did_you_mean(unknown, quoted));
    }
    message.into()
}
