//! Proves that a formula never rises while one of its variables sweeps over a range.

use crate::functions::{Binary, Shape, holds};
use crate::{Formula, Step};

/// A value that goes from `first` to `last` without turning back.
#[derive(Clone, Copy)]
struct Sweep {
    first: f64,
    last: f64,
}

impl Sweep {
    fn new(first: f64, last: f64) -> Option<Self> {
        (first.is_finite() && last.is_finite()).then_some(Self { first, last })
    }

    fn is_fixed(self) -> bool {
        self.first == self.last
    }

    fn least(self) -> f64 {
        self.first.min(self.last)
    }
}

impl<V: Copy> Formula<V> {
    /// Whether the formula is sure to have a finite value all the way, and never to rise. `ends` gives each variable's
    /// first and last value. A formula that is too intricate to tell counts as rising.
    pub fn never_rises(&self, ends: impl FnMut(V) -> (f64, f64)) -> bool {
        self.sweep(ends).is_some_and(|sweep| sweep.last <= sweep.first)
    }

    fn sweep(&self, mut ends: impl FnMut(V) -> (f64, f64)) -> Option<Sweep> {
        let mut stack: Vec<Sweep> = Vec::new();
        let mut next = 0;
        while let Some(&step) = self.steps.get(next) {
            next += 1;
            match step {
                Step::Number(number) => stack.push(Sweep::new(number, number)?),
                Step::Value(name) => {
                    let (first, last) = ends(name);
                    stack.push(Sweep::new(first, last)?);
                }
                Step::Unary((function, shape)) => {
                    let argument = stack.pop()?;
                    if !argument.is_fixed() && !matches!(shape, Shape::Monotone) {
                        return None;
                    }
                    stack.push(Sweep::new(function(argument.first), function(argument.last))?);
                }
                Step::Binary(function) => {
                    let right = stack.pop()?;
                    let left = stack.pop()?;
                    stack.push(combine(function, left, right)?);
                }
                Step::SkipUnless(count) => {
                    let condition = stack.pop().filter(|condition| condition.is_fixed())?;
                    if !holds(condition.first) {
                        next += count;
                    }
                }
                Step::Skip(count) => next += count,
            }
        }
        stack.pop()
    }
}

fn combine((function, shape): Binary, left: Sweep, right: Sweep) -> Option<Sweep> {
    let is_monotone = match shape {
        Shape::Monotone => true,
        Shape::Quotient => right.first * right.last > 0.0,
        Shape::Power => left.least() >= 0.0,
        Shape::Irregular => false,
    };
    if !(is_monotone || (left.is_fixed() && right.is_fixed())) {
        return None;
    }
    let whole = Sweep::new(function(left.first, right.first), function(left.last, right.last))?;
    // The two arguments pull the same way if moving either one alone gives a value between the ends.
    let is_between = |value: f64| whole.least() <= value && value <= whole.first.max(whole.last);
    let pull_together = is_between(function(left.last, right.first))
        && is_between(function(left.first, right.last));
    pull_together.then_some(whole)
}
