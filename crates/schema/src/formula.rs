//! Users' own formulas. `evalexpr` parses them, and they are worked out here, with `libm`, so that every
//! platform agrees. They have no loops, so each ends within its length.

use evalexpr::{EvalexprError, Node, Operator, Value, build_operator_tree};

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

const OUT_OF_PLACE: &str = "A sign is missing, unknown or out of place.";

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

#[derive(Clone, Debug)]
pub struct Formula<V> {
    steps: Vec<Step<V>>,
}

impl<V: Named> Formula<V> {
    pub fn parse(typed: &str) -> Result<Self, String> {
        if typed.len() > MAX_FORMULA_BYTES {
            return Err(format!("A formula has at most {MAX_FORMULA_BYTES} characters."));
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

/// Appends the steps of a node, with its arguments first.
fn compile<V: Named>(node: &Node, steps: &mut Vec<Step<V>>) -> Result<(), String> {
    let mut arguments = node.children();
    if matches!(node.operator(), Operator::FunctionIdentifier { .. })
        && let [brackets] = arguments
        && let [list] = brackets.children()
        && matches!(list.operator(), Operator::Tuple)
    {
        arguments = list.children();
    }
    let step = match node.operator() {
        Operator::Const { value: Value::Int(whole) } => Step::Number(*whole as f64),
        Operator::Const { value: Value::Float(number) } => Step::Number(*number),
        Operator::VariableIdentifierRead { identifier } => Step::Value(V::parse(identifier)?),
        Operator::FunctionIdentifier { identifier } => function(identifier, arguments.len())?,
        Operator::RootNode => Step::Unary(|x| x),
        Operator::Neg => Step::Unary(|x| -x),
        sign => Step::Binary(binary(sign).ok_or(OUT_OF_PLACE)?),
    };
    if arguments.len() != step.arity() {
        return Err("A value is missing.".into());
    }
    arguments.iter().try_for_each(|argument| compile(argument, steps))?;
    steps.push(step);
    Ok(())
}

/// A comparison gives 1 or 0.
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

fn function<V>(name: &str, count: usize) -> Result<Step<V>, String> {
    let all = || {
        UNARY
            .map(|(name, function)| (name, Step::Unary(function)))
            .into_iter()
            .chain(BINARY.map(|(name, function)| (name, Step::Binary(function))))
    };
    match all().find(|&(known, _)| known == name) {
        Some((_, step)) if step.arity() == count => Ok(step),
        Some((_, step)) => {
            Err(format!("{name} takes {}.", text::counted(step.arity() as u64, "value")))
        }
        None => Err(format!(
            "Unknown function \"{name}\".{}",
            text::did_you_mean(name, all().map(|(known, _)| known))
        )),
    }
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
            ("-Wait + 2^(3^2) % 5", -4.0),
            ("2^-1 * 4 + 1", 3.0),
            ("wait / -estimate * 2", -4.0),
            ("10 * (width >= 4) - (wait < 1)", 10.0),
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
            ("wait *", "value is missing"),
            ("", "value is missing"),
            ("wait = 2", "out of place"),
            ("1,5 * wait", "out of place"),
            ("min(1)", "2 values"),
            ("sqr(2)", "Did you mean sqrt?"),
            (&"(".repeat(999), "at most"),
        ] {
            let message = Formula::<JobValue>::parse(typed).unwrap_err();
            assert!(message.contains(cause), "{typed}: {message}");
        }
    }
}
