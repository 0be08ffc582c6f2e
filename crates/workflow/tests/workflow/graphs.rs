use gridloom_schema::scenario::GraphModel;
use gridloom_workflow::{Graph, Task, generate};

#[test]
fn a_bad_graph_names_its_tasks() {
    let refusal = |ids: &[&str], edges: &[(&str, &str, f64)]| {
        Graph::by_ids(ids.iter().map(|&id| Task::new(id, 1.0)).collect(), edges)
            .unwrap_err()
            .to_string()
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
    let (mut work, mut data) = (0.0, 0.0);
    for seed in 0..200 {
        let graph = generate(GraphModel { tasks: 40, ccr: 0.4 }, seed);
        let ends = |edges: &[Vec<usize>]| edges.iter().filter(|own| own.is_empty()).count();
        assert_eq!((graph.tasks.len(), ends(&graph.inputs), ends(&graph.outputs)), (40, 1, 1));
        work += graph.tasks.iter().map(|task| task.work).sum::<f64>() / 40.0 / 200.0;
        data += graph.edges.iter().map(|edge| edge.data).sum::<f64>()
            / graph.edges.len() as f64
            / 200.0;
    }
    assert!(
        (work / 1_500.0 - 1.0).abs() < 0.04 && (data / work - 0.4).abs() < 0.01,
        "{work} {data}"
    );
    assert!(
        (1..8)
            .all(|tasks| generate(GraphModel { tasks, ccr: 1.0 }, 0).tasks.len() == tasks as usize)
    );
}
