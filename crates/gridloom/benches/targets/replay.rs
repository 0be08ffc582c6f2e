//! Reading and simulating a whole archive log.

use std::process::Command;

use gridloom_testkit::data;

use crate::measure::{gridloom, side_by_side};
use crate::{Figure, Target};

pub fn figures() -> Vec<Figure> {
    let log = data("swf/SDSC-BLUE-2000-4.2-cln.swf.gz");
    let [ours, gzip] = side_by_side([
        gridloom().arg("simulate").arg(&log),
        Command::new("gzip").arg("-dc").arg(&log),
    ]);
    vec![
        Figure {
            what: "SDSC-BLUE under EASY, against gzip -dc".into(),
            value: ours.seconds / gzip.seconds,
            unit: "×",
            target: Target::AtMost(3.0),
            basis: format!("{:.3} s against {:.3} s", ours.seconds, gzip.seconds),
        },
        Figure {
            what: "SDSC-BLUE under EASY, peak memory".into(),
            value: ours.megabytes,
            unit: " MB",
            target: Target::AtMost(100.0),
            basis: String::new(),
        },
    ]
}
