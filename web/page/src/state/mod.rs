//! What the user has set.

mod app_state;
mod view_state;

pub use app_state::{AppAction, AppState};
pub use gridloom_page_state::{Lesson, View};
pub use view_state::{Action, Input, ViewState};
