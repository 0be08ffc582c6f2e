//! Changes to the work on screen: typing, and any other edit.

use super::State;
use crate::view_state::Typing;
use crate::{Draft, Edit, FieldId, History, Notice, View, Work};

impl State {
    pub(super) fn type_text(
        &mut self,
        view: View,
        field: FieldId,
        text: String,
        mistake: Option<String>,
    ) -> History {
        let state = self.view_mut(view);
        let Some(work) = state.work.clone() else { return History::Leave };
        let is_unreadable = mistake.is_some();
        state.drafts.insert(field, Draft { text, mistake, is_committed: false });
        match &state.typing {
            Some(typing) if typing.field == field && is_unreadable => {
                // The text may have been valid on its way here, as the 1 of 1,024 is.
                let before = typing.before.clone();
                self.revise(before);
                History::Replace
            }
            Some(typing) if typing.field == field => History::Leave,
            _ => {
                // The step is made at the first key, so that Back undoes even text that never became a value.
                state.typing = Some(Typing { field, before: work, is_committing: false });
                self.notice = None;
                History::Push
            }
        }
    }

    pub(super) fn commit(&mut self, view: View, field: FieldId) -> History {
        let state = self.view_mut(view);
        if let Some(draft) = state.drafts.get_mut(&field) {
            draft.is_committed = draft.mistake.is_none();
        }
        if let Some(typing) = &mut state.typing {
            typing.is_committing = typing.field == field;
        }
        History::Leave
    }

    pub(super) fn finish_typing(&mut self, view: View, field: FieldId) -> History {
        let state = self.view_mut(view);
        state.typing.take_if(|typing| typing.field == field);
        // Text that cannot be read stays in its field, so that it can be mended.
        if state.drafts.get(&field).is_some_and(|draft| draft.mistake.is_none()) {
            state.drafts.remove(&field);
        }
        History::Leave
    }

    pub(super) fn remove_field(&mut self, view: View, field: FieldId) -> History {
        self.view_mut(view).drafts.remove(&field);
        self.finish_typing(view, field)
    }

    pub(super) fn edit(&mut self, view: View, edit: Edit) -> History {
        let Some(old) = self.work(view).cloned() else { return History::Leave };
        let mut new = old.edited(edit);
        if new.scenario() == old.scenario() {
            new = old.clone();
        }
        let has_lost_kills = old.kills.is_some() && new.kills.is_none();
        let history = self.change(view, |_| new);
        if has_lost_kills {
            let text = "The faults were repaired, as the workflow or its platform has changed.";
            self.notice = Some(Notice::with_undo(text, Some(old)));
        }
        history
    }

    /// Makes the next version of the work on screen. It is a new step, unless it is the value of text being typed.
    pub(super) fn change(&mut self, view: View, change: impl FnOnce(&Work) -> Work) -> History {
        let state = self.view_mut(view);
        state.typing.take_if(|typing| !typing.is_committing);
        let is_typed = state.typing.is_some();
        if let Some(typing) = &mut state.typing {
            typing.is_committing = false;
        }
        let Some(old) = &state.work else { return History::Leave };
        let new = change(old);
        if new == *old {
            return History::Leave;
        }
        self.revise(new);
        self.notice = None;
        if is_typed { History::Replace } else { History::Push }
    }
}
