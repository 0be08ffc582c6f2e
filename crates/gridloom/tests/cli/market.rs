//! `market` and `heatmap`.

use serde_json::json;

use crate::Folder;

#[test]
fn tasks_and_resources_come_from_tables() {
    let folder = Folder::new();
    folder.write("tasks.csv", "length,data\n900,0\n100,20\n200,0\n");
    folder.write("resources.csv", "name,pes,mips,price,bandwidth\n<b>x</b>,1,10,2,10\n");
    let report = folder.json(
        "market tasks.csv --resources resources.csv --deadline 40 --budget 100 \
         --jobs out.csv --gantt out.svg",
    );
    let run = &report["runs"][0];
    assert_eq!(
        json!([report["bound"], run["strategy"], run["completed"], run["cost"], run["time"]]),
        json!([2, "most-done", 2, 60.0, 32.0])
    );
    assert_eq!(run["spending"][100], json!([32.0, 60.0]));
    assert_eq!(folder.read("out.csv").lines().count(), 3);
    let svg = folder.read("out.svg");
    assert!(
        roxmltree::Document::parse(&svg)
            .unwrap()
            .descendants()
            .any(|node| node.text() == Some("<b>x</b>"))
    );
}

#[test]
fn a_heat_maps_cell_is_the_markets_run() {
    let folder = Folder::new();
    let cell = &folder.json("heatmap --deadlines 100,600 --budgets 5000,7000")["cells"][2];
    let report = folder.json("market --deadline 600 --budget 5000");
    assert_eq!(cell["bound"], report["bound"]);
    for row in 0..5 {
        for key in ["strategy", "completed", "cost", "time"] {
            assert_eq!(cell["runs"][row][key], report["runs"][row][key]);
        }
    }
}

#[test]
fn senseless_limits_are_refused() {
    let folder = Folder::new();
    folder.assert_refused(
        "market --deadline 0",
        1,
        "market.deadline: The deadline must be above 0",
    );
    folder.assert_refused("market --budget -5", 1, "The budget must be above 0");
}
