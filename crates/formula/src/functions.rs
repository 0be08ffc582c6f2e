//! The functions and signs of a formula.

use gridloom_base::text;

pub(crate) type Unary = fn(f64) -> f64;
pub(crate) type Binary = fn(f64, f64) -> f64;

#[derive(Clone, Copy)]
pub(crate) enum Function {
    Unary(Unary),
    Binary(Binary),
    /// Only the branch that is taken is worked out.
    If,
}

const FUNCTIONS: [(&str, Function); 13] = [
    ("sqrt", Function::Unary(libm::sqrt)),
    ("exp", Function::Unary(libm::exp)),
    ("ln", Function::Unary(libm::log)),
    ("log2", Function::Unary(libm::log2)),
    ("log10", Function::Unary(libm::log10)),
    ("abs", Function::Unary(libm::fabs)),
    ("floor", Function::Unary(libm::floor)),
    ("ceil", Function::Unary(libm::ceil)),
    ("sign", Function::Unary(|x| f64::from(i8::from(x > 0.0) - i8::from(x < 0.0)))),
    ("min", Function::Binary(libm::fmin)),
    ("max", Function::Binary(libm::fmax)),
    ("pow", Function::Binary(libm::pow)),
    ("if", Function::If),
];

/// The signs that stand between two values, in groups of one strength, weakest first. A comparison gives 1 or 0.
/// Powers bind more strongly than all of these.
pub(crate) const SIGNS: [&[(&str, Binary)]; 5] = [
    &[("or", |a, b| (holds(a) || holds(b)).into())],
    &[("and", |a, b| (holds(a) && holds(b)).into())],
    &[
        ("<", |a, b| (a < b).into()),
        ("<=", |a, b| (a <= b).into()),
        (">", |a, b| (a > b).into()),
        (">=", |a, b| (a >= b).into()),
        ("==", |a, b| (a == b).into()),
        ("!=", |a, b| (a != b).into()),
    ],
    &[("+", |a, b| a + b), ("-", |a, b| a - b)],
    &[("*", |a, b| a * b), ("/", |a, b| a / b), ("%", libm::fmod)],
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
