use gridloom_schema::report::{AnyReport, Calibration, Warning};

use crate::{GridResult, to_json};

/// What any scenario gives.
pub enum Outcome {
    Grid(Box<GridResult>),
    Calibration(Box<Calibration>),
}

impl Outcome {
    pub fn report(&self) -> AnyReport {
        match self {
            Self::Grid(result) => AnyReport::Grid(result.report.clone().into()),
            Self::Calibration(report) => AnyReport::Calibration(report.clone()),
        }
    }

    pub fn to_json(&self) -> String {
        match self {
            Self::Grid(result) => to_json(&result.report),
            Self::Calibration(report) => to_json(report),
        }
    }

    pub fn warnings(&self) -> &[Warning] {
        match self {
            Self::Grid(result) => &result.report.warnings,
            Self::Calibration(report) => &report.warnings,
        }
    }

    pub fn grid(&self) -> Option<&GridResult> {
        if let Self::Grid(result) = self { Some(result) } else { None }
    }
}

impl From<GridResult> for Outcome {
    fn from(result: GridResult) -> Self {
        Self::Grid(result.into())
    }
}

impl From<Calibration> for Outcome {
    fn from(report: Calibration) -> Self {
        Self::Calibration(report.into())
    }
}
