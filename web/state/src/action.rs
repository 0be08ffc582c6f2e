//! All that can happen to the state, and what the browser's history is to do about it.

use gridloom_schema::files::RateTable;
use gridloom_schema::scenario::{Example, InputKind};
use gridloom_schema::{OwnName, Scenario};

use crate::{FileInfo, Input, Kept, Kills, Lesson, View, Work};

pub type Edit = Box<dyn FnOnce(&mut Scenario)>;

/// Tells one text field or slider from the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct FieldId(pub u32);

pub enum Action {
    /// A field's text has changed. Until `FinishTyping`, all changes are one edit.
    Type {
        field: FieldId,
        text: String,
        /// Why the text cannot be read, if it cannot.
        mistake: Option<String>,
    },
    /// The field's text becomes a value, which the next action brings. The edit goes on.
    Commit(FieldId),
    /// The user pressed Enter or left the field.
    FinishTyping(FieldId),
    /// The field has left the screen, and its text with it.
    RemoveField(FieldId),

    Edit(Edit),
    /// Applies settings from a file, in the view that they belong to.
    Import(View, Edit),
    /// A file gives rates to the view in front, or to the Grid view if that one counts no energy.
    ImportRates(RateTable),
    RenamePolicy {
        old: String,
        new: OwnName,
    },
    RemovePolicy(String),
    SetKills(Option<Kills>),
    CloseLesson,

    /// Puts other work on screen, in the view that it belongs to.
    Open(Box<Work>),
    /// Brings back the work that a notice offers.
    Undo(Box<Work>),
    /// Opens the settings of the study on screen in their own view.
    OpenStudySettings,
    /// Makes a study of the settings on screen, or takes them back to the study that they came from.
    Sweep,
    OpenFiles(InputKind, Vec<FileInfo>),
    /// Opens traces that record when their jobs started.
    OpenLogs(Vec<FileInfo>),
    /// Opens dumps of `sacct`, which are logs too.
    OpenDumps(Vec<FileInfo>),
    /// Opens files of a Slurm site's settings, and any dumps that came with them.
    OpenSiteFiles {
        settings: Vec<FileInfo>,
        dumps: Vec<FileInfo>,
    },
    /// Takes the dumps of the Log view to the Cluster view.
    ReplayLog,
    /// Takes the jobs of the Log view to the Grid view, to be simulated beside their recorded schedule.
    SimulateLog,
    /// Takes the jobs on screen to the Log view.
    AnalyseLog,
    /// Goes back to the last settings that ran.
    GoBack,

    /// The run of this input has ended.
    RunEnded(Input, Ending),
    /// The worker has sent an example that a view was waiting for.
    ExampleArrived(Example, Box<Scenario>),
    /// The address has changed.
    Go(Destination),

    ShowError(String),
    DismissNotice,

    /// These are the files that the browser holds.
    FilesListed(Vec<FileInfo>),
    ForgetFiles,
    ForgetWork(Box<Work>),
    /// Another tab has changed what the browser keeps.
    KeptElsewhere(Kept),
}

impl Action {
    /// Lists the files that the action brings into the page.
    pub fn new_files(&self) -> Vec<FileInfo> {
        match self {
            Self::OpenFiles(_, files) | Self::OpenLogs(files) | Self::OpenDumps(files) => {
                files.clone()
            }
            Self::OpenSiteFiles { settings, dumps } => [settings.clone(), dumps.clone()].concat(),
            _ => Vec::new(),
        }
    }
}

pub enum Ending {
    Finished,
    /// The user stopped a search, and this input repeats its result.
    Stopped(Input),
    /// One of its files cannot be read, for this reason.
    Unreadable(String),
}

/// What an address asks for.
#[derive(Clone, Debug)]
pub enum Destination {
    View(View),
    Link(Box<Work>),
    Lesson(Lesson),
    /// Back, Forward or a reload has come to a step that the page made earlier.
    Step(Box<Work>),
    /// The address cannot be read. The message tells the user so.
    Unknown(View, String),
}

/// What the browser's history is to do with the work that is now on screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub enum History {
    Leave,
    /// The work is a new step.
    Push,
    /// The work takes the place of the present step.
    Replace,
}
