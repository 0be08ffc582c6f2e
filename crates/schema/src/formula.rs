//! Users' own formulas. `meval` parses them, and they are worked out here, with `libm`, so that every
//! platform agrees. They have no loops, so each ends within its length.

use meval::tokenizer::{Operation, ParseError, Token, tokenize};

use crate::limits::MAX_FORMULA_BYTES;
use crate::{Named, text};

named_enum! {
    /// What the order of a queue can depend on. Times are seconds.
    JobValue, "value" {
        Wait = "wait": "How long the job has waited.",
        Estimate = "estimate": "Its estimate.",
        Width = "width": "Its processors.",
        Submit = "submit": "When it was submitted.",
        Size = "size": "The site's processors.",
    }
}

named_enum! {
    /// What a broker's score can depend on. Times are seconds.
    SiteValue, "value" {
        Width = "width": "The job's processors.",
        Estimate = "estimate": "The job's estimate.",
        Site = "site": "The site's number, from 0.",
        Size = "size": "Its processors.",
        Free = "free": "Those that are free.",
        Queued = "queued": "Its queued jobs.",
        Running = "running": "Its running jobs.",
        Work = "work": "Its remaining work, in processor-seconds, without the job.",
        Start = "start": "The time until the job starts, in the tentative schedule.",
        Finish = "finish": "The time until that schedule ends.",
        MeanWait = "mean_wait": "Its mean wait.",
        MeanTurnaround = "mean_turnaround": "Its mean turnaround.",
    }
}

type Binary = fn(f64, f64) -> f64;
type Unary = fn(f64) -> f64;

const UNARY: [(&str, Unary); 9] = [
    ("sqrt", libm::sqrt),
    ("exp", libm::exp),
    ("ln", libm::log),
    ("log2", libm::log2),
    ("log10", libm::log10),
    ("abs", libm::fabs),
    ("floor", libm::floor),
    ("ceil", libm::ceil),
    ("sign", |x| f64::from(i8::from(x > 0.0) - i8::from(x < 0.0))),
];
const BINARY: [(&str, Binary); 3] = [("min", libm::fmin), ("max", libm::fmax), ("pow", libm::pow)];

#[derive(Clone, Copy, Debug)]
enum Step<V> {
    Number(f64),
    Value(V),
    Unary(Unary),
    Binary(Binary),
}

#[derive(Clone, Debug)]
pub struct Formula<V> {
    steps: Vec<Step<V>>,
}

impl<V: Named> Formula<V> {
    pub fn parse(typed: &str) -> Result<Self, String> {
        if typed.len() > MAX_FORMULA_BYTES {
            return Err(format!("A formula has at most {MAX_FORMULA_BYTES} characters."));
        }
        let tokens = tokenize(typed.trim().to_lowercase()).map_err(|error| match error {
            ParseError::UnexpectedToken(at) => format!(
                "The formula cannot be read from \"{:.20}\" on.",
                typed.trim().get(at..).unwrap_or(typed)
            ),
            ParseError::MissingRParen(_) => "A bracket is never closed.".into(),
            ParseError::MissingArgument => "The formula ends where a value belongs.".into(),
        })?;
        let postfix = meval::shunting_yard::to_rpn(&tokens)
            .map_err(|_| "A bracket or a comma is out of place.")?;
        Ok(Self { steps: postfix.iter().map(step).collect::<Result<_, _>>()? })
    }

    /// What is not a number counts as infinite, and so comes last. `stack` is only working memory.
    pub fn evaluate(&self, stack: &mut Vec<f64>, mut value: impl FnMut(V) -> f64) -> f64 {
        let pop = |stack: &mut Vec<f64>| stack.pop().unwrap_or(f64::NAN);
        for &step in &self.steps {
            let result = match step {
                Step::Number(number) => number,
                Step::Value(name) => value(name),
                Step::Unary(function) => function(pop(stack)),
                Step::Binary(function) => {
                    let right = pop(stack);
                    function(pop(stack), right)
                }
            };
            stack.push(result);
        }
        // Adding 0 turns -0 into 0, so that the two tie.
        Some(pop(stack) + 0.0).filter(|result| !result.is_nan()).unwrap_or(f64::INFINITY)
    }
}

fn step<V: Named>(token: &Token) -> Result<Step<V>, String> {
    Ok(match token {
        Token::Number(number) => Step::Number(*number),
        Token::Var(name) => Step::Value(V::parse(name)?),
        Token::Unary(Operation::Minus) => Step::Unary(|x| -x),
        Token::Unary(_) => Step::Unary(|x| x),
        Token::Binary(Operation::Plus) => Step::Binary(|a, b| a + b),
        Token::Binary(Operation::Minus) => Step::Binary(|a, b| a - b),
        Token::Binary(Operation::Times) => Step::Binary(|a, b| a * b),
        Token::Binary(Operation::Div) => Step::Binary(|a, b| a / b),
        Token::Binary(Operation::Rem) => Step::Binary(libm::fmod),
        Token::Binary(Operation::Pow) => Step::Binary(libm::pow),
        Token::Func(name, count) => match (
            UNARY.iter().find(|(known, _)| known == name),
            BINARY.iter().find(|(known, _)| known == name),
            count,
        ) {
            (Some(&(_, function)), _, Some(1)) => Step::Unary(function),
            (_, Some(&(_, function)), Some(2)) => Step::Binary(function),
            (Some(_), ..) => return Err(format!("{name} takes one value.")),
            (_, Some(_), _) => return Err(format!("{name} takes two values.")),
            _ => {
                return Err(format!(
                    "Unknown function \"{name}\".{}",
                    text::did_you_mean(
                        name,
                        UNARY.iter().map(|known| known.0).chain(BINARY.iter().map(|known| known.0))
                    )
                ));
            }
        },
        Token::LParen | Token::RParen | Token::Comma => {
            return Err("A bracket or a comma is out of place.".into());
        }
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn follows_the_usual_rules_of_arithmetic() {
        let value = |name| match name {
            JobValue::Wait => 6.0,
            JobValue::Estimate => 3.0,
            _ => 4.0,
        };
        for (typed, expected) in [
            ("-(wait / estimate)^3 * width", -32.0),
            ("-Wait + 2^3^2 % 5", -4.0),
            ("-2^2", -4.0),
            ("max(log2(width), 1e1) - sqrt(size) - 1", 7.0),
            ("0 / 0", f64::INFINITY),
            ("9^9^9^9", f64::INFINITY),
        ] {
            assert_eq!(
                Formula::parse(typed).unwrap().evaluate(&mut Vec::new(), value),
                expected,
                "{typed}"
            );
        }
    }

    #[test]
    fn mistakes_name_the_cause() {
        for (typed, cause) in [
            ("wiat", "Did you mean wait?"),
            ("(wait", "never closed"),
            ("wait *", "where a value belongs"),
            ("", "where a value belongs"),
            ("wait é 2", "from \"é 2\" on"),
            ("min(1)", "two values"),
            ("sqr(2)", "Did you mean sqrt?"),
            (&"(".repeat(999), "at most"),
        ] {
            let message = Formula::<JobValue>::parse(typed).unwrap_err();
            assert!(message.contains(cause), "{typed}: {message}");
        }
    }
}
