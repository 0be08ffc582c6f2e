//! How near the baseline comes to the waits that the dump records.

use gridloom_base::Unit;
use gridloom_base::text::{counted, duration, percent};
use gridloom_schema::report::{ClusterAnalysis, Report, Trust, TrustLevel, Waits};
use gridloom_schema::scenario::Grouping;

use super::{moment_cell, signed};
use crate::log::grouping_label;
use crate::{Cell, Datum, Heading, Table};

const NO_STARTS: &str =
    "The dump records no start to compare with, so nothing shows how far to trust this replay.";
const OTHER_LOAD: &str =
    "The load is not the recorded one, so this replay cannot be compared with the record.";

/// What the verdict takes account of, beside the figures of [`Trust`].
#[derive(Clone, Copy)]
pub struct Doubts {
    /// The jobs that really ran, and can never run in the replay.
    pub stranded_jobs: u32,
    /// The jobs that were still pending when the dump ended.
    pub pending_jobs: u32,
    pub has_guesses: bool,
    pub has_other_load: bool,
}

/// Words the verdict. It reads all of `trust` but its sentence.
pub fn trust_sentence(trust: &Trust, doubts: Doubts) -> String {
    let mut sentences = vec![comparison(trust, doubts)];
    if let Some(error) = trust.mean_start_error {
        let between_repeats = match trust.repeat_start_error {
            Some(error) => format!(", and {} from its start in another repeat", duration(error)),
            None => String::new(),
        };
        sentences.push(format!(
            "On average a job starts {} from its recorded start{between_repeats}.",
            duration(error)
        ));
    }
    if doubts.pending_jobs > 0 {
        sentences.push(format!(
            "Both waits count only up to the end of the dump, which has {}.",
            counted(doubts.pending_jobs, "pending job")
        ));
    }
    if doubts.stranded_jobs > 0 {
        let jobs = counted(doubts.stranded_jobs, "job");
        sentences.push(format!("{jobs} that really ran cannot run in the replay."));
    }
    if matches!(trust.level, TrustLevel::Rough | TrustLevel::Far) {
        let advice = if doubts.has_guesses {
            "Add the site's other files, or correct the guesses."
        } else {
            "Look for settings that changed during the dump, nodes that were down, and what is not modelled."
        };
        sentences.push(advice.into());
    } else if doubts.has_guesses {
        sentences.push("Some settings are guesses, so check those that a what-if touches.".into());
    }
    sentences.join(" ")
}

fn comparison(trust: &Trust, doubts: Doubts) -> String {
    let verdict = match trust.level {
        TrustLevel::Close => "The replay is close to the record",
        TrustLevel::Rough => {
            "The replay matches the record only roughly, so trust a what-if's sign more than its size"
        }
        TrustLevel::Far => "The replay is far from the record, so do not rely on a what-if yet",
        TrustLevel::Unknown if doubts.has_other_load => return OTHER_LOAD.into(),
        TrustLevel::Unknown => return NO_STARTS.into(),
    };
    let Some(recorded) = trust.overall.recorded else { return format!("{verdict}.") };
    let error = match trust.overall.error() {
        Some(error) if error < 0.0 => format!(" ({} less)", percent(-error)),
        Some(error) if error > 0.0 => format!(" ({} more)", percent(error)),
        _ => String::new(),
    };
    format!(
        "{verdict}: its mean wait is {}, against {} recorded{error}.",
        duration(trust.overall.simulated.mean),
        duration(recorded)
    )
}

/// Recorded and simulated waits, of all jobs and then of each group.
pub fn waits_table(analysis: &ClusterAnalysis, by: Grouping) -> Table {
    let mut rows = vec![("All jobs".into(), analysis.trust.overall)];
    rows.extend(analysis.waits_by(by).iter().map(|group| ((&group.name).into(), group.waits)));
    table_of_waits(grouping_label(by), rows, analysis)
}

/// Recorded and simulated waits, by when the jobs were submitted.
pub fn over_time_table(report: &Report, analysis: &ClusterAnalysis) -> Table {
    let spans = analysis.trust.over_time.iter();
    let rows = spans.map(|span| (moment_cell(report, span.from), span.waits));
    table_of_waits("Submitted from", rows.collect(), analysis)
}

/// Leaves out the columns that would say nothing.
fn table_of_waits(heading: &str, rows: Vec<(Cell, Waits)>, analysis: &ClusterAnalysis) -> Table {
    let wait = |label: &str, summary| Heading::with_unit(label, Unit::Seconds).explained(summary);
    let has_record = analysis.trust.overall.recorded.is_some();
    let mut table = Table::new([heading, "Jobs"]);
    for (name, waits) in &rows {
        table.push(name.clone(), [Cell::count(waits.jobs)]);
    }
    let mut add = |heading: Heading, cell: fn(&Waits) -> Cell| {
        table.push_column(heading, rows.iter().map(|(_, waits)| cell(waits)));
    };
    if has_record {
        let heading = wait("Recorded wait", "The mean of first start minus submit, in the dump.");
        add(heading, |waits| Cell::figure(Unit::Seconds, waits.recorded));
    }
    let heading = wait("Simulated wait", "The same in the replay, as a mean over the repeats.");
    add(heading, |waits| Cell::figure(Unit::Seconds, waits.simulated.mean));
    if has_record {
        let heading = Heading::with_unit("Error", Unit::Share)
            .explained("How far the simulated wait is above or below the recorded one.");
        add(heading, |waits| Cell::formatted(waits.error(), |error| signed(Unit::Share, error)));
    }
    if analysis.repeats > 1 {
        let heading = Heading::from("Range of repeats")
            .explained("The least and the most that a repeat gave.")
            .saved_as(["Least (s)", "Most (s)"]);
        add(heading, range_cell);
    }
    table
}

fn range_cell(waits: &Waits) -> Cell {
    let ends = [waits.simulated.least, waits.simulated.most];
    Cell::new(ends.map(duration).join(" to "), ends.map(|end| Datum::Number(Some(end))))
}
