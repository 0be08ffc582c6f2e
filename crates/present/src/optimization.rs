//! An optimiser's search, in words.

use gridloom_base::text;
use gridloom_schema::report::Optimization;

pub fn summary(search: &Optimization) -> String {
    let bound = search.lower_bound.makespan;
    let makespan = search.convergence.last().map_or(bound, |last| last.actual.makespan);
    let excess = if bound > 0.0 { makespan / bound - 1.0 } else { 0.0 };
    format!(
        "After {}, the makespan is {} above its lower bound of {}.",
        text::counted(search.evaluations, "evaluation"),
        text::percent(excess),
        text::duration(bound)
    )
}
