//! Cuts a viewport out of a schedule: as bars, or as shading where there are too many.

use gridloom_base::Time;
use gridloom_schema::view::{
    Band, Bar, Closure, Content, DownTime, GanttView, NodeRows, Occupancy, Owners, Viewport,
};

use super::Gantt;
use super::coverage::Coverage;
use super::overview::Overview;
use crate::{Attempt, ProcessorRange};

/// A view in which fewer jobs start is shaded exactly, and not from the overview.
const JOBS_FOR_OVERVIEW: usize = 100_000;
/// No chart has room for more names of nodes.
const NODES_LISTED: usize = 256;

/// One attempt on one range of processors.
struct Piece<'a> {
    index: usize,
    attempt: &'a Attempt,
    processors: ProcessorRange,
    /// An index into the viewport's bands.
    band: usize,
}

impl Gantt<'_> {
    pub fn view(&self, viewport: Viewport) -> GanttView {
        let is_crowded = self.pieces(&viewport).nth(viewport.max_bars as usize).is_some();
        let content = if !is_crowded {
            Content::Bars(self.pieces(&viewport).map(|piece| self.bar(&piece)).collect())
        } else if self.suits_overview(&viewport) {
            Content::Occupancy(self.shade_from_overview(&viewport))
        } else {
            Content::Occupancy(self.shade_exactly(&viewport))
        };

        let Viewport { from, to, columns, .. } = viewport;
        let edge = |column: u32| from + (to - from) * f64::from(column) / f64::from(columns);
        let mut utilization = Vec::new();
        let mut queue = Vec::new();
        for column in 0..columns {
            let levels = self.index.levels.over(edge(column)..edge(column + 1));
            utilization.push(levels.utilization);
            queue.push(levels.longest_queue);
        }
        let names = &self.index.names;
        GanttView {
            outages: self.outages(&viewport),
            names: Owners {
                user: names.user.texts(),
                partition: names.partition.texts(),
                account: names.account.texts(),
                qos: names.qos.texts(),
            },
            closures: self.closures(&viewport),
            nodes: self.nodes(&viewport),
            viewport,
            content,
            utilization,
            queue,
            power: Vec::new(),
            carbon: Vec::new(),
        }
    }

    fn pieces(&self, viewport: &Viewport) -> impl Iterator<Item = Piece<'_>> {
        let in_a_band = self.attempts_during(viewport.from, viewport.to).filter_map(|index| {
            let site = self.schedule.attempts[index].site.index() as u32;
            let band = viewport.bands.binary_search_by_key(&site, |band| band.site).ok()?;
            Some((index, band))
        });
        in_a_band.flat_map(move |(index, band)| {
            let attempt = &self.schedule.attempts[index];
            let shown = viewport.bands[band];
            let is_shown = move |&(low, high): &ProcessorRange| {
                f64::from(low) < shown.high && f64::from(high) > shown.low
            };
            let ranges = self.index.placements.of(index).iter().copied().filter(is_shown);
            ranges.map(move |processors| Piece { index, attempt, processors, band })
        })
    }

    /// Of many nodes in view, this gives some at even steps.
    fn nodes(&self, viewport: &Viewport) -> Vec<NodeRows> {
        let nodes = &self.index.nodes;
        let mut in_view = Vec::new();
        for band in &viewport.bands {
            let first = nodes.partition_point(|&NodeRows { processors: (_, high), .. }| {
                f64::from(high) <= band.low
            });
            let end = nodes.partition_point(|&NodeRows { processors: (low, _), .. }| {
                f64::from(low) < band.high
            });
            in_view.extend(&nodes[first..end.max(first)]);
        }
        let step = in_view.len().div_ceil(NODES_LISTED).max(1);
        in_view.into_iter().step_by(step).cloned().collect()
    }

    fn closures(&self, &Viewport { from, to, .. }: &Viewport) -> Vec<Closure> {
        let all = self.index.node_use.iter().flat_map(|node_use| &node_use.closures);
        let in_view = all.filter(|closure| closure.to > from && closure.from < to);
        in_view.copied().collect()
    }

    /// Outages that lie closer together than a column are joined.
    fn outages(&self, &Viewport { from, to, columns, .. }: &Viewport) -> Vec<DownTime> {
        let all = self.schedule.outages().iter().map(|outage| DownTime {
            site: outage.site.index() as u32,
            from: outage.from.secs(),
            to: outage.to.secs(),
        });
        let mut in_view: Vec<_> =
            all.filter(|outage| outage.to > from && outage.from < to).collect();
        in_view.sort_by_key(|outage| outage.site);

        let column_length = (to - from) / f64::from(columns);
        let mut joined: Vec<DownTime> = Vec::new();
        for outage in in_view {
            match joined.last_mut() {
                Some(last) if last.site == outage.site && outage.from - last.to < column_length => {
                    last.to = outage.to;
                }
                _ => joined.push(outage),
            }
        }
        joined
    }

    fn bar(&self, &Piece { index, attempt, processors, .. }: &Piece<'_>) -> Bar {
        let record = self.workload.record(attempt.job.index());
        let labels = record.labels;
        let names = &self.index.names;
        let (partition, gpus) = match &self.index.node_use {
            Some(node_use) => (
                names.partition.place_of(node_use.partition_of(index), ""),
                node_use.grants[index].gpus,
            ),
            None => (
                names.partition.place_of(labels.partition, labels.log),
                record.details.milli_gpus.div_ceil(1_000),
            ),
        };
        Bar {
            id: record.id.to_string(),
            owners: Owners {
                user: names.user.place_of(labels.user, labels.log),
                partition,
                account: names.account.place_of(labels.account, labels.log),
                qos: names.qos.place_of(labels.qos, labels.log),
            },
            gpus,
            is_backfilled: self.index.backfilled[index],
            site: attempt.site.index() as u32,
            start: attempt.start.secs(),
            finish: attempt.finish.secs(),
            processors,
            wait: self.schedule.wait(attempt).secs(),
            ending: attempt.ending,
        }
    }

    /// The overview is too coarse for a view of a small part of the jobs, or of a part of a site.
    fn suits_overview(&self, Viewport { from, to, bands, .. }: &Viewport) -> bool {
        let starts = self.attempts_around(*from, *to).end - self.attempts_around(*from, *from).end;
        let shows_whole_site = |band: &Band| {
            (band.high - band.low).round() >= self.index.rows[band.site as usize].into()
        };
        starts > JOBS_FOR_OVERVIEW.max(self.schedule.attempts.len() / 8)
            && bands.iter().all(shows_whole_site)
    }

    fn shade_from_overview(&self, viewport: &Viewport) -> Vec<Occupancy> {
        let overview = self.index.overview.get_or_init(|| {
            let end = *self.index.latest_finishes.last().expect("a crowded view has attempts");
            Overview::new(self.schedule, &self.index.placements, &self.index.rows, end)
        });
        viewport.bands.iter().map(|band| overview.cut(viewport, band)).collect()
    }

    fn shade_exactly(&self, viewport: &Viewport) -> Vec<Occupancy> {
        let Viewport { from, to, columns, ref bands, .. } = *viewport;
        let mut grids: Vec<_> =
            bands.iter().map(|band| Coverage::new(columns, band.rows)).collect();
        let across = |time: Time| (time.secs() - from) / (to - from);
        for Piece { attempt, processors: (low, high), band, .. } in self.pieces(viewport) {
            let shown = &bands[band];
            let down =
                |processor: u32| (f64::from(processor) - shown.low) / (shown.high - shown.low);
            grids[band]
                .add(&(across(attempt.start)..across(attempt.finish)), &(down(low)..down(high)));
        }
        grids.into_iter().map(Coverage::finish).collect()
    }
}
