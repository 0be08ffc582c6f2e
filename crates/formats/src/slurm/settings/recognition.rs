//! Tells what kind of line a line of settings is. Every test ignores letter case.

use super::keys::{is_among, is_global_key, is_subject_key};
use super::{Part, tables};
use crate::trace::table;

/// Settings begin within this many lines of a file, not counting comments and empty lines.
const MOST_TITLE_LINES: usize = 10;
/// `scontrol show config` pads its keys to this width.
const SHOWN_KEY_WIDTH: usize = 24;

pub(super) const SINFO: Part = Part::Unused("sinfo (not needed)");
pub(super) const SDIAG: Part = Part::Unused("sdiag (not needed)");
const GRES: Part = Part::Unused("gres.conf (not needed)");
const TOPOLOGY: Part = Part::Unused("topology.conf (not used)");
const CGROUP: Part = Part::Unused("cgroup.conf (not needed)");

/// Whether a file that begins with these lines holds settings.
pub(crate) fn are_settings<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let mut first_lines = lines.take(MOST_TITLE_LINES).take_while(|line| !is_job_header(line));
    first_lines.any(|line| {
        let key = first_key(line);
        key.is_some_and(|key| is_global_key(key) || is_subject_key(key))
            || included_path(line).is_some()
            || announced_part(line).is_some()
            || other_conf(line).is_some()
            || tables::is_header(line)
    })
}

fn is_job_header(line: &str) -> bool {
    !line.contains('=') && !tables::is_header(line) && table::header(line).is_some()
}

/// A line is blank if it has nothing but a comment, a fence of Markdown, or a spreadsheet's separators.
pub(super) fn is_blank(line: &str) -> bool {
    let text = line.trim_start_matches(|c: char| c.is_whitespace() || "|,;".contains(c));
    matches!(text, "" | "sep=;" | "sep=," | "sep=|" | "sep=\t")
        || line.trim_start().starts_with(['#', '`'])
}

/// The word before a line's first `=`, if there is only one.
pub(super) fn first_key(line: &str) -> Option<&str> {
    let key = line.split_once('=')?.0.trim();
    let is_word = key.chars().all(|c| c.is_ascii_alphanumeric() || "_[]".contains(c));
    (is_word && !key.is_empty()).then_some(key)
}

pub(super) fn included_path(line: &str) -> Option<&str> {
    let (word, path) = line.trim().split_once(char::is_whitespace)?;
    let path = path.split('#').next()?.trim().trim_matches('"');
    (word.eq_ignore_ascii_case("Include") && !path.contains(char::is_whitespace)).then_some(path)
}

/// The part that begins with this line, where the line itself holds no setting.
pub(super) fn announced_part(line: &str) -> Option<Part> {
    let line = line.trim();
    let begins = |text: &str| line.get(..text.len()).is_some_and(|s| s.eq_ignore_ascii_case(text));
    let has =
        |heading: &str| line.split_whitespace().any(|word| word.eq_ignore_ascii_case(heading));
    if begins("Configuration data as of") {
        Some(Part::ShownConfig)
    } else if begins("No reservations in the system") {
        Some(Part::Reservations)
    } else if begins("sdiag output at") {
        Some(SDIAG)
    } else if begins("NODELIST ") && has("NODES") && has("STATE") && has("PARTITION")
        || begins("PARTITION ") && has("AVAIL") && has("NODELIST")
    {
        Some(SINFO)
    } else {
        None
    }
}

/// The file beside slurm.conf that this line belongs in.
pub(super) fn other_conf(line: &str) -> Option<Part> {
    const CGROUP_KEYS: &str = "CgroupPlugin CgroupAutomount CgroupMountpoint ConstrainCores ConstrainDevices \
        ConstrainRAMSpace ConstrainSwapSpace";
    let key = first_key(line)?;
    let has = |keys: &str| line.split_whitespace().filter_map(first_key).any(|k| is_among(k, keys));
    if is_among(key, "SwitchName BlockName BlockSizes") {
        Some(TOPOLOGY)
    } else if is_among(key, CGROUP_KEYS) {
        Some(CGROUP)
    } else if is_among(key, "AutoDetect")
        || is_among(key, "NodeName") && has("Name AutoDetect")
        || is_among(key, "Name") && has("File Count Type Flags MultipleFiles")
    {
        Some(GRES)
    } else {
        None
    }
}

/// Whether the lines that follow in this part are passed over, whatever their keys.
pub(super) fn has_keys_of_its_own(part: Part) -> bool {
    part == CGROUP
}

/// Splits a line such as `KillWait                = 30 sec`. Without `is_expected`, the key must be padded.
pub(super) fn shown_setting(line: &str, is_expected: bool) -> Option<(&str, &str)> {
    let key = first_key(line).filter(|key| !is_subject_key(key))?;
    let (before, value) = line.split_once('=')?;
    let is_shown = before.ends_with(' ') && (is_expected || before.len() >= SHOWN_KEY_WIDTH);
    // A key that may be given several times is numbered, as in `Prolog[0]`.
    is_shown.then(|| (key.split('[').next().unwrap_or(key), value.trim()))
}

/// Whether a line is a shell's prompt, with any command, or the name that `head` and `tail` put above a file.
pub(super) fn is_prompt(line: &str) -> bool {
    let line = line.trim();
    let before_any_value = line.split('=').next().unwrap_or_default();
    let is_mark = |word: &str| word.ends_with(['$', '#', '%', '>']);
    let mut words = before_any_value.split_whitespace();
    let begins_with_key = words.clone().next().is_some_and(is_global_key);
    line.starts_with("==> ") || (!begins_with_key && words.any(is_mark))
}

/// Whether a line is the date that `sinfo -l` prints first, such as `Sun Jan 04 23:52:56 2026`.
pub(super) fn is_date(line: &str) -> bool {
    !line.contains('=') && table::dates::parse(line.trim(), None).is_ok()
}
