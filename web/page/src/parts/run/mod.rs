//! Keeps a result in step with the settings.

mod active_run;
mod answer;
mod last_search;
mod runner;
mod shown;
mod side;

pub use answer::{Answer, use_answer};
pub use runner::{Interruption, Run, use_run};
pub use shown::{Shown, ShownGrid, use_grid};
pub use side::SideRun;
