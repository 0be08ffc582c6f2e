//! Cuts a viewport out of a schedule, so that the page's thread never walks the jobs.

mod coverage;
mod levels;

use coverage::Coverage;
use gridloom_base::Time;
use gridloom_batch::{Attempt, Job, ProcessorMap, Schedule};
use gridloom_schema::view::{Bar, Content, DownTime, GanttView, Viewport};
use levels::Levels;

use crate::Selection;

pub(crate) struct Index {
    pub processors: ProcessorMap,
    /// The latest finish among the attempts up to each.
    reach: Vec<Time>,
    levels: Levels,
}

impl Index {
    pub fn new(jobs: &[Job], sizes: &[u32], schedule: &Schedule) -> Self {
        let reach = schedule.attempts.iter().scan(Time::MIN, |latest, attempt| {
            *latest = attempt.finish.max(*latest);
            Some(*latest)
        });
        Self {
            processors: ProcessorMap::new(jobs, sizes, schedule),
            reach: reach.collect(),
            levels: Levels::new(jobs, schedule, sizes.iter().sum()),
        }
    }
}

pub(crate) struct Gantt<'a> {
    pub selection: &'a Selection,
    pub jobs: &'a [Job],
    pub schedule: &'a Schedule,
    pub index: &'a Index,
}

/// One attempt on one range of processors.
struct Piece<'a> {
    attempt: &'a Attempt,
    processors: (u32, u32),
    band: usize,
}

impl Gantt<'_> {
    /// The attempts that touch `[from, to]`.
    fn during(&self, from: f64, to: f64) -> impl Iterator<Item = usize> {
        let first = self.index.reach.partition_point(|reach| reach.secs() < from);
        let end = self.schedule.attempts.partition_point(|attempt| attempt.start.secs() <= to);
        (first..end).filter(move |&index| self.schedule.attempts[index].finish.secs() >= from)
    }

    pub fn attempt_at(&self, time: f64, processor: u32) -> Option<usize> {
        let holds = |&(low, high): &(u32, u32)| (low..high).contains(&processor);
        self.during(time, time)
            .filter(|&index| self.index.processors.of(index).iter().any(holds))
            .last()
    }

    fn pieces(&self, viewport: &Viewport) -> impl Iterator<Item = Piece<'_>> {
        let in_a_band = self.during(viewport.from, viewport.to).filter_map(|index| {
            let site = self.schedule.attempts[index].site.index() as u32;
            Some((index, viewport.bands.binary_search_by_key(&site, |band| band.site).ok()?))
        });
        in_a_band.flat_map(move |(index, band)| {
            let (attempt, shown) = (&self.schedule.attempts[index], viewport.bands[band]);
            let ranges = self.index.processors.of(index).iter();
            ranges
                .filter(move |&&(low, high)| {
                    f64::from(low) < shown.high && f64::from(high) > shown.low
                })
                .map(move |&processors| Piece { attempt, processors, band })
        })
    }

    /// O(jobs in view + cells).
    pub fn view(&self, viewport: Viewport) -> GanttView {
        let is_crowded = self.pieces(&viewport).nth(viewport.max_bars as usize).is_some();
        let content = match is_crowded {
            true => self.occupancy(&viewport),
            false => Content::Bars(self.pieces(&viewport).map(|piece| self.bar(&piece)).collect()),
        };
        let (utilization, queue) = self.index.levels.by_column(&viewport);
        GanttView { outages: self.outages(&viewport), viewport, content, utilization, queue }
    }

    fn outages(&self, &Viewport { from, to, columns, .. }: &Viewport) -> Vec<DownTime> {
        let all = self.schedule.outages().iter().map(|outage| DownTime {
            site: outage.site.index() as u32,
            from: outage.from.secs(),
            to: outage.to.secs(),
        });
        let mut shown: Vec<DownTime> =
            all.filter(|outage| outage.to > from && outage.from < to).collect();
        shown.sort_by_key(|outage| outage.site);
        shown.dedup_by(|next, kept| {
            let joins =
                next.site == kept.site && next.from - kept.to < (to - from) / f64::from(columns);
            if joins {
                kept.to = next.to;
            }
            joins
        });
        shown
    }

    fn bar(&self, &Piece { attempt, processors, .. }: &Piece<'_>) -> Bar {
        Bar {
            id: self.selection.record(attempt.job.index()).id.to_string(),
            site: attempt.site.index() as u32,
            start: attempt.start.secs(),
            finish: attempt.finish.secs(),
            processors,
            wait: self.schedule.wait(&self.jobs[attempt.job.index()], attempt).secs(),
            ending: attempt.ending,
        }
    }

    fn occupancy(&self, viewport: &Viewport) -> Content {
        let Viewport { from, to, columns, ref bands, .. } = *viewport;
        let mut grids: Vec<Coverage> =
            bands.iter().map(|band| Coverage::new(columns, band.rows)).collect();
        for Piece { attempt, processors: (low, high), band } in self.pieces(viewport) {
            let across = |time: Time| (time.secs() - from) / (to - from);
            let down = |number: u32| {
                (f64::from(number) - bands[band].low) / (bands[band].high - bands[band].low)
            };
            grids[band]
                .add((across(attempt.start), across(attempt.finish)), (down(low), down(high)));
        }
        Content::Occupancy(grids.into_iter().map(Coverage::finish).collect())
    }
}
