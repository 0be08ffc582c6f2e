//! Pieces of one run that do not depend on each other, so that other threads or workers can help with them.
//!
//! An errand's outcome follows from its order alone. Both are text, so that they can be sent anywhere. A run therefore
//! gives the same result whoever does its errands.

use std::sync::Arc;

use serde::Serialize;
use serde::de::DeserializeOwned;

/// An errand that is under way.
pub trait Errand {
    /// Works for a few milliseconds, and gives the outcome once there is one.
    fn step(&mut self) -> Option<String>;
    /// The share of the work that is done, from 0 to 1.
    fn progress(&self) -> f64;
}

/// Begins the errand that an order describes.
pub type Starter = Arc<dyn Fn(&str) -> Box<dyn Errand> + Send + Sync>;

/// Writes an order or an outcome.
pub fn to_text(value: &impl Serialize) -> String {
    serde_json::to_string(value).expect("orders and outcomes are plain data")
}

/// Reads what [`to_text`] wrote.
pub fn from_text<T: DeserializeOwned>(text: &str) -> T {
    serde_json::from_str(text).expect("the same program wrote this text")
}

/// A run's errands, one round at a time. The run does them itself, from the first on, unless a helper is quicker.
pub struct Errands {
    starter: Starter,
    /// The orders of the present round, each with its outcome if that is known.
    round: Vec<(String, Option<String>)>,
    /// The run's own errand, with its place in the round.
    under_way: Option<(usize, Box<dyn Errand>)>,
    /// Whether the open orders of this round have been offered to helpers.
    is_offered: bool,
    /// Whether helpers have undertaken to do all of them.
    is_handed_out: bool,
}

impl Errands {
    pub fn new(starter: Starter) -> Self {
        Self { starter, round: Vec::new(), under_way: None, is_offered: true, is_handed_out: false }
    }

    pub fn starter(&self) -> Starter {
        Arc::clone(&self.starter)
    }

    pub fn begin_round<T: Serialize>(&mut self, orders: &[T]) {
        self.round = orders.iter().map(|order| (to_text(order), None)).collect();
        self.is_offered = false;
    }

    /// Works on the first errand that has no outcome. Once all have one, it ends the round and gives them in order.
    pub fn step<T: DeserializeOwned>(&mut self) -> Option<Vec<T>> {
        let Some(first_open) = self.round.iter().position(|(_, outcome)| outcome.is_none()) else {
            self.under_way = None;
            self.is_handed_out = false;
            let outcomes = self.round.drain(..).filter_map(|(_, outcome)| outcome);
            return Some(outcomes.map(|outcome| from_text(&outcome)).collect());
        };
        self.under_way.take_if(|(place, _)| *place != first_open);
        let (order, outcome) = &mut self.round[first_open];
        let (_, errand) = self.under_way.get_or_insert_with(|| (first_open, (self.starter)(order)));
        *outcome = errand.step();
        None
    }

    /// The share of the round that is done, or that has been handed out.
    pub fn progress(&self) -> f64 {
        if self.is_handed_out {
            return 1.0;
        }
        let done = self.round.iter().filter(|(_, outcome)| outcome.is_some()).count();
        let own = match &self.under_way {
            Some((place, errand)) if self.round[*place].1.is_none() => errand.progress(),
            _ => 0.0,
        };
        (done as f64 + own) / self.round.len().max(1) as f64
    }

    /// The open orders of a new round, for helpers that may or may not do them. Each round is offered once.
    pub fn offer(&mut self) -> Vec<String> {
        if std::mem::replace(&mut self.is_offered, true) {
            return Vec::new();
        }
        let open = self.round.iter().filter(|(_, outcome)| outcome.is_none());
        open.map(|(order, _)| order.clone()).collect()
    }

    /// The same, for helpers that will do them all before the run's next step.
    pub fn hand_out(&mut self) -> Vec<String> {
        let orders = self.offer();
        self.is_handed_out |= !orders.is_empty();
        orders
    }

    /// Takes a helper's outcome. One that comes too late is dropped.
    pub fn accept(&mut self, order: &str, outcome: String) {
        if let Some((_, known)) = self.round.iter_mut().find(|(own, _)| own == order) {
            known.get_or_insert(outcome);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Takes two steps to double a number.
    struct Doubling {
        number: u32,
        has_begun: bool,
    }

    impl Errand for Doubling {
        fn step(&mut self) -> Option<String> {
            std::mem::replace(&mut self.has_begun, true).then(|| to_text(&(2 * self.number)))
        }

        fn progress(&self) -> f64 {
            0.5
        }
    }

    #[test]
    fn a_helpers_outcome_takes_the_place_of_the_runs_own_work() {
        let start = |order: &str| -> Box<dyn Errand> {
            Box::new(Doubling { number: from_text(order), has_begun: false })
        };
        let mut errands = Errands::new(Arc::new(start));
        errands.begin_round(&[1, 2]);
        assert_eq!(errands.offer(), ["1", "2"]);
        assert!(errands.offer().is_empty());
        assert_eq!(errands.step::<u32>(), None);
        assert_eq!(errands.progress(), 0.25);

        errands.accept("1", "100".into());
        errands.accept("7", "0".into());
        let outcomes = std::iter::repeat_with(|| errands.step::<u32>()).flatten().next();
        assert_eq!(outcomes, Some(vec![100, 4]));
    }
}
