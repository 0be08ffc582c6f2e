//! One view for each question.

mod federation;
mod grid;
mod market;
mod optimize;
mod studies;
mod workflow;

use yew::prelude::*;

use self::federation::FederationView;
use self::grid::GridView;
use self::market::MarketView;
use self::optimize::OptimizeView;
use self::studies::StudiesView;
use self::workflow::WorkflowView;
use crate::state::View;

pub fn render(view: View) -> Html {
    match view {
        View::Grid => html! { <GridView /> },
        View::Optimize => html! { <OptimizeView /> },
        View::Federation => html! { <FederationView /> },
        View::Studies => html! { <StudiesView /> },
        View::Market => html! { <MarketView /> },
        View::Workflow => html! { <WorkflowView /> },
    }
}
