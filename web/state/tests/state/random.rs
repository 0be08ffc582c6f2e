//! Whatever the user does, nothing that they made is lost, and a current result is for the settings on screen.

use gridloom_base::random::{Stream, stream};
use gridloom_page_state::{Action, Destination, Ending, Input, Lesson, View, Work};
use gridloom_schema::Scenario;
use gridloom_schema::scenario::InputKind;
use rand::RngExt;
use rand::seq::IndexedRandom;

use crate::browser::{Field, RETRIES, SEED, Tab};

const FIELDS: [Field; 2] = [SEED, RETRIES];
const VIEWS: [View; 5] = [View::LOG, View::GRID, View::CLUSTER, View::WORKFLOW, View::Studies];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Move {
    TypeNumber,
    Mistype,
    Pause,
    PressEnter,
    Click,
    DropFile,
    DropLog,
    DropDump,
    DropSiteFile,
    ReplayLog,
    SimulateLog,
    AnalyseLog,
    OpenExample,
    OpenLesson,
    OpenLink,
    OpenView,
    Sweep,
    OpenStudySettings,
    Undo,
    GoBack,
    StartRun,
    FinishRun,
    FailRun,
    CancelRun,
    DeliverExamples,
    Back,
    Forward,
    Reload,
    VisitAgain,
}

use Move::*;

const MOVES: [Move; 29] = [
    TypeNumber,
    Mistype,
    Pause,
    PressEnter,
    Click,
    DropFile,
    DropLog,
    DropDump,
    DropSiteFile,
    ReplayLog,
    SimulateLog,
    AnalyseLog,
    OpenExample,
    OpenLesson,
    OpenLink,
    OpenView,
    Sweep,
    OpenStudySettings,
    Undo,
    GoBack,
    StartRun,
    FinishRun,
    FailRun,
    CancelRun,
    DeliverExamples,
    Back,
    Forward,
    Reload,
    VisitAgain,
];

struct User {
    tab: Tab,
    /// Every number that is typed or clicked is new, so that no two works are alike by chance.
    next_number: u64,
    /// This is the work that the user made, and has neither changed nor undone since.
    made: Vec<Input>,
    /// The run under way, and the view that started it.
    running: Option<(View, Input)>,
    /// The input of the result on screen.
    result: Option<(View, Input)>,
}

impl User {
    fn fresh_number(&mut self) -> u64 {
        self.next_number += 1;
        self.next_number
    }

    /// Returns a view's work. A view that has not been opened would open with its latest kept work.
    fn work_in(&self, view: View) -> Option<Work> {
        let state = &self.tab.state;
        match state.views.get(&view) {
            Some(opened) => opened.work.clone(),
            None => state.kept.of_view(view).next().cloned(),
        }
    }

    fn make(&mut self, step: Move, random: &mut impl RngExt) {
        let number = self.fresh_number();
        let field = *FIELDS.choose(random).unwrap();
        let view = *VIEWS.choose(random).unwrap();
        let lesson = *Lesson::ALL.choose(random).unwrap();
        let foreign = Work::of(Scenario { seed: number, ..Scenario::for_trace("a") });
        let tab = &mut self.tab;
        let front = tab.state.front;
        let has_form = tab.work().is_some();
        match step {
            TypeNumber if has_form => tab.type_text(field, &number.to_string()),
            Mistype if has_form => tab.type_text(field, "1,024"),
            Pause if has_form => tab.pause(field),
            PressEnter if has_form => tab.press_enter(field),
            Click => tab.edit(move |scenario| scenario.workload.window.first = Some(number as u32)),
            DropFile => {
                let kind = *[InputKind::Trace, InputKind::Workflow].choose(random).unwrap();
                tab.drop_file(kind, ["a", "b"].choose(random).unwrap());
            }
            DropLog => tab.drop_log(["a", "c"].choose(random).unwrap()),
            DropDump => tab.drop_dump(["a", "d"].choose(random).unwrap()),
            DropSiteFile => tab.drop_site_files(&[["e", "f"].choose(random).unwrap()], &[]),
            ReplayLog if front == View::LOG => tab.act(Action::ReplayLog),
            SimulateLog if front == View::LOG => tab.act(Action::SimulateLog),
            AnalyseLog if front == View::GRID => tab.act(Action::AnalyseLog),
            OpenExample => tab.act(Action::Open(foreign.into())),
            OpenLesson => tab.follow_link(Destination::Lesson(lesson)),
            OpenLink => tab.follow_link(Destination::Link(foreign.into())),
            OpenView => tab.follow_link(Destination::View(view)),
            Sweep if front != View::Studies => tab.act(Action::Sweep),
            OpenStudySettings if front == View::Studies => tab.act(Action::OpenStudySettings),
            Undo if let Some(work) = tab.state.notice.clone().and_then(|notice| notice.undo) => {
                tab.act(Action::Undo(work.into()));
            }
            GoBack => tab.act(Action::GoBack),
            StartRun => self.running = tab.state.input(front).map(|input| (front, input)),
            FinishRun if let Some((view, input)) = self.running.take() => {
                self.result = Some((view, input.clone()));
                tab.act_in(view, Action::RunEnded(input, Ending::Finished));
            }
            FailRun if let Some((view, input)) = self.running.take() => {
                tab.act_in(
                    view,
                    Action::RunEnded(input, Ending::Unreadable("It is empty.".into())),
                );
            }
            CancelRun => self.running = None,
            DeliverExamples => tab.deliver_examples(),
            Back => _ = tab.travel(-1),
            Forward => _ = tab.travel(1),
            Reload => tab.reload(),
            VisitAgain => tab.visit(Destination::View(view)),
            _ => {}
        }
    }

