//! Cuts a formula into numbers, names and signs, each with its place.

use std::ops::Range;

use crate::FormulaError;

pub(crate) const OUT_OF_PLACE: &str = "A sign is missing, unknown or out of place.";

/// Each spelling of a sign, with its usual one. A spelling comes before those with which it begins.
const SPELLINGS: [(&str, &str); 23] = [
    ("**", "**"),
    ("<=", "<="),
    (">=", ">="),
    ("==", "=="),
    ("!=", "!="),
    ("&&", "and"),
    ("||", "or"),
    ("+", "+"),
    ("-", "-"),
    ("*", "*"),
    ("/", "/"),
    ("%", "%"),
    ("^", "^"),
    ("<", "<"),
    (">", ">"),
    ("(", "("),
    (")", ")"),
    (",", ","),
    // These come with a formula that is copied from a paper.
    ("−", "-"),
    ("×", "*"),
    ("·", "*"),
    ("≤", "<="),
    ("≥", ">="),
];

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Kind {
    Number(f64),
    /// It is in lower case.
    Name(String),
    Sign(&'static str),
    End,
}

#[derive(Clone, Debug)]
pub(crate) struct Token {
    pub kind: Kind,
    pub place: Range<usize>,
}

/// The last token is always the end.
pub(crate) fn tokens(typed: &str) -> Result<Vec<Token>, FormulaError> {
    let mut tokens = Vec::new();
    let mut rest = typed.trim_start();
    while let Some(first) = rest.chars().next() {
        let start = typed.len() - rest.len();
        let refuse = |length: usize, message: String| {
            Err(FormulaError::new(typed, start..start + length, message))
        };
        if let Some(signs) = ["//", "/*"].into_iter().find(|signs| rest.starts_with(signs)) {
            let advice = "Write a / b to divide, or floor(a / b) to round down.";
            return refuse(signs.len(), format!("{signs} means nothing in a formula. {advice}"));
        }
        let (kind, length) = if is_in_word(first) {
            word(rest)
        } else if let Some(&(spelling, sign)) =
            SPELLINGS.iter().find(|(spelling, _)| rest.starts_with(spelling))
        {
            (Kind::Sign(sign), spelling.len())
        } else {
            let advice = if first == '=' { " Write == to compare." } else { "" };
            return refuse(first.len_utf8(), format!("{OUT_OF_PLACE}{advice}"));
        };
        tokens.push(Token { kind, place: start..start + length });
        rest = rest[length..].trim_start();
    }
    tokens.push(Token { kind: Kind::End, place: typed.len()..typed.len() });
    Ok(tokens)
}

fn is_in_word(character: char) -> bool {
    character.is_alphanumeric() || character == '_' || character == '.'
}

fn word_length(text: &str) -> usize {
    text.find(|character| !is_in_word(character)).unwrap_or(text.len())
}

/// Reads the number or the name with which `text` begins, and gives its length.
fn word(text: &str) -> (Kind, usize) {
    let length = word_length(text);
    if let Some(exponent) = text[length..].strip_prefix(['+', '-']) {
        let with_exponent = length + 1 + word_length(exponent);
        if let Ok(number) = text[..with_exponent].parse() {
            return (Kind::Number(number), with_exponent);
        }
    }
    let word = text[..length].to_lowercase();
    let hexadecimal =
        word.strip_prefix("0x").and_then(|digits| i64::from_str_radix(digits, 16).ok());
    let number = hexadecimal.map(|whole| whole as f64).or_else(|| word.parse().ok());
    let kind = match (number, word.as_str()) {
        (Some(number), _) => Kind::Number(number),
        (None, "and") => Kind::Sign("and"),
        (None, "or") => Kind::Sign("or"),
        (None, _) => Kind::Name(word),
    };
    (kind, length)
}
