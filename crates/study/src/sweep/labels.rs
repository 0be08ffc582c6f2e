//! What an axis's levels are called in tables and charts.

use std::collections::{BTreeMap, BTreeSet};

use gridloom_schema::scenario::{Axis, Value};

/// A file is called by its name, with only as many folders as tell it from the axis's other files.
pub(super) fn labels(axis: &Axis) -> Vec<String> {
    let mut labels: Vec<String> = axis.levels().into_iter().map(|level| level.name).collect();
    if !axis.varies_files() {
        return labels;
    }
    let all: BTreeSet<&str> = axis.values.iter().flat_map(paths).collect();
    let mut uses: BTreeMap<&str, usize> = BTreeMap::new();
    for ending in all.into_iter().flat_map(endings) {
        *uses.entry(ending).or_default() += 1;
    }
    for (label, value) in labels.iter_mut().zip(&axis.values) {
        let shortest = |path| endings(path).find(|ending| uses[ending] == 1).unwrap_or(path);
        let names: Vec<&str> = paths(value).into_iter().map(shortest).collect();
        if !names.is_empty() {
            *label = names.join(" ");
        }
    }
    labels
}

fn paths(value: &Value) -> Vec<&str> {
    match value {
        Value::Text(path) => vec![path],
        Value::List(items) => items.iter().flat_map(paths).collect(),
        _ => Vec::new(),
    }
}

/// Of `a/b/c`, they are `c`, `b/c` and `a/b/c`.
fn endings(path: &str) -> impl Iterator<Item = &str> {
    path.rmatch_indices(['/', '\\']).map(|(at, _)| &path[at + 1..]).chain([path])
}
