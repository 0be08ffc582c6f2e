//! Two-factor analysis of variance with Type III sums of squares: what each term adds to a model
//! that has all the others, with effects coded to sum to zero.

use gridloom_schema::report::AnovaRow;

use super::f_tail;

/// Below this share of the total, a sum of squares is rounding error.
const NEGLIGIBLE: f64 = 1e-20;

#[derive(Clone, Copy, Debug)]
pub struct Observation {
    /// The level of each factor, counted from 0.
    pub levels: [usize; 2],
    pub value: f64,
}

type Column = Vec<f64>;

/// A row for each factor, the interaction if asked for, and the residual. Every pair of levels
/// needs at least one observation.
pub fn anova(
    factors: [&str; 2],
    observations: &[Observation],
    with_interaction: bool,
) -> Vec<AnovaRow> {
    let first = effect_columns(observations, 0);
    let second = effect_columns(observations, 1);
    let product = |a: &Column, b: &Column| a.iter().zip(b).map(|(a, b)| a * b).collect();
    let interaction =
        first.iter().flat_map(|a| second.iter().map(move |b| product(a, b))).collect();
    let mut terms: Vec<(&str, Vec<Column>)> = vec![(factors[0], first), (factors[1], second)];
    if with_interaction {
        terms.push(("interaction", interaction));
    }

    let values: Column = observations.iter().map(|observation| observation.value).collect();
    let residual_without = |left_out: Option<&str>| {
        let kept = terms
            .iter()
            .filter(|(name, _)| Some(*name) != left_out)
            .flat_map(|(_, columns)| columns);
        residual_squares(&values, kept)
    };
    let residual = residual_without(None);
    let freedom =
        observations.len() - 1 - terms.iter().map(|(_, columns)| columns.len()).sum::<usize>();
    let has_noise = freedom > 0 && residual > NEGLIGIBLE * dot(&values, &values);

    let row = |source: &str, sum_of_squares: f64, own_freedom: usize, is_tested: bool| {
        let f =
            is_tested.then(|| (sum_of_squares / own_freedom as f64) / (residual / freedom as f64));
        let p = f.map(|f| f_tail(f, own_freedom as f64, freedom as f64));
        AnovaRow {
            source: source.into(),
            sum_of_squares,
            degrees_of_freedom: own_freedom as u32,
            f,
            p,
        }
    };
    let tested = terms.iter().map(|(name, columns)| {
        row(name, (residual_without(Some(name)) - residual).max(0.0), columns.len(), has_noise)
    });
    tested.chain([row("residual", residual, freedom, false)]).collect()
}

/// One column for each level but the last, which counts as minus all the others.
fn effect_columns(observations: &[Observation], factor: usize) -> Vec<Column> {
    let levels = || observations.iter().map(|observation| observation.levels[factor]);
    let last = levels().max().unwrap_or(0);
    (0..last)
        .map(|coded| {
            levels().map(|level| f64::from(level == coded) - f64::from(level == last)).collect()
        })
        .collect()
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

/// What least squares on a constant and `columns` leaves, by Gram-Schmidt.
fn residual_squares<'a>(values: &[f64], columns: impl Iterator<Item = &'a Column>) -> f64 {
    let orthogonal_to = |basis: &[Column], column: &[f64]| {
        let mut rest = column.to_vec();
        for axis in basis {
            let share = dot(&rest, axis) / dot(axis, axis);
            for (value, along) in rest.iter_mut().zip(axis) {
                *value -= share * along;
            }
        }
        rest
    };
    let mut basis = vec![vec![1.0; values.len()]];
    for column in columns {
        basis.push(orthogonal_to(&basis, column));
    }
    let residuals = orthogonal_to(&basis, values);
    dot(&residuals, &residuals)
}
