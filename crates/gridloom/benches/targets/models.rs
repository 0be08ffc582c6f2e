//! The federation and the market, at scale.

use gridloom_testkit::data;

use crate::Figure;
use crate::measure::{gridloom, side_by_side};

pub fn figures() -> Vec<Figure> {
    let log = data("swf/LPC-EGEE-2004-1.2-cln.swf.gz");
    let federate = |rule: &str| {
        let mut command = gridloom();
        command.arg("federate").arg(&log).args([
            "--sites",
            &["4"; 35].join(","),
            "--forward",
            rule,
        ]);
        command
    };
    let [random, least_loaded, alone] = side_by_side([
        &mut federate("job-random"),
        &mut federate("job-least-loaded"),
        gridloom().arg("simulate").arg(&log).args(["--sites=140", "--strategy=FCFS"]),
    ]);

    let folder = tempfile::tempdir().unwrap();
    let resources: String = (0..100)
        .map(|index| format!("{},{},{}\n", 2 + index % 15, 300 + index * 7 % 250, 1 + index % 8))
        .collect();
    std::fs::write(folder.path().join("resources.csv"), format!("pes,mips,price\n{resources}"))
        .unwrap();
    let market = |tasks: u32| {
        let mut command = gridloom();
        command
            .args([
                "market",
                &format!("--tasks={tasks}"),
                &format!("--deadline={}", tasks / 20),
                &format!("--budget={}", tasks * 60),
                "--resources",
            ])
            .arg(folder.path().join("resources.csv"));
        command
    };
    let [large, small] = side_by_side([&mut market(100_000), &mut market(10_000)]);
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
        Figure::slowdown(
            "most-done on 100 resources: 100,000 tasks against 10,000",
            large.seconds,
            small.seconds,
            15.0,
        ),
    ]
}
