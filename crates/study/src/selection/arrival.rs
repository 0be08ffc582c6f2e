//! Jobs that arrive when they were submitted. A reader gives them arriving when they became eligible.

use std::sync::Arc;

use gridloom_formats::Trace;
use gridloom_jobs::Record;
use gridloom_schema::scenario::Arrival;

pub(super) fn arriving(trace: Arc<Trace>, arrival: Arrival) -> Arc<Trace> {
    if arrival == Arrival::Eligible || !trace.workload.known_details().held {
        return trace;
    }
    // Jobs that were submitted in one instant queue in the order of their lines.
    let mut order: Vec<usize> = (0..trace.workload.len()).collect();
    order.sort_by_cached_key(|&job| trace.workload.record(job).line);
    let records = order.into_iter().map(|job| trace.workload.record(job));
    Arc::new(Trace {
        name: trace.name.clone(),
        workload: records.map(Record::arriving_at_submission).collect(),
        ledger: trace.ledger.clone(),
        clock: trace.clock.clone(),
        ..*trace
    })
}
