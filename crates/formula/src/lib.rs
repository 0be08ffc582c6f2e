//! Users' own formulas. `evalexpr` parses them, and they are worked out here, with `libm`, so that every
//! platform agrees. They have no loops, so each ends within its length.
//!
//! Internal to Gridloom: only the `gridloom` crate promises a stable API.

use evalexpr::{EvalexprError, Node, Operator, Value, build_operator_tree};
use gridloom_base::{Named, text};

pub const MAX_FORMULA_BYTES: usize = 500;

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

const OUT_OF_PLACE: &str = "A sign is missing, unknown or out of place.";
const NEVER_A_NUMBER: &str =
    "A part of the formula is never a finite number, like sqrt(-1) or ln(0).";

/// A step takes its arguments from the top of a stack, and leaves its result there.
#[derive(Clone, Copy, Debug)]
enum Step<V> {
    Number(f64),
    Value(V),
    Unary(Unary),
    Binary(Binary),
}

impl<V> Step<V> {
    fn arity(&self) -> usize {
        match self {
            Self::Number(_) | Self::Value(_) => 0,
            Self::Unary(_) => 1,
            Self::Binary(_) => 2,
        }
    }
}

/// A parsed formula, whose variables are the names of `V`.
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
    pub fn parse(typed: &str) -> Result<Self, String> {
        if typed.len() > MAX_FORMULA_BYTES {
            return Err(format!("A formula has at most {MAX_FORMULA_BYTES} characters."));
        }
        // `evalexpr` would take these for comments, and drop the rest of the formula.
        if let Some(signs) = ["//", "/*"].into_iter().find(|signs| typed.contains(signs)) {
            return Err(format!(
                "{signs} means nothing in a formula. Write a / b to divide, or floor(a / b) to round down."
            ));
        }
        let tree = build_operator_tree(&typed.to_lowercase()).map_err(|error| match error {
            EvalexprError::UnmatchedLBrace => "A bracket is never closed.",
            EvalexprError::UnmatchedRBrace => "A bracket is never opened.",
            _ => OUT_OF_PLACE,
        })?;
        let mut steps = Vec::new();
        compile(&tree, &mut steps)?;
        Ok(Self { steps })
    }

    /// `value` gives each variable's value. `stack` is working memory, which callers keep to save allocations.
    pub fn evaluate(&self, stack: &mut Vec<f64>, mut value: impl FnMut(V) -> f64) -> Evaluation {
        let pop = |stack: &mut Vec<f64>| stack.pop().unwrap_or(f64::NAN);
        let mut is_defined = true;
        for &step in &self.steps {
            let result = match step {
                Step::Number(number) => number,
                Step::Value(name) => value(name),
                Step::Unary(function) => {
                    let argument = pop(stack);
                    let result = function(argument);
                    is_defined &= is_meaningful(result, &[argument]);
                    result
                }
                Step::Binary(function) => {
                    let right = pop(stack);
                    let left = pop(stack);
                    let result = function(left, right);
                    is_defined &= is_meaningful(result, &[left, right]);
                    result
                }
            };
            stack.push(result);
        }
        // Adding 0 turns -0 into 0, so that the two tie.
        let result = pop(stack) + 0.0;
        Evaluation { value: if result.is_nan() { f64::INFINITY } else { result }, is_defined }
    }
}

/// An infinity that comes from a zero, as in `ln(wait)` for a new job, is a limit and sorts where it
/// should. Any other new infinity is an overflow, which makes different values tie.
fn is_meaningful(result: f64, arguments: &[f64]) -> bool {
    let leads_to_infinity = |argument: &f64| *argument == 0.0 || argument.is_infinite();
    result.is_finite() || (result.is_infinite() && arguments.iter().any(leads_to_infinity))
}

/// A function's arguments are a list inside brackets. Those of any other node are its children.
fn arguments_of(node: &Node) -> &[Node] {
    if matches!(node.operator(), Operator::FunctionIdentifier { .. })
        && let [brackets] = node.children()
        && let [list] = brackets.children()
        && matches!(list.operator(), Operator::Tuple)
    {
        return list.children();
    }
    node.children()
}

/// Appends the steps of a node, with its arguments first. Gives the node's value if that is constant.
fn compile<V: Named>(node: &Node, steps: &mut Vec<Step<V>>) -> Result<Option<f64>, String> {
    let arguments = arguments_of(node);
    let step = match node.operator() {
        Operator::Const { value: Value::Int(whole) } => Step::Number(*whole as f64),
        Operator::Const { value: Value::Float(number) } => Step::Number(*number),
        Operator::VariableIdentifierRead { identifier } => Step::Value(V::parse(identifier)?),
        Operator::FunctionIdentifier { identifier } => function(identifier, arguments.len())?,
        // The whole formula is a root node, and so is each pair of brackets.
        Operator::RootNode => Step::Unary(|x| x),
        Operator::Neg => Step::Unary(|x| -x),
        sign => Step::Binary(binary(sign).ok_or(OUT_OF_PLACE)?),
    };
    if arguments.len() != step.arity() {
        return Err("A value is missing.".into());
    }
    let constants: Vec<Option<f64>> =
        arguments.iter().map(|argument| compile(argument, steps)).collect::<Result<_, _>>()?;
    if matches!(node.operator(), Operator::Div | Operator::Mod) && constants[1] == Some(0.0) {
        return Err("The formula divides by 0.".into());
    }
    let constant = match (step, constants.as_slice()) {
        (Step::Number(number), _) => Some(number),
        (Step::Unary(function), &[Some(argument)]) => Some(function(argument)),
        (Step::Binary(function), &[Some(left), Some(right)]) => Some(function(left, right)),
        _ => None,
    };
    if constant.is_some_and(|constant| !constant.is_finite()) {
        return Err(NEVER_A_NUMBER.into());
    }
    steps.push(step);
    Ok(constant)
}

/// The function that a sign between two values stands for. A comparison gives 1 or 0.
fn binary(sign: &Operator) -> Option<Binary> {
    Some(match sign {
        Operator::Add => |a, b| a + b,
        Operator::Sub => |a, b| a - b,
        Operator::Mul => |a, b| a * b,
        Operator::Div => |a, b| a / b,
        Operator::Mod => libm::fmod,
        Operator::Exp => libm::pow,
        Operator::Lt => |a, b| (a < b).into(),
        Operator::Leq => |a, b| (a <= b).into(),
        Operator::Gt => |a, b| (a > b).into(),
        Operator::Geq => |a, b| (a >= b).into(),
        Operator::Eq => |a, b| (a == b).into(),
        Operator::Neq => |a, b| (a != b).into(),
        _ => return None,
    })
}

/// The step for a call of the function `name`.
fn function<V>(name: &str, argument_count: usize) -> Result<Step<V>, String> {
    let step = if let Some(&(_, unary)) = UNARY.iter().find(|(known, _)| *known == name) {
        Step::Unary(unary)
    } else if let Some(&(_, binary)) = BINARY.iter().find(|(known, _)| *known == name) {
        Step::Binary(binary)
    } else {
        let unary_names = UNARY.into_iter().map(|(known, _)| known);
        let binary_names = BINARY.into_iter().map(|(known, _)| known);
        let hint = text::did_you_mean(name, unary_names.chain(binary_names));
        return Err(format!("Unknown function \"{name}\".{hint}"));
    };
    if step.arity() != argument_count {
        return Err(format!("{name} takes {}.", text::counted(step.arity() as u64, "value")));
    }
    Ok(step)
}
