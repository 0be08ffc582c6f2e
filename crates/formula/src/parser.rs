//! Turns a formula into steps, by recursive descent. Parts that are constant are worked out here.

use std::ops::Range;

use gridloom_base::text;

use crate::functions::{Binary, Function, NEGATION, POWER, SIGNS, Unary};
use crate::tokens::{Kind, OUT_OF_PLACE, Token, tokens};
use crate::{FormulaError, MAX_FORMULA_BYTES, Step};

/// Gives the number of the variable that a name stands for, or says why it is unknown.
type Variables<'a> = &'a mut dyn FnMut(&str) -> Result<usize, String>;
type Parsed = Result<Part, FormulaError>;

pub(crate) fn parse(
    typed: &str,
    variables: Variables<'_>,
) -> Result<Vec<Step<usize>>, FormulaError> {
    if typed.len() > MAX_FORMULA_BYTES {
        let too_much = typed.floor_char_boundary(MAX_FORMULA_BYTES)..typed.len();
        let message = format!("A formula has at most {MAX_FORMULA_BYTES} characters.");
        return Err(FormulaError::new(typed, too_much, message));
    }
    let mut parser = Parser { typed, tokens: tokens(typed)?, next: 0, variables };
    let whole = parser.chain(0)?;
    match parser.peek().kind {
        Kind::End => Ok(whole.steps),
        Kind::Sign(")") => Err(parser.error_at_next("A bracket is never opened.")),
        _ => Err(parser.error_at_next(OUT_OF_PLACE)),
    }
}

/// A part of a formula that has a value.
struct Part {
    steps: Vec<Step<usize>>,
    place: Range<usize>,
}

impl Part {
    fn constant(&self) -> Option<f64> {
        match self.steps[..] {
            [Step::Number(number)] => Some(number),
            _ => None,
        }
    }
}

struct Parser<'a> {
    typed: &'a str,
    tokens: Vec<Token>,
    next: usize,
    variables: Variables<'a>,
}

