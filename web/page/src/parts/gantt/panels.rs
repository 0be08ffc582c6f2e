//! What the worker says about a job, a span of time, or two runs.

use std::rc::Rc;

use gridloom_base::text::{count, exact_duration, percent};
use gridloom_charts::gantt::span_text;
use gridloom_messages::{Query, Reply, Request};
use gridloom_present::grid;
use gridloom_schema::Metric;
use gridloom_schema::view::JobDetails;
use yew::prelude::*;

use crate::parts::card::{Card, facts};
use crate::parts::run::{Answer, Shown, use_answer};
use crate::parts::table::{plain_table, text_table};

#[derive(PartialEq, Properties)]
pub struct WhyProps {
    pub question: Request,
    /// Moves playback to a step. It is None for a job of the second run, which has no playback.
    pub onstep: Option<Callback<usize>>,
}

/// Explains why a job waited.
#[component]
pub fn Why(props: &WhyProps) -> Html {
    let answer = use_answer(props.question.clone());
    let current_reply = match &answer {
        Some(Answer { reply, is_current: true }) => Some(&**reply),
        _ => None,
    };
    let Some(Reply::Explanation(why)) = current_reply else {
        return html! { <p class="caption">{ "Replaying the run…" }</p> };
    };
    let step = why.step;
    let scores = why.scores.iter().map(|score| (score.site.clone(), vec![score.text.clone()]));
    html! {
        <div class="panel why" aria-live="polite">
            <ol>for sentence in &why.sentences { <li>{ sentence }</li> }</ol>
            <div>
                if !why.scores.is_empty() {
                    { plain_table(["Site", "Score; the lowest wins"], scores) }
                }
                if let Some(onstep) = &props.onstep {
                    <button onclick={onstep.reform(move |_| step)}>{ "Replay its start" }</button>
                }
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

/// Shows the figures of a span of time, and the first jobs that started in it.
#[component]
pub fn Selection(
    &SelectionProps { ref shown, row, span: (from, to), ref onclose }: &SelectionProps,
) -> Html {
    let answer = use_answer(shown.question(Query::Span { row, from, to }));
    let Some(Reply::Span(span)) = answer.as_ref().map(|answer| &*answer.reply) else {
        return Html::default();
    };
    let report = shown.grid();
    let (origin, _) = report.row(row).charted_period();
    let figures = [
        ("Utilization", percent(span.utilization)),
        ("Longest queue", count(span.longest_queue)),
        ("Jobs started", count(span.started)),
        ("Of those, backfilled", count(span.backfilled)),
        ("Their mean wait", Metric::MeanWait.show(span.mean_wait)),
        ("Their longest wait", Metric::MaxWait.show(span.max_wait)),
    ];
    let headings = ["Job", "Site", "Processors", "Submitted", "Started", "Waited", "Ran"];
    let job_row = |job: &JobDetails| {
        let site_index = job.site as usize;
        let site = report.sites.get(site_index).map(|site| site.label(site_index));
        let cells = vec![
            site.unwrap_or_default(),
            job.width.to_string(),
            exact_duration(job.submit - origin),
            exact_duration(job.start - origin),
            exact_duration(job.wait),
            exact_duration(job.finish - job.start),
        ];
        (job.id.clone(), cells)
    };
    let subtitle = format!("From {}", span_text((from - origin).max(0.0), to - origin));
    let actions = html! { <button class="quiet" aria-label="Close the selection" onclick={onclose}>{ "✕" }</button> };
    html! {
        <Card title="Selection" {subtitle} {actions}>
            <div class="card-body">{ facts(figures) }</div>
            <div class="long">{ plain_table(headings, span.first_jobs.iter().map(job_row)) }</div>
            if span.started as usize > span.first_jobs.len() {
                <p class="caption">{ "These are the first to start. The jobs CSV has them all." }</p>
            }
        </Card>
    }
}

#[derive(PartialEq, Properties)]
pub struct MoversProps {
    pub shown: Rc<Shown>,
    pub rows: [usize; 2],
}

/// Lists the jobs whose waits differ the most between two runs.
#[component]
pub fn Movers(MoversProps { shown, rows }: &MoversProps) -> Html {
    let answer = use_answer(shown.question(Query::Movers(*rows)));
    let Some(Reply::Movers(movers)) = answer.as_ref().map(|answer| &*answer.reply) else {
        return Html::default();
    };
    let [one, other] = rows.map(|row| shown.grid().row(row).strategy);
    html! {
        <div class="pair">
            for (title, jobs) in grid::mover_lists(movers) {
                <Card {title} subtitle={format!("under {other}")}>
                    if jobs.is_empty() {
                        <p class="caption">{ "No job did." }</p>
                    } else {
                        { text_table(grid::mover_table("Job", jobs, [one, other])) }
                    }
                </Card>
            }
        </div>
    }
}
