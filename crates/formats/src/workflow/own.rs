//! Reads Gridloom's own JSON, which lists a workflow's tasks and edges, a platform's nodes and links, or both.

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

impl ListedTask {
    /// A task that gives only its cost on each node has their mean as its work.
    fn into_task(self) -> Result<Task, Cause> {
        let Self { id, work, costs } = self;
        let id = String::from(id);
        let work = match work {
            Some(work) => work,
            None if costs.is_empty() => {
                return Err(Cause::Malformed(format!("task \"{id}\" has no \"work\".")));
            }
            None => costs.iter().sum::<f64>() / costs.len() as f64,
        };
        Ok(Task { id, work, costs })
    }
}

impl File {
    pub fn parse(text: &str) -> Result<Self, Cause> {
        let costs = Key::list_in_each("costs", MAX_NODES, "costs for one task");
        let lists = [
            Key::list("tasks", MAX_TASKS, "tasks").of([costs]),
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
        let stray_link = platform.size().and_then(|nodes| platform.stray_link(nodes));
        let first_mistake = platform.mistakes().into_iter().next();
        match first_mistake.or(stray_link) {
            Some(mistake) => Err(Cause::Malformed(mistake.message)),
            None => Ok(platform),
        }
    }

    pub fn graph(self) -> Result<Graph, Cause> {
        let tasks =
            self.tasks.into_iter().map(ListedTask::into_task).collect::<Result<_, Cause>>()?;
        let edges: Vec<(String, String, f64)> = self
            .edges
            .into_iter()
            .map(|edge| (edge.from.into(), edge.to.into(), edge.data))
            .collect();
        Ok(Graph::by_ids(tasks, &edges)?)
    }
}
