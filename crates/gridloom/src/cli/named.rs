//! Parsing and help for the schema's names.

use std::ffi::OsStr;
use std::marker::PhantomData;

use clap::builder::{PossibleValue, TypedValueParser};
use gridloom_schema::Named;

#[derive(Clone)]
pub struct ByName<T>(PhantomData<T>);

pub fn by_name<T>() -> ByName<T> {
    ByName(PhantomData)
}

impl<T: Named + Send + Sync> TypedValueParser for ByName<T> {
    type Value = T;

    fn parse_ref(
        &self,
        command: &clap::Command,
        flag: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<T, clap::Error> {
        T::parse.parse_ref(command, flag, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(
            T::ALL.iter().map(|choice| PossibleValue::new(choice.name()).help(choice.summary())),
        ))
    }
}

pub fn names(items: &[impl ToString]) -> Vec<String> {
    items.iter().map(ToString::to_string).collect()
}

/// A section of help text.
pub fn listing<T: Named>(heading: &str) -> String {
    let line = |choice: &T| format!("  {:<17}{}\n", choice.name(), choice.summary());
    format!("{heading}:\n{}", T::ALL.iter().map(line).collect::<String>())
}
