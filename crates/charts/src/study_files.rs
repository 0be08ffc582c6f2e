//! Every chart of a study, each with a name for its file.

use std::collections::BTreeSet;

use gridloom_present::study::{settings, settings_where};
use gridloom_schema::report::{StudyReport, SweepReport};

use crate::Scene;
use crate::optimize::level_means;
use crate::study::{Kind, Slice};

/// File systems allow 255 bytes, and a number and an extension may follow.
const MOST_NAME_BYTES: usize = 160;

/// Draws one chart.
pub type Drawing<'a> = Box<dyn FnOnce() -> Scene<'static> + 'a>;

/// Each kind of chart that suits a sweep, for each of its charted metrics and at each value of the settings that the
/// chart holds fixed. The names differ from each other, and have no extension.
pub fn study_charts(report: &StudyReport) -> impl Iterator<Item = (String, Drawing<'_>)> {
    let sweeps = report.sweeps.iter().filter(|sweep| !sweep.cells.is_empty());
    let mut taken = BTreeSet::new();
    sweeps.flat_map(sweep_charts).map(move |(words, draw)| {
        let stem = file_stem(&words);
        let mut name = stem.clone();
        let mut number = 1;
        while !taken.insert(name.clone()) {
            number += 1;
            name = format!("{stem}-{number}");
        }
        (name, draw)
    })
}

/// Gives each chart with the words that tell it from the others.
fn sweep_charts(sweep: &SweepReport) -> impl Iterator<Item = (String, Drawing<'_>)> {
    let slices = Kind::all_for(sweep).into_iter().flat_map(move |kind| {
        (0..sweep.charted).flat_map(move |metric| Slice::covering(sweep, kind, metric))
    });
    let analyses = sweep.analyses.iter().map(|(point, analysis)| {
        let held = settings(sweep, *point);
        let draw: Drawing<'_> = Box::new(|| level_means(analysis));
        (format!("{} {} operators {held}", sweep.name, analysis.metric), draw)
    });
    let charts = slices.map(|slice| {
        let words = words_for(&slice);
        let draw: Drawing<'_> = Box::new(move || slice.draw());
        (words, draw)
    });
    charts.chain(analyses)
}

fn words_for(slice: &Slice<'_>) -> String {
    let &Slice { sweep, kind, metric, point, strategy } = slice;
    let held = settings_where(sweep, point, |axis| !kind.shows(sweep, axis));
    let strategy =
        if kind.needs_strategy(sweep) { sweep.strategies[strategy].as_str() } else { "" };
    format!("{} {} {} {held} {strategy}", sweep.name, sweep.metrics[metric], kind.label())
}

/// Users name the sweeps and the values, so only what is safe in any file system and in LaTeX is kept.
fn file_stem(words: &str) -> String {
    let lower = words.to_lowercase();
    let parts = lower.split(|letter: char| !letter.is_alphanumeric() && !"_+.".contains(letter));
    let parts: Vec<&str> =
        parts.map(|part| part.trim_matches('.')).filter(|part| !part.is_empty()).collect();
    let mut stem = parts.join("-");
    stem.truncate(stem.floor_char_boundary(MOST_NAME_BYTES));
    stem
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_name_stays_in_its_folder_and_within_the_limit() {
        assert_eq!(file_stem("../A/b mean_wait Bars load 0.5 "), "a-b-mean_wait-bars-load-0.5");
        assert_eq!(file_stem(&"語".repeat(100)), "語".repeat(53));
    }
}
