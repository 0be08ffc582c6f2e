//! The use of processors, GPUs and memory over time, and the length of the queue.

use std::ops::Range;

use gridloom_base::Time;
use gridloom_schema::report::{Timeline, Usage};

use super::timetable::Timetable;

const BINS: usize = 240;

pub(super) fn timeline(timetable: &Timetable<'_>, period: &Range<Time>) -> Timeline {
    let length = (period.end - period.start).secs();
    let in_bins = |time: Time| (time - period.start).secs() / length * BINS as f64;
    let mut processors = Binned::default();
    let mut gpus = Binned::default();
    let mut memory = Binned::default();
    let mut queue = Binned::default();
    timetable.walk(timetable, period, |span, state| {
        let span = in_bins(span.start)..in_bins(span.end);
        processors.add(&span, state.processors as f64);
        gpus.add(&span, state.milli_gpus as f64 / 1000.0);
        memory.add(&span, state.memory_mib as f64 / 1024.0);
        queue.add(&span, state.waiting.into());
    });
    let known = timetable.workload.known_details();
    Timeline {
        from: period.start.secs(),
        to: period.end.secs(),
        processors: processors.finish(),
        gpus: known.gpus.then(|| gpus.finish()),
        memory_gib: known.memory.then(|| memory.finish()),
        queue: queue.finish(),
    }
}

struct Binned {
    means: [f64; BINS],
    peak: f64,
}

impl Default for Binned {
    fn default() -> Self {
        Self { means: [0.0; BINS], peak: 0.0 }
    }
}

impl Binned {
    /// `span` is measured in bins.
    fn add(&mut self, span: &Range<f64>, level: f64) {
        if level == 0.0 {
            return;
        }
        self.peak = self.peak.max(level);
        let last = (span.end as usize).min(BINS - 1);
        for bin in span.start as usize..=last {
            let overlap = span.end.min(bin as f64 + 1.0) - span.start.max(bin as f64);
            self.means[bin] += level * overlap;
        }
    }

    fn finish(self) -> Usage {
        Usage {
            mean: self.means.iter().sum::<f64>() / BINS as f64,
            peak: self.peak,
            bins: self.means.into(),
        }
    }
}
