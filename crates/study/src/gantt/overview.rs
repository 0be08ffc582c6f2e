//! A long schedule's occupancy, summed once, so that a wide view costs its pixels and not its jobs.

use gridloom_base::Time;
use gridloom_batch::{ProcessorMap, Schedule};
use gridloom_schema::view::{Band, Occupancy, Viewport};

use super::coverage::Coverage;

const COLUMNS: usize = 8_192;
/// Shared among the sites.
const ROWS: u64 = 512;

pub(super) struct Overview {
    /// About as many jobs start between any two.
    edges: Vec<f64>,
    /// Each site's rows of cells.
    sites: Vec<Occupancy>,
}

impl Overview {
    pub fn new(sizes: &[u32], schedule: &Schedule, processors: &ProcessorMap, end: Time) -> Self {
        let attempts = &schedule.attempts;
        let mut edges: Vec<f64> = attempts
            .iter()
            .step_by(attempts.len().div_ceil(COLUMNS))
            .map(|attempt| attempt.start.secs())
            .chain([end.secs() + 0.001])
            .collect();
        edges.dedup();
        let (columns, total) =
            (edges.len() - 1, sizes.iter().map(|&size| u64::from(size)).sum::<u64>());
        let firsts: Vec<u32> = sizes
            .iter()
            .scan(0, |next, size| Some(std::mem::replace(next, *next + size)))
            .collect();
        let mut grids: Vec<Coverage> = sizes
            .iter()
            .map(|&size| {
                Coverage::new(
                    columns as u32,
                    (ROWS * u64::from(size) / total).clamp(1, size.into()) as u32,
                )
            })
            .collect();
        let across = |time: Time| {
            let column = edges.partition_point(|&edge| edge <= time.secs()) - 1;
            (column as f64 + (time.secs() - edges[column]) / (edges[column + 1] - edges[column]))
                / columns as f64
        };
        for (index, attempt) in attempts.iter().enumerate() {
            let (site, span) =
                (attempt.site.index(), (across(attempt.start), across(attempt.finish)));
            let down = |number: u32| f64::from(number - firsts[site]) / f64::from(sizes[site]);
            processors
                .of(index)
                .iter()
                .for_each(|&(low, high)| grids[site].add(span, (down(low), down(high))));
        }
        Self { sites: grids.into_iter().map(Coverage::finish).collect(), edges }
    }

    /// Of a band that shows its whole site.
    pub fn cut(&self, &Viewport { from, to, columns, .. }: &Viewport, band: &Band) -> Occupancy {
        let (columns, step) = (columns as usize, (to - from) / f64::from(columns));
        let mut overlaps = Vec::new();
        for column in 0..columns {
            let (left, right) = (from + step * column as f64, from + step * (column + 1) as f64);
            let first = self.edges.partition_point(|&edge| edge <= left).saturating_sub(1);
            let cells = self
                .edges
                .windows(2)
                .enumerate()
                .skip(first)
                .take_while(|(_, cell)| cell[0] < right);
            overlaps.extend(cells.map(|(index, cell)| {
                (column, index, ((cell[1].min(right) - cell[0].max(left)) / step) as f32)
            }));
        }
        let rows: Vec<&[u8]> =
            self.sites[band.site as usize].0.chunks(self.edges.len() - 1).collect();
        let mut cells = Vec::with_capacity(columns * band.rows as usize);
        let source = |row: usize| row * rows.len() / band.rows as usize;
        for row in 0..band.rows as usize {
            let (own, mut sums) =
                (&rows[source(row)..source(row + 1).max(source(row) + 1)], vec![0.0; columns]);
            for line in own {
                overlaps.iter().for_each(|&(column, index, share)| {
                    sums[column] += f32::from(line[index]) * share
                });
            }
            cells.extend(sums.iter().map(|sum| (sum / own.len() as f32 + 0.5) as u8));
        }
        Occupancy(cells)
    }
}
