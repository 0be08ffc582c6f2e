//! Intervals and analysis of variance.

mod anova;
mod distributions;

pub use anova::{Observation, anova};
pub use distributions::{f_tail, t_critical};

pub fn mean(values: &[f64]) -> f64 {
    values.iter().sum::<f64>() / values.len() as f64
}

/// Half the width of the mean's 95% interval, by Student's t. One value has none.
pub fn mean_margin(values: &[f64]) -> Option<f64> {
    Intervals::default().margin(values)
}

/// Works out margins, and remembers the critical values of t, which are slow to find.
#[derive(Default)]
pub struct Intervals {
    critical_by_count: std::collections::BTreeMap<usize, f64>,
}

impl Intervals {
    /// Values that are all equal were not drawn at random, so they have no interval.
    pub fn margin_if_varied(&mut self, values: &[f64]) -> Option<f64> {
        let varies = values.iter().any(|&value| value != values[0]);
        if varies { self.margin(values) } else { None }
    }

    pub fn margin(&mut self, values: &[f64]) -> Option<f64> {
        if values.len() < 2 {
            return None;
        }
        let count = values.len() as f64;
        let centre = mean(values);
        let squares: f64 = values.iter().map(|value| (value - centre) * (value - centre)).sum();
        let standard_error = (squares / (count - 1.0) / count).sqrt();
        let critical =
            self.critical_by_count.entry(values.len()).or_insert_with(|| t_critical(count - 1.0));
        Some(*critical * standard_error)
    }
}
