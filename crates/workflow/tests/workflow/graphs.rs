//! Tests the checks on a task graph, and the generator of random ones.

use gridloom_schema::scenario::GraphModel;
use gridloom_workflow::{Graph, Task, generate};

#[test]
fn a_bad_graph_names_its_tasks() {
    let refusal = |ids: &[&str], edges: &[(&str, &str, f64)]| {
        let tasks = ids.iter().map(|&id| Task::new(id, 1.0)).collect();
        Graph::by_ids(tasks, edges).unwrap_err().to_string()
    };
    let cycle =
        [("in", "a", 0.0), ("a", "b", 0.0), ("b", "c", 0.0), ("c", "a", 0.0), ("c", "out", 0.0)];
    assert!(refusal(&["in", "a", "b", "c", "out"], &cycle).ends_with("cycle: a → b → c → a."));
    assert!(refusal(&["a"], &[("a", "a", 0.0)]).ends_with("cycle: a → a."));
    assert!(refusal(&["a"], &[("a", "z", 0.0)]).contains("unknown task, \"z\""));
    assert!(refusal(&["a", "a"], &[]).contains("two tasks have the id \"a\""));
    assert!(refusal(&["a", "b"], &[("a", "b", -1.0)]).contains("the data from \"a\" to \"b\""));
}

#[test]
fn generated_graphs_have_the_papers_shape() {
    const GRAPHS: u64 = 200;
    let mut mean_work = 0.0;
    let mut mean_data = 0.0;
    for seed in 0..GRAPHS {
        let graph = generate(GraphModel { tasks: 40, ccr: 0.4 }, seed);
        let entries = graph.inputs.iter().filter(|edges| edges.is_empty()).count();
        let exits = graph.outputs.iter().filter(|edges| edges.is_empty()).count();
        assert_eq!(graph.tasks.len(), 40);
        assert_eq!(entries, 1);
        assert_eq!(exits, 1);
        let work: f64 = graph.tasks.iter().map(|task| task.work).sum();
        let data: f64 = graph.edges.iter().map(|edge| edge.data).sum();
        mean_work += work / 40.0 / GRAPHS as f64;
        mean_data += data / graph.edges.len() as f64 / GRAPHS as f64;
    }
    assert!((mean_work / 1_500.0 - 1.0).abs() < 0.04, "{mean_work}");
    assert!((mean_data / mean_work - 0.4).abs() < 0.01, "{mean_data} for {mean_work}");
}

#[test]
fn the_smallest_generated_graphs_have_the_tasks_asked_for() {
    for tasks in 1..8 {
        assert_eq!(generate(GraphModel { tasks, ccr: 1.0 }, 0).tasks.len(), tasks as usize);
    }
}
