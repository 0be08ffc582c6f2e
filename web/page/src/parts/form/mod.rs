//! Form controls that edit the scenario.

mod bound;
mod draft;
mod editor;
mod fields;
mod formula;
mod kept;
mod scenario;
mod section;
mod share;

pub use bound::{Bound, Typed};
pub(crate) use bound::{bind, cells};
pub use draft::typing;
pub use editor::{Editor, part, use_editor};
pub use fields::{
    Check, Look, MenuOption, Select, TextArea, TextField, choice, mistake_line, slider,
};
pub use formula::{FormulaField, Proofreader};
pub use scenario::{ExampleMenu, ScenarioForm};
pub use section::{More, Section};
pub use share::CopyLink;

/// Returns the value's text, or an empty string if there is no value.
pub fn shown<T: ToString>(value: Option<T>) -> String {
    value.map(|value| value.to_string()).unwrap_or_default()
}
