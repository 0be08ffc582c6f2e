//! The functions and signs of a formula.

use Shape::{Irregular, Monotone, Quotient};
use gridloom_base::text;

pub(crate) type Unary = (fn(f64) -> f64, Shape);
pub(crate) type Binary = (fn(f64, f64) -> f64, Shape);

/// Where a function only rises or only falls in each of its arguments, while the other stays the same.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Shape {
    /// It does so wherever it has a value.
    Monotone,
    /// It does so while the divisor keeps its sign.
    Quotient,
    /// It does so while the base is not negative.
    Power,
    /// Nothing is claimed of it.
    Irregular,
}

pub(crate) const POWER: Binary = (libm::pow, Shape::Power);
pub(crate) const NEGATION: Unary = (|x| -x, Monotone);

#[derive(Clone, Copy)]
pub(crate) enum Function {
    Unary(Unary),
    Binary(Binary),
    /// Only the branch that is taken is worked out.
    If,
}

const FUNCTIONS: [(&str, Function); 13] = [
    ("sqrt", Function::Unary((libm::sqrt, Monotone))),
    ("exp", Function::Unary((libm::exp, Monotone))),
    ("ln", Function::Unary((libm::log, Monotone))),
    ("log2", Function::Unary((libm::log2, Monotone))),
    ("log10", Function::Unary((libm::log10, Monotone))),
    ("abs", Function::Unary((libm::fabs, Irregular))),
    ("floor", Function::Unary((libm::floor, Monotone))),
    ("ceil", Function::Unary((libm::ceil, Monotone))),
    ("sign", Function::Unary((|x| f64::from(i8::from(x > 0.0) - i8::from(x < 0.0)), Monotone))),
    ("min", Function::Binary((libm::fmin, Monotone))),
    ("max", Function::Binary((libm::fmax, Monotone))),
    ("pow", Function::Binary(POWER)),
    ("if", Function::If),
];

/// The signs that stand between two values, in groups of one strength, weakest first. A comparison gives 1 or 0.
/// Powers bind more strongly than all of these.
pub(crate) const SIGNS: [&[(&str, Binary)]; 5] = [
    &[("or", (|a, b| (holds(a) || holds(b)).into(), Irregular))],
    &[("and", (|a, b| (holds(a) && holds(b)).into(), Irregular))],
    &[
        ("<", (|a, b| (a < b).into(), Irregular)),
        ("<=", (|a, b| (a <= b).into(), Irregular)),
        (">", (|a, b| (a > b).into(), Irregular)),
        (">=", (|a, b| (a >= b).into(), Irregular)),
        ("==", (|a, b| (a == b).into(), Irregular)),
        ("!=", (|a, b| (a != b).into(), Irregular)),
    ],
    &[("+", (|a, b| a + b, Monotone)), ("-", (|a, b| a - b, Monotone))],
    &[
        ("*", (|a, b| a * b, Monotone)),
        ("/", (|a, b| a / b, Quotient)),
        ("%", (libm::fmod, Irregular)),
    ],
];

impl Function {
    pub fn find(name: &str) -> Option<Self> {
        FUNCTIONS.iter().find(|(known, _)| *known == name).map(|&(_, function)| function)
    }

    pub fn unknown(name: &str) -> String {
        let hint = text::did_you_mean(name, FUNCTIONS.iter().map(|&(known, _)| known));
        format!("Unknown function \"{name}\".{hint}")
    }

    pub fn arity(self) -> usize {
        match self {
            Self::Unary(_) => 1,
            Self::Binary(_) => 2,
            Self::If => 3,
        }
    }
}

/// Any number but 0 is true. What is not a number is false.
pub(crate) fn holds(condition: f64) -> bool {
    condition.abs() > 0.0
}
