//! Zooming and panning.

/// The part of a schedule in view. It never leaves the schedule's period.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// The times in view, in seconds on the trace's clock.
    pub time: Extent,
    /// The part of the stack of sites in view, from 0 at its top to 1 at its bottom.
    pub stack: Extent,
}

impl Camera {
    /// Shows all sites over all of a period. An empty period is shown as one second.
    pub fn whole((first, last): (f64, f64)) -> Self {
        const LEAST_SECONDS: f64 = 0.05;
        const LEAST_SHARE_OF_STACK: f64 = 1e-5;
        let last = if last > first { last } else { first + 1.0 };
        Self {
            time: Extent::whole(first, last, LEAST_SECONDS),
            stack: Extent::whole(0.0, 1.0, LEAST_SHARE_OF_STACK),
        }
    }

    pub fn is_whole(&self) -> bool {
        self.time.is_whole() && self.stack.is_whole()
    }

    /// The same view of another period, so that two strategies can be compared at one spot.
    pub fn carried_to(self, period: (f64, f64)) -> Self {
        let time = Self::whole(period).time;
        if time.bounds == self.time.bounds {
            return self;
        }
        if self.time.is_whole() {
            return Self { time, ..self };
        }
        Self { time: time.showing(self.time.from, self.time.to), ..self }
    }
}

/// An interval inside fixed bounds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Extent {
    pub from: f64,
    pub to: f64,
    bounds: (f64, f64),
    /// Zooming in stops at this length.
    least: f64,
}

impl Extent {
    fn whole(from: f64, to: f64, least: f64) -> Self {
        Self { from, to, bounds: (from, to), least: least.min(to - from) }
    }

    pub fn is_whole(&self) -> bool {
        (self.from, self.to) == self.bounds
    }

    pub fn bounds(&self) -> (f64, f64) {
        self.bounds
    }

    /// The lower bound.
    pub fn origin(&self) -> f64 {
        let (low, _) = self.bounds;
        low
    }

    pub fn length(&self) -> f64 {
        self.to - self.from
    }

    /// The value that lies this share of the way along the interval.
    pub fn at(&self, share: f64) -> f64 {
        self.from + share * self.length()
    }

    /// How far along the interval a value lies, as a share of its length.
    pub fn share_of(&self, value: f64) -> f64 {
        (value - self.from) / self.length()
    }

    /// Moves the interval as near to `from..to` as the bounds allow.
    pub fn showing(self, from: f64, to: f64) -> Self {
        let (low, high) = self.bounds;
        let length = (to - from).max(self.least);
        // Panning a whole view must leave it whole, whatever the rounding.
        if length >= (high - low) * (1.0 - 1e-9) {
            return Self { from: low, to: high, ..self };
        }
        let from = from.min(high - length).max(low);
        Self { from, to: from + length, ..self }
    }

    /// Magnifies by `factor`, and keeps the point at `share` of the view in place.
    pub fn zoomed(self, factor: f64, share: f64) -> Self {
        let length = (self.length() / factor).max(self.least);
        let from = self.at(share) - share * length;
        self.showing(from, from + length)
    }

    /// Moves the interval by this share of its length.
    pub fn panned(self, share: f64) -> Self {
        self.showing(self.at(share), self.at(1.0 + share))
    }
}
