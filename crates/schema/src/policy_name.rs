//! The name of a local policy: a built-in one, or one that a scenario defines.

use std::fmt;
use std::str::FromStr;

use gridloom_base::named::folded;

use crate::{LocalPolicy, Named};

pub const MAX_NAME_BYTES: usize = 40;

/// A name of the user's choice. It is held in place, so that a strategy can be copied.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct OwnName {
    bytes: [u8; MAX_NAME_BYTES],
    length: u8,
}

impl OwnName {
    pub fn as_str(&self) -> &str {
        str::from_utf8(&self.bytes[..self.length.into()]).expect("a name is made from text")
    }

    /// Reads a strategy that names no built-in broker. One that is given as code may stand before `EASY++`, whose
    /// signs are in no other name.
    pub(crate) fn of_strategy(text: &str) -> Option<Self> {
        let text = text.trim();
        let (_, local) = text.rsplit_once('-')?;
        let plain =
            if LocalPolicy::find(local).is_some() { text.trim_end_matches('+') } else { text };
        let mut name: Self = plain.parse().ok()?;
        name.bytes.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
        name.length = text.len() as u8;
        Some(name)
    }

    /// Ignores letter case, hyphens and underscores, as the built-in names do.
    pub fn matches(&self, other: &str) -> bool {
        folded(self.as_str()) == folded(other)
    }
}

impl FromStr for OwnName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let name = text.trim();
        let is_allowed = |character: char| character.is_alphanumeric() || "_-".contains(character);
        if !name.starts_with(char::is_alphabetic) || !name.chars().all(is_allowed) {
            return Err(
                "A policy's name begins with a letter, and has only letters, digits, _ and -."
                    .into(),
            );
        }
        if name.len() > MAX_NAME_BYTES {
            return Err(format!("A policy's name has at most {MAX_NAME_BYTES} characters."));
        }
        let mut bytes = [0; MAX_NAME_BYTES];
        bytes[..name.len()].copy_from_slice(name.as_bytes());
        Ok(Self { bytes, length: name.len() as u8 })
    }
}

impl fmt::Display for OwnName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.as_str())
    }
}

impl fmt::Debug for OwnName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum PolicyName {
    BuiltIn(LocalPolicy),
    /// Only the scenario can say whether this name is defined.
    Own(OwnName),
}

impl PolicyName {
    pub fn own(self) -> Option<OwnName> {
        match self {
            Self::BuiltIn(_) => None,
            Self::Own(name) => Some(name),
        }
    }
}

impl From<LocalPolicy> for PolicyName {
    fn from(policy: LocalPolicy) -> Self {
        Self::BuiltIn(policy)
    }
}

impl From<OwnName> for PolicyName {
    fn from(name: OwnName) -> Self {
        Self::Own(name)
    }
}

impl PartialEq<LocalPolicy> for PolicyName {
    fn eq(&self, other: &LocalPolicy) -> bool {
        *self == Self::BuiltIn(*other)
    }
}

impl FromStr for PolicyName {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match LocalPolicy::parse(text) {
            Ok(policy) => Ok(Self::BuiltIn(policy)),
            Err(unknown) => text.parse().map(Self::Own).map_err(|_| unknown),
        }
    }
}

impl fmt::Display for PolicyName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::BuiltIn(policy) => policy.fmt(f),
            Self::Own(name) => name.fmt(f),
        }
    }
}

serde_as_text!(PolicyName);
