//! Renaming and removing a policy, which also reach the study that the work came from.

use gridloom_schema::OwnName;

use super::State;
use crate::{History, Notice, View, policies};

impl State {
    pub(super) fn rename_policy(&mut self, view: View, old: &str, new: OwnName) -> History {
        self.change(view, |work| {
            if new.as_str() == old {
                return work.clone();
            }
            let mut work = work.edited(|scenario| policies::rename(scenario, old, new));
            for axes in policies::axes_of(&mut work.parked_study) {
                policies::rename_in_axes(axes, old, new);
            }
            work
        })
    }

    pub(super) fn remove_policy(&mut self, view: View, name: &str) -> History {
        let Some(old) = self.work(view).cloned() else { return History::Leave };
        let mut new = old.edited(|scenario| policies::remove(scenario, name));
        for axes in policies::axes_of(&mut new.parked_study) {
            policies::remove_from_axes(axes, name);
        }
        let mut losses = old.differences_from(&new);
        losses.retain(|&aspect| aspect != "policies");
        if new.parked_study != old.parked_study {
            losses.push("sweeps");
        }
        let text = match losses.as_slice() {
            [] => format!("Removed {name}."),
            losses => format!("Removed {name}, and took it out of the {}.", losses.join(" and ")),
        };
        let history = self.change(view, |_| new);
        self.notice = Some(Notice::with_undo(text, Some(old)));
        history
    }
}
