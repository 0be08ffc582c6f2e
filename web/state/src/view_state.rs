//! The state of one view: its work, and the text that is being typed into it.

use std::collections::BTreeMap;

use gridloom_schema::scenario::Example;

use crate::{FieldId, Lesson, Work};

/// Text in a field, which is shown in place of the setting's own spelling.
#[derive(Clone, Debug, PartialEq)]
pub struct Draft {
    pub text: String,
    /// Why the text cannot be read, if it cannot.
    pub mistake: Option<String>,
    /// Whether the settings hold the text's value.
    pub is_committed: bool,
}

/// An edit that is under way.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Typing {
    pub field: FieldId,
    pub before: Work,
    /// Whether the next change is the field's own value. Any other change ends the edit.
    pub is_committing: bool,
}

/// An example that a view is waiting for, as only the worker can read one.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Awaited {
    pub example: Example,
    pub lesson: Option<Lesson>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct ViewState {
    /// This is None while the view waits for an example.
    pub work: Option<Work>,
    pub drafts: BTreeMap<FieldId, Draft>,
    pub(crate) awaited: Option<Awaited>,
    pub(crate) typing: Option<Typing>,
    /// "Go back" returns to this: the last work that ran, or else the work that a new file displaced.
    pub last_good: Option<Work>,
    /// Whether nothing has changed since files were opened, so that nothing is lost by going back.
    pub(crate) has_untouched_files: bool,
}

impl ViewState {
    pub fn awaited_example(&self) -> Option<Example> {
        self.awaited.map(|awaited| awaited.example)
    }

    pub fn can_go_back(&self) -> bool {
        self.last_good.is_some() && self.last_good != self.work
    }

    /// Whether every field shows a value that the settings hold.
    pub fn is_settled(&self) -> bool {
        self.drafts.values().all(|draft| draft.is_committed)
    }

    /// Whether some valid text is waiting for a pause, in order to commit.
    pub fn has_pending_text(&self) -> bool {
        self.drafts.values().any(|draft| !draft.is_committed && draft.mistake.is_none())
    }

    pub(crate) fn drop_drafts(&mut self) {
        self.drafts.clear();
        self.typing = None;
    }
}
