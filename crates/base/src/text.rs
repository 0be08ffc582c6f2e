//! Numbers as people read them, the same in the page, the terminal and charts.

use std::str::FromStr;

use serde::{Deserialize, Deserializer, de};

/// Writes `1234567` as `1,234,567`.
pub fn count(value: impl Into<u64>) -> String {
    let digits = value.into().to_string();
    let mut grouped = String::new();
    for (position, digit) in digits.chars().enumerate() {
        if position > 0 && (digits.len() - position).is_multiple_of(3) {
            grouped.push(',');
        }
        grouped.push(digit);
    }
    grouped
}

/// Writes a figure that is held as a float as [`count`] does, after rounding it.
pub fn whole(value: f64) -> String {
    count(value.round() as u64)
}

/// Writes a count with its noun, as in `1 job` or `2,000 jobs`.
pub fn counted(value: impl Into<u64>, noun: &str) -> String {
    let value = value.into();
    format!("{} {noun}{}", count(value), if value == 1 { "" } else { "s" })
}

/// Writes a number with about three significant digits.
pub fn number(value: f64) -> String {
    match value.abs() {
        100.0.. => {
            let sign = if value < 0.0 { "-" } else { "" };
            format!("{sign}{}", whole(value.abs()))
        }
        10.0.. => format!("{value:.1}"),
        0.1.. | 0.0 => format!("{value:.2}"),
        _ => format!("{value:.4}"),
    }
}

/// Writes a share of 1 as a percentage. A share that is neither none nor all never reads as 0% or 100%.
pub fn percent(share: f64) -> String {
    match share {
        _ if share > 0.0 && share < 0.0005 => "<0.1%".into(),
        0.9995..1.0 => ">99.9%".into(),
        10.0.. => format!("{}%", number(share * 100.0)),
        _ => format!("{:.1}%", share * 100.0),
    }
}

/// Writes a duration in its two largest units, as in `1 h 54 min`.
pub fn duration(seconds: f64) -> String {
    let in_units = |small_seconds: f64, per_large: u64, large_name: &str, small_name: &str| {
        let total = (seconds / small_seconds).round() as u64;
        let large = count(total / per_large);
        match total % per_large {
            0 => format!("{large} {large_name}"),
            small => format!("{large} {large_name} {small} {small_name}"),
        }
    };
    // Each range starts where the one below it would round up to a day, an hour or a minute.
    match seconds {
        86_370.0.. => in_units(3_600.0, 24, "d", "h"),
        3_599.5.. => in_units(60.0, 60, "h", "min"),
        59.95.. => in_units(1.0, 60, "min", "s"),
        1.0.. => format!("{} s", (seconds * 10.0).round() / 10.0),
        _ => format!("{} s", (seconds * 1000.0).round() / 1000.0),
    }
}

/// Writes a duration with every unit that is not zero, as in `2 d 3 h 5.25 s`.
pub fn exact_duration(seconds: f64) -> String {
    let mut millis = (seconds * 1000.0).round() as u64;
    let mut parts = Vec::new();
    for (size, name) in [(86_400_000, "d"), (3_600_000, "h"), (60_000, "min")] {
        if millis >= size {
            parts.push(format!("{} {name}", count(millis / size)));
            millis %= size;
        }
    }
    if millis > 0 || parts.is_empty() {
        parts.push(format!("{} s", millis as f64 / 1000.0));
    }
    parts.join(" ")
}

/// A sentence that offers the nearest of `names`, with a space before it. It is empty if none is near.
pub fn did_you_mean<'a>(typed: &str, names: impl Iterator<Item = &'a str>) -> String {
    let typed: String = typed.to_lowercase().chars().take(100).collect();
    let distance = |name: &str| strsim::damerau_levenshtein(&name.to_lowercase(), &typed);
    let most_edits = usize::max(2, typed.len() / 2);
    // A slip is seldom in the first letter, so that settles a tie.
    let begins_otherwise = |name: &str| name.to_lowercase().chars().next() != typed.chars().next();
    match names.min_by_key(|name| (distance(name), begins_otherwise(name))) {
        Some(name) if distance(name) <= most_edits => format!(" Did you mean {name}?"),
        _ => String::new(),
    }
}

