//! Goes through the lines of a file, in which one part may follow another.

use super::keys::{is_among, is_global_key, is_subject_key};
use super::recognition::{
    SDIAG, SINFO, announced_part, first_key, has_keys_of_its_own, included_path, is_blank, is_date,
    is_prompt, other_conf, shown_setting,
};
use super::tables::{self, Table};
use super::{Entry, Field, Part, SettingsFile, words};
use crate::Cause;

/// No more of a wrong word than this is quoted in a message.
const MOST_QUOTED_CHARACTERS: usize = 40;

pub(super) fn read(lines: &[String]) -> Result<SettingsFile, Cause> {
    let mut reader = Reader { lines, next: 0, part: None, table: None, file: Default::default() };
    while let Some(line) = lines.get(reader.next) {
        reader.next += 1;
        reader.take(line)?;
    }
    Ok(reader.file)
}

struct Reader<'a> {
    lines: &'a [String],
    /// The position of the next line, which is also the number of the current one.
    next: usize,
    /// At the top of the file and after a prompt there is none, and a title may stand there.
    part: Option<Part>,
    table: Option<Table>,
    file: SettingsFile,
}

impl Reader<'_> {
    fn take(&mut self, line: &str) -> Result<(), Cause> {
        let number = self.next as u32;
        if is_blank(line) {
            return Ok(());
        }
        if let Some(table) = Table::under(line, self.lines.get(self.next))
            .map_err(|problem| Cause::at_line(self.next, problem))?
        {
            self.begin(table.part);
            self.table = Some(table);
        } else if let Some(table) = self.table.as_mut().filter(|table| table.has_row_in(line)) {
            self.file.entries.extend(table.entry(line, number)?);
        } else if let Some(part) = announced_part(line).or_else(|| other_conf(line)) {
            self.begin(part);
        } else if let Some((key, value)) = shown_setting(line, self.part == Some(Part::ShownConfig))
        {
            self.push(Part::ShownConfig, vec![Field::new(key, value, number)]);
        } else if let Some(path) = included_path(line) {
            self.push(Part::Conf, vec![Field::new("Include", path, number)]);
        } else if let Some(key) = first_key(line) {
            self.take_keyed_line(key, line)?;
        } else if is_prompt(line) || is_date(line) {
            self.part = None;
            self.table = None;
        } else if let Some(table) = &mut self.table {
            self.file.entries.extend(table.entry(line, number)?);
        } else if !self.allows_prose(line) {
            self.take_conf_line(line)?;
        }
        Ok(())
    }

    fn begin(&mut self, part: Part) {
        self.part = Some(part);
        self.table = None;
        if !self.file.parts.contains(&part) {
            self.file.parts.push(part);
        }
    }

    fn push(&mut self, part: Part, fields: Vec<Field>) {
        self.begin(part);
        self.file.entries.push(Entry { part, fields });
    }

    /// Whether a line that sets nothing can be a title or a remark, and not a setting that lacks its `=`.
    fn allows_prose(&self, line: &str) -> bool {
        let first_word = line.split_whitespace().next().unwrap_or_default();
        let is_setting = is_global_key(first_word) || is_subject_key(first_word);
        match self.part {
            None | Some(Part::ShownConfig) => !is_setting,
            // The first line of `sdiag` is a row of stars.
            Some(part) => [SINFO, SDIAG].contains(&part) || line.starts_with("***"),
        }
    }

    fn take_keyed_line(&mut self, key: &str, line: &str) -> Result<(), Cause> {
        let is_known = || is_global_key(key) || is_subject_key(key);
        if self.part.is_some_and(has_keys_of_its_own) && !is_known() {
            return Ok(());
        }
        // Each record of `scontrol` has a key that slurm.conf lacks.
        let (part, telling_keys) = match key.to_ascii_lowercase().as_str() {
            "nodename" => (Part::ShownNodes, "CPUTot"),
            "partitionname" => (Part::ShownPartitions, "TotalCPUs TotalNodes"),
            "reservationname" => (Part::Reservations, "Nodes"),
            _ => return self.take_conf_line(line),
        };
        let is_record = |fields: &[Field]| fields.iter().any(|f| is_among(&f.key, telling_keys));
        let mut fields: Vec<Field> = shown_fields(line, self.next).collect();
        let mut end = self.next;
        if !is_record(&fields) {
            end = self.end_of_record(part);
            for index in self.next..end {
                fields.extend(shown_fields(&self.lines[index], index + 1));
            }
        }
        let is_named = fields.first().is_some_and(|first| first.is(key));
        if !is_named || (part != Part::Reservations && !is_record(&fields)) {
            return self.take_conf_line(line);
        }
        self.next = end;
        self.push(part, fields);
        Ok(())
    }

    /// The position after the last line that could continue the current line's record.
    fn end_of_record(&self, part: Part) -> usize {
        let mut is_after_gap = false;
        let continues = |line: &&String| {
            if is_blank(line) {
                is_after_gap = true;
                return true;
            }
            let is_indented = line.starts_with(char::is_whitespace) && !tables::is_header(line);
            match first_key(line) {
                // A reservation of cores lists them node by node.
                Some(key) if is_subject_key(key) => {
                    part == Part::Reservations && line.contains("CoreIDs=")
                }
                Some(_) => is_indented || !is_after_gap,
                None => is_indented,
            }
        };
        self.next + self.lines[self.next..].iter().take_while(continues).count()
    }

    /// Reads a line of slurm.conf, and those that a `\` joins to it.
    fn take_conf_line(&mut self, line: &str) -> Result<(), Cause> {
        let number = self.next;
        let mut text = without_comment(line);
        while text.ends_with('\\') {
            text.pop();
            let Some(next) = self.lines.get(self.next) else { break };
            self.next += 1;
            text.push_str(&without_comment(next));
        }
        let mut fields = Vec::new();
        for word in words(&text).map_err(|problem| Cause::at_line(number, problem))? {
            let Some(value) = word.value else {
                let quoted: String = word.key.chars().take(MOST_QUOTED_CHARACTERS).collect();
                let problem = format!(
                    "\"{quoted}\" is not of the form Key=value. A list has no spaces, and other values \
                     with spaces need quotes."
                );
                return Err(Cause::at_line(number, problem));
            };
            fields.push(Field::new(word.key, value, number as u32));
        }
        if !fields.is_empty() {
            self.push(Part::Conf, fields);
        }
        Ok(())
    }
}

/// A `#` begins a comment, unless a `\` stands before it.
fn without_comment(line: &str) -> String {
    let mut marks = line.match_indices('#').map(|(at, _)| at);
    let comment = marks.find(|&at| !line[..at].ends_with('\\')).unwrap_or(line.len());
    line[..comment].trim_end().replace("\\#", "#")
}

/// `scontrol` quotes nothing, so the words of a free text such as `OS=Linux 5.14 #1 SMP` are passed over.
fn shown_fields(line: &str, number: usize) -> impl Iterator<Item = Field> {
    let words = line.split_whitespace().take_while(|_| !line.trim_start().starts_with('#'));
    let pairs = words.filter_map(|word| word.split_once('='));
    pairs.map(move |(key, value)| Field::new(key, value.trim_matches('"'), number as u32))
}
