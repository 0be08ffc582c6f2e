//! Where an address leads: to a view, a link's settings, a lesson, or an earlier step.

use gridloom_messages::first_scenario;
use gridloom_schema::Scenario;
use gridloom_schema::scenario::Example;

use super::State;
use crate::view_state::Awaited;
use crate::{Destination, History, Lesson, Notice, View, Work};

impl State {
    /// The browser has made the step already, so the history only learns what stands in it.
    pub(super) fn go(&mut self, destination: Destination) -> History {
        self.notice = None;
        self.end_typing();
        match destination {
            Destination::View(view) => self.show(view),
            Destination::Link(work) => _ = self.open(*work),
            Destination::Lesson(lesson) => self.start_lesson(lesson),
            Destination::Step(work) => self.return_to(*work),
            Destination::Unknown(view, message) => {
                self.show(view);
                self.notice = Some(Notice::error(message));
            }
        }
        History::Replace
    }

    /// An edit must not go on into another step of the history.
    pub(super) fn end_typing(&mut self) {
        for state in self.views.values_mut() {
            state.typing = None;
        }
    }

    /// Brings a view to the front. If it is new, it opens its kept work, or else its example.
    pub(super) fn show(&mut self, view: View) {
        self.front = view;
        if self.views.contains_key(&view) {
            return;
        }
        let latest = self.kept.of_view(view).next().cloned();
        let state = self.view_mut(view);
        match latest {
            Some(work) => state.work = Some(work),
            // The first view's example is built in, so that it needs no more than the light worker.
            None if view == View::GRID => state.work = Some(Work::of(first_scenario())),
            None => state.awaited = Some(Awaited { example: view.first_example(), lesson: None }),
        }
    }

    fn start_lesson(&mut self, lesson: Lesson) {
        let example = lesson.example();
        self.front = View::of_example(example);
        self.tell_of_displaced_work(self.front);
        let state = self.view_mut(self.front);
        state.drop_drafts();
        state.work = None;
        state.awaited = Some(Awaited { example, lesson: Some(lesson) });
    }

    pub(super) fn receive(&mut self, view: View, example: Example, scenario: Scenario) -> History {
        match self.view_mut(view).awaited {
            Some(awaited) if awaited.example == example => {
                self.replace(Work { lesson: awaited.lesson, ..Work::of(scenario) });
                History::Replace
            }
            _ => History::Leave,
        }
    }

    fn return_to(&mut self, work: Work) {
        self.front = work.view();
        // Going back over an edit undoes it. Work on other files or in another lesson is other work, and stays.
        if let Some(left) = self.work(self.front).cloned()
            && work.is_own
            && left.input.files == work.input.files
            && left.lesson == work.lesson
            && left.label() == work.label()
        {
            self.kept.forget(&left);
        }
        self.replace(work);
    }
}
