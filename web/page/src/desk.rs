//! The view in front, and the draft of each view that has been opened.

use std::collections::BTreeMap;
use std::rc::Rc;

use yew::prelude::*;

use crate::draft::{Action, Draft};
use crate::view::View;

#[derive(Clone, PartialEq)]
pub struct Desk {
    pub front: View,
    pub drafts: BTreeMap<View, Draft>,
}

pub enum DeskAction {
    Show(View),
    In(View, Action),
}

impl Desk {
    pub fn showing(front: View) -> Self {
        Self { front, drafts: [(front, Draft::default())].into() }
    }
}

impl Reducible for Desk {
    type Action = DeskAction;

    fn reduce(self: Rc<Self>, action: DeskAction) -> Rc<Self> {
        let mut desk = Rc::unwrap_or_clone(self);
        match action {
            DeskAction::Show(view) => {
                desk.front = view;
                desk.drafts.entry(view).or_default();
            }
            DeskAction::In(origin, action) => {
                let takes = |kind| {
                    desk.drafts
                        .get(&origin)
                        .and_then(|draft| draft.input.as_ref())
                        .is_some_and(|input| input.scenario.command.input() == kind)
                };
                let view = match action {
                    Action::OpenFiles(kind, _) if takes(kind) => origin,
                    _ => action.view(origin),
                };
                if view != origin {
                    desk.front = view;
                }
                desk.drafts.entry(view).or_default().apply(view, action);
            }
        }
        desk.into()
    }
}
