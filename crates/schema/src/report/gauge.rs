//! Any figure that a study records, by its key.

use gridloom_base::text;

use super::{Column, MarketRun, WorkflowRun};
use crate::{Metric, Named};

/// Beside those of the tables of runs.
const COUNTS: [(&str, &str); 6] = [
    ("jobs", "Jobs that ran"),
    ("rejected", "Rejected jobs"),
    ("evaluations", "Evaluations"),
    ("forwarded_jobs", "Forwarded jobs"),
    ("hops", "Hops"),
    ("bound", "Bound"),
];
const BETTER_HIGH: [&str; 6] =
    ["simulated", "formula", "completed", "completion_rate", "bound", "jobs"];

#[derive(Clone, Copy)]
pub struct Gauge {
    pub key: &'static str,
    pub label: &'static str,
    form: Form,
}

#[derive(Clone, Copy)]
enum Form {
    Metric(Metric),
    Other(fn(f64) -> String),
}

impl Gauge {
    fn all() -> impl Iterator<Item = Self> + Clone {
        fn of_column<R>(column: &Column<R>) -> Gauge {
            // A mean of counts has decimals.
            let show =
                if (column.show)(1.5) == text::whole(1.5) { text::number } else { column.show };
            Gauge { key: column.key, label: column.label, form: Form::Other(show) }
        }
        let metrics = Metric::ALL.iter().map(|&metric| Self {
            key: metric.name(),
            label: metric.label(),
            form: Form::Metric(metric),
        });
        let counts =
            COUNTS.map(|(key, label)| Self { key, label, form: Form::Other(text::number) });
        metrics
            .chain(WorkflowRun::COLUMNS.iter().map(of_column))
            .chain(MarketRun::COLUMNS.iter().map(of_column))
            .chain(counts)
    }

    pub fn of(key: &str) -> Result<Self, String> {
        Self::all().find(|gauge| gauge.key == key).ok_or_else(|| {
            format!(
                "Unknown metric \"{key}\".{}",
                text::did_you_mean(key, Self::all().map(|gauge| gauge.key))
            )
        })
    }

    pub fn higher_is_better(self) -> bool {
        BETTER_HIGH.contains(&self.key)
            || matches!(self.form, Form::Metric(metric) if metric.higher_is_better())
    }

    pub fn show(self, value: f64) -> String {
        match self.form {
            Form::Metric(metric) => metric.show(Some(value)),
            Form::Other(show) => show(value),
        }
    }

    pub fn is_duration(self) -> bool {
        self.show(90.0) == text::duration(90.0)
    }
}
