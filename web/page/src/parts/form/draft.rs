//! Text on its way to being a value. It commits on Enter, on leaving its field, or after a pause.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::atomic::{AtomicU32, Ordering};

use gloo::timers::callback::Timeout;
use web_sys::{HtmlInputElement, HtmlTextAreaElement};
use yew::prelude::*;

use super::editor::use_editor;
use crate::state::{Action, Draft, FieldId};

/// Valid text commits once no key has been pressed for this long.
const PAUSE_MILLIS: u32 = 600;

/// Reads typed text. It returns the callback that sets the text's value, or why the text cannot be read.
pub type Typing = Callback<String, Result<Callback<()>, String>>;

/// Returns a field's handler, which parses the text and passes a good value to `set`.
pub fn typing<T: Clone + 'static>(
    parse: impl Fn(&str) -> Result<T, String> + 'static,
    set: Callback<T>,
) -> Typing {
    Callback::from(move |text: String| {
        let value = parse(&text)?;
        Ok(set.reform(move |()| value.clone()))
    })
}

/// Extends a parser so that an empty field stands for no value.
pub fn optional<T>(
    parse: impl Fn(&str) -> Result<T, String>,
) -> impl Fn(&str) -> Result<Option<T>, String> {
    move |text| if text.trim().is_empty() { Ok(None) } else { parse(text).map(Some) }
}

/// One field's link to the state.
#[derive(Clone)]
pub struct FieldHandle {
    /// The text to show in place of the value's own spelling, if there is any.
    pub draft: Option<Draft>,
    field: FieldId,
    dispatch: Callback<Action>,
    /// This is the handler of the latest render, so that a late commit builds on the present settings.
    ontype: Rc<RefCell<Typing>>,
    /// The text that has not been committed, and the timer that will commit it.
    pending: Rc<RefCell<Option<(String, Timeout)>>>,
}

impl FieldHandle {
    /// Returns the handler of an event in the field.
    pub fn on<E>(&self, handle: impl Fn(&Self, E) + 'static) -> Callback<E> {
        let this_field = self.clone();
        Callback::from(move |event| handle(&this_field, event))
    }

    pub fn on_input(&self) -> Callback<InputEvent> {
        self.on(|this_field, event| this_field.type_text(typed_text(&event)))
    }

    /// Returns the handler of keys in a field of one line, where Enter ends the edit.
    pub fn on_enter(&self) -> Callback<KeyboardEvent> {
        self.on(|this_field, event: KeyboardEvent| {
            if event.key() == "Enter" {
                event.prevent_default();
                this_field.finish();
            }
        })
    }

    /// Returns the handler of the event that ends an edit.
    pub fn on_leave<E>(&self) -> Callback<E> {
        self.on(|this_field, _| this_field.finish())
    }

    pub fn type_text(&self, text: String) {
        let mistake = self.read(&text).err();
        let this_field = self.clone();
        let timer = Timeout::new(PAUSE_MILLIS, move || this_field.commit());
        self.pending.replace(Some((text.clone(), timer)));
        self.dispatch.emit(Action::Type { field: self.field, text, mistake });
    }

    pub fn commit(&self) {
        if let Some((text, _timer)) = self.pending.take()
            && let Ok(set_value) = self.read(&text)
        {
            self.dispatch.emit(Action::Commit(self.field));
            set_value.emit(());
        }
    }

    pub fn finish(&self) {
        self.commit();
        self.dispatch.emit(Action::FinishTyping(self.field));
    }

    fn discard(&self) {
        self.pending.take();
        self.dispatch.emit(Action::RemoveField(self.field));
    }

    fn read(&self, text: &str) -> Result<Callback<()>, String> {
        self.ontype.borrow().emit(text.into())
    }
}

/// Returns the text in the input or the text area that an event comes from.
fn typed_text(event: &InputEvent) -> String {
    match event.target_dyn_into::<HtmlTextAreaElement>() {
        Some(area) => area.value(),
        None => event.target_unchecked_into::<HtmlInputElement>().value(),
    }
}

/// Links the field at `node`, whose setting now has this `value`, to the state.
#[hook]
pub fn use_field(node: &NodeRef, value: &AttrValue, ontype: &Typing) -> FieldHandle {
    static FIELDS: AtomicU32 = AtomicU32::new(0);
    let editor = use_editor();
    let field = *use_memo((), |()| FieldId(FIELDS.fetch_add(1, Ordering::Relaxed)));
    let this_field = FieldHandle {
        draft: editor.view_state().drafts.get(&field).cloned(),
        field,
        dispatch: editor.dispatch.clone(),
        ontype: use_mut_ref(|| ontype.clone()),
        pending: use_mut_ref(|| None),
    };
    this_field.ontype.replace(ontype.clone());
    let has_draft = use_mut_ref(|| false);
    has_draft.replace(this_field.draft.is_some());
    // The state drops a draft on Back, and its text must not commit afterwards.
    if this_field.draft.is_none() {
        this_field.pending.take();
    }
    use_effect_with(value.clone(), {
        let this_field = this_field.clone();
        let node = node.clone();
        move |_| {
            // Something else has set the value, such as a preset, so any old text gives way.
            let has_focus = gloo::utils::document().active_element() == node.cast();
            if this_field.draft.is_some() && !has_focus {
                this_field.discard();
            }
        }
    });
    use_effect_with((), {
        let this_field = this_field.clone();
        move |()| {
            move || {
                if *has_draft.borrow() {
                    this_field.discard();
                }
            }
        }
    });
    this_field
}
