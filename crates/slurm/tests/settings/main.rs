//! A site's settings and edits to them, from text to a cluster.

mod recordings;

use std::io::Cursor;
use std::path::{Path, PathBuf};

use gridloom_formats::Source;
use gridloom_formats::slurm::{SettingsFile, read_settings};
use gridloom_slurm::{Built, Configuration, DumpClock};

fn read(name: &str, bytes: impl Into<Vec<u8>>) -> Result<SettingsFile, String> {
    let source = Source::open(name, Cursor::new(bytes.into()));
    source.and_then(read_settings).map_err(|error| error.to_string())
}

/// Each file is a name and a text.
fn configure(files: &[(&str, &str)]) -> Result<Configuration, String> {
    let files: Vec<_> =
        files.iter().map(|&(name, text)| read(name, text)).collect::<Result<_, _>>()?;
    Configuration::of_files(&files.iter().collect::<Vec<_>>()).map_err(|error| error.to_string())
}

fn build(configuration: &Configuration) -> Built {
    configuration.build(&DumpClock::default()).unwrap()
}

fn recording(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../tests/slurm/recordings").join(name)
}

fn text_of(folder: &Path, name: &str) -> String {
    std::fs::read_to_string(folder.join(name)).unwrap()
}

/// `names` are those of the files, parted by spaces.
fn configure_from(folder: &Path, names: &str) -> Configuration {
    let texts: Vec<_> = names.split(' ').map(|name| (name, text_of(folder, name))).collect();
    let files: Vec<_> = texts.iter().map(|(name, text)| (*name, text.as_str())).collect();
    configure(&files).unwrap()
}
