//! Cuts a line such as `NodeName=n1 Reason="bad disk"` into its keys and values.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Word<'a> {
    pub key: &'a str,
    /// A word without `=` has none. Quotes around a value are taken off.
    pub value: Option<&'a str>,
}

/// Spaces may stand around a `=`. The error is a sentence on what is wrong.
pub fn words(line: &str) -> Result<Vec<Word<'_>>, String> {
    let mut words = Vec::new();
    let mut rest = line.trim_start();
    while !rest.is_empty() {
        let key_end = rest.find(|c: char| c == '=' || c.is_whitespace()).unwrap_or(rest.len());
        let (key, after_key) = rest.split_at(key_end);
        if key.is_empty() {
            return Err("a \"=\" has no key before it.".into());
        }
        let (value, after) = match after_key.trim_start().strip_prefix('=') {
            Some(after_sign) => {
                let is_spaced = !after_key.starts_with('=');
                let (value, after) = split_value(after_sign, is_spaced)?;
                (Some(value), after)
            }
            None => (None, after_key),
        };
        words.push(Word { key, value });
        rest = after.trim_start();
    }
    Ok(words)
}

/// Parts the value after a `=` from the rest of the line. `is_spaced` says that a space stood before the `=`.
fn split_value(after_sign: &str, is_spaced: bool) -> Result<(&str, &str), String> {
    let text = after_sign.trim_start();
    if let Some(quote) = text.chars().next().filter(|first| matches!(first, '"' | '\'')) {
        let closed = text[1..].split_once(quote);
        return closed.ok_or_else(|| "a quotation mark opens, and never closes.".into());
    }
    let (value, rest) = text.split_at(text.find(char::is_whitespace).unwrap_or(text.len()));
    // In `Nodes= State=UP` the first value is empty.
    let is_next_key = text.len() < after_sign.len() && !is_spaced && value.contains('=');
    Ok(if is_next_key { ("", text) } else { (value, rest) })
}
