//! The trials of a view's last search for better settings.
//!
//! Its budget decides only where a search ends. So a longer or a shorter one goes on from these trials, and so does
//! the same one when the user comes back to it.

use std::rc::Rc;

use super::active_run::ActiveRun;
use crate::engine::Parts;
use crate::state::Input;

#[derive(Default)]
pub struct LastSearch(Option<(Input, Rc<Parts>)>);

impl LastSearch {
    /// Any other kind of run leaves the last search as it is.
    pub fn remember(&mut self, run: &ActiveRun) {
        if let Some(input) = without_budget(&run.input) {
            self.0 = Some((input, run.parts().into()));
        }
    }

    pub fn trials_for(&self, input: &Input) -> Rc<Parts> {
        match &self.0 {
            Some((searched, trials)) if without_budget(input).as_ref() == Some(searched) => {
                Rc::clone(trials)
            }
            _ => Rc::default(),
        }
    }
}

/// Returns None for an input that is no search.
fn without_budget(input: &Input) -> Option<Input> {
    let mut tune = input.scenario.tune.clone()?;
    tune.evaluations = 0;
    Some(input.clone().edited(|scenario| scenario.tune = Some(tune)))
}
