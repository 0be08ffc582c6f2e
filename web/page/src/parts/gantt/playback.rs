//! A run, event by event.

use std::rc::Rc;

use gloo::timers::callback::Timeout;
use gridloom_base::text::{count, duration};
use gridloom_messages::{Query, Reply};
use gridloom_schema::scenario::Site;
use gridloom_schema::view::{Moment, SiteMoment, Tokens};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use super::belief::belief;
use crate::parts::run::{Answer, ShownGrid, use_answer};

/// Each step stays on screen long enough for its sentence to be read.
const STEP_MILLIS: u32 = 1_400;

#[derive(PartialEq, Properties)]
pub struct PlaybackProps {
    pub shown: Rc<ShownGrid>,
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
    let answer = use_answer(shown.question(Query::Moment { row, step }));
    let is_playing = use_state(|| false);
    let onmoment = onmoment.clone();
    use_effect_with(answer, move |answer| {
        if let Some(Answer { reply, is_current: true }) = answer
            && let Reply::Moment(moment) = &**reply
        {
            onmoment.emit(moment.clone().into());
        }
    });

    // The timer for the next step starts only once the present one is on screen.
    let last_step = moment.as_ref().map_or(0, |moment| moment.steps - 1);
    let is_advancing = *is_playing && step < last_step;
    let is_on_screen = moment.as_ref().is_some_and(|moment| moment.step == step);
    let step_to_leave = (is_advancing && is_on_screen).then_some(step);
    let advance = onstep.clone();
    use_effect_with(step_to_leave, move |&step| {
        let timer = step.map(|step| Timeout::new(STEP_MILLIS, move || advance.emit(step + 1)));
        move || drop(timer)
    });

    let Some(moment) = moment else {
        return html! { <p class="caption">{ "Replaying the run…" }</p> };
    };
    let scrub = onstep.reform(|event: InputEvent| {
        event.target_unchecked_into::<HtmlInputElement>().value_as_number() as usize
    });
    let step_back = onstep.reform(move |_| step.saturating_sub(1));
    let step_forward = onstep.reform(move |_| step + 1);
    let toggle_play = move |_| is_playing.set(!*is_playing);
    let play_label = if is_advancing { "Pause" } else { "Play" };
    let counter =
        format!("Event {} of {}", count(moment.step as u64 + 1), count(moment.steps as u64));
    let sites = shown.report.sites_of(row);
    html! {
        <div class="panel playback">
            <div class="buttons">
                <button disabled={step == 0} onclick={step_back}>{ "Step back" }</button>
                <button class="primary" disabled={step >= last_step} onclick={toggle_play}>{ play_label }</button>
                <button disabled={step >= last_step} onclick={step_forward}>{ "Step" }</button>
                <input type="range" aria-label="Event" min="0" max={last_step.to_string()} value={step.to_string()}
                    oninput={scrub} />
                <span class="faint">{ counter }</span>
            </div>
            <p class="sentence" aria-live="polite">{ &moment.sentence }</p>
            if let Some(correction) = &moment.correction { { belief(correction) } }
            <div class="stations">
                for state in &moment.sites { { site_panel(state, &sites[state.site as usize]) } }
            </div>
        </div>
    }
}

/// Shows what runs and what waits at one site.
fn site_panel(state: &SiteMoment, site: &Site) -> Html {
    let status = if state.is_down {
        html! { <span class="down">{ "down" }</span> }
    } else {
        format!("{} of {} processors free", count(state.free), count(site.processors)).into()
    };
    html! {
        <div>
            <p><strong>{ site.label(state.site as usize) }</strong>{ " · " }{ status }</p>
            { job_list("Running", &state.running, " left") }
            { job_list("Queue", &state.queue, "") }
            if let Some(reservation) = &state.reservation { <p class="faint">{ reservation }</p> }
        </div>
    }
}

/// Lists jobs with their widths and durations. `suffix` follows each duration.
fn job_list(heading: &'static str, jobs: &Tokens, suffix: &str) -> Html {
    html! {
        <p class="tokens">
            <span class="faint">{ heading }</span>
            for job in &jobs.first {
                <span class={classes!("token", job.is_subject.then_some("subject"))}>
                    <strong>{ &job.id }</strong>{ format!(" {} × {}{suffix}", job.width, duration(job.seconds)) }
                    if let Some(reason) = &job.reason { <span class="faint">{ format!(" ({reason})") }</span> }
                </span>
            }
            if jobs.count > jobs.first.len() {
                <span>{ format!("and {} more", count((jobs.count - jobs.first.len()) as u64)) }</span>
            }
            if jobs.count == 0 { <span class="faint">{ "–" }</span> }
        </p>
    }
}