pub fn parse_number(text: &str) -> Result<f64, String> {
    let hint = if text.contains(',') { " Use a point for decimals, and no commas." } else { "" };
    let number = text.trim().parse::<f64>().ok().filter(|number| number.is_finite());
    number.ok_or_else(|| format!("\"{text}\" is not a number.{hint}"))
}

/// Refuses a list of numbers in which a comma could as well separate thousands, as that of `5,500, 7,500` could.
pub fn refuse_thousands(list: &str) -> Result<(), String> {
    for word in list.split_whitespace() {
        let word = word.trim_end_matches(',');
        let Some((first, rest)) = word.split_once(',') else { continue };
        let digits = |text: &str| text.bytes().take_while(u8::is_ascii_digit).count();
        let is_first_group = (1..=3).contains(&first.len()) && digits(first) == first.len();
        if is_first_group && rest.split(',').all(|group| digits(group) == 3) {
            let whole = word.replace(',', "");
            let apart = word.replace(',', ", ");
            return Err(format!(
                "\"{word}\" could be one number or several. Write {whole} or {apart}."
            ));
        }
    }
    Ok(())
}

pub fn parse_whole<T: FromStr>(text: &str) -> Result<T, String> {
    let digits = text.trim();
    digits.parse().map_err(|_| match digits {
        "" => "Enter a whole number.".into(),
        _ if digits.bytes().all(|byte| byte.is_ascii_digit()) => format!("{digits} is too large."),
        _ => format!("\"{text}\" is not a whole number. Use digits only."),
    })
}

/// Deserializes a setting that a file may give with or without quotes.
pub fn from_number_or_text<'de, T: FromStr<Err = String>, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<T, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a number, or text in quotes")]
    enum Written {
        Number(f64),
        Text(String),
    }
    let text = match Written::deserialize(deserializer)? {
        Written::Number(number) => number.to_string(),
        Written::Text(text) => text,
    };
    text.parse().map_err(de::Error::custom)
}

/// Writes a probability with enough digits to tell it from 0 and from 1.
pub fn chance(chance: f64) -> String {
    if chance > 0.0 && chance < 0.001 {
        return format!("{chance:.1e}");
    }
    let mut leading_nines = 0;
    let mut shortfall = 1.0 - chance;
    while shortfall > 0.0 && shortfall < 0.1 {
        leading_nines += 1;
        shortfall *= 10.0;
    }
    let decimals = usize::max(3, leading_nines + 2);
    format!("{chance:.decimals$}")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn durations_round_without_showing_sixty() {
        let shown = [0.0, 2.5, 59.96, 125.0, 3_599.7, 6_848.0, 86_399.0, 353_639.0].map(duration);
        assert_eq!(
            shown,
            ["0 s", "2.5 s", "1 min", "2 min 5 s", "1 h", "1 h 54 min", "1 d", "4 d 2 h"]
        );
        assert_eq!(exact_duration(183_605.25), "2 d 3 h 5.25 s");
    }

    #[test]
    fn small_shares_do_not_vanish() {
        assert_eq!(
            [0.0, 1e-9, 0.2, 0.99999, 1.0].map(percent),
            ["0.0%", "<0.1%", "20.0%", ">99.9%", "100.0%"]
        );
    }

    #[test]
    fn a_list_is_refused_only_if_a_comma_could_separate_thousands() {
        for list in ["5,500, 7,500", "1,000,000", "20, 1,500.5", "1,500s"] {
            assert!(refuse_thousands(list).is_err(), "{list}");
        }
        for list in ["5500, 7500", "5, 500", "2,1,3", "1000,200", "10,200,30", "0.5,100"] {
            assert_eq!(refuse_thousands(list), Ok(()), "{list}");
        }
    }

    #[test]
    fn numbers_are_grouped() {
        assert_eq!([1_234_567.0, 12.34, 1.234].map(number), ["1,234,567", "12.3", "1.23"]);
    }
}
