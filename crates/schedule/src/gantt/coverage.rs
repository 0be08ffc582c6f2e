//! The exact share of each cell of a grid that a set of rectangles covers.

use std::ops::Range;

use gridloom_schema::view::Occupancy;

/// Each rectangle has a constant cost: only its corners are marked, and sums along the rows and
/// columns fill in the rest.
pub(super) struct Coverage {
    columns: usize,
    rows: usize,
    /// This has two more rows and columns than the grid, for corners on the far edges.
    corners: Vec<f64>,
}

impl Coverage {
    pub fn new(columns: u32, rows: u32) -> Self {
        let columns = columns as usize;
        let rows = rows as usize;
        Self { columns, rows, corners: vec![0.0; (columns + 2) * (rows + 2)] }
    }

    /// The rectangle's edges are shares of the grid's width and height.
    pub fn add(&mut self, across: &Range<f64>, down: &Range<f64>) {
        self.mark_corner(across.start, down.start, 1.0);
        self.mark_corner(across.end, down.start, -1.0);
        self.mark_corner(across.start, down.end, -1.0);
        self.mark_corner(across.end, down.end, 1.0);
    }

    /// A corner inside a cell is shared between that cell and its three neighbours to the right and below.
    #[inline]
    fn mark_corner(&mut self, x: f64, y: f64, sign: f64) {
        let x = x.clamp(0.0, 1.0) * self.columns as f64;
        let y = y.clamp(0.0, 1.0) * self.rows as f64;
        let column = x as usize;
        let row = y as usize;
        let past_x = x - column as f64;
        let past_y = y - row as f64;
        for (row, weight) in [(row, sign * (1.0 - past_y)), (row + 1, sign * past_y)] {
            let cell = row * (self.columns + 2) + column;
            self.corners[cell] += weight * (1.0 - past_x);
            self.corners[cell + 1] += weight * past_x;
        }
    }

    pub fn finish(self) -> Occupancy {
        let mut shares = vec![0.0; self.columns];
        let mut cells = Vec::with_capacity(self.columns * self.rows);
        for row in self.corners.chunks(self.columns + 2).take(self.rows) {
            let mut sum_of_row = 0.0;
            for (share, corner) in shares.iter_mut().zip(row) {
                sum_of_row += corner;
                *share += sum_of_row;
                cells.push((*share * 255.0 + 0.5) as u8);
            }
        }
        Occupancy(cells)
    }
}
