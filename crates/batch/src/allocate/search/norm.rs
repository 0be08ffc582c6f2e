/// A high norm is nearly the makespan, but also rewards easing a site that is not yet the last.
#[derive(Clone, Copy)]
pub(super) struct Norm {
    pub latest: f64,
    sum: f64,
    /// The norm's order is 2 to this power.
    squarings: u32,
}

impl Norm {
    pub fn new(finishes: impl Iterator<Item = f64> + Clone, squarings: u32) -> Self {
        let norm = Self { latest: finishes.clone().fold(0.0, f64::max), sum: 0.0, squarings };
        Self { sum: finishes.map(|finish| norm.term(finish)).sum(), ..norm }
    }

    fn term(&self, finish: f64) -> f64 {
        (0..self.squarings).fold(finish / self.latest.max(1.0), |power, _| power * power)
    }

    pub fn replace(&mut self, old: f64, new: f64) {
        self.sum = (self.sum - self.term(old)).max(0.0) + self.term(new);
    }

    pub fn value(&self) -> f64 {
        self.latest * (0..self.squarings).fold(self.sum, |root, _| root.sqrt())
    }
}
