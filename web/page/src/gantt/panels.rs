//! What the worker says about a job, a span of time, or two runs.

use std::rc::Rc;

use gridloom_base::text::{count, duration, exact_duration, percent};
use gridloom_schema::Metric;
use gridloom_schema::message::{Query, Reply, Request};
use gridloom_schema::view::{JobDetails, Mover};
use yew::prelude::*;

use crate::parts::{Card, facts, plain_table};
use crate::run::{Shown, use_answer};

#[derive(PartialEq, Properties)]
pub struct WhyProps {
    pub question: Request,
    pub onstep: Option<Callback<usize>>,
}

#[component]
pub fn Why(props: &WhyProps) -> Html {
    let answer = use_answer(props.question.clone());
    let Some(Reply::Explanation(why)) =
        answer.as_ref().filter(|(_, is_current)| *is_current).map(|(reply, _)| &**reply)
    else {
        return html! { <p class="caption">{ "Replaying the run…" }</p> };
    };
    let step = why.step;
    html! {
        <div class="panel why" aria-live="polite">
            <ol>for sentence in &why.sentences { <li>{ sentence }</li> }</ol>
            <div>
                if !why.scores.is_empty() {
                    { plain_table(["Site", "Score; the lowest wins"], why.scores.iter().map(|score| (score.site.clone(), vec![score.text.clone()]))) }
                }
                if let Some(onstep) = &props.onstep { <button onclick={onstep.reform(move |_| step)}>{ "Replay its start" }</button> }
            </div>
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct SelectionProps {
    pub shown: Rc<Shown>,
    pub row: usize,
    pub span: (f64, f64),
    pub onclose: Callback<MouseEvent>,
}

#[component]
pub fn Selection(
    &SelectionProps { ref shown, row, span: (from, to), ref onclose }: &SelectionProps,
) -> Html {
    let answer = use_answer(shown.question(Query::Span { row, from, to }));
    let Some(Reply::Span(span)) = answer.as_ref().map(|(reply, _)| &**reply) else {
        return Html::default();
    };
    let (report, origin) = (shown.grid(), shown.grid().row(row).period.unwrap_or_default().0);
    let figures = [
        ("Utilization", percent(span.utilization)),
        ("Longest queue", count(span.longest_queue)),
        ("Jobs started", count(span.started)),
        ("Of those, backfilled", count(span.backfilled)),
        ("Their mean wait", Metric::MeanWait.show(span.mean_wait)),
        ("Their longest wait", Metric::MaxWait.show(span.max_wait)),
    ];
    let line = |job: &JobDetails| {
        let site = report
            .sites
            .get(job.site as usize)
            .map(|site| site.label(job.site as usize))
            .unwrap_or_default();
        let times = [job.submit - origin, job.start - origin, job.wait, job.finish - job.start]
            .map(exact_duration);
        (job.id.clone(), [site, job.width.to_string()].into_iter().chain(times).collect())
    };
    let actions = html! { <button class="quiet" aria-label="Close the selection" onclick={onclose}>{ "✕" }</button> };
    html! {
        <Card title="Selection" subtitle={format!("From {} to {}", duration((from - origin).max(0.0)), duration(to - origin))} {actions}>
            <div class="card-body">{ facts(figures) }</div>
            <div class="long">{ plain_table(["Job", "Site", "Processors", "Submitted", "Started", "Waited", "Ran"], span.first_jobs.iter().map(line)) }</div>
            if span.started as usize > span.first_jobs.len() { <p class="caption">{ "These are the first to start. The jobs CSV has them all." }</p> }
        </Card>
    }
}

#[derive(PartialEq, Properties)]
pub struct MoversProps {
    pub shown: Rc<Shown>,
    pub rows: [usize; 2],
}

#[component]
pub fn Movers(MoversProps { shown, rows }: &MoversProps) -> Html {
    let answer = use_answer(shown.question(Query::Movers(*rows)));
    let Some(Reply::Movers(movers)) = answer.as_ref().map(|(reply, _)| &**reply) else {
        return Html::default();
    };
    let [one, other] = rows.map(|row| shown.grid().row(row).strategy);
    let waits = [one, other].map(|name| format!("Wait, {name}"));
    html! {
        <div class="pair">
            for (title, jobs) in movers.lists() {
                <Card {title} subtitle={format!("under {other}")}>
                    if jobs.is_empty() {
                        <p class="caption">{ "No job did." }</p>
                    } else {
                        { plain_table(["Job", "Processors", &waits[0], &waits[1]], jobs.iter().map(Mover::row)) }
                    }
                </Card>
            }
        </div>
    }
}
