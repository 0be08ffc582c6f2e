//! The controls above a Gantt chart: colours, a second run, the search for a job, measuring and playback.

use std::rc::Rc;

use gridloom_messages::{Query, Reply};
use gridloom_schema::Named;
use gridloom_schema::report::Report;
use gridloom_schema::scenario::Grouping;
use gridloom_schema::view::Colouring;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::Gesture;
use super::state::{GanttState, PickedJob, edit_state};
use crate::parts::form::{Look, MenuOption, Select};
use crate::parts::run::ShownGrid;
use crate::parts::services::use_services;

#[derive(PartialEq, Properties)]
pub struct ToolbarProps {
    pub shown: Rc<ShownGrid>,
    pub row: usize,
    pub state: UseReducerHandle<GanttState>,
}

#[component]
pub fn Toolbar(&ToolbarProps { ref shown, row, ref state }: &ToolbarProps) -> Html {
    let services = use_services();
    let search_error = use_state_eq(|| None::<String>);
    let show_job = edit_state(state, |state, found| {
        state.pick(Some(found));
        state.perform(Gesture::Focus);
    });
    let search = {
        let shown = Rc::clone(shown);
        let search_error = search_error.setter();
        move |event: KeyboardEvent| {
            let id = event.target_unchecked_into::<HtmlInputElement>().value();
            search_error.set(None);
            if event.key() == "Enter" {
                let show_job = show_job.clone();
                let search_error = search_error.clone();
                let searched = Rc::clone(&shown);
                services.ask(
                    shown.question(Query::JobNamed { row, id }),
                    move |reply| match reply {
                        Reply::Found(Ok(job)) => {
                            show_job.emit(PickedJob::new(&searched.report, row, *job))
                        }
                        Reply::Found(Err(message)) => search_error.set(Some(message)),
                        _ => {}
                    },
                );
            }
        }
    };
    let toggle_selection = edit_state(state, |state, _| state.toggle_selection());
    let toggle_playback = edit_state(state, |state, _| state.toggle_playback());
    html! {
        <div class="pickers roomy">
            { colour_menu(&shown.report, state) }
            { second_run_menu(shown, row, state) }
            <div class="field">
                <input type="text" aria-label="Find a job" placeholder="Find a job by id" enterkeyhint="search"
                    onkeyup={search} />
            </div>
            <button title="Figures and a table of the jobs in view. Or press M"
                aria-pressed={state.selection.is_some().to_string()} onclick={toggle_selection}>{ "Measure" }</button>
            <button aria-pressed={state.step.is_some().to_string()} onclick={toggle_playback}>{ "Playback" }</button>
            if let Some(message) = &*search_error { <p class="mistake" role="alert">{ message }</p> }
        </div>
    }
}

/// Whether the jobs have what a colouring shows.
fn tells_apart(colouring: Colouring, report: &Report) -> bool {
    let workload = &report.workload;
    match colouring {
        _ if let Some(cluster) = &report.cluster => match colouring {
            Colouring::Site => false,
            Colouring::Gpus => cluster.hardware.gpus > 0,
            _ => true,
        },
        Colouring::Wait | Colouring::Site | Colouring::User | Colouring::Backfilled => true,
        Colouring::Partition => workload.groupings.contains(&Grouping::Partition),
        Colouring::Account => workload.groupings.contains(&Grouping::Account),
        Colouring::Qos => workload.groupings.contains(&Grouping::Qos),
        Colouring::Gpus => report.analysis.as_ref().is_some_and(|log| log.timeline.gpus.is_some()),
    }
}

fn colour_menu(report: &Report, state: &UseReducerHandle<GanttState>) -> Html {
    let mut colourings = Colouring::ALL.to_vec();
    colourings.retain(|&colouring| colouring == state.colouring || tells_apart(colouring, report));
    let options: Vec<_> = colourings
        .iter()
        .map(|by| MenuOption::new(format!("Colour by {by}"), by.summary()))
        .collect();
    let chosen = colourings.iter().position(|&colouring| colouring == state.colouring).unwrap_or(0);
    let set_colouring = edit_state(state, |state, colouring| state.colouring = colouring);
    let onchoose = set_colouring.reform(move |index: usize| colourings[index]);
    html! { <Select label="Colour" look={Look::Bare} {options} {chosen} {onchoose} /> }
}

/// Offers each run but the one in `row`. There is no menu if there is no other run.
fn second_run_menu(shown: &ShownGrid, row: usize, state: &UseReducerHandle<GanttState>) -> Html {
    let mut choices = vec![None];
    let mut options = vec![MenuOption::plain("Beside another run…")];
    for (other, run) in shown.report.runs.iter().enumerate() {
        if other != row {
            choices.push(Some(other));
            options.push(MenuOption::plain(format!("Beside {}", run.strategy)));
        }
    }
    if choices.len() == 1 {
        return Html::default();
    }
    let chosen = choices.iter().position(|&choice| choice == state.beside).unwrap_or(0);
    let set_beside = edit_state(state, GanttState::set_beside);
    let onchoose = set_beside.reform(move |index: usize| choices[index]);
    html! { <Select label="Second run" look={Look::Bare} {options} {chosen} {onchoose} /> }
}
