//! Formulas against values worked by hand, and against `evalexpr`, whose grammar they extend.

use evalexpr::{Node, Operator, build_operator_tree};
use gridloom_formula::{Evaluation, Formula, FormulaError};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const VALUES: [(&str, f64); 4] = [("zero", 0.0), ("three", 3.0), ("four", 4.0), ("six", 6.0)];

fn evaluate(typed: &str) -> Result<Evaluation, FormulaError> {
    let formula = Formula::parse_with(typed, |name| {
        let found = VALUES.iter().find(|(known, _)| *known == name);
        found.map(|&(_, value)| value).ok_or(format!("Unknown value {name}."))
    })?;
    Ok(formula.evaluate(&mut Vec::new(), |value| value))
}

#[test]
fn follows_the_usual_rules_of_arithmetic() {
    for (typed, expected) in [
        ("-(six / three)^3 * four", -32.0),
        ("−(six / three)**3 × four", -32.0),
        ("-Six + 2^(3^2) % 5", -4.0),
        ("2^3^2", 64.0),
        ("2**3**2", 512.0),
        ("2^-1 * 4 + 1", 3.0),
        ("2**-1 * 4 + 1", 3.0),
        ("six / -three * 2", -4.0),
        ("10 * (four >= 4) - (six < 1)", 10.0),
        ("-2^2", -4.0),
        ("25e-1 + 0x10 - .5", 18.0),
        ("max(log2(four), 1e1) - sqrt four - 1", 7.0),
        ("if(six > 5, 1, 2) + if(zero, 10, if(four == 4, 20, 30))", 21.0),
        ("six > 5 and four > 5 or three == 3", 1.0),
        ("six > 5 && (four > 5 || zero)", 0.0),
        ("sqrt(-six)", f64::INFINITY),
        ("six^9^9^9", f64::INFINITY),
    ] {
        assert_eq!(evaluate(typed).unwrap().value, expected, "{typed}");
    }
}

#[test]
fn a_part_with_no_value_is_noticed_even_where_the_result_hides_it() {
    for (typed, is_defined) in [
        ("zero / zero", false),
        ("sqrt(-four) > 1", false),
        ("max(ln(-four), 1)", false),
        ("four % zero", false),
        ("exp(1000 * three)", false),
        ("2 * ln(zero)", true),
        ("three / zero", true),
        ("if(zero > 0, zero / zero, 1)", true),
    ] {
        assert_eq!(evaluate(typed).unwrap().is_defined, is_defined, "{typed}");
    }
}

#[test]
fn a_mistake_names_its_cause_and_its_place() {
    for (typed, place, cause) in [
        ("1 + sxi * 2", 4..7, "Unknown value sxi"),
        ("2 * (six", 4..5, "never closed"),
        ("six) * 2", 3..4, "never opened"),
        ("six *", 5..5, "value is missing"),
        ("six * / 2", 6..7, "value is missing"),
        ("", 0..0, "value is missing"),
        ("six = 2", 4..5, "Write =="),
        ("six four", 4..8, "sign is missing"),
        ("1,5 * six", 1..2, "out of place"),
        ("six // 60", 4..6, "floor(a / b)"),
        ("six /* four */", 4..6, "/* means nothing"),
        ("six + ln(1 - 1)", 6..15, "never a finite number"),
        ("six * nan", 6..9, "never a finite number"),
        ("9^9^9^9", 0..7, "never a finite number"),
        ("four / (2 - 2)", 7..14, "divides by 0"),
        ("four % 0", 7..8, "divides by 0"),
        ("1 + min(1)", 4..10, "2 values"),
        ("if(six, 1)", 0..10, "3 values"),
        ("sqr(2)", 0..3, "Did you mean sqrt?"),
        (&"(".repeat(501), 500..501, "at most"),
        (&"(".repeat(500), 500..500, "value is missing"),
    ] {
        let error = evaluate(typed).unwrap_err();
        assert_eq!(error.place, place, "{typed}");
        assert!(error.message.contains(cause), "{typed}: {error}");
    }
}

#[test]
fn a_place_is_counted_in_characters() {
    let message = |typed| evaluate(typed).unwrap_err().to_string();
    assert_eq!(message("−six × sxi"), "At character 8, \"sxi\": Unknown value sxi.");
    assert_eq!(message("six +"), "At the end of the formula: A value is missing.");
}

