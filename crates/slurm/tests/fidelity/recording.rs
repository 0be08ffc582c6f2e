//! The files of one recording.

use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{Cursor, read_to_string};
use std::path::{Path, PathBuf};

use flate2::read::GzDecoder;
use gridloom_base::Time;
use gridloom_formats::Source;
use gridloom_formats::slurm::{read_dump, read_settings};
use gridloom_slurm::{Site, SiteFile};

/// The scenarios from which the model's rules were worked out. Each was recorded twice.
pub const FIRST_EIGHT: [&str; 8] =
    ["whole", "shared", "gpus", "fairtree", "limits", "maintenance", "everything", "shallow"];
/// These have other seeds and shapes. Each was recorded twice, too.
pub const FRESH: [&str; 5] =
    ["fresh-whole", "fresh-shared", "fresh-fairtree", "fresh-everything", "fresh-features"];
/// These were recorded once the rules were settled, with yet other seeds.
pub const UNSEEN: [&str; 6] = [
    "unseen-whole",
    "unseen-gpus",
    "unseen-limits",
    "unseen-maintenance",
    "unseen-everything",
    "unseen-shallow",
];
pub const PREEMPTING: [&str; 2] = ["preempt-partition", "preempt-qos"];

/// The columns that tell what Slurm decided.
const DECISIONS: [&str; 10] = [
    "Start",
    "End",
    "Eligible",
    "NodeList",
    "Priority",
    "Reason",
    "Flags",
    "NNodes",
    "AllocCPUS",
    "AllocTRES",
];

pub struct Recording {
    pub name: String,
}

impl Recording {
    pub fn new(name: &str) -> Self {
        Self { name: name.into() }
    }

    /// Both of a scenario's recordings.
    pub fn pair(scenario: &str) -> [Self; 2] {
        [Self::new(scenario), Self::new(&format!("{scenario}-again"))]
    }

    fn folder(name: &str) -> PathBuf {
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/slurm/recordings").join(name)
    }

    pub fn unpacked(&self, file: &str) -> String {
        let path = Self::folder(&self.name).join(format!("{file}.gz"));
        read_to_string(GzDecoder::new(File::open(path).unwrap())).unwrap()
    }

    pub fn site(&self) -> Site {
        self.site_with(self.unpacked("sacct.txt"))
    }

    /// The site from a dump that tells nothing of what Slurm decided.
    pub fn stripped_site(&self) -> Site {
        let dump = self.unpacked("sacct.txt");
        let headings: Vec<&str> = dump.lines().next().unwrap().split('|').collect();
        let mut stripped = String::new();
        for line in dump.lines() {
            let cells = line.splitn(headings.len(), '|').zip(&headings);
            let kept = cells.filter(|(_, heading)| !DECISIONS.contains(heading));
            stripped += &kept.map(|(cell, _)| cell).collect::<Vec<_>>().join("|");
            stripped.push('\n');
        }
        self.site_with(stripped)
    }

    pub fn site_with(&self, dump: String) -> Site {
        let dump = read_dump("sacct.txt", Cursor::new(dump)).unwrap();
        let mut files = vec![SiteFile::Dump(dump.into())];
        // A repeat has the settings of the first recording.
        let scenario = self.name.trim_end_matches("-again").trim_end_matches("-third");
        for name in ["slurm.conf", "nodes.txt", "assoc.txt", "qos.txt", "reservations.txt"] {
            if let Ok(bytes) = fs::read(Self::folder(scenario).join(name)) {
                let source = Source::open(name, Cursor::new(bytes)).unwrap();
                files.push(SiteFile::Settings(read_settings(source).unwrap().into()));
            }
        }
        Site::assemble(&files, &[]).unwrap()
    }
}

/// Each job's submission and first start, by its id.
pub type Starts = BTreeMap<String, (Time, Time)>;

pub fn recorded_starts(site: &Site) -> Starts {
    let jobs = site.jobs.iter().zip(site.logged.iter());
    jobs.filter_map(|(job, logged)| {
        Some((logged.id.to_string(), (job.submit, logged.first_start?)))
    })
    .collect()
}

pub fn mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let values: Vec<f64> = values.into_iter().collect();
    assert!(!values.is_empty());
    values.iter().sum::<f64>() / values.len() as f64
}
