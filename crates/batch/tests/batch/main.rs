mod generators;
mod metrics;
mod operators;
mod optimisers;
mod policies;
mod twin;
mod validator;
