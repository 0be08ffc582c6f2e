//! Settings that take one value for all sites, or a list with one for each.

use std::str::FromStr;

use serde::{Deserialize, Deserializer, de};

use super::Value;

pub(super) fn deserialize<'de, T, D>(deserializer: D) -> Result<Vec<T>, D::Error>
where
    T: FromStr<Err = String>,
    D: Deserializer<'de>,
{
    let values = match Option::<Value>::deserialize(deserializer)? {
        Some(Value::List(values)) => values,
        one_or_none => Vec::from_iter(one_or_none),
    };
    values.iter().map(|value| value.to_string().parse().map_err(de::Error::custom)).collect()
}

#[cfg(feature = "json-schema")]
pub(super) fn schema(_: &mut schemars::SchemaGenerator) -> schemars::Schema {
    schemars::json_schema!({
        "type": ["number", "string", "array"],
        "items": { "type": ["number", "string"] },
    })
}
