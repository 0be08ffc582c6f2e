//! The spans in which the machine stood idle while jobs waited.

use std::ops::Range;

use gridloom_base::Time;
use gridloom_schema::report::{IdleSpan, Idleness};

use super::timetable::Timetable;

/// Every scheduler leaves some gaps, so the machine counts as idle only when this share of it is.
const IDLE_SHARE: f64 = 0.5;
/// A scheduler takes a moment to start a job, so shorter spans do not count.
const SHORTEST_SECONDS: f64 = 60.0;
const SPANS_LISTED: usize = 10;

/// `running` has all the log's jobs, and `waiting` those whose waits are asked about.
pub(super) fn idleness(
    running: &Timetable<'_>,
    waiting: &Timetable<'_>,
    processors: u64,
    period: &Range<Time>,
) -> Idleness {
    let mut spans = Vec::new();
    let mut open: Option<IdleSpan> = None;
    running.walk(waiting, period, |span, state| {
        let idle = processors as f64 - state.processors as f64;
        if state.waiting == 0 || idle < IDLE_SHARE * processors as f64 {
            spans.extend(open.take().filter(is_long));
            return;
        }
        let from = span.start.secs();
        let found = open.get_or_insert(IdleSpan {
            from,
            to: from,
            work: 0.0,
            most_waiting: 0,
            fitting_seconds: 0.0,
        });
        let seconds = (span.end - span.start).secs();
        found.to = span.end.secs();
        found.work += idle * seconds;
        found.most_waiting = found.most_waiting.max(state.waiting);
        if state.narrowest_waiting().is_some_and(|width| f64::from(width) <= idle) {
            found.fitting_seconds += seconds;
        }
    });
    spans.extend(open.filter(is_long));

    let span_count = spans.len() as u32;
    let seconds = spans.iter().fold(0.0, |sum, span| sum + (span.to - span.from));
    let work = spans.iter().fold(0.0, |sum, span| sum + span.work);
    spans.sort_by(|a, b| b.work.total_cmp(&a.work));
    spans.truncate(SPANS_LISTED);
    Idleness { span_count, seconds, work, spans }
}

fn is_long(span: &IdleSpan) -> bool {
    span.to - span.from >= SHORTEST_SECONDS
}
