//! The federation and the market, at scale.

use gridloom_testkit::data;

use crate::Figure;
use crate::measure::{gridloom, side_by_side};

pub fn figures() -> Vec<Figure> {
    let mut figures = federation();
    figures.push(market());
    figures
}

fn federation() -> Vec<Figure> {
    let log = data("swf/LPC-EGEE-2004-1.2-cln.swf.gz");
    let sites = ["4"; 35].join(",");
    let federate = |rule: &str| {
        let mut command = gridloom();
        command.arg("federate").arg(&log).args(["--sites", &sites, "--forward", rule]);
        command
    };
    let [random, least_loaded, alone] = side_by_side([
        &mut federate("job-random"),
        &mut federate("job-least-loaded"),
        gridloom().arg("simulate").arg(&log).args(["--sites=140", "--strategy=FCFS"]),
    ]);
    vec![
        Figure::slowdown(
            "LPC-EGEE on 35 schedulers under job-random, against one site",
            random.seconds,
            alone.seconds,
            10.0,
        ),
        Figure::slowdown(
            "The same under job-least-loaded",
            least_loaded.seconds,
            alone.seconds,
            10.0,
        ),
    ]
}

fn market() -> Figure {
    let mut table = String::from("pes,mips,price\n");
    for index in 0..100 {
        let pes = 2 + index % 15;
        let mips = 300 + index * 7 % 250;
        let price = 1 + index % 8;
        table += &format!("{pes},{mips},{price}\n");
    }
    let folder = tempfile::tempdir().unwrap();
    let resources = folder.path().join("resources.csv");
    std::fs::write(&resources, table).unwrap();
    let with_tasks = |tasks: u32| {
        let mut command = gridloom();
        command.args(["market", &format!("--tasks={tasks}")]);
        command.arg(format!("--deadline={}", tasks / 20));
        command.arg(format!("--budget={}", tasks * 60));
        command.arg("--resources").arg(&resources);
        command
    };
    let [large, small] = side_by_side([&mut with_tasks(100_000), &mut with_tasks(10_000)]);
    let what = "most-done on 100 resources: 100,000 tasks against 10,000";
    Figure::slowdown(what, large.seconds, small.seconds, 15.0)
}
