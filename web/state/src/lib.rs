//! The state of the page.

mod intake;
mod lesson;
mod view;

pub use lesson::Lesson;
pub use view::View;
