//! A smooth stand-in for the makespan: a norm of high order over the sites' last finishes.

/// A high norm is nearly the makespan, but also rewards easing a site that is not yet the last.
#[derive(Clone, Copy)]
pub(super) struct Norm {
    /// The latest finish when the norm was made. Terms are scaled by it, so that their powers do not overflow.
    pub latest: f64,
    /// The sum of the terms.
    sum: f64,
    /// The norm's order is 2 to this power.
    squarings: u32,
}

impl Norm {
    pub fn new(finishes: impl Iterator<Item = f64> + Clone, squarings: u32) -> Self {
        let latest = finishes.clone().fold(0.0, f64::max);
        let mut norm = Self { latest, sum: 0.0, squarings };
        norm.sum = finishes.map(|finish| norm.term(finish)).sum();
        norm
    }

    fn term(&self, finish: f64) -> f64 {
        let mut power = finish / self.latest.max(1.0);
        for _ in 0..self.squarings {
            power *= power;
        }
        power
    }

    /// Changes one site's finish from `old` to `new`.
    pub fn replace(&mut self, old: f64, new: f64) {
        self.sum = (self.sum - self.term(old)).max(0.0) + self.term(new);
    }

    pub fn value(&self) -> f64 {
        let mut root = self.sum;
        for _ in 0..self.squarings {
            root = root.sqrt();
        }
        self.latest * root
    }
}
