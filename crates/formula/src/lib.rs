//! Users' own formulas. They are worked out with `libm`, so that every platform agrees. They have no loops, so each
//! ends within its length.
//!
//! Internal to Gridloom: only the `gridloom` crate promises a stable API.

mod error;
mod functions;
mod parser;
mod tokens;
mod trend;

pub use error::FormulaError;
use functions::{Binary, Unary};
use gridloom_base::Named;

pub const MAX_FORMULA_BYTES: usize = 500;

/// A step takes its arguments from the top of a stack, and leaves its result there.
#[derive(Clone, Copy, Debug)]
enum Step<V> {
    Number(f64),
    Value(V),
    Unary(Unary),
    Binary(Binary),
    /// Takes a condition from the stack, and skips this many steps if it is 0.
    SkipUnless(usize),
    Skip(usize),
}

/// A parsed formula, whose variables are of the type `V`.
#[derive(Clone, Debug)]
pub struct Formula<V> {
    /// The steps are in postfix order, so each one's arguments come before it.
    steps: Vec<Step<V>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Evaluation {
    /// A result that is not a number counts as infinite, and so sorts last.
    pub value: f64,
    /// This is false if any part of the formula was not a number, or was too large to hold.
    pub is_defined: bool,
}

impl<V: Named> Formula<V> {
    pub fn parse(typed: &str) -> Result<Self, FormulaError> {
        Self::parse_with(typed, V::parse)
    }
}

impl<V: Copy> Formula<V> {
    /// `variable` is given each name in lower case, and says what it stands for or why it is unknown.
    pub fn parse_with(
        typed: &str,
        mut variable: impl FnMut(&str) -> Result<V, String>,
    ) -> Result<Self, FormulaError> {
        // The parser numbers the variables, so that one copy of it serves every kind of formula.
        let mut variables = Vec::new();
        let numbered = parser::parse(typed, &mut |name| {
            variables.push(variable(name)?);
            Ok(variables.len() - 1)
        })?;
        let with_variable = |step| match step {
            Step::Number(number) => Step::Number(number),
            Step::Value(index) => Step::Value(variables[index]),
            Step::Unary(function) => Step::Unary(function),
            Step::Binary(function) => Step::Binary(function),
            Step::SkipUnless(count) => Step::SkipUnless(count),
            Step::Skip(count) => Step::Skip(count),
        };
        Ok(Self { steps: numbered.into_iter().map(with_variable).collect() })
    }

    /// Gives each variable as often as it is written.
    pub fn variables(&self) -> impl Iterator<Item = V> {
        self.steps.iter().filter_map(|step| match step {
            Step::Value(variable) => Some(*variable),
            _ => None,
        })
    }

    /// `value` gives each variable's value. `stack` is working memory, which callers keep to save allocations.
    pub fn evaluate(&self, stack: &mut Vec<f64>, mut value: impl FnMut(V) -> f64) -> Evaluation {
        let pop = |stack: &mut Vec<f64>| stack.pop().unwrap_or(f64::NAN);
        let mut is_defined = true;
        let mut next = 0;
        while let Some(&step) = self.steps.get(next) {
            next += 1;
            match step {
                Step::Number(number) => stack.push(number),
                Step::Value(name) => {
                    let result = value(name);
                    is_defined &= !result.is_nan();
                    stack.push(result);
                }
                Step::Unary((function, _)) => {
                    let argument = pop(stack);
                    let result = function(argument);
                    is_defined &= is_meaningful(result, &[argument]);
                    stack.push(result);
                }
                Step::Binary((function, _)) => {
                    let right = pop(stack);
                    let left = pop(stack);
                    let result = function(left, right);
                    is_defined &= is_meaningful(result, &[left, right]);
                    stack.push(result);
                }
                Step::SkipUnless(count) => {
                    if !functions::holds(pop(stack)) {
                        next += count;
                    }
                }
                Step::Skip(count) => next += count,
            }
        }
        // Adding 0 turns -0 into 0, so that the two tie.
        let result = pop(stack) + 0.0;
        Evaluation { value: if result.is_nan() { f64::INFINITY } else { result }, is_defined }
    }
}

/// An infinity that comes from a zero, as in `ln(wait)` for a new job, is a limit and sorts where it
/// should. Any other new infinity is an overflow, which makes different values tie.
#[inline]
fn is_meaningful(result: f64, arguments: &[f64]) -> bool {
    let leads_to_infinity = |argument: &f64| *argument == 0.0 || argument.is_infinite();
    result.is_finite() || (result.is_infinite() && arguments.iter().any(leads_to_infinity))
}
