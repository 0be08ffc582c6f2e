//! Reads the versions that tools print, and decides which will do.

use std::fmt;

/// A version is its numbers, from the major down.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version(Vec<u32>);

impl Version {
    /// Takes the first word that is a version, with or without a leading `v`.
    pub fn find_in(text: &str) -> Option<Self> {
        text.split_whitespace().find_map(Self::parse)
    }

    fn parse(word: &str) -> Option<Self> {
        let word = word.strip_prefix('v').unwrap_or(word);
        // A suffix such as `rc1` or `+dfsg` is ignored.
        let is_suffix = |letter: char| !letter.is_ascii_digit() && letter != '.';
        let digits = word.split(is_suffix).next()?;
        let numbers: Option<_> = digits.split('.').map(|number| number.parse().ok()).collect();
        numbers.map(Self)
    }

    pub fn major(&self) -> u32 {
        self.0[0]
    }
}

impl<const N: usize> From<[u32; N]> for Version {
    fn from(numbers: [u32; N]) -> Self {
        Self(numbers.to_vec())
    }
}

impl fmt::Display for Version {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let numbers: Vec<String> = self.0.iter().map(u32::to_string).collect();
        formatter.write_str(&numbers.join("."))
    }
}

#[derive(Clone)]
pub enum Requirement {
    Any,
    AtLeast(Version),
    /// The version must begin with these numbers, so `156` accepts `156.0.8078.159`.
    Matches(Version),
}

impl Requirement {
    pub fn accepts(&self, version: &Version) -> bool {
        match self {
            Self::Any => true,
            Self::AtLeast(oldest) => version >= oldest,
            Self::Matches(start) => version.0.starts_with(&start.0),
        }
    }
}

impl fmt::Display for Requirement {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Any => write!(formatter, "in any version"),
            Self::AtLeast(oldest) => write!(formatter, "{oldest} or later"),
            Self::Matches(start) => write!(formatter, "{start}"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn reads_what_the_tools_print() {
        let cases = [
            ("v18.20.4", "18.20.4"),
            ("trunk 0.21.14", "0.21.14"),
            ("wasm-opt version 108", "108"),
            ("wasm-opt version 123 (version_123)", "123"),
            ("wasm-bindgen 0.2.92 (2a4a49362)", "0.2.92"),
            ("Python 3.14.0rc2", "3.14.0"),
            ("1.7.12\ninstalled by building from source\nbuilt with go1.25.7", "1.7.12"),
            ("Chromium 156.0.8078.159 built on Debian GNU/Linux 12 (bookworm)", "156.0.8078.159"),
            ("Google Chrome 154.0.8037.98 \r\n", "154.0.8037.98"),
            ("ChromeDriver 156.0.8078.159 (cabfd9f86d24-refs/branch-heads/8078)", "156.0.8078.159"),
        ];
        for (printed, expected) in cases {
            assert_eq!(Version::find_in(printed).unwrap().to_string(), expected);
        }
    }

    #[test]
    fn finds_no_version_in_other_text() {
        assert_eq!(Version::find_in(""), None);
        assert_eq!(Version::find_in("Python was not found; run without arguments"), None);
    }

    #[test]
    fn compares_numbers_and_not_letters() {
        let python = Requirement::AtLeast([3, 9].into());
        assert!(python.accepts(&[3, 9, 0].into()));
        assert!(python.accepts(&[3, 10, 0].into()));
        assert!(!python.accepts(&[3, 8, 18].into()));

        let bindgen = Requirement::Matches([0, 2, 13].into());
        assert!(bindgen.accepts(&[0, 2, 13].into()));
        assert!(!bindgen.accepts(&[0, 2, 130].into()));
        assert!(!bindgen.accepts(&[10, 2, 13].into()));
    }
}