impl Parser<'_> {
    fn peek(&self) -> &Token {
        &self.tokens[self.next]
    }

    /// Steps over the next token if it is this sign.
    fn takes(&mut self, sign: &str) -> bool {
        let is_next = matches!(self.peek().kind, Kind::Sign(next) if next == sign);
        self.next += usize::from(is_next);
        is_next
    }

    /// The place from `start` to the end of the last token that was taken.
    fn since(&self, start: usize) -> Range<usize> {
        start..self.tokens[self.next - 1].place.end
    }

    fn error(&self, place: Range<usize>, message: &str) -> FormulaError {
        FormulaError::new(self.typed, place, message)
    }

    fn error_at_next(&self, message: &str) -> FormulaError {
        self.error(self.peek().place.clone(), message)
    }

    /// Reads values that are joined by the signs of this strength, from left to right.
    fn chain(&mut self, strength: usize) -> Parsed {
        let Some(signs) = SIGNS.get(strength) else { return self.negated(Self::power) };
        let mut left = self.chain(strength + 1)?;
        while let Some(&(sign, function)) = signs.iter().find(|(sign, _)| self.takes(sign)) {
            let right = self.chain(strength + 1)?;
            if matches!(sign, "/" | "%") && right.constant() == Some(0.0) {
                return Err(self.error(right.place, "The formula divides by 0."));
            }
            let place = self.since(left.place.start);
            left = self.binary(function, left, right, place)?;
        }
        Ok(left)
    }

    /// Reads any minus signs, and then what `rest` reads.
    fn negated(&mut self, rest: fn(&mut Self) -> Parsed) -> Parsed {
        let start = self.peek().place.start;
        if !self.takes("-") {
            return rest(self);
        }
        let argument = self.negated(rest)?;
        self.unary(NEGATION, argument, self.since(start))
    }

    /// A row of `^` goes from left to right, as in a spreadsheet. A row of `**` goes from right to left, as in Python.
    fn power(&mut self) -> Parsed {
        let mut base = self.value()?;
        loop {
            let exponent = if self.takes("^") {
                self.negated(Self::value)?
            } else if self.takes("**") {
                self.negated(Self::power)?
            } else {
                return Ok(base);
            };
            let place = self.since(base.place.start);
            base = self.binary(POWER, base, exponent, place)?;
        }
    }

    /// Reads a number, a variable, a call, or what a pair of brackets holds.
    fn value(&mut self) -> Parsed {
        let Token { kind, place } = self.peek().clone();
        match kind {
            Kind::Number(number) => {
                self.next += 1;
                self.number(number, place)
            }
            Kind::Name(name) => {
                self.next += 1;
                self.named(&name, place)
            }
            Kind::Sign("(") => {
                self.next += 1;
                let inside = self.chain(0)?;
                self.close(place.clone())?;
                Ok(Part { place: self.since(place.start), ..inside })
            }
            Kind::Sign(_) | Kind::End => Err(self.error(place, "A value is missing.")),
        }
    }

    fn close(&mut self, opening: Range<usize>) -> Result<(), FormulaError> {
        if self.takes(")") {
            Ok(())
        } else if self.peek().kind == Kind::End {
            Err(self.error(opening, "A bracket is never closed."))
        } else {
            Err(self.error_at_next(OUT_OF_PLACE))
        }
    }

    fn named(&mut self, name: &str, place: Range<usize>) -> Parsed {
        let next = &self.peek().kind;
        let has_brackets = *next == Kind::Sign("(");
        let has_argument = has_brackets || matches!(next, Kind::Number(_) | Kind::Name(_));
        if let Some(function) = Function::find(name).filter(|_| has_argument) {
            let arguments = if has_brackets { self.list()? } else { vec![self.value()?] };
            return self.call(name, function, arguments, self.since(place.start));
        }
        match (self.variables)(name) {
            Ok(variable) if !has_brackets => Ok(Part { steps: vec![Step::Value(variable)], place }),
            Err(cause) if !has_brackets => Err(self.error(place, &cause)),
            _ => Err(self.error(place, &Function::unknown(name))),
        }
    }

    /// Reads values between brackets, which commas part.
    fn list(&mut self) -> Result<Vec<Part>, FormulaError> {
        let opening = self.peek().place.clone();
        self.next += 1;
        let mut values = vec![self.chain(0)?];
        while self.takes(",") {
            values.push(self.chain(0)?);
        }
        self.close(opening)?;
        Ok(values)
    }

    fn call(
        &self,
        name: &str,
        function: Function,
        arguments: Vec<Part>,
        place: Range<usize>,
    ) -> Parsed {
        if arguments.len() != function.arity() {
            let wanted = text::counted(function.arity() as u64, "value");
            return Err(self.error(place, &format!("{name} takes {wanted}.")));
        }
        let mut arguments = arguments.into_iter();
        let mut argument = || arguments.next().expect("the arguments have been counted");
        match function {
            Function::Unary(function) => self.unary(function, argument(), place),
            Function::Binary(function) => self.binary(function, argument(), argument(), place),
            Function::If => Ok(Part { steps: branches(argument(), argument(), argument()), place }),
        }
    }

    fn number(&self, number: f64, place: Range<usize>) -> Parsed {
        if number.is_finite() {
            return Ok(Part { steps: vec![Step::Number(number)], place });
        }
        Err(self.error(place, "This part is never a finite number, like sqrt(-1) or ln(0)."))
    }

    fn unary(&self, function: Unary, argument: Part, place: Range<usize>) -> Parsed {
        if let Some(constant) = argument.constant() {
            let (apply, _) = function;
            return self.number(apply(constant), place);
        }
        let mut steps = argument.steps;
        steps.push(Step::Unary(function));
        Ok(Part { steps, place })
    }

    fn binary(&self, function: Binary, left: Part, right: Part, place: Range<usize>) -> Parsed {
        if let (Some(left), Some(right)) = (left.constant(), right.constant()) {
            let (apply, _) = function;
            return self.number(apply(left, right), place);
        }
        let mut steps = left.steps;
        steps.extend(right.steps);
        steps.push(Step::Binary(function));
        Ok(Part { steps, place })
    }
}

fn branches(condition: Part, then: Part, otherwise: Part) -> Vec<Step<usize>> {
    let mut steps = condition.steps;
    steps.push(Step::SkipUnless(then.steps.len() + 1));
    steps.extend(then.steps);
    steps.push(Step::Skip(otherwise.steps.len()));
    steps.extend(otherwise.steps);
    steps
}
