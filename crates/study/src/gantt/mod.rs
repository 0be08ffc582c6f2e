//! Cuts a viewport out of a schedule, so that the page's thread never walks the jobs.

mod coverage;
mod levels;
mod overview;

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::OnceLock;

use coverage::Coverage;
use gridloom_base::Time;
use gridloom_batch::{Attempt, Job, ProcessorMap, Schedule};
use gridloom_schema::view::{Bar, Content, DownTime, GanttView, Viewport};
use levels::Levels;
use overview::Overview;

use crate::Selection;

/// Any more have no colour of their own.
const USERS_NAMED: usize = 6;
/// A view of fewer is shaded exactly.
const JOBS_FOR_OVERVIEW: usize = 100_000;

pub(crate) struct Index {
    pub processors: ProcessorMap,
    /// The latest finish among the attempts up to each.
    reach: Vec<Time>,
    pub levels: Levels,
    /// By attempt.
    pub backfilled: Vec<bool>,
    /// Those with the most jobs, each with its log.
    users: Vec<(String, String)>,
    sizes: Vec<u32>,
    overview: OnceLock<Overview>,
}

impl Index {
    pub fn new(selection: &Selection, jobs: &[Job], sizes: &[u32], schedule: &Schedule) -> Self {
        let mut users: Vec<_> = selection
            .trace
            .workload
            .count_by(|labels| (labels.user, labels.log))
            .into_iter()
            .filter(|((user, _), _)| !user.is_empty())
            .collect();
        users.sort_by_key(|&(_, jobs)| Reverse(jobs));
        let reach = schedule.attempts.iter().scan(Time::MIN, |latest, attempt| {
            *latest = attempt.finish.max(*latest);
            Some(*latest)
        });
        Self {
            processors: ProcessorMap::new(jobs, sizes, schedule),
            reach: reach.collect(),
            backfilled: backfilled(schedule, sizes.len()),
            users: users
                .iter()
                .take(USERS_NAMED)
                .map(|&((user, log), _)| (user.into(), log.into()))
                .collect(),
            sizes: sizes.into(),
            overview: OnceLock::new(),
            levels: Levels::new(jobs, schedule, sizes.iter().sum()),
        }
    }
}

/// Whether an earlier job starts later at the same site.
fn backfilled(schedule: &Schedule, sites: usize) -> Vec<bool> {
    let (mut earliest, mut flags) = (vec![usize::MAX; sites], Vec::new());
    for instant in schedule.attempts.chunk_by(|a, b| a.start == b.start).rev() {
        flags.extend(
            instant
                .iter()
                .rev()
                .map(|attempt| earliest[attempt.site.index()] < attempt.job.index()),
        );
        for attempt in instant.iter().filter(|attempt| schedule.before(attempt).next().is_none()) {
            earliest[attempt.site.index()] =
                earliest[attempt.site.index()].min(attempt.job.index());
        }
    }
    flags.reverse();
    flags
}

pub(crate) struct Gantt<'a> {
    pub selection: &'a Selection,
    pub jobs: &'a [Job],
    pub schedule: &'a Schedule,
    pub index: &'a Index,
}

/// One attempt on one range of processors.
struct Piece<'a> {
    index: usize,
    attempt: &'a Attempt,
    processors: (u32, u32),
    band: usize,
}

impl Gantt<'_> {
    /// It holds all the attempts that touch `[from, to]`.
    fn around(&self, from: f64, to: f64) -> Range<usize> {
        self.index.reach.partition_point(|reach| reach.secs() < from)
            ..self.schedule.attempts.partition_point(|attempt| attempt.start.secs() <= to)
    }

    fn during(&self, from: f64, to: f64) -> impl Iterator<Item = usize> {
        self.around(from, to)
            .filter(move |&index| self.schedule.attempts[index].finish.secs() >= from)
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
                .map(move |&processors| Piece { index, attempt, processors, band })
        })
    }

    pub fn view(&self, viewport: Viewport) -> GanttView {
        let is_crowded = self.pieces(&viewport).nth(viewport.max_bars as usize).is_some();
        let content = match is_crowded {
            true => self.occupancy(&viewport),
            false => Content::Bars(self.pieces(&viewport).map(|piece| self.bar(&piece)).collect()),
        };
        let (utilization, queue) = self.index.levels.by_column(&viewport);
        GanttView {
            outages: self.outages(&viewport),
            users: self.index.users.iter().map(|(user, _)| user.clone()).collect(),
            viewport,
            content,
            utilization,
            queue,
        }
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

    fn bar(&self, &Piece { index, attempt, processors, .. }: &Piece<'_>) -> Bar {
        let record = self.selection.record(attempt.job.index());
        Bar {
            id: record.id.to_string(),
            user: self
                .index
                .users
                .iter()
                .position(|(user, log)| {
                    (user.as_str(), log.as_str()) == (record.labels.user, record.labels.log)
                })
                .map_or(u8::MAX, |place| place as u8),
            is_backfilled: self.index.backfilled[index],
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
        let Index { sizes, processors, reach, overview, .. } = self.index;
        let starts = self.around(from, to).end - self.around(from, from).end;
        if starts > JOBS_FOR_OVERVIEW.max(reach.len() / 8)
            && bands
                .iter()
                .all(|band| (band.high - band.low).round() >= sizes[band.site as usize].into())
        {
            let overview = overview.get_or_init(|| {
                Overview::new(sizes, self.schedule, processors, reach[reach.len() - 1])
            });
            return Content::Occupancy(
                bands.iter().map(|band| overview.cut(viewport, band)).collect(),
            );
        }
        let mut grids: Vec<Coverage> =
            bands.iter().map(|band| Coverage::new(columns, band.rows)).collect();
        for Piece { attempt, processors: (low, high), band, .. } in self.pieces(viewport) {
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
