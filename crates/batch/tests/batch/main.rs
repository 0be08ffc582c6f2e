mod generators;
mod metrics;
mod policies;
mod twin;
mod validator;
