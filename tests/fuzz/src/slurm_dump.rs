//! Makes a site of a `sacct` dump alone, and replays it.

use std::sync::Arc;

use gridloom_cluster::{Replay, ReplayOptions};
use gridloom_formats::ReadOptions;
use gridloom_formats::slurm::DumpReader;
use gridloom_slurm::{Site, SiteFile};

use crate::input::{Input, is_wanted};

/// A short dump can span centuries, so only this many of its instants are simulated.
const MOST_INSTANTS: u32 = 2_000;

pub fn read_and_replay(input: &Input<'_>) {
    let Some(source) = input.source().filter(|_| is_wanted("dump")) else { return };
    let reader = DumpReader::new(source, &ReadOptions::default());
    let Ok(dump) = reader.and_then(DumpReader::read_all) else { return };
    assert_eq!(dump.rows.len() as u32 + dump.ledger.skipped_count(), dump.ledger.read);
    if dump.rows.len() > crate::MOST_JOBS_RUN {
        return;
    }
    let Ok(site) = Site::assemble(&[SiteFile::Dump(Arc::new(dump))], &[]) else { return };
    assert!(site.jobs.is_sorted_by_key(|job| job.submit));
    assert_eq!(site.changed(&[]).expect("no edit can fail").jobs, site.jobs);
    site.as_of(site.jobs[site.jobs.len() / 2].submit);
    assert_eq!(site.as_of(site.last_moment).jobs.len(), site.jobs.len());

    let options = ReplayOptions { seed: 0, passes_from: site.passes_from };
    Replay::new(site.cluster, site.jobs, options).advance(MOST_INSTANTS);
}
