//! Gridloom's own JSON.

use gridloom_schema::limits::{MAX_EDGES, MAX_LINKS, MAX_NODES, MAX_TASKS};
use gridloom_schema::scenario::{Link, Node, Platform};
use gridloom_workflow::{Graph, Task};
use serde::Deserialize;

use crate::Cause;
use crate::json_lists::{self, Key};

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct File {
    #[serde(rename = "name")]
    _name: String,
    tasks: Vec<ListedTask>,
    edges: Vec<ListedEdge>,
    nodes: Vec<Node>,
    links: Vec<Link>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ListedTask {
    id: Id,
    work: Option<f64>,
    #[serde(default)]
    costs: Vec<f64>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct ListedEdge {
    from: Id,
    to: Id,
    #[serde(default)]
    data: f64,
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "an id is text or a number")]
pub(crate) enum Id {
    Text(String),
    Number(serde_json::Number),
}

impl From<Id> for String {
    fn from(id: Id) -> Self {
        match id {
            Id::Text(text) => text,
            Id::Number(number) => number.to_string(),
        }
    }
}

impl File {
    pub fn parse(text: &str) -> Result<Self, Cause> {
        let lists = [
            Key::list("tasks", MAX_TASKS, "tasks").of([Key::list_in_each(
                "costs",
                MAX_NODES,
                "costs for one task",
            )]),
            Key::list("edges", MAX_EDGES, "edges"),
            Key::list("nodes", MAX_NODES, "nodes"),
            Key::list("links", MAX_LINKS, "links"),
        ];
        json_lists::check(text, lists)?;
        Ok(serde_json::from_str(text)?)
    }

    pub fn has_tasks(&self) -> bool {
        !self.tasks.is_empty()
    }

    pub fn platform(&self) -> Result<Platform, Cause> {
        let platform = Platform {
            nodes: self.nodes.clone(),
            links: self.links.clone(),
            ..Platform::default()
        };
        let stray = platform.size().and_then(|nodes| platform.stray_link(nodes));
        platform
            .mistakes()
            .into_iter()
            .chain(stray)
            .next()
            .map_or(Ok(platform), |mistake| Err(Cause::Malformed(mistake.message)))
    }

    pub fn graph(self) -> Result<Graph, Cause> {
        let task = |ListedTask { id, work, costs }| {
            let id = String::from(id);
            let mean_cost =
                (!costs.is_empty()).then(|| costs.iter().sum::<f64>() / costs.len() as f64);
            let work = work
                .or(mean_cost)
                .ok_or_else(|| Cause::Malformed(format!("task \"{id}\" has no \"work\".")))?;
            Ok(Task { id, work, costs })
        };
        let tasks = self.tasks.into_iter().map(task).collect::<Result<_, Cause>>()?;
        let edges: Vec<(String, String, f64)> = self
            .edges
            .into_iter()
            .map(|edge| (edge.from.into(), edge.to.into(), edge.data))
            .collect();
        Ok(Graph::by_ids(tasks, &edges)?)
    }
}
