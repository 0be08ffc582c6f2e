//! The engine, against cases worked by hand, a plain twin and a validator.

mod by_hand;
mod forecast;
mod twin;
