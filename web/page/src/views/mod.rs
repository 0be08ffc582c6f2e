//! One view for each question.

mod axes;
mod cluster;
mod federation;
mod grid;
mod log;
mod market;
mod optimize;
mod studies;
mod tuning;
mod workflow;

use gridloom_schema::scenario::Command;
use yew::prelude::*;

use self::cluster::ClusterView;
use self::federation::FederationView;
use self::grid::GridView;
use self::log::LogView;
use self::market::MarketView;
use self::optimize::OptimizeView;
use self::studies::StudiesView;
use self::workflow::WorkflowView;
use crate::state::View;

pub fn render(view: View) -> Html {
    match view {
        View::Model(Command::Analyse) => html! { <LogView /> },
        View::Model(Command::Simulate) => html! { <GridView /> },
        View::Model(Command::Optimize | Command::Calibrate) => html! { <OptimizeView /> },
        View::Model(Command::Federate) => html! { <FederationView /> },
        View::Model(Command::Cluster) => html! { <ClusterView /> },
        View::Studies => html! { <StudiesView /> },
        View::Model(Command::Market | Command::Heatmap) => html! { <MarketView /> },
        View::Model(Command::Workflow | Command::Tradeoff) => html! { <WorkflowView /> },
    }
}
