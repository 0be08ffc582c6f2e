//! What the worker says about a job, a span of time, or two runs.

use std::rc::Rc;

use gridloom_base::text::{count, percent};
use gridloom_charts::gantt::span_text;
use gridloom_messages::{Query, Reply, Request};
use gridloom_present::grid;
use gridloom_schema::Metric;
use yew::prelude::*;

use super::reasons;
use crate::parts::card::{Card, facts};
use crate::parts::download::Download;
use crate::parts::run::{Answer, ShownGrid, use_answer};
use crate::parts::table::{DataTable, first_rows_note, text_table};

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
    html! {
        <div class="panel why" aria-live="polite">
            <ol>for sentence in &why.sentences { <li>{ sentence }</li> }</ol>
            <div>
                if !why.scores.is_empty() {
                    <DataTable table={Rc::new(grid::score_table(&why.scores))} caption="The broker's scores" />
                }
                if let Some(onstep) = &props.onstep {
                    <button onclick={onstep.reform(move |_| step)}>{ "Replay its start" }</button>
                }
            </div>
            if !why.reasons.is_empty() || !why.priority.is_empty() {
                <div class="slurm-account">{ reasons::reasons(&why.reasons) }{ reasons::priority(&why.priority) }</div>
            }
        </div>
    }
}

#[derive(PartialEq, Properties)]
pub struct SelectionProps {
    pub shown: Rc<ShownGrid>,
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
    let report = &shown.report;
    let (origin, _) = report.row(row).charted_period();
    let figures = [
        ("Utilization", percent(span.utilization)),
        ("Longest queue", count(span.longest_queue)),
        ("Jobs started", count(span.started)),
        ("Of those, backfilled", count(span.backfilled)),
        ("Their mean wait", Metric::MeanWait.show(span.mean_wait)),
        ("Their longest wait", Metric::MaxWait.show(span.max_wait)),
    ];
    let table = Rc::new(grid::job_table(report, row, &span.first_jobs));
    let request = shown.question(Query::SpanCsv { row, from, to });
    let download = html! { <Download label="CSV" name="selection.csv" {request} /> };
    let subtitle = match &report.calendar {
        Some(calendar) => {
            format!("From {} to {}", calendar.show(from.max(origin)), calendar.show(to))
        }
        None => format!("From {}", span_text((from - origin).max(0.0), to - origin)),
    };
    let actions = html! { <button class="quiet" aria-label="Close the selection" onclick={onclose}>{ "✕" }</button> };
    html! {
        <Card title="Selection" {subtitle} {actions}>
            <div class="card-body">{ facts(figures) }</div>
            <div class="long"><DataTable {table} {download} /></div>
            if span.started as usize > span.first_jobs.len() {
                { first_rows_note(span.first_jobs.len(), span.started as usize) }
            }
        </Card>
    }
}

#[derive(PartialEq, Properties)]
pub struct MoversProps {
    pub shown: Rc<ShownGrid>,
    pub rows: [usize; 2],
}

/// Lists the jobs whose waits differ the most between two runs.
#[component]
pub fn Movers(MoversProps { shown, rows }: &MoversProps) -> Html {
    let answer = use_answer(shown.question(Query::Movers(*rows)));
    let Some(Reply::Movers(movers)) = answer.as_ref().map(|answer| &*answer.reply) else {
        return Html::default();
    };
    let [one, other] = rows.map(|row| shown.report.row(row).strategy);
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
