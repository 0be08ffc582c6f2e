//! Every file that a command reads or writes goes through [`Files`], so that no output can harm an
//! input or another output.

mod destination;
mod replace;

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, BufWriter, IsTerminal, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use destination::Destination;
use gridloom_formats::Source;
use gridloom_schema::Scenario;
use gridloom_study::Inputs;

use super::terminal;
use crate::driver::Threads;
use crate::input::{self, Sources};

/// This much of a file's start is enough to tell whether Gridloom wrote it.
const RECOGNISED_BYTES: u64 = 64 * 1024;

#[derive(Default)]
pub struct Files {
    inputs: RefCell<Vec<PathBuf>>,
    outputs: RefCell<Vec<Output>>,
}

impl Files {
    /// Gives the scenario, and the folder from which its files are looked for.
    pub fn open_scenario(&self, path: &Path) -> Result<(Scenario, PathBuf)> {
        self.note_input(path)?;
        Ok(input::open_scenario(path, gridloom_formats::scenario_toml::read)?)
    }

    pub fn open_source(&self, path: &Path) -> Result<Source> {
        self.note_input(path)?;
        open_source(path)
    }

    /// Reads the files that a scenario names.
    pub fn load(&self, scenario: &Scenario, folder: &Path) -> Result<Inputs> {
        super::check(scenario)?;
        self.note_inputs_of(scenario, folder)?;
        Ok(Sources::of_folder(folder).load(scenario, Threads::silent())?)
    }

    pub fn note_inputs_of(&self, scenario: &Scenario, folder: &Path) -> Result<()> {
        for name in scenario.input_files() {
            self.note_input(&folder.join(name))?;
        }
        Ok(())
    }

    pub fn note_input(&self, path: &Path) -> Result<()> {
        for output in self.outputs.borrow().iter() {
            output.check_is_not(path)?;
        }
        self.inputs.borrow_mut().push(path.into());
        Ok(())
    }

    /// Checks that `path` can be written and harms nothing. Outputs are reserved before a run, so that
    /// no long run is lost to a wrong path.
    pub fn reserve(&self, path: &Path) -> Result<Output> {
        let destination = Destination::of(path).with_context(|| cannot_write(path))?;
        let output = Output { path: path.into(), destination, is_announced: false };
        for input in self.inputs.borrow().iter() {
            output.check_is_not(input)?;
        }
        let mut outputs = self.outputs.borrow_mut();
        let is_taken = outputs.iter().any(|other| other.destination.clashes(&output.destination));
        ensure!(!is_taken, "{}: another output of this command goes there.", cannot_write(path));
        outputs.push(output.clone());
        Ok(output)
    }

    /// Reserves the file of an output flag, if the flag was given.
    pub fn reserve_flag(&self, flag: Option<&Path>) -> Result<Option<Output>> {
        flag.map(|path| self.reserve(path)).transpose()
    }

    /// Reserves one file for each run, or none if the flag was not given. With several runs,
    /// `jobs.csv` becomes `jobs.EASY.csv` and so on.
    pub fn reserve_for_runs(&self, flag: Option<&Path>, runs: &[String]) -> Result<Vec<Output>> {
        let Some(path) = flag else { return Ok(Vec::new()) };
        if runs.len() == 1 {
            return Ok(vec![self.reserve(path)?]);
        }
        if Destination::is_stream(path) {
            bail!(
                "{}: it can take one file, and there is one for each of {}. Name a plain file.",
                cannot_write(path),
                runs.join(", ")
            );
        }
        let mut outputs: Vec<Output> = Vec::new();
        for (index, run) in runs.iter().enumerate() {
            // A strategy that is listed twice gives the same file twice, so nothing is lost.
            if let Some(earlier) = runs[..index].iter().position(|other| other == run) {
                outputs.push(outputs[earlier].clone());
                continue;
            }
            let extension = path.extension().unwrap_or_default();
            let named = path.with_extension(run).with_added_extension(extension);
            outputs.push(Output { is_announced: true, ..self.reserve(&named)? });
        }
        Ok(outputs)
    }

    pub fn takes_standard_output(&self) -> bool {
        let outputs = self.outputs.borrow();
        outputs.iter().any(|output| output.destination == Destination::StandardOutput)
    }
}

/// A reserved output. It is the only way to write a file.
#[derive(Clone)]
pub struct Output {
    path: PathBuf,
    destination: Destination,
    /// Whether its name was made up, so that the user must be told it.
    is_announced: bool,
}

impl Output {
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The folder in which the file will stand. A stream has none.
    pub fn folder(&self) -> Option<&Path> {
        self.destination.file()?.parent()
    }

    fn check_is_not(&self, input: &Path) -> Result<()> {
        ensure!(
            !self.destination.is_file_at(input),
            "{}: it is the input.",
            cannot_write(&self.path)
        );
        Ok(())
    }

    /// Says whether it would replace a file that `is_own` does not recognise by its first lines.
    pub fn replaces_another_file(&self, is_own: impl Fn(&str) -> bool) -> Result<bool> {
        let Some(path) = self.destination.file().filter(|path| path.exists()) else {
            return Ok(false);
        };
        let mut start = Vec::new();
        File::open(path)
            .and_then(|file| file.take(RECOGNISED_BYTES).read_to_end(&mut start))
            .with_context(|| cannot_write(&self.path))?;
        Ok(!start.is_empty() && !is_own(&String::from_utf8_lossy(&start)))
    }

    /// Refuses to replace a file that Gridloom did not write.
    pub fn check_replaces_only(&self, is_own: impl Fn(&str) -> bool) -> Result<()> {
        ensure!(
            !self.replaces_another_file(is_own)?,
            "{} exists, and Gridloom did not write it. Write elsewhere, or add --force to replace it.",
            self.path.display()
        );
        Ok(())
    }

    pub fn write(&self, fill: impl FnOnce(&mut dyn Write) -> io::Result<()>) -> Result<()> {
        if self.is_announced {
            terminal::note(&format!("Writing {}", self.path.display()));
        }
        let written = match &self.destination {
            Destination::File(path) => replace::write_whole(path, fill),
            Destination::StandardOutput => write_through(io::stdout().lock(), fill),
            Destination::Stream(path) => {
                File::options().append(true).open(path).and_then(|out| write_through(out, fill))
            }
        };
        written.with_context(|| cannot_write(&self.path))
    }

    pub fn write_text(&self, text: &str) -> Result<()> {
        self.write(|out| out.write_all(text.as_bytes()))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

fn write_through(
    mut out: impl Write + IsTerminal,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    if out.is_terminal() {
        let mut bytes = Vec::new();
        fill(&mut bytes)?;
        let text = terminal::without_escape_codes(&String::from_utf8_lossy(&bytes));
        return out.write_all(text.as_bytes());
    }
    let mut stream = BufWriter::new(Stream(out));
    fill(&mut stream)?;
    stream.flush()
}

/// Drops what is written once its reader has left, so that the command's other outputs still appear.
struct Stream<W>(W);

impl<W: Write> Write for Stream<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        terminal::unless_reader_left(self.0.write_all(bytes))?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        terminal::unless_reader_left(self.0.flush())
    }
}

/// The folder that holds `path`, which is `.` for a bare name.
pub fn folder_of(path: &Path) -> &Path {
    match path.parent() {
        Some(folder) if !folder.as_os_str().is_empty() => folder,
        _ => Path::new("."),
    }
}

/// Opens a file without noting it as an input.
pub fn open_source(path: &Path) -> Result<Source> {
    Ok(input::source_of(path, input::open(path)?, Threads::silent())?)
}
