//! The heading of a column: its label, what that means, and the unit of its figures.

use gridloom_base::{Better, Named, Unit};
use gridloom_schema::Metric;
use gridloom_schema::report::Column;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Heading {
    pub label: String,
    /// The headings of the columns that this one becomes in a CSV file, each with its unit.
    pub saved_as: Vec<String>,
    /// Defines the label. It may be empty.
    pub summary: String,
    /// The figure's key in JSON, if it has one.
    pub key: Option<&'static str>,
    pub better: Better,
    /// The page folds a minor column away until it is asked for.
    pub is_minor: bool,
}

impl Heading {
    pub fn with_unit(label: impl Into<String>, unit: Unit) -> Self {
        let label = label.into();
        Self { saved_as: vec![Self::saved_label(&label, unit)], ..Self::from(label) }
    }

    /// A heading over figures that are already in percent.
    pub fn in_percent(label: &str) -> Self {
        Self::from(label).saved_as([format!("{label} (%)")])
    }

    pub fn of_metric(metric: Metric) -> Self {
        let heading = Self::with_unit(metric.label(), metric.unit()).explained(metric.summary());
        Self { key: Some(metric.name()), better: metric.better(), ..heading }
    }

    pub fn of_column<R>(column: &Column<R>) -> Self {
        let heading = Self::with_unit(column.label, column.unit).explained(column.summary);
        Self { key: Some(column.key), better: column.better, ..heading }
    }

    pub fn explained(self, summary: impl Into<String>) -> Self {
        Self { summary: summary.into(), ..self }
    }

    pub fn saved_as(self, labels: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { saved_as: labels.into_iter().map(Into::into).collect(), ..self }
    }

    /// A label with the unit of its plain numbers, which are those of the JSON.
    pub fn saved_label(label: &str, unit: Unit) -> String {
        let symbol = match unit {
            Unit::Seconds => "s",
            Unit::ProcessorSeconds => "processor-seconds",
            Unit::PerSecond => "per s",
            Unit::Share | Unit::Probability => "0 to 1",
            Unit::Money => "currency",
            Unit::KilowattHours => "kWh",
            Unit::Kilograms => "kg",
            Unit::Count | Unit::RatioToBound | Unit::Number => return label.into(),
        };
        format!("{label} ({symbol})")
    }
}

impl From<String> for Heading {
    fn from(label: String) -> Self {
        Self {
            saved_as: vec![label.clone()],
            label,
            summary: String::new(),
            key: None,
            better: Better::Neither,
            is_minor: false,
        }
    }
}

impl From<&String> for Heading {
    fn from(label: &String) -> Self {
        label.clone().into()
    }
}

impl From<&str> for Heading {
    fn from(label: &str) -> Self {
        label.to_owned().into()
    }
}
