//! The browser's handles on the open files, which the state knows only by their ids.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use gridloom_messages::FileId;
use web_sys::File;

use crate::engine::Job;
use crate::state::{FileInfo, Input};

#[derive(Clone, Default)]
pub struct FileHandles {
    files: Rc<RefCell<BTreeMap<FileId, File>>>,
}

impl PartialEq for FileHandles {
    fn eq(&self, other: &Self) -> bool {
        Rc::ptr_eq(&self.files, &other.files)
    }
}

impl FileHandles {
    /// Takes in a file that the user opened. One that is open already keeps its id, and so is stored only once.
    pub fn add(&self, file: File) -> FileInfo {
        let known = self.id_of_same(&file);
        // The id is random, as other tabs and later visits add to the same store.
        let id = known.unwrap_or_else(|| FileId(getrandom::u32().unwrap_or_default()));
        self.insert(id, file)
    }

    pub fn insert(&self, id: FileId, file: File) -> FileInfo {
        let info = FileInfo { id, name: file.name(), bytes: file.size() as u64, is_kept: false };
        self.files.borrow_mut().entry(id).or_insert(file);
        info
    }

    pub fn get(&self, id: FileId) -> Option<File> {
        self.files.borrow().get(&id).cloned()
    }

    /// Gives an input its files. The worker names any that is missing.
    pub fn job(&self, input: &Input) -> Job {
        let with_handle = |name: &String| {
            let id = *input.files.get(name)?;
            Some((id, self.get(id)?))
        };
        let files = input.scenario.input_files().iter().map_while(with_handle).collect();
        Job { scenario: Rc::clone(&input.scenario), files }
    }

    fn id_of_same(&self, file: &File) -> Option<FileId> {
        let identity = |file: &File| (file.name(), file.size(), file.last_modified());
        let files = self.files.borrow();
        files.iter().find(|(_, known)| identity(known) == identity(file)).map(|(&id, _)| id)
    }
}
