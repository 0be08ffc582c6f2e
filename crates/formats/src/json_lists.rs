//! Counts the items of a JSON document's lists without keeping them, so that one past a limit costs no memory.

use std::cell::Cell;
use std::fmt;

use gridloom_base::text::count;
use serde::de::{DeserializeSeed, Deserializer, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use crate::Cause;

/// A key of an object, under which there is a list or which leads to one.
pub(crate) struct Key {
    name: &'static str,
    limit: Option<Limit>,
    /// Whether the limit holds for each list under this key alone, or for all of them together.
    is_per_list: bool,
    items: Cell<u32>,
    inner: Vec<Self>,
}

#[derive(Clone, Copy)]
struct Limit {
    most: u32,
    /// What a message calls the items.
    noun: &'static str,
}

impl Key {
    pub fn object(name: &'static str, inner: impl Into<Vec<Self>>) -> Self {
        Self { name, limit: None, is_per_list: false, items: Cell::new(0), inner: inner.into() }
    }

    pub fn list(name: &'static str, most: u32, noun: &'static str) -> Self {
        Self { limit: Some(Limit { most, noun }), ..Self::object(name, []) }
    }

    pub fn list_in_each(name: &'static str, most: u32, noun: &'static str) -> Self {
        Self { is_per_list: true, ..Self::list(name, most, noun) }
    }

    /// Adds the keys to count within each object of this list.
    pub fn of(self, inner: impl Into<Vec<Self>>) -> Self {
        Self { inner: inner.into(), ..self }
    }

    fn own_limit_passed(&self) -> Option<Limit> {
        self.limit.filter(|limit| self.items.get() > limit.most)
    }

    fn any_limit_passed(&self) -> Option<Limit> {
        self.own_limit_passed().or_else(|| self.inner.iter().find_map(Self::any_limit_passed))
    }
}

/// Fails at the first item past a limit. Any other fault is left to the reader, which can say more of it.
pub(crate) fn check(json: &str, keys: impl Into<Vec<Key>>) -> Result<(), Cause> {
    let document = Key::object("", keys);
    _ = (&document).deserialize(&mut serde_json::Deserializer::from_str(json));
    match document.any_limit_passed() {
        Some(Limit { most, noun }) => Err(Cause::Malformed(format!(
            "the file has more than the limit of {} {noun}.",
            count(most)
        ))),
        None => Ok(()),
    }
}

impl<'de> DeserializeSeed<'de> for &Key {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, value: D) -> Result<(), D::Error> {
        value.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for &Key {
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object, a list or null")
    }

    fn visit_unit<E>(self) -> Result<(), E> {
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<(), A::Error> {
        while let Some(name) = map.next_key::<String>()? {
            match self.inner.iter().find(|key| key.name == name) {
                Some(key) => map.next_value_seed(key)?,
                None => _ = map.next_value::<IgnoredAny>()?,
            }
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<(), A::Error> {
        if self.is_per_list {
            self.items.set(0);
        }
        loop {
            let has_item = if self.inner.is_empty() {
                list.next_element::<IgnoredAny>()?.is_some()
            } else {
                list.next_element_seed(self)?.is_some()
            };
            if !has_item {
                return Ok(());
            }
            self.items.set(self.items.get() + 1);
            if self.own_limit_passed().is_some() {
                return Err(A::Error::custom("the list is too long"));
            }
        }
    }
}
