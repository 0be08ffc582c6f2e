//! The files that the user has opened. The state knows their names; the browser holds their bytes.

use std::collections::{BTreeMap, BTreeSet};

use gridloom_messages::FileId;

use crate::Input;

#[derive(Clone, Debug, PartialEq)]
pub struct FileInfo {
    pub id: FileId,
    pub name: String,
    pub bytes: u64,
    /// Whether the browser keeps it for the next visit.
    pub is_kept: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Files {
    /// The newest comes last.
    open: Vec<FileInfo>,
    /// Until the browser has listed its files, a file that seems to be missing may be among them.
    pub are_listed: bool,
    /// The files that were opened as dumps of `sacct`, in this visit.
    pub(crate) dumps: BTreeSet<FileId>,
}

impl Files {
    pub fn kept(&self) -> impl Iterator<Item = &FileInfo> {
        self.open.iter().filter(|file| file.is_kept)
    }

    pub fn ids(&self) -> Vec<FileId> {
        self.open.iter().map(|file| file.id).collect()
    }

    pub(crate) fn get(&self, id: FileId) -> Option<FileInfo> {
        self.open.iter().find(|file| file.id == id).cloned()
    }

    pub(crate) fn add(&mut self, file: FileInfo) {
        self.remove(file.id);
        self.open.push(file);
    }

    pub(crate) fn remove(&mut self, id: FileId) {
        self.open.retain(|file| file.id != id);
    }

    /// Takes in the browser's list. A file that is no longer kept stays open until the page closes.
    pub(crate) fn list(&mut self, kept: Vec<FileInfo>) {
        self.forget();
        for file in kept {
            match self.open.iter_mut().find(|open| open.id == file.id) {
                Some(open) => open.is_kept = true,
                None => self.open.push(file),
            }
        }
        self.are_listed = true;
    }

    pub(crate) fn forget(&mut self) {
        for file in &mut self.open {
            file.is_kept = false;
        }
    }

    /// Returns the input with exactly those of its files that are at hand.
    ///
    /// Where the input's own file is not, as in a link, the newest file of the same name takes its place.
    pub fn resolve(&self, input: &Input) -> Input {
        let mut files = BTreeMap::new();
        for name in input.scenario.input_files() {
            let own = self.own_file(input, &name);
            if let Some(file) = own.or_else(|| self.newest_named(&name)) {
                files.insert(name, file.id);
            }
        }
        Input { scenario: input.scenario.clone(), files }
    }

    /// Returns the names of the files for which another file of the same name stands in.
    pub fn stand_ins(&self, input: &Input) -> Vec<String> {
        let mut names = input.scenario.input_files();
        names.retain(|name| {
            self.own_file(input, name).is_none() && self.newest_named(name).is_some()
        });
        names
    }

    fn own_file(&self, input: &Input, name: &str) -> Option<&FileInfo> {
        let id = input.files.get(name)?;
        self.open.iter().find(|file| file.id == *id)
    }

    fn newest_named(&self, name: &str) -> Option<&FileInfo> {
        self.open.iter().rfind(|file| file.name == name)
    }
}
