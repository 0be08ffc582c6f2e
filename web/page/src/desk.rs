//! The view in front, and the draft of each view that has been opened.

use std::collections::BTreeMap;
use std::rc::Rc;

use gridloom_schema::Scenario;
use yew::prelude::*;

use crate::draft::{Action, Draft};
use crate::lessons::Lesson;
use crate::memory::{self, Address};
use crate::views::View;

#[derive(Clone, Default, PartialEq)]
pub struct Desk {
    pub front: View,
    pub drafts: BTreeMap<View, Draft>,
    pub lesson: Option<&'static Lesson>,
    /// About the page as a whole.
    pub notice: Option<String>,
}

pub enum DeskAction {
    Go(Address),
    In(View, Action),
    CloseLesson,
    Notify(Option<String>),
}

impl Desk {
    pub fn at(address: Address) -> Self {
        let mut desk = Self::default();
        desk.go(address);
        desk
    }

    pub fn scenario(&self) -> Option<Rc<Scenario>> {
        Some(Rc::clone(&self.drafts.get(&self.front)?.input.as_ref()?.scenario))
    }

    fn go(&mut self, address: Address) {
        match address {
            Address::View(view) => self.show(view),
            Address::Settings(scenario) => self.open(*scenario),
            Address::Lesson(lesson) => {
                (self.front, self.lesson) = (View::of_example(lesson.example), Some(lesson));
                self.drafts.insert(self.front, Draft::default());
            }
            Address::Damaged(view, message) => {
                self.show(view);
                self.notice = Some(message);
            }
        }
    }

    /// A draft that is left blank asks the worker for its example.
    fn show(&mut self, view: View) {
        if !self.drafts.contains_key(&view) {
            let stored = memory::stored(view)
                .unwrap_or_else(|message| self.notice.replace(message).and(None));
            stored
                .or((view == View::Grid).then(Scenario::first))
                .into_iter()
                .for_each(|scenario| self.open(scenario));
        }
        self.front = view;
        self.drafts.entry(view).or_default();
    }

    fn open(&mut self, scenario: Scenario) {
        self.front = View::of_scenario(&scenario);
        self.drafts
            .entry(self.front)
            .or_default()
            .apply(self.front, Action::OpenScenario(scenario.into()));
    }

    fn act(&mut self, origin: View, action: Action) {
        let takes = |kind| {
            self.drafts
                .get(&origin)
                .and_then(|draft| draft.input.as_ref())
                .is_some_and(|input| input.scenario.command.input() == kind)
        };
        let view = match action {
            Action::OpenFiles(kind, _) if takes(kind) => origin,
            _ => action.view(origin),
        };
        if view != origin {
            self.show(view);
        }
        let draft = self.drafts.entry(view).or_default();
        // A lesson's text is about its own scenario.
        if draft.input.is_some()
            && matches!(action, Action::OpenScenario(_) | Action::OpenFiles(..) | Action::Adopt(_))
        {
            self.lesson.take_if(|lesson| View::of_example(lesson.example) == view);
        }
        draft.apply(view, action);
    }
}

impl Reducible for Desk {
    type Action = DeskAction;

    fn reduce(self: Rc<Self>, action: DeskAction) -> Rc<Self> {
        let mut desk = Rc::unwrap_or_clone(self);
        match action {
            DeskAction::Go(address) => desk.go(address),
            DeskAction::In(origin, action) => desk.act(origin, action),
            DeskAction::CloseLesson => desk.lesson = None,
            DeskAction::Notify(notice) => desk.notice = notice,
        }
        desk.into()
    }
}
