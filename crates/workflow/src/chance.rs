//! Chances as their natural logarithms, which keep their precision near 0 and near 1 alike.

/// The logarithm of a chance of 0.
pub const NEVER: f64 = f64::NEG_INFINITY;

/// The chance that at least one of two independent things happens.
pub fn either(a: f64, b: f64) -> f64 {
    let (high, low) = if a > b { (a, b) } else { (b, a) };
    if low == NEVER {
        high
    } else if high < -1.0 {
        high + libm::log1p(-libm::exp(low - high) * libm::expm1(high))
    } else {
        libm::log1p(-libm::expm1(high) * libm::expm1(low))
    }
}

/// The chance that at least one of several independent things happens.
pub fn any(chances: impl IntoIterator<Item = f64>) -> f64 {
    chances.into_iter().fold(NEVER, either)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neither_end_underflows() {
        assert!((either(-2_000.0, -2_000.0) - (std::f64::consts::LN_2 - 2_000.0)).abs() < 1e-9);
        assert!((either(-1e-20, -1e-20) / -1e-40 - 1.0).abs() < 1e-12);
        assert!((libm::exp(any([0.2, 0.1, 0.5].map(libm::log))) - 0.64).abs() < 1e-12);
    }
}
