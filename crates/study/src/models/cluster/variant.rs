//! The baseline and its what-ifs, each as the engine gets it.

use std::ops::Range;
use std::sync::Arc;

use gridloom_base::text::parse_number;
use gridloom_cluster::{Submission, with_load};
use gridloom_schema::scenario::Cluster;
use gridloom_schema::{RunName, Scenario};
use gridloom_slurm::{Edit, Instructions, Site, SiteFile};

use crate::StudyError;

/// The same range as that of `workload.load`.
const LOADS: std::ops::RangeInclusive<f64> = 0.01..=1e6;

pub(super) struct Variant {
    pub name: RunName,
    /// A what-if's edits, with `; ` between them.
    pub edits: String,
    pub site: Site,
    /// The site's jobs, at this variant's load.
    pub jobs: Arc<Vec<Submission>>,
    /// How to make a what-if real.
    pub instructions: Instructions,
}

impl Variant {
    /// Gives the baseline, and then each what-if.
    pub fn all_of(scenario: &Scenario, files: &[SiteFile]) -> Result<Vec<Self>, StudyError> {
        let typed = scenario.cluster.set.iter().flat_map(|edits| Cluster::edits_of(edits));
        let corrections = Changes::parse(typed)?;
        if corrections.load != 1.0 {
            return Err(StudyError::Unsuited(
                "The load is no setting of Slurm. Put it in a what-if, or set workload.load."
                    .into(),
            ));
        }
        let site = Site::assemble(files, &corrections.edits)?;
        let mut variants = vec![Self {
            name: RunName::Replay(0),
            edits: String::new(),
            jobs: jobs_at_load(&site, scenario.workload.load),
            site,
            instructions: Instructions::default(),
        }];
        for (number, typed) in (1..).zip(&scenario.cluster.what_if) {
            let name = RunName::Replay(number);
            let what_if = variants[0].changed(name, typed, scenario.workload.load);
            variants.push(what_if.map_err(|why| StudyError::Unsuited(format!("{name}: {why}")))?);
        }
        Ok(variants)
    }

    pub fn changed(&self, name: RunName, typed: &str, own_load: f64) -> Result<Self, StudyError> {
        let changes = Changes::parse(Cluster::edits_of(typed))?;
        let site = self.site.changed(&changes.edits)?;
        Ok(Self {
            name,
            edits: Cluster::edits_of(typed).collect::<Vec<_>>().join("; "),
            jobs: jobs_at_load(&site, own_load * changes.load),
            site,
            instructions: self.site.instructions(&changes.edits),
        })
    }

    /// Whether the replay decides this job's start. The others ran already when the dump began.
    pub fn decides(&self, job: usize) -> bool {
        self.jobs[job].given_start.is_none()
    }

    /// The jobs from the first whose start the replay decides.
    pub fn measured(&self) -> Range<usize> {
        let first = (0..self.jobs.len()).find(|&job| self.decides(job));
        first.unwrap_or(0)..self.jobs.len()
    }
}

fn jobs_at_load(site: &Site, load: f64) -> Arc<Vec<Submission>> {
    if load == 1.0 {
        return Arc::clone(&site.jobs);
    }
    Arc::new(with_load(&site.jobs, load, site.passes_from))
}

/// Edits as they were typed, with those of the load set apart, as that is no setting of Slurm.
struct Changes {
    edits: Vec<Edit>,
    load: f64,
}

impl Changes {
    fn parse<'a>(typed: impl Iterator<Item = &'a str>) -> Result<Self, StudyError> {
        let mut changes = Self { edits: Vec::new(), load: 1.0 };
        for edit in typed {
            match edit.split_once('=') {
                Some((key, factor)) if key.trim().eq_ignore_ascii_case("load") => {
                    changes.load = parse_load(factor.trim())?;
                }
                _ => changes.edits.push(edit.parse()?),
            }
        }
        Ok(changes)
    }
}

fn parse_load(typed: &str) -> Result<f64, StudyError> {
    let load = parse_number(typed).ok().filter(|load| LOADS.contains(load));
    load.ok_or_else(|| {
        StudyError::Unsuited(format!(
            "\"{typed}\" is not a load. Give a factor from 0.01 up: load=1.2 has the jobs arrive 20% faster."
        ))
    })
}
