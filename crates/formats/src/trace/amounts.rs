//! Memory and GPUs, as schedulers write them.

use crate::number::decimal;

const BYTES_IN_A_MIB: f64 = 1_048_576.0;

/// The MiB in one of a unit such as `G`, `gb` or `GiB`. Schedulers count all of these in powers of 1,024.
pub(crate) fn mib_per_unit(unit: &str) -> Option<f64> {
    let (prefix, rest) = unit.split_at_checked(1)?;
    let is = |spelling: &str| spelling.eq_ignore_ascii_case(unit);
    if is("b") || is("bytes") {
        return Some(1.0 / BYTES_IN_A_MIB);
    }
    if !["", "b", "i", "ib"].iter().any(|suffix| suffix.eq_ignore_ascii_case(rest)) {
        return None;
    }
    match prefix {
        "K" | "k" => Some(1.0 / 1_024.0),
        "M" | "m" => Some(1.0),
        "G" | "g" => Some(1_024.0),
        "T" | "t" => Some(1_024.0 * 1_024.0),
        "P" | "p" => Some(1_024.0 * 1_024.0 * 1_024.0),
        _ => None,
    }
}

/// Reads a size such as `16G` or `3.1 GB`, in MiB. A bare number is multiplied by `mib_per_bare_unit`.
pub(crate) fn memory_mib(text: &str, mib_per_bare_unit: f64) -> Option<f64> {
    let number = text.trim_end_matches(|c: char| c.is_ascii_alphabetic());
    let factor = match &text[number.len()..] {
        "" => mib_per_bare_unit,
        unit => mib_per_unit(unit)?,
    };
    Some(decimal(number.trim_end()).ok()? * factor)
}

/// Reads a size whose bare numbers are bytes, in MiB.
pub(crate) fn bytes_as_mib(text: &str) -> Option<f64> {
    memory_mib(text, 1.0 / BYTES_IN_A_MIB)
}

/// Rounds an amount up for storing. Schedulers write one that is unknown as negative or enormous, and that becomes 0.
pub(crate) fn stored(amount: f64) -> u32 {
    if (0.0..f64::from(u32::MAX / 2)).contains(&amount) { amount.ceil() as u32 } else { 0 }
}

pub(crate) fn milli_gpus(gpus: f64) -> u32 {
    stored((gpus * 1_000.0).round())
}

/// Adds up the GPUs among Slurm's generic resources, which may be listed both in all and by their types.
#[derive(Default)]
pub(crate) struct GpuCount {
    in_all: Option<f64>,
    by_type: f64,
}

impl GpuCount {
    /// `name` is such as `gpu`, `gpu:a100` or `gpumem`, which is no GPU.
    pub fn add(&mut self, name: &str, count: f64) {
        if name.eq_ignore_ascii_case("gpu") {
            self.in_all = Some(count);
        } else if name.get(..4).is_some_and(|start| start.eq_ignore_ascii_case("gpu:")) {
            self.by_type += count;
        }
    }

    pub fn total(&self) -> f64 {
        self.in_all.unwrap_or(self.by_type)
    }
}
