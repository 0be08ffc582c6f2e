//! The Pareto front of makespan and turnaround that an optimiser has found.

use gridloom_schema::scenario::Weights;

use super::{Allocation, Candidate, Fitness};

const MOST_POINTS: usize = 20;

/// The allocations that no other beats on both makespan and turnaround, thinned where they crowd.
#[derive(Clone, Debug)]
pub struct Front {
    /// The points have the shortest makespan first, and so the longest turnaround first.
    points: Vec<Candidate>,
    weights: Weights,
}

impl Front {
    pub fn new(weights: Weights) -> Self {
        Self { points: Vec::new(), weights }
    }

    pub fn points(&self) -> &[Candidate] {
        &self.points
    }

    /// The index of the point of least ordered weighted average (OWA), which thinning never removes.
    pub fn best(&self) -> Option<usize> {
        self.best_for(self.weights)
    }

    pub(super) fn best_for(&self, weights: Weights) -> Option<usize> {
        let owa = |&index: &usize| self.points[index].fitness.owa(weights);
        (0..self.points.len()).min_by(|a, b| owa(a).total_cmp(&owa(b)))
    }

    /// Adds an allocation unless a point is at least as good on both counts, and drops the points that it beats.
    pub fn offer(&mut self, allocation: &Allocation, fitness: Fitness) {
        let covers =
            |a: Fitness, b: Fitness| a.makespan <= b.makespan && a.turnaround <= b.turnaround;
        if self.points.iter().any(|point| covers(point.fitness, fitness)) {
            return;
        }
        self.points.retain(|point| !covers(fitness, point.fitness));
        let place = self.points.partition_point(|point| point.fitness.makespan < fitness.makespan);
        self.points.insert(place, Candidate { allocation: allocation.clone(), fitness });
        if self.points.len() > MOST_POINTS {
            self.drop_most_crowded();
        }
    }

    /// Drops the inner point that alone dominates the least area.
    fn drop_most_crowded(&mut self) {
        let area = |&index: &usize| {
            let before = self.points[index - 1].fitness;
            let point = self.points[index].fitness;
            let after = self.points[index + 1].fitness;
            (after.makespan - point.makespan) * (before.turnaround - point.turnaround)
        };
        let best = self.best();
        let inner = (1..self.points.len() - 1).filter(|&index| Some(index) != best);
        if let Some(index) = inner.min_by(|a, b| area(a).total_cmp(&area(b))) {
            self.points.remove(index);
        }
    }
}
