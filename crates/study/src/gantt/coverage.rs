use gridloom_schema::view::Occupancy;

/// The exact share of each cell that a set of rectangles covers, at a constant cost for each
/// rectangle: only its corners are marked, and sums along rows and columns fill in the rest.
pub(super) struct Coverage {
    columns: usize,
    rows: usize,
    /// With two more rows and columns, for corners on the far edges.
    corners: Vec<f64>,
}

impl Coverage {
    pub fn new(columns: u32, rows: u32) -> Self {
        let (columns, rows) = (columns as usize, rows as usize);
        Self { columns, rows, corners: vec![0.0; (columns + 2) * (rows + 2)] }
    }

    /// Edges are shares of the whole width and height.
    pub fn add(&mut self, (left, right): (f64, f64), (top, bottom): (f64, f64)) {
        for (x, y, sign) in
            [(left, top, 1.0), (right, top, -1.0), (left, bottom, -1.0), (right, bottom, 1.0)]
        {
            let (x, y) =
                (x.clamp(0.0, 1.0) * self.columns as f64, y.clamp(0.0, 1.0) * self.rows as f64);
            let (column, row) = (x as usize, y as usize);
            let (past_x, past_y) = (x - column as f64, y - row as f64);
            for (row, weight) in [(row, sign * (1.0 - past_y)), (row + 1, sign * past_y)] {
                let cell = row * (self.columns + 2) + column;
                self.corners[cell] += weight * (1.0 - past_x);
                self.corners[cell + 1] += weight * past_x;
            }
        }
    }

    pub fn finish(self) -> Occupancy {
        let mut above = vec![0.0; self.columns];
        let mut cells = Vec::with_capacity(self.columns * self.rows);
        for row in self.corners.chunks(self.columns + 2).take(self.rows) {
            let mut leftward = 0.0;
            for (share, corner) in above.iter_mut().zip(row) {
                leftward += corner;
                *share += leftward;
                cells.push((*share * 255.0 + 0.5) as u8);
            }
        }
        Occupancy(cells)
    }
}
