use std::rc::Rc;

use gridloom_schema::Named;
use gridloom_schema::message::{Query, Reply};
use gridloom_schema::view::Colouring;
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::Gesture;
use super::state::{Sight, on};
use crate::app::use_services;
use crate::form::{Look, Select};
use crate::run::Shown;

#[derive(PartialEq, Properties)]
pub struct ToolbarProps {
    pub shown: Rc<Shown>,
    pub row: usize,
    pub sight: UseReducerHandle<Sight>,
}

#[component]
pub fn Toolbar(&ToolbarProps { ref shown, row, ref sight }: &ToolbarProps) -> Html {
    let (services, unknown, held) =
        (use_services(), use_state_eq(|| None::<String>), Rc::clone(shown));
    let found = on(sight, move |sight, job| {
        sight.picked = Some((row, job));
        sight.perform(Gesture::Focus);
    });
    let set_unknown = unknown.setter();
    let search = move |event: KeyboardEvent| {
        let (id, found, set_unknown) = (
            event.target_unchecked_into::<HtmlInputElement>().value(),
            found.clone(),
            set_unknown.clone(),
        );
        set_unknown.set(None);
        if event.key() == "Enter" {
            services.ask(held.question(Query::JobNamed { row, id }), move |reply| match reply {
                Reply::Found(Ok(job)) => found.emit(job.into()),
                Reply::Found(Err(why_not)) => set_unknown.set(Some(why_not)),
                _ => {}
            });
        }
    };
    let colourings: Vec<_> = Colouring::ALL
        .iter()
        .map(|by| (format!("Colour by {by}").into(), by.summary().into()))
        .collect();
    let runs = &shown.grid().runs;
    let others: Vec<Option<usize>> =
        [None].into_iter().chain((0..runs.len()).filter(|&other| other != row).map(Some)).collect();
    let name = |other: &Option<usize>| {
        (
            other
                .map_or("Beside another run…".into(), |other| {
                    format!("Beside {}", runs[other].strategy)
                })
                .into(),
            AttrValue::default(),
        )
    };
    let (options, chosen): (Vec<_>, _) = (
        others.iter().map(name).collect(),
        others.iter().position(|&other| other == sight.beside).unwrap_or(0),
    );
    let measure = on(sight, |sight, _| {
        sight.selection = sight.selection.xor(Some((sight.camera.time.from, sight.camera.time.to)))
    });
    html! {
        <div class="pickers roomy">
            <Select label="Colour" look={Look::Bare} options={colourings} chosen={sight.colouring as usize} onchoose={on(sight, |sight, index: usize| sight.colouring = Colouring::ALL[index])} />
            if others.len() > 1 {
                <Select label="Second run" look={Look::Bare} {options} {chosen} onchoose={on(sight, |sight, other| sight.beside = other).reform(move |index: usize| others[index])} />
            }
            <div class="field"><input type="text" aria-label="Find a job" placeholder="Find a job by id" enterkeyhint="search" onkeyup={search} /></div>
            <button title="Figures and a table of the jobs in view. Or press M" aria-pressed={sight.selection.is_some().to_string()} onclick={measure}>{ "Measure" }</button>
            <button aria-pressed={sight.step.is_some().to_string()} onclick={on(sight, |sight, _| (sight.step, sight.moment) = (sight.step.xor(Some(0)), None))}>{ "Playback" }</button>
            if let Some(message) = &*unknown { <p class="mistake" role="alert">{ message }</p> }
        </div>
    }
}
