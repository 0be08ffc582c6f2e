//! Short lessons: a question, the steps that answer it, and an explanation of what they showed.

mod texts;

use yew::prelude::*;

use crate::state::Lesson;

pub fn title(lesson: Lesson) -> &'static str {
    texts::of(lesson).title
}

pub fn card(lesson: Lesson, onclose: Callback<MouseEvent>) -> Html {
    let text = texts::of(lesson);
    html! {
        <section key={lesson.slug()} class="lesson" aria-label="Lesson">
            <h2>{ text.title }</h2>
            <button class="quiet" aria-label="Close the lesson" onclick={onclose}>{ "✕" }</button>
            <p>{ text.question }</p>
            <ol class="steps">for step in text.steps { <li>{ with_bold_names(step) }</li> }</ol>
            <details>
                <summary>{ "Show the explanation" }</summary>
                for paragraph in text.explanation { <p>{ *paragraph }</p> }
            </details>
        </section>
    }
}

/// Sets in bold what stands between asterisks.
fn with_bold_names(step: &str) -> Html {
    let part = |(index, part): (usize, &str)| {
        html! { if index % 2 == 1 { <strong>{ part }</strong> } else { { part } } }
    };
    step.split('*').enumerate().map(part).collect()
}
