//! Standard output and standard error. Nothing else in the command line prints.

use std::io::{self, ErrorKind, Write};

use anyhow::{Context, Result};
use gridloom_schema::report::Warning;

/// Prints to standard output.
pub fn print(text: &str) -> Result<()> {
    let written = io::stdout().lock().write_all(without_escape_codes(text).as_bytes());
    unless_reader_left(written).context("cannot write to standard output")
}

/// Prints a line to standard error.
pub fn note(line: &str) {
    // A closed or full standard error is no reason to lose a run's results.
    let _ = writeln!(io::stderr().lock(), "{}", without_escape_codes(line));
}

pub fn warn(message: &str) {
    note(&format!("warning: {message}"));
}

pub fn warn_of_all(warnings: &[Warning]) {
    for warning in warnings {
        warn(&warning.message);
    }
}

/// A reader such as `head` closes its pipe when it has all that it wants, which is no failure.
pub fn unless_reader_left(written: io::Result<()>) -> io::Result<()> {
    match written {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        other => other,
    }
}

/// Spells out every control character but the line end, as a name in a log could steer the terminal.
/// The spelling is JSON's own, so JSON keeps its meaning.
pub fn without_escape_codes(text: &str) -> String {
    let mut safe = String::with_capacity(text.len());
    for letter in text.chars() {
        if letter.is_control() && letter != '\n' {
            safe += &format!("\\u{:04x}", u32::from(letter));
        } else {
            safe.push(letter);
        }
    }
    safe
}
