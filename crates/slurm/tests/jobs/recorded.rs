//! The recordings of a real Slurm, and their dumps as `sacct` would give them with other options.

use std::fs;
use std::io::Read;
use std::path::{Path, PathBuf};

use flate2::read::GzDecoder;
use gridloom_base::Time;
use gridloom_cluster::{Replay, ReplayOptions};
use gridloom_slurm::{DumpClock, Site};

use crate::{dump_file, settings_file};

/// Fidelity is judged without these columns.
pub const OUTCOMES: &str =
    "Start End Eligible NodeList Priority Reason Flags NNodes AllocCPUS AllocTRES";
const SETTINGS: &str =
    "config.txt nodes.txt partitions.txt reservations.txt assoc.txt qos.txt sshare.txt";

pub struct Recording(pub PathBuf);

impl Recording {
    pub fn named(name: &str) -> Self {
        Self(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/slurm/recordings").join(name))
    }

    pub fn own() -> [Self; 2] {
        ["everything", "shared"].map(Self::named)
    }

    pub fn of_data() -> Vec<Self> {
        let data = std::env::var_os("GRIDLOOM_DATA").expect("GRIDLOOM_DATA is set");
        let entries = fs::read_dir(Path::new(&data).join("slurm-recordings")).unwrap();
        let mut folders: Vec<_> =
            entries.map(|entry| entry.unwrap().path()).filter(|path| path.is_dir()).collect();
        folders.sort();
        folders.into_iter().map(Self).collect()
    }

    pub fn text(&self, name: &str) -> String {
        fs::read_to_string(self.0.join(name)).unwrap_or_else(|_| {
            let mut text = String::new();
            let file = fs::File::open(self.0.join(format!("{name}.gz"))).unwrap();
            GzDecoder::new(file).read_to_string(&mut text).unwrap();
            text
        })
    }

    pub fn table(&self) -> Table {
        let text = self.text("sacct.txt");
        let headings: Vec<String> =
            text.lines().next().unwrap().split('|').map(Into::into).collect();
        let cells = |line: &str| line.splitn(headings.len(), '|').map(Into::into).collect();
        Table { rows: text.lines().skip(1).map(cells).collect(), headings }
    }

    pub fn site_of(&self, dump: &str) -> Site {
        let settings = SETTINGS.split(' ').map(|name| settings_file(&self.text(name)));
        Site::assemble(&settings.chain([dump_file(dump)]).collect::<Vec<_>>(), &[]).unwrap()
    }

    pub fn site(&self) -> Site {
        self.site_of(&self.text("sacct.txt"))
    }
}

#[derive(Clone)]
pub struct Table {
    headings: Vec<String>,
    pub rows: Vec<Vec<String>>,
}

impl Table {
    pub fn column(&self, heading: &str) -> usize {
        self.headings.iter().position(|own| own == heading).unwrap()
    }

    pub fn text(&self) -> String {
        let lines = [&self.headings].into_iter().chain(&self.rows);
        lines.map(|cells| cells.join("|") + "\n").collect()
    }

    pub fn without(mut self, headings: &str) -> Self {
        for heading in headings.split(' ') {
            let column = self.column(heading);
            for cells in self.rows.iter_mut().chain([&mut self.headings]) {
                cells.remove(column);
            }
        }
        self
    }

    pub fn blanked(mut self, headings: &str) -> Self {
        for heading in headings.split(' ') {
            let column = self.column(heading);
            for cells in &mut self.rows {
                cells[column].clear();
            }
        }
        self
    }

    /// `sacct -S` leaves out the jobs that had ended by then.
    pub fn since(mut self, time: Time) -> Self {
        let end = self.column("End");
        self.rows.retain(|cells| time_of(&cells[end]) >= time);
        self
    }

    /// Delays every run that starts at `from` or later.
    pub fn delayed(mut self, from: Time, delay: Time) -> Self {
        let [start, end] = ["Start", "End"].map(|heading| self.column(heading));
        for cells in self.rows.iter_mut().filter(|cells| time_of(&cells[start]) >= from) {
            for column in [start, end] {
                cells[column] = DumpClock::default().date_of(time_of(&cells[column]) + delay);
            }
        }
        self
    }
}

pub fn time_of(date: &str) -> Time {
    DumpClock::default().time_of(date).unwrap()
}

/// The simulated mean wait over the recorded one, over several seeds, for the jobs whose starts are not given.
pub fn wait_ratio(site: &Site) -> f64 {
    let mut simulated = 0.0;
    let mut recorded = 0.0;
    for seed in 0..5 {
        let options = ReplayOptions { seed, passes_from: site.passes_from };
        let replayed = Replay::new(site.cluster.clone(), site.jobs.clone(), options).finish();
        assert_eq!(replayed.unstarted, []);
        for attempt in &replayed.schedule.attempts {
            let job = &site.jobs[attempt.job.index()];
            if job.given_start.is_none() {
                simulated += (attempt.start - job.submit).secs();
                recorded +=
                    (site.logged[attempt.job.index()].first_start.unwrap() - job.submit).secs();
            }
        }
    }
    simulated / recorded
}
