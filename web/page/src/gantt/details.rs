//! What the chart says about one job.

use gridloom_base::text::{counted, duration, exact_duration};
use gridloom_schema::scenario::Site;
use gridloom_schema::view::{Ending, JobDetails, processor_list};
use yew::prelude::*;

use crate::parts::facts;

const RANGES_LISTED: usize = 8;

/// `text` is a heading and a line.
pub fn tooltip(text: &[String; 2], (x, y): (f64, f64), width: f64) -> Html {
    let side = if x < width / 2.0 {
        format!("left:{}px", x + 14.0)
    } else {
        format!("right:{}px", width - x + 14.0)
    };
    html! { <div class="tooltip" style={format!("{side};top:{}px", y + 14.0)}><strong>{ &text[0] }</strong><br />{ &text[1] }</div> }
}

pub fn brief(job: &JobDetails) -> [String; 2] {
    [
        format!("Job {} · {}", job.id, counted(job.width, "processor")),
        format!("Waited {}, ran {}", duration(job.wait), duration(job.finish - job.start)),
    ]
}

/// Times count from `origin`, as on the chart's axis.
pub fn details(job: &JobDetails, sites: &[Site], origin: f64) -> Html {
    let listed = processor_list(&job.processors[..job.processors.len().min(RANGES_LISTED)]);
    let more = if job.processors.len() > RANGES_LISTED { " …" } else { "" };
    let fate = match job.ending {
        Ending::Completed => "",
        Ending::Killed => ", then killed",
        Ending::Interrupted => ", until its site failed",
        Ending::Failed => ", until its site failed, with no retry left",
    };
    let always = [
        ("Job", job.id.clone()),
        ("Site", sites[job.site as usize].label(job.site as usize)),
        ("Processors", format!("{} ({listed}{more})", job.width)),
        ("Submitted", exact_duration(job.submit - origin)),
        ("Started", exact_duration(job.start - origin)),
        ("Waited", exact_duration(job.wait)),
        ("Ran", exact_duration(job.finish - job.start) + fate),
        ("Estimate", exact_duration(job.estimate)),
    ];
    let if_known = [
        job.user.clone().map(|user| ("User", user)),
        job.recorded_wait.map(|wait| ("Wait in the log", exact_duration(wait))),
        (job.priority != 0).then(|| ("Priority", job.priority.to_string())),
    ];
    facts(always.into_iter().chain(if_known.into_iter().flatten()))
}

pub fn help() -> Html {
    html! {
        <p class="hint">
            { "Click a job for details. Wheel or " }<kbd>{ "W" }</kbd>{ " " }<kbd>{ "S" }</kbd>
            { " to zoom, with " }<kbd>{ "Shift" }</kbd>{ " for processors. Drag or " }<kbd>{ "A" }</kbd>{ " " }<kbd>{ "D" }</kbd>
            { " to pan. Double-click to fit. " }<kbd>{ "Shift" }</kbd>{ " and drag to measure a span." }
        </p>
    }
}
