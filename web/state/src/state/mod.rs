//! The state of the whole page, and the reducer that changes it.

mod clusters;
mod editing;
mod logs;
mod navigation;
mod opening;
mod own_policies;

use std::collections::BTreeMap;

use crate::{Action, Files, History, Input, Kept, Notice, View, ViewState, Work};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    pub front: View,
    /// A view is here once it has been opened.
    pub views: BTreeMap<View, ViewState>,
    pub kept: Kept,
    pub files: Files,
    pub notice: Option<Notice>,
}

impl State {
    /// Returns the state of a page that has just loaded. Its first action is to `Go` to its address.
    pub fn new(kept: Kept) -> Self {
        Self { kept, ..Self::default() }
    }

    pub fn work(&self, view: View) -> Option<&Work> {
        self.views.get(&view)?.work.as_ref()
    }

    /// Returns what a view is to run, with those of its files that are at hand.
    pub fn input(&self, view: View) -> Option<Input> {
        Some(self.files.resolve(&self.work(view)?.input))
    }

    /// Returns the input whose result is current. While a field shows what the settings do not hold, no result is.
    pub fn input_on_screen(&self, view: View) -> Option<Input> {
        if self.views.get(&view)?.is_settled() { self.input(view) } else { None }
    }

    /// Applies an action that comes from `view`.
    pub fn apply(&mut self, view: View, action: Action) -> History {
        let front = self.front;
        let history = match action {
            Action::Type { field, text, mistake } => self.type_text(view, field, text, mistake),
            Action::Commit(field) => self.commit(view, field),
            Action::FinishTyping(field) => self.finish_typing(view, field),
            Action::RemoveField(field) => self.remove_field(view, field),
            Action::Edit(edit) => self.edit(view, edit),
            Action::RenamePolicy { old, new } => self.rename_policy(view, &old, new),
            Action::RemovePolicy(name) => self.remove_policy(view, &name),
            Action::SetKills(kills) => self.change(view, |work| Work { kills, ..work.clone() }),
            Action::CloseLesson => self.change(view, |work| Work { lesson: None, ..work.clone() }),

            Action::ImportRates(table) => return self.import_rates(table),
            Action::Import(target, edit) => return self.import(target, edit),
            Action::Open(work) => return self.open(*work),
            Action::Undo(work) => return self.undo(*work),
            Action::OpenStudySettings => return self.open_study_settings(view),
            Action::Sweep => return self.sweep(view),
            Action::OpenFiles(kind, files) => return self.open_files(view, kind, files),
            Action::OpenLogs(files) => return self.open_logs(view, files),
            Action::OpenDumps(files) => return self.open_dumps(view, files),
            Action::OpenSiteFiles { settings, dumps } => {
                return self.open_site_files(view, settings, dumps);
            }
            Action::ReplayLog => return self.replay_log(view),
            Action::SimulateLog => return self.simulate_log(view),
            Action::AnalyseLog => return self.analyse_log(view),
            Action::Go(destination) => return self.go(destination),
            Action::GoBack => return self.go_back(view),
            Action::RunEnded(input, ending) => self.end_run(view, &input, ending),
            Action::ExampleArrived(example, scenario) => self.receive(view, example, *scenario),

            Action::ShowError(message) => self.tell(Some(Notice::error(message))),
            Action::DismissNotice => self.tell(None),
            Action::FilesListed(files) => self.unseen_by_history(|state| state.files.list(files)),
            Action::ForgetFiles => self.unseen_by_history(|state| state.files.forget()),
            Action::ForgetWork(work) => self.unseen_by_history(|state| state.kept.forget(&work)),
            Action::KeptElsewhere(kept) => self.unseen_by_history(|state| state.kept = kept),
        };
        // The history follows the view in front, so what happens behind it is no step.
        if view == front { history } else { History::Leave }
    }

    fn unseen_by_history(&mut self, change: impl FnOnce(&mut Self)) -> History {
        change(self);
        History::Leave
    }

    fn tell(&mut self, notice: Option<Notice>) -> History {
        self.notice = notice;
        History::Leave
    }

    fn view_mut(&mut self, view: View) -> &mut ViewState {
        self.views.entry(view).or_default()
    }

    /// Puts work on screen as the next version of the work that is there, which is then no longer kept.
    fn revise(&mut self, work: Work) {
        let state = self.view_mut(work.view());
        state.has_untouched_files = false;
        if let Some(old) = state.work.replace(work.clone()) {
            self.kept.forget(&old);
        }
        self.kept.keep(&work);
    }

    /// Puts work on screen in place of other work, which stays kept.
    fn replace(&mut self, work: Work) {
        self.kept.keep(&work);
        let state = self.view_mut(work.view());
        state.drop_drafts();
        state.awaited = None;
        state.has_untouched_files = false;
        state.work = Some(work);
    }
}
