//! The communication-to-computation ratio (CCR): an edge's mean time to send, over a task's mean time to run.

use crate::{Edge, Graph, GraphError, Problem};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum CcrError {
    #[error("it has no edges.")]
    NoEdges,
    #[error("a platform of one node has no links.")]
    NoLinks,
    #[error("its tasks take no time.")]
    NoWork,
    #[error(transparent)]
    Graph(#[from] GraphError),
}

/// The mean data of an edge at which the problem's CCR would be 1.
fn balanced_data(problem: &Problem) -> Result<f64, CcrError> {
    let tasks = problem.graph.tasks.len();
    let mean_run_time =
        (0..tasks).map(|task| problem.mean_run_time(task)).sum::<f64>() / tasks as f64;
    if problem.graph.edges.is_empty() {
        Err(CcrError::NoEdges)
    } else if problem.node_count() == 1 {
        Err(CcrError::NoLinks)
    } else if mean_run_time == 0.0 {
        Err(CcrError::NoWork)
    } else {
        Ok(mean_run_time / problem.platform.mean_seconds_per_datum())
    }
}

pub fn ccr_of(problem: &Problem) -> Result<f64, CcrError> {
    let edges = &problem.graph.edges;
    let mean_data = edges.iter().map(|edge| edge.data).sum::<f64>() / edges.len() as f64;
    Ok(mean_data / balanced_data(problem)?)
}

/// The problem's graph with all data scaled by one factor. If it has no data, its edges all get the same.
pub fn scaled_to_ccr(problem: &Problem, ccr: f64) -> Result<Graph, CcrError> {
    let present = ccr_of(problem)?;
    let even_data = ccr * balanced_data(problem)?;
    let scaled = |edge: &Edge| Edge {
        data: if present > 0.0 { edge.data * (ccr / present) } else { even_data },
        ..*edge
    };
    let edges = problem.graph.edges.iter().map(scaled).collect();
    Ok(Graph::new(problem.graph.tasks.clone(), edges)?)
}
