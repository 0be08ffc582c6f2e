//! The state of Gridloom's page, as a plain reducer that knows nothing of the browser.
//!
//! [`State::apply`] takes an [`Action`] and says how the browser's history is to follow. The rules:
//!
//! - One edit is one step of the history, however many keys it took.
//! - Text that cannot be read leaves the value as it was before the edit, and no result counts as current.
//! - Work that the user made stays in [`Kept`] until they edit it further, undo it or forget it.
//! - Whatever a new file resets or inherits is said in a [`Notice`], which can undo it.

mod action;
mod aspects;
mod charted;
pub mod corrections;
mod files;
mod intake;
mod kept;
mod lesson;
mod notice;
pub mod policies;
mod state;
mod view;
mod view_state;
mod work;

pub use action::{Action, Destination, Edit, Ending, FieldId, History};
pub use charted::Charted;
pub use files::{FileInfo, Files};
pub use kept::{KEPT_VERSION, Kept};
pub use lesson::Lesson;
pub use notice::Notice;
pub use state::State;
pub use view::View;
pub use view_state::{Draft, ViewState};
pub use work::{Input, Kills, Work};
