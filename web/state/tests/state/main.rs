//! Drives the reducer as the page does, in a browser that is only a model.

mod browser;
mod clusters;
mod files;
mod logs;
mod policies;
mod random;
mod stored;
mod typing;
