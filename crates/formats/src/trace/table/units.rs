//! The unit of the bare numbers in a column.

use gridloom_schema::Span;

use super::fields::Kind;
use crate::table::Column;
use crate::trace::amounts::mib_per_unit;

#[derive(Clone, Debug, PartialEq)]
pub(super) struct Unit {
    pub name: String,
    /// What a bare number is multiplied by, to give seconds, MiB or a count. An unknown unit has none.
    pub factor: Option<f64>,
    /// Whether the heading or the user named the unit.
    pub is_stated: bool,
}

/// The headings of these columns settle their units.
const IMPLIED: [(&str, &str); 6] = [
    ("timelimitraw", "min"),
    ("cpumilli", "thousandths"),
    ("gpumilli", "thousandths"),
    ("memorygb", "GiB"),
    ("memorygib", "GiB"),
    ("memgb", "GiB"),
];

/// Each is a unit of Unix times, with the least number that is taken to be in it. That is in 1985, as for seconds.
const UNIX_UNITS: [(&str, f64, f64); 3] =
    [("ns", 1e-9, 5e17), ("us", 1e-6, 5e14), ("ms", 1e-3, 5e11)];

/// The unit of a Unix time that is too large to be in seconds.
pub(super) fn unix_unit(value: f64) -> Option<&'static str> {
    UNIX_UNITS.into_iter().find(|&(_, _, least)| value >= least).map(|(name, ..)| name)
}

pub(crate) fn seconds_per_unix_unit(value: f64) -> f64 {
    unix_unit(value).and_then(seconds_per_unit).unwrap_or(1.0)
}

fn seconds_per_unit(unit: &str) -> Option<f64> {
    if let Some((_, seconds, _)) = UNIX_UNITS.into_iter().find(|&(name, ..)| name == unit) {
        return Some(seconds);
    }
    match unit {
        "secs" => Some(1.0),
        "mins" => Some(60.0),
        "hrs" => Some(3_600.0),
        unit if unit.chars().all(char::is_alphabetic) => {
            format!("1{unit}").parse().map(Span::secs).ok()
        }
        _ => None,
    }
}

impl Unit {
    pub fn of(column: &Column, kind: Kind) -> Self {
        let implied = IMPLIED.into_iter().find(|&(name, _)| name == column.name);
        match (column.unit.as_str(), implied) {
            ("", Some((_, unit))) => Self::named(unit, kind),
            ("", None) if column.heading.starts_with('%') => Self::named("percent", kind),
            ("", None) => Self::usual(kind),
            // A count has no unit to get wrong, so a remark such as `(total)` does no harm.
            (unit, _) if kind == Kind::Count && Self::named(unit, kind).factor.is_none() => {
                Self::usual(kind)
            }
            (unit, _) => Self::named(unit, kind),
        }
    }

    fn usual(kind: Kind) -> Self {
        let name = match kind {
            Kind::Instant | Kind::Duration => "s",
            Kind::Memory => "MiB",
            Kind::Count | Kind::Label | Kind::Other => "",
        };
        Self { name: name.into(), factor: Some(1.0), is_stated: false }
    }

    pub fn named(name: &str, kind: Kind) -> Self {
        let factor = match (kind, name.to_lowercase().as_str()) {
            (Kind::Instant | Kind::Duration, name) => seconds_per_unit(name),
            (Kind::Memory, name) => mib_per_unit(name),
            (Kind::Count, "thousandths" | "milli" | "millicores") => Some(0.001),
            (Kind::Count, "percent") => Some(0.01),
            (Kind::Count | Kind::Label | Kind::Other, _) => None,
        };
        Self { name: name.into(), factor, is_stated: true }
    }

    /// Says which units a field of this kind takes.
    pub fn choices(kind: Kind) -> &'static str {
        match kind {
            Kind::Instant | Kind::Duration => "is not one of ns, us, ms, s, min, h and d",
            Kind::Memory => "is not one of B, KiB, MiB, GiB and TiB",
            Kind::Count => "is neither thousandths nor percent",
            Kind::Label | Kind::Other => "has no meaning there",
        }
    }
}
