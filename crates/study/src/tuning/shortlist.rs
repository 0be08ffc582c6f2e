//! The few candidates that a report shows. They are chosen before any has met the held-out part.

use super::race::{BASELINE, Origin};
use super::score::Score;
use super::search::Search;

/// The names of the further points of the front.
const OTHERS: [&str; 4] = ["A", "B", "C", "D"];

pub(super) struct Shortlist {
    /// Each has its name in the report, and its index among the candidates. The baseline comes first.
    pub entries: Vec<(&'static str, usize)>,
    /// The winner's place among the entries.
    pub winner: usize,
}

impl Shortlist {
    pub fn of(search: &Search<'_>) -> Self {
        let candidates = &search.race.candidates;
        let mut entries = vec![("Baseline", BASELINE)];
        let winner = search.best(|index| search.can_win(index)).filter(|&best| best != BASELINE);
        entries.extend(winner.map(|index| ("Winner", index)));
        let preset = search.best(|index| candidates[index].is_preset());
        entries.extend(preset.filter(|_| preset != winner).map(|index| ("Best preset", index)));

        let mut others = front(search);
        others.retain(|&index| matches!(candidates[index].origin, Origin::Bred(_)));
        others.retain(|&index| Some(index) != winner);
        let count = others.len().min(OTHERS.len());
        for (place, name) in OTHERS.into_iter().take(count).enumerate() {
            entries.push((name, others[place * (others.len() - 1) / (count - 1).max(1)]));
        }
        Self { entries, winner: usize::from(winner.is_some()) }
    }
}

/// The candidates that gain on the baseline and that no other beats in both metrics, by rising rival metric.
/// It compares them on the first draws, which all have met.
fn front(search: &Search<'_>) -> Vec<usize> {
    /// A point must gain about 1% on the one before it to be worth showing.
    const LEAST_GAIN: f64 = 0.01;
    let mut scored: Vec<(usize, Score)> = search.race.ranking(0);
    scored.retain(|&(index, _)| !search.race.candidates[index].is_preset());
    scored.sort_by(|(_, a), (_, b)| a.rival.total_cmp(&b.rival).then(a.goal.total_cmp(&b.goal)));
    let mut front = Vec::new();
    let mut best_goal = 0.0;
    for (index, score) in scored {
        if score.goal < best_goal - LEAST_GAIN {
            best_goal = score.goal;
            front.push(index);
        }
    }
    front
}
