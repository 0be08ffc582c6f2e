//! Intervals and analysis of variance, against published values.

use gridloom_study::statistics::{Observation, anova, f_tail, mean_margin, t_critical};
use serde::Deserialize;

#[derive(Deserialize)]
struct Case {
    interaction: bool,
    /// Two levels and a value.
    data: Vec<(usize, usize, f64)>,
    /// Sum of squares, degrees of freedom, F and p.
    table: Vec<[f64; 4]>,
}

/// `tests/peers/test_statsmodels.py` holds the tables in this file to statsmodels.
#[test]
fn anova_agrees_with_statsmodels_on_balanced_and_unbalanced_data() {
    let cases: Vec<Case> = serde_json::from_str(include_str!("../cases/anova.json")).unwrap();
    for Case { interaction, data, table } in cases {
        let observations: Vec<_> =
            data.into_iter().map(|(a, b, value)| Observation { levels: [a, b], value }).collect();
        let rows = anova(["a", "b"], &observations, interaction);
        assert_eq!(rows.len(), table.len() + 1);
        for (row, expected) in rows.iter().zip(table) {
            let found =
                [row.sum_of_squares, row.degrees_of_freedom.into(), row.f.unwrap(), row.p.unwrap()];
            assert!(
                found
                    .iter()
                    .zip(expected)
                    .all(|(found, expected)| (found / expected - 1.0).abs() < 1e-8),
                "{found:?} {expected:?}"
            );
        }
    }
}

#[test]
fn table_2_of_yaurima_et_al_follows_from_its_f_values() {
    let crossover = [
        (16.43, 0.0002),
        (32.25, 0.0),
        (23.70, 0.0),
        (26.49, 0.0),
        (51.64, 0.0),
        (11.76, 0.0006),
        (7.26, 0.0041),
        (11.0, 0.0008),
        (7.5, 0.0036),
        (13.34, 0.0004),
    ];
    let mutation = [
        (0.88, 0.4452),
        (1.64, 0.2416),
        (0.82, 0.4681),
        (0.35, 0.7104),
        (1.48, 0.2742),
        (2.23, 0.158),
        (0.77, 0.4874),
        (0.99, 0.4056),
        (0.9, 0.4372),
        (0.61, 0.5628),
    ];
    for (freedom, pairs) in [(5.0, crossover), (2.0, mutation)] {
        for (f, p) in pairs {
            assert!((f_tail(f, freedom, 10.0) - p).abs() < 0.003, "F = {f}");
        }
    }
}

#[test]
fn intervals_use_the_tabulated_t() {
    for (freedom, t) in [(1.0, 12.706), (10.0, 2.228), (120.0, 1.980)] {
        assert!((t_critical(freedom) - t).abs() < 0.001);
    }
    // The standard error of 1 and 3 is 1.
    assert!((mean_margin(&[1.0, 3.0]).unwrap() - 12.706).abs() < 0.001);
    assert_eq!(mean_margin(&[1.0]), None);
}
