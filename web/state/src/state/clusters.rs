//! Where a dump of `sacct` and a site's other files open, and how a dump passes from the Log view to the Cluster view.

use gridloom_schema::scenario::{Command, InputKind};

use super::State;
use crate::{FileInfo, History, View, Work};

impl State {
    /// A dump is a log too, so it joins a cluster only where the user is looking at one.
    pub(super) fn open_dumps(&mut self, origin: View, files: Vec<FileInfo>) -> History {
        self.files.dumps.extend(files.iter().map(|file| file.id));
        if self.shows_cluster(origin) {
            self.open_files_in(origin, files)
        } else {
            self.open_logs(origin, files)
        }
    }

    /// Opens files among which are a site's settings. If they lack a dump, the one on screen goes with them.
    pub(super) fn open_site_files(
        &mut self,
        origin: View,
        mut settings: Vec<FileInfo>,
        dumps: Vec<FileInfo>,
    ) -> History {
        let view = if self.shows_cluster(origin) { origin } else { View::CLUSTER };
        if view != origin && dumps.is_empty() {
            settings.extend(self.dumps_in(origin));
        }
        settings.extend(dumps);
        self.open_files_in(view, settings)
    }

    pub(super) fn replay_log(&mut self, view: View) -> History {
        let Some(input) = self.input(view) else { return History::Leave };
        let input = input.edited(|scenario| {
            let old = std::mem::take(scenario).workload;
            scenario.command = Command::Cluster;
            scenario.cluster.files = old.traces;
            scenario.workload.columns = old.columns;
            scenario.workload.zone = old.zone;
        });
        self.open(Work { input, is_own: true, ..Work::default() })
    }

    fn shows_cluster(&self, view: View) -> bool {
        view == View::CLUSTER
            || self.work(view).is_some_and(|work| work.input_kind() == InputKind::Cluster)
    }

    fn dumps_in(&self, view: View) -> Vec<FileInfo> {
        let ids = self.input(view).unwrap_or_default().files.into_values();
        ids.filter(|id| self.files.dumps.contains(id)).filter_map(|id| self.files.get(id)).collect()
    }
}
