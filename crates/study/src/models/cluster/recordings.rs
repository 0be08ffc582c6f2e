//! The recordings of a real Slurm that come with Gridloom.

use gridloom_formats::slurm::{read_dump, read_settings};
use gridloom_formats::{ReadError, Source};
use gridloom_schema::scenario::Recording;
use gridloom_slurm::SiteFile;

pub(crate) fn recorded_files(recording: Recording) -> Result<Vec<SiteFile>, ReadError> {
    let (dump, settings): (&[u8], &[u8]) = match recording {
        Recording::Mixed => (
            include_bytes!("../../../recordings/mixed/sacct.txt.gz"),
            include_bytes!("../../../recordings/mixed/settings.txt.gz"),
        ),
        Recording::FairShare => (
            include_bytes!("../../../recordings/fair-share/sacct.txt.gz"),
            include_bytes!("../../../recordings/fair-share/settings.txt.gz"),
        ),
    };
    let dump = read_dump(&format!("Recorded Slurm ({recording})"), dump)?;
    let settings = read_settings(Source::open("The recording's settings", settings)?)?;
    Ok(vec![SiteFile::Dump(dump.into()), SiteFile::Settings(settings.into())])
}
