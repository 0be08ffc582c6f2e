//! What the chart says about one job.

use gridloom_base::text::{counted, duration, exact_duration};
use gridloom_schema::report::Report;
use gridloom_schema::view::{Ending, JobDetails, processor_list};
use yew::prelude::*;

use super::state::PickedJob;
use crate::parts::card::facts;

/// The details list at most this many of a job's ranges of processors.
const RANGES_LISTED: usize = 8;
/// A tooltip stands this many pixels away from the pointer.
const TOOLTIP_GAP: f64 = 14.0;

pub struct TooltipText {
    pub heading: String,
    pub line: String,
}

/// Shows a tooltip beside the pointer, on the side where the chart has more room.
pub fn tooltip(text: &TooltipText, (x, y): (f64, f64), chart_width: f64) -> Html {
    let side = if x < chart_width / 2.0 {
        format!("left:{}px", x + TOOLTIP_GAP)
    } else {
        format!("right:{}px", chart_width - x + TOOLTIP_GAP)
    };
    let style = format!("{side};top:{}px", y + TOOLTIP_GAP);
    html! { <div class="tooltip" {style}><strong>{ &text.heading }</strong><br />{ &text.line }</div> }
}

pub fn tooltip_text(job: &JobDetails) -> TooltipText {
    TooltipText {
        heading: format!("Job {} · {}", job.id, counted(job.width, "processor")),
        line: format!("Waited {}, ran {}", duration(job.wait), duration(job.finish - job.start)),
    }
}

/// Lists all that is known of a job. Times are dates, or else count from `origin`, as on the chart's axis.
pub fn details(
    picked: &PickedJob,
    counterpart: Option<&PickedJob>,
    report: &Report,
    origin: f64,
) -> Html {
    let job = &picked.job;
    let sites = report.lanes_of(picked.row);
    let other_wait = counterpart.map(|other| {
        (format!("Wait under {}", report.row_name(other.row)), exact_duration(other.job.wait))
    });
    let listed = processor_list(&job.processors[..job.processors.len().min(RANGES_LISTED)]);
    let more = if job.processors.len() > RANGES_LISTED { " …" } else { "" };
    let ending = match job.ending {
        Ending::Completed => "",
        Ending::Killed => ", then killed",
        Ending::Interrupted | Ending::Failed if report.cluster.is_some() => {
            ", until it was preempted"
        }
        Ending::Interrupted => ", until its site failed",
        Ending::Failed => ", until its site failed, with no retry left",
    };
    let moment = |time: f64| match &report.calendar {
        Some(calendar) => calendar.show(time),
        None => exact_duration(time - origin),
    };
    let mut known = vec![
        ("Job", job.id.clone()),
        ("Site", sites[job.site as usize].label(job.site as usize)),
        ("Processors", format!("{} ({listed}{more})", job.width)),
        ("Submitted", moment(job.submit)),
        ("Started", moment(job.start)),
        ("Waited", exact_duration(job.wait)),
        ("Ran", exact_duration(job.finish - job.start) + ending),
        ("Estimate", exact_duration(job.estimate)),
    ];
    // A cluster is one site, and the nodes among its facts say where the job ran.
    if report.cluster.is_some() {
        known.retain(|&(label, _)| label != "Site");
    }
    if let Some(user) = &job.user {
        known.push(("User", user.clone()));
    }
    if let Some(wait) = job.recorded_wait
        && !report.row(picked.row).strategy.is_recorded()
    {
        known.push(("Wait in the log", exact_duration(wait)));
    }
    if job.priority != 0 {
        known.push(("Priority", job.priority.to_string()));
    }
    for (label, value) in &job.logged {
        known.push((label, value.clone()));
    }
    if let Some((label, wait)) = &other_wait {
        known.push((label, wait.clone()));
    }
    facts(known)
}

pub fn help() -> Html {
    html! {
        <p class="hint">
            { "Click a job for details. Wheel or " }<kbd>{ "W" }</kbd>{ " " }<kbd>{ "S" }</kbd>
            { " to zoom, with " }<kbd>{ "Shift" }</kbd>{ " for processors. Drag or " }
            <kbd>{ "A" }</kbd>{ " " }<kbd>{ "D" }</kbd>{ " to pan. Double-click to fit. " }
            <kbd>{ "Shift" }</kbd>{ " and drag to measure a span." }
        </p>
    }
}
