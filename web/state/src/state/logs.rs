//! Where a log with starts opens, and how it passes between the Log and Grid views.

use gridloom_schema::scenario::{Command, Filter, InputKind, Workload};
use gridloom_schema::{Scenario, Strategy};

use super::State;
use crate::aspects::differences;
use crate::{FileInfo, History, View, Work, intake};

impl State {
    pub(super) fn open_logs(&mut self, origin: View, files: Vec<FileInfo>) -> History {
        let view = if self.holds_on_to_logs(origin, &files) { origin } else { View::LOG };
        self.open_files_in(view, files)
    }

    /// The page opens on the Grid view, so being there says nothing of what the user wants. Their settings do.
    fn holds_on_to_logs(&self, view: View, files: &[FileInfo]) -> bool {
        let Some(work) = self.work(view) else { return false };
        if view != View::GRID {
            return work.input_kind() == InputKind::Trace;
        }
        let has_own_settings =
            work.is_own && !differences(work.scenario(), &Scenario::default()).is_empty();
        has_own_settings || self.asks_for(view, files)
    }

    /// Whether a view's work names these files, or lacks a file for which they can stand in.
    pub(super) fn asks_for(&self, view: View, files: &[FileInfo]) -> bool {
        let Some(input) = self.input(view) else { return false };
        let names: Vec<String> = files.iter().map(|file| file.name.clone()).collect();
        input.missing_file().is_some() || intake::are_named(&input.scenario, &names)
    }

    pub(super) fn simulate_log(&mut self, view: View) -> History {
        self.carry_jobs(view, |scenario| {
            scenario.strategies = vec![Strategy::RECORDED, Strategy::EASY];
            // A group's jobs waited for all the others, so simulated alone they could not be compared with the log.
            scenario.workload.filter = Filter::default();
        })
    }

    pub(super) fn analyse_log(&mut self, view: View) -> History {
        self.carry_jobs(view, |scenario| {
            scenario.command = Command::Analyse;
            // The recorded schedule ran on the log's own machine, with the log's own arrivals and limits.
            scenario.grid.sites.clear();
            let old = std::mem::take(&mut scenario.workload);
            scenario.workload = Workload {
                traces: old.traces,
                table: old.table,
                columns: old.columns,
                zone: old.zone,
                arrival: old.arrival,
                join: old.join,
                align: old.align,
                window: old.window,
                measure: old.measure,
                filter: old.filter,
                ..Workload::default()
            };
        })
    }

    /// Opens new work that has only the jobs and the sites of a view's work, with the settings that `edit` makes.
    fn carry_jobs(&mut self, view: View, edit: impl FnOnce(&mut Scenario)) -> History {
        let Some(input) = self.input(view) else { return History::Leave };
        let input = input.edited(|scenario| {
            let old = std::mem::take(scenario);
            scenario.workload = old.workload;
            scenario.grid.sites = old.grid.sites;
            edit(scenario);
        });
        self.open(Work { input, is_own: true, ..Work::default() })
    }
}
