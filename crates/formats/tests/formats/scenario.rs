//! Scenario files, including one that the first release wrote.

use gridloom_formats::scenario_toml::{read, write};
use gridloom_schema::scenario::{Fluctuation, Generator, Lublin, Simple, Site, Window};
use gridloom_schema::{Estimates, Metric, Overrun, Scenario, Span};

const VERSION_1: &str = include_str!("../stored/scenario-v1.toml");

#[test]
fn version_1_opens_whole() {
    let mut expected = Scenario::for_trace("log.swf.gz");
    expected.seed = 7;
    expected.strategies.push("Min_CT+FCFS-EASY".parse().unwrap());
    expected.compare = vec![Metric::Utilization, Metric::P95Wait];
    expected.workload.estimates = Estimates::Exact;
    expected.workload.fluctuation = Some(Fluctuation::PAPER);
    let day = |days: f64| Some(Span::from_secs(days * 86_400.0));
    expected.workload.window = Window { from: day(1.0), to: day(2.0), first: Some(500) };
    expected.grid.offline = true;
    expected.grid.overrun = Overrun::Kill;
    expected.grid.sites = vec![Site { name: "North".into(), processors: 128 }, Site::unnamed(64)];
    assert_eq!(read(VERSION_1.as_bytes()).unwrap(), expected);
}

#[test]
fn what_is_written_reads_back() {
    let mut scenario = read(VERSION_1.as_bytes()).unwrap();
    for generator in [
        None,
        Some(Generator::Lublin(Lublin::default())),
        Some(Generator::Simple(Simple::default())),
    ] {
        scenario.workload.generator = generator;
        assert_eq!(read(write(&scenario).unwrap().as_bytes()).unwrap(), scenario);
    }
}

#[test]
fn a_file_saved_on_windows_opens() {
    let text = VERSION_1.replace('\n', "\r\n");
    assert_eq!(read(format!("\u{feff}{text}").as_bytes()), read(VERSION_1.as_bytes()));
    assert_eq!(read(crate::utf16(&text).as_slice()), read(VERSION_1.as_bytes()));
}

#[test]
fn mistakes_name_their_line() {
    for (text, cause) in [
        ("seed = 1", "version = 1"),
        ("version = 2\nnovelty = 1", "format version 2"),
        ("version = 1\n\nsede = 1", "Line 3 of the scenario: unknown field `sede`"),
        ("version = 1\nstrategies = [\"ESAY\"]", "Line 2 of the scenario: Unknown local policy"),
    ] {
        let message = read(text.as_bytes()).unwrap_err();
        assert!(message.contains(cause), "{message}");
    }
}