/// Arithmetic with no more brackets than chance gives it, so that the strength of the signs decides.
fn arithmetic() -> impl Strategy<Value = String> {
    let leaf = select(vec!["three", "four", "six", "0.5", "2.0", "15e-1"]).prop_map(String::from);
    leaf.prop_recursive(5, 24, 2, |part| {
        let sign = select(vec!["+", "-", "*", "/", "%", "^"]);
        prop_oneof![
            4 => (part.clone(), sign, part.clone()).prop_map(|(a, sign, b)| format!("{a} {sign} {b}")),
            1 => part.clone().prop_map(|a| format!("-{a}")),
            1 => part.clone().prop_map(|a| format!("({a})")),
            1 => part.prop_map(|a| format!("floor({a})")),
        ]
    })
}

fn value_of(node: &Node) -> f64 {
    let arguments: Vec<f64> = node.children().iter().map(value_of).collect();
    match (node.operator(), &arguments[..]) {
        (Operator::Const { value }, []) => value.as_number().unwrap(),
        (Operator::VariableIdentifierRead { identifier }, []) => {
            VALUES.iter().find(|(name, _)| name == identifier).unwrap().1
        }
        (Operator::RootNode, &[x]) => x,
        (Operator::Neg, &[x]) => -x,
        (Operator::FunctionIdentifier { .. }, &[x]) => x.floor(),
        (Operator::Add, &[a, b]) => a + b,
        (Operator::Sub, &[a, b]) => a - b,
        (Operator::Mul, &[a, b]) => a * b,
        (Operator::Div, &[a, b]) => a / b,
        (Operator::Mod, &[a, b]) => a % b,
        (Operator::Exp, &[a, b]) => libm::pow(a, b),
        other => panic!("{other:?} is not generated"),
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2_000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn arithmetic_is_grouped_as_evalexpr_groups_it(typed in arithmetic()) {
        let expected = value_of(&build_operator_tree(&typed).unwrap());
        match evaluate(&typed) {
            Ok(ours) => prop_assert_eq!(ours.value, if expected.is_nan() { f64::INFINITY } else { expected }),
            Err(error) => {
                let is_about_a_constant = ["never a finite", "by 0"].iter().any(|cause| error.message.contains(cause));
                prop_assert!(is_about_a_constant, "{typed}: {error}");
            }
        }
    }

    #[test]
    fn any_text_gives_a_value_or_a_place_within_it(
        pieces in prop::collection::vec(
            select(vec!["six", "1e", "2", "-", "−", "**", "^", "(", ")", ",", "if", "min", " ", "é", "&", "."]),
            0..12,
        ),
    ) {
        let typed = pieces.concat();
        match evaluate(&typed) {
            Ok(evaluation) => prop_assert!(!evaluation.value.is_nan()),
            Err(error) => prop_assert!(typed.get(error.place).is_some()),
        }
    }
}

#[test]
fn a_formula_never_rises_only_where_that_is_sure() {
    let never_rises = |typed: &str| {
        let formula = Formula::parse_with(typed, |name| match name {
            "wait" => Ok((0.0, 100.0)),
            "zero" => Ok((0.0, 0.0)),
            _ => Ok((4.0, 4.0)),
        });
        formula.unwrap().never_rises(|ends| ends)
    };
    for falling in [
        "-(wait / max(four, 1))^3 * four",
        "(four - wait) / four",
        "-wait * wait",
        "four / (wait + 1)",
        "if(four > 3, -sqrt(wait), wait)",
        "-min(wait, 60) + four % 3",
    ] {
        assert!(never_rises(falling), "{falling}");
    }
    // Each of these is no higher at the end than at the start, or has no value there.
    for other in [
        "(wait - 60)^2",
        "abs(wait - 60)",
        "1 / (60 - wait)",
        "-(wait % 30)",
        "wait * (60 - wait)",
        "min(wait, 100 - wait)",
        "if(wait > 5 and wait < 9, 1, 0)",
        "-wait / zero",
        "-ln(wait)",
    ] {
        assert!(!never_rises(other), "{other}");
    }
}
