use gridloom_schema::fault::Trouble;
use gridloom_schema::report::{AnyReport, Calibration, Heatmap, Tradeoff, Warning};

use crate::{GridResult, MarketResult, StudyResult, WorkflowResult, to_json};

/// What any scenario gives.
pub enum Outcome {
    Grid(Box<GridResult>),
    Calibration(Box<Calibration>),
    Workflow(Box<WorkflowResult>),
    Tradeoff(Box<Tradeoff>),
    Market(Box<MarketResult>),
    Heatmap(Box<Heatmap>),
    Study(Box<StudyResult>),
}

impl Outcome {
    pub fn report(&self) -> AnyReport {
        match self {
            Self::Grid(result) => AnyReport::Grid(result.report.clone().into()),
            Self::Calibration(report) => AnyReport::Calibration(report.clone()),
            Self::Workflow(result) => AnyReport::Workflow(result.report.clone().into()),
            Self::Tradeoff(report) => AnyReport::Tradeoff(report.clone()),
            Self::Market(result) => AnyReport::Market(result.report.clone().into()),
            Self::Study(result) => AnyReport::Study(result.report.clone().into()),
            Self::Heatmap(report) => AnyReport::Heatmap(report.clone()),
        }
    }

    pub fn to_json(&self) -> String {
        match self {
            Self::Grid(result) => to_json(&result.report),
            Self::Calibration(report) => to_json(report),
            Self::Workflow(result) => to_json(&result.in_full(&Trouble::default())),
            Self::Tradeoff(report) => to_json(report),
            Self::Market(result) => to_json(&result.in_full()),
            Self::Study(result) => to_json(&result.report),
            Self::Heatmap(report) => to_json(report),
        }
    }

    pub fn warnings(&self) -> &[Warning] {
        match self {
            Self::Grid(result) => &result.report.warnings,
            Self::Calibration(report) => &report.warnings,
            Self::Workflow(result) => &result.report.warnings,
            Self::Study(result) => &result.report.warnings,
            Self::Tradeoff(report) => &report.warnings,
            Self::Market(_) | Self::Heatmap(_) => &[],
        }
    }

    pub fn grid(&self) -> Option<&GridResult> {
        if let Self::Grid(result) = self { Some(result) } else { None }
    }
}

macro_rules! outcome_from {
    ($($variant:ident($result:ty)),+) => {
        $(impl From<$result> for Outcome {
            fn from(result: $result) -> Self {
                Self::$variant(result.into())
            }
        })+
    };
}

outcome_from!(
    Grid(GridResult),
    Calibration(Calibration),
    Workflow(WorkflowResult),
    Tradeoff(Tradeoff),
    Market(MarketResult),
    Heatmap(Heatmap),
    Study(StudyResult)
);
