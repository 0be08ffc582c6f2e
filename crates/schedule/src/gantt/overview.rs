//! A long schedule's occupancy, summed once, so that a wide view costs its pixels and not its jobs.

use gridloom_base::Time;
use gridloom_schema::view::{Band, Occupancy, Viewport};

use super::coverage::Coverage;
use crate::{Placements, Schedule};

const MOST_COLUMNS: usize = 8_192;
/// The sites share this many rows, by their sizes.
const ROWS: u64 = 512;

pub(super) struct Overview {
    /// The times between the columns. About as many jobs start in each column.
    edges: Vec<f64>,
    /// Each site's rows of cells.
    sites: Vec<Occupancy>,
}

/// The part of a viewport's column that one of the overview's columns covers.
struct Overlap {
    view_column: usize,
    own_column: usize,
    share: f32,
}

impl Overview {
    /// `sizes` are the sites' rows in a chart, and `end` is the last finish.
    pub fn new(schedule: &Schedule, placements: &Placements, sizes: &[u32], end: Time) -> Self {
        let attempts = &schedule.attempts;
        let sampled = attempts.iter().step_by(attempts.len().div_ceil(MOST_COLUMNS));
        let mut edges: Vec<f64> = sampled.map(|attempt| attempt.start.secs()).collect();
        edges.push(end.secs() + Time::TICK.secs());
        edges.dedup();
        let columns = edges.len() - 1;

        let processors: u64 = sizes.iter().copied().map(u64::from).sum();
        let mut grids = Vec::new();
        let mut first_processors = Vec::new();
        let mut next_processor = 0;
        for &size in sizes {
            let rows = (ROWS * u64::from(size) / processors).clamp(1, size.into());
            grids.push(Coverage::new(columns as u32, rows as u32));
            first_processors.push(next_processor);
            next_processor += size;
        }

        let across = |time: Time| {
            let column = edges.partition_point(|&edge| edge <= time.secs()) - 1;
            let within = (time.secs() - edges[column]) / (edges[column + 1] - edges[column]);
            (column as f64 + within) / columns as f64
        };
        for (index, attempt) in attempts.iter().enumerate() {
            let site = attempt.site.index();
            let span = across(attempt.start)..across(attempt.finish);
            let down = |processor: u32| {
                f64::from(processor - first_processors[site]) / f64::from(sizes[site])
            };
            for &(low, high) in placements.of(index) {
                grids[site].add(&span, &(down(low)..down(high)));
            }
        }
        Self { sites: grids.into_iter().map(Coverage::finish).collect(), edges }
    }

    /// Resamples the overview for a band that shows its whole site.
    pub fn cut(&self, viewport: &Viewport, band: &Band) -> Occupancy {
        let columns = viewport.columns as usize;
        let overlaps = self.overlaps(viewport);
        let Occupancy(own_cells) = &self.sites[band.site as usize];
        let own_rows: Vec<&[u8]> = own_cells.chunks(self.edges.len() - 1).collect();
        let own_row_at = |row: usize| row * own_rows.len() / band.rows as usize;

        let mut cells = Vec::with_capacity(columns * band.rows as usize);
        for row in 0..band.rows as usize {
            let first = own_row_at(row);
            let sources = &own_rows[first..own_row_at(row + 1).max(first + 1)];
            let mut sums = vec![0.0; columns];
            for source in sources {
                for overlap in &overlaps {
                    sums[overlap.view_column] +=
                        f32::from(source[overlap.own_column]) * overlap.share;
                }
            }
            cells.extend(sums.iter().map(|sum| (sum / sources.len() as f32 + 0.5) as u8));
        }
        Occupancy(cells)
    }

    fn overlaps(&self, &Viewport { from, to, columns, .. }: &Viewport) -> Vec<Overlap> {
        let step = (to - from) / f64::from(columns);
        let mut overlaps = Vec::new();
        for view_column in 0..columns as usize {
            let left = from + step * view_column as f64;
            let right = from + step * (view_column + 1) as f64;
            let first = self.edges.partition_point(|&edge| edge <= left).saturating_sub(1);
            for (own_column, &[start, end]) in self.edges.array_windows().enumerate().skip(first) {
                if start >= right {
                    break;
                }
                let share = ((end.min(right) - start.max(left)) / step) as f32;
                overlaps.push(Overlap { view_column, own_column, share });
            }
        }
        overlaps
    }
}
