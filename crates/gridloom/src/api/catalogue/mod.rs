//! The tables and charts that each model's report offers, by name.

mod cluster;
mod grid;
mod log;
mod market;
mod optimize;
mod study;
mod tuning;
mod workflow;

use std::any::Any;

use gridloom_charts::Scene;
use gridloom_present as present;
use gridloom_schema::report::AnyReport;
use gridloom_study::Outcome;

use super::{Error, Table};

/// The width of a chart, in pixels, where its caller can choose it.
const CHART_WIDTH: f64 = 1_200.0;

type Maker<'a, T> = Box<dyn FnOnce() -> T + 'a>;

/// Things by name, which are made only when they are asked for.
pub struct Listing<'a, T>(Vec<(String, Maker<'a, T>)>);

impl<'a, T> Listing<'a, T> {
    fn add(&mut self, name: impl Into<String>, make: impl FnOnce() -> T + 'a) {
        self.0.push((name.into(), Box::new(make)));
    }

    pub fn names(&self) -> Vec<String> {
        self.0.iter().map(|(name, _)| name.clone()).collect()
    }

    /// `noun` is what an error calls the thing.
    pub fn make(self, noun: &str, name: &str) -> Result<T, Error> {
        let names = self.names();
        match self.0.into_iter().find(|(own, _)| own.eq_ignore_ascii_case(name)) {
            Some((_, make)) => Ok(make()),
            None => Err(Error::not_found(noun, name, &names)),
        }
    }
}

pub struct Catalogue<'a> {
    pub summary: String,
    pub tables: Listing<'a, Table>,
    /// Each is SVG.
    pub charts: Listing<'a, String>,
    pub html: Option<Maker<'a, String>>,
}

impl<'a> Catalogue<'a> {
    pub fn of(outcome: &'a dyn Outcome) -> Self {
        match outcome.report() {
            AnyReport::Grid(_) => grid::catalogue(result_of(outcome)),
            AnyReport::Calibration(_) => optimize::of_calibration(result_of(outcome)),
            AnyReport::Workflow(_) => workflow::catalogue(result_of(outcome)),
            AnyReport::Tradeoff(_) => workflow::of_tradeoff(result_of(outcome)),
            AnyReport::Market(_) => market::catalogue(result_of(outcome)),
            AnyReport::Heatmap(_) => market::of_heatmap(result_of(outcome)),
            AnyReport::Study(_) => study::catalogue(result_of(outcome)),
            AnyReport::Tuning(_) => tuning::catalogue(result_of(outcome)),
        }
    }

    /// `subject` is what was run, such as the name of a log.
    fn new(subject: &str, summary: &str) -> Self {
        Self {
            summary: format!("{subject}: {summary}"),
            tables: Listing(Vec::new()),
            charts: Listing(Vec::new()),
            html: None,
        }
    }

    /// Adds a table that the page and the command line show too.
    fn add_shown(&mut self, name: impl Into<String>, make: impl FnOnce() -> present::Table + 'a) {
        self.tables.add(name, || Table::of_shown(&make()));
    }

    fn add_scene(&mut self, name: impl Into<String>, draw: impl FnOnce() -> Scene<'static> + 'a) {
        self.charts.add(name, || draw().to_svg());
    }
}

/// A report leaves out what is large, such as the schedules, which the outcome behind it has.
fn result_of<R: Outcome>(outcome: &dyn Outcome) -> &R {
    let outcome: &dyn Any = outcome;
    outcome.downcast_ref().expect("each kind of report comes from one type of outcome")
}
