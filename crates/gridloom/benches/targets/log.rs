//! Analysing a large dump of Slurm's accounting.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::process::Command;

use gridloom_base::calendar::Calendar;

use crate::measure::{gridloom, json, side_by_side};
use crate::{Figure, Target};

const JOBS: u64 = 1_000_000;
const NODES: u64 = 500;
const HEADER: &str = "JobID|JobName|User|Account|Partition|QOS|Submit|Eligible|Start|End|ElapsedRaw|\
    Timelimit|AllocCPUS|NNodes|AllocTRES|NodeList|State";
/// 5 January 2026 began this many seconds after 1970 did.
const FIRST_DAY: f64 = 1_767_571_200.0;

pub fn figures() -> Vec<Figure> {
    let folder = tempfile::tempdir().unwrap();
    let plain = folder.path().join("sacct.txt");
    write_dump(BufWriter::new(File::create(&plain).unwrap())).unwrap();
    assert!(Command::new("gzip").arg(&plain).status().unwrap().success());
    let dump = plain.with_added_extension("gz");

    let report = json(gridloom().arg("analyse").arg(&dump));
    assert_eq!(report["workload"]["counts"]["usable"], JOBS);
    let [ours, gzip] = side_by_side([
        gridloom().arg("analyse").arg(&dump),
        Command::new("gzip").arg("-dc").arg(&dump),
    ]);
    let what = "A sacct dump of a million jobs analysed, against gzip -dc";
    vec![
        Figure::slowdown(what, ours.seconds, gzip.seconds, 3.0),
        Figure::new(
            "Memory for each job of that dump",
            ours.megabytes * 1e6 / JOBS as f64,
            " bytes",
            Target::AtMost(300.0),
            format!("{:.0} MB in all", ours.megabytes),
        ),
    ]
}

/// Writes what `sacct -aXP` would, for a busy cluster on which each job takes the node that is free first.
fn write_dump(mut out: impl Write) -> io::Result<()> {
    let calendar = Calendar { zone: String::new(), shifts: vec![(0.0, FIRST_DAY)] };
    let date = |seconds: u64| calendar.show(seconds as f64).replace(' ', "T");
    let mut draws = Draws(1);
    let mut free_nodes: BinaryHeap<_> = (0..NODES).map(|node| Reverse((0, node))).collect();
    let mut submit = 0;
    writeln!(out, "{HEADER}")?;
    for id in 1..=JOBS {
        submit += draws.below(16);
        let eligible = submit + if draws.below(10) == 0 { draws.below(600) } else { 0 };
        let Reverse((free_from, node)) = free_nodes.pop().expect("every node is put back");
        let start = eligible.max(free_from) + draws.below(30);
        let elapsed = 1 + draws.below(7_200);
        let end = start + elapsed;
        free_nodes.push(Reverse((end, node)));

        let user = draws.below(300);
        let partition = ["batch", "short", "gpu"][draws.below(3) as usize];
        let cpus = 1 << draws.below(6);
        let gpus = if partition == "gpu" { "gres/gpu=1," } else { "" };
        let state = if draws.below(12) == 0 { "FAILED" } else { "COMPLETED" };
        write!(
            out,
            "{id}|run{}|user{user}|project{}|{partition}|normal|",
            draws.below(1_000),
            user % 40
        )?;
        write!(out, "{}|{}|{}|{}|", date(submit), date(eligible), date(start), date(end))?;
        write!(out, "{elapsed}|{:02}:00:00|{cpus}|1|", 2 + draws.below(10))?;
        writeln!(
            out,
            "billing={cpus},cpu={cpus},{gpus}mem={}G,node=1|node{node:03}|{state}",
            4 * cpus
        )?;
    }
    out.flush()
}

/// Knuth's linear congruential generator, so that every run measures the same dump.
struct Draws(u64);

impl Draws {
    fn below(&mut self, bound: u64) -> u64 {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 33) % bound
    }
}
