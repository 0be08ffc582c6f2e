//! A run, event by event.

use std::rc::Rc;

use gloo::timers::callback::Timeout;
use gridloom_base::text::{count, duration};
use gridloom_schema::message::{Query, Reply};
use gridloom_schema::scenario::Site;
use gridloom_schema::view::{Moment, SiteMoment, Tokens};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::run::{Shown, use_answer};

/// Long enough to read a sentence.
const STEP_MILLIS: u32 = 1_400;

#[derive(PartialEq, Properties)]
pub struct PlaybackProps {
    pub shown: Rc<Shown>,
    pub row: usize,
    pub step: usize,
    pub moment: Option<Rc<Moment>>,
    pub onstep: Callback<usize>,
    pub onmoment: Callback<Rc<Moment>>,
}

#[component]
pub fn Playback(
    &PlaybackProps { ref shown, row, step, ref moment, ref onstep, ref onmoment }: &PlaybackProps,
) -> Html {
    let (answer, is_playing) =
        (use_answer(shown.question(Query::Moment { row, step })), use_state(|| false));
    let onmoment = onmoment.clone();
    use_effect_with(answer, move |answer| {
        if let Some((reply, true)) = answer
            && let Reply::Moment(moment) = &**reply
        {
            onmoment.emit(moment.clone().into());
        }
    });
    let (last, advance) = (moment.as_ref().map_or(0, |moment| moment.steps - 1), onstep.clone());
    use_effect_with(
        moment
            .as_ref()
            .filter(|moment| *is_playing && moment.step == step && step < last)
            .map(|moment| moment.step),
        move |&step| {
            let timer = step.map(|step| Timeout::new(STEP_MILLIS, move || advance.emit(step + 1)));
            move || drop(timer)
        },
    );
    let Some(moment) = moment else {
        return html! { <p class="caption">{ "Replaying the run…" }</p> };
    };
    let scrub = onstep.reform(|event: InputEvent| {
        event.target_unchecked_into::<HtmlInputElement>().value_as_number() as usize
    });
    let (label, sites) =
        (if *is_playing && step < last { "Pause" } else { "Play" }, shown.grid().sites_of(row));
    html! {
        <div class="panel playback">
            <div class="buttons">
                <button disabled={step == 0} onclick={onstep.reform(move |_| step.saturating_sub(1))}>{ "Step back" }</button>
                <button class="primary" disabled={step >= last} onclick={move |_| is_playing.set(!*is_playing)}>{ label }</button>
                <button disabled={step >= last} onclick={onstep.reform(move |_| step + 1)}>{ "Step" }</button>
                <input type="range" aria-label="Event" min="0" max={last.to_string()} value={step.to_string()} oninput={scrub} />
                <span class="faint">{ format!("Event {} of {}", count(moment.step as u64 + 1), count(moment.steps as u64)) }</span>
            </div>
            <p class="sentence" aria-live="polite">{ &moment.sentence }</p>
            <div class="stations">for state in &moment.sites { { station(state, &sites[state.site as usize]) } }</div>
        </div>
    }
}

fn station(state: &SiteMoment, site: &Site) -> Html {
    html! {
        <div>
            <p><strong>{ site.label(state.site as usize) }</strong>{ format!(" · {} of {} processors free", count(state.free), count(site.processors)) }</p>
            { tokens("Running", &state.running, " left") }
            { tokens("Queue", &state.queue, "") }
            if let Some(reservation) = &state.reservation { <p class="faint">{ reservation }</p> }
        </div>
    }
}

fn tokens(heading: &'static str, jobs: &Tokens, suffix: &str) -> Html {
    html! {
        <p class="tokens">
            <span class="faint">{ heading }</span>
            for job in &jobs.first {
                <span class={classes!("token", job.is_subject.then_some("subject"))}>
                    <strong>{ &job.id }</strong>{ format!(" {} × {}{suffix}", job.width, duration(job.seconds)) }
                </span>
            }
            if jobs.count > jobs.first.len() { <span>{ format!("and {} more", count((jobs.count - jobs.first.len()) as u64)) }</span> }
            if jobs.count == 0 { <span class="faint">{ "–" }</span> }
        </p>
    }
}
