//! Takes the tasks in a fixed order, and gives each the node where its finish, plus any surcharge, is least.

use std::sync::Arc;

use super::placer::{Fit, Placer};
use crate::{Planner, Problem, Schedule};

/// The seconds to add to a task's finish on a node, when nodes are compared. It is `None` if the task may not go there.
type Surcharge = Box<dyn Fn(usize, usize) -> Option<f64>>;

pub(crate) struct InOrder {
    placer: Placer,
    order: Vec<usize>,
    surcharge: Surcharge,
}

impl InOrder {
    /// `order` must be topological.
    pub(super) fn new(problem: Arc<Problem>, order: Vec<usize>, fit: Fit) -> Self {
        Self { placer: Placer::new(problem, fit), order, surcharge: Box::new(|_, _| Some(0.0)) }
    }

    pub(super) fn with_surcharge(
        self,
        surcharge: impl Fn(usize, usize) -> Option<f64> + 'static,
    ) -> Self {
        Self { surcharge: Box::new(surcharge), ..self }
    }
}

impl Planner for InOrder {
    fn step(&mut self) -> bool {
        let task = self.order[self.placer.placed()];
        self.placer.begin(task);
        let offers = (0..self.placer.problem().node_count()).filter_map(|node| {
            let surcharge = (self.surcharge)(task, node)?;
            let slot = self.placer.earliest_slot(node);
            Some((slot.finish + surcharge, slot))
        });
        let (_, best) =
            offers.min_by(|(a, _), (b, _)| a.total_cmp(b)).expect("some node may run it");
        self.placer.place(best)
    }

    fn progress(&self) -> f64 {
        self.placer.progress()
    }

    fn finish(self: Box<Self>) -> (Schedule, bool) {
        (self.placer.finish(), true)
    }
}
