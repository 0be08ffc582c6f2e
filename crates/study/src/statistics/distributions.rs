//! The F and t distributions. `statrs` has them, but calls the platform's `ln` and `exp`, which
//! round differently natively and in wasm.

/// The chance that an F variable exceeds `f`.
pub fn f_tail(f: f64, numerator_freedom: f64, denominator_freedom: f64) -> f64 {
    let x = denominator_freedom / (denominator_freedom + numerator_freedom * f);
    incomplete_beta(x, denominator_freedom / 2.0, numerator_freedom / 2.0)
}

/// The t that 5% of draws exceed in size. The square of a t variable is an F variable.
pub fn t_critical(freedom: f64) -> f64 {
    let mut low = 0.0_f64;
    let mut high = 16.0;
    // Sixty halvings leave no digit of an f64 in doubt.
    for _ in 0..60 {
        let middle = low.midpoint(high);
        if f_tail(middle * middle, 1.0, freedom) > 0.05 {
            low = middle;
        } else {
            high = middle;
        }
    }
    high
}

/// The regularised function, by its continued fraction (DLMF 8.17.22), summed from the far end.
fn incomplete_beta(x: f64, a: f64, b: f64) -> f64 {
    const DEPTH: u32 = 1_000;
    if x <= 0.0 {
        return 0.0;
    }
    // The fraction converges fast only below the distribution's middle.
    if x > (a + 1.0) / (a + b + 2.0) {
        return 1.0 - incomplete_beta(1.0 - x, b, a);
    }
    let term = |index: u32| {
        let m = f64::from(index / 2);
        let n = f64::from(index);
        let top = if index.is_multiple_of(2) { m * (b - m) } else { -(a + m) * (a + b + m) };
        top * x / ((a + n - 1.0) * (a + n))
    };
    let fraction = (1..=DEPTH).rev().fold(1.0, |tail, index| 1.0 + term(index) / tail);
    let log_beta = libm::lgamma(a) + libm::lgamma(b) - libm::lgamma(a + b);
    libm::exp(a * libm::log(x) + b * libm::log1p(-x) - log_beta) / (a * fraction)
}
