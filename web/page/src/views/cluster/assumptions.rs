//! What the replay had to guess, what it leaves out, and the jobs that it cannot run.

use gridloom_base::text::counted;
use gridloom_present::cluster::never_ran_lines;
use gridloom_schema::report::{ClusterAnalysis, Guess};
use web_sys::HtmlInputElement;
use yew::prelude::*;

use crate::parts::card::Card;
use crate::parts::form::use_editor;
use crate::state::corrections;

pub fn guesses(guesses: &[Guess]) -> Html {
    let things = counted(guesses.len() as u64, "thing");
    let subtitle =
        format!("{things} that no file states. Type over a guess to correct it, or add the files.");
    html! {
        if !guesses.is_empty() {
            <Card title="Guesses" {subtitle}>
                <ul class="guesses">for guess in guesses { <GuessRow guess={guess.clone()} /> }</ul>
            </Card>
        }
    }
}

/// Lists the settings that are not modelled and the jobs that can never run, if there are any.
pub fn limits(analysis: &ClusterAnalysis) -> Html {
    let card = |title: &'static str, subtitle: &'static str, lines: &[String]| {
        html! {
            if !lines.is_empty() {
                <Card {title} {subtitle}><ul class="remarks">for line in lines { <li>{ line }</li> }</ul></Card>
            }
        }
    };
    html! {
        <>
            { card("Not modelled", "These can change Slurm's schedule, but not the replay.", &analysis.not_modelled) }
            { card("Jobs that never run", "They stay out of the waits.", &never_ran_lines(&analysis.never_ran)) }
        </>
    }
}

#[derive(PartialEq, Properties)]
struct GuessRowProps {
    guess: Guess,
}

/// The text commits only on Enter or on leaving the field, as half an edit would not be known for this guess's.
#[component]
fn GuessRow(GuessRowProps { guess }: &GuessRowProps) -> Html {
    let editor = use_editor();
    let draft = use_state(|| None::<String>);
    let set = &editor.scenario.cluster.set;
    let correction = corrections::find(set, &guess.edit).map(|index| &set[index]);
    let text = draft.as_ref().or(correction).unwrap_or(&guess.edit).clone();

    let guessed = guess.edit.clone();
    let correct = editor.on(move |scenario, typed: String| {
        corrections::correct(&mut scenario.cluster.set, &guessed, &typed);
    });
    let oninput = {
        let draft = draft.clone();
        move |event: InputEvent| {
            draft.set(Some(event.target_unchecked_into::<HtmlInputElement>().value()));
        }
    };
    let commit = Callback::from({
        let draft = draft.clone();
        let correct = correct.clone();
        move |()| {
            if let Some(typed) = Option::clone(&draft) {
                draft.set(None);
                correct.emit(typed);
            }
        }
    });
    let onblur = commit.reform(|_| ());
    let onkeydown = move |event: KeyboardEvent| match event.key().as_str() {
        "Enter" => commit.emit(()),
        "Escape" => draft.set(None),
        _ => {}
    };
    let (class, mark) =
        if correction.is_some() { ("holds", "Corrected") } else { ("holds-in-part", "Guess") };
    html! {
        <li>
            <span class={classes!("verdict", class)}>{ mark }</span>
            <label>
                <span>{ &guess.text }</span>
                <input type="text" spellcheck="false" value={text} {oninput} {onkeydown} {onblur} />
            </label>
            if correction.is_some() {
                <button onclick={correct.reform(|_| String::new())}>{ "Guess again" }</button>
            }
        </li>
    }
}
