//! Other work taking the screen: an example, a file, a study, or the work that ran last.

use gridloom_schema::Scenario;
use gridloom_schema::files::RateTable;
use gridloom_schema::scenario::{Axis, Command, InputKind, Study, Sweep};

use super::State;
use crate::{Edit, Ending, FileInfo, History, Input, Notice, View, Work, intake};

const DISPLACED: &str = "What you had here is not lost. It is listed under Kept in this browser.";
const STOPPED: &str = "Stopped early. Evaluations is now set to where it stopped, \
    so Save and the link repeat this result.";

impl State {
    pub(super) fn open(&mut self, work: Work) -> History {
        self.end_typing();
        self.front = work.view();
        self.notice = None;
        if self.work(self.front) != Some(&work) {
            self.tell_of_displaced_work(self.front);
        }
        self.replace(work);
        History::Push
    }

    /// What is undone stays kept, but the user is not told so, as they asked for it to go.
    pub(super) fn undo(&mut self, work: Work) -> History {
        let history = self.open(work);
        self.notice = None;
        history
    }

    pub(super) fn tell_of_displaced_work(&mut self, view: View) {
        if let Some(old) = self.work(view).filter(|old| old.is_own).cloned() {
            self.kept.keep(&old);
            self.notice = Some(Notice::with_undo(DISPLACED, Some(old)));
        }
    }

    pub(super) fn open_study_settings(&mut self, view: View) -> History {
        let Some(study) = self.work(view) else { return History::Leave };
        let parked_study = study.scenario().study.clone();
        let input = study.input.clone().edited(|scenario| scenario.study = None);
        self.open(Work { input, parked_study, ..Work::default() })
    }

    pub(super) fn sweep(&mut self, view: View) -> History {
        let Some(work) = self.work(view) else { return History::Leave };
        let study = work.parked_study.clone().unwrap_or_else(|| first_study(work.scenario()));
        let input = work.input.clone().edited(|scenario| {
            // A limit in seconds would give other results on another machine.
            scenario.optimize.seconds = None;
            scenario.tune = None;
            scenario.study = Some(study);
        });
        self.open(Work { input, is_own: true, ..Work::default() })
    }

    /// Brings a view to the front, and returns its work. A view that has none yet gets the default settings.
    fn work_to_build_on(&mut self, view: View) -> Work {
        self.end_typing();
        self.show(view);
        let command = view.first_example().command();
        let blank = || Work::of(Scenario { command, ..Scenario::default() });
        self.work(view).cloned().unwrap_or_else(blank)
    }

    pub(super) fn import(&mut self, view: View, edit: Edit) -> History {
        let old = self.work_to_build_on(view);
        let new = old.edited(edit);
        let replaced = old.differences_from(&new);
        let text = match replaced.as_slice() {
            [] => "The file holds the settings that you have already.".into(),
            aspects => format!("The file has replaced the {}.", aspects.join(", ")),
        };
        self.replace(new);
        self.notice = Some(Notice::with_undo(text, Some(old)));
        History::Push
    }

    pub(super) fn import_rates(&mut self, table: RateTable) -> History {
        let runs_jobs =
            |work: &Work| matches!(work.input_kind(), InputKind::Trace | InputKind::Cluster);
        let view =
            if self.work(self.front).is_some_and(runs_jobs) { self.front } else { View::GRID };
        self.import(view, Box::new(move |scenario| table.apply(&mut scenario.grid.energy)))
    }

    pub(super) fn open_files(
        &mut self,
        origin: View,
        kind: InputKind,
        files: Vec<FileInfo>,
    ) -> History {
        let origin_takes_them = self.work(origin).is_some_and(|work| work.input_kind() == kind);
        // These files showed no starts, but those that the Log view names may have them under its settings.
        let stays = origin_takes_them && (origin != View::LOG || self.asks_for(origin, &files));
        self.open_files_in(if stays { origin } else { View::for_input(kind) }, files)
    }

    pub(super) fn open_files_in(&mut self, view: View, files: Vec<FileInfo>) -> History {
        let old = self.work_to_build_on(view);
        // The default settings have no log, so the Log view could show nothing for them.
        let can_return = view != View::LOG || self.work(view).is_some();
        let missing = self.files.resolve(&old.input).missing_file();
        let new = intake::with_files(&old, &files, missing.as_deref());
        let is_addition = intake::only_adds_to_cluster(&old, &new);
        let account = if is_addition { None } else { intake::account(&old, &new, &files) };
        for file in files {
            self.files.add(file);
        }
        self.kept.keep(&old);
        // The same settings with their file at hand, or with more files, are the same work, and not a second one.
        if is_addition || (new.scenario() == old.scenario() && missing.is_some()) {
            self.kept.forget(&old);
        }
        // Files that have not yet run are nothing to go back to.
        let state = self.view_mut(view);
        if can_return && !state.has_untouched_files {
            state.last_good = Some(old.clone());
        }
        self.replace(new);
        self.view_mut(view).has_untouched_files = true;
        self.notice = account.map(|text| Notice::with_undo(text, Some(old)));
        History::Push
    }

    pub(super) fn go_back(&mut self, view: View) -> History {
        let Some(work) = self.view_mut(view).last_good.clone() else { return History::Leave };
        self.undo(work)
    }

    pub(super) fn end_run(&mut self, view: View, input: &Input, ending: Ending) -> History {
        // The settings may have changed while the worker's reply was on its way.
        if self.input(view).as_ref() != Some(input) {
            return History::Leave;
        }
        match ending {
            Ending::Finished => {
                let state = self.view_mut(view);
                state.last_good = state.work.clone();
                state.has_untouched_files = false;
                History::Leave
            }
            Ending::Stopped(repeatable) => {
                let undo = self.work(view).cloned();
                let settings = repeatable.scenario.optimize;
                let history =
                    self.edit(view, Box::new(move |scenario| scenario.optimize = settings));
                self.notice = Some(Notice::with_undo(STOPPED, undo));
                history
            }
            // One wrong line must not cost a cluster its other files. The view lists them, and each can be removed.
            Ending::Unreadable(_) if input.scenario.command == Command::Cluster => History::Leave,
            Ending::Unreadable(cause) => self.turn_files_away(view, cause),
        }
    }

    /// Undoes the opening of files that cannot be read, unless the user has built on them since.
    fn turn_files_away(&mut self, view: View, cause: String) -> History {
        let state = self.view_mut(view);
        if !state.has_untouched_files || !state.drafts.is_empty() {
            return History::Leave;
        }
        let (Some(bad), Some(good)) = (state.work.clone(), state.last_good.clone()) else {
            return History::Leave;
        };
        for (name, id) in &bad.input.files {
            if good.input.files.get(name) != Some(id) {
                self.files.remove(*id);
            }
        }
        self.kept.forget(&bad);
        self.replace(good);
        self.notice = Some(Notice::error(cause));
        History::Replace
    }
}

/// Returns a study with one sweep, for the user to build on.
fn first_study(scenario: &Scenario) -> Study {
    // Jobs from a file or a table are the same for every seed, unless they are shaken.
    let is_given = !scenario.input_files().is_empty() || scenario.workload.table.is_some();
    let is_fixed = is_given && !scenario.workload.depends_on_seed();
    let sweep = Sweep {
        repeats: if is_fixed { 1 } else { 5 },
        vary: Axis::suggestions(scenario)[..1].into(),
        ..Sweep::default()
    };
    Study { sweeps: vec![sweep], ..Study::default() }
}
