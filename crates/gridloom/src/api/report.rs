//! What a scenario gave.

use std::fmt;

use gridloom_base::named::folded;
use gridloom_schema::RunName;
use gridloom_study::Outcome;

use super::catalogue::Catalogue;
use super::{Error, Run, Table};

/// What a scenario gave.
///
/// Every model's results are tables and charts, which are made when they are asked for.
///
/// ```
/// let report = gridloom::Scenario::example("small-workflow")?.run()?;
/// assert_eq!(report.table_names(), ["runs", "replicas", "messages"]);
///
/// let runs = report.table("runs")?;
/// let makespans = runs.column("makespan").unwrap();
/// assert!(makespans.filter_map(|cell| cell.number()).all(|makespan| makespan > 0.0));
/// assert!(report.chart("graph")?.contains("<svg"));
/// # Ok::<(), gridloom::Error>(())
/// ```
pub struct Report(Box<dyn Outcome>);

impl fmt::Debug for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Report").field("summary", &self.summary()).finish_non_exhaustive()
    }
}

impl Report {
    pub(super) fn new(outcome: Box<dyn Outcome>) -> Self {
        Self(outcome)
    }

    /// The schedules of jobs on a grid or a cluster, in the order of the JSON's `runs`. A scenario that asks
    /// another question has none, and its figures are in [`Report::table`].
    pub fn runs(&self) -> impl Iterator<Item = Run<'_>> {
        self.0.grid().into_iter().flat_map(Run::all_of)
    }

    /// The first of [`Report::runs`] with this name, in any spelling that a scenario takes.
    pub fn run(&self, strategy: &str) -> Result<Run<'_>, Error> {
        let usual_spelling =
            strategy.parse().map_or(strategy.into(), |name: RunName| name.to_string());
        let found = self.runs().find(|run| folded(&run.strategy()) == folded(&usual_spelling));
        found.ok_or_else(|| {
            let names: Vec<String> = self.runs().map(|run| run.strategy()).collect();
            Error::not_found("run", strategy, &names)
        })
    }

    /// Reasons why the figures may mislead.
    pub fn warnings(&self) -> impl Iterator<Item = &str> {
        self.0.warnings().iter().map(|warning| warning.message.as_str())
    }

    /// Each warning's kind as the JSON names it, such as `overload`, and its text.
    pub fn warnings_with_kinds(&self) -> impl Iterator<Item = (String, &str)> {
        self.0.warnings().iter().map(|warning| {
            let kind = serde_json::json!(warning.kind);
            (kind.as_str().unwrap_or_default().into(), warning.message.as_str())
        })
    }

    /// Says in a line what was run.
    pub fn summary(&self) -> String {
        self.catalogue().summary
    }

    /// The tables that this report has. The main one comes first.
    pub fn table_names(&self) -> Vec<String> {
        self.catalogue().tables.names()
    }

    /// One of [`Report::table_names`].
    pub fn table(&self, name: &str) -> Result<Table, Error> {
        self.catalogue().tables.make("table", name)
    }

    /// The charts that this report has.
    pub fn chart_names(&self) -> Vec<String> {
        self.catalogue().charts.names()
    }

    /// One of [`Report::chart_names`], as SVG.
    pub fn chart(&self, name: &str) -> Result<String, Error> {
        self.catalogue().charts.make("chart", name)
    }

    /// The findings, charts and tables as one page, for a study, a log's analysis or a cluster's replay.
    pub fn html(&self) -> Option<String> {
        self.catalogue().html.map(|make| make())
    }

    /// As the command line prints it under `--json`.
    pub fn to_json(&self) -> String {
        self.0.to_json()
    }

    fn catalogue(&self) -> Catalogue<'_> {
        Catalogue::of(self.0.as_ref())
    }
}
