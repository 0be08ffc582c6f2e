//! The value of a setting, whatever its type.

use gridloom_schema::scenario::Value as Setting;

use super::Error;

/// What [`Scenario::with_setting`](crate::Scenario::with_setting) takes. It is made from a flag, a number or text,
/// from an array or a vector of those, or by [`Value::table`].
#[derive(Clone, Debug, PartialEq)]
pub struct Value(Setting);

impl Value {
    /// Values by their keys.
    ///
    /// ```
    /// use gridloom::{Scenario, Value};
    ///
    /// let site = Value::table([("name", Value::from("North")), ("processors", 64.into())]);
    /// let scenario = Scenario::new().with_setting("grid.sites", [site])?;
    /// assert!(scenario.to_toml()?.contains("name = \"North\""));
    /// # Ok::<(), gridloom::Error>(())
    /// ```
    pub fn table(entries: impl IntoIterator<Item = (impl Into<String>, impl Into<Self>)>) -> Self {
        let entries = entries.into_iter().map(|(key, value)| (key.into(), value.into().0));
        Self(Setting::Table(entries.collect()))
    }

    /// Reads any JSON. `null` takes a setting away, and in a table leaves its key out.
    pub fn from_json(text: &str) -> Result<Self, Error> {
        match serde_json::from_str(text) {
            Ok(tree) => Ok(Self::of_json(tree)),
            Err(cause) => Err(Error::of_settings(format!("The value is not JSON: {cause}."))),
        }
    }

    /// The value as JSON, which [`Value::from_json`] reads.
    pub fn to_json(&self) -> String {
        serde_json::json!(self.0).to_string()
    }

    fn of_json(tree: serde_json::Value) -> Self {
        use serde_json::Value as Json;
        match tree {
            Json::Null => "none".into(),
            Json::Bool(flag) => flag.into(),
            Json::Number(number) => number.as_f64().unwrap_or(f64::NAN).into(),
            Json::String(text) => text.into(),
            Json::Array(items) => Vec::from_iter(items.into_iter().map(Self::of_json)).into(),
            Json::Object(entries) => {
                let given = entries.into_iter().filter(|(_, value)| !value.is_null());
                Self::table(given.map(|(key, value)| (key, Self::of_json(value))))
            }
        }
    }

    /// Settings pass through JSON, in which a number that is not finite would become no value at all.
    pub(super) fn checked(self, key: &str) -> Result<Setting, Error> {
        if is_finite(&self.0) {
            return Ok(self.0);
        }
        Err(Error::of_settings(format!("{key} cannot be {}: numbers must be finite.", self.0)))
    }
}

fn is_finite(setting: &Setting) -> bool {
    match setting {
        Setting::Number(number) => number.is_finite(),
        Setting::List(items) => items.iter().all(is_finite),
        Setting::Table(entries) => entries.values().all(is_finite),
        Setting::Flag(_) | Setting::Whole(_) | Setting::Text(_) => true,
    }
}

impl From<bool> for Value {
    fn from(flag: bool) -> Self {
        Self(Setting::Flag(flag))
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self(Setting::of_number(number))
    }
}

/// No setting takes a whole number that is too large for an `f64` to hold exactly.
macro_rules! from_whole_numbers {
    ($($whole:ty),*) => {$(
        impl From<$whole> for Value {
            fn from(whole: $whole) -> Self {
                (whole as f64).into()
            }
        }
    )*};
}

from_whole_numbers!(i32, i64, u32, u64, usize);

impl From<String> for Value {
    fn from(text: String) -> Self {
        Self(Setting::Text(text))
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl<T: Into<Self>> From<Vec<T>> for Value {
    fn from(items: Vec<T>) -> Self {
        Self(Setting::List(items.into_iter().map(|item| item.into().0).collect()))
    }
}

impl<T: Into<Self>, const N: usize> From<[T; N]> for Value {
    fn from(items: [T; N]) -> Self {
        Vec::from(items).into()
    }
}
