//! Lists of nodes as Slurm writes them, such as `c[01-03,07],gpu2`.

use gridloom_schema::limits::MAX_NAMED_NODES;

#[derive(Debug, PartialEq, Eq)]
pub struct Host {
    pub name: String,
    /// The job's processors there, if the list gives them after a `*`.
    pub processors: Option<u32>,
}

/// Gives `None` for a list that is malformed, or that names too many nodes.
pub fn expand(list: &str) -> Option<Vec<Host>> {
    let mut hosts = Vec::new();
    for item in items(list) {
        let (pattern, processors) = match item.rsplit_once('*') {
            Some((pattern, count)) => (pattern, Some(count.parse().ok()?)),
            None => (item, None),
        };
        for name in names(pattern, MAX_NAMED_NODES - hosts.len())? {
            hosts.push(Host { name, processors });
        }
    }
    Some(hosts)
}

/// Splits a list at the commas that are outside brackets.
fn items(list: &str) -> impl Iterator<Item = &str> {
    let mut is_in_brackets = false;
    let parts = list.split(move |character| {
        match character {
            '[' => is_in_brackets = true,
            ']' => is_in_brackets = false,
            _ => {}
        }
        character == ',' && !is_in_brackets
    });
    parts.map(str::trim).filter(|item| !item.is_empty())
}

/// Expands a pattern such as `r[1-2]n[01-04]` into at most `room` names.
fn names(pattern: &str, room: usize) -> Option<Vec<String>> {
    let mut names = vec![String::new()];
    let mut rest = pattern;
    while let Some((text, bracketed)) = rest.split_once('[') {
        let (ranges, after) = bracketed.split_once(']')?;
        let numbers = numbers(ranges, room / names.len())?;
        let mut longer = Vec::with_capacity(names.len() * numbers.len());
        for name in &names {
            longer.extend(numbers.iter().map(|number| format!("{name}{text}{number}")));
        }
        names = longer;
        rest = after;
    }
    for name in &mut names {
        name.push_str(rest);
    }
    (names.len() <= room).then_some(names)
}

/// Expands ranges such as `01-03,07` into at most `room` numbers, which keep their leading zeros.
fn numbers(ranges: &str, room: usize) -> Option<Vec<String>> {
    let mut numbers = Vec::new();
    for range in ranges.split(',') {
        let (first_text, last_text) = range.split_once('-').unwrap_or((range, range));
        let first: u32 = first_text.parse().ok()?;
        let last: u32 = last_text.parse().ok()?;
        if last < first || (last - first) as usize >= room - numbers.len() {
            return None;
        }
        let digits = first_text.len().min(MOST_DIGITS);
        numbers.extend((first..=last).map(|number| format!("{number:0digits$}")));
    }
    Some(numbers)
}

/// No node's number has more digits, and this keeps a long run of zeros from being repeated in every name.
const MOST_DIGITS: usize = 16;

/// Orders names as a person would, so that `c9` comes before `c10`.
pub fn natural_key(name: &str) -> Vec<(usize, &[u8])> {
    let runs = name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| (if run[0].is_ascii_digit() { run.len() } else { 0 }, run)).collect()
}

/// Writes names as a list in which those that differ only in their last numbers share brackets.
pub fn compress<'a>(names: impl IntoIterator<Item = &'a str>) -> String {
    let mut names: Vec<&str> = names.into_iter().collect();
    names.sort_by_cached_key(|&name| natural_key(name));
    names.dedup();
    let split: Vec<(&str, &str)> = names.into_iter().map(split_number).collect();
    let share_brackets = |a: &(&str, &str), b: &(&str, &str)| a.0 == b.0 && !a.1.is_empty();
    let item = |group: &[(&str, &str)]| match group {
        [(prefix, number)] => format!("{prefix}{number}"),
        _ => format!("{}[{}]", group[0].0, ranges(group.iter().map(|(_, number)| *number))),
    };
    split.chunk_by(share_brackets).map(item).collect::<Vec<_>>().join(",")
}

/// Parts a name from the number at its end. One that brackets cannot hold stays with the name.
fn split_number(name: &str) -> (&str, &str) {
    let prefix = name.trim_end_matches(|c: char| c.is_ascii_digit());
    let number = &name[prefix.len()..];
    if number.len() <= MOST_DIGITS && number.parse::<u32>().is_ok() {
        (prefix, number)
    } else {
        (name, "")
    }
}

/// Writes ascending numbers as ranges such as `01-03,07`.
fn ranges<'a>(numbers: impl Iterator<Item = &'a str>) -> String {
    let mut ranges: Vec<(&str, &str)> = Vec::new();
    for number in numbers {
        let continues = |first: &str, last: &str| {
            let digits = first.len();
            last.parse::<u64>().is_ok_and(|last| format!("{:0digits$}", last + 1) == number)
        };
        match ranges.last_mut() {
            Some((first, last)) if continues(first, last) => *last = number,
            _ => ranges.push((number, number)),
        }
    }
    let text = |(first, last): (&str, &str)| {
        if first == last { first.into() } else { format!("{first}-{last}") }
    };
    ranges.into_iter().map(text).collect::<Vec<String>>().join(",")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn expanded(list: &str) -> Option<String> {
        let names: Vec<String> = expand(list)?.into_iter().map(|host| host.name).collect();
        Some(names.join(" "))
    }

    #[test]
    fn lists_expand_as_in_scontrol_show_hostnames() {
        assert_eq!(expanded("c[08-10,12],gpu2").unwrap(), "c08 c09 c10 c12 gpu2");
        assert_eq!(expanded("r[1-2]n[9-10].ib").unwrap(), "r1n9.ib r1n10.ib r2n9.ib r2n10.ib");
        assert_eq!(expand("a*4").unwrap(), [Host { name: "a".into(), processors: Some(4) }]);
    }

    #[test]
    fn names_compress_as_in_scontrol_show_hostlistsorted() {
        let compressed = |names: &str| compress(names.split(' '));
        assert_eq!(compressed("n10 n9 g1 n11 n7 n9 login"), "g1,login,n[7,9-11]");
        assert_eq!(compressed("c08 c09 c10 c1 c r1n1 r1n2 r2n1"), "c,c[1,08-10],r1n[1-2],r2n1");
    }

    #[test]
    fn a_malformed_or_endless_list_names_no_node() {
        for list in ["c[1-", "c[3-1]", "c[]", "c[a-b]", "c*x", "c[0-4000000000]", "c[1-999][1-999]"]
        {
            assert_eq!(expanded(list), None, "{list}");
        }
    }

    #[test]
    fn numbers_in_names_are_ordered_by_their_values() {
        let mut names = ["g1", "c10", "c9"];
        names.sort_by_key(|name| natural_key(name));
        assert_eq!(names, ["c9", "c10", "g1"]);
    }
}
