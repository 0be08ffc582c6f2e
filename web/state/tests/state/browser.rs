//! A tab with a history and a storage, which does for the reducer what the page's shell does.

use gridloom_messages::FileId;
use gridloom_page_state::{
    Action, Destination, FieldId, FileInfo, History, Kept, State, View, Work,
};
use gridloom_schema::Scenario;
use gridloom_schema::scenario::{InputKind, Study};

/// A text field of the page, and the setting that it edits.
#[derive(Clone, Copy)]
pub struct Field {
    pub id: FieldId,
    pub get: fn(&Scenario) -> u64,
    pub set: fn(&mut Scenario, u64),
}

pub const SEED: Field = Field {
    id: FieldId(0),
    get: |scenario| scenario.seed,
    set: |scenario, seed| scenario.seed = seed,
};
pub const RETRIES: Field = Field {
    id: FieldId(1),
    get: |scenario| scenario.grid.outages.retries.into(),
    set: |scenario, retries| scenario.grid.outages.retries = retries as u32,
};

pub struct Tab {
    pub state: State,
    steps: Vec<Destination>,
    present_step: usize,
    /// The storage holds JSON, so that work which does not survive it is noticed.
    storage: String,
    pub stored_files: Vec<FileInfo>,
    files_opened: u32,
}

impl Tab {
    pub fn open() -> Self {
        let mut tab = Self {
            state: State::default(),
            steps: vec![Destination::View(View::GRID)],
            present_step: 0,
            storage: serde_json::to_string(&Kept::default()).unwrap(),
            stored_files: Vec::new(),
            files_opened: 0,
        };
        tab.reload();
        tab
    }

    pub fn stored(&self) -> Kept {
        serde_json::from_str(&self.storage).unwrap()
    }

    pub fn work(&self) -> Option<&Work> {
        self.state.work(self.state.front)
    }

    pub fn scenario(&self) -> &Scenario {
        self.work().unwrap().scenario()
    }

    pub fn notice(&self) -> &str {
        self.state.notice.as_ref().map_or("", |notice| &notice.text)
    }

    pub fn act(&mut self, action: Action) {
        self.act_in(self.state.front, action);
    }

    pub fn act_in(&mut self, view: View, action: Action) {
        let history = self.state.apply(view, action);
        self.storage = serde_json::to_string(&self.state.kept).unwrap();
        let Some(work) = self.work() else { return };
        let step = Destination::Step(work.clone().into());
        match history {
            History::Leave => {}
            History::Push => self.push(step),
            History::Replace => self.steps[self.present_step] = step,
        }
    }

    fn push(&mut self, step: Destination) {
        self.present_step += 1;
        self.steps.truncate(self.present_step);
        self.steps.push(step);
    }

    pub fn follow_link(&mut self, destination: Destination) {
        self.push(destination.clone());
        self.act(Action::Go(destination));
    }

    /// Moves by one step, and says whether there was one.
    pub fn travel(&mut self, direction: isize) -> bool {
        let step = self.present_step.checked_add_signed(direction);
        let Some(step) = step.filter(|&step| step < self.steps.len()) else { return false };
        self.present_step = step;
        self.act(Action::Go(self.steps[step].clone()));
        true
    }

    pub fn reload(&mut self) {
        self.state = State::new(self.stored());
        self.act(Action::Go(self.steps[self.present_step].clone()));
        self.act(Action::FilesListed(self.stored_files.clone()));
    }

    /// Closes the tab, and opens this address in a new one.
    pub fn visit(&mut self, destination: Destination) {
        self.steps = vec![destination];
        self.present_step = 0;
        self.reload();
    }

    /// Lets the worker answer every view that waits for an example.
    pub fn deliver_examples(&mut self) {
        for view in View::all() {
            let awaited = self.state.views.get(&view).and_then(|state| state.awaited_example());
            let Some(example) = awaited else { continue };
            let study = example.is_study().then(Study::default);
            let scenario = Scenario { command: example.command(), study, ..Scenario::default() };
            self.act_in(view, Action::ExampleArrived(example, scenario.into()));
        }
    }

    pub fn drop_file(&mut self, kind: InputKind, name: &str) -> FileId {
        let file = self.store_file(name);
        let id = file.id;
        self.act(Action::OpenFiles(kind, vec![file]));
        id
    }

    /// Drops a trace that has starts.
    pub fn drop_log(&mut self, name: &str) {
        let file = self.store_file(name);
        self.act(Action::OpenLogs(vec![file]));
    }

    pub fn drop_dump(&mut self, name: &str) {
        let file = self.store_file(name);
        self.act(Action::OpenDumps(vec![file]));
    }

    pub fn drop_site_files(&mut self, settings: &[&str], dumps: &[&str]) {
        let settings = settings.iter().map(|name| self.store_file(name)).collect();
        let dumps = dumps.iter().map(|name| self.store_file(name)).collect();
        self.act(Action::OpenSiteFiles { settings, dumps });
    }

    fn store_file(&mut self, name: &str) -> FileInfo {
        self.files_opened += 1;
        let file =
            FileInfo { id: FileId(self.files_opened), name: name.into(), bytes: 1, is_kept: true };
        self.stored_files.push(file.clone());
        file
    }

    pub fn edit(&mut self, edit: impl FnOnce(&mut Scenario) + 'static) {
        self.act(Action::Edit(Box::new(edit)));
    }

    /// Returns the text that the user sees in a field.
    pub fn text_in(&self, field: Field) -> String {
        match self.state.views[&self.state.front].drafts.get(&field.id) {
            Some(draft) => draft.text.clone(),
            None => (field.get)(self.scenario()).to_string(),
        }
    }

    pub fn type_text(&mut self, field: Field, text: &str) {
        let mistake = text.parse::<u32>().err().map(|error| error.to_string());
        self.act(Action::Type { field: field.id, text: text.into(), mistake });
    }

    /// Waits for long enough that valid text commits.
    pub fn pause(&mut self, field: Field) {
        let draft = self.state.views[&self.state.front].drafts.get(&field.id);
        let pending = draft.filter(|draft| !draft.is_committed);
        if let Some(value) = pending.and_then(|draft| draft.text.parse::<u32>().ok()) {
            self.act(Action::Commit(field.id));
            self.edit(move |scenario| (field.set)(scenario, value.into()));
        }
    }

    pub fn press_enter(&mut self, field: Field) {
        self.pause(field);
        self.act(Action::FinishTyping(field.id));
    }

    /// Types over a field's text, with a pause after every key.
    pub fn type_slowly(&mut self, field: Field, text: &str) {
        for end in 1..=text.len() {
            self.type_text(field, &text[..end]);
            self.pause(field);
        }
    }
}
