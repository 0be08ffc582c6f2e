//! A site's settings and edits to them, from text to a cluster.

mod accounting;
mod conf;
mod edits;
mod errors;
#[cfg(unix)]
mod gathering;
mod instructions;
mod recordings;
mod scontrol;

use std::io::Cursor;
use std::path::{Path, PathBuf};

use gridloom_base::Time;
use gridloom_cluster::Node;
use gridloom_formats::Source;
use gridloom_formats::slurm::{SettingsFile, read_settings};
use gridloom_slurm::{Built, Configuration, DumpClock, Edit};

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

fn built(text: &str) -> Built {
    build(&configure(&[("slurm.conf", text)]).unwrap())
}

fn edit(mut configuration: Configuration, edits: &[&str]) -> Result<Configuration, String> {
    for line in edits {
        let applied = line.parse().and_then(|edit: Edit| configuration.apply(&edit));
        applied.map_err(|error| error.to_string())?;
    }
    Ok(configuration)
}

/// The recording has n[1-5] in `batch`, and g[1-3], with four GPUs each, in `batch` and `gpu`.
fn everything() -> Configuration {
    configure_from(&recording("everything"), "slurm.conf assoc.txt qos.txt reservations.txt")
}

/// The names of the nodes at these positions, parted by spaces.
fn node_names(built: &Built, nodes: &[usize]) -> String {
    let names: Vec<&str> =
        nodes.iter().map(|&node| built.cluster.nodes[node].name.as_str()).collect();
    names.join(" ")
}

fn node<'a>(built: &'a Built, name: &str) -> &'a Node {
    built.cluster.nodes.iter().find(|node| node.name == name).unwrap()
}

/// The position of an account's own association, or of a user's in it.
fn association(built: &Built, account: &str, user: Option<&str>) -> usize {
    let mut all = built.cluster.associations.iter();
    all.position(|one| one.account == account && one.user.as_deref() == user).unwrap()
}

fn minutes(minutes: i64) -> Time {
    Time::from_secs(60 * minutes)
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