    /// Notes what a move made, and what it released. `before` is the work of each view before the move.
    fn keep_ledger(&mut self, step: Move, before: &[Option<Work>]) {
        for (view, before) in View::all().into_iter().zip(before) {
            let after = self.tab.state.work(view);
            let (Some(before), Some(after)) = (before, after) else { continue };
            if before.input == after.input {
                continue;
            }
            let is_edit = matches!(step, Pause | PressEnter | Click);
            let is_undone = matches!(step, Mistype | Back | Forward);
            // Settings that lacked their file go on as the same work once they have it.
            let is_drop = matches!(step, DropFile | DropLog | DropDump | DropSiteFile);
            let has_got_its_file = is_drop && before.scenario() == after.scenario();
            let has_grown = is_drop && is_with_more_files(&before.input, &after.input);
            if has_grown && self.made.contains(&before.input) {
                self.made.push(after.input.clone());
            }
            if is_edit || is_undone || has_got_its_file || has_grown {
                self.made.retain(|made| *made != before.input);
            }
            if is_edit {
                self.made.push(after.input.clone());
            }
        }
    }

    fn check_nothing_is_lost(&self) -> Result<(), String> {
        let stored = self.tab.stored();
        for made in &self.made {
            let view = View::of_scenario(&made.scenario);
            if !stored.of_view(view).any(|kept| kept.input == *made) {
                return Err(format!("this work is lost: {made:?}"));
            }
            let at_hand = self.tab.state.files.resolve(made).files;
            for name in made.scenario.input_files() {
                if made.files.get(&name).is_some_and(|id| at_hand.get(&name) != Some(id)) {
                    return Err(format!("the file {name} is lost"));
                }
            }
        }
        Ok(())
    }

    /// Returns whether the result counts as current, and panics if it does so wrongly.
    fn has_current_result(&self) -> bool {
        let front = self.tab.state.front;
        let Some((view, result)) = &self.result else { return false };
        if *view != front || self.tab.state.input_on_screen(front).as_ref() != Some(result) {
            return false;
        }
        for field in FIELDS {
            assert_eq!(self.tab.text_in(field), (field.get)(&result.scenario).to_string());
        }
        true
    }
}

/// Whether `after` is the cluster of `before` with further files, and differs in nothing else.
fn is_with_more_files(before: &Input, after: &Input) -> bool {
    let names = &before.scenario.cluster.files;
    let mut cut_back =
        after.clone().edited(|scenario| scenario.cluster.files.truncate(names.len()));
    cut_back.files.retain(|name, _| before.files.contains_key(name));
    !names.is_empty() && cut_back == *before
}

#[test]
fn no_work_is_lost_and_no_stale_result_is_current() {
    let mut current_results = 0;
    let mut most_made = 0;
    for seed in 0..300 {
        let mut random = stream(seed, Stream::Genetic);
        let mut user = User {
            tab: Tab::open(),
            next_number: 100,
            made: Vec::new(),
            running: None,
            result: None,
        };
        let mut story = Vec::new();
        for _ in 0..80 {
            let step = *MOVES.choose(&mut random).unwrap();
            story.push(step);
            let before: Vec<_> = View::all().into_iter().map(|view| user.work_in(view)).collect();
            let on_screen = user.tab.work().cloned();
            user.make(step, &mut random);
            user.keep_ledger(step, &before);

            if let Err(loss) = user.check_nothing_is_lost() {
                panic!("seed {seed}, after {story:?}: {loss}");
            }
            if step == Reload && on_screen.is_some() {
                assert_eq!(user.tab.work(), on_screen.as_ref(), "seed {seed}, after {story:?}");
            }
            current_results += u32::from(user.has_current_result());
            most_made = most_made.max(user.made.len());
        }
    }
    // These show that the checks had something to check.
    assert!(current_results > 100, "{current_results}");
    assert!(most_made >= 5, "{most_made}");
}
