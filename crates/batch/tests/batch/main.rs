//! The grid's engine, against hand calculations, closed forms and its plain twins.

mod federation;
mod generators;
mod limits;
mod metrics;
mod operators;
mod optimisers;
mod outages;
mod own_policies;
mod parts;
mod policies;
mod speeds;
mod story;
mod twin;
mod validator;
